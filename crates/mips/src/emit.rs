//! Assembly that is safe on the console: delay slots filled, registers saved and hazards padded.

use super::{
    allocate::{CALLER_SAVED, POOL},
    code::{Instruction, Kind},
};

fn nop() -> Instruction {
    Instruction::new(Kind::Plain, "nop", None, &[])
}

/// The lines of a whole function, with its out-of-line traces after its return. Its stack frame starts
/// with `spilled` words.
pub fn emit(code: &[Instruction], spilled: usize) -> Vec<String> {
    let is_used = |register: &&usize| code.iter().any(|it| it.writes == Some(**register));
    let saved: Vec<_> = POOL[CALLER_SAVED..].iter().filter(is_used).collect();
    let frame = (4 * (spilled + saved.len())).next_multiple_of(8);
    let plain = |text: String| Instruction::new(Kind::Plain, &text, None, &[]);
    let each_saved = |name: &'static str| {
        let places = saved.iter().enumerate().rev();
        places.map(move |(index, register)| {
            plain(format!("{name} ${register}, {}($29)", 4 * (spilled + index)))
        })
    };
    let grow = (frame != 0).then(|| plain(format!("addiu $29, $29, -{frame}")));
    let (main, traces): (Vec<_>, Vec<_>) = code.iter().cloned().partition(|it| it.trace == 0);

    let mut all: Vec<_> = grow.into_iter().chain(each_saved("sw")).collect();
    all.extend(fill_delay_slots(main));
    // The return address is loaded first, and so is ready in time.
    all.extend(each_saved("lw"));
    all.extend([plain("jr $31".into()), plain(format!("addiu $29, $29, {frame}"))]);
    all.extend(fill_delay_slots(traces));
    while let Some(place) = hazard(&all) {
        all.insert(place, nop());
    }
    (0..all.len()).map(|index| line(&all, index)).collect()
}

fn fill_delay_slots(code: Vec<Instruction>) -> Vec<Instruction> {
    let mut filled = Vec::<Instruction>::new();
    // Instructions before this place are branches, or in their slots.
    let mut settled = 0;
    for instruction in code {
        let kind = instruction.kind;
        if instruction.target().is_some() {
            let is_free = filled.len() > settled;
            let slot = filled.pop_if(|last| is_free && last.can_fill(&instruction));
            filled.extend([instruction, slot.unwrap_or_else(nop)]);
            settled = filled.len();
        } else {
            filled.push(instruction);
        }
        if let Kind::Detour(_, back) = kind {
            filled.push(Instruction::label(back));
        }
    }
    filled
}

fn place_of(code: &[Instruction], label: usize) -> usize {
    let place = code.iter().position(|it| matches!(it.kind, Kind::Label(own) if own == label));
    place.expect("each label is placed")
}

fn is_in_slot(code: &[Instruction], index: usize) -> bool {
    index != 0 && code[index - 1].target().is_some()
}

/// The instructions that can run straight after the one at `index`.
fn successors(code: &[Instruction], index: usize) -> Vec<usize> {
    let branch = is_in_slot(code, index).then(|| &code[index - 1]);
    let falls = !branch.is_some_and(Instruction::always_branches);
    let starts = branch.and_then(Instruction::target).map(|label| place_of(code, label));
    let starts = starts.into_iter().chain(falls.then_some(index + 1));
    starts.filter_map(|start| (start..code.len()).find(|&next| !code[next].is_label())).collect()
}

/// A place where a `nop` is needed. `pfx check` looks for the same faults in the linked program.
fn hazard(code: &[Instruction]) -> Option<usize> {
    let too_soon = |(index, first): (usize, &Instruction)| {
        let next = successors(code, index);
        let within_two = next.iter().flat_map(|&next| successors(code, next)).chain(next.clone());
        let mut within_two = within_two.filter(|&later| match (first.kind, code[later].kind) {
            (Kind::ReadProduct, Kind::Multiply(_)) => true,
            // The count of leading zeros is late in the same way as a command's input.
            (Kind::GteWrite | Kind::GteSetting, Kind::GteRead | Kind::GteCommand(_))
            | (Kind::Stash(_), Kind::GteCommand(_)) => true,
            (Kind::Stash(written), Kind::Unstash(read)) => written == read,
            _ => false,
        });
        let loaded = first.writes.filter(|_| first.is_late());
        let needs_load = |&later: &usize| loaded.is_some_and(|it| code[later].reads.contains(&it));
        within_two.next().or(next.iter().copied().find(needs_load))
    };
    let is_cause = |(_, it): &(usize, &Instruction)| {
        it.is_late()
            || matches!(
                it.kind,
                Kind::ReadProduct | Kind::GteWrite | Kind::GteSetting | Kind::Stash(_)
            )
    };
    let later = code.iter().enumerate().filter(is_cause).find_map(too_soon)?;
    Some(later - usize::from(is_in_slot(code, later)))
}

fn line(code: &[Instruction], index: usize) -> String {
    let Instruction { text, writes, reads, .. } = &code[index];
    let operands = [("d", writes.as_ref()), ("a", reads.first()), ("b", reads.get(1))];
    let mut line = text.clone();
    for (name, register) in operands.into_iter().filter_map(|(name, it)| Some((name, it?))) {
        line = line.replace(&format!("@{name}"), &format!("${register}"));
        line = line.replace(&format!("#{name}"), &register.to_string());
    }
    match code[index].target() {
        Some(label) if place_of(code, label) < index => format!("{line} {label}2b"),
        Some(label) => format!("{line} {label}2f"),
        None => line,
    }
}
