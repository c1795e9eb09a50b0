//! From a picture with alpha to texels, which have only a hole and a bit that lets them blend.

use image::{Rgba, RgbaImage};
use psx_particles::{Blend, gpu::Tim, presets};

/// A word of VRAM: five bits each of red, green and blue, and then the blend bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Texel(pub u16);

impl Texel {
    pub const HOLE: Self = Self(0);
    const BLENDS: u16 = 0x8000;

    /// Black that does not blend would be a hole, so it becomes the darkest grey.
    pub fn new(rgb: [u8; 3], blends: bool) -> Self {
        let [r, g, b] = rgb.map(|channel| (u16::from(channel) * 31 + 127) / 255);
        let color = b << 10 | g << 5 | r;
        Self(if blends {
            color | Self::BLENDS
        } else if color == 0 {
            0x421
        } else {
            color
        })
    }

    pub fn rgb(self) -> [u8; 3] {
        [0, 5, 10].map(|shift| (((self.0 >> shift & 31) * 255 + 15) / 31) as u8)
    }

    pub fn blends(self) -> bool {
        self.0 & Self::BLENDS != 0
    }
}

/// What becomes of alpha, which depends on how the effect blends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Alpha {
    /// A texel is solid or a hole.
    Cut,
    /// It is solid, half there or a hole.
    Thirds,
    /// Alpha dims the color, which under these blends is the same thing.
    Dims,
}

impl From<Blend> for Alpha {
    fn from(blend: Blend) -> Self {
        match blend {
            Blend::Opaque => Self::Cut,
            Blend::Average => Self::Thirds,
            Blend::Add | Blend::Subtract | Blend::AddQuarter => Self::Dims,
        }
    }
}

pub fn of_picture(picture: &RgbaImage, mode: Alpha) -> Vec<Texel> {
    const BLACK: Texel = Texel(Texel::BLENDS);
    // A picture with nothing half there, drawn averaged, is meant to be averaged all over.
    let has_halves = picture.pixels().any(|pixel| matches!(pixel[3], 64..192));
    let texel = |&Rgba([r, g, b, alpha]): &Rgba<u8>| match (mode, alpha) {
        (Alpha::Cut, ..128) | (Alpha::Thirds, ..64) => Texel::HOLE,
        // An opaque primitive ignores the bit, which is what keeps true black from being a hole.
        (Alpha::Cut, _) => Texel::new([r, g, b], Texel::new([r, g, b], true) == BLACK),
        (Alpha::Thirds, _) => Texel::new([r, g, b], alpha < 192 || !has_halves),
        (Alpha::Dims, _) => {
            let dim = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
            Some(Texel::new([r, g, b].map(dim), true))
                .filter(|&it| it != BLACK)
                .unwrap_or(Texel::HOLE)
        }
    };
    picture.pixels().map(texel).collect()
}

/// A picture's alpha as greys, for the first pass of soft alpha to subtract.
pub fn of_alpha(picture: &RgbaImage) -> Vec<Texel> {
    let mut white = picture.clone();
    white.pixels_mut().for_each(|pixel| pixel.0[..3].fill(255));
    of_picture(&white, Alpha::Dims)
}

/// The width and texels of the presets' sheet, which has four bits to each.
pub fn of_sheet() -> (usize, Vec<Texel>) {
    let sheet = Tim::parse(presets::SHEET).expect("the sheet is a TIM");
    let palette = sheet.palette.expect("the sheet has a palette").words;
    let indices = sheet.pixels.words.as_flattened().iter().flat_map(|byte| [byte & 15, byte >> 4]);
    let texels = indices.map(|index| Texel(u16::from_le_bytes(palette[usize::from(index)])));
    (4 * usize::from(sheet.pixels.size.0), texels.collect())
}
