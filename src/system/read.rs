//! Reading particles back.

use super::{
    ParticleId, StreamInfo, looks,
    program::Program,
    slots::{At, Slot},
    stream::Stream,
    world::World,
};
use crate::{
    Color, Fx, Probe, Vector,
    math::{Raw, scalar},
};
use core::fmt;

/// A stream, with all that is needed to make sense of one of its slots.
pub struct Source<'s, 'a, const D: usize, A> {
    pub world: &'s World<'a>,
    pub program: &'s Program<'a, D>,
    pub stream: &'s Stream<'a, D, A>,
    pub index: usize,
    pub spare: &'s [u32],
    pub attributes: &'s [A],
}

impl<const D: usize, A> Clone for Source<'_, '_, D, A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<const D: usize, A> Copy for Source<'_, '_, D, A> {}

impl<'a, const D: usize, A> Source<'_, 'a, D, A> {
    pub fn time(&self) -> Fx {
        self.world.seconds(self.world.ticks)
    }

    /// In ticks.
    #[inline]
    pub fn age(&self, slot: &Slot<D>) -> u32 {
        self.program.lifetime(slot.traits).saturating_sub(slot.remaining(self.stream.clock))
    }

    /// A slot is never born twice in one tick of one stream, so these three name a particle.
    pub fn id(&self, at: At, slot: &Slot<D>) -> ParticleId {
        let born = self.stream.clock.wrapping_sub(self.age(slot)) & 0xFF_FFFF;
        ParticleId(u64::from(self.stream.id) << 40 | u64::from(born) << 16 | at.index::<D>() as u64)
    }

    pub fn info(&self) -> StreamInfo<'a> {
        let Stream { effect, scene, .. } = *self.stream;
        StreamInfo { index: self.index, name: self.program.effect.name, effect, scene }
    }

    pub fn probe(&self, slot: &Slot<D>) -> Probe {
        Probe {
            position: self.stream.to_world(slot.position()).vector(),
            velocity: self.stream.plan.velocity(slot.step, slot.contact()).vector(),
            age: self.world.seconds(self.age(slot)),
            seed: self.program.seed(slot.traits, self.spare),
            time: self.time(),
        }
    }

    /// The color and size of a particle `life` of the way through.
    pub fn look(&self, slot: &Slot<D>, life: i32) -> (Color, i32) {
        let (effect, records) = (self.program.effect, self.program.records.as_ref());
        let own = records.and_then(|records| records.own_look(self.spare, slot.traits));
        let (color, size) = own
            .unwrap_or_else(|| looks::at_birth(effect, self.program.seed(slot.traits, self.spare)));
        (
            looks::multiply(color, looks::tint(effect, life)),
            scalar::mul(size, looks::growth(effect, life)),
        )
    }

    /// The positions of a particle's trail in its stream's space, newest first. There is one for each
    /// tick of its age and one for its birth, so a reused slot shows nothing of its last owner.
    #[inline(always)]
    pub fn trail(self, slot: &Slot<D>) -> impl ExactSizeIterator<Item = Raw<D>> {
        let ring = self
            .program
            .records
            .as_ref()
            .map_or(&[][..], |records| records.ring::<D>(self.spare, slot.traits));
        let mut after = self.stream.trail_head as usize + 1;
        (0..ring.len().min(self.age(slot) as usize + 1)).map(move |_| {
            after = if after == 0 { ring.len() } else { after } - 1;
            ring.get(after).map_or(Raw::ZERO, |words| Raw::from_fn(|axis| words[axis] as i32))
        })
    }
}

/// A live particle of a system. Each value is worked out when it is asked for.
#[derive(Clone, Copy)]
pub struct LiveParticle<'s, 'a, const D: usize, A = ()> {
    pub(super) source: Source<'s, 'a, D, A>,
    pub(super) at: At,
    pub(super) slot: &'s Slot<D>,
    pub(super) attributes: &'s A,
}

impl<'s, 'a, const D: usize, A: Copy> LiveParticle<'s, 'a, D, A> {
    /// In the world, in units.
    pub fn position(&self) -> Vector {
        self.source.stream.to_world(self.slot.position()).vector()
    }

    /// In units a second. For a local effect it is relative to the emitter.
    pub fn velocity(&self) -> Vector {
        self.source.stream.plan.velocity(self.slot.step, self.slot.contact()).vector()
    }

    /// In seconds.
    pub fn age(&self) -> Fx {
        self.source.world.seconds(self.source.age(self.slot))
    }

    /// In seconds.
    pub fn lifetime(&self) -> Fx {
        self.source.world.seconds(self.source.program.lifetime(self.slot.traits))
    }

    /// Its age over its lifetime, from 0 to 1.
    pub fn life(&self) -> Fx {
        let lifetime = self.source.program.lifetime(self.slot.traits);
        Fx::from_bits(scalar::ratio(self.source.age(self.slot) as i32, lifetime as i32))
    }

    /// In units, with size over life.
    pub fn size(&self) -> Fx {
        Fx::from_bits(self.source.look(self.slot, self.life().to_bits()).1)
    }

    /// With color over life.
    pub fn color(&self) -> Color {
        let color = self.source.look(self.slot, self.life().to_bits()).0;
        self.source.stream.tint.map_or(color, |tint| looks::multiply(color, tint))
    }

    /// A number that it drew at birth. The low two bits are not random: they tell in which part of
    /// a tick that was.
    pub fn seed(&self) -> u16 {
        self.source.program.seed(self.slot.traits, self.source.spare)
    }

    /// What tells it from every other particle.
    pub fn id(&self) -> ParticleId {
        self.source.id(self.at, self.slot)
    }

    /// Its place in the system, below the capacity. It keeps it for life.
    pub fn slot(&self) -> usize {
        self.at.index::<D>()
    }

    /// Where it came from.
    pub fn stream(&self) -> StreamInfo<'a> {
        self.source.info()
    }

    /// The game's own data.
    pub fn attributes(&self) -> A {
        *self.attributes
    }

    /// Its last positions in the world, newest first, each with its place along the trail from 0 at
    /// the particle to 1 at the far end. It is empty unless the effect has a trail.
    pub fn trail(&self) -> impl Iterator<Item = (Vector, Fx)> + use<'s, 'a, D, A> {
        let (positions, stream) = (self.source.trail(self.slot), self.source.stream);
        let last = positions.len().max(2) as i32 - 1;
        (0..).zip(positions).map(move |(index, position)| {
            (stream.to_world(position).vector(), Fx::from_bits(scalar::ratio(index, last)))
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
