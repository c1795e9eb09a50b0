//! Moving a system on in time.

use super::{ParticleSystem, Scenery, Storage, engine::Tick};
use crate::{Error, Fx, error::require};

/// How many ticks a system runs in a second: 20 to 60. Effects look the same at each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct TickRate(u8);

impl TickRate {
    /// 60: a tick for each NTSC frame.
    pub const NTSC: Self = Self(60);
    /// 50: a tick for each PAL frame.
    pub const PAL: Self = Self(50);
    /// 30.
    pub const HZ_30: Self = Self(30);
    /// 20.
    pub const HZ_20: Self = Self(20);

    /// Any whole rate from 20 to 60.
    pub const fn new(hz: u8) -> Result<Self, Error> {
        require!(matches!(hz, 20..=60), "tick rate", "20 to 60");
        Ok(Self(hz))
    }

    /// Ticks in a second.
    pub const fn hz(self) -> u8 {
        self.0
    }
}

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A>> ParticleSystem<'a, D, M, A> {
    /// The most ticks that one [`advance`](Self::advance) runs. Time beyond that is let go, so that a
    /// slow frame does not make the next one slower.
    pub const MAX_TICKS: u32 = 8;

    /// Runs one tick as a frame: births; forces, gravity and drag; move; collide; age; die.
    pub fn step(&mut self) {
        self.engine().frame(1, Tick::default());
    }

    /// [`step`](Self::step), with the game's own `scenery` as one more collider. It is borrowed only
    /// for the call, so the game stays free to change its map.
    pub fn step_through(&mut self, scenery: &Scenery<'_>) {
        self.engine().frame(1, Tick { scenery: Some(scenery), ..Tick::default() });
    }

    /// Runs the whole ticks that are due after `seconds` more as one frame, and returns how many. What
    /// is left over is the [`fraction`](Self::fraction). Negative time counts as none.
    pub fn advance(&mut self, seconds: Fx) -> u32 {
        self.advance_with(seconds, None)
    }

    /// [`advance`](Self::advance), with scenery as in [`step_through`](Self::step_through).
    pub fn advance_through(&mut self, seconds: Fx, scenery: &Scenery<'_>) -> u32 {
        self.advance_with(seconds, Some(scenery))
    }

    fn advance_with(&mut self, seconds: Fx, scenery: Option<&Scenery<'_>>) -> u32 {
        let due = self.fraction + seconds.clamp(Fx::ZERO, Fx::ONE).to_bits() as u32 * self.world.hz;
        let ticks = (due >> 16).min(Self::MAX_TICKS);
        self.fraction = due & 0xFFFF;
        self.engine().frame(ticks, Tick { scenery, ..Tick::default() });
        ticks
    }

    /// The part of a tick that [`advance`](Self::advance) has left over, from 0 to just under 1. Give it
    /// to the view to draw smoothly between ticks.
    pub fn fraction(&self) -> Fx {
        Fx::from_bits(self.fraction as i32)
    }

    /// Changes the rate, as for a console that turns out to be PAL.
    ///
    /// # Errors
    ///
    /// If an effect or a collider has been added, since those are converted to ticks.
    pub fn set_tick_rate(&mut self, rate: TickRate) -> Result<(), Error> {
        let is_empty = self.memory.parts().programs.iter().all(Option::is_none)
            && self.world.colliders.is_empty();
        require!(is_empty, "tick rate", "set before any effect or collider is added");
        self.world.hz = rate.hz().into();
        Ok(())
    }

    /// Its ticks in a second.
    pub fn tick_rate(&self) -> TickRate {
        TickRate(self.world.hz as u8)
    }
}
