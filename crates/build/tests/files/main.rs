//! Effect files, from text to loaded effects.

mod formats;
mod loader;
mod mistakes;
mod round_trip;
mod saved;
mod schema;
mod textures;

use std::path::{Path, PathBuf};

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// How many rounds a fuzz test runs: `usual`, or `PFX_FUZZ_ROUNDS` for a long run.
fn rounds(usual: u32) -> u32 {
    std::env::var("PFX_FUZZ_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}
