//! Keeping spilled values in the GTE, where reading one takes a cycle and not a load's seven.

use super::code::{Instruction, Kind};
use std::{any::TypeId, cmp::Reverse};

/// Registers of 32 bits that only lighting reads, as the opcodes that read them and their numbers. `Gte` saves
/// these for the game.
const CONTROL: u32 = 0x4840_0000;
const DATA: u32 = 0x4800_0000;
#[rustfmt::skip]
const REGISTERS: [(u32, u32); 11] = [
    (CONTROL, 16), (CONTROL, 17), (CONTROL, 18), (CONTROL, 19), (CONTROL, 21), (CONTROL, 22), (CONTROL, 23),
    (DATA, 6), (DATA, 20), (DATA, 21), (DATA, 22),
];
/// Turns one of those opcodes into the one that writes.
const WRITES: u32 = 0x80_0000;
/// RTPS and RTPT. A kernel that has either is run only while the whole GTE is on loan.
const PROJECT: [&str; 2] = [".word 0x4A180001", ".word 0x4A280030"];
/// GPF, which overwrites the last three.
const PRODUCTS: [&str; 2] = [".word 0x4B90003D", ".word 0x4B98003D"];

/// Moves the most used of the stack's words, which are those of type `stack`.
pub fn stash(code: &mut [Instruction], stack: TypeId, words: usize) {
    let has = |commands: [&str; 2]| code.iter().any(|it| commands.contains(&&*it.text));
    if !has(PROJECT) {
        return;
    }
    let usable = REGISTERS.len() - if has(PRODUCTS) { 3 } else { 0 };
    let word = |it: &Instruction| match it.kind {
        Kind::Load(access) | Kind::Store(access) if access.whole == stack => {
            Some(access.offset as usize / 4)
        }
        _ => None,
    };
    let uses = |index| {
        code.iter()
            .filter(|it| word(it) == Some(index) && it.writes.is_some())
            .map(|it| 1u64 << (it.heat + 24))
            .sum::<u64>()
    };
    let mut ranked: Vec<_> = (0..words).collect();
    ranked.sort_by_cached_key(|&index| Reverse(uses(index)));
    for instruction in code {
        let Some((_, (opcode, number))) = ranked
            .iter()
            .zip(REGISTERS)
            .take(usable)
            .find(|(index, _)| Some(**index) == word(instruction))
        else {
            continue;
        };
        let read = opcode | number << 11;
        (instruction.kind, instruction.text) = match instruction.writes {
            Some(_) => (Kind::GteRead, format!(".word {read:#X} | #d << 16")),
            None => (Kind::GteSetting, format!(".word {:#X} | #b << 16", read | WRITES)),
        };
    }
}
