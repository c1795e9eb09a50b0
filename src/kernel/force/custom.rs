//! The game's own force is a function. These go before and after it, for a batch of particles.

use super::super::{
    data::{Probes, Slot, Source, Tables, WORLD, link, seed},
    lang::{Machine, Ref, Vector, VectorVar, Word},
    list::lateness,
};

/// Runs `work` on each particle, with its link and its probe. Returns the link from the last.
#[inline(always)]
fn each<const D: usize>(
    m: &Machine,
    job: Ref<'_, Probes>,
    first: Word,
    work: impl Fn(Ref<'_, Slot<D>>, Word, Ref<'_, [i32; 9]>),
) -> Word {
    let (slots, mask, next) = (job.get(|it| &it.slots), m.hold(link::NEXT), m.var(first));
    let probe = m.var(job.address() + core::mem::offset_of!(Probes, probes) as i32);
    let end = probe.get() + job.get(|it| &it.count) * 36;
    m.repeat(|| {
        let slot = m.at::<Slot<D>>(slots + next.get());
        let link = slot.get(|it| &it.link);
        next.set(link & mask);
        work(slot, link, m.at(probe.get()));
        probe.update(|probe| probe + 36);
        Ok(probe.get().differs_from(end))
    });
    next.get()
}

pub fn probe<const D: usize>(
    m: &Machine,
    job: Ref<'_, Probes>,
    effect: Ref<'_, Tables>,
    source: Ref<'_, Source>,
    first: Word,
) -> Word {
    let origin = source.vector::<D, 3>(|it| &it.anchors[1]) + Vector::splat(m.hold(WORLD as u32));
    let (lag, factor) = (source.vector::<D, 3>(|it| &it.motion.lag), job.get(|it| &it.to_velocity));
    let (clock, time, tick) =
        (job.get(|it| &it.clock), job.get(|it| &it.time), job.get(|it| &it.tick_length));
    let stride = job.get(|it| &it.records.stride);
    each::<D>(m, job, first, |slot, link, probe| {
        let traits = slot.get(|it| &it.traits);
        let lifetime =
            effect.part(|it| &it.lifetimes).plus(traits & seed::LIFETIME as i32).load_half();
        let (lifetime, seed) = (m.var(lifetime), m.var(traits));
        m.when(stride.non_zero(), || {
            let records = job.get(|it| &it.spare) + job.get(|it| &it.records.start);
            seed.update(|traits| m.at::<i32>(records + stride * (traits & 0xFFFF)).load());
            lifetime.set(seed.get().down(16));
        });
        let step = VectorVar::new(m, slot.vector(|it| &it.step) + lag);
        // One at rest has no lag, and one that is stuck has no step.
        m.when(link.has(2), || {
            step.update(|step| (step - lag).map(|part| part & ((link & 1) - 1)))
        });
        let velocity = step.get().map(|part| {
            let [low, high] = part.wide(factor);
            low.down(16) | high << 16
        });
        let position = slot.vector(|it| &it.biased) - origin;
        let age = ((lifetime.get() + lateness(seed.get())
            - (link + clock).down(link::EXPIRY_SHIFT as i32))
        .max(0)
            << 16)
            .high(tick);
        let words = [
            position.x,
            position.y,
            position.z,
            velocity.x,
            velocity.y,
            velocity.z,
            age,
            seed.get() & 0xFFFF,
            time,
        ];
        words.into_iter().enumerate().for_each(|(index, word)| probe.set(|it| &it[index], word));
    })
}

pub fn push<const D: usize>(
    m: &Machine,
    job: Ref<'_, Probes>,
    _: Ref<'_, Tables>,
    _: Ref<'_, Source>,
    first: Word,
) -> Word {
    // An odd gain keeps a product from being whole, so that this rounds towards zero.
    let gain = job.get(|it| &it.gain) | 1;
    each::<D>(m, job, first, |slot, _, probe| {
        let change = probe.vector::<D, 9>(|it| it).map(|part| part.high(gain) - part.sign());
        slot.set_vector(|it| &it.step, slot.vector(|it| &it.step) + change);
    })
}
