//! How many are born, and when.

use crate::kernel::data::{Births, link};

/// Births spread over a tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Batch {
    pub count: u32,
    /// How far through the tick the first is born, and the time from each to the next.
    pub first: i32,
    pub interval: i32,
}

impl Batch {
    pub fn at_once(count: u32) -> Self {
        Self { count, first: 0, interval: 0 }
    }

    /// What kernels are told of it, when the clock reads `ticks`. Its first birth has this `serial` number, and no more are made than `fit`.
    #[inline(always)]
    pub fn job(self, (ticks, serial): (u32, u32), fit: usize) -> Births {
        let Self { count, first: late, interval } = self;
        let (count, clock) = (count.min(fit as u32), ticks << link::EXPIRY_SHIFT);
        Births { slots: 0, count, serial, late, interval, clock, flags: 0 }
    }
}
