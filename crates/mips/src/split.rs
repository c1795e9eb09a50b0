//! Renaming values after they have been spilled.

use super::code::{ARGUMENTS, Instruction, RESULT, Register, ZERO, liveness, targets};
use std::collections::BTreeMap;

/// `code` with a name of its own for each stretch in which a value is alive. One that is loaded afresh can then go in any register, and is counted as new where instructions are ordered.
pub fn split(code: &[Instruction]) -> Vec<Instruction> {
    let (live, targets) = (liveness(code), targets(code));
    // Each is a register before an instruction, and leads to others of its stretch.
    let mut joined = BTreeMap::<(Register, usize), (Register, usize)>::new();
    let root = |joined: &BTreeMap<_, _>, mut point| {
        while let Some(&next) = joined.get(&point) {
            point = next;
        }
        point
    };
    for (index, instruction) in code.iter().enumerate() {
        for next in
            (!instruction.always_branches()).then_some(index + 1).into_iter().chain(targets[index])
        {
            for register in
                live[next].list().into_iter().filter(|&it| instruction.writes != Some(it))
            {
                let [a, b] = [index, next].map(|at| root(&joined, (register, at)));
                if a != b {
                    joined.insert(a.max(b), a.min(b));
                }
            }
        }
    }
    let mut names = BTreeMap::new();
    let first_free = ARGUMENTS.into_iter().fold(RESULT, usize::max) + 1;
    let mut name = |register: Register, index: usize| match root(&joined, (register, index)) {
        (ZERO | RESULT, _) => register,
        (_, 0) if ARGUMENTS.contains(&register) => register,
        stretch => {
            let fresh = first_free + names.len();
            *names.entry(stretch).or_insert(fresh)
        }
    };
    let mut code = code.to_vec();
    for (index, instruction) in code.iter_mut().enumerate() {
        instruction.reads.iter_mut().for_each(|it| *it = name(*it, index));
        instruction.writes = instruction.writes.map(|it| name(it, index + 1));
    }
    code
}
