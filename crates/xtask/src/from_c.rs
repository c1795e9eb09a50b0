//! The courtyard in C: by hand with no library, and with the kit.

use crate::{dist::programs, footprint};
use anyhow::{Context, Result, bail, ensure};
use pfx::{
    Program,
    run::{self, Verdict},
};

/// Each figure's name and value.
pub fn by_hand(options: &run::Options) -> Result<Vec<(String, usize)>> {
    let program =
        programs::link("by_hand", |gcc| gcc.args(["-O2", "examples/courtyard/by_hand.c"]))?;
    let [mean, worst] = figures(&program, options, ["mean=", "worst="])?;
    Ok(vec![
        ("by_hand_courtyard".into(), mean),
        ("by_hand_courtyard_worst".into(), worst),
        ("code_by_hand".into(), program.read_only_bytes()),
    ])
}

/// Each figure's name and value.
pub fn with_kit(options: &run::Options) -> Result<Vec<(String, usize)>> {
    let [courtyard, open, stack] = programs::build_benchmarks()?;
    let [mean, drawn] = figures(&courtyard, options, ["mean=", "drawn="])?;
    ensure!(drawn > 300, "the courtyard in C drew only {drawn} particles");
    let keys =
        ["start=", "play=", "step=", "landing=", "draw=", "stateless_init=", "stateless_draw="];
    let calls = keys.iter().zip(figures(&stack, options, keys)?);
    let calls = calls.map(|(key, bytes)| (format!("stack_c_{}", key.trim_end_matches('=')), bytes));
    let whole = [
        ("courtyard_c".into(), mean),
        ("code_c_courtyard".into(), courtyard.read_only_bytes()),
        ("stack_c_open".into(), footprint::stack(&open, "c_game", options.core.as_deref())?),
        ("code_c_open".into(), open.read_only_bytes()),
    ];
    Ok(whole.into_iter().chain(calls).collect())
}

/// C has no `defmt`, and only a failure carries text, so that is how it gives its figures.
fn figures<const N: usize>(
    program: &Program,
    options: &run::Options,
    keys: [&str; N],
) -> Result<[usize; N]> {
    let verdict = run::run(program, options, |_| {})?.verdict;
    let Verdict::Failed(report) = verdict else {
        bail!("the C program gave no figures: {verdict:?}")
    };
    let mut values = [0; N];
    for (value, key) in values.iter_mut().zip(keys) {
        let found = report.split_whitespace().find_map(|word| word.strip_prefix(key)?.parse().ok());
        *value = found.with_context(|| format!("the C program reported no `{key}`: {report}"))?;
    }
    Ok(values)
}
