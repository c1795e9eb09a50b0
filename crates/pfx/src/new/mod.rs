//! Makes a small game that builds outside this repository.

mod name;
mod source;

pub use source::Source;

use crate::output;
use anyhow::{Context, Result, ensure};
use std::{fs, io::ErrorKind, path::Path};

const TARGET_SPEC: &str = include_str!(concat!(env!("OUT_DIR"), "/mipsel-sony-psx.json"));
const LINKER_SCRIPT: &str = include_str!(concat!(env!("OUT_DIR"), "/psx.ld"));

/// Writes a game that depends on `source` into `directory`, whose last part is the game's name.
///
/// A bad name or source, or a directory with anything in it, is refused before anything is written.
pub fn create(directory: &Path, source: &Source) -> Result<()> {
    let name = name::of(directory)?;
    let shown = directory.display();
    match fs::read_dir(directory) {
        Ok(mut entries) => ensure!(entries.next().is_none(), "{shown} exists and is not empty"),
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error).with_context(|| format!("cannot make a game in {shown}")),
    }
    let mut files = project(&name, source, true)?;
    files.extend([
        ("README.md", include_str!("../../template/readme.md").replace("@NAME@", &name)),
        (".gitignore", "/target\n.*.draft\n".into()),
        ("build.rs", include_str!("../../template/build.rs").into()),
        ("effects.toml", include_str!("../../template/effects.toml").into()),
        ("src/main.rs", include_str!("../../template/main.rs").into()),
        ("src/effects.rs", include_str!("../../template/effects.rs").into()),
    ]);
    files.iter().try_for_each(|(path, text)| output::write(&directory.join(path), text.as_bytes()))
}

/// The manifest, and then the other files that any console program needs besides its source.
pub(crate) fn project(
    name: &str,
    source: &Source,
    has_build_script: bool,
) -> Result<Vec<(&'static str, String)>> {
    let manifest = include_str!("../../template/manifest.toml")
        .replace("@NAME@", name)
        .replace("@RUST@", env!("CARGO_PKG_RUST_VERSION"))
        .replace("@DEPENDENCIES@", &source.dependencies(has_build_script)?);
    Ok(vec![
        ("Cargo.toml", manifest),
        (".cargo/psx.toml", include_str!("../../template/psx.toml").into()),
        ("targets/mipsel-sony-psx.json", TARGET_SPEC.into()),
        ("targets/psx.ld", LINKER_SCRIPT.into()),
    ])
}
