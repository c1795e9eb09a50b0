//! The editor's static site, and its tests in a browser.

use crate::{
    setup::{self, Package},
    shell::{Run, build_tool, root},
};
use anyhow::{Context, Result};
use pfx::{
    editor::PAGE,
    output,
    toolchain::{cargo, download},
};
use std::{fs, path::PathBuf, process::Command};

const TARGET: &str = "wasm32-unknown-unknown";

/// A cargo command for the WebAssembly.
pub fn wasm(subcommand: &str) -> Result<Command> {
    let libraries =
        Command::new("rustc").args(["--print", "target-libdir", "--target", TARGET]).read()?;
    if !PathBuf::from(libraries.trim()).exists() {
        eprintln!("Installing with rustup: {TARGET}");
        download(Command::new("rustup").args(["target", "add", TARGET]))
            .with_context(|| format!("set-up failed. Run `rustup target add {TARGET}`"))?;
    }
    let mut command = cargo();
    command.args([subcommand, "--package", "pfx-editor", "--target", TARGET]);
    Ok(command)
}

/// Writes the site, and returns its directory.
pub fn site() -> Result<PathBuf> {
    let site = root().join("target/editor");
    wasm("rustc")?.args(["--profile", "site", "--crate-type", "cdylib"]).run()?;
    output::write(
        &site.join("editor.wasm"),
        &fs::read(root().join(format!("target/{TARGET}/site/pfx_editor.wasm")))?,
    )?;
    let more = [
        ("host.json", r#"{"isServed": false, "canMeasure": false}"#),
        ("effects.schema.json", include_str!("../../../docs/effects.schema.json")),
    ];
    PAGE.iter()
        .chain(&more)
        .try_for_each(|(name, text)| output::write(&site.join(name), text.as_bytes()))?;
    Ok(site)
}

/// Runs one of the scripts in `package.json`.
pub fn npm(script: &str) -> Result<()> {
    setup::install(&[Package::Npm])?;
    if !root().join("node_modules").exists() {
        Command::new("npm")
            .args(["ci", "--no-audit", "--no-fund"])
            .stdout(std::io::stderr())
            .run()?;
    }
    Command::new("npm").args(["run", "--silent", script]).run()
}

/// Builds both ways in, and runs a script that tries them in Chromium.
pub fn in_browser(script: &str) -> Result<()> {
    setup::install(&[Package::Chromium, Package::Core])?;
    site()?;
    build_tool()?;
    npm(script)
}
