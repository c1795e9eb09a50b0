//! Writing files so that no work is lost, and printing so that a closed pipe does no harm.

use anyhow::{Context, Result, ensure};
use std::{
    fmt, fs,
    io::{self, ErrorKind, Write},
    path::{Path, PathBuf},
};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;
/// No output is larger, so a file that is cannot be an earlier one.
const MAX_OUTPUT_BYTES: u64 = 1 << 30;

/// Replaces `path` with `bytes` in one step, making its directory if need be. A symbolic link stays and
/// its target is replaced, a file keeps its permissions, and a device or a pipe is written to.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let attempt = || -> io::Result<()> {
        let old = fs::metadata(path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(path, bytes);
        } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(io::Error::other("it is read-only"));
        }
        let path = target(path)?;
        let directory = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        let directory = directory.unwrap_or(Path::new("."));
        fs::create_dir_all(directory)?;
        // Opened as an ordinary file, so that it gets ordinary permissions.
        let create = |path: &Path| fs::File::create_new(path);
        let mut file = tempfile::Builder::new().make_in(directory, create)?;
        file.write_all(bytes)?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.persist(path)?;
        Ok(())
    };
    attempt().with_context(|| format!("cannot write {}", path.display()))
}

/// The file at the end of any symbolic links, which need not exist.
pub fn target(path: &Path) -> io::Result<PathBuf> {
    let mut path = PathBuf::from(path);
    for _ in 0..=MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = path.with_file_name("").join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// Whether the name of the [`target`] has this ending, in any letter case.
pub fn ends_in(path: &Path, ending: &str) -> bool {
    target(path)
        .is_ok_and(|path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending)))
}

/// Whether writing `path` would lose nothing: it is no file, an empty one, or one that `is_spare`.
pub fn is_free(path: &Path, is_spare: impl FnOnce(&[u8]) -> bool) -> bool {
    let is_spare = |old: Vec<u8>| old.is_empty() || is_spare(&old);
    !path.is_file()
        || pfx_build::folder::Folder::default().read(path, MAX_OUTPUT_BYTES).is_ok_and(is_spare)
}

/// Fails unless `path` [`is_free`] or the user gave `force`. `it_is` says what the file is otherwise.
pub fn keep_work(
    path: &Path,
    force: bool,
    it_is: &str,
    is_spare: impl FnOnce(&[u8]) -> bool,
) -> Result<()> {
    ensure!(
        force || is_free(path, is_spare),
        "{} exists already, and {it_is}. Name another file, or give --force to replace it",
        path.display()
    );
    Ok(())
}

/// Fails if writing `path` would destroy one of the files that it is made from.
pub fn refuse_inputs(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let Ok(real) = path.canonicalize() else { return Ok(()) };
    let is_input = inputs.iter().any(|input| input.canonicalize().is_ok_and(|input| input == real));
    ensure!(!is_input, "{} is an input, so the output needs another name", path.display());
    Ok(())
}

/// Prints a line. If its reader has gone, as `head` does, the command carries on with its work.
pub fn print(line: impl fmt::Display) -> Result<()> {
    match writeln!(io::stdout(), "{line}") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}
