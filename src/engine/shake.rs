//! The screen's shake that effects start.

use crate::{
    compile::{Clock, Program},
    math::mix,
};

#[derive(Clone, Copy, Debug)]
pub struct Quake {
    pixels: u32,
    began: u32,
    ticks: u32,
}

impl Quake {
    pub const NONE: Self = Self { pixels: 0, began: 0, ticks: 0 };

    /// In 256ths of a pixel.
    fn strength(&self, now: u32) -> u32 {
        let left = self.ticks.saturating_sub(now.wrapping_sub(self.began));
        (256 * self.pixels * left).checked_div(self.ticks).unwrap_or(0)
    }

    /// Takes up an effect's shake, unless what is left of the last is stronger.
    #[inline(always)]
    pub fn add(&mut self, program: &Program<'_>, clock: &Clock) {
        let pixels = u32::from(program.effect.shake);
        if pixels != 0 && 256 * pixels >= self.strength(clock.ticks) {
            *self = Self { pixels, began: clock.ticks, ticks: program.longest_life() };
        }
    }

    /// It goes up and down 15 times a second at any tick rate, and from side to side at random.
    pub fn offset(&self, clock: &Clock) -> (i16, i16) {
        let beat = (clock.ticks.wrapping_sub(self.began).min(self.ticks) * 30 + clock.hz / 2)
            / clock.hz.max(30);
        let strength = self.strength(clock.ticks) as i32;
        let (across, down) =
            (strength * (mix(self.began, beat) as i32 >> 24) / (256 * 160), (strength + 255) / 256);
        (across as i16, if beat.is_multiple_of(2) { down } else { -down } as i16)
    }
}
