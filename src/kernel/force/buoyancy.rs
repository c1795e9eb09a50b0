//! `a = s (lift UP - drag v)`, where `s = (p.y - surface) / depth`, held to 0..=1.
//!
//! The field's strengths are the lift and the drag, and the first of its extras is the depth.

use super::{
    super::{
        data::{Field, LOG_BITS, Source, Step},
        lang::{Machine, Ref, Vector, Word},
        list,
    },
    center, log_strength,
    radial::Logs,
};

pub fn buoyancy<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    field: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let (logs, surface) = (Logs::new(m), center::<D>(field, source).y);
    let (depth, sign) = (field.get(|it| &it.extras[0]), field.get(|it| &it.signs[0]));
    let lift = (logs.power(log_strength(field, source, 0)) ^ sign) - sign;
    // A share with 30 fractional bits. It can take no more than all of a step.
    let drag = field.get(|it| &it.log_strengths[1]) + source.get(|it| &it.motion.log_drag_gain);
    let drag = logs.power((drag + (14 << LOG_BITS)).min(30 << LOG_BITS)).min(1 << 30);
    let spare = m.leading_zeros(depth);
    let inverse = Word::of(1 << 30) / (depth << spare).down(16);
    list::each::<D>(m, job.get(|it| &it.slots), first, |slot, _| {
        let below = slot.get(|it| &it.biased[1]) - surface;
        m.skip_if(below.not_positive())?;
        let (step, lift, drag) = (slot.vector::<D, D>(|it| &it.step), m.var(lift), m.var(drag));
        m.when((below - depth).negative(), || {
            let share = (below << spare).down(16) * inverse;
            [&lift, &drag].into_iter().for_each(|whole| whole.update(|it| it.high(share) << 2));
        });
        let step = step.map(|part| part - (part << 2).high(drag.get()));
        slot.set_vector(|it| &it.step, Vector { y: step.y - lift.get(), ..step });
        Ok(())
    })
}
