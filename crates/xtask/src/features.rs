//! The library builds with each feature alone.

use crate::{console, cortex_m, shell::Run};
use anyhow::Result;
use std::process::Command;

const FEATURES: [&str; 4] = ["", "defmt", "embedded-graphics", "micromath"];

/// Type-checks the library for the Cortex-M3, with no feature and then with each. The host gets none, and the console all.
pub fn check_each() -> Result<()> {
    // With no other package and no test, nothing else can turn a feature on.
    let check = |mut cargo: Command, features: &str| {
        cargo.args(["--package", "psx-particles", "--lib", "--features", features]).run()
    };
    let mut host = pfx::toolchain::cargo();
    host.arg("check");
    check(host, "")?;
    for feature in FEATURES {
        check(cortex_m::cargo("check")?, feature)?;
    }
    check(console::cargo("check")?, FEATURES.join(" ").trim())
}
