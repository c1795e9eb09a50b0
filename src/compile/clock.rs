//! Seconds and ticks.

use crate::{
    error::{Error, require},
    math::{Fx, scalar},
};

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

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub ticks: u32,
    pub hz: u32,
    /// In seconds, with 32 fractional bits, rounded up.
    pub tick_length: i32,
}

impl Clock {
    pub const fn new(hz: u32, ticks: u32) -> Self {
        Self { ticks, hz, tick_length: (u32::MAX / hz + 1) as i32 }
    }

    pub const fn rate(&self) -> TickRate {
        TickRate(self.hz as u8)
    }

    /// `ticks` in seconds, wrapping.
    #[inline]
    pub fn seconds(&self, ticks: u32) -> Fx {
        Fx::from_bits((scalar::wide(ticks as i32, self.tick_length) >> 16) as i32)
    }

    /// `seconds` to the nearest tick.
    pub fn ticks_in(&self, seconds: Fx) -> u32 {
        scalar::mul(seconds.to_bits().max(0), self.hz as i32) as u32
    }
}
