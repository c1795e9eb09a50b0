//! The boss fight of `examples/arena`, which times its own effects.

use crate::console;
use anyhow::{Context, Result, ensure};
use pfx::{Program, run};
use std::path::Path;

/// Television frames in which it plays itself through both levels.
pub const FRAMES: u32 = 2200;

/// Each figure's name and value.
pub fn measure(core: Option<&Path>) -> Result<Vec<(String, usize)>> {
    let program =
        Program::open(console::build_examples(Some("arena"))?.first().context("it was built")?)?;
    let options = run::Options { core: core.map(Into::into), ..run::Options::frames(FRAMES) };
    let outcome = run::run(&program, &options, |_| {})?.success()?;
    ensure!(outcome.frames_missed == 0, "the arena missed {} frames", outcome.frames_missed);
    let figure = |key: &str| {
        let mut words = outcome.log.iter().flat_map(|line| line.split_whitespace());
        words
            .find_map(|word| word.strip_prefix(key)?.parse::<usize>().ok())
            .with_context(|| format!("the arena reported no `{key}`"))
    };
    ensure!(figure("dropped=")? == 0, "the arena dropped particles");
    Ok(vec![
        ("arena_particles".into(), figure("particles=")?),
        ("arena_mean".into(), figure("mean=")?),
        ("arena_worst".into(), figure("worst=")?),
        ("arena_bytes".into(), program.read_only_bytes() + figure("memory=")?),
    ])
}
