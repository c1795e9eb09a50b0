//! The optional features: what they do on other machines, and that they cost nothing when off.

use crate::support::{program, root, run};
use pfx::run::Options;
use std::{
    process::{Command, Stdio},
    time::Duration,
};
use wait_timeout::ChildExt;

const QEMU_LIMIT: Duration = Duration::from_secs(60);

/// What the Cortex-M3 example prints under QEMU.
fn cortex_m_output() -> String {
    let elf = root().join("target/cortex-m/thumbv7m-none-eabi/release/examples/cortex_m");
    assert!(elf.exists(), "{} is not built: run `cargo xtask test`", elf.display());
    let mut qemu = Command::new("qemu-system-arm");
    qemu.args(["-machine", "lm3s6965evb", "-display", "none", "-serial", "none"]);
    qemu.args(["-monitor", "none", "-nic", "none"]);
    qemu.args(["-semihosting-config", "enable=on,target=native", "-kernel"]).arg(elf);
    qemu.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = qemu.spawn().expect("qemu-system-arm, which `cargo xtask test` installs");
    let ended = child.wait_timeout(QEMU_LIMIT).unwrap().is_some();
    if !ended {
        child.kill().unwrap();
    }
    let output = child.wait_with_output().unwrap();
    assert!(ended, "the example still ran after {QEMU_LIMIT:?}: {output:?}");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_cortex_m3_draws_the_same_pixels_as_the_host_and_the_console() {
    let host = format!("{:?}", twins::board::hashes());
    assert_eq!(cortex_m_output().trim_end(), host, "on the Cortex-M3");
    let log = run("tests/board", &Options::until_exit(3_000)).success().unwrap().log;
    assert_eq!(log, [host], "on the console");
}

/// A program's soft-float routines. Their names have a float's machine mode: `__addsf3`, `__fixdfsi`.
fn soft_float(name: &str) -> Vec<String> {
    let program = program(name);
    let names = program.functions().iter().map(|function| function.name.to_string());
    let names: Vec<_> = names.collect();
    assert!(names.iter().any(|name| name.contains("psx_particles")), "{name} has no symbols");
    let is_routine = |name: &String| {
        let intrinsic = name.strip_prefix("__").filter(|rest| !rest.contains(['_', ':']));
        intrinsic.is_some_and(|rest| ["hf", "sf", "df", "tf"].iter().any(|m| rest.contains(m)))
            || ["compiler_builtins::float", "compiler_builtins::math", "micromath"]
                .iter()
                .any(|module| name.contains(module))
    };
    names.into_iter().filter(is_routine).collect()
}

#[test]
fn a_default_console_build_links_no_soft_float() {
    // This program uses `micromath`, so it shows that the search finds what it looks for.
    let found = soft_float("tests/board");
    for operation in ["add", "mul", "div"] {
        assert!(found.iter().any(|name| name.contains(operation)), "no {operation} in {found:?}");
    }
    for name in ["showcase", "fireworks"] {
        assert_eq!(soft_float(name), [""; 0], "in {name}");
    }
}

#[test]
fn the_librarys_types_read_well_in_a_defmt_log() {
    assert_eq!(
        run("tests/formats", &Options::until_exit(60)).success().unwrap().log,
        [
            "(1.5, -2, 0)",
            "Drag(0.25)",
            "NoSpare { needed: 7 }",
            "Effect { name: rain, .. }",
            "ParticlePool { live: 0/4, .. }",
            "ParticleSystem { counts: P: 0/8, .. }",
        ]
    );
}
