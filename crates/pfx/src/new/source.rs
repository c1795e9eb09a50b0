//! Where a new game gets `psx-particles` and `pfx-runtime`.

use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What the build script found out about this package.
#[expect(dead_code, reason = "a build makes only one of them")]
enum Origin {
    Checkout,
    Git { url: &'static str, revision: &'static str },
    Registry,
    Unpacked,
    Unknown,
}

/// Where a game gets the library and the runtime.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A checkout of the repository, or a directory that holds its unpacked packages.
    Path(PathBuf),
    /// A git repository.
    Git {
        /// Its address.
        url: String,
        /// The commit, or `None` for the default branch.
        revision: Option<String>,
    },
    /// The default registry, at this program's version.
    Registry,
}

impl Source {
    /// The source that this program was built from.
    pub fn own() -> Result<Self> {
        let above = |levels| {
            let directory = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(levels);
            directory.map(|path| Self::Path(path.into())).context("pfx was built in no directory")
        };
        match include!(concat!(env!("OUT_DIR"), "/origin.rs")) {
            Origin::Checkout => above(2),
            Origin::Unpacked => above(1),
            Origin::Git { url, revision } => {
                Ok(Self::Git { url: url.into(), revision: Some(revision.into()) })
            }
            Origin::Registry => Ok(Self::Registry),
            Origin::Unknown => {
                bail!("cargo left no record of where pfx came from. Give --git URL or --path DIR")
            }
        }
    }

    /// The end of a manifest's `[dependencies]`, and any table that has to follow it.
    pub(super) fn dependencies(&self, has_build_script: bool) -> Result<String> {
        let tables = |[runtime, library, build]: &[String; 3]| {
            let more = if has_build_script {
                format!("\n\n[build-dependencies]\npfx-build = {build}")
            } else {
                String::new()
            };
            format!("pfx-runtime = {runtime}\npsx-particles = {library}{more}")
        };
        let all = |value: String| tables(&std::array::from_fn(|_| value.clone()));
        match self {
            Self::Registry => Ok(all(quote(VERSION))),
            Self::Git { url, revision } => {
                ensure!(
                    url.contains("://"),
                    "{url:?} is not a URL. Cargo needs a scheme, such as https://, ssh:// or file://"
                );
                let revision =
                    revision.as_deref().map(|commit| format!(", rev = {}", quote(commit)));
                Ok(all(format!("{{ git = {}{} }}", quote(url), revision.unwrap_or_default())))
            }
            Self::Path(directory) => {
                if let Some(paths) =
                    paths(directory, ["crates/runtime", "", "crates/build"].map(String::from))?
                {
                    return Ok(tables(&paths));
                }
                let names = ["pfx-runtime", "psx-particles", "pfx-build"]
                    .map(|name| format!("{name}-{VERSION}"));
                let [runtime, library, build] = paths(directory, names.clone())?.with_context(|| {
                    format!("{} is not a checkout of psx-particles, nor does it hold {}. Give the source with --path DIR or --git URL", directory.display(), names.join(", "))
                })?;
                // The packaged crates ask the registry for the library, so a path is not enough.
                let build =
                    if has_build_script { format!("\npfx-build = {build}") } else { String::new() };
                Ok(format!(
                    "{}\n\n[patch.crates-io]\npfx-runtime = {runtime}\npsx-particles = {library}{build}",
                    all(quote(VERSION))
                ))
            }
        }
    }
}

/// Path dependencies on the packages, if all are in `directory`.
fn paths(directory: &Path, mut places: [String; 3]) -> Result<Option<[String; 3]>> {
    for place in &mut places {
        let package: PathBuf = std::path::absolute(directory.join(&place))?.components().collect();
        if !package.join("Cargo.toml").is_file() {
            return Ok(None);
        }
        // `..` is resolved here, since cargo would do it without regard to links. On Windows that is
        // done already, and a canonical path has a prefix that cargo cannot take.
        let package = if cfg!(windows) { package } else { package.canonicalize()? };
        *place = format!(
            "{{ path = {} }}",
            quote(package.to_str().context("cargo cannot depend on a path that is not UTF-8")?)
        );
    }
    Ok(Some(places))
}

/// A TOML string, whose escapes are JSON's.
fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
