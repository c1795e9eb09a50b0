//! Builds a cargo package's program for the console.

use crate::toolchain::{self, Toolchain};
use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

const CONFIG: &str = ".cargo/psx.toml";

/// Builds the package in `directory` with the nearest `.cargo/psx.toml`, and returns the ELF.
///
/// `program` names a binary or an example. Without it the package must have just one binary.
pub fn build(directory: &Path, program: Option<&str>) -> Result<PathBuf> {
    let directory = std::path::absolute(directory)?;
    let shown = directory.display();
    ensure!(directory.join("Cargo.toml").is_file(), "there is no Cargo.toml in {shown}");
    let config = directory.ancestors().map(|up| up.join(CONFIG)).find(|path| path.is_file());
    let config = config.with_context(|| {
        format!("{shown} has no {CONFIG}. `pfx new NAME` makes a game with one")
    })?;
    let mut cargo = Toolchain::find()?.cargo("build", &config);

    let mut describe = toolchain::cargo();
    describe.args(["metadata", "--no-deps", "--format-version=1"]);
    let metadata = read(&mut describe, &directory).context("cargo cannot read the package")?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let (kind, name) = select(&metadata, &directory, program)?;
    // Apart from the host's, so that neither build waits for the other's lock or spoils its cache.
    let host = metadata["target_directory"].as_str().context("cargo named no target directory")?;
    cargo.arg("--target-dir").arg(Path::new(host).join("console"));
    cargo.args(["--release", "--message-format=json-render-diagnostics", kind, name]);

    let messages = read(&mut cargo, &directory).context("the console build failed")?;
    let mut messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    let elf = messages.find_map(|message| message["executable"].as_str().map(PathBuf::from));
    elf.context("cargo built no program")
}

/// Cargo's option for the kind of program, and the program's name.
fn select<'m>(
    metadata: &'m Value,
    directory: &Path,
    program: Option<&str>,
) -> Result<(&'static str, &'m str)> {
    let list = |value: &'m Value| value.as_array().into_iter().flatten();
    let manifest = directory.join("Cargo.toml").canonicalize()?;
    let is_ours = |package: &&Value| {
        let path = package["manifest_path"].as_str().map(Path::new);
        path.is_some_and(|path| path.canonicalize().is_ok_and(|path| path == manifest))
    };
    let targets =
        list(&metadata["packages"]).filter(is_ours).flat_map(|ours| list(&ours["targets"]));
    let programs: Vec<_> = targets
        .filter_map(|target| match target["kind"][0].as_str()? {
            "bin" => Some(("--bin", target["name"].as_str()?)),
            "example" => Some(("--example", target["name"].as_str()?)),
            _ => None,
        })
        .collect();
    let mut wanted =
        programs.iter().filter(|(kind, name)| program.map_or(*kind == "--bin", |it| it == *name));
    if let (Some(&only), None) = (wanted.next(), wanted.next()) {
        return Ok(only);
    }
    ensure!(!programs.is_empty(), "the package has no binary or example");
    let names: Vec<_> = programs.iter().map(|(_, name)| *name).collect();
    bail!("--program must name exactly one of: {}", names.join(", "))
}

fn read(cargo: &mut Command, directory: &Path) -> Result<String> {
    let output = cargo.current_dir(directory).stderr(Stdio::inherit()).output();
    let output = output.context("cannot run cargo. Install Rust from https://rustup.rs")?;
    ensure!(output.status.success(), "cargo ended with {}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}
