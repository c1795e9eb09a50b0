//! Where a file's images are looked for: on the disk, or among those that were dropped on the editor.

use crate::input::composed;
use std::{
    collections::BTreeMap,
    ffi::OsString,
    fs,
    io::Read,
    path::{Path, PathBuf},
    sync::Arc,
};

/// How much of the disk may be read.
#[derive(Clone, Debug, Default)]
pub enum Reach {
    /// All of it.
    #[default]
    Anywhere,
    /// What is in this directory or under it, after following links. The path must be canonical.
    Within(PathBuf),
    /// None of it.
    Nowhere,
}

/// The files that can be read.
#[derive(Clone, Debug, Default)]
pub struct Folder {
    /// Those of the disk.
    pub reach: Reach,
    /// More, by name. One stands for any path that ends in that name and is not on the disk.
    pub held: BTreeMap<String, Arc<[u8]>>,
}

/// As on Windows, letter case does not matter. As on macOS, nor does how an accent is stored.
pub fn same_file_name(a: &str, b: &str) -> bool {
    composed(a).to_lowercase() == composed(b).to_lowercase()
}

impl Folder {
    /// Whether the disk has `path`, where that may be read.
    pub fn is_on_disk(&self, path: &Path) -> bool {
        match &self.reach {
            Reach::Anywhere => path.exists(),
            Reach::Within(root) => path.canonicalize().is_ok_and(|it| it.starts_with(root)),
            Reach::Nowhere => false,
        }
    }

    /// The held file that stands for `path`, with its name.
    pub fn held(&self, path: &Path) -> Option<(&String, &Arc<[u8]>)> {
        let name = path.file_name().filter(|_| !self.is_on_disk(path))?.to_string_lossy();
        self.held.iter().find(|(own, _)| same_file_name(own, &name))
    }

    /// Whether `path` is an ordinary file.
    pub fn is_file(&self, path: &Path) -> bool {
        self.held(path).is_some() || self.is_on_disk(path) && path.is_file()
    }

    /// The names in a directory of the disk.
    pub fn names(&self, directory: &Path) -> impl Iterator<Item = OsString> + use<> {
        let directory = Path::new(".").join(directory);
        let entries = self.is_on_disk(&directory).then(|| fs::read_dir(directory).ok()).flatten();
        entries.into_iter().flatten().flatten().map(|entry| entry.file_name())
    }

    /// The bytes of an ordinary file, or why not.
    pub fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, String> {
        let (cannot, mut bytes) = (|error| format!("cannot read it: {error}"), Vec::new());
        if let Some((_, held)) = self.held(path) {
            bytes = held.to_vec();
        } else if !matches!(self.reach, Reach::Anywhere) && !self.is_on_disk(path) {
            return Err("it is not in the file's folder. Drop it on the editor".into());
        // A pipe or a device might never end, or never open.
        } else if !fs::metadata(path).map_err(cannot)?.is_file() {
            return Err("it is not an ordinary file".into());
        } else {
            fs::File::open(path)
                .map_err(cannot)?
                .take(limit + 1)
                .read_to_end(&mut bytes)
                .map_err(cannot)?;
        }
        within(&bytes, limit).map(|()| bytes)
    }
}

/// Refuses more than `limit` bytes.
pub fn within(bytes: &[u8], limit: u64) -> Result<(), String> {
    if bytes.len() as u64 > limit {
        Err(format!("it is larger than the limit of {} KiB", limit >> 10))
    } else {
        Ok(())
    }
}
