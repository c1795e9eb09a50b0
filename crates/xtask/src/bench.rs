//! Runs the benchmark programs, which log `case NAME CYCLES COUNT WORDS GPU_CYCLES` for each case, or
//! `figure NAME VALUE` for a figure that is not per particle.

use crate::{
    console, footprint,
    setup::{self, Package},
    shell::root,
};
use anyhow::{Context, Result, ensure};
use pfx::{Program, run};

const PROGRAMS: [&str; 5] =
    ["bench_pool", "bench_step", "bench_draw", "bench_stateless", "bench_most"];

/// The page whose tables record each case: name, work, target, cycles, and for drawing, words and GPU
/// cycles.
const RECORD: &str = "docs/performance.md";
/// How much worse than its record a case may get.
const TOLERANCE: f64 = 1.03;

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

    /// Particles and bytes are whole.
    fn show(&self, value: f64) -> String {
        let is_whole = ["most_", "code_", "stack_"].iter().any(|kind| self.name.starts_with(kind));
        format!("{value:.0$}", if is_whole { 0 } else { 1 })
    }
}

fn measure() -> Result<Vec<Case>> {
    setup::install(&[Package::Core])?;
    let mut cases = Vec::new();
    for name in PROGRAMS {
        for elf in console::build_test_programs(Some(name))? {
            let options = run::Options::until_exit(20_000);
            for line in run::run(&Program::open(&elf)?, &options, |_| {})?.success()?.log {
                cases.push(parse(&line).with_context(|| format!("{name} logged `{line}`"))?);
            }
        }
    }
    let footprints = footprint::measure()?;
    cases.extend(footprints.iter().map(|(name, bytes)| Case::figure(name, *bytes as f64)));
    Ok(cases)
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
    println!(
        "{:<30}{:>9}{:>9}{:>12}{:>8}{:>12}",
        "case", "figure", "target", "plain pool", "words", "GPU cycles"
    );
    for case @ Case { name, cycles, words, gpu_cycles } in cases {
        let cycles = case.show(*cycles);
        let cell =
            |figure: Option<f64>| figure.map(|figure| format!("{figure:.1}")).unwrap_or_default();
        let target = row(record, name).and_then(|cells| cells.get(2).copied()).unwrap_or_default();
        let plain =
            name.strip_prefix("pool_").and_then(|work| find(cases, &format!("plain_{work}")));
        let [words, gpu] =
            [words, gpu_cycles].map(|&figure| cell((figure > 0.0).then_some(figure)));
        if name == "plain_frame" || !name.starts_with("plain_") {
            let line =
                format!("{name:<30}{cycles:>9}{target:>9}{:>12}{words:>8}{gpu:>12}", cell(plain));
            println!("{}", line.trim_end());
        }
    }
}

fn read_record() -> Result<String> {
    std::fs::read_to_string(root().join(RECORD)).context(RECORD)
}

pub fn print(json: bool, update_record: bool) -> Result<()> {
    let (cases, mut record) = (measure()?, read_record()?);
    if json {
        let figures = cases.iter().map(|case| (case.name.clone(), case.cycles.into()));
        println!("{:#}", serde_json::Value::Object(figures.collect()));
    } else {
        print_table(&cases, &record);
    }
    if update_record {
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
    }
    Ok(())
}

/// Fails if a case is worse than its record allows, or misses a target that its record meets. Emulated
/// cycles are exact, so this is no timed test.
pub fn enforce() -> Result<()> {
    let (cases, record) = (measure()?, read_record()?);
    print_table(&cases, &record);
    for Case { name, cycles, .. } in &cases {
        let figure = |column: usize| row(&record, name)?.get(column)?.parse::<f64>().ok();
        let recorded = figure(3).with_context(|| format!("{RECORD} has no figure for {name}"))?;
        // More particles are better, and more of anything else is worse.
        let (sign, slack) =
            if name.starts_with("most_") { (-1.0, 1.0 / TOLERANCE) } else { (1.0, TOLERANCE) };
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
