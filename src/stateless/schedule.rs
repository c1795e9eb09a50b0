//! When an effect's particles are born, and how they are grouped. Times are seconds with 16 fractional bits.

use crate::{
    effect::{Burst, Effect, Look, Trigger},
    gpu::Frames,
    kernel::data::stateless::{Flow, TRACKS},
    math::{
        Fx,
        scalar::{self, ONE},
    },
};

pub const MAX_GROUP: u32 = TRACKS as u32 / 2;
const DOTS_IN_A_NODE: u32 = 7;
/// The shortest life and the shortest loop that the system has at 60 Hz.
const LEAST_LIFETIME: i32 = ONE / 30;
const LEAST_LOOP: i32 = ONE / 60;
/// Particles that are born within this time are too thin a layer to show as a band.
pub const BRIEF: u32 = ONE as u32 / 30;

pub const COARSE: u32 = 12;
const CROWD: u32 = 200;

/// Whose particles set an effect off.
#[derive(Clone, Copy, Debug)]
pub struct Parent {
    pub index: usize,
    pub on: Trigger,
    pub count: u32,
}

/// How finely a burst is cut into groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    /// Its particles differ only in their tracks, so one group will do.
    Whole,
    Fine,
    /// It is one of a crowd, which hides that it has few lifetimes. So its groups have [`COARSE`] particles.
    Coarse,
}

