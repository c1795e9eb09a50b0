//! Keeping spilled values in the GTE, where reading one takes a cycle and not a load's seven.

use super::code::{Instruction, Kind};
use std::{any::TypeId, cmp::Reverse};

/// Registers of 32 bits that projecting one point does not read, as the opcodes that read them and their numbers. `Gte` saves
/// these for the game.
const CONTROL: u32 = 0x4840_0000;
const DATA: u32 = 0x4800_0000;
#[rustfmt::skip]
const REGISTERS: [(u32, u32); 14] = [
    (CONTROL, 16), (CONTROL, 17), (CONTROL, 18), (CONTROL, 19), (CONTROL, 21), (CONTROL, 22), (CONTROL, 23),
    (DATA, 2), (DATA, 4), (DATA, 30), (DATA, 6), (DATA, 20), (DATA, 21), (DATA, 22),
];
/// Turns one of those opcodes into the one that writes.
const WRITES: u32 = 0x80_0000;
/// RTPS and RTPT. A kernel that has either is run only while the whole GTE is on loan.
const PROJECT: [&str; 2] = [".word 0x4A180001", ".word 0x4A280030"];
/// GPF and DCPL, which overwrite the last three.
const COLORS: [&str; 3] = [".word 0x4B90003D", ".word 0x4B98003D", ".word 0x4A680029"];

/// Moves the most used of the stack's words, which are those of type `stack`.
pub fn stash(code: &mut [Instruction], stack: TypeId, words: usize) {
    let has = |commands: &[&str]| code.iter().any(|it| commands.contains(&&*it.text));
    if !has(&PROJECT) {
        return;
    }
    let is_free = |&(opcode, number): &(u32, u32)| {
        opcode == CONTROL
            || !(has(&[&format!("mtc2 @a, ${number}")])
                || (has(&COLORS) && (20..=22).contains(&number)))
    };
    let usable: Vec<_> = REGISTERS.into_iter().filter(is_free).collect();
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
        let Some((&place, (opcode, number))) = ranked
            .iter()
            .zip(usable.iter().copied())
            .find(|(index, _)| Some(**index) == word(instruction))
        else {
            continue;
        };
        let read = opcode | number << 11;
        (instruction.kind, instruction.text) = match instruction.writes {
            Some(_) => (Kind::Unstash(place), format!(".word {read:#X} | #d << 16")),
            None => (Kind::Stash(place), format!(".word {:#X} | #b << 16", read | WRITES)),
        };
    }
}
