//! Building the player once, and handing it effects.

use super::{
    framing::Plan,
    stage::{BLOCK_BYTES, EFFECT_BYTES, FILE_AT, MAGIC, MESSAGE_AT, Report, Setup},
};
use crate::{
    Program,
    emulator::{Checkpoint, Emulator},
    new::{self, Source},
    output,
    run::mailbox::{Ending, Mailbox},
    toolchain::Toolchain,
};
use anyhow::{Context, Result, bail, ensure};
use image::RgbImage;
use pfx_build::Compiled;
use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::Path,
};

const NAME: &str = "pfx-player";
/// Characters in a line of the player's message.
const COLUMNS: usize = 50;
/// It boots in a few frames.
const BOOT_FRAMES: u32 = 600;

/// The frames that are measured on each side of one. At 20 Hz there is a tick in every three.
const AROUND_A_PEAK: u32 = 3;

pub struct Player {
    program: Program,
    emulator: Emulator,
    /// Where its block is in RAM.
    block: usize,
    /// The machine as it waits for an effect.
    waiting: Checkpoint,
}

impl Player {
    pub fn boot(core: Option<&Path>) -> Result<Self> {
        crate::emulator::find_core(core)?;
        let program =
            build().context("cannot build the player. With --no-emulator none is needed")?;
        let block = program.find(&MAGIC).context("the player has no block")? as usize & 0x1F_FFFF;
        let mut emulator = Emulator::boot(&program, core, None)?;
        let mut mailbox = Mailbox::of(&program);
        for _ in 0..BOOT_FRAMES {
            emulator.run_frame(0)?;
            if mailbox.read(emulator.ram()?)?.frames != 0 {
                let waiting = emulator.checkpoint()?;
                return Ok(Self { program, emulator, block, waiting });
            }
        }
        bail!("the player did not start")
    }

    /// Raises `report` by the peaks that come outside the first `shown` frames of `plan`.
    pub fn measure_rest(
        &mut self,
        compiled: &Compiled,
        plan: &Plan,
        shown: u32,
        mut report: Report,
    ) -> Result<Report> {
        report.frames = 0;
        for peak in plan.seen.peaks_outside(plan.setup.skip..plan.setup.skip + shown) {
            let setup = Setup { skip: peak.saturating_sub(AROUND_A_PEAK), ..plan.setup };
            self.start(compiled, &setup, report, "")?;
            while report.frames <= 2 * AROUND_A_PEAK {
                report = self.run_frame()?;
            }
            report.frames = 0;
        }
        Ok(report)
    }

    /// Plays an effect, with the figures `so_far`, under a message unless that is empty.
    pub fn start(
        &mut self,
        compiled: &Compiled,
        setup: &Setup,
        so_far: Report,
        message: &str,
    ) -> Result<()> {
        let (bytes, needed) = (&compiled.bytes, compiled.file().memory_needed());
        ensure!(
            FILE_AT + bytes.len() <= BLOCK_BYTES && needed <= EFFECT_BYTES,
            "the player holds a compiled file of {} KiB, which loads into {} KiB",
            (BLOCK_BYTES - FILE_AT) >> 10,
            EFFECT_BYTES >> 10
        );
        let mut block = [&MAGIC[..], &[0; FILE_AT - MAGIC.len()], bytes].concat();
        setup.write(&mut block);
        so_far.raise(&mut block);
        let ascii: String = message.chars().map(|c| if c.is_ascii() { c } else { '?' }).collect();
        let wrapped = textwrap::fill(&ascii, COLUMNS);
        block[MESSAGE_AT..FILE_AT]
            .iter_mut()
            .zip(wrapped.bytes())
            .for_each(|(to, byte)| *to = byte);
        self.emulator.restore(&self.waiting, self.block, &block)
    }

    /// Runs a television frame, and returns the figures so far.
    pub fn run_frame(&mut self) -> Result<Report> {
        self.emulator.run_frame(0)?;
        let ram = self.emulator.ram()?;
        if let Some(Ending::Failed(why)) = Mailbox::of(&self.program).read(ram)?.ending {
            bail!("the player failed: {why}");
        }
        Ok(Report::read(&ram[self.block..]))
    }

    pub fn picture(&self) -> RgbImage {
        self.emulator.picture()
    }
}

/// Builds it against the source that `pfx` came from, in the user's cache. Cargo does nothing when that
/// is up to date.
fn build() -> Result<Program> {
    let mut files = new::project(NAME, &Source::own()?, false)?;
    files.extend([
        ("src/main.rs", include_str!("../../player/main.rs").into()),
        ("src/stage.rs", include_str!("../../player/stage.rs").into()),
    ]);
    // Each source has a directory of its own, so that two copies of pfx do not undo each other's work.
    let mut key = DefaultHasher::new();
    files[0].hash(&mut key);
    let cache = dirs::cache_dir().unwrap_or_else(std::env::temp_dir);
    let directory = cache.join(format!("pfx/player-{:016x}", key.finish()));
    for (name, text) in files {
        let path = directory.join(name);
        if fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
            output::write(&path, text.as_bytes())?;
        }
    }

    let target = directory.join("target");
    let elf = target.join(format!("mipsel-sony-psx/release/{NAME}.elf"));
    if !elf.exists() {
        eprintln!(
            "Building the player for the console, which is done once and takes a few minutes."
        );
    }
    let mut cargo = Toolchain::install()?.cargo("build", &directory.join(".cargo/psx.toml"));
    cargo.args(["--release", "--target-dir"]).arg(target).current_dir(&directory);
    let built = cargo.output().context("cannot run cargo. Install Rust from https://rustup.rs")?;
    ensure!(
        built.status.success(),
        "the player did not build:\n{}",
        String::from_utf8_lossy(&built.stderr)
    );
    Program::open(&elf)
}
