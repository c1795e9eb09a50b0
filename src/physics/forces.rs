//! Applying the forces that differ from place to place.

#![allow(unsafe_code)]

use crate::{
    effect::{Force, Form, Probe},
    kernel::{
        ForceKernel, MotionKernel, PROBE, PUSH, SPHERE_SURFACE,
        data::{Field, PROBES, Probes, Records, Slot, Step, Words, link},
    },
    machine::{Machine, Memory},
    math::{Raw, scalar},
    stream::{self, At, Reader, Stream},
};
use core::mem::{MaybeUninit, offset_of};

/// The most that one force changes a step by at once.
const MAX_PUSH: i32 = 1 << 26;

/// What applies a force.
#[derive(Clone, Copy)]
pub enum Push<const D: usize> {
    /// With any that moves too.
    Kernel(ForceKernel, Option<MotionKernel>),
    /// For those that call the game's code, or may.
    Plain(fn(&Pusher<D>, &Force<'_>, &mut Pushed<'_, D>)),
}

/// A force, ready to apply.
#[derive(Clone, Copy)]
pub struct Pusher<const D: usize> {
    pub field: Field,
    /// `None` for a steady force, which is part of a stream's motion.
    pub push: Option<Push<D>>,
}

/// The particles that a force acts on. The vector unit must be on loan.
pub struct Pushed<'p, const D: usize> {
    pub reader: Reader<'p, D>,
    pub slots: &'p mut [Slot<D>],
    pub job: &'p mut Step,
    pub is_impulse: bool,
}

impl<const D: usize> Pusher<D> {
    pub const STEADY: Self = Self { field: Field::ZERO, push: None };

    #[inline(always)]
    pub fn apply(&self, force: &Force<'_>, pushed: &mut Pushed<'_, D>) {
        match self.push {
            Some(Push::Kernel(kernel, _)) => pushed.run(kernel, &self.field),
            Some(Push::Plain(push)) => push(self, force, pushed),
            None => {}
        }
    }
}

impl<const D: usize> Pushed<'_, D> {
    #[inline(always)]
    pub fn run(&mut self, kernel: ForceKernel, field: &Field) {
        run(kernel, field, self.reader.stream, self.slots, self.job);
    }

    /// The change of step for a force.
    #[inline(always)]
    pub fn change_for(&self, force: Raw<D>) -> Raw<D> {
        let gain = self.reader.stream.plan.gain;
        if self.is_impulse {
            self.impulse_for(force)
        } else {
            force.map(|part| scalar::toward_zero(part, gain))
        }
    }

    #[inline(never)]
    fn impulse_for(&self, force: Raw<D>) -> Raw<D> {
        let plan = &self.reader.stream.plan;
        let gain =
            scalar::mul(scalar::divide(plan.stretch << 8, self.reader.clock.hz), plan.lightness);
        force.map(|part| scalar::saturate(scalar::wide(part, gain) / (1 << 24))).clamp(MAX_PUSH)
    }

    /// Adds to each step what `change` gives.
    #[inline(always)]
    pub fn each(&mut self, change: impl Fn(&Self, &Slot<D>) -> Raw<D>) {
        let mut cursor = self.reader.stream.particles.head();
        while let Some(at) = cursor {
            let change = change(self, at.of(self.slots));
            let slot = at.of_mut(self.slots);
            (slot.step, cursor) = ((Raw(slot.step) + change).0, slot.next());
        }
    }
}

/// The vector unit must be on loan.
#[inline(always)]
pub fn run<const D: usize>(
    kernel: ForceKernel,
    field: &Field,
    stream: &Stream<D>,
    slots: &mut [Slot<D>],
    job: &mut Step,
) {
    if let (m, first @ Some(_)) = (Machine::new(), stream.particles.head()) {
        job.slots = stream::lend(&m, slots);
        // SAFETY: the slots are on loan, and the stream's list is in them. So is the vector unit.
        unsafe { kernel.run(&m, job, field, &stream.source, At::bits(first)) };
    }
}

