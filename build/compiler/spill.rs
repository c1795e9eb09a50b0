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
                let new = [home.everywhere(&code), home.during(&code, code[crowded].trace)];
                new.into_iter().map(move |new| (register, new))
            });
        let mut options: Vec<_> = options.collect();
        options.sort_by_cached_key(|(_, new)| cost(new));
        let excess = |live: &[Registers]| {
            live.iter().map(|it| it.count().saturating_sub(registers)).sum::<usize>()
        };
        let mut helpful =
            options.into_iter().filter(|(_, new)| excess(&liveness(new)) < excess(&live));
        let register;
        (register, code) = helpful.next().expect("some value can wait on the stack");
        if !places.contains(&register) {
            places.push(register);
        }
    }
}

/// In proportion to the time that loads and stores take.
fn cost(code: &[Instruction]) -> u64 {
    let weight = |it: &Instruction| match it.kind {
        Kind::Load(_) => 6u64,
        Kind::Store(_) => 1,
        _ => 0,
    };
    code.iter().map(|it| weight(it) << (it.heat + 24)).sum()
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

    /// Stores the value after each change.
    fn kept_up(self, code: &[Instruction]) -> Vec<Instruction> {
        let is_ours = |it: &Instruction| matches!(it.kind, Kind::Store(to) | Kind::Load(to) if to == self.access());
        if code.iter().any(is_ours) {
            return code.to_vec();
        }
        let first = ARGUMENTS.contains(&self.register).then(|| self.store(self.register, &code[0]));
        let with_store = |it: &Instruction| {
            [
                Some(it.clone()),
                (it.writes == Some(self.register)).then(|| self.store(self.register, it)),
            ]
        };
        first.into_iter().chain(code.iter().flat_map(with_store).flatten()).collect()
    }

    /// Loads the value for each use from the first loop on, unless it was used just before.
    fn everywhere(self, code: &[Instruction]) -> Vec<Instruction> {
        let (mut new, mut since) = (Vec::new(), 0);
        let mut is_looping = false;
        for instruction in self.kept_up(code) {
            is_looping |= instruction.is_label();
            since = if instruction.is_label() || matches!(instruction.kind, Kind::Detour(..)) {
                RECENT
            } else {
                since
            };
            if instruction.reads.contains(&self.register) && is_looping && since >= RECENT {
                new.push(self.load(self.register, &instruction));
            }
            let is_used = instruction.reads.contains(&self.register)
                || instruction.writes == Some(self.register);
            since = if is_used { 0 } else { since + 1 };
            new.push(instruction);
        }
        new
    }

    /// Lends its register to a detour, which loads it again before it goes back.
    fn during(self, code: &[Instruction], trace: Label) -> Vec<Instruction> {
        let mut new = self.kept_up(code);
        if let Some(last) = new.iter().rposition(|it| trace != 0 && it.trace == trace) {
            new.insert(last, self.load(self.register, &new[last]));
        }
        new
    }
}
