//! Taking a batch of slots through the stages.

#![allow(unsafe_code)]

use crate::{
    compile::{Plan, Program},
    effect::{Effect, Mesh, limits},
    gte::VectorUnit,
    kernel::{
        BACKDATE, BirthKernel, CONE, TURN,
        data::{Births, Slot, Source, Tables, Turn, birth_flags},
    },
    machine::Machine,
    math::Raw,
    stream::{self, At, Stream},
};

/// What places births about their emitter.
#[derive(Clone, Copy)]
pub enum Region<const D: usize> {
    Kernel(BirthKernel),
    /// For those that go through a list of points. It calls [`Litter::place_with`].
    Listed(fn(&mut Litter<'_, D>)),
}

/// All that births take from their effect and their stream. A stateless effect has no room on the stack for the rest of those.
#[derive(Clone, Copy)]
pub struct Pattern<'l> {
    pub effect: &'l Effect<'l>,
    pub tables: &'l Tables,
    pub segment_ends: &'l [u16; limits::POLYLINE],
    /// The effect's [`birth_flags`].
    pub flags: u32,
    pub source: &'l Source,
    pub plan: &'l Plan,
}

impl<'l> Pattern<'l> {
    #[inline(always)]
    pub fn of<const D: usize>(program: &'l Program<'l>, stream: &'l Stream<D>) -> Self {
        let Program { effect, tables, segment_ends, birth_flags: flags, .. } = program;
        Self {
            effect,
            tables,
            segment_ends,
            flags: *flags,
            source: &stream.source,
            plan: &stream.plan,
        }
    }
}

/// Births under way, in the first slots of a list.
pub struct Litter<'l, const D: usize> {
    pub pattern: Pattern<'l>,
    pub slots: &'l mut [Slot<D>],
    pub mesh: Option<&'l Mesh<'l>>,
    first: At,
    /// It is apart so that the rest can stay in registers while kernels run.
    job: &'l mut Births,
}

impl<'l, const D: usize> Litter<'l, D> {
    /// The births of `job`, in the list from `first` on, which must have as many. `None` if that is none.
    #[inline(always)]
    pub fn new(
        pattern: Pattern<'l>,
        (first, slots): (Option<At>, &'l mut [Slot<D>]),
        job: &'l mut Births,
    ) -> Option<Self> {
        job.flags = pattern.flags | pattern.source.flags;
        Some(Self { pattern, slots, mesh: None, first: first.filter(|_| job.count != 0)?, job })
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.job.count as usize
    }

    /// Returns the last slot.
    #[inline(always)]
    fn run(&mut self, kernel: BirthKernel) -> At {
        let m = Machine::new();
        self.job.slots = stream::lend(&m, self.slots);
        // SAFETY: the slots are on loan, and the list from `first` has at least `count`. What the kernel
        // returns is the link to one of them.
        unsafe {
            let last = kernel.run(
                &m,
                self.job,
                self.pattern.tables,
                self.pattern.source,
                At::bits(Some(self.first)),
            );
            At::from_bits(last).unwrap_or(self.first)
        }
    }

    /// Calls `visit` with each birth's slot and serial number.
    #[inline(always)]
    pub fn for_each(&mut self, mut visit: impl FnMut(At, &mut Slot<D>, u32)) {
        let mut cursor = Some(self.first);
        for number in 0..self.job.count {
            let Some(at) = cursor else { break };
            cursor = at.of(self.slots).next();
            visit(at, at.of_mut(self.slots), self.job.serial.wrapping_add(number));
        }
    }

    #[inline(always)]
    pub fn place(&mut self, region: Region<D>) {
        match region {
            Region::Kernel(kernel) => _ = self.run(kernel),
            Region::Listed(place) => place(self),
        }
    }

    /// Places each birth at the offset that `place` gives for its serial number. The point or segment that
    /// this is from is left in the slot's traits, until it is launched.
    #[inline(always)]
    pub fn place_with(&mut self, mut place: impl FnMut(u32) -> (Raw<D>, usize)) {
        self.for_each(|_, slot, serial| {
            let (offset, point) = place(serial);
            (slot.biased, slot.traits) = (offset.0, point as u32);
        });
    }

    /// Turns and scales them about their emitter. If they were launched as though it were still, they are then
    /// `carried` with it.
    #[inline(never)]
    pub fn turn(&mut self, turn: &Turn, carried: bool) {
        let m = Machine::new();
        self.job.slots = stream::lend(&m, self.slots);
        self.change_flags(
            birth_flags::MOVING,
            if carried { self.pattern.source.flags & birth_flags::MOVING } else { 0 },
        );
        // SAFETY: as in `run`.
        unsafe {
            TURN[D - 2].run(&m, self.job, turn, self.pattern.source, At::bits(Some(self.first)))
        };
    }

    /// Changes which of [`birth_flags`] apply.
    #[inline(always)]
    pub fn change_flags(&mut self, cleared: u32, set: u32) {
        self.job.flags = self.job.flags & !cleared | set;
    }

    /// Gives each its birthplace, its step and its traits. Returns the last slot.
    #[inline(always)]
    pub fn launch(&mut self, heading: BirthKernel, uses_gte: bool) -> At {
        if uses_gte { VectorUnit::lend(|| self.run(heading)) } else { self.run(heading) }
    }

    /// [`launch`](Self::launch), as the effect says.
    #[inline(always)]
    pub fn launch_as_usual(&mut self, heading: BirthKernel) -> At {
        self.launch(heading, self.job.flags & birth_flags::FROM_POINT != 0)
    }

    /// Launches each from the emitter itself, with this velocity in units a second.
    pub fn launch_at(&mut self, velocity: Raw<D>, hz: u32) -> At {
        self.change_flags(!0, 0);
        let (last, step) = (
            self.run(CONE[D - 2]),
            self.pattern.plan.step(&self.pattern.source.motion, velocity, hz),
        );
        self.for_each(|_, slot, _| slot.step = step.0);
        last
    }

    /// Has launching backdate too, for births that need nothing done between the two.
    #[inline(always)]
    pub fn backdate_at_launch(&mut self) {
        self.job.flags |=
            if self.job.late | self.job.interval == 0 { 0 } else { birth_flags::BACKDATED };
    }

    /// The last stage. Before it, each particle is at its birthplace.
    #[inline(always)]
    pub fn backdate(&mut self) {
        if self.job.late | self.job.interval != 0 {
            self.run(BACKDATE[D - 2]);
        }
    }
}
