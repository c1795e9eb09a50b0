//! What the player and the host share: the scene, and the block of RAM through which they talk.
//!
//! The host runs the same scene first, to frame it and to find when it is busiest.

use core::mem::MaybeUninit;
use psx_particles::{
    Angle, Camera, Color, Counts, Drawn, Effect, EffectFile, EffectId, EmitterId, Error, Flat,
    Force, Fx, Geometry, Item, LayerId, Material, ParticleSystem, Place, Shape, Texture,
    TextureDepth, TickRate, Vector, View,
    foreign::{Borrowed, Bytes, Capacity, children, is_silent},
    fx,
    gpu::Tim,
    presets, vector,
};

/// The block begins with these bytes. Then come a [`Report`], a [`Setup`], a message and the file.
pub const MAGIC: [u8; 16] = *b"pfx-player-v1\xA5\x5A\xA5";
pub const REPORT_AT: usize = MAGIC.len();
pub const SETUP_AT: usize = REPORT_AT + 4 * REPORT_WORDS;
pub const MESSAGE_AT: usize = SETUP_AT + 4 * SETUP_WORDS;
pub const FILE_AT: usize = MESSAGE_AT + 400;
pub const BLOCK_BYTES: usize = FILE_AT + (128 << 10);
pub const EFFECT_BYTES: usize = 96 << 10;
/// With the player's code and its packets, that is all of a console's RAM.
pub const MOST: Capacity =
    Capacity { particles: 8000, effects: 64, streams: 66, events: 16, spare: 48_000 };
pub const SYSTEM_BYTES: usize = {
    let [effect, stream, event] = Borrowed::<3, ()>::BYTES;
    32 * MOST.particles
        + effect * MOST.effects
        + stream * MOST.streams
        + event * MOST.events
        + 4 * MOST.spare
        + 256
};
/// A stateless effect's, with its sub-emitters'.
pub const STATELESS_EFFECTS: usize = 6;
pub const SLOTS: usize = 512;
pub const WORDS: usize = 70_000;
pub const FLOOR_COLOR: Color = Color::hex(0x303040);
const REPORT_WORDS: usize = 9;
const SETUP_WORDS: usize = 13;
/// Frames in a second.
pub const HZ: u32 = 60;
/// Between one showing of an effect that ends and the next.
const PAUSE_FRAMES: u32 = 20;

/// The greatest of each figure in any one frame so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// How many frames have been shown.
    pub frames: u32,
    /// Particles alive.
    pub particles: u32,
    /// To step and draw.
    pub cpu_cycles: u32,
    /// The GPU's time, in CPU cycles.
    pub gpu_cycles: u32,
    /// Packet memory.
    pub words: u32,
    /// What DMA takes from the CPU in DuckStation: 13 cycles a node and one a word.
    pub dma_cycles: u32,
    /// Births that were refused, since the start.
    pub unborn: u32,
    /// 1 once every slot has been taken.
    pub filled: u32,
    /// Particles that found no packet memory.
    pub undrawn: u32,
}

/// How the effect is shown.
#[derive(Clone, Copy, Debug, Default)]
pub struct Setup {
    /// 2 or 3. The player waits while it is zero.
    pub dimensions: u32,
    pub stateless: bool,
    /// The effect's place in its file.
    pub effect: u32,
    pub particles: u32,
    /// Ticks in a second.
    pub tick_rate: u32,
    /// Frames to run before the first picture.
    pub skip: u32,
    pub background: Color,
    pub floor: Option<Fx>,
    /// What is in the middle of the picture.
    pub center: Vector,
    /// How far a 3D camera is from that.
    pub distance: Fx,
    /// How far it sees.
    pub far: Fx,
}

fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    core::array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]))
}

fn put(bytes: &mut [u8], words: &[u32]) {
    bytes.as_chunks_mut().0.iter_mut().zip(words).for_each(|(to, word)| *to = word.to_le_bytes());
}

impl Report {
    /// The figures that no clock is needed for, of a draw that made so many nodes.
    pub(crate) fn of(drawn: &Drawn, counts: &Counts, nodes: usize) -> Self {
        Self {
            particles: counts.live as u32,
            words: drawn.words as u32,
            dma_cycles: (13 * nodes + drawn.words) as u32,
            unborn: counts.dropped as u32,
            filled: (counts.peak != 0 && counts.peak == counts.capacity).into(),
            undrawn: drawn.dropped as u32,
            ..Self::default()
        }
    }

    /// In the block's order.
    fn figures(&mut self) -> [&mut u32; REPORT_WORDS] {
        [
            &mut self.frames,
            &mut self.particles,
            &mut self.cpu_cycles,
            &mut self.gpu_cycles,
            &mut self.words,
            &mut self.dma_cycles,
            &mut self.unborn,
            &mut self.filled,
            &mut self.undrawn,
        ]
    }

    #[allow(dead_code, reason = "only the host reads one")]
    pub(crate) fn read(block: &[u8]) -> Self {
        let (mut report, words) = (Self::default(), words::<REPORT_WORDS>(&block[REPORT_AT..]));
        report.figures().into_iter().zip(words).for_each(|(figure, word)| *figure = word);
        report
    }

