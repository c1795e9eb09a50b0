//! Reading particles back.

use crate::{
    compile::looks,
    engine::events::{StreamInfo, Subject},
    handle::ParticleId,
    kernel::data::Slot,
    math::{Color, Fx, Vector, scalar},
    stream::At,
};
use core::fmt;

/// A live particle of a system. Each value is worked out when it is asked for.
#[derive(Clone, Copy)]
pub struct LiveParticle<'s, 'a, const D: usize, A = ()> {
    pub(super) subject: Subject<'s, 'a, D>,
    pub(super) at: At,
    pub(super) slot: &'s Slot<D>,
    pub(super) attributes: &'s A,
}

impl<'s, 'a, const D: usize, A: Copy> LiveParticle<'s, 'a, D, A> {
    /// In the world, in units.
    pub fn position(&self) -> Vector {
        self.subject.reader.position(self.slot).vector()
    }

    /// In units a second. For a local effect it is relative to the emitter.
    pub fn velocity(&self) -> Vector {
        self.subject.reader.velocity(self.slot).vector()
    }

    /// In seconds, from the start of the tick of its birth. It stays under its lifetime.
    pub fn age(&self) -> Fx {
        self.subject
            .reader
            .clock
            .seconds(self.subject.reader.age(self.slot))
            .min(self.lifetime() - Fx::DELTA)
    }

    /// In seconds.
    pub fn lifetime(&self) -> Fx {
        self.subject.reader.clock.seconds(self.subject.reader.birth(self.slot).0)
    }

    /// Its age over its lifetime, from 0 to just under 1.
    pub fn life(&self) -> Fx {
        let lifetime = self.subject.reader.birth(self.slot).0;
        Fx::from_bits(
            scalar::ratio(self.subject.reader.age(self.slot) as i32, lifetime as i32)
                .min(scalar::ONE - 1),
        )
    }

    /// In units, with size over life.
    pub fn size(&self) -> Fx {
        Fx::from_bits(self.subject.reader.look(self.slot, self.life().to_bits()).1)
    }

    /// With color over life.
    pub fn color(&self) -> Color {
        let color = self.subject.reader.look(self.slot, self.life().to_bits()).0;
        looks::multiply(color, Color::from_word(self.subject.reader.stream.dress.style.tint))
    }

    /// A number that it drew at birth. The low two bits are not random: they tell in which part of
    /// a tick that was.
    pub fn seed(&self) -> u16 {
        self.subject.reader.birth(self.slot).1
    }

    /// What tells it from every other particle.
    pub fn id(&self) -> ParticleId {
        self.subject.id(self.at, self.slot)
    }

    /// Its place in the system, below the capacity. It keeps it for life.
    pub fn slot(&self) -> usize {
        self.at.index::<D>()
    }

    /// Where it came from.
    pub fn stream(&self) -> StreamInfo<'a> {
        self.subject.info()
    }

    /// The game's own data.
    pub fn attributes(&self) -> A {
        *self.attributes
    }

    /// Its last positions in the world, newest first, each with its place along the trail from 0 at
    /// the particle to 1 at the far end. It is empty unless the effect has a trail.
    pub fn trail(&self) -> impl Iterator<Item = (Vector, Fx)> + use<'s, 'a, D, A> {
        let positions = self.subject.reader.trail(self.slot);
        let last = positions.len().max(2) as i32 - 1;
        (0..).zip(positions).map(move |(index, position)| {
            (position.vector(), Fx::from_bits(scalar::ratio(index, last)))
        })
    }
}

impl<const D: usize, A: Copy> fmt::Debug for LiveParticle<'_, '_, D, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("LiveParticle");
        fields.field("slot", &self.slot()).field("stream", &self.stream().name);
        fields.field("position", &self.position()).field("velocity", &self.velocity());
        fields.field("age", &self.age()).finish_non_exhaustive()
    }
}
