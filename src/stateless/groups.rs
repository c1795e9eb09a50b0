//! Which particles there are at a time. All times here are seconds with 16 fractional bits.

use super::part::{Part, Track};
use crate::{
    Burst, Effect, Fx, Look, Trigger,
    math::{
        Raw, mix,
        scalar::{self, ONE},
    },
    system::{looks::VARIANT_MASK, plan::Steady},
};

pub const TRACKS: usize = 512;
const MAX_GROUP: u32 = TRACKS as u32 / 2;
/// The shortest life and the shortest loop that the system has at 60 Hz.
const LEAST_LIFETIME: i32 = ONE / 30;
const LEAST_LOOP: i32 = ONE / 60;
/// 2^32 over the golden ratio. Its multiples cover the range evenly, however few are taken.
const GOLDEN: u32 = 0x9E37_79B9;

/// Whose particles set an effect off.
#[derive(Clone, Copy, Debug)]
pub struct Parent {
    pub index: usize,
    pub on: Trigger,
    pub count: u32,
}

/// Particles at a steady rate, in groups of `size` that each take a row of the table.
#[derive(Clone, Copy, Debug)]
struct Flow {
    size: u32,
    rows: u32,
    /// From one group's first birth to the next's.
    period: u32,
    /// How many are ever born.
    total: u32,
}

#[derive(Clone, Debug)]
pub struct Births {
    pub lifetime: (i32, i32),
    parent: Option<Parent>,
    flow: Option<Flow>,
    /// The tracks from here on are for bursts.
    first_at_once: usize,
    /// Whether particles that are born at once differ only in their tracks.
    are_alike: bool,
    duration: Option<i32>,
    looping: bool,
    bursts: heapless::Vec<Burst, 33>,
}

/// Where a sub-emitter's burst is, with `FINE_BITS` fractional bits, and the velocity that it inherits.
pub struct Source {
    pub place: Raw<3>,
    pub velocity: Raw<3>,
}

/// Particles that share a lifetime, a colour and a size.
#[derive(Clone, Copy)]
pub struct Group<'g> {
    /// Those that have been born, oldest first.
    pub tracks: &'g [Track],
    /// That of the first.
    pub age: i32,
    pub lifetime: i32,
    /// Whether they were born one after another.
    pub flows: bool,
    pub random: u32,
    pub source: Option<&'g Source>,
}

impl Group<'_> {
    /// A random word for one axis, shifted right. At a shift of 31 it is always zero.
    #[inline(always)]
    pub fn noise(&self, axis: usize, shift: u8) -> i32 {
        let word = self.random.rotate_left(11 * axis as u32) as i32;
        (word >> (shift & 31)) - (word >> 31)
    }
}

impl Births {
    pub fn new(effect: &Effect<'_>, parent: Option<Parent>) -> Self {
        let [least, most] =
            [effect.lifetime.0, effect.lifetime.1].map(|it| it.to_bits().max(LEAST_LIFETIME));
        let duration = effect.duration.map(|seconds| seconds.to_bits().max(LEAST_LOOP));
        let all = [Burst { time: Fx::ZERO, count: effect.burst }]
            .into_iter()
            .chain(effect.bursts.iter().copied());
        let bursts: heapless::Vec<_, 33> =
            all.filter(|burst| burst.count != 0 && parent.is_none()).take(33).collect();
        let is_sized = matches!(effect.look, Look::Rect | Look::Quad(_));
        let look_alike = effect.color.0 == effect.color.1
            && (effect.size.0 == effect.size.1 || !is_sized)
            && effect.look.sprite().is_none_or(|sprite| !sprite.frames.is_random());

        let rate = effect.rate.to_bits() as u32;
        let flow = (rate != 0 && parent.is_none()).then(|| {
            // A group has one colour, so it must be a small part of a life. Groups that differ in looks
            // would show as bands, and a streak is a dot until all of its group is born.
            let brief = !look_alike || matches!(effect.look, Look::Streak(_));
            let drag = Steady::of(effect, effect.forces).drag.to_bits() as u32;
            let longest = (least as u32 / 16).min(if brief {
                ONE as u32 / 30
            } else {
                (1 << 31) / drag.max(1)
            });
            let size = (scalar::high(rate as i32, longest as i32) as u32).clamp(1, MAX_GROUP);
            let period =
                (((u64::from(size) << 32) + u64::from(rate / 2)) / u64::from(rate)).min(1 << 31);
            let ends = duration.filter(|_| !effect.looping);
            let total =
                ends.map_or(u32::MAX, |end| (u64::from(size) * end as u64).div_ceil(period) as u32);
            let room = if bursts.is_empty() { TRACKS as u32 } else { MAX_GROUP };
            Flow { size, rows: room / size, period: period as u32, total }
        });
        Self {
            lifetime: (least, most),
            parent,
            flow,
            first_at_once: flow.map_or(0, |flow| (flow.rows * flow.size) as usize),
            are_alike: look_alike && least == most,
            duration,
            looping: effect.looping,
            bursts,
        }
    }

