//! Planes and rooms. Nothing can pass through them, so the end of a path tells all. Particles come to rest on
//! them in great numbers, so these kernels do the bouncing too where the job allows it. Otherwise they only
//! mark, as those in `near` do.

use super::{
    super::{
        data::{Contact, SKIN, Slot, Source, Step, Zone, link},
        lang::{Flow, Machine, Ref, Vector, VectorVar, Word},
        list,
    },
    bounce::{Body, Surface},
};

/// Runs `bounce`, which gives a contact, on a particle that has gone through. One that may have met something
/// else first is only marked.
#[inline(always)]
fn collide<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    (slot, link): (Ref<'_, Slot<D>>, Word),
    position: Vector<D>,
    bounce: impl FnOnce(&Body<'_, D>, Word) -> Word,
) -> Flow {
    m.skip_if(((link & link::CONTACT as i32) ^ Contact::Stuck as i32).zero())?;
    slot.set(|it| &it.link, link | link::NEAR as i32);
    m.skip_if(((link & link::NEAR as i32) | job.get(|it| &it.may_bounce).below(1)).non_zero())?;
    let (position, step) =
        (VectorVar::new(m, position), VectorVar::new(m, slot.vector(|it| &it.step)));
    let contact =
        bounce(&Body { position: &position, step: &step }, link & link::WAS_TOUCHING as i32);
    // One that would be pushed out of the world stays as it was, and marked.
    m.skip_if(position.get().any().negative())?;
    slot.set(|it| &it.link, link | contact);
    slot.set_vector(|it| &it.biased, position.get());
    slot.set_vector(|it| &it.step, step.get());
    Ok(())
}

/// The zone's shape is the plane's normal.
pub fn plane<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    zone: Ref<'_, Zone>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let center = zone.vector(|it| &it.center) + source.vector(|it| &it.anchors[1]);
    let normal = zone.vector::<D, 3>(|it| &it.shape);
    // A level floor holds a particle exactly, and needs no skin.
    let skin = Word::of(0).below(normal.x | normal.z) * SKIN;
    list::each::<D>(m, job.get(|it| &it.slots), first, |slot, link| {
        let position = slot.vector(|it| &it.biased);
        let quarters = (position - center).zip(normal, Word::high).sum();
        m.try_when(quarters.negative(), || {
            let depth = (-quarters).min(1 << 26) << 2;
            collide(m, job, (slot, link), position, |body, before| {
                let surface = Surface::Facing(normal, job.part(|it| &it.rebound), source);
                body.bounce(m, surface, depth + skin, before).0
            })
        })
    })
}

pub fn room<const D: usize>(
    m: &Machine,
    job: Ref<'_, Step>,
    zone: Ref<'_, Zone>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let half = zone.vector::<D, 3>(|it| &it.shape);
    let center = zone.vector(|it| &it.center) + source.vector(|it| &it.anchors[1]);
    let (least, most) = (center - half, center + half);
    list::each::<D>(m, job.get(|it| &it.slots), first, |slot, link| {
        let position = slot.vector(|it| &it.biased);
        m.try_when(((position - least).any() | (most - position).any()).negative(), || {
            collide(m, job, (slot, link), position, |body, before| {
                let contact = m.var(Contact::Resting as i32);
                // A corner takes a round for each of its sides.
                m.repeat(|| {
                    let outside = body.position.get() - least;
                    let beyond = body.position.get() - most;
                    let outside =
                        outside.zip(beyond, |low, high| (low & low.sign()) | (high & !high.sign()));
                    m.leave_if(outside.any().zero())?;
                    let (x, y) = (outside.x.below(1), outside.y.below(1));
                    let face = Vector::<D>::new(outside.x & -y, outside.y, outside.z & -(x & y));
                    let normal = face.map(|part| (part.less(0) - Word::of(0).less(part)) << 30);
                    let depth = face.any().magnitude().min(1 << 28) - face.any().sign();
                    let surface = Surface::Facing(normal, job.part(|it| &it.rebound), source);
                    let new = body.bounce(m, surface, depth, before).0;
                    contact.update(|contact| contact.min(new));
                    Ok(depth.non_zero())
                });
                contact.get()
            })
        })
    })
}
