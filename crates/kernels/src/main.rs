//! Records each kernel in `src/kernel`, and has `mips` compile it into `kernels`.
//!
//! That folder is committed, since the search for the best order of instructions takes too long for a game's build.

#[path = "../../../src/kernel/mod.rs"]
#[expect(dead_code, unused_imports, reason = "some of it is only for the library's use")]
mod kernel;
mod record;

use anyhow::{Result, ensure};
use clap::Parser;
use rayon::prelude::*;
use record as machine;
use std::{fs, path::Path};

/// Writes the library's kernels as assembly.
#[derive(Parser)]
struct Options {
    /// Only those with one of these in their names [default: all]
    names: Vec<String>,
    /// Change nothing, and fail if any file is out of date
    #[arg(long)]
    check: bool,
}

fn main() -> Result<()> {
    let (options, folder) =
        (Options::parse(), Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../kernels")));
    let all = kernel::ALL
        .iter()
        .flat_map(|(name, sources)| [2, 3].map(|it| (format!("{name}_{it}D.s"), sources[it - 2])));
    let all = Vec::from_iter(all);
    let mut stale = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        stale.extend(all.iter().all(|(own, _)| *own != name).then_some((name, None)));
    }
    let is_wanted = |name: &str| {
        options.names.is_empty() || options.names.iter().any(|it| name.contains(&it.to_uppercase()))
    };
    stale.par_extend(all.par_iter().filter(|(name, _)| is_wanted(name)).filter_map(
        |(name, source)| {
            let text = format!(
                "# Written by `cargo xtask kernels`.\n{}\n",
                mips::compile(name, machine::record(*source))
            );
            (fs::read_to_string(folder.join(name)).ok().as_ref() != Some(&text))
                .then(|| (name.clone(), Some(text)))
        },
    ));
    for (name, text) in stale {
        ensure!(!options.check, "kernels/{name} is out of date. Run `cargo xtask kernels`");
        match text {
            Some(text) => fs::write(folder.join(name), text)?,
            None => fs::remove_file(folder.join(name))?,
        }
    }
    Ok(())
}
