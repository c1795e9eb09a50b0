//! Writing the effect file and its texture: both or neither.

use super::Imported;
use crate::output;
use anyhow::{Context, Result, ensure};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// `NAME-texture.png` beside `out`. An editor's own texture is often `NAME.png`.
pub fn texture_path(out: &Path) -> Result<PathBuf> {
    let stem = out.file_stem().with_context(|| format!("{} names no file", out.display()))?;
    // An effect file reads `\` as a separator, and holds only Unicode.
    let stem = stem.to_string_lossy().replace('\\', "_");
    Ok(out.with_file_name(format!("{stem}-texture.png")))
}

impl Imported {
    /// Writes the two files. If that fails, those that were there are as they were.
    pub fn save(&self) -> Result<()> {
        for path in [&self.path, &self.texture_path] {
            output::refuse_inputs(path, &self.inputs)?;
            let is_free = !path.exists() || path.is_file();
            ensure!(is_free, "cannot write {}: it is not an ordinary file", path.display());
        }
        self.check()?;
        let old = self.texture_path.exists().then(|| fs::read(&self.texture_path)).transpose();
        let old = old.with_context(|| format!("cannot read {}", self.texture_path.display()))?;
        output::write(&self.texture_path, &self.png)?;
        output::write(&self.path, self.toml.as_bytes()).inspect_err(|_| {
            // The first error is the one to tell.
            _ = match old {
                Some(bytes) => output::write(&self.texture_path, &bytes).ok(),
                None => fs::remove_file(&self.texture_path).ok(),
            };
        })
    }

    /// Compiles the two files somewhere else.
    fn check(&self) -> Result<()> {
        let scratch = tempfile::tempdir().context("cannot make a temporary directory")?;
        let beside = |path: &Path| scratch.path().join(path.file_name().unwrap_or_default());
        output::write(&beside(&self.texture_path), &self.png)?;
        let compiled = pfx_build::compile_text(&self.toml, beside(&self.path));
        compiled.map(drop).context("the result does not compile, which is a fault in pfx")
    }
}
