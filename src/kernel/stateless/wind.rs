//! Making the particles of a flow's group seem to have been born at once.

use super::super::{
    data::{
        Slot,
        stateless::{FACTOR_BITS, Winding},
    },
    lang::{Machine, Ref, Word},
};

#[inline(always)]
fn times(value: Word, factor: Word) -> Word {
    value.high(factor) << (32 - FACTOR_BITS as i32)
}

/// Winds back the slots that lie side by side from the address `first` on. Their steps are velocities.
pub fn wind_back<const D: usize>(
    m: &Machine,
    job: Ref<'_, Winding>,
    _: Ref<'_, ()>,
    _: Ref<'_, ()>,
    first: Word,
) -> Word {
    let [f, h] = [0, 1].map(|which| m.var(job.get(|it| &it.carried[which])));
    let [by_f, by_h] = [0, 1].map(|which| job.get(|it| &it.interval[which]));
    let (gravity, drag) = (job.vector::<D, 3>(|it| &it.gravity), job.get(|it| &it.drag) << 11);
    let (at, end, left) = (m.var(first), job.get(|it| &it.end), m.var(job.get(|it| &it.left)));
    m.repeat(|| {
        let slot = m.at::<Slot<D>>(at.get());
        let (place, velocity) =
            (slot.vector::<D, D>(|it| &it.biased), slot.vector::<D, D>(|it| &it.step));
        let kept = Word::of(1 << FACTOR_BITS) - (drag.high(f.get()) << 5);
        let sum = |a, b| velocity.zip(gravity, |speed, pull| times(speed, a) + times(pull, b));
        slot.set_vector(|it| &it.biased, place + sum(f.get(), h.get()));
        slot.set_vector(|it| &it.step, sum(kept, f.get()));
        h.update(|h| h + by_h + times(f.get(), by_f));
        f.update(|f| f + times(kept, by_f));
        left.update(|left| left - 1);
        m.when(left.get().zero(), || {
            left.set(job.get(|it| &it.size));
            f.set(0);
            h.set(0);
        });
        at.update(|at| at + size_of::<Slot<D>>() as i32);
        Ok(at.get().differs_from(end))
    });
    job.set(|it| &it.carried[0], f.get());
    job.set(|it| &it.carried[1], h.get());
    job.set(|it| &it.left, left.get());
    Word::of(0)
}
