//! The command line of `pfx import`.

use std::path::PathBuf;

/// How to convert an emitter.
#[derive(Clone, Debug, clap::Args)]
#[group(skip)]
pub struct Options {
    /// The most of a frame that it may take, of the CPU and of the GPU: 3% to 100%
    #[arg(long, default_value = "25%", value_name = "SHARE", value_parser = budget)]
    pub budget: f32,
    /// Screen pixels for each of the editor's, 0.05 to 2 [default: to suit the screen and the budget]
    #[arg(long, value_name = "FACTOR", value_parser = scale)]
    pub scale: Option<f32>,
    /// How it mixes with the picture [default: the nearest to the file's]
    #[arg(long, ignore_case = true)]
    pub blend: Option<Blending>,
    /// A PNG, TIFF or JPEG to use instead of the file's texture
    #[arg(long, value_name = "IMAGE")]
    pub texture: Option<PathBuf>,
    /// Turn the motion upside down, for a file made for an engine whose y runs the other way
    #[arg(long)]
    pub flip_y: bool,
    /// Replace the two outputs even if they have been edited
    #[arg(long)]
    pub force: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { budget: 0.25, scale: None, blend: None, texture: None, flip_y: false, force: false }
    }
}

/// The blends that an import can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Blending {
    /// Light, with soft edges and fades
    Add,
    /// Shadow, with soft edges and fades
    Subtract,
    /// Half see-through, with hard edges
    Average,
    /// Solid, with hard edges
    Opaque,
    /// Paint, with soft edges and fades. It is drawn twice
    Alpha,
}

/// `25%`, `25` and `0.25` are the same. No budget is as small as 1%, so 1 is a whole frame.
fn budget(text: &str) -> Result<f32, String> {
    let digits = text.trim_end_matches('%');
    let share = digits
        .trim()
        .parse::<f32>()
        .map(|number| if digits == text && number <= 1.0 { number } else { number / 100.0 });
    let share = share.ok().filter(|share| (0.03..=1.0).contains(share));
    share.ok_or("it must be from 3% to 100% of a frame, such as 25% or 0.25".into())
}

fn scale(text: &str) -> Result<f32, String> {
    let scale = text.parse().ok().filter(|scale| (0.05..=2.0).contains(scale));
    scale.ok_or("it must be from 0.05 to 2".into())
}
