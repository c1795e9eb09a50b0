//! What a game may be called.

use anyhow::{Context, Result, ensure};
use std::path::Path;

/// Rust's keywords, then cargo's directories, then the crates that a game links.
const TAKEN: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield \
    build deps examples incremental \
    alloc compiler_builtins core proc_macro std test defmt pfx pfx_build pfx_runtime psx_particles";

/// The last part of `directory`, if cargo can build a program of that name.
pub fn of(directory: &Path) -> Result<String> {
    let directory = std::path::absolute(directory).context("the game needs a name")?;
    let name = directory.file_name().context("the path must end in the game's name")?;
    let name = name.to_string_lossy();
    ensure!(
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-' || c == '_'),
        "{name:?} cannot be a game's name: use ASCII letters, digits, - and _, with a letter first"
    );
    let as_crate = name.replace('-', "_");
    ensure!(
        !TAKEN.split(' ').any(|taken| taken == as_crate),
        "{name:?} cannot be a game's name: Rust, cargo or a dependency already uses it"
    );
    Ok(name.into())
}
