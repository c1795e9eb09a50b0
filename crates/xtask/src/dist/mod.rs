//! The kit: all that a C or C++ game needs.

mod header;
mod library;
pub mod programs;
pub mod trial;

use crate::{
    console,
    setup::{self, Package},
    shell::{Run, root},
};
use anyhow::{Context, Result};
use header::Header;
use pfx::{Program, output, toolchain::cargo};
use std::{
    env::consts,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

/// Files of the repository, and the folder of the kit that each goes in.
const BORROWED: [(&str, &str); 10] = [
    ("LICENSE-APACHE", ""),
    ("LICENSE-MIT", ""),
    ("examples/c/console.h", "examples/bare"),
    ("examples/c/start.c", "examples/bare"),
    ("targets/psx.ld", "examples/bare"),
    ("presets/flame.toml", "examples/psn00b/fire.toml"),
    ("presets/flame.toml", "examples/psyqo/fire.toml"),
    ("presets/sparks.toml", "examples/psn00b"),
    ("presets/sparks.toml", "examples/psyqo"),
    ("docs", ""),
];

fn tool(name: &str) -> Command {
    Command::new(format!("mipsel-linux-gnu-{name}"))
}

fn folder() -> PathBuf {
    root().join("target/dist")
}

/// Writes `libpfx.a` and `pfx.h`, and returns their directory.
pub fn library() -> Result<PathBuf> {
    setup::install(&[Package::CrossCompiler])?;
    let header = Header::generate()?;
    output::write(&folder().join("libpfx.a"), &library::build(&header)?)?;
    output::write(&folder().join("pfx.h"), header.text.as_bytes())?;
    Ok(folder())
}

/// Writes the whole kit, with `pfx` built in this cargo profile, and returns its archive.
pub fn kit(profile: &str) -> Result<PathBuf> {
    if folder().exists() {
        fs::remove_dir_all(folder())?;
    }
    let folder = library()?;
    copy(&root().join("kit"), &folder)?;
    for (from, to) in BORROWED {
        let (from, to) = (root().join(from), folder.join(to));
        copy(
            &from,
            &if to.is_dir() { to.join(from.file_name().context("it has a name")?) } else { to },
        )?;
    }
    output::write(&folder.join("selftest.exe"), &selftest()?)?;

    match profile {
        "dev" => crate::shell::build_tool()?,
        _ => cargo()
            .args(["build", "--locked", "--package", "pfx-tool", "--profile", profile])
            .run()?,
    }
    let name = format!("pfx{}", consts::EXE_SUFFIX);
    copy(
        &root().join("target").join(if profile == "dev" { "debug" } else { profile }).join(&name),
        &folder.join(name),
    )?;

    let path = root().join(format!("target/pfx-kit-{}-{}.tar.gz", consts::OS, consts::ARCH));
    let mut archive =
        tar::Builder::new(flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast()));
    archive.append_dir_all("pfx-kit", folder)?;
    output::write(&path, &archive.into_inner()?.finish()?)?;
    Ok(path)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    if from.is_file() {
        return fs::copy(from, to)
            .map(drop)
            .with_context(|| format!("cannot copy {}", from.display()));
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| {
        let name = entry?.file_name();
        copy(&from.join(&name), &to.join(&name))
    })
}

/// The self test's EXE, with the hashes that this machine gives written into it.
pub fn selftest() -> Result<Vec<u8>> {
    let mut exe = Program::open(
        console::build_test_programs(&["selftest"])?.first().context("it was built")?,
    )?
    .exe();
    let marker = twins::selftest::MARKER;
    let start = exe
        .windows(marker.len())
        .position(|it| it == marker)
        .context("the self test has no place for its hashes")?;
    let hashes = twins::selftest::SCENES.map(|(_, hash)| hash().to_le_bytes());
    exe[start + marker.len()..][..size_of_val(&hashes)].copy_from_slice(hashes.as_flattened());
    Ok(exe)
}
