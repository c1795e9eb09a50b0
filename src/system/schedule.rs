//! When an emitter's particles are due.

use super::world::World;
use crate::{
    Effect,
    math::{
        opaque,
        scalar::{self, ONE},
    },
};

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

    /// The time of the birth after one at `late`.
    #[inline(always)]
    pub fn after(self, late: i32) -> i32 {
        (late + self.interval).min(ONE)
    }

    /// How far through the tick each is born.
    #[inline(always)]
    pub fn times(self) -> impl Iterator<Item = i32> {
        core::iter::successors(Some(self.first), move |&late| Some(self.after(late)))
            .take(self.count as usize)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// Particles a second.
    pub rate: u32,
    /// Ticks since the start of this loop.
    elapsed: u32,
    /// Ticks in a loop, or `u32::MAX` for no end.
    length: u32,
    /// No burst is due from this tick of a loop on.
    bursts_until: u32,
    /// The part of a particle that each rate has earned so far. A rate of zero adds nothing to it,
    /// so nothing is paid back later.
    timed: u32,
    travelled: u32,
}

impl Schedule {
    pub fn new(effect: &Effect<'_>, world: &World<'_>) -> Self {
        let last_burst = effect.bursts.iter().map(|burst| world.ticks_in(burst.time)).max();
        let length = match effect.duration {
            Some(seconds) => world.ticks_in(seconds).max(1),
            None if effect.rate != 0 || effect.rate_per_unit != 0 => u32::MAX,
            None if effect.burst != 0 || last_burst.is_some() => last_burst.unwrap_or(0) + 1,
            // It has nothing of its own to emit, and waits to be given a rate.
            None => u32::MAX,
        };
        // A slow drip would otherwise show nothing for its whole first interval.
        let timed = (world.hz << 16) - 1;
        Self {
            rate: effect.rate.to_bits() as u32,
            elapsed: 0,
            length,
            bursts_until: last_burst.unwrap_or(0) + 1,
            timed,
            travelled: 0,
        }
    }

    /// [`tick`](Self::tick) for an emitter that is standing still, if nothing but its rate is due and
    /// that comes to no more than `room`.
    #[inline(always)]
    pub fn steady_tick(&mut self, world: &World<'_>, room: usize) -> Option<Batch> {
        let (mut balance, elapsed) = (self.timed, self.elapsed + 1);
        if self.elapsed < self.bursts_until || elapsed >= self.length {
            return None;
        }
        let batch = earn(&mut balance, self.rate, world.hz << 16);
        (batch.count as usize <= room).then(|| {
            (self.timed, self.elapsed) = (balance, elapsed);
            batch
        })
    }

    /// Moves on by a tick in which the emitter went `distance`. Returns the bursts, the timed births
    /// and those for distance, and whether the emitter goes on.
    #[inline(always)]
    pub fn tick(
        &mut self,
        effect: &Effect<'_>,
        world: &World<'_>,
        distance: impl FnOnce() -> i32,
    ) -> ([Batch; 3], bool) {
        let mut burst = if self.elapsed == 0 { effect.burst.into() } else { 0 };
        for later in effect.bursts {
            if world.ticks_in(later.time).min(self.length - 1) == self.elapsed {
                burst += u32::from(later.count);
            }
        }
        let timed = earn(&mut self.timed, self.rate, world.hz << 16);
        let travelled = match effect.rate_per_unit.to_bits() {
            0 => Batch::default(),
            rate => {
                earn(&mut self.travelled, scalar::mul_saturating(distance(), rate) as u32, 1 << 16)
            }
        };

        self.elapsed = (self.elapsed + 1).min(u32::MAX - 1);
        let ended = self.elapsed == self.length;
        if ended {
            self.elapsed = 0;
        }
        ([Batch::at_once(burst), timed, travelled], !ended || effect.looping)
    }
}

/// Adds `income`, which arrives evenly over the tick, and spends it on births at `price` each.
#[inline(always)]
fn earn(balance: &mut u32, income: u32, price: u32) -> Batch {
    let (short_by, total) = (price - *balance, *balance + income);
    if total < price {
        *balance = total;
        return Batch::default();
    }
    let count = total / price.max(1);
    *balance = total - count * price;
    // One divide serves both: this is 2^32 over the income in 256ths.
    // Unless each result is pinned down, the compiler spills HI and LO to the stack between them.
    let pinned = |value: u32| opaque(value as i32, 0).0 as u32;
    let inverse = pinned(u32::MAX / (income / 256 + 1));
    let share = |amount: u32| (pinned(amount.min(income) / 256 * inverse) >> 16) as i32;
    Batch { count, first: share(short_by), interval: share(price) }
}
