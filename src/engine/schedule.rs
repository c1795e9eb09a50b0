//! When an emitter's particles are due. It sleeps from one birth to the next.

use crate::{
    birth::Batch,
    compile::Clock,
    effect::Effect,
    math::{Fx, scalar},
};

/// Times within a loop are in these parts of a tick, so that a loop keeps its length at every tick rate.
const TICK: u32 = 1 << 12;
/// The longest sleep, in ticks. It is longer than any duration.
const LONGEST: u32 = 1 << 18;
const ENDLESS: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    /// Particles a second.
    rate: Income,
    /// The part of a particle that each rate has earned so far, and for the first the tick that it has earned up
    /// to. A rate of zero adds nothing, so nothing is paid back later.
    timed: u32,
    paid_until: u32,
    travelled: u32,
    /// The next tick in which a burst or the end may fall, and how far into a loop that starts.
    event: u32,
    elapsed: u32,
    length: u32,
    pub is_endless: bool,
}

/// What a tick's events come to.
pub struct Events {
    pub burst: u32,
    /// If the emitter ends in this tick, the share of it that is before the end.
    pub last_share: Option<i32>,
}

/// A time as a whole number of ticks, if it is as near to that as seconds can say.
#[inline(never)]
fn in_parts(seconds: Fx, clock: &Clock) -> u32 {
    let (whole, part) = (seconds.to_bits() as u32 >> 16, seconds.to_bits() as u32 & 0xFFFF);
    let part = part * clock.hz;
    let is_whole = (part + clock.hz) & 0xFFFF <= 2 * clock.hz;
    whole * clock.hz * TICK
        + if is_whole {
            ((part + clock.hz) >> 16) * TICK
        } else {
            part.saturating_sub(clock.hz / 2) >> 4
        }
}

impl Schedule {
    #[inline]
    pub fn new(effect: &Effect<'_>, clock: &Clock) -> Self {
        let rate = if effect.is_swing() { clock.hz << 16 } else { effect.rate.to_bits() as u32 };
        let last_burst = effect.bursts.iter().map(|burst| burst.time).max();
        let length = match effect.duration {
            Some(seconds) => in_parts(seconds, clock).max(1),
            None if rate != 0 || effect.rate_per_unit != 0 => ENDLESS,
            None if effect.burst != 0 || last_burst.is_some() => {
                (in_parts(last_burst.unwrap_or_default(), clock) + TICK / 2) / TICK * TICK + TICK
            }
            None if !effect.parts.is_empty() => TICK,
            // It has nothing of its own to emit, and waits to be given a rate.
            None => ENDLESS,
        };
        // A slow drip would otherwise show nothing for its whole first interval.
        let (timed, now) = ((clock.hz << 16) - 1, clock.ticks);
        Self {
            rate: Income::new(rate),
            timed,
            paid_until: now,
            travelled: 0,
            event: now,
            elapsed: 0,
            length,
            is_endless: length == ENDLESS || effect.looping,
        }
    }

    pub fn set_rate(&mut self, rate: u32, now: u32) {
        self.pay_until(now);
        self.rate = Income::new(rate);
    }

    /// Leaves nothing due but the births for distance.
    pub fn silence(&mut self, now: u32) {
        self.set_rate(0, now);
        self.event = now.wrapping_add(LONGEST);
    }

    /// Takes note that the clock has been put back by so many ticks.
    pub fn rewind(&mut self, ticks: u32) {
        (self.paid_until, self.event) =
            (self.paid_until.wrapping_sub(ticks), self.event.wrapping_sub(ticks));
    }

    /// It slept until `now`, so all that it earned is less than a particle.
    #[inline(always)]
    fn pay_until(&mut self, now: u32) {
        self.timed += now.wrapping_sub(self.paid_until) * self.rate.amount;
        self.paid_until = now;
    }

    #[inline(always)]
    pub fn has_events(&self, now: u32) -> bool {
        self.event == now
    }

