//! `pfx preview`: an effect file, played by the real console code in the emulator, or by a model of that.

#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "it has no report to explain"))]
pub(crate) mod framing;
pub(crate) mod model;
#[cfg(not(target_family = "wasm"))]
mod player;
#[cfg(not(target_family = "wasm"))]
mod record;
#[path = "../../player/stage.rs"]
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "it has no player to talk to"))]
pub(crate) mod stage;
#[cfg_attr(target_family = "wasm", allow(dead_code, reason = "it measures no peaks"))]
pub(crate) mod survey;
#[cfg(not(target_family = "wasm"))]
mod watch;

#[cfg(not(target_family = "wasm"))]
pub use {
    record::{can_measure, play, record},
    watch::watch,
};

use stage::Report;
use std::{fmt, path::PathBuf};

/// CPU cycles in an NTSC frame.
pub const FRAME_CYCLES: f64 = 566_100.0;

const FRAMES: u32 = 150;

/// How to show an effect.
#[derive(Clone, Debug, clap::Args)]
#[group(skip)]
pub struct Options {
    /// Save the fullest picture (.png) or the whole run (.gif); may be given more than once
    #[arg(short, long, value_name = "OUT")]
    pub output: Vec<PathBuf>,
    /// Replace OUT even if it is no earlier capture
    #[arg(long, requires = "output")]
    pub force: bool,
    /// The effect to play [default: the file's first]
    #[arg(long, value_name = "NAME")]
    pub effect: Option<String>,
    /// 2 or 3 [default: as the file says, or else 2 if the effect suits the screen]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=3))]
    pub dimensions: Option<u32>,
    /// Draw it as a stateless effect, or say why it cannot be one
    #[arg(long)]
    pub stateless: bool,
    /// Ticks a second, 20 to 60, under 60 frames [default: as the file says, or else 60]
    #[arg(long, value_name = "HZ", conflicts_with = "stateless", value_parser = clap::value_parser!(u8).range(20..=60))]
    pub tick_rate: Option<u8>,
    /// Show it in 3D from this far, 1 to 15000; at 256 a unit is a pixel [default: as the file says, or else to fit]
    #[arg(long, value_name = "UNITS", value_parser = distance)]
    pub distance: Option<f32>,
    /// How many frames to play
    #[arg(long, default_value_t = FRAMES, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=3600))]
    pub frames: u32,
    /// The libretro core to use [default: $PFX_CORE, or the system's Beetle PSX]
    #[arg(long, value_name = "FILE")]
    pub core: Option<PathBuf>,
    /// Draw it with a model of the GPU and estimate its cost, as is done when there is no emulator
    #[arg(long, conflicts_with_all = ["core", "watch"])]
    pub no_emulator: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            output: Vec::new(),
            force: false,
            effect: None,
            dimensions: None,
            stateless: false,
            tick_rate: None,
            distance: None,
            frames: FRAMES,
            core: None,
            no_emulator: false,
        }
    }
}

fn distance(text: &str) -> Result<f32, &'static str> {
    let distance = text.parse().ok().filter(|units| (1.0..=15_000.0).contains(units));
    distance.ok_or("it must be from 1 to 15000")
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let share =
            |cycles: u32| format!("{:.1}% of a frame", 100.0 * f64::from(cycles) / FRAME_CYCLES);
        writeln!(f, "peak particles  {:>7}", self.particles)?;
        writeln!(f, "peak CPU        {:>7} cycles  {}", self.cpu_cycles, share(self.cpu_cycles))?;
        writeln!(f, "peak GPU        {:>7} cycles  {}", self.gpu_cycles, share(self.gpu_cycles))?;
        write!(
            f,
            "peak packets    {:>7} bytes   {} to send",
            4 * self.words,
            share(self.dma_cycles)
        )
    }
}
