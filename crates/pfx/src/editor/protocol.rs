//! What the page can ask. A message is a length, so many bytes of JSON, and then any file or pixels.

use super::{
    Session,
    handles::{Dragged, Outlines},
    history::Gesture,
    pictures,
    snippets::snippets,
    store::Draft,
    toml::{self, Path},
    tree::{self, Role},
    viewer::{Choices, Float},
};
use crate::compile;
use anyhow::{Context, Result, ensure};
use pfx_build::{MAX_FILE_BYTES, folder::within};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Request {
    /// Returns the state, unless it is still at this revision. It looks at the disk first.
    Poll {
        revision: Option<u32>,
    },
    /// Returns the picture, with its outlines and figures.
    Frame {
        frame: u32,
    },
    Profile,
    Texture,
    Film {
        preset: String,
    },
    Snippets,
    Gif,
    Compiled,
    Orbit {
        drag: [Float; 2],
        pans: bool,
        zoom: Float,
    },
    /// Returns the state if it changed the file.
    Drag {
        handle: usize,
        to: [Float; 2],
        gesture: Gesture,
        is_paused: bool,
    },
    #[serde(untagged)]
    Change(Change),
}

/// Each of these returns the state.
#[derive(Debug, Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Change {
    /// With a null value it is removed.
    Set {
        path: Path,
        value: Value,
        gesture: Gesture,
    },
    Text {
        text: String,
        gesture: Gesture,
    },
    Undo,
    Redo,
    Choose {
        name: String,
        root: String,
    },
    Add {
        role: Role,
    },
    Copy,
    Rename {
        name: String,
    },
    Delete,
    Hide {
        name: String,
    },
    Solo {
        name: String,
    },
    /// With no name it is a blank file.
    Preset {
        name: Option<String>,
        adds: bool,
    },
    /// These three have a file's bytes.
    Open {
        name: String,
    },
    Lend {
        name: String,
    },
    Backdrop,
    View {
        choices: Choices,
    },
    Fit,
    Save,
    Resolve {
        keeps_own: bool,
    },
    Restore {
        draft: Draft,
    },
}

type Reply = (Value, Vec<u8>);

/// A message for the page.
pub fn message(reply: Result<Reply>) -> Vec<u8> {
    let (facts, bytes) =
        reply.unwrap_or_else(|error| (json!({ "refusal": format!("{error:#}") }), Vec::new()));
    let facts = facts.to_string();
    [&(facts.len() as u32).to_le_bytes(), facts.as_bytes(), &bytes].concat()
}

impl Session {
    /// Answers a message from the page.
    pub fn call(&mut self, request: &[u8]) -> Vec<u8> {
        let parts = request
            .split_first_chunk()
            .and_then(|(length, rest)| rest.split_at_checked(u32::from_le_bytes(*length) as usize));
        message(
            parts
                .context("the message is cut short")
                .and_then(|(request, bytes)| self.answer(serde_json::from_slice(request)?, bytes)),
        )
    }

