//! The C programs that the tests and the benchmark run.

use super::{library, tool};
use crate::{
    setup::{self, Package},
    shell::{Run, root},
};
use anyhow::{Context, Result};
use pfx::{Program, c_source};
use std::{fs, path::Path, process::Command};

/// What any C program for the console is compiled and linked with.
const FLAGS: &str = "-march=r3000 -mabi=32 -mfp32 -msoft-float -mno-abicalls -fno-pic -G0 -ffreestanding -static -nostdlib -Ttargets/psx.ld -Wl,--build-id=none,--gc-sections,--fatal-warnings";
/// What programs that include our header are held to.
const STRICT: &str = "-Os -std=c99 -Wall -Wextra -pedantic -Werror";

/// Builds the C example, the C test programs and the self test into `target/psx`, and checks the header as C++.
pub fn build_all() -> Result<()> {
    let dist = library()?;
    // The host's compiler, since the declarations do not depend on the machine.
    setup::install(&[Package::CppCompiler])?;
    Command::new("g++")
        .args("-x c++ -std=c++11 -fsyntax-only -Wall -Wextra -pedantic -Werror".split(' '))
        .arg(dist.join("pfx.h"))
        .run()?;

    with_library("c_game", &dist, &["examples/c/main.c"])?;
    with_library("tests/c_pool_only", &dist, &["tests/console/c/pool_only.c"])?;
    with_library("tests/c_flat_only", &dist, &["tests/console/c/flat_only.c"])?;
    with_library("tests/c_both", &dist, &["tests/console/c/flat_only.c", "-DBOTH"])?;
    pfx::output::write(&root().join("target/psx/selftest.exe"), &super::selftest()?)
}

/// The kit's courtyard with a clock, the example that has only the calls of the first release, and the gauge of each call's stack.
pub fn build_benchmarks() -> Result<[Program; 3]> {
    let (dist, source) = (library()?, "target/console/dist/courtyard_effects.c");
    let options = c_source::Options {
        c: Some(root().join(source)),
        dimensions: 3,
        on_disc: false,
        depfile: None,
    };
    pfx::compile::build(&root().join("kit/examples/bare/courtyard.toml"), None, &options, true)?;
    let inputs = [
        "tests/console/c/bench_courtyard.c",
        source,
        "-Ikit/examples/bare",
        "-Iexamples/c",
        "-Itarget/console/dist",
    ];
    let names = psx_particles::presets::ALL.iter().map(|it| format!("{:?}", it.name));
    let presets = format!("-DPRESETS={}", Vec::from_iter(names).join(","));
    Ok([
        with_library("tests/c_courtyard", &dist, &inputs)?,
        with_library("c_game", &dist, &["examples/c/main.c"])?,
        with_library(
            "tests/c_stack",
            &dist,
            &["tests/console/c/bench_stack.c", "-Iexamples/c", &presets],
        )?,
    ])
}

fn with_library(name: &str, dist: &Path, inputs: &[&str]) -> Result<Program> {
    link(name, |gcc| {
        gcc.args(STRICT.split(' ')).arg("-I").arg(dist).args(inputs).arg(dist.join("libpfx.a"))
    })
}

/// Builds and checks `target/psx/NAME.elf` from the C start-up code and what `inputs` adds.
pub fn link(name: &str, inputs: impl FnOnce(&mut Command) -> &mut Command) -> Result<Program> {
    setup::install(&[Package::CrossCompiler])?;
    let elf = root().join(format!("target/psx/{name}.elf"));
    fs::create_dir_all(elf.parent().context("it is in a directory")?)?;
    inputs(tool("gcc").args(FLAGS.split(' ')).arg("examples/c/start.c"))
        .arg("-o")
        .arg(&elf)
        .run()?;
    let program = Program::open(&elf)?;
    let warnings = pfx::check::report(&program, true)?;
    anyhow::ensure!(warnings == 0, "{name} is not safe with interrupts on");
    pfx::output::write(&elf.with_extension("exe"), &program.exe())?;
    Ok(program)
}
