//! Writing files so that a failure leaves the old one untouched.

use anyhow::{Context, Result, ensure};
use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

/// Replaces `path` with `bytes` in one step, making its directory if need be.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || -> std::io::Result<()> {
        let directory = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        let directory = directory.unwrap_or(Path::new("."));
        fs::create_dir_all(directory)?;
        // Opened as an ordinary file, so that it gets ordinary permissions.
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(directory, create)?;
        file.write_all(bytes)?;
        file.persist(path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// Fails if writing `path` would destroy one of the files that it is made from.
pub fn refuse_inputs(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let Ok(real) = path.canonicalize() else { return Ok(()) };
    let is_input = inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real));
    ensure!(!is_input, "{} is an input, so the output needs another name", path.display());
    Ok(())
}
