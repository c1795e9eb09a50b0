//! `v = v min(1, limit / |v|)`.

use super::{
    super::{
        data::{Field, Source, Step},
        lang::{Machine, Ref, VectorVar, Word},
        list,
        motion::{Acceleration, dither},
    },
    radial::{Logs, Radial},
};

/// The limit comes after every other force, so this kernel also applies gravity and drag.
pub fn speed_limit<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    _: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let (logs, limit) = (Logs::new(m), source.get(|it| &it.motion.log_limit));
    let steady = Acceleration::<D>::of(source);
    list::each::<D>(m, job.get(|it| &it.slots), first, |slot, _| {
        let step = VectorVar::new(m, slot.vector(|it| &it.step));
        m.when(steady.loss.non_zero(), || {
            step.update(|step| steady.damped_fairly(step, dither(job)))
        });
        let step = step.get() + steady.gravity;
        slot.set_vector(|it| &it.step, step);
        let radial = Radial::of(logs, step);
        m.skip_if((radial.log_length - limit).not_positive())?;
        let (mantissa, shift) = logs.split(limit - radial.log_scaled);
        slot.set_vector(|it| &it.step, logs.times(radial.scaled, mantissa, shift.min(31)));
        Ok(())
    })
}
