//! What the C interface and the tool need, such as pools and systems in memory that is sized at run
//! time. It is no part of the API, and may change in any release.

#![allow(unsafe_code)]

use crate::{
    compile::TickRate,
    draw::{Drawn, Projection, View},
    effect::{Effect, Material},
    engine::{Emitter, Linked, Loaded, events::Event},
    error::Error,
    feature::Feature,
    gpu::Target,
    kernel::data::{Slot, Words},
    math::LcgRng,
    pool::{Birth, Particle, Store, store},
    stateless::{self, Moment, part::Table},
    stream::MAX_SLOTS,
    system::{
        Attributes, ParticleSystem, Storage,
        memory::{Parts, PartsMut},
    },
};
use core::mem::MaybeUninit;

pub use crate::{
    effect::shape::Form,
    file::{
        MAGIC, MAX_EFFECTS,
        encode::{encode, seal},
    },
    kit::module::Module,
    memory::Bytes,
};

/// Whether an emitter of `effect` makes no particle unless the game gives it some.
pub fn is_silent(effect: &Effect<'_>) -> bool {
    (effect.burst, effect.bursts.len()) == (0, 0)
        && effect.rate == 0
        && effect.rate_per_unit == 0
        && effect.parts.is_empty()
        && !effect.is_swing()
}

/// The effects of an effect's sub-emitters, and then those of its parts.
pub fn children<'a>(effect: &Effect<'a>) -> impl Iterator<Item = &'a Effect<'a>> + use<'a> {
    effect.children()
}

/// What a shape is made of.
pub fn shape_parts<'a>(shape: &crate::effect::Shape<'a>) -> (crate::math::Vector, Form<'a>) {
    (shape.center, shape.form)
}

/// A [`ParticlePool`](crate::ParticlePool), whose methods these are, of any capacity.
#[derive(Debug)]
pub struct Pool<'m>(&'m mut Store<[Particle]>);

#[expect(missing_docs, reason = "as in ParticlePool")]
impl<'m> Pool<'m> {
    /// The bytes that one takes besides its particles.
    pub const OVERHEAD: usize =
        size_of::<Store<[Particle; 0]>>() + size_of::<crate::pool::Margin>();

    pub fn new(bytes: &mut Bytes<'m>, capacity: usize) -> Option<Self> {
        let size = capacity.checked_mul(size_of::<Particle>())?.checked_add(Self::OVERHEAD)?;
        let words = bytes.fill(size.div_ceil(size_of::<usize>()), || 0usize)?;
        let store =
            core::ptr::slice_from_raw_parts_mut(words.as_mut_ptr().cast::<Particle>(), capacity)
                as *mut Store<[Particle]>;
        // SAFETY: the words are aligned and long enough for a store of `capacity`, and an empty one is
        // all zeros.
        Some(Self(unsafe { &mut *store }))
    }

    pub fn spawn_burst(
        &mut self,
        rng: &mut LcgRng,
        center: (i16, i16),
        color: (u8, u8, u8),
        count: usize,
        range: i16,
        ttl: u8,
    ) {
        self.0.square_burst(rng, Birth::new(center, color, ttl), count, range);
    }

    pub fn spawn_round_burst(
        &mut self,
        rng: &mut LcgRng,
        center: (i16, i16),
        color: (u8, u8, u8),
        count: usize,
        speed: i16,
        ttl: u8,
    ) {
        self.0.round_burst(rng, Birth::new(center, color, ttl), count, speed);
    }

    pub fn spawn(
        &mut self,
        position: (i16, i16),
        velocity: (i16, i16),
        color: (u8, u8, u8),
        ttl: u8,
    ) -> bool {
        self.0.single(Birth::new(position, color, ttl), velocity)
    }

    pub fn update(&mut self, gravity: i16) {
        self.0.update(gravity);
    }

    pub fn clear(&mut self) {
        self.0.truncate(0);
    }

    pub fn render_into(&self, target: &mut Target<'_>, z: u16, shake: (i16, i16)) -> usize {
        store::render_into(self.0.slots.get(..self.0.live).unwrap_or_default(), target, z, shake)
    }

    pub fn live_count(&self) -> usize {
        self.0.live
    }

    pub fn dropped(&self) -> usize {
        self.0.dropped
    }
}

/// The sizes of a system, as in [`System2d`](crate::System2d).
#[derive(Clone, Copy, Debug)]
#[expect(missing_docs, reason = "as in System2d")]
pub struct Capacity {
    pub particles: usize,
    pub effects: usize,
    pub streams: usize,
    pub events: usize,
    pub spare: usize,
}

/// A system's arrays, in someone else's memory.
pub struct Borrowed<'a, const D: usize, A>(PartsMut<'a, 'a, D, A>);

impl<'a, const D: usize, A: Copy> Borrowed<'a, D, A> {
    /// The bytes that an effect, a stream and an event each take.
    pub const BYTES: [usize; 3] = [
        size_of::<Option<Loaded<'a, D>>>(),
        size_of::<Emitter<'a, D>>() + size_of::<Attributes<'a, A>>(),
        2 * size_of::<Option<Event<'a, A>>>(),
    ];

