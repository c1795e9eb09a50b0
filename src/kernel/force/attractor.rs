//! `a = -u strength min(1, (radius / r)²)`.

use super::{
    super::{
        data::{Field, Source, Step},
        lang::{Machine, Ref, Word},
    },
    center, log_strength, push, push_and_move,
    radial::{Logs, Radial},
};

pub fn attractor<const D: usize, const MOVES: bool>(
    m: &Machine,
    job: Ref<'_, Step>,
    field: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let (logs, center) = (Logs::new(m), center::<D>(field, source));
    let (strength, sign) = (log_strength(field, source, 0), field.get(|it| &it.signs[0]));
    let radius = field.get(|it| &it.log_radius);
    let pull = |offset| {
        let inward = Radial::of(logs, offset);
        let log = strength - inward.log_scaled + (inward.log_nearness(radius) << 1);
        logs.scale_or_nothing(inward.scaled, log, sign)
    };
    if MOVES {
        push_and_move(m, (job, source, false), first, |position| center - position, pull)
    } else {
        push(m, job, first, |position| center - position, |offset| Ok(pull(offset)))
    }
}
