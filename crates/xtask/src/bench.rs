//! Runs the benchmark programs, which log `case NAME CYCLES COUNT WORDS GPU_CYCLES` for each case, or
//! `figure NAME VALUE` for a figure that is not per particle.

use crate::{
    arena, console, footprint, from_c, gallery,
    setup::{self, Package},
    shell::root,
};
use anyhow::{Context, Result, ensure};
use pfx::{Program, emulator, run};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Every binary here whose name starts with [`PREFIX`] is a benchmark program.
const BINARIES: &str = "tests/console/src/bin";
const PREFIX: &str = "bench_";
/// The measures that are no such binary.
const ARENA: &str = "arena";
const BY_HAND: &str = "by_hand";
const FROM_C: &str = "from_c";
const FOOTPRINT: &str = "footprint";
/// How the names of figures start that count particles, bytes or the cycles of a whole frame.
const WHOLE: [&str; 11] = [
    "arena_",
    "model_",
    "most_",
    "code_",
    "stack_",
    "courtyard",
    "scene_",
    "preset_",
    "by_hand_",
    "setup_",
    "idle_",
];

/// The page whose tables record each case: name, work, target, cycles, and for drawing, words and GPU
/// cycles.
const RECORD: &str = "docs/performance.md";
/// It repeats the record's figures for the presets.
const README: &str = "README.md";
/// How much worse than its record a case may get.
const TOLERANCE: f64 = 1.03;

#[derive(clap::Args)]
pub struct Options {
    /// Run only these: bench_NAME (or NAME alone), arena, by_hand, from_c or footprint [default: all]
    #[arg(value_name = "PROGRAM")]
    programs: Vec<String>,
    /// Print one JSON object, from case name to figure
    #[arg(long)]
    json: bool,
    /// Write the figures into docs/performance.md, which the tests hold them to, and the README's gallery
    #[arg(long)]
    record: bool,
    /// The libretro core to use [default: $PFX_CORE, or the system's Beetle PSX]
    #[arg(long, value_name = "FILE")]
    core: Option<PathBuf>,
}

struct Case {
    name: String,
    cycles: f64,
    words: f64,
    gpu_cycles: f64,
}

impl Case {
    fn figure(name: &str, value: f64) -> Self {
        Self { name: name.into(), cycles: value, words: 0.0, gpu_cycles: 0.0 }
    }

    fn show(&self, value: f64) -> String {
        let is_whole = WHOLE.iter().any(|kind| self.name.starts_with(kind));
        format!("{value:.0$}", if is_whole { 0 } else { 1 })
    }
}

/// Everything that can be measured.
fn programs() -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(root().join(BINARIES)).context(BINARIES)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        let name = file.strip_suffix(".rs").unwrap_or(&file);
        if name.starts_with(PREFIX) && !name.contains('.') {
            names.push(name.to_owned());
        }
    }
    names.sort();
    names.extend([ARENA, BY_HAND, FROM_C, FOOTPRINT].map(String::from));
    Ok(names)
}

/// Those of `all` that are `named`, or all if none is.
fn select<'a>(all: &'a [String], named: &[String]) -> Result<Vec<&'a str>> {
    let is =
        |program: &str, name: &str| program == name || program.strip_prefix(PREFIX) == Some(name);
    for name in named {
        let known = all.iter().any(|program| is(program, name));
        ensure!(known, "there is no benchmark `{name}`. There are: {}", all.join(", "));
    }
    let wanted = |program: &&str| named.is_empty() || named.iter().any(|name| is(program, name));
    Ok(all.iter().map(String::as_str).filter(wanted).collect())
}

fn measure(named: &[String], core: Option<&Path>) -> Result<Vec<Case>> {
    let all = programs()?;
    let selected = select(&all, named)?;
    let options = run::Options { core: core.map(Into::into), ..run::Options::until_exit(20_000) };
    let mut cases = Vec::new();
    let binaries: Vec<_> =
        selected.iter().copied().filter(|name| name.starts_with(PREFIX)).collect();
    if !binaries.is_empty() {
        for elf in console::build_test_programs(&binaries)? {
            let name = elf.display();
            let outcome = run::run(&Program::open(&elf)?, &options, |_| {})?.success();
            for line in outcome.with_context(|| name.to_string())?.log {
                cases.push(parse(&line).with_context(|| format!("{name} logged `{line}`"))?);
            }
        }
    }
    let mut figures = Vec::new();
    if selected.contains(&ARENA) {
        figures.extend(arena::measure(core)?);
    }
    if selected.contains(&BY_HAND) {
        figures.extend(from_c::by_hand(&options)?);
    }
    if selected.contains(&FROM_C) {
        figures.extend(from_c::with_kit(&options)?);
    }
    if selected.contains(&FOOTPRINT) {
        figures.extend(footprint::measure(core)?);
    }
    cases.extend(figures.iter().map(|(name, value)| Case::figure(name, *value as f64)));
    Ok(cases)
}

