//! Compiles the kernels in `src/kernel` for the console.
//!
//! Rust's own compiler does not know that a load hides the instructions after it, leaves every branch's
//! delay slot empty, and cannot see into GTE commands. That costs a hot loop about a third.

mod allocate;
#[expect(missing_docs, reason = "only `crates/kernels` uses it")]
pub mod code;
mod emit;
mod schedule;
mod spill;
mod split;
mod stash;
mod tidy;
mod timing;

use code::Instruction;

/// A function's assembly, from the instructions that were recorded for it.
pub fn compile(name: &str, mut code: Vec<Instruction>) -> String {
    tidy::tidy(&mut code);
    let end = Instruction::label(1);
    // The main line comes first, and its end jumps past the traces so that liveness sees a whole program.
    code.push(Instruction::new(code::Kind::Jump(1), "", None, &[]));
    code.sort_by_key(|instruction| instruction.trace);
    code.push(end);
    tidy::remove_overwritten(&mut code);
    let attempt = |spare: usize| {
        let (code, spilled) = spill::spill(&code, allocate::POOL.len() - spare / 2);
        Some((
            allocate::allocate(&schedule::schedule(&split::split(&code), spare.div_ceil(2)))?,
            spilled,
        ))
    };
    let (mut code, spilled) =
        (0..12).find_map(attempt).unwrap_or_else(|| panic!("{name} has too few registers"));
    code.retain(|it| !matches!(it.kind, code::Kind::Jump(1) | code::Kind::Label(1)));
    // Nothing runs after a trace's unconditional exit.
    code.dedup_by(|later, earlier| earlier.always_branches() && later.always_branches());

    emit::emit(&code, spilled).join("\n")
}
