//! The courtyard in plain C with no library, which the library's own is compared with.

use crate::dist;
use anyhow::{Context, Result, bail};
use pfx::run::{self, Verdict};

/// Each figure's name and value.
pub fn measure(options: &run::Options) -> Result<Vec<(String, usize)>> {
    let program = dist::link("by_hand", |gcc| gcc.args(["-O2", "examples/courtyard/by_hand.c"]))?;
    // It has no `defmt`, and only a failure carries text, so that is how it gives its figures.
    let verdict = run::run(&program, options, |_| {})?.verdict;
    let Verdict::Failed(report) = verdict else { bail!("by_hand.c gave no figures: {verdict:?}") };
    let figure = |key: &str| {
        let value = report.split_whitespace().find_map(|word| word.strip_prefix(key)?.parse().ok());
        value.with_context(|| format!("by_hand.c reported no `{key}`: {report}"))
    };
    Ok(vec![
        ("by_hand_courtyard".into(), figure("mean=")?),
        ("by_hand_courtyard_worst".into(), figure("worst=")?),
        ("code_by_hand".into(), program.read_only_bytes()),
    ])
}