/// The name of the core that will run, which is installed first if it is the system's.
fn core_name(core: Option<&Path>) -> Result<String> {
    if core.is_none() && std::env::var_os("PFX_CORE").is_none() {
        setup::install(&[Package::Core])?;
    }
    emulator::core_name(core)
}

/// Beetle PSX had Mednafen's name when Debian's build was made.
fn is_beetle(core_name: &str) -> bool {
    ["Beetle PSX", "Mednafen PSX"].iter().any(|name| core_name.starts_with(name))
}

/// Fails unless the core is the one that the recorded figures and the golden pictures come from.
pub fn require_beetle(core: Option<&Path>) -> Result<()> {
    let name = core_name(core)?;
    ensure!(
        is_beetle(&name),
        "{RECORD} and the tests record what Beetle PSX does, and this core is {name}. \
         Leave out --core and unset PFX_CORE"
    );
    Ok(())
}

fn parse(line: &str) -> Option<Case> {
    if let ["figure", name, value] = line.split(' ').collect::<Vec<_>>()[..] {
        return Some(Case::figure(name, value.parse().ok()?));
    }
    let ["case", name, cycles, count, words, gpu] = line.split(' ').collect::<Vec<_>>()[..] else {
        return None;
    };
    let each = |total: &str| {
        Some((total.parse::<f64>().ok()? / count.parse::<f64>().ok()? * 10.0).round() / 10.0)
    };
    Some(Case {
        name: name.into(),
        cycles: each(cycles)?,
        words: each(words)?,
        gpu_cycles: each(gpu)?,
    })
}

fn find(cases: &[Case], name: &str) -> Option<f64> {
    cases.iter().find(|case| case.name == name).map(|case| case.cycles)
}

/// The cells of a case's row in the record.
fn row<'r>(record: &'r str, name: &str) -> Option<Vec<&'r str>> {
    let line = record.lines().find(|line| line.starts_with(&format!("| `{name}` |")))?;
    Some(line.trim_matches('|').split('|').map(str::trim).collect())
}

fn print_table(cases: &[Case], record: &str) {
    table(cases, record).iter().for_each(|line| println!("{line}"));
}

fn table(cases: &[Case], record: &str) -> Vec<String> {
    let line = |[name, figure, target, plain, by_hand, words, gpu]: [&str; 7]| {
        let line =
            format!("{name:<30}{figure:>9}{target:>9}{plain:>12}{by_hand:>9}{words:>8}{gpu:>12}");
        line.trim_end().to_owned()
    };
    let is_beside_another = |name: &str| match name.strip_prefix("by_hand_") {
        Some(other) => find(cases, other).is_some(),
        None => name.starts_with("plain_") && name != "plain_frame",
    };
    let mut lines =
        vec![line(["case", "figure", "target", "plain pool", "by hand", "words", "GPU cycles"])];
    for case in cases.iter().filter(|case| !is_beside_another(&case.name)) {
        let name = &case.name;
        let target = row(record, name).and_then(|cells| cells.get(2).copied()).unwrap_or_default();
        let plain =
            name.strip_prefix("pool_").and_then(|work| find(cases, &format!("plain_{work}")));
        let by_hand = find(cases, &format!("by_hand_{name}"));
        let [words, gpu] = [case.words, case.gpu_cycles].map(|it| (it > 0.0).then_some(it));
        let [figure, plain, by_hand, words, gpu] = [Some(case.cycles), plain, by_hand, words, gpu]
            .map(|figure| figure.map(|figure| case.show(figure)).unwrap_or_default());
        lines.push(line([name, &figure, target, &plain, &by_hand, &words, &gpu]));
    }
    lines
}

