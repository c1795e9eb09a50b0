//! `a = -strength sign(d) ∇d`, for a sphere. Other shapes have no kernel.

use super::{
    super::{
        data::{Field, Source, Step},
        lang::{Machine, Ref, Word},
    },
    center, log_strength, push,
    radial::{Logs, Radial},
};

pub fn sphere<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    field: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let (logs, center) = (Logs::new(m), center::<D>(field, source));
    let (strength, sign) = (log_strength(field, source, 0), field.get(|it| &it.signs[0]));
    let radius = field.get(|it| &it.log_radius);
    push(
        m,
        job,
        first,
        |position| center - position,
        |offset| {
            let inward = Radial::of(logs, offset);
            let is_inside = (inward.log_length - radius).sign();
            Ok(logs.scale_or_nothing(inward.scaled, strength - inward.log_scaled, sign ^ is_inside))
        },
    )
}
