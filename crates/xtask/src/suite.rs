//! Everything that must pass.

use crate::{
    bench, console, cortex_m, dist, editor, features, outside,
    setup::{self, Package},
    shell::{Run, beside_xtask, build_tool},
};
use anyhow::{Result, ensure};
use clap::ValueEnum;
use pfx::toolchain::{Toolchain, cargo};
use std::{panic, thread};

const DENY_WARNINGS: [&str; 3] = ["--", "--deny", "warnings"];

/// A share of the suite that sets up and builds all that it needs.
#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Part {
    /// rustfmt, clippy for each target, the kernels' assembly, each feature alone, and rustdoc
    Lint,
    /// The tests of the library, the file compiler, the C interface and the tools
    Host,
    /// The tests that run programs for the console and the Cortex-M3
    Console,
    /// A new game, with pfx installed from git and from its packages
    Outside,
    /// A C game, built from the kit's archive with CMake and with Make
    Kit,
    /// The editor in Chromium, served by pfx and as a static site
    Editor,
    /// The benchmarks, against docs/performance.md
    Cycles,
}

/// Runs the `named` parts, or all if none is named.
pub fn run(named: &[Part], bless: bool) -> Result<()> {
    let wanted = |part: &Part| named.is_empty() || named.contains(part);
    ensure!(
        !bless || wanted(&Part::Console),
        "--bless needs the part `console`, which has the pictures"
    );
    // Said now, and not after the minutes that the earlier parts take.
    if wanted(&Part::Console) || wanted(&Part::Cycles) {
        bench::require_beetle(None)?;
    }
    let parts = Part::value_variants().iter().copied().filter(wanted);
    // It has its own build directories and mostly uses one core, so it runs beside the others.
    let (aside, in_turn): (Vec<_>, Vec<_>) = parts.partition(|&part| part == Part::Outside);
    if !aside.is_empty() {
        setup::install(&[Package::Core])?;
        Toolchain::install()?;
    }
    thread::scope(|scope| {
        let aside = scope.spawn(|| aside.into_iter().try_for_each(|part| perform(part, bless)));
        in_turn.into_iter().try_for_each(|part| perform(part, bless))?;
        aside.join().unwrap_or_else(|panic| panic::resume_unwind(panic))
    })
}

fn perform(part: Part, bless: bool) -> Result<()> {
    match part {
        Part::Lint => lint(),
        Part::Host => host_tests(),
        Part::Console => console_tests(bless),
        Part::Outside => new_games(),
        Part::Editor => {
            step("the editor");
            editor::in_browser("test")
        }
        Part::Kit => {
            step("a C game, from the kit");
            dist::trial::run()
        }
        Part::Cycles => {
            step("cycles");
            bench::enforce()
        }
    }
}

fn lint() -> Result<()> {
    setup::install_linters()?;

    step("rustfmt");
    cargo().args(["fmt", "--all", "--check"]).run()?;

    step("type check");
    cargo().args(["check", "--workspace", "--all-targets", "--all-features", "--locked"]).run()?;

    step("clippy on the host");
    cargo()
        .args(["clippy", "--workspace", "--all-targets", "--all-features"])
        .args(DENY_WARNINGS)
        .run()?;

    step("clippy on the console");
    let packages = ["psx-particles", "pfx-capi", "pfx-runtime", "twins", "console-tests"];
    let mut clippy = console::cargo("clippy")?;
    clippy.args(packages.iter().chain(&console::GAMES).flat_map(|package| ["--package", package]));
    clippy.args(["--lib", "--bins", "--examples"]).args(DENY_WARNINGS).run()?;

    step("clippy on the Cortex-M3");
    cortex_m::example("clippy")?.args(DENY_WARNINGS).run()?;

    step("clippy on WebAssembly");
    editor::wasm("clippy")?.args(DENY_WARNINGS).run()?;

    step("the editor's page: eslint, prettier and the type checker");
    editor::npm("lint")?;

    step("the kernels' assembly is up to date");
    console::kernels().arg("--check").run()?;
    step("each feature alone");
    features::check_each()?;

    step("rustdoc");
    let mut doc = cargo();
    doc.args(["doc", "--workspace", "--no-deps", "--lib", "--all-features"]);
    doc.env("RUSTDOCFLAGS", "--deny warnings").run()
}

fn host_tests() -> Result<()> {
    // The tool's tests preview effects, in a window too.
    setup::install(&[Package::Core, Package::Xvfb, Package::Xcursor])?;
    Toolchain::install()?;

    step("host tests");
    let selection = ["--workspace", "--exclude", "console-tests", "--all-features"];
    cargo().args(["test", "--no-fail-fast"]).args(selection).run()
}

fn console_tests(bless: bool) -> Result<()> {
    setup::install(&[Package::Core, Package::Mednafen, Package::Qemu])?;

    step("console programs");
    dist::programs::build_all()?;
    dist::programs::build_benchmarks()?;
    console::build_examples(None)?;
    console::build_test_programs(&[])?;

    step("Cortex-M3 example");
    cortex_m::example("build")?.run()?;

    step("console tests");
    build_tool()?;
    let mut test = beside_xtask("test", "console-tests");
    test.args(["--test", "emulator"]);
    if bless {
        test.env("PFX_BLESS", "1");
    }
    test.run()
}

fn new_games() -> Result<()> {
    step("a new game, with pfx from git");
    outside::from_git()?;

    step("a new game, with pfx from cargo package");
    outside::from_packages()
}

fn step(name: &str) {
    eprintln!("\n== {name}");
}
