//! Moving a stream, and settling the particles that its kernel sets aside.

#![allow(unsafe_code)]

use crate::{
    compile::Reaction,
    effect::Trigger,
    kernel::{
        MotionKernel,
        data::{ASIDE, Field, Slot, Source, Step, link},
    },
    machine::Machine,
    stream::{self, At, Cause, EventKind, List, Reader, Stream},
};

use core::mem::MaybeUninit;

/// Sees to a particle that has gone through its stream's one floor. Returns whether that kills it.
pub type HitFloor<const D: usize> = fn(&mut Mover<'_, D>, At) -> bool;
/// What is told of the things that an effect watches.
pub trait Observer<const D: usize> {
    /// The particle is as it should be reported.
    fn note(&mut self, kind: &EventKind, at: At, slot: &Slot<D>);
}

/// The job for the tick that begins when the clock reads `ticks`.
#[inline(always)]
pub fn new_step(ticks: u32) -> Step {
    let aside = [MaybeUninit::uninit(); ASIDE];
    let (deadline, rebound) =
        (ticks.wrapping_add(2) << link::EXPIRY_SHIFT, Reaction::IGNORE.rebound);
    Step { slots: 0, deadline, ticks, spare: 0, ring_head: 0, may_bounce: 0, rebound, aside }
}

/// Runs a motion kernel from `first` on, and returns how many particles it set aside.
#[inline(always)]
pub fn advance<const D: usize>(
    kernel: Option<MotionKernel>,
    (source, field): (&Source, &Field),
    slots: &mut [Slot<D>],
    job: &mut Step,
    first: At,
) -> usize {
    let (m, Some(kernel)) = (Machine::new(), kernel) else { return 0 };
    job.slots = stream::lend(&m, slots);
    // SAFETY: the slots are on loan, and `first` is in them.
    unsafe { kernel.run(&m, job, field, source, At::bits(Some(first))) as usize / 4 }
}

/// Takes out the `count` particles that [`advance`] set aside, where that can only have been to die.
#[inline(always)]
pub fn bury<const D: usize>(
    alive: &mut List,
    slots: &mut [Slot<D>],
    job: &Step,
    count: usize,
) -> List {
    // SAFETY: the kernel filled in so many, each with a link or with zero.
    let previous = |aside: &MaybeUninit<u32>| unsafe { At::from_bits(aside.assume_init()) };
    alive.take_after(slots, job.aside[..count.min(ASIDE)].iter().rev().map(previous))
}

/// [`bury`], for a stream whose `kernel` has set aside all that it can and stopped. It moves the rest too.
#[cold]
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn bury_many<const D: usize>(
    (stream, kernel): (&mut Stream<D>, Option<MotionKernel>),
    slots: &mut [Slot<D>],
    job: &mut Step,
) -> List {
    let (mut rest, mut dead, mut count) =
        (core::mem::take(&mut stream.particles), List::EMPTY, ASIDE);
    while rest.len() != 0 {
        // SAFETY: a kernel that has stopped has filled in all, each with a link or with zero.
        let before_last = (count == ASIDE)
            .then(|| unsafe { At::from_bits(job.aside[ASIDE - 1].assume_init()) })
            .flatten();
        let last = before_last.and_then(|at| at.of(slots).next());
        let moved = rest.iter(slots).zip(1..).find(|&(at, _)| Some(at) == last);
        let mut front = if let Some((last, length)) = moved {
            rest.split_front(slots, last, length)
        } else {
            core::mem::take(&mut rest)
        };
        let more = bury(&mut front, slots, job, count);
        dead.append(slots, more);
        stream.particles.append(slots, front);
        count = rest
            .head()
            .map_or(0, |first| advance(kernel, (&stream.source, &stream.field), slots, job, first));
    }
    dead
}

/// One stream's tick, for the particles that need more than a kernel can do.
pub struct Mover<'m, const D: usize> {
    pub reader: Reader<'m, D>,
    pub slots: &'m mut [Slot<D>],
    /// The stream's own list is out of date until this is put back.
    pub alive: List,
    pub dead: List,
    pub observer: &'m mut dyn Observer<D>,
    pub hit_floor: Option<HitFloor<D>>,
}

impl<const D: usize> Mover<'_, D> {
    /// Settles the `count` particles that [`advance`] set aside, and moves any that it did not get to.
    #[inline(never)]
    pub fn settle(&mut self, source: &Source, job: &mut Step, mut count: usize) {
        // The last one that was set aside, and the last that is still alive up to there.
        let (mut last, mut survivor) = (None, None);
        loop {
            for aside in job.aside.iter().take(count) {
                // SAFETY: the kernel filled in so many, each with a link or with zero.
                let before = unsafe { At::from_bits(aside.assume_init()) };
                let previous = if before.is_none() || before == last { survivor } else { before };
                let Some(at) = self.after(previous) else { return };
                let slot = at.of_mut(self.slots);
                let (is_due, is_marked) =
                    ((slot.link.wrapping_sub(job.deadline) as i32) < 0, slot.take_mark());
                let cause = if !slot.is_in_world() {
                    Some(Cause::Edge)
                } else if is_marked && self.hit_floor.is_some_and(|hit_floor| hit_floor(self, at)) {
                    Some(Cause::Collider)
                } else {
                    is_due.then_some(Cause::Age)
                };
                (last, survivor) = (Some(at), self.conclude(previous, at, cause));
            }
            let Some(next) = self.after(survivor).filter(|_| count == ASIDE) else { return };
            count = advance(
                self.reader.stream.motion,
                (source, &self.reader.stream.field),
                self.slots,
                job,
                next,
            );
        }
    }

    #[inline(always)]
    fn after(&self, previous: Option<At>) -> Option<At> {
        previous.map_or(self.alive.head(), |previous| previous.of(self.slots).next())
    }

    /// Kills the particle if there is a `cause`. Returns the last one still alive.
    #[inline(always)]
    pub fn conclude(&mut self, previous: Option<At>, at: At, cause: Option<Cause>) -> Option<At> {
        let Some(cause) = cause else { return Some(at) };
        if self.reader.program.watches(Trigger::Death) {
            self.observer.note(&EventKind::Death(cause), at, at.of(self.slots));
        }
        self.alive.remove(self.slots, previous, at);
        at.of_mut(self.slots).link |= if cause == Cause::Age { 0 } else { link::NEAR };
        self.dead.push(self.slots, at);
        previous
    }
}
