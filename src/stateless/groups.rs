//! Which particles there are at a time. All times here are seconds with 16 fractional bits.

use super::part::{Axis, Part, Track};
use crate::{
    Burst, Effect, Frames, Fx, Look, Region, Trigger,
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
/// Groups that are born within this time are too thin to show as bands.
const BRIEF: u32 = ONE as u32 / 30;
/// 2^32 over the golden ratio. Its multiples cover the range evenly, however few are taken.
pub const GOLDEN: u32 = 0x9E37_79B9;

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
    /// As [`random`] takes it.
    counted: u32,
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

/// Particles that share a lifetime, a color and a size.
#[derive(Clone, Copy)]
pub struct Group<'g> {
    /// Those that have been born, oldest first.
    pub tracks: &'g [Track],
    /// That of the first.
    pub age: i32,
    pub lifetime: i32,
    pub random: u32,
}

/// Groups are handed on this many at a time, so that each stage of a draw has the cache to itself.
pub const BATCH: usize = 24;

/// Groups that came from one place.
#[derive(Clone, Copy)]
pub struct Batch<'b> {
    pub groups: &'b [Group<'b>],
    /// The part's own, or for a sub-emitter those moved to its parent and given a share of its velocity.
    pub axes: &'b [Axis; 3],
    /// How the particles of each were born one after another, unless that was all at once.
    flow: Option<Flow>,
}

pub type Visit<'v> = dyn FnMut(&Batch<'_>) + 'v;

impl Batch<'_> {
    /// From the first birth of a group to its last, at most.
    #[inline(always)]
    pub fn spread(&self) -> i32 {
        self.flow.map_or(0, Flow::spread)
    }

    /// How many of `group` have died. It may be more than there are.
    #[inline(always)]
    pub fn dead(&self, group: &Group<'_>) -> usize {
        match group.age - group.lifetime {
            ..0 => 0,
            since => self.flow.map_or(TRACKS, |flow| flow.born_by(since)),
        }
    }
}

/// Hands `groups` on in batches.
#[inline(always)]
fn in_batches<'g>(
    mut groups: impl Iterator<Item = Group<'g>>,
    axes: &[Axis; 3],
    flow: Option<Flow>,
    visit: &mut Visit<'_>,
) {
    let mut batch = heapless::Vec::<_, BATCH>::new();
    loop {
        let is_last = groups.next().is_none_or(|group| batch.push(group).is_err());
        if batch.is_full() || (is_last && !batch.is_empty()) {
            visit(&Batch { groups: &batch, axes, flow });
            batch.clear();
        }
        if is_last {
            return;
        }
    }
}

