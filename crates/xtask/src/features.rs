//! Every feature of the library builds alone on each target.

use crate::{console, cortex_m, shell::Run};
use anyhow::Result;

const FEATURES: [&str; 4] = ["", "defmt", "embedded-graphics", "micromath"];

/// Type-checks the library with no feature and then with each, for the host, console and Cortex-M3.
pub fn check_each() -> Result<()> {
    for feature in FEATURES {
        let mut host = pfx::toolchain::cargo();
        host.arg("check");
        for mut check in [host, console::cargo("check")?, cortex_m::cargo("check")?] {
            // With no other package and no test, nothing else can turn a feature on.
            check.args(["--package", "psx-particles", "--lib", "--features", feature]).run()?;
        }
    }
    Ok(())
}
