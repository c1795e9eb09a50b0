//! What a program does when it is started on a PC: it has `pfx` build and run it for the console.
//!
//! Stable cargo cannot give itself leave to build `core`, so `cargo run` needs this detour.

extern crate std;

use std::{
    env, eprintln, format,
    io::ErrorKind,
    path::Path,
    process::{Command, ExitCode},
    string::String,
};

/// Runs `pfx play` on `program` of the package in `directory`, with this process's arguments.
pub fn hand_over(directory: &str, program: &str) -> ExitCode {
    let pfx = env::var_os("PFX").filter(|path| !path.is_empty()).unwrap_or_else(|| "pfx".into());
    let mut play = Command::new(&pfx);
    play.args(["play", "--manifest-dir", directory, "--program", program]);
    match play.args(env::args_os().skip(1)).status() {
        Ok(status) => {
            let code = status.code().and_then(|code| u8::try_from(code).ok());
            return code.map_or(ExitCode::FAILURE, ExitCode::from);
        }
        Err(error) if error.kind() == ErrorKind::NotFound => eprintln!(
            "error: {program} is a PlayStation program, and `{}`, which runs it, was not found.\n\
             Run `{}`, or set PFX to the path of pfx.",
            pfx.display(),
            install_command()
        ),
        Err(error) => eprintln!("error: cannot start {}: {error}", pfx.display()),
    }
    if Path::new(directory).join("crates/xtask").is_dir() {
        eprintln!("In this repository, `cargo xtask run {program}` needs nothing installed.");
    }
    ExitCode::FAILURE
}

/// Installs the `pfx` that came with this runtime: in a checkout, unpacked, or in the registry.
fn install_command() -> String {
    let version = env!("CARGO_PKG_VERSION");
    let runtime = Path::new(env!("CARGO_MANIFEST_DIR"));
    let beside = ["pfx", &format!("pfx-tool-{version}")].map(|name| runtime.with_file_name(name));
    match beside.iter().find(|tool| tool.join("Cargo.toml").is_file()) {
        Some(tool) => format!("cargo install --locked --path {tool:?}"),
        None => format!("cargo install --locked pfx-tool@{version}"),
    }
}
