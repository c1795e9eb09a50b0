//! What a console build needs of the Rust toolchain: the source of `core`, and unstable flags.

use anyhow::{Context, Result, bail, ensure};
use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    time::Duration,
};
use wait_timeout::ChildExt;

const LIBRARY: &str = "lib/rustlib/src/rust/library";
/// With no network, rustup waits for ever.
const DOWNLOAD_LIMIT: Duration = Duration::from_secs(90);

/// A toolchain that can build for targets with no prebuilt `core`.
#[derive(Clone, Debug)]
pub struct Toolchain {
    /// The sources, when they are not in the toolchain itself.
    library: Option<PathBuf>,
}

impl Toolchain {
    /// The toolchain in use, or an error with the command that completes it.
    pub fn find() -> Result<Self> {
        let has_core = |library: &Path| library.join("core/src/lib.rs").is_file();
        if has_core(&Path::new(&rustc(&["--print", "sysroot"])?).join(LIBRARY)) {
            return Ok(Self { library: None });
        }
        let library = conda_prefix()?.0.join(LIBRARY);
        ensure!(has_core(&library), "rust-src is missing. Run `rustup component add rust-src`");
        Ok(Self { library: Some(library) })
    }

    /// [`find`](Self::find), after installing `rust-src` if need be: by rustup, or else the same
    /// release from conda-forge.
    pub fn install() -> Result<Self> {
        if let Ok(found) = Self::find() {
            return Ok(found);
        }
        let (prefix, version) = conda_prefix()?;
        let mut rustup = Command::new("rustup");
        rustup.args(["component", "add", "rust-src"]);
        let mut conda = Command::new("micromamba");
        conda.args(["create", "--yes", "--quiet", "--channel", "conda-forge", "--prefix"]);
        conda.arg(prefix).arg(format!("rust-src={version}"));
        for mut installer in [rustup, conda] {
            eprintln!("Installing rust-src: {installer:?}");
            match download(&mut installer) {
                Ok(()) => break,
                Err(error) => eprintln!("That failed: {error}"),
            }
        }
        Self::find()
    }

    /// Cargo, with the settings in `config` and leave to use unstable flags.
    pub fn cargo(&self, subcommand: &str, config: &Path) -> Command {
        let mut command = cargo();
        // Flags from the environment would replace the linker script's.
        command.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
        command.env("RUSTC_BOOTSTRAP", "1").arg(subcommand).arg("--config").arg(config);
        if let Some(library) = &self.library {
            command.env("__CARGO_TESTS_ONLY_SRC_ROOT", library);
        }
        command
    }
}

/// The cargo that started this program, or else the one on the path.
pub fn cargo() -> Command {
    Command::new(tool("CARGO", "cargo"))
}

/// Runs an installer, giving up if it takes too long.
pub fn download(command: &mut Command) -> Result<()> {
    let mut child = command.stdin(Stdio::null()).stdout(std::io::stderr()).spawn()?;
    match child.wait_timeout(DOWNLOAD_LIMIT)? {
        Some(status) if status.success() => Ok(()),
        Some(status) => bail!("it ended with {status}"),
        None => {
            child.kill()?;
            child.wait()?;
            bail!("it gave no answer in {} seconds", DOWNLOAD_LIMIT.as_secs())
        }
    }
}

fn tool(variable: &str, name: &str) -> OsString {
    env::var_os(variable).unwrap_or_else(|| name.into())
}

fn rustc(arguments: &[&str]) -> Result<String> {
    let output = Command::new(tool("RUSTC", "rustc")).args(arguments).output();
    let output = output.context("cannot run rustc. Install Rust from https://rustup.rs")?;
    ensure!(output.status.success(), "rustc failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?.trim().into())
}

/// Where conda-forge's sources for this compiler go, and the compiler's version.
fn conda_prefix() -> Result<(PathBuf, String)> {
    let banner = rustc(&["--version"])?;
    let version = banner.split(' ').nth(1).context("rustc gave no version")?;
    let cache = dirs::cache_dir().unwrap_or_else(env::temp_dir);
    Ok((cache.join(format!("pfx/rust-src-{version}")), version.into()))
}
