//! The three ways in which a libretro core may lay out a picture.

use image::{Rgb, RgbImage};

#[derive(Clone, Copy, Default)]
pub enum PixelFormat {
    /// What a core draws in until it asks for another.
    #[default]
    Xrgb1555,
    Xrgb8888,
    Rgb565,
}

impl PixelFormat {
    /// The format with this number in `libretro.h`.
    pub fn from_id(id: u32) -> Option<Self> {
        [Self::Xrgb1555, Self::Xrgb8888, Self::Rgb565].get(id as usize).copied()
    }

    /// The size of a pixel.
    pub fn bytes(self) -> usize {
        match self {
            Self::Xrgb8888 => 4,
            Self::Xrgb1555 | Self::Rgb565 => 2,
        }
    }

    /// The picture in `rows`, which start `pitch` bytes apart.
    pub fn picture(self, rows: &[u8], width: u32, height: u32, pitch: usize) -> RgbImage {
        RgbImage::from_fn(width, height, |x, y| {
            self.color(&rows[y as usize * pitch + x as usize * self.bytes()..])
        })
    }

    /// Short channels are padded with zeros, as Beetle pads the console's five bits, so that the same
    /// VRAM gives the same picture in every core.
    fn color(self, pixel: &[u8]) -> Rgb<u8> {
        let low = u16::from_le_bytes([pixel[0], pixel[1]]);
        let channel = |(shift, bits): (u16, u16)| (low >> shift << (8 - bits)) as u8;
        Rgb(match self {
            Self::Xrgb1555 => [(10, 5), (5, 5), (0, 5)].map(channel),
            Self::Xrgb8888 => [pixel[2], pixel[1], pixel[0]],
            Self::Rgb565 => [(11, 5), (5, 6), (0, 5)].map(channel),
        })
    }
}
