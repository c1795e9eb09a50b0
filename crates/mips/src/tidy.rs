//! Removing what recording leaves behind: values that nothing reads, and copies of variables.

use super::code::{ARGUMENTS, Instruction, Kind, RESULT, Register, ZERO, liveness};

/// `code` is in the order of its source, so a trace follows the branch to it.
pub fn tidy(code: &mut Vec<Instruction>) {
    remove_unread(code);
    for merge in [read_variable_directly, write_variable_directly] {
        let mut index = 0;
        while index < code.len() {
            if matches!(code[index].kind, Kind::Move) && merge(code, index) {
                code.remove(index);
            } else {
                index += 1;
            }
        }
    }
}

fn remove_unread(code: &mut Vec<Instruction>) {
    let mut length = 0;
    while std::mem::replace(&mut length, code.len()) != length {
        let mut read = super::code::Registers::default();
        code.iter().flat_map(|it| &it.reads).chain(&[RESULT]).for_each(|&it| read.insert(it));
        code.retain(|it| it.writes.is_none_or(|register| read.has(register)));
        let is_read = |index: usize| matches!(code[index + 1].kind, Kind::ReadProduct);
        let idle =
            |&index: &usize| matches!(code[index].kind, Kind::Multiply(_)) && !is_read(index);
        if let Some(index) = (0..code.len()).find(idle) {
            code.remove(index);
        }
    }
}

/// Removes what is written and then written again before anything reads it, such as a variable's first
/// value. For this, `code` must be a whole program, with its traces at the end.
pub fn remove_overwritten(code: &mut Vec<Instruction>) {
    let mut length = 0;
    while std::mem::replace(&mut length, code.len()) != length {
        let mut after = liveness(code).into_iter().skip(1);
        code.retain(|instruction| {
            let live = after.next().expect("there is one for each instruction");
            let is_dead = instruction.writes.is_some_and(|register| !live.has(register));
            !(is_dead && matches!(instruction.kind, Kind::Move | Kind::Plain | Kind::Load(_)))
        });
    }
}

fn writers(code: &[Instruction], register: Register) -> Vec<usize> {
    (0..code.len()).filter(|&index| code[index].writes == Some(register)).collect()
}

/// Whether `variable` keeps its value from `start` for as long as `copy` is read. A read in a loop that
/// begins after `start` lasts until that loop's last branch.
fn outlasts(code: &[Instruction], start: usize, variable: Register, copy: Register) -> bool {
    let last_read = code.iter().rposition(|it| it.reads.contains(&copy)).unwrap_or(0).max(start);
    let loop_ends = code[start..last_read].iter().filter_map(|it| match it.kind {
        Kind::Label(top) => {
            code.iter().rposition(|it| matches!(it.kind, Kind::Again(to) if to == top))
        }
        _ => None,
    });
    let end = loop_ends.fold(last_read, usize::max);
    code[start..end].iter().skip(1).all(|it| it.writes != Some(variable))
}

fn rename(code: &mut [Instruction], from: Register, to: Register) {
    for instruction in code {
        let registers = instruction.reads.iter_mut().chain(&mut instruction.writes);
        registers.filter(|register| **register == from).for_each(|register| *register = to);
    }
}

/// For `copy = variable`: has the copy's readers read the variable, if they can.
fn read_variable_directly(code: &mut [Instruction], index: usize) -> bool {
    let (Some(copy), variable) = (code[index].writes, code[index].reads[0]) else { return false };
    let is_safe =
        copy != RESULT && writers(code, copy).len() == 1 && outlasts(code, index, variable, copy);
    is_safe.then(|| rename(code, copy, variable)).is_some()
}

/// For `variable = value`: has the value's maker write the variable, if it can.
fn write_variable_directly(code: &mut [Instruction], index: usize) -> bool {
    let (Some(variable), value) = (code[index].writes, code[index].reads[0]) else { return false };
    let &[maker] = &writers(code, value)[..] else { return value == variable };
    let is_new = writers(code, variable)[0] == index;
    let is_clear = |it: &Instruction| {
        let is_boundary = match it.kind {
            Kind::Exit(_) => !is_new,
            Kind::Label(label) => label != it.trace,
            _ => false,
        };
        !is_boundary && it.writes != Some(variable) && !it.reads.contains(&variable)
    };
    let is_safe = value != ZERO
        && !ARGUMENTS.contains(&value)
        && code[maker].trace == code[index].trace
        && maker < index
        && code[maker + 1..index].iter().all(is_clear)
        && outlasts(code, index, variable, value);
    is_safe.then(|| rename(code, value, variable)).is_some()
}
