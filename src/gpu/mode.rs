//! The GPU's draw mode: which texture page and which blending are in force.

/// How a color mixes with what is already in the picture. The GPU has no alpha, so fading to
/// black vanishes only under `Add`, `Subtract` and `AddQuarter`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Blend {
    /// It replaces it.
    #[default]
    Opaque,
    /// Half of each.
    Average,
    /// The sum: light, fire, sparks.
    Add,
    /// The picture less the color: smoke and shadow.
    Subtract,
    /// The picture plus a quarter of the color.
    AddQuarter,
}

impl Blend {
    /// Its bits in a draw mode.
    pub(crate) const fn mode_bits(self) -> u16 {
        match self {
            Self::Opaque | Self::Average => 0,
            Self::Add => 1 << 5,
            Self::Subtract => 2 << 5,
            Self::AddQuarter => 3 << 5,
        }
    }

    /// Whether black is invisible, so that a thing can fade out.
    pub(crate) const fn hides_black(self) -> bool {
        !matches!(self, Self::Opaque | Self::Average)
    }

    /// Its bit in a command word.
    pub(crate) const fn command_bit(self) -> u32 {
        if matches!(self, Self::Opaque) { 0 } else { 2 << 24 }
    }
}

/// How many bits a texel has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum TextureDepth {
    /// 16 colors from a palette.
    Four,
    /// 256 colors from a palette.
    Eight,
    /// Colors themselves.
    Fifteen,
}

impl TextureDepth {
    /// How many texels a 16-bit word of VRAM holds.
    pub const fn texels_per_word(self) -> u16 {
        4 >> self as u16
    }
}

/// A place in VRAM that holds a texture.
///
/// ```
/// use psx_particles::{Texture, TextureDepth};
/// let texture = Texture::new((648, 272), TextureDepth::Four, (0, 500));
/// assert_eq!((texture.page, texture.palette, texture.origin), (0x1A, 500 << 6, (32, 16)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Texture {
    /// The page and depth, as an SDK's `getTPage` gives them. Its blend bits are ignored.
    pub page: u16,
    /// The palette, as an SDK's `getClut` gives it.
    pub palette: u16,
    /// Where in the page the picture starts, in texels. Sprites are placed from here, and must not
    /// run past the page's 256 texels, where the GPU wraps round.
    pub origin: (u8, u8),
}

impl Texture {
    /// The texture with its top left at `corner` of VRAM, and its palette at `palette`, whose x is
    /// a multiple of 16. Both are in 16-bit words.
    pub const fn new(corner: (u16, u16), depth: TextureDepth, palette: (u16, u16)) -> Self {
        let (x, y) = (corner.0 % 1024, corner.1 % 512);
        Self {
            page: (x / 64) | (y / 256) << 4 | (depth as u16) << 7,
            palette: (palette.1 % 512) << 6 | (palette.0 % 1024 / 16),
            origin: ((x % 64 * depth.texels_per_word()) as u8, y as u8),
        }
    }

    /// The page as a draw mode or a polygon takes it, with these blend bits.
    pub(crate) const fn page_with(self, blend: Blend) -> u16 {
        self.page & 0x19F | blend.mode_bits()
    }
}

/// The low bits of GPU command E1: texture page, blending, dithering, and leave to draw on the
/// displayed picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct DrawMode(pub u16);

impl DrawMode {
    /// Dithering on, and no drawing on the field that an interlaced picture is showing.
    pub const DEFAULT: Self = Self(0x200);

    /// This mode's dithering and other flags, with another page and blending.
    pub const fn with(self, texture: Texture, blend: Blend) -> Self {
        Self(self.0 & 0x600 | texture.page_with(blend))
    }

    /// The command that sets it.
    pub const fn word(self) -> u32 {
        0xE1 << 24 | self.0 as u32 & 0x3FFF
    }
}
