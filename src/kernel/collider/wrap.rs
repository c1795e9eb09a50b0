//! Weather that follows the camera.

use super::super::{
    data::{Source, Step, WORLD, Zone},
    lang::{Machine, Ref, Word},
    list,
};

/// Brings each particle that is outside the zone's box, which is about the emitter, back in at the other
/// side. An axis whose half extent is zero is open.
pub fn wrap<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    zone: Ref<'_, Zone>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let half = zone.vector::<D, 3>(|it| &it.shape);
    let least = zone.vector(|it| &it.center) + source.vector(|it| &it.anchors[0]) - half;
    // An open axis gets the widest span, which holds everything.
    let span = half.map(|half| (half << 1) - half.below(1));
    list::each::<D>(m, job.get(|it| &it.slots), first, |slot, _| {
        let inside = slot.vector(|it| &it.biased) - least;
        for axis in 0..D {
            let (inside, span) = (inside.get(axis), span.get(axis));
            m.when(span.below(inside).non_zero(), || {
                let (sign, magnitude) = (inside.sign(), inside.magnitude());
                let rest = magnitude - span * (magnitude / span);
                let biased = least.get(axis) + (rest ^ sign) + (span & sign);
                // At the world's edge the box sticks out of it.
                let place = (biased - WORLD).max(-WORLD).min(WORLD - 1);
                slot.set(|it| &it.biased[axis], place + WORLD);
            });
        }
        Ok(())
    })
}
