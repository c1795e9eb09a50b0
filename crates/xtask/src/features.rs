//! The library builds with each feature alone.

use crate::{console, cortex_m, shell::Run};
use anyhow::Result;
use std::process::Command;

const FEATURES: [&str; 4] = ["", "defmt", "embedded-graphics", "micromath"];

/// Type-checks the library with no feature and then with each, for the host and the Cortex-M3. The console gets all at
/// once.
pub fn check_each() -> Result<()> {
    // With no other package and no test, nothing else can turn a feature on.
    let check = |mut cargo: Command, features: &str| {
        cargo.args(["--package", "psx-particles", "--lib", "--features", features]).run()
    };
    for feature in FEATURES {
        let mut host = pfx::toolchain::cargo();
        host.arg("check");
        check(host, feature)?;
        check(cortex_m::cargo("check")?, feature)?;
    }
    check(console::cargo("check")?, FEATURES.join(" ").trim())
}
