//! The code, constants and stack that whole programs take.

use crate::console;
use anyhow::{Result, ensure};
use pfx::{
    Program,
    emulator::{Emulator, RAM_BYTES},
};
use std::path::Path;

const PROGRAMS: [&str; 6] = ["fireworks", "sparks", "courtyard", "record", "breakout", "showcase"];
/// The top of RAM is filled with this before a program starts.
const PAINT: u8 = 0xA5;
const PAINTED: usize = 256 << 10;
/// The libretro id of right on the pad, which in the showcase picks the next effect.
const RIGHT: u16 = 1 << 7;

/// Each figure's name and its bytes.
pub fn measure(core: Option<&Path>) -> Result<Vec<(String, usize)>> {
    let mut figures = Vec::new();
    for name in PROGRAMS {
        for elf in console::build_examples(Some(name))? {
            let program = Program::open(&elf)?;
            figures.extend([
                (format!("code_{name}"), program.read_only_bytes()),
                (format!("stack_{name}"), stack(&program, name, core)?),
            ]);
        }
    }
    for elf in console::build_test_programs(&["bench_courtyard"])? {
        figures.push(("code_courtyard_open".into(), Program::open(&elf)?.read_only_bytes()));
    }
    Ok(figures)
}

pub fn stack(program: &Program, name: &str, core: Option<&Path>) -> Result<usize> {
    let mut emulator = Emulator::boot(program, core, None)?;
    let power_on = emulator.checkpoint()?;
    emulator.restore(&power_on, RAM_BYTES - PAINTED, &[PAINT; PAINTED])?;
    for frame in 0..1000 {
        emulator.run_frame(if name == "showcase" && frame % 65 == 64 { RIGHT } else { 0 })?;
    }
    let untouched =
        emulator.ram()?[RAM_BYTES - PAINTED..].iter().take_while(|&&byte| byte == PAINT).count();
    ensure!(untouched != 0, "{name} reaches below the paint, so its stack cannot be measured");
    Ok(PAINTED - untouched)
}