impl Births {
    pub fn new<const D: usize>(effect: &Effect<'_>, parent: Option<Parent>) -> Self {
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
            // A group has one color, so if that changes it must be a small part of a life. Groups that differ in looks
            // would show as bands, and a streak is a dot until all of its group is born.
            let mingles = if look_alike { u32::MAX } else { mingling_time::<D>(effect) };
            let is_streak = matches!((effect.look, effect.wrap), (Look::Streak(_), None));
            let unseen = if is_streak { BRIEF } else { mingles.max(BRIEF) };
            let drag = Steady::of(effect, effect.forces).drag.to_bits() as u32;
            let is_steady = look_alike
                && least == most
                && (effect.color_over_life.len(), effect.size_over_life.len()) == (0, 0)
                && effect.look.sprite().is_none_or(|sprite| sprite.frames == Frames::Still);
            let part_of_life =
                if is_steady { (least as u32 / 4).min(ONE as u32) } else { least as u32 / 16 };
            let longest = part_of_life.min(unseen).min((1 << 31) / drag.max(1));
            let size = (scalar::high(rate as i32, longest as i32) as u32).clamp(1, MAX_GROUP);
            let period =
                (((u64::from(size) << 32) + u64::from(rate / 2)) / u64::from(rate)).min(1 << 31);
            let ends = duration.filter(|_| !effect.looping);
            let by_period = |end: i32| (u64::from(size) * end as u64).div_ceil(period) as u32;
            let by_rate = |end: i32| (u64::from(rate) * end as u64).div_ceil(1 << 32) as u32;
            let total = ends.map_or(u32::MAX, |end| by_period(end).min(by_rate(end)));
            let room = if bursts.is_empty() { TRACKS as u32 } else { MAX_GROUP };
            // Groups that do not mingle would show a count as stripes.
            let counted = if !look_alike && mingles > BRIEF { VARIANT_MASK } else { 0 };
            Flow { size, rows: room / size, period: period as u32, total, counted }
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

    /// The greatest age that a group with a live particle can have.
    pub fn oldest(&self) -> i32 {
        self.lifetime.1 + self.flow.map_or(0, Flow::spread)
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
}

/// How long a group may take to be born and still lie among the seven before it, since its region is deeper than
/// they have gone.
fn mingling_time<const D: usize>(effect: &Effect<'_>) -> u32 {
    let half = match effect.region {
        Region::Box(half) => Raw::<D>::of(half),
        Region::Ball(radius) => Raw::from_fn(|_| radius.to_bits() / 2),
        _ => return 0,
    };
    let [wrap, jitter, gravity] =
        [effect.wrap.unwrap_or_default(), effect.jitter, Steady::of(effect, effect.forces).gravity]
            .map(Raw::<D>::of);
    let whole = |value: i32| value.unsigned_abs().div_ceil(ONE as u32);
    let speed = whole(effect.speed.0.to_bits()).max(whole(effect.speed.1.to_bits()));
    let life = whole(effect.lifetime.1.to_bits());
    let time = |axis| {
        let fastest = speed + whole(jitter.get(axis)) + whole(gravity.get(axis)) * life;
        (half.get(axis) as u32 / 4).checked_div(fastest)
    };
    // An axis that wraps and is full from the start never shows a particle's age.
    let shows_age = |&axis: &usize| wrap.get(axis) == 0 || half.get(axis) < wrap.get(axis);
    (0..D).filter(shows_age).filter_map(time).fold(u32::MAX, u32::min)
}

/// The groups of one part at one time.
pub struct Groups<'p> {
    pub parts: &'p [Option<Part>],
    pub time: i32,
    pub seed: u32,
}

impl Groups<'_> {
    /// Visits the groups of `part` that are alive or died less than `linger` ago, and some that are a little
    /// older. Those of one source come newest first.
    #[inline(never)]
    pub fn each(&self, part: &Part, linger: i32, visit: &mut Visit<'_>) {
        let (births, time) = (&part.births, self.time);
        let (window, key) = (births.lifetime.1 + linger, mix(part.key, self.seed));
        if let Some((parent, from)) = births.parent(self.parts) {
            return self.each(from, window, &mut |batch| {
                set_off((parent, from), batch, part, window, visit)
            });
        }
        if time < 0 {
            return;
        }
        if let Some(flow) = births.flow {
            flow.each(part, time, linger, key, visit);
        }
        if births.bursts.is_empty() {
            return;
        }
        let length = births.duration.filter(|_| births.looping).unwrap_or(i32::MAX).max(1);
        let last = if births.looping { time / length } else { 0 };
        for round in (((time - window).max(1) - 1) / length..=last).rev() {
            for (number, burst) in (0..).zip(&births.bursts) {
                let age = time - round * length - burst.time.to_bits();
                if (0..window).contains(&age) {
                    let key = mix(key, round as u32 * 64 + number);
                    at_once(part, &part.axes, burst.count.into(), age, key, visit);
                }
            }
        }
    }
}

impl Flow {
    #[inline(always)]
    fn spread(self) -> i32 {
        if self.size == 1 { 0 } else { self.period as i32 }
    }

    /// How many of a group have been born `time` after its first.
    #[inline(always)]
    fn born_by(self, time: i32) -> usize {
        (if time < self.spread() {
            time as u32 * self.size / self.period.max(1) + 1
        } else {
            self.size
        }) as usize
    }

