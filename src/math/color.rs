//! Colors as the GPU takes them.

/// A 24-bit color. The GPU has no alpha.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

impl Color {
    /// Black, which is invisible when added or subtracted.
    pub const BLACK: Self = Self::hex(0x000000);
    /// White.
    pub const WHITE: Self = Self::hex(0xFFFFFF);
    /// The tint that leaves a texture as it is in a GPU command. In an effect, white does that.
    pub const NEUTRAL: Self = Self::hex(0x808080);

    /// A color from its channels.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// A color from `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        Self::rgb((rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8)
    }

    /// The low 24 bits of a command word, which has red lowest.
    #[inline]
    pub(crate) const fn word(self) -> u32 {
        u32::from_le_bytes([self.r, self.g, self.b, 0])
    }

    #[inline]
    pub(crate) const fn from_word(word: u32) -> Self {
        Self::rgb(word as u8, (word >> 8) as u8, (word >> 16) as u8)
    }
}

impl From<(u8, u8, u8)> for Color {
    fn from((r, g, b): (u8, u8, u8)) -> Self {
        Self { r, g, b }
    }
}
