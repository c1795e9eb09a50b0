//! Pictures of a run: the last as a PNG, or all as a GIF.

use anyhow::{Context, Result, bail};
use image::{ImageFormat, RgbImage};
use std::path::{Path, PathBuf};

/// A picture file in the making.
pub struct Capture {
    path: PathBuf,
    /// `None` for a PNG.
    animation: Option<Animation>,
}

impl Capture {
    /// A capture whose kind follows the extension of `path`. A GIF keeps one frame in `every`.
    pub fn new(path: &Path, every: u32) -> Result<Self> {
        let animation = match ImageFormat::from_path(path) {
            Ok(ImageFormat::Png) => None,
            Ok(ImageFormat::Gif) => Some(Animation { every: every.max(1), ..Animation::default() }),
            _ => bail!("{} must end in .png or .gif", path.display()),
        };
        Ok(Self { path: path.into(), animation })
    }

    /// Takes note of one television frame.
    pub fn add(&mut self, picture: impl FnOnce() -> RgbImage) {
        if let Some(animation) = &mut self.animation {
            if animation.seen.is_multiple_of(animation.every) {
                animation.add(picture());
            }
            animation.seen += 1;
        }
    }

    /// Writes the file. `last` is the picture at the end of the run.
    pub fn finish(self, last: &RgbImage) -> Result<()> {
        let mut bytes = Vec::new();
        match self.animation {
            None => last.write_to(&mut std::io::Cursor::new(&mut bytes), ImageFormat::Png)?,
            Some(mut animation) => {
                if animation.frames.is_empty() {
                    animation.add(last.clone());
                }
                let first = animation.frames.first().context("there is no picture")?;
                let mut encoder = gif::Encoder::new(&mut bytes, first.width, first.height, &[])?;
                encoder.set_repeat(gif::Repeat::Infinite)?;
                for frame in &animation.frames {
                    encoder.write_lzw_pre_encoded_frame(frame)?;
                }
                encoder.into_inner()?;
            }
        }
        crate::output::write(&self.path, &bytes)
    }
}

#[derive(Default)]
struct Animation {
    every: u32,
    seen: u32,
    frames: Vec<gif::Frame<'static>>,
    previous: RgbImage,
}

impl Animation {
    fn add(&mut self, picture: RgbImage) {
        // A GIF has one size, so it starts again when the program changes resolution.
        if picture.dimensions() != self.previous.dimensions() {
            self.frames.clear();
        }
        // Unchanged pixels are left transparent, which is most of a particle effect's picture.
        let mut pixels = Vec::new();
        for (x, y, pixel) in picture.enumerate_pixels() {
            let same = !self.frames.is_empty() && self.previous.get_pixel(x, y) == pixel;
            pixels.extend(if same { [0; 4] } else { [pixel[0], pixel[1], pixel[2], 255] });
        }
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let mut frame = gif::Frame::from_rgba_speed(width, height, &mut pixels, 10);
        // Delays are whole hundredths, so round the running time and not each step.
        let hundredths = |frames: u32| u64::from(frames) * 100 / 60;
        frame.delay = (hundredths(self.seen + self.every) - hundredths(self.seen)) as u16;
        frame.dispose = gif::DisposalMethod::Keep;
        frame.make_lzw_pre_encoded();
        self.frames.push(frame);
        self.previous = picture;
    }
}
