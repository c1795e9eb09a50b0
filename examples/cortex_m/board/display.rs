//! A display that keeps a hash of its pixels, where a board would have its panel's driver.

use core::convert::Infallible;
use embedded_graphics::{pixelcolor::Rgb565, prelude::*};

/// A 16-bit panel of 128x96 with no memory.
#[derive(Debug, Default)]
pub struct HashingDisplay {
    /// Of the place and color of every pixel drawn on the panel, in order.
    pub hash: u32,
    /// How many those were.
    pub pixels: u32,
}

impl OriginDimensions for HashingDisplay {
    fn size(&self) -> Size {
        Size::new(128, 96)
    }
}

impl DrawTarget for HashingDisplay {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let panel = self.bounding_box();
        for Pixel(point, color) in pixels.into_iter().filter(|pixel| panel.contains(pixel.0)) {
            let word = (point.x << 24 | point.y << 16) as u32 | u32::from(color.into_storage());
            self.hash = (self.hash.rotate_left(13) ^ word).wrapping_mul(0x9E37_79B1);
            self.pixels += 1;
        }
        Ok(())
    }
}
