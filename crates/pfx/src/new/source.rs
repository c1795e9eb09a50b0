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
    pub(super) fn dependencies(&self) -> Result<String> {
        let both = |value: &str| format!("pfx-runtime = {value}\npsx-particles = {value}");
        match self {
            Self::Registry => Ok(both(&quote(VERSION))),
            Self::Git { url, revision } => {
                ensure!(
                    url.contains("://"),
                    "{url:?} is not a URL. Cargo needs a scheme, such as https://, ssh:// or file://"
                );
                let revision =
                    revision.as_deref().map(|commit| format!(", rev = {}", quote(commit)));
                Ok(both(&format!("{{ git = {}{} }}", quote(url), revision.unwrap_or_default())))
            }
            Self::Path(directory) => {
                if let Some(paths) = paths(directory, "crates/runtime", "")? {
                    return Ok(paths);
                }
                let (runtime, library) =
                    (format!("pfx-runtime-{VERSION}"), format!("psx-particles-{VERSION}"));
                let paths = paths(directory, &runtime, &library)?.with_context(|| {
                    format!(
                        "{} is not a checkout of psx-particles, nor does it hold {library} and \
                         {runtime}. Give the source with --path DIR or --git URL",
                        directory.display()
                    )
                })?;
                // The packaged runtime asks the registry for the library, so a path is not enough.
                Ok(format!("{}\n\n[patch.crates-io]\n{paths}", both(&quote(VERSION))))
            }
        }
    }
}

/// Path dependencies on the two packages, if both are in `directory`.
fn paths(directory: &Path, runtime: &str, library: &str) -> Result<Option<String>> {
    let mut lines = Vec::new();
    for (name, place) in [("pfx-runtime", runtime), ("psx-particles", library)] {
        let package: PathBuf = std::path::absolute(directory.join(place))?.components().collect();
        if !package.join("Cargo.toml").is_file() {
            return Ok(None);
        }
        // `..` is resolved here, since cargo would do it without regard to links. On Windows that is
        // done already, and a canonical path has a prefix that cargo cannot take.
        let package = if cfg!(windows) { package } else { package.canonicalize()? };
        let path = package.to_str().context("cargo cannot depend on a path that is not UTF-8")?;
        lines.push(format!("{name} = {{ path = {} }}", quote(path)));
    }
    Ok(Some(lines.join("\n")))
}

/// A TOML string, whose escapes are JSON's.
fn quote(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
