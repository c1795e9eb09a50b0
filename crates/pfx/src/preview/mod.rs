//! `pfx preview`: an effect file, played by the real console code in the emulator.

mod framing;
mod player;
#[path = "../../player/stage.rs"]
mod stage;
mod survey;
mod watch;

pub use watch::watch;

use crate::{compile, output, run::Capture};
use anyhow::Result;
use image::RgbImage;
use player::Player;
use stage::Report;
use std::{
    fmt,
    path::{Path, PathBuf},
};

/// CPU cycles in an NTSC frame.
pub(crate) const FRAME_CYCLES: f64 = 566_100.0;
/// An effect that is too slow for 60 Hz is cut short once it has had this many times its length.
const PATIENCE: u32 = 2;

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
    #[arg(long, default_value_t = 150, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=3600))]
    pub frames: u32,
    /// The libretro core to use [default: $PFX_CORE, or the system's Beetle PSX]
    #[arg(long, value_name = "FILE")]
    pub core: Option<PathBuf>,
}

fn distance(text: &str) -> Result<f32, &'static str> {
    let distance = text.parse().ok().filter(|units| (1.0..=15_000.0).contains(units));
    distance.ok_or("it must be from 1 to 15000")
}

/// Plays `file`, writes the pictures that `options` names, and returns what was shown and what it cost.
pub fn record(file: &Path, options: &Options) -> Result<String> {
    let compiled = compile::read(file)?;
    options.output.iter().try_for_each(|path| output::refuse_inputs(path, &compiled.inputs))?;
    let captures = options.output.iter().map(|path| Capture::new(path, 2, options.force));
    let mut captures = captures.collect::<Result<Vec<_>>>()?;
    let mut plan = framing::plan(&compiled, options)?;
    let mut player = Player::boot(options.core.as_deref())?;
    player.start(&compiled, &plan.setup, Report::default(), "")?;

    let (mut report, mut fullest, mut waited) = (Report::default(), (0, RgbImage::default()), 0);
    let mut captured = 0;
    while captured < options.frames && (waited < PATIENCE * options.frames.max(60) || captured == 0)
    {
        // A picture that is flipped to in one television frame is seen in the next.
        let flipped = report.frames;
        report = player.run_frame()?;
        waited += u32::from(flipped != 0);
        if flipped != captured {
            captured = flipped;
            let picture = player.picture();
            captures.iter_mut().for_each(|capture| capture.add(|| picture.clone()));
            let ink = ink(&picture, plan.setup.background);
            if ink >= fullest.0 {
                fullest = (ink, picture);
            }
        }
    }
    if captured < options.frames {
        plan.description +=
            &format!("\nnote: it is too slow for 60 Hz, so only {} frames were played", captured);
    }
    let report = player.measure_rest(&compiled, &plan, captured, report)?;
    captures.into_iter().try_for_each(|capture| capture.finish(&fullest.1))?;
    Ok(format!("{}\n{}", plan.description, plan.explain(&report)))
}

/// How much there is to see. Dim pixels count nearly as bright ones do, so that a flash does not win.
fn ink(picture: &RgbImage, background: psx_particles::Color) -> u32 {
    let background = [background.r, background.g, background.b];
    let difference = |pixel: &[u8; 3]| (0..3).map(|at| pixel[at].abs_diff(background[at])).max();
    let pixels = picture.as_raw().as_chunks().0.iter().step_by(3);
    pixels.filter_map(difference).map(|most| u32::from(most.saturating_sub(7).isqrt())).sum()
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
