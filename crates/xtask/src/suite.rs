//! Everything that must pass.

use crate::{
    bench, console, cortex_m, dist, features, outside,
    setup::{self, Package},
    shell::Run,
};
use anyhow::Result;
use pfx::toolchain::cargo;

const DENY_WARNINGS: [&str; 3] = ["--", "--deny", "warnings"];

pub fn run(bless: bool) -> Result<()> {
    setup::install(&[
        Package::Core,
        Package::Mednafen,
        Package::Qemu,
        Package::Xvfb,
        Package::Xcursor,
    ])?;
    setup::install_linters()?;

    step("rustfmt");
    cargo().args(["fmt", "--all", "--check"]).run()?;

    step("type check");
    cargo().args(["check", "--workspace", "--locked"]).run()?;

    step("clippy on the host");
    cargo()
        .args(["clippy", "--workspace", "--all-targets", "--all-features"])
        .args(DENY_WARNINGS)
        .run()?;

    step("clippy on the console");
    let packages =
        ["psx-particles", "pfx-capi", "pfx-runtime", "twins", "console-tests", console::GAME];
    let mut clippy = console::cargo("clippy")?;
    clippy.args(packages.iter().flat_map(|package| ["--package", package]));
    clippy.args(["--lib", "--bins", "--examples"]).args(DENY_WARNINGS).run()?;

    step("clippy on the Cortex-M3");
    cortex_m::example("clippy")?.args(DENY_WARNINGS).run()?;

    step("each feature alone");
    features::check_each()?;

    step("rustdoc");
    let mut doc = cargo();
    doc.args(["doc", "--workspace", "--no-deps", "--lib", "--all-features"]);
    doc.env("RUSTDOCFLAGS", "--deny warnings").run()?;

    step("console programs");
    dist::build_programs()?;
    console::build_examples(None)?;
    console::build_test_programs(None)?;

    step("Cortex-M3 example");
    cortex_m::example("build")?.run()?;

    step("host and console tests");
    let mut test = cargo();
    // xtask has no tests, and Windows cannot replace it while it runs.
    test.args(["test", "--workspace", "--exclude", "xtask", "--all-features", "--no-fail-fast"]);
    if bless {
        test.env("PFX_BLESS", "1");
    }
    test.run()?;

    step("a new game, with pfx from git");
    outside::from_git()?;

    step("a new game, with pfx from cargo package");
    outside::from_packages()?;

    step("cycles");
    bench::enforce()
}

fn step(name: &str) {
    eprintln!("\n== {name}");
}
