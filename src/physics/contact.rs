//! What one particle does where its path meets a surface.

#![allow(unsafe_code)]

use super::{mover::Mover, overlap::Overlap};
use crate::{
    compile::{Reaction, ReactionKind},
    effect::Trigger,
    kernel::{
        BOUNCE,
        data::{Contact, Impact, Slot, WORLD},
    },
    machine::Machine,
    math::{Raw, scalar},
    stream::{At, EventKind, Floor, Obstacle, Stream},
};

/// The longest step, and the greatest depth, that a bounce can take.
const LIMIT: i32 = 1 << 28;

/// A particle in the middle of colliding, in the world's space.
#[derive(Clone, Copy)]
pub struct Body<const D: usize> {
    pub position: Raw<D>,
    pub step: Raw<D>,
    pub contact: Contact,
    /// Its slot's link.
    pub link: u32,
}

impl<const D: usize> Body<D> {
    #[inline(always)]
    pub fn of(slot: &Slot<D>, stream: &Stream<D>) -> Self {
        let (position, step) = (stream.in_world(slot.position()), Raw(slot.step).clamp(LIMIT));
        Self { position, step, contact: Contact::Free, link: slot.link }
    }

    /// Bounces it out of `overlap`. Returns whether that counts as a hit.
    #[inline(never)]
    pub fn bounce(&mut self, overlap: Overlap<D>, reaction: &Reaction, stream: &Stream<D>) -> bool {
        let mut impact = Impact {
            position: self.position.resize().0,
            step: self.step.resize().0,
            normal: overlap.normal.map(|part| part << 14).resize().0,
            depth: overlap.depth.min(LIMIT) + overlap.skin(),
            contact: self.link,
        };
        // SAFETY: this kernel uses nothing but its arguments.
        let is_hit = unsafe {
            BOUNCE[D - 2].run(&Machine::new(), &mut impact, &reaction.rebound, &stream.source, 0)
        };
        (self.position, self.step) = (
            Raw(impact.position).resize().clamp_to_world(),
            Raw(impact.step).resize().clamp(LIMIT),
        );
        self.contact = Contact::of(impact.contact);
        is_hit != 0
    }

    #[inline(always)]
    pub fn stick(&mut self, position: Raw<D>) {
        (self.position, self.step, self.contact) = (position, Raw::ZERO, Contact::Stuck);
    }
}

/// Where a particle ran into something, and the step that it came in with.
#[derive(Clone, Copy)]
pub struct Hit<const D: usize> {
    pub position: Raw<D>,
    pub normal: Raw<D>,
    pub step: Raw<D>,
    pub obstacle: Obstacle,
}

impl<const D: usize> Mover<'_, D> {
    #[inline(always)]
    pub fn watches_hits(&self) -> bool {
        self.reader.program.watches(Trigger::Hit)
    }

    /// Stores a collision's result, and reports its hit.
    #[inline(always)]
    pub fn commit(&mut self, at: At, body: &Body<D>, hit: Option<Hit<D>>) {
        let (watches, origin, slot) =
            (self.watches_hits(), self.reader.stream.origin(), at.of_mut(self.slots));
        if let Some(Hit { position, normal, step, obstacle }) = hit.filter(|_| watches) {
            slot.set_position(position - origin);
            slot.step = step.0;
            self.observer.note(&EventKind::Hit { normal: normal.vector(), obstacle }, at, slot);
        }
        slot.set_position((body.position - origin).clamp_to_world());
        slot.step = body.step.0;
        slot.set_contact(body.contact);
    }
}

/// The one [`HitFloor`](super::HitFloor).
pub fn hit_floor<const D: usize>(mover: &mut Mover<'_, D>, at: At) -> bool {
    let stream = mover.reader.stream;
    let Some(floor) = &stream.floor else { return false };
    let (slot, normal) = (at.of(mover.slots), Raw::<D>::along(1, -scalar::ONE));
    let height = stream.source.motion.floor.height.max(0);
    // With 31 fractional bits.
    let past = scalar::ratio(slot.biased[1] - height, slot.step[1]).min(scalar::ONE - 1) << 15;
    let back =
        |axis: usize| slot.biased[axis].wrapping_sub(scalar::high(slot.step[axis], past) << 1);
    let met = Raw::<D>::from_fn(|axis| if axis == 1 { height } else { back(axis) });

    let obstacle = Obstacle::Collider(floor.id);
    if floor.reaction.kind == ReactionKind::Bounce {
        bounce_off_floor(
            mover,
            at,
            floor,
            &Hit { position: met, normal, step: Raw(slot.step), obstacle },
        );
        return false;
    }
    let (watches, slot) = (mover.watches_hits(), at.of_mut(mover.slots));
    slot.biased = met.0;
    if watches {
        mover.observer.note(&EventKind::Hit { normal: normal.vector(), obstacle }, at, slot);
    }
    slot.step = [0; D];
    slot.set_contact(Contact::Stuck);
    floor.reaction.kind == ReactionKind::Kill
}

/// The `hit`'s position is as a slot has it.
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
fn bounce_off_floor<const D: usize>(mover: &mut Mover<'_, D>, at: At, floor: &Floor, hit: &Hit<D>) {
    let stream = mover.reader.stream;
    let mut body = Body::of(at.of(mover.slots), stream);
    let overlap = Overlap { normal: hit.normal, depth: body.position.get(1) - floor.height };
    let is_hit = body.bounce(overlap, &floor.reaction, stream);
    let position = hit.position.map(|part| part.wrapping_sub(WORLD)) + stream.origin();
    mover.commit(at, &body, is_hit.then_some(Hit { position, ..*hit }));
}
