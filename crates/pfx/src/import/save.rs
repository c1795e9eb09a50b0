//! Writing the effect file and its texture: both or neither, and never over someone's edits.

use super::Imported;
use crate::output;
use anyhow::{Context, Result, ensure};
use pfx_build::input::{self, TextFile};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Begins the comment that has the checksums of both files as they were imported.
const SEAL: &str = "# `pfx import` replaces these files only while they match ";

fn checksum(bytes: &[u8]) -> String {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    format!("{:08x}", crc.sum())
}

/// The effect file, under a line that tells a later import whether it or its texture was edited.
pub fn sealed(toml: &str, png: &[u8]) -> String {
    format!("{SEAL}{} {}\n{toml}", checksum(toml.as_bytes()), checksum(png))
}

/// The two checksums in a file's seal, which are empty if it has none, and the rest of its text.
fn unseal(text: &str) -> ((&str, &str), &str) {
    let sealed = text.strip_prefix(SEAL).and_then(|rest| rest.split_once('\n'));
    let sealed = sealed.and_then(|(sums, body)| Some((sums.split_once(' ')?, body)));
    sealed.unwrap_or((("", ""), text))
}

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
        self.keep_edits()?;
        self.check()?;
        let old = self.texture_path.exists().then(|| fs::read(&self.texture_path)).transpose();
        let old = old.with_context(|| format!("cannot read {}", self.texture_path.display()))?;
        output::write(&self.texture_path, &self.png)?;
        output::write(&self.path, self.toml.as_bytes()).inspect_err(|_| {
            // The first error is the one to tell.
            _ = match old {
                Some(bytes) => output::write(&self.texture_path, &bytes).ok(),
                None => output::target(&self.texture_path).and_then(fs::remove_file).ok(),
            };
        })
    }

    /// Fails if either file is there, and is neither what an import wrote nor what this one would.
    fn keep_edits(&self) -> Result<()> {
        const EDITED: &str = "is not as an import left it";
        // Read as text, since version control may have changed its line endings.
        let old = TextFile::open(&self.path, input::MAX_IMAGE_BYTES).map(|file| file.text);
        let ((toml_sum, png_sum), body) = unseal(old.as_deref().unwrap_or_default());
        output::keep_work(&self.path, self.force, EDITED, |_| {
            checksum(body.as_bytes()) == toml_sum || body == unseal(&self.toml).1
        })?;
        output::keep_work(&self.texture_path, self.force, EDITED, |old| {
            checksum(old) == png_sum || old == self.png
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
