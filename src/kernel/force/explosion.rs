//! `a = u strength max(0, 1 - r / radius)`.

use super::{
    super::{
        data::{Field, Source, Step},
        lang::{Machine, Ref, Word},
    },
    center, log_strength, push,
    radial::{Logs, Radial},
};

pub fn explosion<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    field: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let (logs, center) = (Logs::new(m), center::<D>(field, source));
    let (strength, sign) = (log_strength(field, source, 0), field.get(|it| &it.signs[0]));
    let radius = field.get(|it| &it.log_radius);
    // It is the offset times `strength / r - strength / radius`, and the second of those never changes.
    let (at_edge, edge_shift) = logs.split(strength - radius);
    push(
        m,
        job,
        first,
        |position| position - center,
        |offset| {
            let outward = Radial::of(logs, offset);
            m.skip_if((outward.log_length - radius).not_negative())?;
            let (here, shift) = logs.split(strength - outward.log_scaled);
            m.skip_if(shift.below(32).zero())?;
            let less = at_edge >> (edge_shift + outward.doublings - shift).min(31);
            Ok(logs.times(outward.scaled, (here - less) ^ sign, shift))
        },
    )
}