    /// This tick's, if it [has any](Self::has_events). A burst falls in the tick that is nearest its time.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn events(&mut self, effect: &Effect<'_>, clock: &Clock) -> Events {
        let (length, mut burst) = (self.length, 0u32);
        let left = if effect.looping { ENDLESS } else { length - self.elapsed };
        let mut wait = ((left - 1) / TICK).min(LONGEST);
        let mut consider = |time: u32, count: u16| {
            let time = (time + TICK / 2).min(length - 1);
            let mut ahead = time.checked_sub(self.elapsed).unwrap_or(if effect.looping {
                time + length - self.elapsed
            } else {
                ENDLESS
            });
            if ahead < TICK {
                let times = if effect.looping { (TICK - 1 - ahead) / length.max(1) + 1 } else { 1 };
                burst = burst.saturating_add(times * u32::from(count));
                ahead = if effect.looping { ahead + times * length } else { ENDLESS };
            }
            wait = wait.min(ahead / TICK);
        };
        consider(0, effect.burst);
        effect.bursts.iter().for_each(|later| consider(in_parts(later.time, clock), later.count));
        self.event = clock.ticks.wrapping_add(wait);
        self.elapsed = if effect.looping {
            (self.elapsed + wait * TICK) % length.max(1)
        } else {
            (self.elapsed + wait * TICK).min(LONGEST * TICK)
        };
        Events { burst, last_share: (left <= TICK).then_some((left << 4) as i32) }
    }

    /// The births that the rate earns in this tick.
    #[inline(always)]
    pub fn timed(&mut self, clock: &Clock) -> Batch {
        self.pay_until(clock.ticks);
        self.paid_until = clock.ticks.wrapping_add(1);
        earn(&mut self.timed, self.rate, clock.hz << 16)
    }

    /// [`timed`](Self::timed), in a tick that the emitter lasts only `share` of.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn timed_until(&mut self, clock: &Clock, share: i32) -> Batch {
        self.set_rate(scalar::mul(self.rate.amount as i32, share) as u32, clock.ticks);
        let Batch { count, first, interval } = self.timed(clock);
        Batch { count, first: scalar::mul(first, share), interval: scalar::mul(interval, share) }
    }

    /// The births for going so far.
    #[inline(always)]
    pub fn travelled(&mut self, distance: i32, per_unit: Fx) -> Batch {
        earn(
            &mut self.travelled,
            Income::new(scalar::mul_saturating(distance, per_unit.to_bits()) as u32),
            1 << 16,
        )
    }

    /// The next tick in which anything is due, once this one's [`timed`](Self::timed) births are made.
    #[inline(always)]
    pub fn next_due(&self, clock: &Clock) -> u32 {
        let short_by = (clock.hz << 16) - 1 - self.timed;
        if short_by < self.rate.amount {
            return self.paid_until;
        }
        let wait = short_by.checked_div(self.rate.amount).unwrap_or(LONGEST);
        self.paid_until.wrapping_add(wait.min(self.event.wrapping_sub(self.paid_until)))
    }
}

/// What arrives evenly over a tick.
#[derive(Clone, Copy, Debug)]
struct Income {
    amount: u32,
    /// 2^32 over a little more than the amount in 256ths.
    inverse: u32,
}

impl Income {
    fn new(amount: u32) -> Self {
        Self { amount, inverse: u32::MAX / (amount / 256 + 1) }
    }

    /// The share of a tick in which `part` of it arrives, rounded down.
    #[inline(always)]
    fn time_for(self, part: u32) -> i32 {
        ((part / 256).wrapping_mul(self.inverse) >> 16) as i32
    }
}

/// Adds `income`, and spends it on births at `price` each.
#[inline(always)]
fn earn(balance: &mut u32, income: Income, price: u32) -> Batch {
    let (short_by, total) = (price - *balance, *balance + income.amount);
    let first = income.time_for(short_by);
    if total < 2 * price {
        let is_enough = total >= price;
        *balance = if is_enough { total - price } else { total };
        return Batch { count: is_enough.into(), first, interval: 0 };
    }
    let count = total / price.max(1);
    *balance = total % price.max(1);
    Batch { count, first, interval: income.time_for(price) }
}