impl Flow {
    /// How many of a group have been born `time` after its first.
    #[inline(always)]
    pub fn born_by(&self, time: i32) -> u32 {
        if time < self.spread {
            time as u32 * self.size / self.period.max(1) + 1
        } else {
            self.size
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Schedule {
    pub lifetime: (i32, i32),
    pub parent: Option<Parent>,
    pub flow: Option<Flow>,
    /// The tracks from here on are for bursts.
    pub first_at_once: u32,
    pub grain: Grain,
    /// Whether the particles of one group take different looks, since one look for all would show.
    pub is_mixed: bool,
    pub duration: Option<i32>,
    pub looping: bool,
    /// How many are born in all its own bursts, and the time of the last.
    bursting: u32,
    last_burst: i32,
}

/// The schedule of an effect's part, by its index.
pub type Others<'s> = dyn Fn(usize) -> Option<&'s Schedule> + 's;

/// `dividend / divisor`, or the greatest `u32` if that is less. The compiler's own 64-bit division is large, and
/// multiplies too soon after reading a product.
#[inline(never)]
fn quotient(dividend: i64, divisor: u32) -> u32 {
    let (mut left, mut part, mut sum) = (dividend, i64::from(divisor) << 31, 0);
    for _ in 0..32 {
        let fits = part <= left;
        (left, part, sum) =
            (if fits { left - part } else { left }, part >> 1, sum << 1 | u32::from(fits));
    }
    sum
}

/// An effect's own bursts, which it has only if no `parent` sets it off.
pub fn bursts(effect: &Effect<'_>, parent: Option<Parent>) -> impl Iterator<Item = Burst> {
    let first = Burst { time: Fx::ZERO, count: effect.burst };
    core::iter::once(first)
        .chain(effect.bursts.iter().copied())
        .filter(move |it| it.count != 0 && parent.is_none())
}

impl Schedule {
    /// With a number of particles that it never has more than.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn new(
        effect: &Effect<'_>,
        drag: i32,
        parent: Option<Parent>,
        others: &Others<'_>,
    ) -> (Self, u32) {
        let [least, most] =
            [effect.lifetime.0, effect.lifetime.1].map(|it| it.to_bits().max(LEAST_LIFETIME));
        let duration = effect.duration.map(|seconds| seconds.to_bits().max(LEAST_LOOP));
        let (bursting, last_burst) = bursts(effect, parent).fold((0, 0), |(sum, last), burst| {
            (sum + u32::from(burst.count), burst.time.to_bits().max(last))
        });
        let is_sized = matches!(effect.look, Look::Rect | Look::Quad(_));
        let frames = effect.look.sprite().map_or(Frames::Still, |sprite| sprite.frames);
        let look_alike = effect.color.0 == effect.color.1
            && (effect.size.0 == effect.size.1 || !is_sized)
            && !frames.is_random();

        let rate = effect.rate.to_bits();
        let flow = (rate != 0 && parent.is_none()).then(|| {
            // A group is at one step of life, so if looks change it must be a small part of a life. So must one
            // of streaks, which is drawn in pieces while it is being born.
            let is_steady = least == most
                && (effect.color_over_life.len(), effect.size_over_life.len()) == (0, 0)
                && frames == Frames::Still
                && !matches!((effect.look, effect.wrap), (Look::Streak(_), None));
            let part_of_life = match is_steady {
                true => (least >> 2).min(ONE),
                false => ((least + most) >> 5).min(least).min(ONE),
            };
            // Winding a track back undoes drag, which spreads the table. That would blur one that is used twice.
            // So a group's time is limited to so many quarters of one over the drag.
            let quarters = if scalar::high(rate, most) < TRACKS as i32 { 5 } else { 2 };
            let longest =
                (part_of_life as u32).min(((1 << 30) / drag.max(ONE / 4) as u32) * quarters);
            let size = (scalar::high(rate, longest as i32) as u32 + 1).min(MAX_GROUP);
            // Pairs need whole nodes, and are for effects that use each track many times in any case.
            let is_paired = effect.look == Look::Dot
                && effect.wrap.is_none()
                && size >= 8 * DOTS_IN_A_NODE
                && scalar::high(rate, least) >= 4 * TRACKS as i32;
            let size = if is_paired { size - size % DOTS_IN_A_NODE } else { size };
            let period =
                quotient((i64::from(size) << 32) + i64::from(rate / 2), rate as u32).min(1 << 31);
            let total = duration.filter(|_| !effect.looping).map_or(u32::MAX, |end| {
                let by_rate = (scalar::wide(rate, end) + 0xFFFF_FFFF) >> 32;
                quotient(scalar::wide(size as i32, end) + i64::from(period - 1), period)
                    .min(by_rate as u32)
            });
            let room = if bursting == 0 { TRACKS as u32 } else { MAX_GROUP };
            let (spread, last) = (
                if size == 1 { 0 } else { period - period / size },
                total.saturating_sub(1) / size,
            );
            Flow {
                size,
                rows: room / size,
                period,
                spread: spread as i32,
                total,
                last,
                twice: is_paired.into(),
            }
        });
        let mut schedule = Self {
            lifetime: (least, most),
            parent,
            flow,
            first_at_once: flow.map_or(0, |flow| flow.rows * flow.size),
            grain: if look_alike && least == most { Grain::Whole } else { Grain::Fine },
            is_mixed: flow.is_some_and(|flow| !look_alike && flow.spread > BRIEF as i32),
            duration,
            looping: effect.looping,
            bursting,
            last_burst,
        };
        let most_alive = schedule.within(most, others);
        if parent.is_some() && schedule.grain == Grain::Fine && most_alive >= CROWD {
            (schedule.grain, schedule.is_mixed) = (Grain::Coarse, !look_alike);
        }
        (schedule, most_alive)
    }

    /// How long after its group's first a track's particle is born.
    #[inline(never)]
    pub fn lateness(&self, track: u32) -> i32 {
        match self.flow {
            Some(Flow { size: size @ 1.., period, .. }) if track < self.first_at_once => {
                (track % size * period / size) as i32
            }
            _ => 0,
        }
    }

    /// A sub-emitter's effect has nothing else.
    #[inline(always)]
    pub fn has_bursts(&self) -> bool {
        self.flow.is_none() || self.bursting != 0
    }

    /// The greatest age that a group with a live particle can have.
    pub fn oldest(&self) -> i32 {
        self.lifetime.1 + self.flow.map_or(0, |flow| flow.spread)
    }

    /// At least as many as are born in any `window` of time.
    fn within(&self, window: i32, others: &Others<'_>) -> u32 {
        let product = |a: u32, b: u32| {
            scalar::saturate(scalar::wide(a.min(1 << 30) as i32, b.min(1 << 30) as i32)) as u32
        };
        if let Some((Parent { on, count, .. }, schedule)) = self.parent_in(others) {
            let slack =
                if on == Trigger::Death { schedule.lifetime.1 - schedule.lifetime.0 } else { 0 };
            return product(schedule.within(window + slack, others), count);
        }
        let flowing = self.flow.map_or(0, |Flow { size, period, total, .. }| {
            quotient(scalar::wide(size as i32, window), period).saturating_add(2).min(total)
        });
        let loops = self
            .duration
            .filter(|_| self.looping)
            .map_or(1, |length| (window as u32).div_ceil((length as u32).max(1)));
        product(self.bursting, loops).saturating_add(flowing)
    }

    fn parent_in<'s>(&self, others: &Others<'s>) -> Option<(Parent, &'s Self)> {
        Some((self.parent?, others(self.parent?.index)?))
    }

    /// The time by which all are dead, if there is one.
    pub fn last_death(&self, others: &Others<'_>) -> Option<i32> {
        let last_birth = match self.parent_in(others) {
            Some((Parent { on: Trigger::Death, .. }, parent)) => parent.last_death(others)?,
            Some((_, parent)) => parent.last_death(others)? - parent.lifetime.1,
            None if self.looping => return None,
            None if self.flow.is_some() => self.duration?,
            None => self.last_burst,
        };
        Some(last_birth + self.lifetime.1)
    }
}
