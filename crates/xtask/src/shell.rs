//! Running commands in the repository.

use anyhow::{Context, Result, ensure};
use std::{
    path::Path,
    process::{Command, Stdio},
};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this is crates/xtask")
}

pub trait Run {
    /// Runs at the repository's root, and fails unless the command succeeds.
    fn run(&mut self) -> Result<()>;

    /// Like `run`, and returns the standard output.
    fn read(&mut self) -> Result<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let status = self.current_dir(root()).status();
        let status = status.with_context(|| format!("cannot start {self:?}"))?;
        ensure!(status.success(), "{self:?} ended with {status}");
        Ok(())
    }

    fn read(&mut self) -> Result<String> {
        let output = self.current_dir(root()).stderr(Stdio::inherit()).output();
        let output = output.with_context(|| format!("cannot start {self:?}"))?;
        ensure!(output.status.success(), "{self:?} ended with {}", output.status);
        Ok(String::from_utf8(output.stdout)?)
    }
}

/// A cargo command for one of the host's packages, which reuses all that was compiled for this program.
pub fn beside_xtask(subcommand: &str, package: &str) -> Command {
    let mut cargo = pfx::toolchain::cargo();
    cargo.args([subcommand, "--locked", "--package", "xtask", "--package", package]);
    cargo
}

/// Builds `target/debug/pfx`.
pub fn build_tool() -> Result<()> {
    beside_xtask("build", "pfx-tool").args(["--bin", "pfx"]).run()
}