    /// A [bare](ParticleSystem::bare) system, unless `bytes` are too few or a size is past its limit.
    pub fn system(
        bytes: &mut Bytes<'a>,
        capacity: Capacity,
        start: (TickRate, u32),
        blank: A,
    ) -> Option<ParticleSystem<'a, D, Self, A>> {
        let mut place = MaybeUninit::uninit();
        // SAFETY: that writes all of it, unless it fails.
        Self::system_in(&mut place, bytes, capacity, start, blank)
            .map(|()| unsafe { place.assume_init() })
    }

    /// [`system`](Self::system), in `place`.
    #[inline(always)]
    pub fn system_in(
        place: &mut MaybeUninit<ParticleSystem<'a, D, Self, A>>,
        bytes: &mut Bytes<'a>,
        capacity: Capacity,
        (rate, seed): (TickRate, u32),
        blank: A,
    ) -> Option<()> {
        const { assert!(D == 2 || D == 3, "a system is 2D or 3D") };
        let Capacity { particles, effects, streams, events, spare } = capacity;
        if particles > MAX_SLOTS || effects > 255 {
            return None;
        }
        let parts = PartsMut {
            effects: bytes.fill(effects, || None)?,
            emitters: bytes.fill(streams, || Emitter::IDLE)?,
            labels: bytes.fill(streams, || Attributes::Blank)?,
            events: bytes.fill(events.checked_mul(2)?, || None)?,
            slots: bytes.fill(particles, || Slot::ZERO)?,
            attributes: bytes.fill(particles, || blank)?,
            spare: bytes.fill(spare, || 0)?,
        };
        // SAFETY: that is the one field that is left to write.
        unsafe {
            ParticleSystem::all_but_memory_in(place, particles, (rate, seed), blank)
                .write(Self(parts))
        };
        Some(())
    }
}

impl<'a, const D: usize, A> Storage<'a, D, A> for Borrowed<'a, D, A> {
    #[inline]
    fn parts(&self) -> Parts<'_, 'a, D, A> {
        let PartsMut { slots, attributes, effects, emitters, events, spare, .. } = &self.0;
        Parts { slots, attributes, effects, emitters, events, spare }
    }

    #[inline]
    fn parts_mut(&mut self) -> PartsMut<'_, 'a, D, A> {
        let PartsMut { slots, attributes, effects, emitters, labels, events, spare } = &mut self.0;
        PartsMut { slots, attributes, effects, emitters, labels, events, spare }
    }
}

/// A [`Stateless`](crate::Stateless) effect, whose methods these are, with room for any number of effects.
pub struct Tables<'m>(&'m mut [Table]);

#[expect(missing_docs, reason = "as in Stateless")]
impl<'m> Tables<'m> {
    pub const EFFECT_BYTES: usize = size_of::<Table>();

    /// One that draws nothing.
    pub fn new(bytes: &mut Bytes<'m>, effects: usize) -> Option<Self> {
        bytes.fill(effects, || Table::EMPTY).map(Self)
    }

    pub fn prepare<const D: usize>(
        &mut self,
        effect: &Effect<'_>,
        material: &Material,
    ) -> Result<(), Error> {
        stateless::prepare::<D>(effect, material, self.0)
    }

    pub fn end(&self) -> Option<crate::math::Fx> {
        stateless::end(self.0)
    }

    pub fn most_particles(&self) -> usize {
        stateless::most_particles(self.0)
    }

    pub fn draw_into<const D: usize>(
        &self,
        moment: &Moment,
        view: &View<'_, impl Projection<D>>,
        target: &mut Target<'_>,
    ) -> Drawn {
        stateless::draw::paint(self.0, moment, view, target, None)
    }
}

/// A handle as a number for another language. Any number is harmless.
pub trait Numbered {
    /// Its number, which is under 2^31.
    fn number(self) -> u32;
    /// The handle with this number.
    fn numbered(number: u32) -> Self;
}

macro_rules! numbered {
    ($($handle:ident),+) => {$(
        #[allow(clippy::useless_conversion, reason = "the handles differ in width")]
        impl Numbered for crate::handle::$handle {
            fn number(self) -> u32 {
                self.0.into()
            }

            fn numbered(number: u32) -> Self {
                Self(number.try_into().unwrap_or(!0))
            }
        }
    )+};
}

numbered!(EmitterId, ForceId, ColliderId, LayerId, EffectId);

/// The features that `effects` need.
pub fn features(effects: &[&Effect<'_>]) -> impl Iterator<Item = Feature> + use<> {
    let linked =
        effects.iter().fold(Linked::<3>::NONE, |linked, effect| linked.with_effect(effect));
    Feature::ALL.iter().copied().filter(move |&feature| linked.require(feature).is_ok())
}
