//! TIM files: the console's usual form for a texture with its place in VRAM.

use super::{Texture, TextureDepth};
use crate::error::{Error, require};

/// A rectangle of VRAM and what goes there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct VramBlock<'t> {
    /// Its top left, in 16-bit words.
    pub corner: (u16, u16),
    /// Its size, in 16-bit words.
    pub size: (u16, u16),
    /// The words, row by row, little-endian.
    pub words: &'t [[u8; 2]],
}

/// A checked view of a TIM file.
///
/// ```
/// use psx_particles::{gpu::Tim, presets};
/// let sheet = Tim::parse(presets::SHEET)?;
/// assert_eq!((sheet.pixels.corner, sheet.texture()), ((896, 256), presets::TEXTURE));
/// assert!(Tim::parse(&presets::SHEET[..100]).is_err());
/// # Ok::<(), psx_particles::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Tim<'t> {
    /// The bits in a texel.
    pub depth: TextureDepth,
    /// The palette. Move it by changing its corner.
    pub palette: Option<VramBlock<'t>>,
    /// The picture. Move it by changing its corner.
    pub pixels: VramBlock<'t>,
}

impl<'t> Tim<'t> {
    /// Reads a 4-, 8- or 15-bit TIM, at any alignment.
    pub fn parse(bytes: &'t [u8]) -> Result<Self, Error> {
        let (magic, rest) = bytes.split_first_chunk::<8>().unwrap_or((&[0; 8], &[]));
        require!(magic[..4] == [0x10, 0, 0, 0], "a TIM", "begun by the bytes 10 00 00 00");
        let depths = [TextureDepth::Four, TextureDepth::Eight, TextureDepth::Fifteen];
        let Some(&depth) = depths.get(usize::from(magic[4] & 7)) else {
            return Err(Error::OutOfRange { name: "a TIM's depth", allowed: "4, 8 or 15 bits" });
        };
        let (palette, rest) = match magic[4] & 8 {
            0 => (None, rest),
            _ => block(rest).map(|(palette, rest)| (Some(palette), rest))?,
        };
        Ok(Self { depth, palette, pixels: block(rest)?.0 })
    }

    /// Where it is once uploaded.
    pub fn texture(&self) -> Texture {
        Texture::new(
            self.pixels.corner,
            self.depth,
            self.palette.map_or((0, 0), |palette| palette.corner),
        )
    }
}

/// Tools disagree about a block's length field, so the size of its rectangle is used instead.
fn block(bytes: &[u8]) -> Result<(VramBlock<'_>, &[u8]), Error> {
    const SHORT: Error = Error::OutOfRange { name: "a TIM", allowed: "as long as its header says" };
    let (header, rest) = bytes.split_first_chunk::<12>().ok_or(SHORT)?;
    let [x, y, width, height] =
        [4, 6, 8, 10].map(|at| u16::from_le_bytes([header[at], header[at + 1]]));
    require!(
        x.saturating_add(width) <= 1024 && y.saturating_add(height) <= 512,
        "a TIM's place",
        "within VRAM"
    );
    let (words, rest) =
        rest.split_at_checked(2 * usize::from(width) * usize::from(height)).ok_or(SHORT)?;
    Ok((VramBlock { corner: (x, y), size: (width, height), words: words.as_chunks().0 }, rest))
}