    fn outlines(&self) -> Outlines<'_> {
        Outlines::of(
            &self.viewer,
            &self.values["effect"][&self.chosen],
            self.row().map_or(glam::Vec3::ZERO, |it| it.offset),
        )
    }

    fn answer(&mut self, request: Request, bytes: &[u8]) -> Result<Reply> {
        let facts = |facts| (facts, Vec::new());
        Ok(match request {
            Request::Poll { revision } => {
                if self.is_on_disk() {
                    self.poll()?;
                }
                facts(if revision == Some(self.revision) { json!({}) } else { self.state() })
            }
            Request::Frame { frame } => {
                let particles = self.viewer.show(frame)?.particles;
                (
                    json!({ "particles": particles, "outlines": self.outlines().on_screen() }),
                    pictures::rgba(self.viewer.model.gpu.picture()),
                )
            }
            Request::Profile => facts(self.viewer.profile()?),
            Request::Texture => pictures::texture(
                &self.file(),
                &self.viewer.compiled,
                &self.chosen,
                &self.values["effect"][&self.chosen]["sprite"],
            )?,
            Request::Film { preset } => (json!({}), pictures::film(&preset)?),
            Request::Snippets => {
                facts(snippets(&self.stem(), &self.viewer.name(), self.viewer.setup.dimensions))
            }
            Request::Gif => {
                (json!({ "name": self.stem() + ".gif" }), pictures::gif(&mut self.viewer)?)
            }
            Request::Compiled => (
                json!({ "name": self.stem() + ".pfx" }),
                pfx_build::compile_file(&self.file())?.bytes,
            ),
            Request::Orbit { drag, pans, zoom } => {
                self.viewer.orbit(drag.map(|it| it.0).into(), pans, zoom.0);
                facts(json!({}))
            }
            Request::Drag { handle, to, gesture, is_paused } => {
                match self
                    .outlines()
                    .drag(handle, to.map(|it| it.0).into())
                    .context("that cannot be dragged there")?
                {
                    Dragged::Emitter(place) => self.viewer.emitter = place,
                    Dragged::Target(place) => self.viewer.target = place,
                    Dragged::Value(path, value) => {
                        let path = [vec![json!("effect"), json!(self.chosen)], path].concat();
                        return self
                            .answer(Request::Change(Change::Set { path, value, gesture }), bytes);
                    }
                }
                self.viewer.profile = None;
                is_paused.then(|| self.viewer.rewind()).transpose()?;
                facts(json!({}))
            }
            Request::Change(change) => {
                self.notice.clear();
                // A refused save may have found a conflict, which the next poll must show.
                let files = self
                    .change(change, bytes)
                    .inspect_err(|error| self.notice = format!("{error:#}"));
                self.refresh();
                let files = files?;
                let mut state = self.state();
                state["files"] =
                    files.iter().map(|(name, bytes)| json!([name, bytes.len()])).collect();
                (state, files.into_iter().flat_map(|(_, bytes)| bytes).collect())
            }
        })
    }

    /// Returns any files to download.
    fn change(&mut self, change: Change, bytes: &[u8]) -> Result<Vec<(String, Vec<u8>)>> {
        let chosen = self.chosen.clone();
        match change {
            Change::Set { path, value, gesture } => self.set_all(vec![(path, value)], gesture)?,
            Change::Text { text, gesture } => {
                within(text.as_bytes(), MAX_FILE_BYTES).map_err(anyhow::Error::msg)?;
                self.history.change(text, gesture);
            }
            Change::Undo => self.history.travel(true),
            Change::Redo => self.history.travel(false),
            Change::Choose { name, root } => {
                (self.needs_fitting, self.chosen, self.root) = (root != self.root, name, root)
            }
            Change::Add { role } => {
                self.chosen = self.edit(None, None, |file| tree::add(file, &chosen, role))?;
                self.needs_fitting = role == Role::Effect;
            }
            Change::Copy => {
                self.chosen = self.edit(None, None, |file| tree::copy(file, &chosen))?
            }
            Change::Rename { name } => {
                self.edit(None, Some([&chosen, &name]), |file| tree::rename(file, &chosen, &name))?;
                self.chosen = name;
            }
            Change::Delete => self.edit(None, None, |file| tree::delete(file, &chosen))?,
            Change::Hide { name } => _ = self.hidden.remove(&name) || self.hidden.insert(name),
            Change::Solo { name } => {
                self.solo = (self.solo.as_ref() != Some(&name)).then_some(name)
            }
            Change::Preset { name: None, .. } => self.replace(super::blank()),
            Change::Preset { name: Some(name), adds: false } => {
                self.replace(compile::preset(&name)?)
            }
            Change::Preset { name: Some(name), adds: true } => {
                let preset = toml::read(&compile::preset(&name)?).context("a preset is TOML")?;
                (self.chosen, self.needs_fitting) =
                    (self.edit(None, None, |file| tree::merge(file, preset))?, true);
            }
            Change::Open { name } => self.take_file(&name, bytes)?,
            Change::Lend { name } => self.lend_file(&name, bytes)?,
            Change::Backdrop => {
                within(bytes, pfx_build::input::MAX_IMAGE_BYTES).map_err(anyhow::Error::msg)?;
                self.viewer.drop_picture(bytes)?;
            }
            Change::View { choices } => self.viewer.choose(choices)?,
            Change::Fit => {
                let choices = self.viewer.choices();
                self.viewer.refit(Some(choices.dimensions))?;
                self.viewer.choose(choices)?;
            }
            Change::Save => return self.save(),
            Change::Resolve { keeps_own } => self.resolve(keeps_own),
            Change::Restore { draft } => {
                ensure!(!self.is_on_disk(), "a file on the disk has its own draft");
                self.restore(draft)?;
                self.needs_fitting = true;
            }
        }
        Ok(Vec::new())
    }
}