    /// Raises each figure in the block to this one's.
    pub(crate) fn raise(mut self, block: &mut [u8]) {
        let mut most = words::<REPORT_WORDS>(&block[REPORT_AT..]);
        most.iter_mut().zip(self.figures()).for_each(|(old, new)| *old = (*old).max(*new));
        put(&mut block[REPORT_AT..], &most);
    }
}

impl Setup {
    pub fn flat_view(&self) -> View<'static, Flat> {
        View::flat(self.center - vector!(160, 120), SLOTS / 2)
    }

    /// Where a 3D camera is.
    pub fn eye(&self) -> Vector {
        self.center + vector!(0, -0.26, -0.966) * self.distance
    }

    pub fn solid_view(&self, eye: Vector) -> View<'static, Camera> {
        View::through(Camera::look_at(eye, self.center).far(self.far))
    }

    /// Where the floor is on the screen, which in 3D is through `view`.
    pub fn floor_corners(&self, view: &View<'_, Camera>) -> Option<[(i16, i16); 4]> {
        if self.dimensions == 2 {
            let top =
                self.floor?.saturating_sub(self.center.y - fx!(120)).to_num::<i16>().clamp(0, 240);
            return Some([(0, top), (320, top), (0, 240), (320, 240)]);
        }
        let middle = Vector::new(self.center.x, self.floor?, self.center.z);
        let corners = [vector!(-1, 0, 1), vector!(1, 0, 1), vector!(-1, 0, -1), vector!(1, 0, -1)];
        let [a, b, c, d] = view.with_projector(SLOTS, |projector| {
            corners.map(|corner| projector.project(middle + corner * (self.distance * fx!(0.35))))
        });
        Some([a?, b?, c?, d?].map(|point| (point.x, point.y)))
    }

    #[allow(dead_code, reason = "only the player reads one")]
    pub fn read(block: &[u8]) -> Self {
        let [dimensions, stateless, effect, particles, tick_rate, skip, background, numbers @ ..] =
            words::<SETUP_WORDS>(&block[SETUP_AT..]);
        let [floor, x, y, z, distance, far] = numbers.map(|bits| Fx::from_bits(bits as i32));
        let (background, floor) = (Color::hex(background), (floor != Fx::MAX).then_some(floor));
        Self {
            dimensions,
            stateless: stateless != 0,
            effect,
            particles,
            tick_rate,
            skip,
            background,
            floor,
            center: Vector::new(x, y, z),
            distance,
            far,
        }
    }

    #[allow(dead_code, reason = "only the host writes one")]
    pub fn write(&self, block: &mut [u8]) {
        let (Vector { x, y, z }, Color { r, g, b }) = (self.center, self.background);
        let background = u32::from_be_bytes([0, r, g, b]);
        let numbers = [self.floor.unwrap_or(Fx::MAX), x, y, z, self.distance, self.far];
        put(
            &mut block[SETUP_AT..],
            &[
                self.dimensions,
                self.stateless.into(),
                self.effect,
                self.particles,
                self.tick_rate,
                self.skip,
                background,
            ],
        );
        put(&mut block[SETUP_AT + 28..], &numbers.map(|number| number.to_bits() as u32));
    }
}

/// Fills a rectangle of VRAM, given its corner and its size.
pub type Upload<'u> = dyn FnMut((u16, u16), (u16, u16), &mut dyn Iterator<Item = u16>) + 'u;

/// Puts all that a file's effects may show in VRAM, and returns its texture. The game's own is not known, so that shows as white.
pub fn upload(file: &EffectFile<'_>, effects: &[&Effect<'_>], upload: &mut Upload<'_>) -> Texture {
    for page in effects.iter().filter_map(|effect| effect.texture) {
        upload((page.palette % 64 * 16, page.palette / 64), (1, 33), &mut [0xFFFF; 33].into_iter());
    }
    for tim in [Tim::parse(presets::SHEET).ok(), file.tim()].into_iter().flatten() {
        for block in tim.palette.into_iter().chain([tim.pixels]) {
            upload(
                block.corner,
                block.size,
                &mut block.words.iter().copied().map(u16::from_le_bytes),
            );
        }
    }
    file.tim().map(|tim| tim.texture()).unwrap_or_else(|| {
        upload((640, 0), (64, 256), &mut core::iter::repeat(0));
        upload((640, 256), (16, 1), &mut [0xFFFF].into_iter());
        Texture::new((640, 0), TextureDepth::Four, (640, 256))
    })
}

/// The time of a frame, whose rounding does not add up. It starts again after an hour.
fn seconds(frames: u32) -> Fx {
    Fx::from_num(frames / HZ % 3600) + Fx::from_num(frames % HZ) / HZ as i32
}

