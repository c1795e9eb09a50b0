//! `ParticleSystem`: one engine for 2D and 3D.
//!
//! The public methods are in `setup`, `play`, `time`, `landing` and `report`. Each that changes
//! particles borrows the system as an `engine::Engine`.

mod births;
mod collide;
mod debris;
mod engine;
mod events;
mod fields;
mod handles;
mod landing;
mod layers;
pub(crate) mod looks;
pub(crate) mod memory;
#[cfg(target_os = "psx")]
mod mips;
mod motion;
mod nozzle;
mod overlap;
pub(crate) mod plan;
mod play;
pub(crate) mod program;
mod read;
mod records;
mod report;
pub(crate) mod sample;
mod schedule;
mod setup;
pub(crate) mod slots;
mod sow;
pub(crate) mod stream;
pub(crate) mod style;
mod time;
pub(crate) mod world;

pub use debris::{Block, Face};
pub use events::{Cause, Event, EventKind, Obstacle, StreamInfo};
pub use handles::{ColliderId, EffectId, EmitterId, ForceId, LayerId, ParticleId, Scene, Scope};
pub use landing::{Landed, Landing};
pub use layers::{Counts, Material, WhenFull};
pub use memory::{Arrays, Storage};
pub use nozzle::{Attributes, Place};
pub use overlap::{Scenery, Surface, Sweep};
pub use read::LiveParticle;
pub(crate) use read::Source;
pub use time::TickRate;
pub use world::Collider;

use core::fmt;

/// Effects playing in a world of `D` dimensions. Make one as a [`System2d`] or a [`System3d`].
///
/// It borrows its effects for `'a`, keeps its arrays in `M`, and stamps an `A` of the game's own on
/// each particle. It never allocates, and no call panics.
///
/// ```
/// use psx_particles::{Effect, Shape, System2d, TickRate, Vector, fx, vector};
///
/// const FOUNTAIN: Effect = Effect::new("fountain")
///     .rate(fx!(200))
///     .cone(Vector::UP, fx!(12))
///     .speed(fx!(150), fx!(190))
///     .gravity(vector!(0, 240));
///
/// let mut system = System2d::<512>::new(TickRate::NTSC, 1);
/// let fountain = system.add_effect(&FOUNTAIN)?;
/// system.add_collider(Shape::floor(fx!(200)))?;
/// system.play(fountain, (160, 200))?;
/// for _ in 0..30 {
///     system.step();
/// }
/// assert_eq!(system.counts().to_string(), "P: 100/512");
/// # Ok::<(), psx_particles::Error>(())
/// ```
#[derive(Clone)]
#[repr(C)] // The arrays go last, so that the rest is within reach of a 16-bit offset.
pub struct ParticleSystem<'a, const D: usize, M, A = ()> {
    world: world::World<'a>,
    ledger: layers::Ledger,
    tally: events::Tally,
    streams_used: usize,
    spare_used: usize,
    /// The part of a tick that [`advance`](Self::advance) has left over, with 16 fractional bits.
    fraction: u32,
    blank: A,
    memory: M,
}

/// A 2D system of up to `N` particles, of 24 bytes each. The other sizes have defaults:
///
/// | Parameter | How many |
/// |---|---|
/// | `EFFECTS` | Effects, counting those of sub-emitters |
/// | `STREAMS` | Emitters, and effects with bursts alive |
/// | `EVENTS` | Events in a frame |
/// | `SPARE` | Words for trails and initializers: see [`ParticleSystem::spare_needed`] |
///
/// `A` is the game's own data for each particle.
pub type System2d<
    'a,
    const N: usize,
    const EFFECTS: usize = 8,
    const STREAMS: usize = 16,
    const EVENTS: usize = 16,
    const SPARE: usize = 0,
    A = (),
> = ParticleSystem<'a, 2, Arrays<'a, 2, N, EFFECTS, STREAMS, EVENTS, SPARE, A>, A>;

/// A 3D system of up to `N` particles, of 32 bytes each. The other sizes are as in [`System2d`].
pub type System3d<
    'a,
    const N: usize,
    const EFFECTS: usize = 8,
    const STREAMS: usize = 16,
    const EVENTS: usize = 16,
    const SPARE: usize = 0,
    A = (),
> = ParticleSystem<'a, 3, Arrays<'a, 3, N, EFFECTS, STREAMS, EVENTS, SPARE, A>, A>;

impl<
    'a,
    const D: usize,
    const N: usize,
    const EFFECTS: usize,
    const STREAMS: usize,
    const EVENTS: usize,
    const SPARE: usize,
> ParticleSystem<'a, D, Arrays<'a, D, N, EFFECTS, STREAMS, EVENTS, SPARE, ()>>
{
    /// An empty system. The same `seed` and the same calls give the same bits on every machine.
    pub const fn new(rate: TickRate, seed: u32) -> Self {
        Self::with_attributes(rate, seed, ())
    }
}

impl<
    'a,
    const D: usize,
    const N: usize,
    const EFFECTS: usize,
    const STREAMS: usize,
    const EVENTS: usize,
    const SPARE: usize,
    A: Copy,
> ParticleSystem<'a, D, Arrays<'a, D, N, EFFECTS, STREAMS, EVENTS, SPARE, A>, A>
{
    /// An empty system whose particles carry an `A`. Those that are given none have `blank`.
    pub const fn with_attributes(rate: TickRate, seed: u32, blank: A) -> Self {
        Self::in_memory(Arrays::new(blank), N, rate, seed, blank)
    }
}

impl<const D: usize, M, A> ParticleSystem<'_, D, M, A> {
    pub(crate) const fn in_memory(
        memory: M,
        capacity: usize,
        rate: TickRate,
        seed: u32,
        blank: A,
    ) -> Self {
        Self {
            world: world::World::new(rate.hz() as u32, seed),
            ledger: layers::Ledger::new(capacity),
            tally: events::Tally::NEW,
            streams_used: 0,
            spare_used: 0,
            fraction: 0,
            blank,
            memory,
        }
    }
}

impl<const D: usize, M, A> fmt::Debug for ParticleSystem<'_, D, M, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ParticleSystem");
        fields
            .field("counts", &self.ledger.counts)
            .field("ticks", &self.world.ticks)
            .finish_non_exhaustive()
    }
}
