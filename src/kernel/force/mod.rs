//! Forces that differ from place to place. The formulas are on `Force`. Each kernel adds to its particles'
//! steps, and uses the GTE.

pub mod attractor;
pub mod buoyancy;
pub mod custom;
pub mod dipole;
pub mod explosion;
pub mod orbit;
pub mod radial;
pub mod speed_limit;
pub mod surface;
pub mod turbulence;
pub mod vortex;

use super::{
    data::{Field, LOG_BITS, Slot, Source, Step, link},
    lang::{Flow, Machine, Ref, Vector, Word},
    list::Ahead,
};

/// A field's center among a stream's biased positions.
#[inline(always)]
fn center<const D: usize>(field: Ref<'_, Field>, source: Ref<'_, Source>) -> Vector<D> {
    let anchor = source.part(|it| &it.anchors[0]).plus(field.get(|it| &it.anchor));
    field.vector(|it| &it.center) + anchor.vector(|it| it)
}

/// The log of one of a field's strengths, as a change of step. It is held to a quarter of the longest step.
#[inline(always)]
fn log_strength(field: Ref<'_, Field>, source: Ref<'_, Source>, which: usize) -> Word {
    let log = field.get(|it| &it.log_strengths[which]) + source.get(|it| &it.motion.log_gain);
    log.min(26 << LOG_BITS)
}

/// Adds to each step what `change` makes of what `prepare` makes of the particle's biased position.
#[inline(always)]
fn push<const D: usize, T>(
    m: &Machine,
    job: Ref<'_, Step>,
    first: Word,
    prepare: impl Fn(Vector<D>) -> T,
    change: impl Fn(T) -> Flow<Vector<D>>,
) -> Word {
    let (slots, mask) = (job.get(|it| &it.slots), m.hold(link::NEXT));
    let at = m.var(slots + first);
    let (ahead, go_on) = (Ahead::new(m, m.at(at.get())), || at.get().differs_from(slots));
    let round = || {
        let (slot, prepared) = (m.at::<Slot<D>>(at.get()), prepare(ahead.position.get()));
        at.set(slots + (ahead.link.get() & mask));
        ahead.load(m, at.get(), slots);
        let step = slot.vector(|it| &it.step);
        slot.set_vector(|it| &it.step, step + change(prepared)?);
        Ok(go_on())
    };
    m.repeat_or(round, go_on);
    Word::of(0)
}
