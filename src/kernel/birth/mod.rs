//! The stages of a birth: a region, a heading, and for one born part way through a tick, backdating.

pub mod backdate;
mod dice;
pub mod heading;
pub mod region;
pub mod turn;

use super::{
    data::{Births, Slot, link},
    lang::{Machine, Ref, Word},
};

/// One birth.
#[derive(Clone, Copy)]
struct Birth<'m, const D: usize> {
    slot: Ref<'m, Slot<D>>,
    /// The link to the slot after it.
    next: Word,
    /// Its serial number times [`dice::STRIDE`].
    turn: Word,
    /// How far through the tick it is, with 16 fractional bits.
    late: Word,
}

/// Runs `work` on each birth, and returns the link to the last. Most batches are one or two births, so
/// these kernels load their constants as they need them, while their multiplies run. Unless it `IS_TIMED`, each is as late as the first.
#[inline(always)]
fn each<'m, const D: usize, const IS_TIMED: bool>(
    m: &'m Machine,
    job: Ref<'m, Births>,
    first: Word,
    mut work: impl FnMut(Birth<'m, D>),
) -> Word {
    let (slots, stride) = (job.get(|it| &it.slots), m.hold(dice::STRIDE as u32));
    let (turn, left) = (m.var(job.get(|it| &it.serial) * stride), m.var(job.get(|it| &it.count)));
    let late = m.var(job.get(|it| &it.late));
    let (next, slot) = (m.var(first), m.var(0));
    m.repeat(|| {
        slot.set(slots + next.get());
        let slot = m.at::<Slot<D>>(slot.get());
        next.set(slot.get(|it| &it.link) & link::NEXT as i32);
        work(Birth { slot, next: next.get(), turn: turn.get(), late: late.get() });
        if IS_TIMED {
            late.update(|late| late + job.get(|it| &it.interval));
        }
        turn.update(|turn| turn + stride);
        left.update(|left| left - 1);
        Ok(left.get().non_zero())
    });
    slot.get() - slots
}
