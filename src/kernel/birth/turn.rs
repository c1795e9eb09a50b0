//! Turning and scaling particles about their emitter: the newborn, and those that it carries.

use super::{
    super::{
        data::{Births, Source, Turn, WORLD, birth_flags::MOVING},
        lang::{Machine, Ref, Vector, VectorVar, Word},
    },
    Birth, each,
    heading::carry,
};

/// Births that are [`MOVING`] must have been launched as if they were not.
pub fn turn<const D: usize>(
    m: &Machine,
    job: Ref<'_, Births>,
    turn: Ref<'_, Turn>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let rows: [Vector<D>; D] = core::array::from_fn(|row| turn.vector(|it| &it.matrix[row]));
    // Each product is rounded to the nearest, since an aura is turned in every tick of its life.
    let times = |part: Word, cell: Word| {
        let [low, high] = part.wide(cell);
        (high << 8) + (low.down(23) + 1).down(1)
    };
    let apply = |vector: Vector<D>| Vector::<D>::from_fn(|row| vector.zip(rows[row], times).sum());
    each::<D, true>(m, job, first, |Birth { slot, late, .. }| {
        let center = source.vector(|it| &it.anchors[0]) + Vector::splat(WORLD);
        let lag = source.vector::<D, 3>(|it| &it.motion.lag);
        let place = VectorVar::new(m, apply(slot.vector(|it| &it.biased) - center) + center);
        let step = VectorVar::new(m, apply(slot.vector(|it| &it.step) + lag) - lag);
        m.when(job.get(|it| &it.flags).has(MOVING), || carry(source, late, &place, &step));
        slot.set_vector::<D, D>(|it| &it.biased, place.get());
        slot.set_vector(|it| &it.step, step.get());
    })
}
