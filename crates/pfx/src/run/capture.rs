//! Pictures of a run: the last as a PNG, or all as a GIF.

use crate::{animation::Animation, output};
use anyhow::{Result, bail};
use image::{ImageFormat, ImageReader, RgbImage};
use std::{
    io::Cursor,
    path::{Path, PathBuf},
};

/// A picture file in the making.
pub struct Capture {
    path: PathBuf,
    /// `None` for a PNG.
    animation: Option<Animation>,
    every: u32,
    seen: u32,
    force: bool,
}

impl Capture {
    /// A capture whose kind follows the extension of `path`. A GIF keeps one frame in `every`. Without
    /// `force` it replaces only what may be an earlier capture.
    pub fn new(path: &Path, every: u32, force: bool) -> Result<Self> {
        let (animation, ending) = match ImageFormat::from_path(path) {
            Ok(ImageFormat::Png) => (None, "png"),
            Ok(ImageFormat::Gif) => (Some(Animation::default()), "gif"),
            _ => bail!("{} must end in .png or .gif", path.display()),
        };
        output::keep_work(path, force, "is a link to something else", |old| {
            output::ends_in(path, ending) || size(old).is_some()
        })?;
        Ok(Self { path: path.into(), animation, every: every.max(1), seen: 0, force })
    }

    /// Takes note of one television frame.
    pub fn add(&mut self, picture: impl FnOnce() -> RgbImage) {
        let delay = self.delay();
        if let Some(animation) = &mut self.animation
            && self.seen.is_multiple_of(self.every)
        {
            animation.add(&picture(), delay);
        }
        self.seen += 1;
    }

    /// Delays are whole hundredths, so this rounds the running time and not each step.
    fn delay(&self) -> u16 {
        let hundredths = |frames: u32| u64::from(frames) * 100 / 60;
        (hundredths(self.seen + self.every) - hundredths(self.seen)) as u16
    }

    /// Writes the file. `last` is the picture at the end of the run.
    pub fn finish(self, last: &RgbImage) -> Result<()> {
        let (mut bytes, delay) = (Vec::new(), self.delay());
        match self.animation {
            None => last.write_to(&mut Cursor::new(&mut bytes), ImageFormat::Png)?,
            Some(mut animation) => {
                if animation.is_empty() {
                    animation.add(last, delay);
                }
                bytes = animation.encode()?;
            }
        }
        output::keep_work(&self.path, self.force, "is a picture of another size", |old| {
            size(old).is_none_or(|old| Some(old) == size(&bytes))
        })?;
        output::write(&self.path, &bytes)
    }
}

/// The width and height of the picture in a file, if it is one.
fn size(file: &[u8]) -> Option<(u32, u32)> {
    match gif::Decoder::new(file) {
        Ok(gif) => Some((gif.width().into(), gif.height().into())),
        _ => ImageReader::new(Cursor::new(file)).with_guessed_format().ok()?.into_dimensions().ok(),
    }
}
