//! Keeping work: saving it as the file was saved, drafts of what is not saved, and changes on the disk.

use super::Session;
use crate::output;
use anyhow::{Context, Result, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use pfx_build::{
    MAX_FILE_BYTES,
    folder::{Reach, same_file_name},
    input::TextFile,
};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::PathBuf};

/// All that a reload or a crash would lose.
#[derive(Debug, Deserialize, Serialize)]
pub struct Draft {
    name: String,
    text: String,
    /// The bytes of the file that it was made from, and of its dropped images, in base 64.
    saved: Option<String>,
    images: BTreeMap<String, String>,
}

/// `text`, with the line endings and the encoding of `old`. Windows-1252 becomes UTF-8.
pub fn encoded_like(text: &str, old: &[u8]) -> Vec<u8> {
    let text = if old.contains(&b'\r') { text.replace('\n', "\r\n") } else { text.into() };
    let wide = |mark: &str, order: fn(u16) -> [u8; 2]| {
        mark.encode_utf16().chain(text.encode_utf16()).flat_map(order).collect()
    };
    match old {
        [0xEF, 0xBB, 0xBF, ..] => format!("\u{FEFF}{text}").into(),
        [0xFF, 0xFE, ..] => wide("\u{FEFF}", u16::to_le_bytes),
        [0xFE, 0xFF, ..] => wide("\u{FEFF}", u16::to_be_bytes),
        [1..=127, 0, ..] => wide("", u16::to_le_bytes),
        [0, 1..=127, ..] => wide("", u16::to_be_bytes),
        _ => text.into(),
    }
}

impl Session {
    pub(super) fn is_on_disk(&self) -> bool {
        matches!(self.folder.reach, Reach::Within(_))
    }

    pub(super) fn text_of(&self, bytes: &[u8]) -> String {
        TextFile::decode(&self.path, bytes).text
    }

    pub(super) fn is_dirty(&self) -> bool {
        match &self.saved {
            Some(saved) => {
                self.text_of(saved) != self.history.text
                    || self.is_on_disk() && !self.unsaved_images().is_empty()
            }
            None => self.history.text != super::blank(),
        }
    }

    /// The dropped images that the text uses, and that are not on the disk.
    pub(super) fn unsaved_images(&self) -> Vec<(&String, &[u8])> {
        let (file, mut names) = (self.file(), Vec::new());
        super::each_text(&self.values, &mut |name| {
            names.extend(
                self.folder.held(&file.beside(name)).map(|(name, bytes)| (name, &bytes[..])),
            )
        });
        names.sort();
        names.dedup_by(|a, b| same_file_name(a.0, b.0));
        names
    }

    pub(super) fn draft(&self) -> Draft {
        let images = self
            .unsaved_images()
            .into_iter()
            .map(|(name, bytes)| (name.clone(), BASE64_STANDARD.encode(bytes)))
            .collect();
        Draft {
            name: self.name(),
            text: self.history.text.clone(),
            saved: self.saved.as_ref().map(|it| BASE64_STANDARD.encode(it)),
            images,
        }
    }

    pub(super) fn restore(&mut self, draft: Draft) -> Result<()> {
        for (name, bytes) in draft.images {
            self.folder.held.insert(super::file_name(&name), BASE64_STANDARD.decode(bytes)?.into());
        }
        self.saved = draft.saved.map(|it| BASE64_STANDARD.decode(it)).transpose()?;
        self.history = super::History::new(
            self.saved.as_ref().map_or_else(super::blank, |it| self.text_of(it)),
        );
        self.history.change(draft.text, None);
        if !self.is_on_disk() {
            self.path = super::file_name(&draft.name).into();
        }
        Ok(())
    }

    fn draft_path(&self) -> PathBuf {
        self.path.with_file_name(format!(".{}.draft", self.name()))
    }

    /// Takes up what an earlier run left beside the file.
    pub(super) fn recover(&mut self) -> Result<()> {
        let path = self.draft_path();
        if self.folder.is_file(&path) {
            let draft = self
                .folder
                .read(&path, 1 << 28)
                .map_err(anyhow::Error::msg)
                .and_then(|it| self.restore(serde_json::from_slice(&it)?));
            draft.with_context(|| {
                format!(
                    "{} holds unsaved work, but is damaged. Mend it or remove it",
                    path.display()
                )
            })?;
        }
        Ok(())
    }

    /// Writes the draft beside the file, or removes it if all is saved.
    pub(super) fn keep_draft(&self) -> Result<()> {
        let path = self.draft_path();
        ensure!(
            !path.is_symlink(),
            "{} is a link, so unsaved work cannot be kept in it",
            path.display()
        );
        match self.is_dirty() {
            true => output::write(&path, &serde_json::to_vec(&self.draft())?),
            false if path.exists() => Ok(std::fs::remove_file(path)?),
            false => Ok(()),
        }
    }

    /// Takes in a change on the disk, unless there is unsaved work. That is then a conflict.
    pub(super) fn look_at_disk(&mut self) -> Result<()> {
        self.conflict = None;
        // An editor that saves by renaming, or by emptying the file first, has no file for a moment.
        let bytes = self
            .folder
            .is_file(&self.path)
            .then(|| self.folder.read(&self.path, MAX_FILE_BYTES))
            .transpose();
        let bytes = bytes.map_err(anyhow::Error::msg).with_context(|| self.name())?;
        if let Some(bytes) = bytes.filter(|it| !it.is_empty() && Some(it) != self.saved.as_ref()) {
            let is_safe = !self.is_dirty() || self.text_of(&bytes) == self.history.text;
            self.conflict = Some(bytes);
            if is_safe {
                self.resolve(false);
            }
        }
        Ok(())
    }

    /// Ends a conflict. Whichever text is not kept can be had back by undoing.
    pub(super) fn resolve(&mut self, keeps_own: bool) {
        if let Some(theirs) = self.conflict.take() {
            let own = self.history.text.clone();
            self.history.change(self.text_of(&theirs), None);
            if keeps_own {
                self.history.change(own, None);
            }
            self.saved = Some(theirs);
        }
    }

    /// Writes the file and its new images, or with no disk returns them.
    pub(super) fn save(&mut self) -> Result<Vec<(String, Vec<u8>)>> {
        if self.is_on_disk() {
            self.look_at_disk()?;
        }
        ensure!(
            self.conflict.is_none(),
            "the file has changed on the disk. Choose which to keep, and save again"
        );
        let old = self.saved.clone().unwrap_or_default();
        let bytes = if self.text_of(&old) == self.history.text {
            old
        } else {
            encoded_like(&self.history.text, &old)
        };
        let mut files = Vec::from_iter(
            self.unsaved_images().into_iter().map(|(name, bytes)| (name.clone(), bytes.to_vec())),
        );
        files.push((self.name(), bytes.clone()));
        if self.is_on_disk() {
            for (name, bytes) in files.drain(..) {
                let path = self.path.with_file_name(&name);
                ensure!(
                    name == self.name() && !path.is_symlink() || path.symlink_metadata().is_err(),
                    "{name} is in the way. Move it, and save again"
                );
                output::write(&path, &bytes)?;
            }
        }
        self.saved = Some(bytes);
        Ok(files)
    }
}
