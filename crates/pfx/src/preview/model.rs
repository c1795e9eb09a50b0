//! The player's scene with no emulator: the library on this machine, and a model of the GPU.

use super::stage::{
    self, FLOOR_COLOR, Report, SLOTS, STATELESS_EFFECTS, SYSTEM_BYTES, Setup, Stage, WORDS,
};
use image::RgbImage;
use pfx_build::{Compiled, Gpu};
use psx_particles::{
    Counts, Error, Material, OrderingTable, PrimitiveArena, Stateless, Vector, gpu::command,
};
use self_cell::{MutBorrow, self_cell};
use std::mem::MaybeUninit;

/// A stateless draw's cycles: with the usual number of groups, and for each word of its packets.
const STATELESS_CYCLES: [u32; 2] = [14_800, 17];

enum Playing<'a> {
    Flat(Box<Stage<'a, 2>>),
    Solid(Box<Stage<'a, 3>>),
    StatelessFlat(Box<Stateless<2, STATELESS_EFFECTS>>),
    StatelessSolid(Box<Stateless<3, STATELESS_EFFECTS>>),
}

/// Gives `$work` the stage, if there is one.
macro_rules! staged {
    ($playing:expr, |$stage:ident| $work:expr) => {
        match $playing {
            Playing::Flat($stage) => Some($work),
            Playing::Solid($stage) => Some($work),
            _ => None,
        }
    };
}

self_cell!(
    /// The effects and the system, with the memory that they borrow.
    struct Loaded {
        owner: MutBorrow<[Box<[MaybeUninit<u8>]>; 2]>,
        #[not_covariant]
        dependent: Playing,
    }
);

/// What the picture is drawn over.
#[derive(Clone, Copy)]
pub enum Canvas<'c> {
    /// The setup's color.
    Plain,
    Picture(&'c RgbImage),
    /// Nothing is drawn, and only the figures are wanted.
    None,
}

pub struct Model {
    loaded: Loaded,
    pub gpu: Gpu,
    words: Vec<u32>,
    /// Those that have been stepped.
    pub frames: u32,
    fraction: psx_particles::Fx,
}

impl Model {
    /// Before its first frame. It has as many of the setup's particles as the effect's trails leave room for.
    pub fn new(compiled: &Compiled, setup: &Setup) -> Result<Self, Error> {
        let (file, mut gpu) = (compiled.file(), Gpu::new(320, 240));
        let memory = [file.memory_needed(), SYSTEM_BYTES].map(Box::new_uninit_slice);
        let loaded = Loaded::try_new(MutBorrow::new(memory), |memory| {
            let [effects, system] = memory.borrow_mut();
            let effects = file.load_into(effects)?.as_slice();
            let texture = stage::upload(&file, effects, &mut |corner, size, words| {
                gpu.upload(corner, size, words)
            });
            let (effect, material) =
                (effects[setup.effect as usize], Material::new().texture(texture));
            Ok(match (setup.dimensions, setup.stateless) {
                (2, false) => Playing::Flat(Stage::new(system, effect, texture, setup)?.into()),
                (_, false) => Playing::Solid(Stage::new(system, effect, texture, setup)?.into()),
                (2, true) => Playing::StatelessFlat(Stateless::new(effect, material)?.into()),
                (_, true) => Playing::StatelessSolid(Stateless::new(effect, material)?.into()),
            })
        });
        match loaded {
            Err(Error::NoSpare { .. }) if setup.particles > 1 => {
                Self::new(compiled, &Setup { particles: setup.particles * 3 / 4, ..*setup })
            }
            loaded => Ok(Self {
                loaded: loaded?,
                gpu,
                words: vec![0; WORDS],
                frames: 0,
                fraction: psx_particles::Fx::ONE,
            }),
        }
    }

    /// Puts the emitter and its target there from the next frame on, and has the effect play only once.
    pub fn steer(&mut self, emitter: Vector, target: Vector) {
        self.loaded.with_dependent_mut(|_, playing| {
            staged!(playing, |stage| stage.steered = Some([emitter, target]))
        });
    }

    /// Whether the effect has a use for a target that stands still.
    pub fn aims(&self) -> bool {
        self.loaded
            .with_dependent(|_, playing| staged!(playing, |stage| stage.aims))
            .unwrap_or(false)
    }

    pub fn step(&mut self) {
        self.frames += 1;
        let fraction = self.loaded.with_dependent_mut(|_, playing| {
            staged!(playing, |stage| {
                stage.direct();
                stage.step()
            })
        });
        self.fraction = fraction.unwrap_or(self.fraction);
    }

    pub fn counts(&self) -> Counts {
        self.loaded
            .with_dependent(|_, playing| staged!(playing, |stage| stage.system.counts()))
            .unwrap_or_default()
    }

    /// Gives the cycles of each stream, with its effect's name.
    pub fn costs(&self, mut each: impl FnMut(&str, u32)) {
        self.loaded.with_dependent(|_, playing| {
            staged!(playing, |stage| stage
                .system
                .__costs(&mut |name, cost| each(name, cost.cycles)))
        });
    }

    /// Draws the last frame as it is seen from `eye`, and estimates its figures.
    pub fn draw(&mut self, setup: &Setup, eye: Vector, canvas: Canvas<'_>) -> Report {
        let (flat, solid, mut counts) = (setup.flat_view(), setup.solid_view(eye), self.counts());
        let (mut table, fraction, frames) =
            (OrderingTable::<SLOTS>::new(), self.fraction, self.frames);
        let (frame, words) = (&mut table.frame(), &mut PrimitiveArena::new(&mut self.words[..]));
        let (drawn, cycles) = self.loaded.with_dependent(|_, playing| {
            let drawn = match playing {
                Playing::Flat(it) => it.system.draw(
                    &flat.between_ticks(fraction).shake(it.system.shake()),
                    frame,
                    words,
                ),
                Playing::Solid(it) => it.system.draw(
                    &solid.between_ticks(fraction).shake(it.system.shake()),
                    frame,
                    words,
                ),
                Playing::StatelessFlat(it) => {
                    it.draw(stage::stateless_clock(it.end())(frames), &flat, frame, words)
                }
                Playing::StatelessSolid(it) => {
                    it.draw(stage::stateless_clock(it.end())(frames), &solid, frame, words)
                }
            };
            (drawn, staged!(playing, |stage| stage.system.cost().cycles))
        });
        if setup.stateless {
            counts.live = drawn.drawn + drawn.culled + drawn.dropped;
        }
        match canvas {
            Canvas::Plain => self.gpu.clear(setup.background),
            Canvas::Picture(picture) => self.gpu.clear_to(picture),
            Canvas::None => {}
        }
        let gpu_cycles = if matches!(canvas, Canvas::None) {
            self.gpu.measure(frame)
        } else {
            setup
                .floor_corners(&solid)
                .into_iter()
                .for_each(|corners| self.gpu.send(&command::quad(corners, FLOOR_COLOR)));
            self.gpu.draw(frame)
        };
        let cpu_cycles =
            cycles.unwrap_or(STATELESS_CYCLES[0] + STATELESS_CYCLES[1] * drawn.words as u32);
        Report {
            frames,
            cpu_cycles,
            gpu_cycles,
            ..Report::of(&drawn, &counts, frame.nodes().count())
        }
    }
}
