//! A kernel as instructions on registers, of which there are as many as it likes.

use std::any::TypeId;

/// A register before allocation.
pub type Register = usize;
pub type Label = usize;
/// A guess at how often an instruction runs in a call, as a power of two.
pub type Heat = i32;

/// Always zero, as on the console.
pub const ZERO: Register = 0;
/// A kernel's four arguments arrive in these, and its result leaves in the next.
pub const ARGUMENTS: [Register; 4] = [1, 2, 3, 4];
pub const RESULT: Register = 5;

/// Which word a load or a store touches, as far as is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub whole: TypeId,
    pub offset: i32,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Plain,
    Move,
    Load(Access),
    Store(Access),
    /// A multiply or a divide, whose result is ready after so many cycles.
    Multiply(u32),
    ReadProduct,
    GteWrite,
    /// A write that later rounds of a loop depend on.
    GteSetting,
    GteRead,
    GteCommand(u32),
    /// A value that waits in a GTE register which no command touches, by its place among those.
    Stash(usize),
    Unstash(usize),
    /// Goes to an out-of-line trace, which comes back to the second label, straight after.
    Detour(Label, Label),
    /// Goes out of a loop's body.
    Exit(Label),
    /// Closes a loop. Nothing is moved past this or the next two.
    Again(Label),
    Jump(Label),
    Label(Label),
}

#[derive(Clone, Debug)]
pub struct Instruction {
    pub kind: Kind,
    /// The assembly, with `@d` for `writes`, and `@a` and `@b` for `reads`.
    pub text: String,
    pub writes: Option<Register>,
    pub reads: Vec<Register>,
    /// Zero in the main line, and otherwise the label of the out-of-line trace that it is in.
    pub trace: Label,
    pub heat: Heat,
}

impl Instruction {
    pub fn new(kind: Kind, text: &str, writes: Option<Register>, reads: &[Register]) -> Self {
        Self { kind, text: text.into(), writes, reads: reads.into(), trace: 0, heat: 0 }
    }

    pub fn label(label: Label) -> Self {
        Self::new(Kind::Label(label), &format!("{label}2:"), None, &[])
    }

    pub fn target(&self) -> Option<Label> {
        match self.kind {
            Kind::Detour(to, _) | Kind::Exit(to) | Kind::Again(to) | Kind::Jump(to) => Some(to),
            _ => None,
        }
    }

    pub fn always_branches(&self) -> bool {
        self.target().is_some() && self.reads.is_empty()
    }

    pub fn is_label(&self) -> bool {
        matches!(self.kind, Kind::Label(_))
    }

    /// Whether its register is filled one instruction late.
    pub fn is_late(&self) -> bool {
        matches!(self.kind, Kind::Load(_) | Kind::GteRead | Kind::Unstash(_))
    }

    /// Whether it may trade places with a `branch` straight after it, and so fill the delay slot.
    pub fn can_fill(&self, branch: &Self) -> bool {
        let is_needed = self.writes.is_some_and(|register| branch.reads.contains(&register));
        let is_barred = matches!(self.kind, Kind::GteCommand(_) | Kind::Label(_));
        !is_needed && !is_barred && self.target().is_none()
    }
}

/// A set of registers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Registers([u128; 16]);

impl Registers {
    pub fn has(&self, register: Register) -> bool {
        self.0[register / 128] >> (register % 128) & 1 != 0
    }

    pub fn insert(&mut self, register: Register) {
        self.0[register / 128] |= u128::from(register != ZERO) << (register % 128);
    }

    pub fn remove(&mut self, register: Register) {
        self.0[register / 128] &= !(1 << (register % 128));
    }

    pub fn merge(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(ours, theirs)| *ours |= theirs);
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(ours, theirs)| ours & theirs != 0)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    pub fn list(&self) -> Vec<Register> {
        let (mut all, mut rest) = (Vec::new(), self.0);
        for (index, bits) in rest.iter_mut().enumerate() {
            while *bits != 0 {
                all.push(128 * index + bits.trailing_zeros() as usize);
                *bits &= *bits - 1;
            }
        }
        all
    }
}

/// The place that a branch to `label` goes on from.
pub fn position(code: &[Instruction], label: Label) -> usize {
    let place = |(index, instruction): (usize, &Instruction)| match instruction.kind {
        Kind::Label(own) if own == label => Some(index),
        Kind::Detour(_, back) if back == label => Some(index + 1),
        _ => None,
    };
    code.iter().enumerate().find_map(place).expect("each label is placed")
}

/// Where each instruction may branch to.
pub fn targets(code: &[Instruction]) -> Vec<Option<usize>> {
    code.iter().map(|it| Some(position(code, it.target()?))).collect()
}

/// The registers whose values are needed before each instruction, and after the last.
pub fn liveness(code: &[Instruction]) -> Vec<Registers> {
    let targets = targets(code);
    let mut live = vec![Registers::default(); code.len() + 1];
    live[code.len()].insert(RESULT);
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for (index, instruction) in code.iter().enumerate().rev() {
            let falls = !instruction.always_branches();
            let mut needed = if falls { live[index + 1] } else { Registers::default() };
            targets[index].inspect(|&target| needed.merge(&live[target]));
            instruction.writes.inspect(|&register| needed.remove(register));
            instruction.reads.iter().for_each(|&register| needed.insert(register));
            changed |= std::mem::replace(&mut live[index], needed) != needed;
        }
    }
    live
}