    /// How long after its group's first a track's particle is born.
    pub fn lateness(&self, track: usize) -> i32 {
        match self.flow {
            Some(Flow { size, period, .. }) if track < self.first_at_once => {
                (track as u32 % size * period / size) as i32
            }
            _ => 0,
        }
    }

    /// From the first birth of a group to its last, at most.
    #[inline(always)]
    pub fn spread(&self) -> i32 {
        self.flow.map_or(0, |flow| if flow.size == 1 { 0 } else { flow.period as i32 })
    }

    /// How many of a group have been born `time` after its first. It may be more than there are.
    #[inline(always)]
    fn born_by(&self, time: i32) -> usize {
        match self.flow {
            Some(flow) if time < self.spread() => {
                (time as u32 * flow.size / flow.period.max(1)) as usize + 1
            }
            _ => usize::MAX,
        }
    }

    /// How many of `group` have died.
    #[inline(always)]
    pub fn dead(&self, group: &Group<'_>) -> usize {
        match group.age - group.lifetime {
            ..0 => 0,
            since if group.flows => self.born_by(since),
            _ => usize::MAX,
        }
    }

    fn parent<'p>(&self, parts: &'p [Option<Part>]) -> Option<(Parent, &'p Part)> {
        self.parent.and_then(|parent| Some((parent, parts.get(parent.index)?.as_ref()?)))
    }

    /// At least as many as are born in any `window` of time.
    pub fn within(&self, window: i32, parts: &[Option<Part>]) -> u32 {
        if let Some((Parent { on, count, .. }, Part { births, .. })) = self.parent(parts) {
            let slack =
                if on == Trigger::Death { births.lifetime.1 - births.lifetime.0 } else { 0 };
            return births.within(window + slack, parts).saturating_mul(count);
        }
        let flowing = self.flow.map_or(0, |Flow { size, period, total, .. }| {
            (u64::from(size) * window as u64 / u64::from(period) + 2).min(total.into()) as u32
        });
        let loops = self
            .duration
            .filter(|_| self.looping)
            .map_or(1, |length| (window as u32).div_ceil(length as u32));
        let bursting: u32 = self.bursts.iter().map(|burst| u32::from(burst.count)).sum();
        bursting.saturating_mul(loops).saturating_add(flowing)
    }

    /// The time by which all are dead, if there is one.
    pub fn last_death(&self, parts: &[Option<Part>]) -> Option<i32> {
        let last_birth = match self.parent(parts) {
            Some((Parent { on: Trigger::Death, .. }, part)) => part.births.last_death(parts)?,
            Some((_, part)) => part.births.last_death(parts)? - part.births.lifetime.1,
            None if self.looping => return None,
            None if self.flow.is_some() => self.duration?,
            None => self.bursts.iter().fold(0, |last, burst| last.max(burst.time.to_bits())),
        };
        Some(last_birth + self.lifetime.1)
    }

    /// The `index`th lifetime of a sequence that covers the range evenly.
    #[inline(always)]
    fn lifetime(&self, key: u32, index: u32) -> i32 {
        let (least, most) = self.lifetime;
        let share = key.wrapping_add(index.wrapping_mul(GOLDEN)) >> 1;
        least + scalar::high((most - least) << 1, share as i32)
    }
}

/// The groups of one part at one time.
pub struct Groups<'p> {
    pub parts: &'p [Option<Part>],
    pub time: i32,
    pub seed: u32,
}

