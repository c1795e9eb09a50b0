//! The effect editor, all but its page. `pfx edit` serves a [`Session`], and the static site has one as WebAssembly.

mod dropping;
mod edit;
mod form;
mod handles;
mod history;
mod pictures;
mod profile;
mod protocol;
#[cfg(not(target_family = "wasm"))]
pub mod server;
mod snippets;
mod store;
mod toml;
mod tree;
mod viewer;

use crate::compile;
use anyhow::{Context, Result, ensure};
use form::{Names, Note};
use history::{Gesture, History};
use pfx_build::{
    Compiled, Diagnostic, MAX_FILE_BYTES, SPRITES,
    folder::{Folder, Reach, within},
    input::{MAX_IMAGE_BYTES, TextFile},
    schema,
};
use psx_particles::presets;
use serde_json::{Value, json};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::Arc,
};
use tree::Row;
use viewer::Viewer;

macro_rules! page {
    ($($name:literal),*) => {
        /// The page's files, by name.
        pub const PAGE: &[(&str, &str)] = &[$(($name, include_str!(concat!("../../page/", $name)))),*];
    };
}

page!(
    "index.html",
    "style.css",
    "main.js",
    "backend.js",
    "costs.js",
    "curves.js",
    "dom.js",
    "files.js",
    "form.js",
    "gallery.js",
    "texture.js",
    "tree.js",
    "view.js"
);

/// One file that is being edited.
pub struct Session {
    path: PathBuf,
    folder: Folder,
    /// Files that were dropped with an emitter to import.
    lent: BTreeMap<String, Arc<[u8]>>,
    history: History,
    /// The file's bytes when it was last opened or saved, and those that the disk has now if that is a conflict.
    saved: Option<Vec<u8>>,
    conflict: Option<Vec<u8>>,
    /// The text's values, or null if it is not TOML, and what it compiles to.
    values: Value,
    outcome: Result<Compiled, Diagnostic>,
    /// The effect whose keys are shown, and the one that plays it.
    chosen: String,
    root: String,
    hidden: BTreeSet<String>,
    solo: Option<String>,
    viewer: Viewer,
    needs_fitting: bool,
    /// What the last change has to say.
    notice: String,
    revision: u32,
}

/// The text of a new file.
fn blank() -> String {
    toml::rewrite("", &json!({ "version": 2, "effect": { "effect": tree::starter() } }), None)
        .expect("nothing is TOML")
}

/// The last part of a name that the page gave, which may be from any system.
fn file_name(name: &str) -> String {
    name.rsplit(['/', '\\', ':']).next().unwrap_or_default().replace(char::is_control, "_")
}

fn each_text(value: &Value, work: &mut dyn FnMut(&str)) {
    match value {
        Value::String(text) => work(text),
        Value::Array(items) => items.iter().for_each(|it| each_text(it, work)),
        Value::Object(entries) => entries.values().for_each(|it| each_text(it, work)),
        _ => {}
    }
}

impl Session {
    /// With a new file, and no disk.
    pub fn new() -> Result<Self> {
        let compiled = pfx_build::compile_text(&blank(), "effects.toml")?;
        let mut it = Self {
            path: "effects.toml".into(),
            folder: Folder { reach: Reach::Nowhere, held: BTreeMap::new() },
            lent: BTreeMap::new(),
            history: History::new(blank()),
            saved: None,
            conflict: None,
            values: Value::Null,
            outcome: Ok(compiled.clone()),
            chosen: String::new(),
            root: String::new(),
            hidden: BTreeSet::new(),
            solo: None,
            viewer: Viewer::fitted(compiled, "effect", None)?,
            needs_fitting: false,
            notice: String::new(),
            revision: 0,
        };
        it.refresh();
        Ok(it)
    }