/// The time at which a stateless effect is drawn in each frame, so that it starts again after its `end`.
pub fn stateless_clock(end: Option<Fx>) -> impl Fn(u32) -> Fx {
    let period = end.map_or(u32::MAX, |end| HZ * end.ceil().to_num::<u32>() + PAUSE_FRAMES);
    move |frames| seconds(frames % period)
}

/// Whether `is_so` of an effect, or of anything that it starts.
pub fn any(effect: &Effect<'_>, is_so: &dyn Fn(&Effect<'_>) -> bool) -> bool {
    is_so(effect) || children(effect).any(|child| any(child, is_so))
}

/// Where beams end and forces pull to, from the emitter.
pub const TARGET: Vector = vector!(130, 30);

/// One effect, played again whenever it ends.
pub struct Stage<'a, const D: usize> {
    pub system: ParticleSystem<'a, D, Borrowed<'a, D, ()>>,
    effect: &'a Effect<'a>,
    id: EffectId,
    emitter: Option<EmitterId>,
    frames: u32,
    /// The frames for which it has been over.
    idle: u32,
    /// Whether the emitter must move for it to show, and whether its target is a blade's tip.
    moves: bool,
    swings: bool,
    /// Where its target is, if it has a use for one.
    pub target: Option<Vector>,
    /// Whether that stands still.
    pub aims: bool,
    /// Where the editor has put the emitter and the target. The effect then plays only once.
    pub steered: Option<[Vector; 2]>,
}

impl<'a, const D: usize> Stage<'a, D> {
    /// # Errors
    ///
    /// If `memory` or the effect's trails leave no room for `setup.particles`.
    pub fn new(
        memory: &'a mut [MaybeUninit<u8>],
        effect: &'a Effect<'a>,
        texture: Texture,
        setup: &Setup,
    ) -> Result<Self, Error> {
        let capacity = Capacity { particles: setup.particles as usize, ..MOST };
        let rate = TickRate::new(setup.tick_rate as u8)?;
        let system = Borrowed::system(&mut Bytes(memory), capacity, (rate, 1), ());
        let mut system = system.ok_or(Error::Full(Item::Particle))?;
        system.__link_all();
        system.set_material(LayerId::MAIN, Material::new().texture(texture))?;
        if let Some(floor) = setup.floor {
            system.add_collider(Shape::floor(floor))?;
        }
        let id = system.add_effect(effect)?;
        let swings = any(effect, &|it| matches!(it.geometry, Some(Geometry::Swing { .. })));
        let aims = any(effect, &|it| {
            matches!(it.geometry, Some(Geometry::Beam(_)))
                || it.forces.iter().any(|force| matches!(force, Force::Target { .. }))
        });
        let (moves, target) =
            (any(effect, &|it| it.rate_per_unit != 0), (aims || swings).then_some(TARGET));
        Ok(Self {
            system,
            effect,
            id,
            emitter: None,
            frames: 0,
            idle: PAUSE_FRAMES,
            moves,
            swings,
            target,
            aims,
            steered: None,
        })
    }

    /// Does what a game would before its step.
    pub fn direct(&mut self) {
        // An effect that is laid down by distance needs an emitter that moves.
        let (sin, cos) = Angle((self.frames * 500) as u16).sin_cos();
        let reach = if self.moves { fx!(60.0 / 4096.0) } else { Fx::ZERO };
        let mut position = Vector::new(reach * sin, reach * cos / 2, Fx::ZERO);
        if self.swings {
            let (sin, cos) = Angle((self.frames * 1800) as u16).sin_cos();
            let blade = Vector::new(fx!(16.0 / 4096.0) * sin, fx!(-16.0 / 4096.0) * cos, Fx::ZERO);
            (position, self.target) = (blade, Some(blade * fx!(5)));
        }
        let [home, target] = self.steered.unwrap_or([Vector::ZERO, TARGET]);
        let (position, target) = (
            home + position,
            if self.aims && !self.swings { target } else { home + self.target.unwrap_or(position) },
        );
        let place = Place::at(position).target(target);
        self.frames += 1;

        let is_over = self.system.counts().live == 0
            && self.emitter.is_none_or(|emitter| self.system.is_finished(emitter));
        self.idle =
            if is_over && (self.steered.is_none() || self.frames == 1) { self.idle + 1 } else { 0 };
        match self.emitter {
            _ if self.idle > PAUSE_FRAMES && is_silent(self.effect) => {
                _ = self.system.burst(self.id, place, 32)
            }
            _ if self.idle > PAUSE_FRAMES => self.emitter = self.system.play(self.id, place).ok(),
            Some(emitter) if self.moves || self.swings || self.steered.is_some() => {
                self.system.move_to(emitter, position);
                self.system.set_target(emitter, target);
            }
            _ => {}
        }
    }

    /// Runs the ticks of the frame that [`direct`](Self::direct) began, and returns the fraction to draw at.
    pub fn step(&mut self) -> Fx {
        if self.system.tick_rate() == TickRate::NTSC {
            self.system.step();
            return Fx::ONE;
        }
        let frame = self.frames % HZ;
        self.system.advance(seconds(frame + 1) - seconds(frame));
        self.system.fraction()
    }
}
