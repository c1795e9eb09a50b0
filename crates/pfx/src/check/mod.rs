//! Scans a linked program for code that an R3000 runs wrongly, or not at all.
//!
//! The compiler's MIPS I support has gaps, inline assembly gets no help with delays, and some of
//! the hazards show on no emulator. So the linked program is the only place to be sure.

mod decode;
#[cfg(test)]
mod tests;

use crate::Program;
use anyhow::{Result, ensure};
use decode::{Instruction, Jump, Kind, decode};
use std::fmt;

/// Something wrong with an instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hazard {
    /// The CPU has no such instruction.
    Unsupported(u32),
    /// The next instruction to run reads this register before the load has filled it.
    LoadDelay(u32),
    /// A load in the delay slot of `jr` or `jalr`, where the next instruction is not known.
    LoadBeforeUnknownCode,
    /// A branch in another's delay slot.
    BranchInDelaySlot,
    /// A multiply or divide starts within two instructions of this `mfhi` or `mflo`.
    HiLoOverwritten,
    /// A GTE command runs within two instructions of this write to the GTE.
    GteWriteTooLate,
    /// A GTE command in a branch's delay slot.
    GteCommandInDelaySlot,
}

impl Hazard {
    /// Whether it is known to go wrong. The rest are warnings.
    pub fn is_error(self) -> bool {
        self != Self::HiLoOverwritten
    }
}

impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsupported(word) => write!(f, "{word:#010x} is not an R3000 instruction"),
            Self::LoadDelay(register) => {
                write!(f, "load delay: ${register} is read before this load has filled it")
            }
            Self::LoadBeforeUnknownCode => {
                f.write_str("load delay: a load in the slot of jr or jalr may be read too soon")
            }
            Self::BranchInDelaySlot => f.write_str("a branch is in a delay slot"),
            Self::HiLoOverwritten => {
                f.write_str("a multiply or divide follows within two instructions of mfhi or mflo")
            }
            Self::GteWriteTooLate => {
                f.write_str("a GTE command follows within two instructions of this GTE write")
            }
            Self::GteCommandInDelaySlot => f.write_str("a GTE command is in a delay slot"),
        }
    }
}

/// Every hazard in `program`, with its address.
pub fn scan(program: &Program) -> Result<Vec<(u32, Hazard)>> {
    ensure!(program.elf().is_some(), "a PS-X EXE does not say where its code is: check the ELF");
    ensure!(!program.code().is_empty(), "the ELF has no executable section");
    let code = Code(&|address| program.word(address));
    let addresses = program.code().iter().flat_map(|range| range.clone().step_by(4));
    Ok(addresses.filter_map(|address| Some((address, code.hazard(address)?))).collect())
}

/// Prints each error with its function, and fails if there is one. With `warnings` it prints those
/// too. Returns how many warnings there are.
pub fn report(program: &Program, warnings: bool) -> Result<usize> {
    let hazards = scan(program)?;
    for &(address, hazard) in hazards.iter().filter(|(_, hazard)| warnings || hazard.is_error()) {
        let level = if hazard.is_error() { "error" } else { "warning" };
        eprintln!("{level}: {}: {hazard}", program.locate(address));
    }
    let errors = hazards.iter().filter(|(_, hazard)| hazard.is_error()).count();
    ensure!(
        errors == 0,
        "{errors} instructions would go wrong on a PlayStation. Compiled Rust needs the target in \
         mipsel-sony-psx.json, C needs -march=r3000 -msoft-float, and assembly needs its own nops"
    );
    Ok(hazards.len())
}

struct Code<'a>(&'a dyn Fn(u32) -> Option<u32>);

impl Code<'_> {
    fn at(&self, address: u32) -> Option<Instruction> {
        decode(address, self.0(address)?)
    }

    /// The jump whose delay slot `address` is.
    fn pending_jump(&self, address: u32) -> Option<Jump> {
        self.at(address.wrapping_sub(4))?.jump
    }

    /// The addresses that can run straight after `address`.
    fn successors(&self, address: u32) -> Vec<u32> {
        let next = address.wrapping_add(4);
        match self.pending_jump(address) {
            None => vec![next],
            Some(Jump::Always(target)) => vec![target],
            Some(Jump::Maybe(target)) => vec![target, next],
            Some(Jump::Unknown) => vec![],
        }
    }

    fn within_two(&self, address: u32, kind: Kind) -> bool {
        let first = self.successors(address);
        let second = first.iter().flat_map(|&next| self.successors(next));
        second.chain(first.clone()).any(|next| self.at(next).is_some_and(|next| next.kind == kind))
    }

    fn hazard(&self, address: u32) -> Option<Hazard> {
        let word = self.0(address)?;
        let Some(this) = decode(address, word) else { return Some(Hazard::Unsupported(word)) };
        let pending = self.pending_jump(address);
        if this.loads != 0 {
            if pending == Some(Jump::Unknown) {
                return Some(Hazard::LoadBeforeUnknownCode);
            }
            let mut next = self.successors(address).into_iter().filter_map(|next| self.at(next));
            return next
                .any(|next| next.reads & this.loads != 0)
                .then(|| Hazard::LoadDelay(this.loads.trailing_zeros()));
        }
        match this.kind {
            _ if this.jump.is_some() && pending.is_some() => Some(Hazard::BranchInDelaySlot),
            Kind::GteCommand if pending.is_some() => Some(Hazard::GteCommandInDelaySlot),
            Kind::GteWrite if self.within_two(address, Kind::GteCommand) => {
                Some(Hazard::GteWriteTooLate)
            }
            Kind::ReadsHiLo if self.within_two(address, Kind::WritesHiLo) => {
                Some(Hazard::HiLoOverwritten)
            }
            _ => None,
        }
    }
}
