//! Keeping the least used values on the stack, when a kernel has more than there are registers.

use super::code::{
    ARGUMENTS, Access, Instruction, Kind, Label, RESULT, Register, Registers, ZERO, liveness,
};
use std::any::TypeId;

/// A value that was used fewer instructions ago than this is still at hand.
const RECENT: usize = 6;

/// `code` with no more than `registers` values alive at once, and how many words of stack that takes.
pub fn spill(code: &[Instruction], registers: usize) -> (Vec<Instruction>, usize) {
    let (mut code, mut places) = (code.to_vec(), Vec::new());
    loop {
        let live = liveness(&code);
        let count = |index: &usize| live[*index].count();
        // What is spilled for the sake of a loop often makes room in its detours too.
        let crowded = (0..code.len()).filter(|index| count(index) > registers);
        let Some(crowded) = crowded.max_by_key(|index| (code[*index].heat, count(index))) else {
            super::stash::stash(&mut code, TypeId::of::<Home>(), places.len());
            return (code, places.len());
        };
        let options =
            live[crowded].list().into_iter().filter(|&it| it != RESULT).flat_map(|register| {
                let place = places.iter().position(|&it| it == register).unwrap_or(places.len());
                let home = Home { register, offset: 4 * place };
                [home.everywhere(&code), home.during(&code, code[crowded].trace)]
                    .map(|loads| (register, [home.stores(&code), loads].concat()))
            });
        let mut options: Vec<_> = options.collect();
        options.sort_by_cached_key(|(_, added)| cost(added));
        let excess = |live: &[Registers]| {
            live.iter().map(|it| it.count().saturating_sub(registers)).sum::<usize>()
        };
        let before = excess(&live);
        let mut helpful = options
            .into_iter()
            .map(|(register, added)| (register, with(&code, added)))
            .filter(|(_, new)| excess(&liveness(new)) < before);
        let register;
        (register, code) = helpful.next().expect("some value can wait on the stack");
        if !places.contains(&register) {
            places.push(register);
        }
    }
}

/// An instruction, and the index of the one that it is to go before.
type Addition = (usize, Instruction);

fn with(code: &[Instruction], added: Vec<Addition>) -> Vec<Instruction> {
    let mut all: Vec<_> = added.into_iter().chain(code.iter().cloned().enumerate()).collect();
    all.sort_by_key(|&(index, _)| index);
    all.into_iter().map(|(_, it)| it).collect()
}

/// In proportion to the time that loads and stores take.
fn cost(added: &[Addition]) -> u64 {
    let weight = |it: &Instruction| match it.kind {
        Kind::Load(_) => 6u64,
        Kind::Store(_) => 1,
        _ => 0,
    };
    added.iter().map(|(_, it)| weight(it) << (it.heat + 24)).sum()
}

/// A value's place in the stack frame.
#[derive(Clone, Copy)]
struct Home {
    register: Register,
    offset: usize,
}

impl Home {
    fn access(self) -> Access {
        Access { whole: TypeId::of::<Self>(), offset: self.offset as i32 }
    }

    fn store(self, from: Register, beside: &Instruction) -> Instruction {
        let text = format!("sw @b, {}($29)", self.offset);
        Instruction {
            kind: Kind::Store(self.access()),
            text,
            writes: None,
            reads: vec![ZERO, from],
            ..*beside
        }
    }

    fn load(self, to: Register, beside: &Instruction) -> Instruction {
        let text = format!("lw @d, {}($29)", self.offset);
        Instruction {
            kind: Kind::Load(self.access()),
            text,
            writes: Some(to),
            reads: vec![ZERO],
            ..*beside
        }
    }

    /// Stores the value after each change, unless that is done already.
    fn stores(self, code: &[Instruction]) -> Vec<Addition> {
        if code
            .iter()
            .any(|it| matches!(it.kind, Kind::Store(to) | Kind::Load(to) if to == self.access()))
        {
            return Vec::new();
        }
        let first =
            ARGUMENTS.contains(&self.register).then(|| (0, self.store(self.register, &code[0])));
        let changes = code.iter().enumerate().filter(|(_, it)| it.writes == Some(self.register));
        first
            .into_iter()
            .chain(changes.map(|(index, it)| (index + 1, self.store(self.register, it))))
            .collect()
    }

    /// Loads the value for each use from the first loop on, unless it was used just before.
    fn everywhere(self, code: &[Instruction]) -> Vec<Addition> {
        let (mut loads, mut since, mut is_looping) = (Vec::new(), 0, false);
        for (index, instruction) in code.iter().enumerate() {
            is_looping |= instruction.is_label();
            if instruction.is_label() || matches!(instruction.kind, Kind::Detour(..)) {
                since = RECENT;
            }
            let is_read = instruction.reads.contains(&self.register);
            if is_read && is_looping && since >= RECENT {
                loads.push((index, self.load(self.register, instruction)));
            }
            since =
                if is_read || instruction.writes == Some(self.register) { 0 } else { since + 1 };
        }
        loads
    }

    /// Lends its register to a detour, which loads it again before it goes back.
    fn during(self, code: &[Instruction], trace: Label) -> Vec<Addition> {
        let last = code.iter().rposition(|it| trace != 0 && it.trace == trace);
        Vec::from_iter(last.map(|last| (last, self.load(self.register, &code[last]))))
    }
}
