//! Making sense of a slot.

use super::{particles::Stream, slot::lateness};
use crate::{
    compile::{Clock, Program, looks},
    effect::Probe,
    kernel::data::{Slot, WORLD, seed},
    math::{Color, Fx, Raw, scalar},
};

/// A stream, with all that is needed to read one of its slots.
#[derive(Clone, Copy)]
pub struct Reader<'r, const D: usize> {
    pub clock: &'r Clock,
    pub program: &'r Program<'r>,
    pub stream: &'r Stream<D>,
    pub spare: &'r [u32],
}

impl<'r, const D: usize> Reader<'r, D> {
    /// A particle's record, which is empty if its effect has none.
    #[inline(always)]
    pub fn record(&self, slot: &Slot<D>) -> &'r [u32] {
        self.spare.get(self.program.records.range(slot.traits)).unwrap_or_default()
    }

    /// A particle's lifetime in ticks, and its seed.
    #[inline(always)]
    pub fn birth(&self, slot: &Slot<D>) -> (u32, u16) {
        if self.program.has_records()
            && let Some(&word) = self.record(slot).first()
        {
            return (word >> 16, word as u16);
        }
        (
            self.program.tables.lifetimes[(slot.traits & seed::LIFETIME) as usize / 4] & 0xFFFF,
            slot.traits as u16,
        )
    }

    /// How many ticks have moved it.
    #[inline]
    pub fn age(&self, slot: &Slot<D>) -> u32 {
        let (lifetime, seed) = self.birth(slot);
        (lifetime + lateness(seed)).saturating_sub(slot.remaining(self.clock.ticks))
    }

    /// In the world.
    pub fn position(&self, slot: &Slot<D>) -> Raw<D> {
        self.stream.in_world(slot.position())
    }

    /// In units a second.
    pub fn velocity(&self, slot: &Slot<D>) -> Raw<D> {
        self.stream.plan.velocity(&self.stream.source.motion, Raw(slot.step), slot.contact())
    }

    /// A local particle's velocity, with that at which its emitter carries it.
    #[inline(never)]
    pub fn with_carriage(&self, velocity: Raw<D>) -> Raw<D> {
        Raw::of(
            velocity.vector()
                + self.stream.velocity.vector() * Fx::from_bits((self.clock.hz << 16) as i32),
        )
    }

    #[inline(never)]
    pub fn probe(&self, slot: &Slot<D>) -> Probe {
        let ((lifetime, seed), Self { clock, stream, .. }) = (self.birth(slot), self);
        Probe {
            position: stream.in_world(slot.position()).vector(),
            velocity: stream
                .plan
                .velocity(&stream.source.motion, Raw(slot.step), slot.contact())
                .vector(),
            age: clock
                .seconds((lifetime + lateness(seed)).saturating_sub(slot.remaining(clock.ticks))),
            seed,
            time: clock.seconds(clock.ticks),
        }
    }

    /// The color and size that it was born with.
    pub fn look_at_birth(&self, slot: &Slot<D>) -> (Color, i32) {
        match *self.record(slot) {
            [_, color, size, ..] if self.program.effect.initializer.is_some() => {
                (Color::from_word(color), size as i32)
            }
            _ => looks::at_birth(self.program.effect, self.birth(slot).1),
        }
    }

    /// Its color and size `life` of the way through.
    pub fn look(&self, slot: &Slot<D>, life: i32) -> (Color, i32) {
        let (over, (color, size)) = (self.program.over_life(life), self.look_at_birth(slot));
        let size = scalar::mul_saturating(scalar::mul(size, over.growth), self.stream.pose.scale);
        (looks::multiply(color, over.tint), size)
    }

    /// The positions of its trail in the world, newest first. There is one for each tick of its age and one
    /// for its birth.
    pub fn trail(self, slot: &Slot<D>) -> impl ExactSizeIterator<Item = Raw<D>> + use<'r, D> {
        let ring =
            self.record(slot).get(self.program.records.ring as usize / 4..).unwrap_or_default();
        let (ring, newest) = (ring.as_chunks::<D>().0, self.stream.ring_head as usize / (4 * D));
        (0..ring.len().min(self.age(slot) as usize + 1)).map(move |back| {
            let words = ring.get(newest.checked_sub(back).unwrap_or(newest + ring.len() - back));
            let position = words.map_or(Raw::ZERO, |words| {
                Raw(words.map(|word| (word as i32).wrapping_sub(WORLD)))
            });
            position.clamp_to_world()
        })
    }
}
