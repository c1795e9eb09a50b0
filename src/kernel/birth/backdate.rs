//! Births part way through a tick.

use super::{
    super::{
        data::{Births, Source, Tables, birth_flags::SWERVES, seed::LATENESS_IN_X},
        lang::{Machine, Ref, Vector, VectorVar, Word},
    },
    Birth, each,
};

/// Winds a particle back from its birthplace, so that a whole tick's move leaves it as far on as its part of the
/// tick would. That is why a jet has no clumps at a low tick rate.
#[inline(always)]
pub fn wind_back<const D: usize>(
    m: &Machine,
    source: Ref<'_, Source>,
    (late, flags): (Word, Word),
    place: &VectorVar<D>,
    step: &VectorVar<D>,
) {
    // In 256ths, which makes each multiply as quick as one can be.
    let (motion, late) = (source.part(|it| &it.motion), (late + 255).down(8));
    let share = |change: Word| (late * (change >> 2)) >> 6;
    let fall = share(motion.get(|it| &it.gravity[1]));
    let Vector { x, y, z } = step.get();
    let mean = VectorVar::new(m, Vector { x, y: y + motion.get(|it| &it.lag[1]) - (fall >> 1), z });
    m.when(flags.has(SWERVES), || {
        let (drag, gravity) =
            (motion.get(|it| &it.drag) << 16, motion.vector::<D, 3>(|it| &it.gravity));
        let change = (Vector { y: Word::of(0), ..gravity }
            - step.get().map(|part| part.high(drag)))
        .map(share);
        let lag = Vector { y: Word::of(0), ..motion.vector(|it| &it.lag) };
        mean.update(|mean| mean + lag - change.map(|part| part >> 1));
        step.update(|step| step - change);
    });
    step.update(|step| Vector { y: step.y - fall, ..step });
    let (start, mask) =
        (place.get() - mean.get().map(|part| late * (part >> 8)), LATENESS_IN_X as i32);
    place.set(Vector { x: (start.x | mask) ^ (-late & mask), ..start });
}

/// [`wind_back`], for births that the game's code has seen at their birthplaces.
pub fn backdate<const D: usize>(
    m: &Machine,
    job: Ref<'_, Births>,
    _: Ref<'_, Tables>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    each::<D, true>(m, job, first, |Birth { slot, late, .. }| {
        let (place, step) = (
            VectorVar::<D>::new(m, slot.vector(|it| &it.biased)),
            VectorVar::new(m, slot.vector(|it| &it.step)),
        );
        wind_back(m, source, (late, job.get(|it| &it.flags)), &place, &step);
        slot.set_vector(|it| &it.biased, place.get());
        slot.set_vector(|it| &it.step, step.get());
    })
}
