//! The system itself, and the ways to make one.

use super::{
    files::Files,
    memory::{Arrays, Storage},
};
use crate::{
    compile::TickRate,
    engine::{Linked, State, events::Queue},
};
use core::{fmt, mem::MaybeUninit};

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
#[repr(C)] // The arrays go last, so that the rest is within reach of a 16-bit offset.
pub struct ParticleSystem<'a, const D: usize, M: ?Sized, A = ()> {
    pub(super) state: State<'a, D>,
    pub(super) files: Files<'a>,
    pub(super) pending: Queue<D>,
    pub(super) blank: A,
    pub(super) memory: M,
}

/// A [`System2d`] of any sizes. A reference to one converts to a reference to this.
///
/// ```
/// use psx_particles::{AnySystem2d, EffectId, System2d, TickRate, presets};
///
/// fn strike(system: &mut AnySystem2d<'_>, sparks: EffectId) -> usize {
///     system.burst(sparks, (160, 120), 12)
/// }
///
/// let mut system = System2d::<64, 2>::new(TickRate::NTSC, 1);
/// let sparks = system.add_effect(&presets::SPARKS)?;
/// assert_eq!(strike(&mut system, sparks), 12);
/// # Ok::<(), psx_particles::Error>(())
/// ```
pub type AnySystem2d<'a, A = ()> = ParticleSystem<'a, 2, dyn Storage<'a, 2, A> + 'a, A>;

/// A [`System3d`] of any sizes, as [`AnySystem2d`] is in 2D.
pub type AnySystem3d<'a, A = ()> = ParticleSystem<'a, 3, dyn Storage<'a, 3, A> + 'a, A>;

/// A 2D system of up to `N` particles, of 24 bytes each. The other sizes have defaults:
///
/// | Parameter | How many |
/// |---|---|
/// | `EFFECTS` | Effects, counting those of sub-emitters and parts |
/// | `STREAMS` | Emitters and their parts, and effects with bursts alive |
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

    /// [`new`](Self::new), but with none of the code that effects and colliders need. That comes with the
    /// [`Kit`](crate::Kit)s that it is given, so the program links only what it uses.
    pub const fn bare(rate: TickRate, seed: u32) -> Self {
        Self::bare_with_attributes(rate, seed, ())
    }

    /// [`new`](Self::new), in place. There is no copy on the stack, and a static `MaybeUninit` takes no room in the
    /// executable.
    pub fn new_in(place: &mut MaybeUninit<Self>, rate: TickRate, seed: u32) -> &mut Self {
        let system = Self::bare_in(place, rate, seed);
        system.state.world.linked.merge(&Linked::ALL);
        system
    }

    /// [`bare`](Self::bare), in place.
    pub fn bare_in(place: &mut MaybeUninit<Self>, rate: TickRate, seed: u32) -> &mut Self {
        Self::bare_with_attributes_in(place, rate, seed, ())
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
        Self::in_memory(Arrays::new(blank), State::new(N, rate, seed, Linked::ALL), blank)
    }

    /// [`with_attributes`](Self::with_attributes), but [`bare`](Self::bare).
    pub const fn bare_with_attributes(rate: TickRate, seed: u32, blank: A) -> Self {
        Self::in_memory(Arrays::new(blank), State::new(N, rate, seed, Linked::NONE), blank)
    }

    /// [`bare_with_attributes`](Self::bare_with_attributes), in place.
    #[allow(unsafe_code)]
    #[inline(never)]
    pub fn bare_with_attributes_in(
        place: &mut MaybeUninit<Self>,
        rate: TickRate,
        seed: u32,
        blank: A,
    ) -> &mut Self {
        // SAFETY: the arrays are the one field that is left to write.
        unsafe {
            Arrays::write(Self::all_but_memory_in(place, N, (rate, seed), blank), blank);
            place.assume_init_mut()
        }
    }
}

impl<'a, const D: usize, M, A> ParticleSystem<'a, D, M, A> {
    /// Writes all of a bare system but its memory, and returns where that goes.
    #[allow(unsafe_code)]
    #[inline(always)]
    pub(crate) fn all_but_memory_in(
        place: &mut MaybeUninit<Self>,
        particles: usize,
        (rate, seed): (TickRate, u32),
        blank: A,
    ) -> *mut M {
        let system = place.as_mut_ptr();
        // SAFETY: these are fields of `place`, and none is read.
        unsafe {
            (&raw mut (*system).state).write(State::new(particles, rate, seed, Linked::NONE));
            (&raw mut (*system).files).write(Files::NONE);
            (&raw mut (*system).pending).write(Queue::new());
            (&raw mut (*system).blank).write(blank);
            &raw mut (*system).memory
        }
    }

    const fn in_memory(memory: M, state: State<'a, D>, blank: A) -> Self {
        Self { state, files: Files::NONE, pending: Queue::new(), blank, memory }
    }
}

/// A clone has no memory for files, and so none of the effects that were [loaded](Self::load) into that.
impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + Clone> Clone
    for ParticleSystem<'a, D, M, A>
{
    fn clone(&self) -> Self {
        let mut clone = Self::in_memory(self.memory.clone(), self.state.clone(), self.blank);
        if self.counts().files.used != 0 {
            clone.remove_effects(&|loaded| loaded.file.is_some());
        }
        clone
    }
}

impl<const D: usize, M: ?Sized, A> fmt::Debug for ParticleSystem<'_, D, M, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("ParticleSystem");
        fields
            .field("counts", &self.state.ledger.counts())
            .field("ticks", &self.state.world.clock.ticks)
            .finish_non_exhaustive()
    }
}
