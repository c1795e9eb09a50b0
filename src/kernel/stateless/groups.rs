//! Which tracks are alive.

use super::super::{
    data::{
        seed::VARIANT,
        stateless::{Flow, GOLDEN, Groups, Run},
    },
    lang::{Machine, Ref, Word},
};
use core::mem::offset_of;

/// Sets `groups` to those of a flow, from the one that was newest at the time `newest`. They come with the time as
/// their age, and with their lifetimes, their linger and their key.
pub fn start_flow<const D: usize>(
    m: &Machine,
    groups: Ref<'_, Groups>,
    flow: Ref<'_, Flow>,
    _: Ref<'_, ()>,
    newest: Word,
) -> Word {
    let (size, period, spread) =
        (flow.get(|it| &it.size), flow.get(|it| &it.period), flow.get(|it| &it.spread));
    let (rows, twice, time) =
        (flow.get(|it| &it.rows), flow.get(|it| &it.twice), groups.get(|it| &it.age));
    let (index, last) = (m.var(newest / period), flow.get(|it| &it.last));
    m.when(last.below(index.get()).non_zero(), || index.set(last));
    let index = index.get();
    let longest = groups.get(|it| &it.lifetimes[0]) + groups.get(|it| &it.lifetimes[1]);
    let oldest = (time - longest - groups.get(|it| &it.linger)).max(0) / period;
    let turn = index.down(twice) + (groups.get(|it| &it.key) & 511);
    let (first, age) = (size * (turn - rows * (turn / rows)), time - index * period);
    let (born, unborn) = (m.var(size), flow.get(|it| &it.total) - size * index);
    m.when((age - spread).negative(), || born.set((size * age) / period + 1));
    m.when(unborn.below(born.get()).non_zero(), || born.set(unborn));

    groups.set(|it| &it.left, (index + 1 - oldest).max(0));
    groups.set(|it| &it.index, index);
    groups.set(|it| &it.age, age);
    groups.set(|it| &it.first, first);
    groups.set(|it| &it.end, first + born.get());
    groups.set(|it| &it.size, size);
    groups.set(|it| &it.period, period);
    groups.set(|it| &it.spread, spread);
    groups.set(|it| &it.rows[1], size * (rows - 1));
    groups.set(|it| &it.twice, twice);
    Word::of(0)
}

/// Lists groups as runs from the address `first` on, until there are no more or there is no room. Returns how
/// many runs that made. There must be a group left.
pub fn list<const D: usize>(
    m: &Machine,
    groups: Ref<'_, Groups>,
    _: Ref<'_, ()>,
    _: Ref<'_, ()>,
    first: Word,
) -> Word {
    let (at, count, room) = (m.var(first), m.var(0), groups.get(|it| &it.room));
    let (index, age) = (m.var(groups.get(|it| &it.index)), m.var(groups.get(|it| &it.age)));
    let (row, born) = (m.var(groups.get(|it| &it.first)), m.var(groups.get(|it| &it.end)));
    let (left, listed, golden) =
        (m.var(groups.get(|it| &it.left)), m.var(0), Word::of(GOLDEN as i32).held());
    let share = m.var(groups.get(|it| &it.key) + index.get() * golden);
    let (size, period) = (groups.get(|it| &it.size), groups.get(|it| &it.period));
    let (spread, linger) = (groups.get(|it| &it.spread), groups.get(|it| &it.linger));
    let (counted, twice) = (groups.get(|it| &it.counted), groups.get(|it| &it.twice));
    let first_row = groups.get(|it| &it.rows[0]);
    let [least, range] = [0, 1].map(|which| groups.get(|it| &it.lifetimes[which]));
    m.repeat(|| {
        let run = m.at::<Run>(at.get());
        let lifetime = least + (share.get().down(22) * range).down(10);
        let random = (share.get() ^ share.get().down(15)) * golden;
        let random = random ^ random.down(16);
        let middle_age = (age.get() - (spread >> 1)).max(0);
        let lived = ((middle_age << 5) / lifetime).min(31);

        let (first, dead_for) = (m.var(row.get()), age.get() - lifetime - linger);
        m.when(dead_for.not_negative(), || {
            first.set(born.get());
            m.when((dead_for - spread).negative(), || {
                first.set((row.get() + (size * dead_for) / period + 1).min(born.get()));
            });
        });
        // The golden ratio is odd, so the low bits of its multiples take each value by turns.
        let variant = (random ^ ((random ^ (share.get() << 7)) & counted)) & VARIANT as i32;
        // The divide hides this, and it spares the caller from clearing its room.
        let blank = (offset_of!(Run, head.offset)..offset_of!(Run, first))
            .chain(offset_of!(Run, tint)..size_of::<Run>());
        blank.step_by(4).for_each(|byte| run.offset(byte as i32).store(0));
        run.set(|it| &it.head.age, age.get());
        run.set(|it| &it.head.random, random);
        run.set(|it| &it.first, first.get());
        run.set(|it| &it.end, born.get());
        run.set(|it| &it.lifetime, lifetime);
        run.set(|it| &it.look, variant | (lived ^ 31) << 2);
        let minus_count = first.get() - born.get();
        listed.update(|listed| listed - minus_count);
        at.update(|at| at + (minus_count.sign() & size_of::<Run>() as i32));
        count.update(|count| count - minus_count.sign());

        row.update(|row| row - (size & ((index.get() & twice) - 1)));
        m.when((row.get() - first_row).negative(), || row.set(groups.get(|it| &it.rows[1])));
        born.set(row.get() + size);
        age.update(|age| age + period);
        index.update(|index| index - 1);
        share.update(|share| share - golden);
        left.update(|left| left - 1);
        m.leave_if(left.get().zero())?;
        Ok(count.get().differs_from(room))
    });
    groups.set(|it| &it.left, left.get());
    groups.set(|it| &it.index, index.get());
    groups.set(|it| &it.age, age.get());
    groups.set(|it| &it.first, row.get());
    groups.set(|it| &it.end, born.get());
    groups.set(|it| &it.listed, listed.get());
    count.get()
}
