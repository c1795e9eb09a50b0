//! What the player and the host share: the scene, and the block of RAM through which they talk.
//!
//! The host runs the same scene first, to frame it and to find when it is busiest.

use core::mem::MaybeUninit;
use psx_particles::{
    Angle, Color, Effect, EffectId, EmitterId, Error, Fx, Item, LayerId, Material, ParticleSystem,
    Shape, Texture, TickRate, Vector,
    foreign::{Borrowed, Bytes, Capacity, is_silent},
    fx,
};

/// The block begins with these bytes. Then come a [`Report`], a [`Setup`], a message and the file.
pub const MAGIC: [u8; 16] = *b"pfx-player-v1\xA5\x5A\xA5";
pub const REPORT_AT: usize = MAGIC.len();
pub const SETUP_AT: usize = REPORT_AT + 4 * REPORT_WORDS;
pub const MESSAGE_AT: usize = SETUP_AT + 4 * SETUP_WORDS;
pub const FILE_AT: usize = MESSAGE_AT + 400;
pub const BLOCK_BYTES: usize = FILE_AT + (128 << 10);
pub const EFFECT_BYTES: usize = 96 << 10;
/// A stateless effect's, with its sub-emitters'.
pub const STATELESS_EFFECTS: usize = 6;
const REPORT_WORDS: usize = 7;
const SETUP_WORDS: usize = 11;
/// Between one showing of an effect that ends and the next.
pub const PAUSE_TICKS: u32 = 20;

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
    /// Particles that found no slot or no packet memory.
    pub dropped: u32,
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
    /// Ticks to run before the first picture.
    pub skip: u32,
    pub background: Color,
    pub floor: Option<Fx>,
    /// What is in the middle of the picture.
    pub center: Vector,
    /// How far a 3D camera is from that.
    pub distance: Fx,
}

fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    core::array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]))
}

fn put(bytes: &mut [u8], words: &[u32]) {
    bytes.as_chunks_mut().0.iter_mut().zip(words).for_each(|(to, word)| *to = word.to_le_bytes());
}

impl Report {
    #[allow(dead_code, reason = "only the host reads one")]
    pub(crate) fn read(block: &[u8]) -> Self {
        let [frames, particles, cpu_cycles, gpu_cycles, words, dma_cycles, dropped] =
            self::words::<REPORT_WORDS>(&block[REPORT_AT..]);
        Self { frames, particles, cpu_cycles, gpu_cycles, words, dma_cycles, dropped }
    }

    /// Raises each figure in the block to this one's.
    #[allow(dead_code, reason = "only the player writes one")]
    pub(crate) fn raise(self, block: &mut [u8]) {
        let Self { frames, particles, cpu_cycles, gpu_cycles, words, dma_cycles, dropped } = self;
        let new = [frames, particles, cpu_cycles, gpu_cycles, words, dma_cycles, dropped];
        let old = self::words::<REPORT_WORDS>(&block[REPORT_AT..]);
        put(
            &mut block[REPORT_AT..],
            &core::array::from_fn::<_, REPORT_WORDS, _>(|i| new[i].max(old[i])),
        );
    }
}

impl Setup {
    #[allow(dead_code, reason = "only the player reads one")]
    pub fn read(block: &[u8]) -> Self {
        let [dimensions, stateless, effect, particles, skip, background, numbers @ ..] =
            words::<SETUP_WORDS>(&block[SETUP_AT..]);
        let [floor, x, y, z, distance] = numbers.map(|bits| Fx::from_bits(bits as i32));
        let (background, floor) = (Color::hex(background), (floor != Fx::MAX).then_some(floor));
        Self {
            dimensions,
            stateless: stateless != 0,
            effect,
            particles,
            skip,
            background,
            floor,
            center: Vector::new(x, y, z),
            distance,
        }
    }

    #[allow(dead_code, reason = "only the host writes one")]
    pub fn write(&self, block: &mut [u8]) {
        let (Vector { x, y, z }, Color { r, g, b }) = (self.center, self.background);
        let background = u32::from_be_bytes([0, r, g, b]);
        let numbers = [self.floor.unwrap_or(Fx::MAX), x, y, z, self.distance];
        put(
            &mut block[SETUP_AT..],
            &[
                self.dimensions,
                self.stateless.into(),
                self.effect,
                self.particles,
                self.skip,
                background,
            ],
        );
        put(&mut block[SETUP_AT + 24..], &numbers.map(|number| number.to_bits() as u32));
    }
}

/// One effect, played again whenever it ends.
pub struct Stage<'a, const D: usize> {
    pub system: ParticleSystem<'a, D, Borrowed<'a, D, ()>>,
    effect: &'a Effect<'a>,
    id: EffectId,
    emitter: Option<EmitterId>,
    ticks: u32,
    /// The ticks for which it has been over.
    idle: u32,
}

impl<'a, const D: usize> Stage<'a, D> {
    /// # Errors
    ///
    /// If the effect's trails need too much for `setup.particles`.
    pub fn new(
        memory: &'a mut [MaybeUninit<u8>],
        effect: &'a Effect<'a>,
        texture: Texture,
        setup: &Setup,
    ) -> Result<Self, Error> {
        let particles = setup.particles as usize;
        let capacity = Capacity { particles, effects: 64, streams: 66, events: 16, spare: 64_000 };
        let system = Borrowed::system(&mut Bytes(memory), capacity, TickRate::NTSC, 1, ());
        let mut system = system.ok_or(Error::Full(Item::Particle))?;
        system.set_material(LayerId::MAIN, Material::new().texture(texture))?;
        if let Some(floor) = setup.floor {
            system.add_collider(Shape::floor(floor))?;
        }
        let id = system.add_effect(effect)?;
        Ok(Self { system, effect, id, emitter: None, ticks: 0, idle: PAUSE_TICKS })
    }

    /// Does what a game would before its step.
    pub fn direct(&mut self) {
        // An effect that is laid down by distance needs an emitter that moves.
        let (sin, cos) = Angle((self.ticks * 500) as u16).sin_cos();
        let reach = if self.effect.rate_per_unit == 0 { Fx::ZERO } else { fx!(60.0 / 4096.0) };
        let place = Vector::new(reach * sin, reach * cos / 2, Fx::ZERO);
        self.ticks += 1;

        let is_over = self.system.counts().live == 0
            && self.emitter.is_none_or(|emitter| self.system.is_finished(emitter));
        self.idle = if is_over { self.idle + 1 } else { 0 };
        match self.emitter {
            _ if self.idle > PAUSE_TICKS && is_silent(self.effect) => {
                _ = self.system.burst(self.id, place, 32)
            }
            _ if self.idle > PAUSE_TICKS => self.emitter = self.system.play(self.id, place).ok(),
            Some(emitter) if reach != 0 => self.system.move_to(emitter, place),
            _ => {}
        }
    }
}