    /// With the file at `path`, which need not exist yet. It reaches nothing outside that file's folder.
    pub fn open(path: &Path) -> Result<Self> {
        let path = std::path::absolute(crate::output::target(path)?)?;
        ensure!(!path.is_dir(), "{} is a directory. Name an effect file", path.display());
        let (directory, name) =
            path.parent().zip(path.file_name()).context("that names no file")?;
        let root = directory
            .canonicalize()
            .with_context(|| format!("cannot open {}", directory.display()))?;
        let mut it = Self { path: root.join(name), needs_fitting: true, ..Self::new()? };
        it.folder.reach = Reach::Within(root);
        it.look_at_disk()?;
        ensure!(
            !it.history.text.contains('\0'),
            "{} is not text. Name the .toml that it was built from",
            path.display()
        );
        it.history = History::new(it.history.text.clone());
        it.recover()?;
        it.look_at_disk()?;
        it.refresh();
        Ok(it)
    }

    fn name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into()
    }

    fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into()
    }

    fn file(&self) -> TextFile {
        TextFile {
            path: self.path.clone(),
            text: self.history.text.clone(),
            is_legacy: false,
            folder: self.folder.clone(),
        }
    }

    /// The chosen effect's place in the tree.
    fn row(&self) -> Option<Row> {
        tree::rows(&self.values)
            .into_iter()
            .min_by_key(|it| (it.name != self.chosen, it.root != self.root))
    }

    /// Puts another file's text in place of this one's.
    fn replace(&mut self, text: String) {
        self.history.change(text, None);
        (self.chosen, self.root, self.hidden, self.solo) = Default::default();
        self.needs_fitting = true;
    }

    /// Changes the text as `work` changes its values.
    fn edit<R>(
        &mut self,
        gesture: Gesture,
        renamed: Option<[&str; 2]>,
        work: impl FnOnce(&mut Value) -> Result<R>,
    ) -> Result<R> {
        ensure!(self.values.is_object(), "mend the text first");
        let mut values = self.values.clone();
        let result = work(&mut values)?;
        let text = toml::rewrite(&self.history.text, &values, renamed)?;
        within(text.as_bytes(), MAX_FILE_BYTES).map_err(anyhow::Error::msg)?;
        self.history.change(text, gesture);
        Ok(result)
    }

    fn set_all(&mut self, changes: Vec<(toml::Path, Value)>, gesture: Gesture) -> Result<()> {
        self.edit(gesture, None, |file| {
            changes
                .into_iter()
                .try_for_each(|(path, value)| edit::set(file, &schema::FILE, &path, value))
        })
    }

    /// Refreshes if the file or one of its images has changed on the disk.
    fn poll(&mut self) -> Result<()> {
        let before = (self.saved.clone(), self.conflict.clone());
        self.look_at_disk()?;
        if (&self.saved, &self.conflict) != (&before.0, &before.1)
            || pfx_build::compile_file(&self.file()) != self.outcome
        {
            self.refresh();
        }
        Ok(())
    }

    fn is_hidden(&self, name: &str) -> bool {
        self.solo
            .as_ref()
            .filter(|it| self.values["effect"].get(it).is_some())
            .map_or(self.hidden.contains(name), |solo| solo != name)
    }

    /// Works out all that follows from the text.
    fn refresh(&mut self) {
        self.values = toml::read(&self.history.text).unwrap_or_default();
        self.outcome = pfx_build::compile_file(&self.file());
        self.revision += 1;
        if let Some(row) = self.row() {
            (self.chosen, self.root) = (row.name, row.root);
        }
        let kept = if self.is_on_disk() { self.keep_draft() } else { Ok(()) };
        if let Err(error) = self.play().and(kept) {
            self.notice = format!("{error:#}");
        }
    }

    fn play(&mut self) -> Result<()> {
        let Ok(mut compiled) = self.outcome.clone() else { return Ok(()) };
        if self.solo.is_some() || !self.hidden.is_empty() {
            let mut shown = self.values.clone();
            tree::hide(&mut shown, |name| self.is_hidden(name))?;
            compiled = pfx_build::compile_file(&TextFile {
                text: toml::rewrite("", &shown, None)?,
                ..self.file()
            })?;
        }
        self.viewer.load(compiled.clone(), &self.root)?;
        if std::mem::take(&mut self.needs_fitting) {
            self.viewer.compiled = compiled;
            self.viewer.refit(None)?;
        }
        Ok(())
    }

    fn notes(&self) -> Vec<Note> {
        let note = |it: &Diagnostic, is_error| {
            let path = it
                .offset()
                .map(|offset| toml::path_at(&self.history.text, offset))
                .unwrap_or_default();
            let effect = path.get(1).filter(|_| path[0] == "effect").cloned().unwrap_or_default();
            Note { message: it.message().into(), line: it.line(), is_error, effect, path }
        };
        match &self.outcome {
            Ok(compiled) => compiled.warnings.iter().take(20).map(|it| note(it, false)).collect(),
            Err(error) => vec![note(error, true)],
        }
    }

    fn names(&self) -> Names {
        let on_disk =
            self.folder.names(&self.path.with_file_name("")).filter_map(|it| it.into_string().ok());
        let pngs = BTreeSet::from_iter(
            on_disk
                .filter(|it| it.to_lowercase().ends_with(".png"))
                .take(200)
                .chain(self.folder.held.keys().cloned()),
        );
        let effects =
            self.values["effect"].as_object().into_iter().flatten().map(|(name, _)| name.clone());
        Names {
            effects: effects.filter(|it| *it != self.chosen).collect(),
            images: SPRITES.iter().map(|it| it.0.into()).chain(pngs).collect(),
        }
    }

    /// All that the page shows but pictures and costs.
    fn state(&self) -> Value {
        let (notes, [can_undo, can_redo]) = (self.notes(), self.history.ways());
        let rows = tree::rows(&self.values).into_iter().map(|row| {
            let [emits, lives] = self.viewer.compiled.with_effects(|all| all.named(&row.name).map_or([Some(0.0); 2], lengths));
            let (is_hidden, is_solo) = (self.is_hidden(&row.name), self.solo.as_ref() == Some(&row.name));
            json!({ "isChosen": (&row.name, &row.root) == (&self.chosen, &self.root), "isHidden": is_hidden, "isSolo": is_solo, "isPlaying": row.root == self.root, "emits": emits, "lives": lives, "place": row })
        });
        json!({
            "revision": self.revision,
            "name": self.name(),
            "text": self.history.text,
            "isOnDisk": self.is_on_disk(),
            "isNew": self.saved.is_none() && !self.is_dirty(),
            "isDirty": self.is_dirty(),
            "hasConflict": self.conflict.is_some(),
            "canUndo": can_undo,
            "canRedo": can_redo,
            "notice": self.notice,
            "groups": if self.values["effect"].get(&self.chosen).is_some() { form::groups(&self.values, &self.chosen, &self.names(), &notes) } else { Vec::new() },
            "notes": notes,
            "chosen": self.chosen,
            "rows": Vec::from_iter(rows),
            "choices": self.viewer.choices(),
            "length": self.viewer.length,
            "presets": Vec::from_iter(presets::ALL.iter().map(|it| compile::file_stem(it))),
            "mostBytes": MAX_IMAGE_BYTES,
            "draft": (!self.is_on_disk()).then(|| self.draft()),
        })
    }
}

/// The seconds for which an effect has births, if they end, and those that its last particle lives.
fn lengths(effect: &psx_particles::Effect<'_>) -> [Option<f64>; 2] {
    let last_burst = effect.bursts.iter().map(|it| it.time).max().unwrap_or_default();
    let emits = effect
        .duration
        .or((effect.rate == 0 && effect.rate_per_unit == 0).then_some(last_burst))
        .filter(|_| !effect.looping);
    [emits.map(|it| it.to_num()), Some(effect.lifetime.1.to_num())]
}
