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
    lang::{Flow, Machine, Ref, Vector, VectorVar, Word},
    list::Ahead,
    motion::{Acceleration, Progress},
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

/// [`push`], and then what [`sail`](super::motion::sail) or [`fall`](super::motion::fall) does, to the bit. That saves
/// seven loads for each particle. Unless it is `usually_damped`, drag is out of line.
#[inline(always)]
fn push_and_move<const D: usize, T>(
    m: &Machine,
    (job, source, usually_damped): (Ref<'_, Step>, Ref<'_, Source>, bool),
    first: Word,
    prepare: impl Fn(Vector<D>) -> T,
    change: impl Fn(T) -> Vector<D>,
) -> Word {
    let (progress, deadline) = (Progress::new(m, job, first), job.get(|it| &it.deadline));
    let (steady, mask) = (Acceleration::<D>::of(source), m.hold(link::NEXT));
    let is_damped = steady.loss & 1;
    m.repeat(|| {
        let slot = m.at::<Slot<D>>(progress.at.get());
        let (position, link) = (slot.vector(|it| &it.biased), slot.get(|it| &it.link));
        let (rare, next) = (link - deadline, progress.slots + (link & mask));
        let step = VectorVar::new(m, change(prepare(position)) + slot.vector(|it| &it.step));
        let sideways = |steady: &Acceleration<D>| Vector { y: Word::of(0), ..steady.gravity };
        if usually_damped {
            step.update(|step| steady.damped_if(step, is_damped) + sideways(&steady));
        } else {
            m.when(is_damped.non_zero(), || {
                let steady = Acceleration::of(source);
                step.update(|step| steady.damped(step) + sideways(&steady))
            });
        }
        let step = Vector { y: step.get().y + steady.gravity.y, ..step.get() };
        let position = position + step;
        slot.set_vector(|it| &it.step, step);
        slot.set_vector(|it| &it.biased, position);
        progress.go_on(rare | position.any(), next)
    });
    progress.filled.get()
}
