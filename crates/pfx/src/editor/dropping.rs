//! Files that are dropped on the page: an effect file, an image, or an emitter to import.

use super::{Session, file_name, tree::free_name};
use crate::import;
use anyhow::{Context, Error, Result, bail};
use pfx_build::{
    MAX_FILE_BYTES,
    folder::{Folder, Reach, same_file_name, within},
    input::{self, MAX_IMAGE_BYTES},
};
use serde_json::json;
use std::path::Path;

impl Session {
    pub(super) fn take_file(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        let name = file_name(name);
        let (stem, ending) = name.rsplit_once('.').unwrap_or((&name, ""));
        match ending.to_lowercase().as_str() {
            "toml" => within(bytes, MAX_FILE_BYTES).map_err(Error::msg).map(|()| {
                if !self.is_on_disk() {
                    (self.path, self.saved) = (name.clone().into(), Some(bytes.into()));
                }
                self.replace(self.text_of(bytes));
            }),
            "png" => self.take_image(stem, bytes),
            "pex" | "plist" => self.import(&name, stem, bytes),
            _ => bail!("{name} is not a .toml, .png, .pex or .plist"),
        }
        .with_context(|| name.clone())
    }

    /// Keeps a file that a later .pex or .plist may name.
    pub(super) fn lend_file(&mut self, name: &str, bytes: &[u8]) -> Result<()> {
        within(bytes, MAX_IMAGE_BYTES).map_err(Error::msg).context(file_name(name))?;
        self.lent.insert(file_name(name), bytes.into());
        Ok(())
    }

    /// A name for an image that no other has.
    fn free_stem(&self, stem: &str, ending: &str, bytes: Option<&[u8]>) -> String {
        free_name(stem, '-', |stem| {
            let path = self.file().beside(&format!("{stem}{ending}"));
            (self.folder.is_file(&path) || self.is_on_disk() && path.symlink_metadata().is_ok())
                && (bytes.is_none()
                    || self.folder.read(&path, MAX_IMAGE_BYTES).ok().as_deref() != bytes)
        })
    }

    /// It becomes the chosen effect's sprite, unless the file was waiting for an image of its name.
    fn take_image(&mut self, stem: &str, bytes: &[u8]) -> Result<()> {
        within(bytes, MAX_IMAGE_BYTES).map_err(Error::msg)?;
        let side = input::decode_image(bytes, 256).map_err(Error::msg)?.height();
        let (name, mut is_awaited) = (self.free_stem(stem, ".png", Some(bytes)) + ".png", false);
        super::each_text(&self.values, &mut |text| {
            is_awaited |= same_file_name(&file_name(text), &name)
                && !self.folder.is_file(&self.file().beside(text))
        });
        self.folder.held.insert(name.clone(), bytes.into());
        if is_awaited || self.values["effect"].get(&self.chosen).is_none() {
            return Ok(());
        }
        let effect = self.values["effect"][&self.chosen].clone();
        let mut changes =
            vec![("sprite", json!(name)), ("frames", json!(null)), ("soft_alpha", json!(null))];
        if effect["sprite"].is_null() {
            changes.insert(0, ("look", json!("quad")));
            changes.extend(
                effect["size"]
                    .as_f64()
                    .map_or(effect["size"].is_null(), |it| it < 8.0)
                    .then(|| ("size", json!(side.min(48)))),
            );
        }
        self.set_all(
            changes
                .into_iter()
                .map(|(key, value)| (vec![json!("effect"), json!(self.chosen), json!(key)], value))
                .collect(),
            None,
        )
    }

    fn import(&mut self, name: &str, stem: &str, bytes: &[u8]) -> Result<()> {
        let mut folder = Folder { reach: Reach::Nowhere, held: std::mem::take(&mut self.lent) };
        folder.held.insert(name.into(), bytes.into());
        let stem = self.free_stem(stem, "-texture.png", None);
        let imported = import::import_from(
            &folder,
            Path::new(name),
            Path::new(&format!("{stem}.toml")),
            &import::Options::default(),
        )?;
        self.folder.held.insert(format!("{stem}-texture.png"), imported.png.into());
        if !self.is_on_disk() {
            (self.path, self.saved) = (format!("{stem}.toml").into(), None);
        }
        self.replace(imported.toml);
        self.notice = imported.warnings.iter().map(|it| it.headline() + "\n").collect::<String>()
            + &imported.report.to_string();
        Ok(())
    }
}
