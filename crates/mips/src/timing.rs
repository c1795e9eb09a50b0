//! How long a run of instructions takes on the console, as Mednafen models it.
//!
//! A load takes 8 cycles, or 6 straight after another. Up to five instructions after the next one are then
//! free, until one of them needs the loaded value or is a load itself.

use super::code::{Instruction, Kind, Register};

/// What timing needs of an instruction. The search reads these millions of times, so they are plain numbers.
#[derive(Clone, Copy)]
pub struct Timed {
    kind: Kind,
    writes: Register,
    reads: [Register; 2],
}

const NONE: Register = usize::MAX;

impl Timed {
    pub const NOP: Self = Self { kind: Kind::Plain, writes: NONE - 1, reads: [NONE - 1; 2] };

    pub fn of(instruction: &Instruction) -> Self {
        let read = |index: usize| instruction.reads.get(index).copied().unwrap_or(NONE - 1);
        let writes = instruction.writes.unwrap_or(NONE - 1);
        Self { kind: instruction.kind, writes, reads: [read(0), read(1)] }
    }
}

pub struct Clock {
    pub cycles: u32,
    /// How many instructions have run, with the `nop`s that hazards force.
    pub issued: u32,
    /// The cycles that an emulator which hides no load would spend waiting for the GTE, and how much longer
    /// the GTE is busy there.
    pub stalled: u32,
    gte_busy: u32,
    /// The register that the last instruction is loading, and the one whose load is hiding others.
    loading: Register,
    hiding: Register,
    free: u32,
    after_ram: bool,
    product_ready: u32,
    gte_ready: u32,
    /// No multiply, no GTE command and no GTE read may be issued before these.
    next_multiply: u32,
    next_gte: u32,
    next_read: u32,
    /// The last value to be put in the GTE, and the same for reading that.
    stashed: (usize, u32),
}

impl Clock {
    pub const START: Self = Self {
        cycles: 0,
        issued: 0,
        stalled: 0,
        gte_busy: 0,
        loading: NONE,
        hiding: NONE,
        free: 0,
        after_ram: false,
        product_ready: 0,
        gte_ready: 0,
        next_multiply: 0,
        next_gte: 0,
        next_read: 0,
        stashed: (0, 0),
    };

    pub fn run(&mut self, it: &Timed) {
        let earliest = match it.kind {
            Kind::Multiply(_) => self.next_multiply,
            Kind::GteCommand(_) => self.next_gte,
            Kind::GteRead => self.next_read,
            Kind::Unstash(place) if place == self.stashed.0 => self.stashed.1,
            _ => 0,
        };
        while self.issued < earliest || it.reads[0] == self.loading || it.reads[1] == self.loading {
            self.run(&Timed::NOP);
        }
        self.issued += 1;
        self.count_stall(it.kind);
        if self.free > 0 {
            self.free -= 1;
        } else {
            self.cycles += 1;
        }
        if it.reads[0] == self.hiding || it.reads[1] == self.hiding {
            self.free = 0;
        }
        let follows_load = self.loading != NONE;
        if follows_load {
            (self.hiding, self.free) = (self.loading, if self.after_ram { 5 } else { 0 });
        }
        self.loading = NONE;
        match it.kind {
            Kind::Load(_) => {
                self.cycles += if follows_load { 5 } else { 7 };
                (self.loading, self.after_ram, self.free) = (it.writes, true, 0);
            }
            Kind::Multiply(cycles) => self.product_ready = self.cycles + cycles,
            Kind::ReadProduct => {
                self.wait(self.product_ready);
                self.next_multiply = self.issued + 2;
            }
            Kind::GteWrite | Kind::GteSetting => {
                self.wait(self.gte_ready);
                self.next_gte = self.issued + 2;
                self.next_read = self.next_gte;
            }
            Kind::Stash(place) => {
                self.wait(self.gte_ready);
                self.next_gte = self.issued + 2;
                self.stashed = (place, self.next_gte);
            }
            Kind::GteRead | Kind::Unstash(_) => {
                self.wait(self.gte_ready);
                (self.loading, self.after_ram) = (it.writes, false);
            }
            Kind::GteCommand(cycles) => self.gte_ready = self.cycles + cycles - 1,
            _ => {}
        }
    }

    fn count_stall(&mut self, kind: Kind) {
        let takes = match kind {
            Kind::GteWrite
            | Kind::GteSetting
            | Kind::GteRead
            | Kind::GteCommand(_)
            | Kind::Stash(_)
            | Kind::Unstash(_) => {
                self.stalled += self.gte_busy;
                self.gte_busy = if let Kind::GteCommand(cycles) = kind { cycles } else { 0 };
                return;
            }
            Kind::Load(_) => 7,
            _ => 1,
        };
        self.gte_busy -= if takes < self.gte_busy { takes } else { self.gte_busy };
    }

    fn wait(&mut self, until: u32) {
        if until > self.cycles {
            self.free = self.free.saturating_sub(until - self.cycles);
            self.cycles = until;
        }
    }
}
