//! `a = (strength (axis × u) - pull u) min(r / radius, radius / r)`.
//!
//! The first of the field's extras is zero if its axis is along y, which is much quicker, as is 2D.

use super::{
    super::{
        data::{Field, Source, Step},
        lang::{Machine, Ref, Vector, VectorVar, Word},
    },
    center, log_strength, push,
    radial::{Logs, Radial},
};

pub fn vortex<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    field: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let (logs, center) = (Logs::new(m), center::<D>(field, source));
    let [strength, pull] = [0, 1].map(|which| log_strength(field, source, which));
    let radius = field.get(|it| &it.log_radius);
    let is_tilted = if D == 2 { Word::of(0) } else { field.get(|it| &it.extras[0]) };
    let axis = || field.vector::<D, 3>(|it| &it.axis).map(|part| part << 16);
    push(
        m,
        job,
        first,
        |position| position - center,
        |offset| {
            let flat = VectorVar::new(
                m,
                if D == 2 { offset } else { Vector { y: Word::of(0), ..offset } },
            );
            m.when(is_tilted.non_zero(), || {
                let axis = axis();
                let height = offset.zip(axis, Word::high).sum();
                flat.set(offset - axis.map(|part| height.high(part) << 4));
            });
            let outward = Radial::of(logs, flat.get());
            let share = -(outward.log_length - radius).magnitude() - outward.log_scaled;
            let scale = |log: Word, which: usize| {
                let (mantissa, shift) = logs.split(log + share);
                logs.times(
                    outward.scaled,
                    mantissa ^ field.get(|it| &it.signs[which]),
                    shift.min(31),
                )
            };
            let (out, pulled) = (scale(strength, 0), scale(pull, 1));
            let zero = Word::of(0);
            let round = if D == 2 {
                Vector::new(-out.y, out.x, zero)
            } else {
                Vector::new(out.z, zero, -out.x)
            };
            let round = VectorVar::new(m, round);
            m.when(is_tilted.non_zero(), || {
                let (axis, out) = (axis(), out.map(|part| part << 2));
                let term = |a: usize, b: usize| out.get(b).high(axis.get(a));
                round.set(Vector::from_fn(|it| term(it + 1, it + 2) - term(it + 2, it + 1)));
            });
            Ok(round.get() - pulled)
        },
    )
}
