//! What an effect costs over its life. It is worked out a little at a time, so that the picture keeps moving.

use super::viewer::{Viewer, fixed};
use crate::preview::{
    FRAME_CYCLES,
    model::{Canvas, Model},
};
use anyhow::Result;
use psx_particles::{Effect, System2d, System3d, foreign};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// The particles that one call steps and draws, and what a frame counts as with none.
const WORK: [u32; 2] = [9000, 150];

/// On the console: a system with nothing in it, and each of its effects and streams.
const SYSTEM_BYTES: [usize; 3] = [5400, 2800, 700];
/// A kit's code with no feature, and the mean for each. They are fitted to the benchmark's `code_` figures.
const CODE_BYTES: [usize; 2] = [78_000, 3100];

pub struct Profile {
    model: Model,
    /// The CPU's cycles, the GPU's and the words, for each frame so far.
    frames: Vec<[u32; 3]>,
    /// Each effect's most cycles in a frame.
    parts: BTreeMap<String, u32>,
}

impl Viewer {
    /// Does some more, and returns all so far.
    pub fn profile(&mut self) -> Result<Value> {
        let (eye, mut work) = (self.eye(), 0);
        let it = match &mut self.profile {
            Some(profile) => profile,
            none => none.insert(Profile {
                model: Model::new(&self.compiled, &self.setup)?,
                frames: Vec::new(),
                parts: BTreeMap::new(),
            }),
        };
        it.model.steer(fixed(self.emitter), fixed(self.target));
        while work < WORK[0] && it.model.frames < self.length {
            it.model.step();
            let (report, mut parts) =
                (it.model.draw(&self.setup, eye, Canvas::None), BTreeMap::<String, u32>::new());
            it.model.costs(|name, cycles| *parts.entry(name.into()).or_default() += cycles);
            parts.into_iter().for_each(|(name, cycles)| {
                _ = it
                    .parts
                    .entry(name)
                    .and_modify(|most| *most = cycles.max(*most))
                    .or_insert(cycles)
            });
            it.frames.push([report.cpu_cycles, report.gpu_cycles, report.words]);
            work += report.particles + WORK[1];
        }

        let (counts, is_flat) = (it.model.counts(), self.setup.dimensions == 2);
        let (spare, features) = self.compiled.with_effects(|all| {
            let effect = all.as_slice()[self.setup.effect as usize];
            (spare(effect, counts.peak, is_flat), foreign::features(&[effect]).count())
        });
        let system = SYSTEM_BYTES[0]
            + SYSTEM_BYTES[1] * counts.effects.used
            + SYSTEM_BYTES[2] * counts.streams.peak;
        let mut parts = Vec::from_iter(&it.parts);
        parts.sort_by_key(|(_, cycles)| std::cmp::Reverse(**cycles));
        Ok(json!({
            "isDone": it.model.frames >= self.length,
            "frames": it.frames,
            "frameCycles": FRAME_CYCLES,
            "parts": parts,
            "particles": counts.peak,
            "unborn": counts.dropped,
            "ramBytes": system + counts.peak * if is_flat { 24 } else { 32 } + 4 * spare + self.compiled.file().memory_needed(),
            "codeBytes": CODE_BYTES[0] + CODE_BYTES[1] * features,
        }))
    }
}

/// The spare words of an effect and its children, in a system of so many particles.
pub fn spare(effect: &Effect<'_>, particles: usize, is_flat: bool) -> usize {
    let own = if is_flat {
        <System2d<1>>::spare_needed(effect, particles)
    } else {
        <System3d<1>>::spare_needed(effect, particles)
    };
    own + foreign::children(effect).map(|child| spare(child, particles, is_flat)).sum::<usize>()
}
