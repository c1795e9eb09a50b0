//! `a = strength (sin Y + cos Z, sin Z + cos X, sin X + cos Y) / 2`.
//!
//! The field's extras are 2^46 over its size, and its turns in a tick with 30 fractional bits.

use super::{
    super::{
        data::{Field, LOG_BITS, Source, Step, WORLD},
        lang::{Machine, Ref, Vector, Word},
        list::Circle,
    },
    log_strength, push, push_and_move,
    radial::Logs,
};

pub fn turbulence<const D: usize, const MOVES: bool>(
    m: &Machine,
    job: Ref<'_, Step>,
    field: Ref<'_, Field>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let (logs, circle, frequency) = (Logs::new(m), Circle::new(m), field.get(|it| &it.extras[0]));
    let (mantissa, shift) = logs.split(log_strength(field, source, 0) - (13 << LOG_BITS));
    let (mantissa, shift) = (mantissa ^ field.get(|it| &it.signs[0]), shift.min(31));
    // Four turns fill a word, so the pattern does not jump when the clock wraps. Angles below are in 2^14ths.
    let turns = job.get(|it| &it.ticks) * field.get(|it| &it.extras[1]);
    let drift = Vector::<D>::new(turns.down(16), turns.down(18) - turns.down(16), turns.down(17));
    let origin = source.vector(|it| &it.anchors[1]) + Vector::splat(m.hold(WORLD as u32));
    let phase = drift.zip(origin, |drift, origin| drift + 8 - frequency.high(origin));
    let turns = |position: Vector<D>| position.map(|part| frequency.high(part));
    let gust = |turns: Vector<D>| {
        let wave = |axis| circle.sin_cos((turns.get(axis) + phase.get(axis)) >> 3);
        let (x, y) = (wave(0), wave(1));
        let wave = if D == 2 {
            Vector::new(y.0 << 1, x.1 << 1, Word::of(0))
        } else {
            let z = wave(2);
            Vector::new(y.0 + z.1, z.0 + x.1, x.0 + y.1)
        };
        logs.times(wave, mantissa, shift)
    };
    if MOVES {
        // Without drag, nothing would follow its swirls.
        push_and_move(m, (job, source, true), first, turns, gust)
    } else {
        push(m, job, first, turns, |turns| Ok(gust(turns)))
    }
}