/// [`Force::Custom`].
pub fn custom<const D: usize>(_: &Pusher<D>, force: &Force<'_>, pushed: &mut Pushed<'_, D>) {
    let Force::Custom(force) = force else { return };
    if pushed.is_impulse {
        return pushed.each(|it, slot| it.change_for(Raw::of(force.0(&it.reader.probe(slot)))));
    }
    let (m, Reader { clock, program, stream, spare }) = (Machine::new(), pushed.reader);
    let job = &mut Probes {
        slots: stream::lend(&m, pushed.slots),
        spare: m.lend(Memory::Spare, spare),
        count: 0,
        clock: clock.ticks.wrapping_neg() << link::EXPIRY_SHIFT,
        time: clock.seconds(clock.ticks).to_bits(),
        tick_length: clock.tick_length,
        to_velocity: stream.plan.to_velocity,
        gain: stream.plan.gain,
        // Particles that are only being tried out have no records.
        records: if spare.is_empty() { Records::ZERO } else { program.records },
        probes: [MaybeUninit::uninit(); PROBES],
    };
    let (mut first, mut left) = (At::bits(stream.particles.head()), stream.particles.len());
    while left != 0 {
        let count = left.min(PROBES);
        (job.count, left) = (count as u32, left - count);
        // SAFETY: the slots and records are on loan, and there are so many from `first` on. The first kernel
        // fills in as many probes, whose layout is checked below.
        unsafe {
            PROBE[D - 2].run(&m, job, &program.tables, &stream.source, first);
            for probe in &mut job.probes[..count] {
                let probe = &mut *probe.as_mut_ptr().cast::<Probe>();
                probe.position = force.0(probe);
            }
            first = PUSH[D - 2].run(&m, job, &program.tables, &stream.source, first);
        }
    }
}

const _: () = assert!(
    matches!(
        [
            offset_of!(Probe, velocity),
            offset_of!(Probe, age),
            offset_of!(Probe, seed),
            offset_of!(Probe, time)
        ],
        [12, 24, 28, 32]
    ) && size_of::<Probe>() == 36
);

/// [`Force::Surface`].
pub fn surface<const D: usize>(pusher: &Pusher<D>, force: &Force<'_>, pushed: &mut Pushed<'_, D>) {
    let Force::Surface { shape, strength } = force else { return };
    if let Form::Sphere { .. } = shape.form {
        return pushed.run(SPHERE_SURFACE[D - 2], &pusher.field);
    }
    let anchor =
        Raw(pushed.reader.stream.source.anchors[usize::from(pusher.field.anchor != 0)]).resize();
    let strength = pushed.change_for(Raw::along(0, strength.to_bits())).get(0);
    pushed.each(|_, slot| {
        let (distance, normal) = shape.nearest((slot.position() - anchor).clamp_to_world());
        normal.scale(-strength * distance.signum())
    });
}

/// A steady force, as an impulse.
pub fn steady_impulse<const D: usize>(force: &Force<'_>, pushed: &mut Pushed<'_, D>) {
    let Reader { clock, stream, .. } = pushed.reader;
    match *force {
        Force::Gravity(push) | Force::Wind(push) => {
            let change = pushed.change_for(Raw::of(push));
            pushed.each(|_, _| change);
        }
        Force::Drag(drag) => {
            let (share, lag) = (
                scalar::mul_saturating(drag.to_bits(), stream.plan.lightness).min(scalar::ONE),
                Raw(stream.source.motion.lag),
            );
            pushed.each(|_, slot| -(Raw(slot.step) + lag.resize()).scale(share));
        }
        Force::SpeedLimit(speed) => {
            let limit = scalar::divide(speed.to_bits(), clock.hz);
            pushed.each(|_, slot| match Raw(slot.step).polar() {
                (length, unit) if length > limit => unit.scale(limit) - Raw(slot.step),
                _ => Raw::ZERO,
            });
        }
        _ => {}
    }
}
