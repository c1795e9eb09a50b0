//! Giving each value one of the CPU's registers.

use super::code::{ARGUMENTS, Instruction, Kind, RESULT, Register, Registers, ZERO, liveness};
use std::collections::BTreeMap;

/// In order of preference. `$26` to `$29` belong to interrupt handlers, the SDK and the stack.
pub const POOL: [Register; 27] = [
    2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 1, 16, 17, 18, 19, 20, 21, 22, 23, 30,
    31,
];
/// How many of those a function may use without saving them.
pub const CALLER_SAVED: usize = 17;

fn copied(instruction: &Instruction) -> Option<Register> {
    matches!(instruction.kind, Kind::Move).then(|| instruction.reads[0])
}

/// `code` on real registers, unless there are too few.
pub fn allocate(code: &[Instruction]) -> Option<Vec<Instruction>> {
    let mut code = code.to_vec();
    let live = liveness(&code);
    let mut rivals = BTreeMap::<Register, Registers>::new();
    for (instruction, after) in code.iter().zip(&live[1..]) {
        let Some(written) = instruction.writes else { continue };
        rivals.entry(written).or_default();
        for other in after
            .list()
            .into_iter()
            .filter(|&other| other != written && Some(other) != copied(instruction))
        {
            rivals.entry(written).or_default().insert(other);
            rivals.entry(other).or_default().insert(written);
        }
    }
    // A copy is free if both ends have one register. Hot ones have the first choice.
    let mut copies: Vec<_> =
        code.iter().filter_map(|it| Some((-it.heat, it.writes?, copied(it)?))).collect();
    copies.sort();
    let mut given = BTreeMap::from([(ZERO, 0), (RESULT, 2)]);
    given.extend(ARGUMENTS.into_iter().zip(4..));

    // The value with the fewest rivals left is the easiest to place, so it is placed last.
    let mut waiting: BTreeMap<_, _> = rivals.iter().map(|(&it, set)| (it, set.count())).collect();
    waiting.retain(|register, _| !given.contains_key(register));
    let mut order = Vec::new();
    while let Some((&easiest, _)) = waiting.iter().min_by_key(|&(_, count)| count) {
        waiting.remove(&easiest);
        order.push(easiest);
        for rival in rivals[&easiest].list() {
            waiting.entry(rival).and_modify(|count| *count -= 1);
        }
    }
    for register in order.into_iter().rev() {
        let taken: Vec<_> =
            rivals[&register].list().iter().filter_map(|it| given.get(it)).copied().collect();
        let partners = copies.iter().filter_map(|&(_, to, from)| {
            if to == register { Some(from) } else { (from == register).then_some(to) }
        });
        let mut choices =
            partners.filter_map(|it| given.get(&it).copied()).filter(|&real| real != 0).chain(POOL);
        let choice = choices.find(|real| !taken.contains(real))?;
        given.insert(register, choice);
    }

    for instruction in &mut code {
        instruction.reads.iter_mut().chain(&mut instruction.writes).for_each(|it| *it = given[it]);
    }
    code.retain(|it| !(matches!(it.kind, Kind::Move) && it.writes == Some(it.reads[0])));
    Some(code)
}
