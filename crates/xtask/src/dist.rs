//! The C library and its header, and the C programs that are built against them.

use crate::{
    console,
    setup::{self, Package},
    shell::{Run, root},
};
use anyhow::{Context, Result, ensure};
use pfx::Program;
use std::{fs, path::PathBuf, process::Command};

/// What any C program for the console is compiled and linked with.
const FLAGS: &str = "-march=r3000 -mabi=32 -mfp32 -msoft-float -mno-abicalls -fno-pic -G0 -ffreestanding -static -nostdlib -Ttargets/psx.ld -Wl,--build-id=none,--fatal-warnings";
/// What programs that include our header are held to.
const STRICT: &str = "-Os -std=c99 -Wall -Wextra -pedantic -Werror";

fn tool(name: &str) -> Command {
    Command::new(format!("mipsel-linux-gnu-{name}"))
}

/// Writes `libpfx.a` and `pfx.h`, and returns their directory.
///
/// Rust's own archive exports `memcpy` and libgcc's names, and has everything in one object. So the pool
/// and the system are each linked into an object of their own, in which only `pfx_` names are global.
pub fn build() -> Result<PathBuf> {
    setup::install(&[Package::CrossCompiler])?;
    let (dist, work, source) = (
        root().join("target/dist"),
        root().join("target/console/dist"),
        root().join("crates/capi"),
    );
    fs::create_dir_all(&dist).and(fs::create_dir_all(&work))?;
    let config =
        cbindgen::Config::from_file(source.join("cbindgen.toml")).map_err(anyhow::Error::msg)?;
    cbindgen::Builder::new()
        .with_config(config)
        .with_src(source.join("src/lib.rs"))
        .generate()?
        .write_to_file(dist.join("pfx.h"));

    console::cargo("rustc")?.args(["--package", "pfx-capi", "--crate-type", "staticlib"]).run()?;
    let archive = root().join("target/console/mipsel-sony-psx/release/libpfx_capi.a");
    let symbols = tool("readelf").args(["--syms", "--wide"]).arg(&archive).read()?;
    let exports = symbols
        .lines()
        .filter(|line| line.contains(" GLOBAL "))
        .filter_map(|line| line.split(' ').next_back());
    let (pool, system): (Vec<_>, Vec<_>) = exports
        .filter(|name| name.starts_with("pfx_"))
        .partition(|name| name.starts_with("pfx_pool_"));

    let library = work.join("libpfx.a");
    let _ = fs::remove_file(&library);
    for (name, exports) in [("pfx_pool.o", pool), ("pfx_system.o", system)] {
        ensure!(!exports.is_empty(), "{name} would export nothing");
        let object = work.join(name);
        let roots = exports.iter().map(|name| format!("--undefined={name}"));
        tool("ld")
            .args(["--relocatable", "--gc-sections", "--strip-debug"])
            .args(roots)
            .arg(&archive)
            .arg("-o")
            .arg(&object)
            .run()?;
        let kept = exports.iter().map(|name| format!("--keep-global-symbol={name}"));
        tool("objcopy").args(kept).arg("--remove-section=.llvm*").arg(&object).run()?;
        tool("ar").arg("rcsD").arg(&library).arg(&object).run()?;
    }
    pfx::output::write(&dist.join("libpfx.a"), &fs::read(library)?)?;
    Ok(dist)
}

/// Builds the C example and the C test program into `target/psx`, and checks the header as C++.
pub fn build_programs() -> Result<()> {
    let dist = build()?;
    // The host's compiler, since the header does not depend on the machine.
    let header = dist.join("pfx.h");
    setup::install(&[Package::CppCompiler])?;
    Command::new("g++")
        .args([
            "-x",
            "c++",
            "-std=c++11",
            "-fsyntax-only",
            "-Wall",
            "-Wextra",
            "-pedantic",
            "-Werror",
        ])
        .arg(header)
        .run()?;

    for (name, source) in
        [("c_game", "examples/c/main.c"), ("tests/c_pool_only", "tests/console/c/pool_only.c")]
    {
        link(name, |gcc| {
            gcc.args(STRICT.split(' ')).arg("-I").arg(&dist).arg(source).arg(dist.join("libpfx.a"))
        })?;
    }
    Ok(())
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
