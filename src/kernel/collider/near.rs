//! Quick tests that most paths fail, so that few need the exact one. Each kernel marks the particles whose
//! last step may have met its collider.

use super::super::{
    data::{Slot, Source, Step, Zone, link},
    lang::{Machine, Ref, Vector, Word},
    list,
};

/// `test` is given a particle and its offset from the zone's center, and is negative for one that is near.
#[inline(always)]
fn mark<'m, const D: usize>(
    m: &'m Machine,
    (job, zone, source): (Ref<'_, Step>, Ref<'_, Zone>, Ref<'_, Source>),
    first: Word,
    test: impl Fn(Ref<'m, Slot<D>>, Vector<D>) -> Word,
) -> Word {
    let center = zone.vector(|it| &it.center) + source.vector(|it| &it.anchors[1]);
    list::each::<D>(m, job.get(|it| &it.slots), first, |slot, link| {
        m.when(test(slot, slot.vector(|it| &it.biased) - center).negative(), || {
            slot.set(|it| &it.link, link | link::NEAR as i32);
        });
        Ok(())
    })
}

/// Negative unless a step of this `reach`, which ended at `offset`, was outside a box on some axis.
#[inline(always)]
fn meets<const D: usize>(offset: Vector<D>, reach: Vector<D>, half: Vector<D>) -> Word {
    let gaps = offset.map(Word::magnitude) - reach - half;
    if D == 2 { gaps.x & gaps.y } else { gaps.x & gaps.y & gaps.z }
}

/// The box around the path meets it.
pub fn cuboid<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    zone: Ref<'_, Zone>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let half = zone.vector::<D, 3>(|it| &it.shape).map(|half| half + 2);
    mark::<D>(m, (job, zone, source), first, |slot, offset| {
        meets(offset, slot.vector(|it| &it.step).map(Word::magnitude), half)
    })
}

/// A path that enters it ends within the root of the radius squared plus its own length squared.
pub fn sphere<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    zone: Ref<'_, Zone>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let radius = zone.get(|it| &it.shape[0]) + 2;
    mark::<D>(m, (job, zone, source), first, |slot, offset| {
        let reach = slot.vector::<D, D>(|it| &it.step).map(Word::magnitude);
        let test = m.var(meets(offset, reach, Vector::splat(radius)));
        m.when(test.get().negative(), || {
            // A square in whole units rounds down, hence the margin.
            let square = |length: Word| length.high(length);
            test.set(offset.map(square).sum() - square(radius) - square(reach.sum()) - 2);
        });
        test.get()
    })
}