    #[inline(never)]
    fn each(self, part: &Part, time: i32, linger: i32, key: u32, visit: &mut Visit<'_>) {
        let (lifetimes, Self { size, rows, period, total, counted }) = (part.births.lifetime, self);
        let newest = (time as u32 / period.max(1)).min(total.saturating_sub(1) / size.max(1));
        let oldest = (time - lifetimes.1 - linger).max(0) as u32 / period.max(1);
        let (mut row, grace) = ((newest + 1 + key % 512) % rows.max(1), linger + self.spread());
        let groups = (oldest..newest + 1).rev().filter_map(
            #[inline(always)]
            |index| {
                row = if row == 0 { rows } else { row } - 1;
                let (age, lifetime) =
                    (time - (index * period) as i32, lifetime(lifetimes, key, index));
                if age - lifetime >= grace {
                    return None;
                }
                let born = if index == newest {
                    self.born_by(age).min((total - index * size) as usize)
                } else {
                    size as usize
                };
                let tracks = part.tracks.get((row * size) as usize..)?.get(..born)?;
                Some(Group { tracks, age, lifetime, random: random(key, index, 0, counted) })
            },
        );
        in_batches(groups, &part.axes, Some(self), visit);
    }
}

/// The `index`th group's random word. Its `counted` bits, which pick a look, count up from `first`'s instead, so
/// that each look is used as often.
#[inline(always)]
fn random(key: u32, index: u32, first: u32, counted: u32) -> u32 {
    let count = first.wrapping_add(index << VARIANT_MASK.trailing_zeros());
    mix(key, index) & !counted | count & counted
}

/// The `index`th lifetime of a sequence that covers the range evenly.
#[inline(always)]
fn lifetime((least, most): (i32, i32), key: u32, index: u32) -> i32 {
    let share = key.wrapping_add(index.wrapping_mul(GOLDEN)) >> 1;
    least + scalar::high((most - least) << 1, share as i32)
}

/// Visits the bursts of `part` that a batch of its parent's particles have set off.
#[inline(never)]
fn set_off(
    (parent, from): (Parent, &Part),
    batch: &Batch<'_>,
    part: &Part,
    window: i32,
    visit: &mut Visit<'_>,
) {
    for group in batch.groups {
        let after = if parent.on == Trigger::Death { group.lifetime } else { 0 };
        for (number, &track) in group.tracks.iter().enumerate() {
            let when = after + if batch.flow.is_some() { from.births.lateness(number) } else { 0 };
            let age = group.age - when;
            if (0..window).contains(&age) {
                let [place, velocity] = from.state(batch.axes, group.random, track, when);
                let inherited = velocity.map(|speed| scalar::mul_saturating(speed, part.inherit));
                let axes = [0, 1, 2]
                    .map(|axis| part.axes[axis].moved(place.get(axis), inherited.get(axis)));
                at_once(
                    part,
                    &axes,
                    parent.count,
                    age,
                    mix(group.random ^ part.key, number as u32),
                    visit,
                );
            }
        }
    }
}

/// Visits the groups of one burst.
#[inline(never)]
fn at_once(part: &Part, axes: &[Axis; 3], count: u32, age: i32, key: u32, visit: &mut Visit<'_>) {
    let births = &part.births;
    let table = part.tracks.get(births.first_at_once..).unwrap_or_default();
    // At least 8 groups, which is how many colors and sizes there are.
    let size = if births.are_alike { count } else { count.div_ceil(8).min(32).max(count / 32) };
    // Tracks that are used twice make pairs of dots, and many pairs that lie the same way would show.
    let size = if count as usize > table.len() { size.min(count / 16) } else { size };
    let (size, mut left) = (size.min(MAX_GROUP) as usize, count as usize);
    let mut rest =
        table.get(key as usize % (table.len().saturating_sub(left) + 1)..).unwrap_or_default();
    let groups = (0..).map_while(|index: u32| {
        rest = if rest.is_empty() { table } else { rest };
        let tracks =
            rest.split_off(..size.min(left).min(rest.len())).filter(|it| !it.is_empty())?;
        left -= tracks.len();
        let (lifetime, random) =
            (lifetime(births.lifetime, key, index), random(key, index, key, VARIANT_MASK));
        Some(Group { tracks, age, lifetime, random })
    });
    in_batches(groups, axes, None, visit);
}