fn read_record() -> Result<String> {
    fs::read_to_string(root().join(RECORD)).context(RECORD)
}

/// The README as it is, and as it should be for `record`.
fn readmes(record: &str) -> Result<[String; 2]> {
    let readme = fs::read_to_string(root().join(README)).context(README)?;
    let updated = gallery::updated(&readme, |case| row(record, case)?.get(3)?.parse().ok())?;
    Ok([readme, updated])
}

pub fn print(options: &Options) -> Result<()> {
    let core = options.core.as_deref();
    let name = core_name(core)?;
    if options.record {
        require_beetle(core)?;
    } else if !is_beetle(&name) {
        eprintln!("note: these figures are {name}'s, and the targets are set for Beetle PSX");
    }
    let (cases, mut record) = (measure(&options.programs, core)?, read_record()?);
    if options.json {
        let figures = cases.iter().map(|case| (case.name.clone(), case.cycles.into()));
        println!("{:#}", serde_json::Value::Object(figures.collect()));
    } else {
        print_table(&cases, &record);
    }
    if options.record {
        for case in &cases {
            let old = row(&record, &case.name)
                .with_context(|| format!("{RECORD} has no row for {}", case.name))?;
            let figures =
                [case.cycles, case.words, case.gpu_cycles].map(|figure| case.show(figure));
            let new: Vec<_> = old
                .iter()
                .copied()
                .take(3)
                .chain(figures.iter().map(|figure| &**figure))
                .take(old.len())
                .collect();
            let [old, new] = [&old, &new]
                .map(|cells| format!("| {} |", cells.join(" | ")).replace("|  |", "| |"));
            record = record.replace(&old, &new);
        }
        pfx::output::write(&root().join(RECORD), record.as_bytes())?;
        pfx::output::write(&root().join(README), readmes(&record)?[1].as_bytes())?;
    }
    Ok(())
}

/// Fails if a case is worse than its record allows, or misses a target that its record meets. Emulated
/// cycles are exact, so this is no timed test.
pub fn enforce() -> Result<()> {
    require_beetle(None)?;
    let (cases, record) = (measure(&[], None)?, read_record()?);
    print_table(&cases, &record);
    let [readme, updated] = readmes(&record)?;
    ensure!(
        readme == updated,
        "{README}'s gallery differs from {RECORD}. Run `cargo xtask bench --record`"
    );
    for Case { name, cycles, .. } in &cases {
        let figure = |column: usize| row(&record, name)?.get(column)?.parse::<f64>().ok();
        let recorded = figure(3).with_context(|| format!("{RECORD} has no figure for {name}"))?;
        // More particles are better, and more of anything else is worse.
        let (sign, slack) = if name.starts_with("most_") || name == "arena_particles" {
            (-1.0, 1.0 / TOLERANCE)
        } else {
            (1.0, TOLERANCE)
        };
        let target =
            figure(2).map(|target| sign * target).filter(|&target| sign * recorded <= target);
        let worst = target.unwrap_or(f64::MAX).min(sign * recorded * slack);
        ensure!(
            sign * cycles <= worst,
            "{name} is {cycles}, and {RECORD} allows {:.1}",
            sign * worst
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn programs_are_picked_with_or_without_their_prefix() {
        let all = programs().unwrap();
        let picked =
            |names: &[&str]| select(&all, &Vec::from_iter(names.iter().map(|&it| it.into())));
        assert_eq!(
            picked(&["footprint", "pool", "bench_pool"]).unwrap(),
            ["bench_pool", FOOTPRINT]
        );
        assert_eq!(picked(&[]).unwrap(), all);
        assert!(picked(&["soak"]).unwrap_err().to_string().contains("bench_pool"));
    }

    #[test]
    fn a_figure_by_hand_stands_beside_its_case_or_else_alone() {
        let log =
            ["figure courtyard 75000", "figure by_hand_courtyard 97000", "figure by_hand_x 5"];
        let lines =
            table(&log.map(|line| parse(line).unwrap()), "| `courtyard` | All | 96000 | 1 |");
        let rows: Vec<_> =
            lines[1..].iter().map(|it| Vec::from_iter(it.split_whitespace())).collect();
        assert_eq!(rows, [&["courtyard", "75000", "96000", "97000"][..], &["by_hand_x", "5"]]);
    }
}
