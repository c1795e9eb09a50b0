//! `a = strength min(1, (radius / r)³) (3 (axis · u) u - axis) / 2`.

use super::{
    super::{
        data::{Field, LOG_BITS, Source, Step},
        lang::{Machine, Ref, Word},
    },
    center, log_strength, push,
    radial::{Logs, Radial},
};

pub fn dipole<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    field: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let (logs, center) = (Logs::new(m), center::<D>(field, source));
    let strength = log_strength(field, source, 0) - (14 << LOG_BITS);
    let (radius, axis) = (field.get(|it| &it.log_radius), field.vector::<D, 3>(|it| &it.axis));
    push(
        m,
        job,
        first,
        |position| position - center,
        |offset| {
            let outward = Radial::of(logs, offset);
            let facing = outward.scaled.zip(axis, |part, axis| part * axis).sum() >> 15;
            // That was with the scaled offset in place of `u`, and so is this, which takes out its length twice.
            let (inverse, shift) = logs.split(Word::of(27 << LOG_BITS) - (outward.log_scaled << 1));
            let factor = ((facing + (facing << 1)) * inverse) >> shift;
            let along = logs.times(outward.scaled, factor, Word::of(13));
            let near = outward.log_nearness(radius);
            let line = along - axis.map(|part| part >> 1);
            Ok(logs.scale_or_nothing(
                line,
                strength + near + (near << 1),
                field.get(|it| &it.signs[0]),
            ))
        },
    )
}
