//! Runs the benchmark programs, which log `case NAME CYCLES COUNT WORDS GPU_CYCLES` for each case.

use crate::{
    console,
    setup::{self, Package},
};
use anyhow::{Context, Result, ensure};
use pfx::{Program, run};

const PROGRAMS: [&str; 3] = ["bench_pool", "bench_step", "bench_draw"];

/// The most that a case may cost.
const BUDGETS: &[(&str, f64)] = &[
    ("pool_frame", 75.0),
    ("pool_frame_mixed", 180.0),
    ("pool_churn", 85.0),
    ("pool_spawn", 80.0),
    ("pool_empty", 150.0),
    ("system2d_step", 55.0),
    ("system3d_step", 70.0),
    ("system3d_step_floor", 105.0),
    ("system2d_frame", 100.0),
    ("system3d_rects", 140.0),
    ("system3d_sprites", 190.0),
    ("system3d_quads", 300.0),
];

struct Case {
    name: String,
    cycles: f64,
    words: f64,
    gpu_cycles: f64,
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
    Ok(cases)
}

fn parse(line: &str) -> Option<Case> {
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

fn print_table(cases: &[Case]) {
    println!(
        "{:<28}{:>9}{:>9}{:>12}{:>8}{:>12}",
        "case", "cycles", "budget", "plain pool", "words", "GPU cycles"
    );
    for Case { name, cycles, words, gpu_cycles } in cases {
        let cell =
            |figure: Option<f64>| figure.map(|figure| figure.to_string()).unwrap_or_default();
        let budget = BUDGETS.iter().find(|(case, _)| case == name).map(|&(_, most)| most);
        let plain =
            name.strip_prefix("pool_").and_then(|work| find(cases, &format!("plain_{work}")));
        if name == "plain_frame" || !name.starts_with("plain_") {
            let [words, gpu] =
                [words, gpu_cycles].map(|&figure| cell((figure > 0.0).then_some(figure)));
            let row = format!(
                "{name:<28}{cycles:>9.1}{:>9}{:>12}{words:>8}{gpu:>12}",
                cell(budget),
                cell(plain)
            );
            println!("{}", row.trim_end());
        }
    }
}

pub fn print(json: bool) -> Result<()> {
    let cases = measure()?;
    if json {
        let figures = cases.into_iter().map(|case| (case.name, case.cycles.into()));
        println!("{:#}", serde_json::Value::Object(figures.collect()));
    } else {
        print_table(&cases);
    }
    Ok(())
}

/// Fails if a case is over its budget. Emulated cycles are exact, so this is no timed test.
pub fn enforce() -> Result<()> {
    let cases = measure()?;
    print_table(&cases);
    for &(name, most) in BUDGETS {
        let cycles = find(&cases, name).with_context(|| format!("{name} was not measured"))?;
        ensure!(cycles <= most, "{name} takes {cycles} cycles, over its budget of {most}");
    }
    Ok(())
}