impl Groups<'_> {
    /// Visits each group of `part`, oldest first, that is alive or died less than `linger` ago, and some
    /// that are a little older.
    #[inline(never)]
    pub fn each(&self, part: &Part, linger: i32, visit: &mut dyn FnMut(&Group<'_>)) {
        let (births, time) = (&part.births, self.time);
        let (window, key) = (births.lifetime.1 + linger, mix(part.key, self.seed));
        if let Some((parent, from)) = births.parent(self.parts) {
            return self.each(from, window, &mut |group| {
                set_off((parent, from), group, part, window, visit)
            });
        }
        if time < 0 {
            return;
        }
        if let Some(flow) = births.flow {
            flow.each(part, (time, window), key, visit);
        }
        if births.bursts.is_empty() {
            return;
        }
        let length = births.duration.filter(|_| births.looping).unwrap_or(i32::MAX);
        for round in ((time - window).max(1) - 1) / length..=time / length {
            for (number, burst) in (0..).zip(&births.bursts) {
                let age = time - round * length - burst.time.to_bits();
                if (0..window).contains(&age) {
                    at_once(
                        part,
                        burst.count.into(),
                        age,
                        mix(key, round as u32 * 64 + number),
                        None,
                        visit,
                    );
                }
            }
        }
    }
}

impl Flow {
    #[inline(always)]
    fn each(
        self,
        part: &Part,
        (time, window): (i32, i32),
        key: u32,
        visit: &mut dyn FnMut(&Group<'_>),
    ) {
        let (births, Self { size, rows, period, total }) = (&part.births, self);
        let oldest = (time - window).max(0) as u32 / period.max(1);
        let (mut index, mut row) = (oldest, (oldest + key % 512) % rows.max(1));
        let (mut age, mut left) =
            (time - (oldest * period) as i32, total.saturating_sub(oldest * size));
        while left != 0 {
            let (lifetime, count) = (births.lifetime(key, index), size.min(left) as usize);
            if age - lifetime < window - births.lifetime.1 + births.spread()
                && let Some(tracks) = part.tracks.get((row * size) as usize..)
                && let Some(tracks) = tracks.get(..births.born_by(age).min(count))
            {
                visit(&Group {
                    tracks,
                    age,
                    lifetime,
                    flows: true,
                    random: mix(key, index),
                    source: None,
                });
            }
            let Some(younger) = (age as u32).checked_sub(period) else { return };
            (age, left, index) = (younger as i32, left.saturating_sub(size), index + 1);
            row = if row + 1 == rows { 0 } else { row + 1 };
        }
    }
}

/// Visits the bursts of `part` that the particles of a group of its parent have set off.
#[inline(never)]
fn set_off(
    (parent, from): (Parent, &Part),
    group: &Group<'_>,
    part: &Part,
    window: i32,
    visit: &mut dyn FnMut(&Group<'_>),
) {
    let after = if parent.on == Trigger::Death { group.lifetime } else { 0 };
    for (number, &track) in group.tracks.iter().enumerate() {
        let when = after + if group.flows { from.births.lateness(number) } else { 0 };
        let age = group.age - when;
        if (0..window).contains(&age) {
            let [place, velocity] = from.state(group, track, when);
            let velocity = velocity.map(|speed| scalar::mul_saturating(speed, part.inherit));
            let key = mix(group.random ^ part.key, number as u32);
            at_once(part, parent.count, age, key, Some(&Source { place, velocity }), visit);
        }
    }
}

/// Visits the groups of one burst.
#[inline(never)]
fn at_once(
    part: &Part,
    count: u32,
    age: i32,
    key: u32,
    source: Option<&Source>,
    visit: &mut dyn FnMut(&Group<'_>),
) {
    let births = &part.births;
    let table = part.tracks.get(births.first_at_once..).unwrap_or_default();
    // At least 8 groups, which is how many colours and sizes there are.
    let size = if births.are_alike { count } else { count.div_ceil(8).min(32).max(count / 32) };
    let (size, mut left) = (size.min(MAX_GROUP) as usize, count as usize);
    let (mut rest, mut index) =
        (&table[key as usize % (table.len().saturating_sub(left) + 1)..], 0);
    while left != 0 && !table.is_empty() {
        let tracks;
        (tracks, rest) = rest.split_at(size.min(left).min(rest.len()));
        // The bits that pick a look count up, so that each look is used as often.
        let random = mix(key, index) & !VARIANT_MASK | key.wrapping_add(index << 7) & VARIANT_MASK;
        visit(&Group {
            tracks,
            age,
            lifetime: births.lifetime(key, index),
            flows: false,
            random,
            source,
        });
        (left, index) = (left - tracks.len(), index + 1);
        rest = if rest.is_empty() { table } else { rest };
    }
}
