//! Which flows and bursts there are at a time. All times here are seconds with 16 fractional bits.

use super::{
    batch,
    part::{Part, Table},
    schedule::{COARSE, Grain, MAX_GROUP},
};
use crate::{
    effect::Trigger,
    kernel::data::{
        seed::VARIANT,
        stateless::{Axis, Groups, Run, TRACKS},
    },
    machine::Machine,
    math::{Raw, mix},
};

pub type Visit<'v> = dyn FnMut(&mut Groups) + 'v;

/// Which groups are wanted: those that are at least so old, and are alive or died less than `linger` ago.
#[derive(Clone, Copy)]
pub struct Ages {
    least: i32,
    linger: i32,
}

impl Ages {
    pub const ALIVE: Self = Self { least: 0, linger: 0 };
}

/// An effect at one time.
pub struct Instant<'t> {
    pub m: &'t Machine,
    pub tables: &'t [Table],
    pub time: i32,
    pub seed: u32,
    /// Where its emitter is, with `FINE_BITS` fractional bits.
    pub origin: Raw<3>,
}

impl Instant<'_> {
    /// Visits the groups of `part` that are of these `ages`, and some that are a little older.
    #[inline(always)]
    pub fn each(&self, part: &Part, ages: Ages, visit: &mut Visit<'_>) {
        let (schedule, time, key) = (&part.schedule, self.time, mix(part.key, self.seed));
        if let Some(flow) = &schedule.flow
            && time >= ages.least
        {
            // No look is counted: in a flow, looks that took turns would show as stripes.
            let from_now = part.groups(key, [self.origin, Raw::ZERO]);
            let groups = &mut Groups { age: time, linger: ages.linger, ..from_now };
            batch::start_flow(self.m, groups, flow, time - ages.least);
            visit(groups);
        }
        if schedule.has_bursts() {
            match schedule.parent {
                Some(_) => self.each_set_off(part, ages, visit),
                None => self.each_burst(part, ages, key, visit),
            }
        }
    }

    /// Sub-emitters may be nested, so this and [`set_off`](Self::set_off) keep little on the stack.
    #[inline(never)]
    fn each_set_off(&self, part: &Part, ages: Ages, visit: &mut Visit<'_>) {
        let Some((parent, _, from)) = part.parent(self.tables) else { return };
        let wait = if parent.on == Trigger::Death { from.schedule.lifetime.0 } else { 0 };
        let theirs =
            Ages { least: ages.least + wait, linger: part.schedule.lifetime.1 + ages.linger };
        let set_off: &mut Visit<'_> = &mut move |groups| self.set_off(groups, (part, ages), visit);
        match from.schedule.parent {
            Some(_) => self.each_set_off(from, theirs, set_off),
            None => self.each_parent(from, theirs, set_off),
        }
    }

    #[inline(never)]
    fn each_parent(&self, part: &Part, ages: Ages, visit: &mut Visit<'_>) {
        self.each(part, ages, visit);
    }

    #[inline(never)]
    fn each_burst(&self, part: &Part, ages: Ages, key: u32, visit: &mut Visit<'_>) {
        let (schedule, time) = (&part.schedule, self.time);
        let window = schedule.lifetime.1 + ages.linger;
        if time < 0 {
            return;
        }
        let length = schedule.duration.filter(|_| schedule.looping).unwrap_or(i32::MAX).max(1);
        let (mut round, mut since) =
            if schedule.looping { (time / length, time % length) } else { (0, time) };
        // A burst comes no later than the end of its round.
        while round >= 0 && since - length < window {
            for (number, burst) in (0..).zip(&part.bursts) {
                let age = since - burst.time.to_bits();
                if (ages.least..window).contains(&age) {
                    let key = mix(key, round as u32 * 64 + number);
                    burst_of(
                        (part, ages.linger),
                        &[self.origin, Raw::ZERO],
                        (burst.count.into(), age, key),
                        visit,
                    );
                }
            }
            (round, since) = (round - 1, since.saturating_add(length));
        }
    }

    /// Visits the bursts of `part` that these groups of its parent's have set off.
    #[inline(never)]
    fn set_off(&self, groups: &mut Groups, (part, ages): (&Part, Ages), visit: &mut Visit<'_>) {
        let Some((parent, table, from)) = part.parent(self.tables) else { return };
        let mut runs = heapless::Vec::<Run, 1>::new();
        while groups.left != 0 {
            runs.clear();
            batch::list(self.m, groups, &mut runs, 0);
            let Some(run) = runs.first_mut() else { return };
            let (group_age, tracks) = (run.head.age, run.first..run.end);
            let after = if parent.on == Trigger::Death { run.lifetime } else { 0 };
            for (number, track) in tracks.zip(table.samples.tracks.iter().skip(run.first as usize))
            {
                run.head.age = after + from.schedule.lateness(number);
                let age = group_age - run.head.age;
                if age < ages.least {
                    break;
                } else if age < part.schedule.lifetime.1 + ages.linger {
                    let source =
                        from.motion.state(self.m, (&groups.axes, *track), run, part.inherit);
                    let key = mix(run.head.random ^ part.key, number);
                    burst_of((part, ages.linger), &source, (parent.count, age, key), visit);
                }
            }
        }
    }
}

impl Part {
    /// No groups yet, for an emitter with this place and velocity.
    #[inline(always)]
    fn groups(&self, key: u32, [place, velocity]: [Raw<3>; 2]) -> Groups {
        let (least, most) = self.schedule.lifetime;
        let axis = |axis: usize| Axis {
            place: self.motion.axes[axis].place.wrapping_add(place.get(axis)),
            velocity: self.motion.axes[axis].velocity.wrapping_add(velocity.get(axis)),
        };
        Groups {
            lifetimes: [least, most - least],
            key,
            axes: [axis(0), axis(1), axis(2)],
            ..Groups::default()
        }
    }
}

/// Visits the groups of one burst.
#[inline(never)]
fn burst_of(
    (part, linger): (&Part, i32),
    source: &[Raw<3>; 2],
    (count, age, key): (u32, i32, u32),
    visit: &mut Visit<'_>,
) {
    let (schedule, room) = (&part.schedule, TRACKS as u32 - part.schedule.first_at_once);
    // Unless they are coarse, at least 8 groups, which is how many colors and sizes there are.
    let size = match schedule.grain {
        Grain::Whole => count,
        Grain::Coarse if count < 8 * COARSE => count.div_ceil((count / COARSE).max(1)),
        _ => count.div_ceil(8).min(32).max(count / 32),
    };
    // Tracks that are used twice make pairs of dots, and many pairs that lie the same way would show.
    let size = if count > room { size.min(count / 16) } else { size }.clamp(1, MAX_GROUP);
    let left = count.div_ceil(size);
    let rows = left.min(room / size).max(1);
    let low = schedule.first_at_once + key % (room - rows * size).saturating_add(1);
    let (first, index) = (low + (rows - 1) * size, left.saturating_sub(1));
    visit(&mut Groups {
        left,
        index,
        age,
        first,
        end: first + count - index * size,
        size,
        rows: [low, first],
        linger,
        counted: VARIANT,
        ..part.groups(key, *source)
    });
}
