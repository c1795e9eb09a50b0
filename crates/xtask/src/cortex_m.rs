//! Building for a Cortex-M3.

use crate::shell::root;
use anyhow::Result;
use pfx::toolchain::Toolchain;
use std::process::Command;

/// A cargo command for the Cortex-M3.
pub fn cargo(subcommand: &str) -> Result<Command> {
    let mut command = Toolchain::install()?.cargo(subcommand, &root().join(".cargo/cortex-m.toml"));
    // The test that runs the example looks here, whatever CARGO_TARGET_DIR says.
    command.arg("--release").arg("--target-dir").arg(root().join("target/cortex-m"));
    Ok(command)
}

/// A cargo command for the example.
pub fn example(subcommand: &str) -> Result<Command> {
    let mut command = cargo(subcommand)?;
    command.args(["--example", "cortex_m", "--features", "embedded-graphics,micromath"]);
    Ok(command)
}
