//! How long particles live, and how a slot stores that.

use super::clock::Clock;
use crate::{
    effect::{Effect, MAX_LIFETIME},
    math::{Fx, scalar},
};

/// The shortest life. One tick would end before it was ever drawn.
const LEAST_TICKS: u32 = 2;

/// A particle's pace is `2^(16 + bits) / lifetime - 1`, which for the least lifetime just fits 16 bits.
#[derive(Clone, Copy, Debug)]
pub struct Lifetimes {
    bits: u32,
}

impl Lifetimes {
    pub const NONE: Self = Self { bits: 0 };

    /// Also fills in the `choices` of [`Tables::lifetimes`](crate::kernel::data::Tables::lifetimes).
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn new(effect: &Effect<'_>, clock: &Clock, choices: &mut [u32; 32]) -> Self {
        let least = Self::ticks(effect.lifetime.0, clock);
        let span = Self::ticks(effect.lifetime.1, clock) - least;
        let shortest = if effect.initializer.is_some() { LEAST_TICKS } else { least };
        let lifetimes = Self { bits: 31 - scalar::leading_zeros(shortest) };
        for (step, choice) in (0..).zip(choices) {
            *choice = lifetimes.word(least + scalar::divide((span * step) as i32, 31) as u32);
        }
        lifetimes
    }

    pub fn ticks(seconds: Fx, clock: &Clock) -> u32 {
        clock.ticks_in(seconds.min(MAX_LIFETIME)).max(LEAST_TICKS)
    }

    /// The pace in the high half, and the ticks in the low.
    pub fn word(self, ticks: u32) -> u32 {
        ((1 << (16 + self.bits)) / ticks.max(1) - 1) << 16 | ticks
    }

    /// [`Style::life_shift`](crate::kernel::data::Style::life_shift).
    pub fn life_shift(self) -> u32 {
        9 + self.bits
    }
}
