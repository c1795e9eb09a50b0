//! The stages that follow colliding and dying.

#![allow(unsafe_code)]

use crate::{
    kernel::{
        ColliderKernel, TrailKernel,
        data::{Records, Slot, Step, WORLD, Zone},
    },
    machine::{Machine, Memory},
    math::Vector,
    stream::{self, At, Stream},
};

/// Keeps particles within `half` of their emitter.
#[inline(always)]
pub fn wrap<const D: usize>(
    kernel: ColliderKernel,
    half: Vector,
    stream: &Stream<D>,
    slots: &mut [Slot<D>],
    job: &mut Step,
) {
    if let (m, first @ Some(_)) = (Machine::new(), stream.particles.head()) {
        job.slots = stream::lend(&m, slots);
        let zone = Zone { center: [WORLD; 3], shape: half.bits() };
        // SAFETY: the slots are on loan, and the stream's list is in them.
        unsafe { kernel.run(&m, job, &zone, &stream.source, At::bits(first)) };
    }
}

/// Adds each particle's position to its trail.
#[inline(always)]
pub fn remember<const D: usize>(
    kernel: TrailKernel,
    (records, spare): (&Records, &mut [u32]),
    stream: &mut Stream<D>,
    slots: &mut [Slot<D>],
    job: &mut Step,
) {
    let next = stream.ring_head + 4 * D as u32;
    stream.ring_head = if next == records.stride - records.ring { 0 } else { next };
    if let (m, first @ Some(_)) = (Machine::new(), stream.particles.head()) {
        (job.slots, job.spare, job.ring_head) =
            (stream::lend(&m, slots), m.lend_mut(Memory::Spare, spare), stream.ring_head);
        // SAFETY: the slots and the spare words are on loan, the stream's list is in the first, and each of its
        // particles has a record in the second.
        unsafe { kernel.run(&m, job, records, &stream.source, At::bits(first)) };
    }
}
