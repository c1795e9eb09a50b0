//! Building for the console. Every program that comes out has passed `pfx check`.

use crate::shell::{Run, root};
use anyhow::{Context, Result, ensure};
use pfx::{Program, check, output, toolchain::Toolchain};
use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// The examples that are packages, because they have build scripts of their own.
pub const GAMES: [&str; 2] = ["arena", "breakout"];

/// A cargo command for the console.
pub fn cargo(subcommand: &str) -> Result<Command> {
    let mut command = Toolchain::install()?.cargo(subcommand, &root().join(".cargo/psx.toml"));
    command.arg("--release");
    Ok(command)
}

/// The command that compiles the kernels.
pub fn kernels() -> Command {
    let mut command = pfx::toolchain::cargo();
    command.args(["run", "--quiet", "--package", "kernels", "--"]);
    command
}

const TESTS: &str = "console-tests";

/// Builds one example or all into `target/psx`, and returns the ELFs.
pub fn build_examples(name: Option<&str>) -> Result<Vec<PathBuf>> {
    let directory = root().join("target/psx");
    let game = |name| build(&["--package", name], &directory);
    match name {
        Some(name) if GAMES.contains(&name) => game(name),
        Some(name) => build(&["--example", name], &directory),
        None => GAMES
            .map(game)
            .into_iter()
            .chain([build(&["--examples"], &directory)])
            .collect::<Result<Vec<_>>>()
            .map(|all| all.concat()),
    }
}

/// Builds the named test programs, or all if none is named, into `target/psx/tests`, and returns the ELFs.
pub fn build_test_programs(names: &[&str]) -> Result<Vec<PathBuf>> {
    let mut selection = vec!["--package", TESTS];
    selection.extend(names.iter().flat_map(|name| ["--bin", name]));
    selection.extend(names.is_empty().then_some("--bins"));
    build(&selection, &root().join("target/psx/tests"))
}

fn build(selection: &[&str], directory: &Path) -> Result<Vec<PathBuf>> {
    let mut command = cargo("build")?;
    let messages =
        command.args(selection).arg("--message-format=json-render-diagnostics").read()?;
    let (mut built, mut hazards) = (Vec::new(), 0);
    for message in messages.lines() {
        let message: serde_json::Value = serde_json::from_str(message)?;
        let Some(linked) = message["executable"].as_str().map(Path::new) else { continue };
        let elf = directory.join(linked.file_name().context("an executable has a name")?);
        let program = Program::open(linked)?;
        check::report(&program, false).with_context(|| linked.display().to_string())?;
        // The tests' own arithmetic may have these, and so may the GTE's twin, which only they link.
        let is_ours = |place: &str| {
            !selection.contains(&TESTS)
                || (["psx_particles::", "pfx_runtime::"]
                    .iter()
                    .any(|it| place.trim_start_matches('<').starts_with(it))
                    && !place.contains("gte::software"))
        };
        for (address, hazard) in check::scan(&program)? {
            let place = program.locate(address);
            if is_ours(&place) {
                eprintln!("error: {}: {place}: {hazard}", elf.display());
                hazards += 1;
            }
        }
        output::write(&elf, &fs::read(linked)?)?;
        output::write(&elf.with_extension("exe"), &program.exe())?;
        built.push(elf);
    }
    ensure!(!built.is_empty(), "cargo built no program for {selection:?}");
    ensure!(hazards == 0, "those programs are not safe with interrupts on");
    built.sort();
    Ok(built)
}
