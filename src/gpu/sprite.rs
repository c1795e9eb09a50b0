//! Pictures within a texture.

use crate::error::{Error, require};

/// A picture within a layer's [`Texture`](crate::Texture), in texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Sprite {
    /// The top left corner.
    pub corner: (u8, u8),
    /// The size of one frame.
    pub size: (u8, u8),
    /// Which part of it a particle shows.
    pub frames: Frames,
}

/// Which picture a particle shows. Frames lie side by side, left to right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Frames {
    /// The one picture.
    Still,
    /// A flipbook of 1 to 32 frames, played once over the particle's life.
    OverLife(u8),
    /// A flipbook that repeats, each particle starting at a random frame.
    Loop {
        /// How many frames, 1 to 32.
        count: u8,
        /// How many a second.
        per_second: u8,
    },
    /// One of 1 to 32 frames, picked at random and kept.
    Random(u8),
    /// A random square of this many texels a side from within the picture, as for debris.
    Patch(u8),
}

impl Frames {
    /// Whether particles of one age show different pictures.
    pub(crate) const fn is_random(self) -> bool {
        !matches!(self, Self::Still | Self::OverLife(_))
    }

    /// How many pictures lie side by side.
    pub const fn count(self) -> u8 {
        match self {
            Self::Still | Self::Patch(_) => 1,
            Self::OverLife(count) | Self::Loop { count, .. } | Self::Random(count) => count,
        }
    }
}

impl Sprite {
    /// A still picture.
    pub const fn new(u: u8, v: u8, width: u8, height: u8) -> Self {
        Self { corner: (u, v), size: (width, height), frames: Frames::Still }
    }

    /// Sets the field of this name.
    pub const fn frames(self, frames: Frames) -> Self {
        Self { frames, ..self }
    }

    /// The still picture of this `size` that is `offset` texels into this one. It finds a cell of an image
    /// wherever `pfx build` has packed that.
    pub const fn part(self, offset: (u8, u8), size: (u8, u8)) -> Self {
        let (u, v) = (self.corner.0.wrapping_add(offset.0), self.corner.1.wrapping_add(offset.1));
        Self::new(u, v, size.0, size.1)
    }

    /// The size of what one particle shows.
    #[inline]
    pub(crate) const fn shown_size(self) -> (u8, u8) {
        if let Frames::Patch(side) = self.frames { (side, side) } else { self.size }
    }

    /// The textured rect that shows it. Two sizes have commands that are a word shorter.
    #[inline]
    pub(crate) const fn opcode(self) -> u32 {
        match self.shown_size() {
            (8, 8) => 0x74,
            (16, 16) => 0x7C,
            _ => 0x64,
        }
    }

    /// The length of that command.
    #[inline]
    pub(crate) const fn words(self) -> usize {
        if self.opcode() == 0x64 { 4 } else { 3 }
    }

    pub(crate) const fn check(&self) -> Result<(), Error> {
        let ((u, v), (width, height), count) = (self.corner, self.size, self.frames.count());
        require!(width >= 1 && height >= 1, "sprite.size", "1 or more");
        require!(matches!(count, 1..=32), "sprite.frames", "1 to 32");
        let fits = u as u32 + width as u32 * count as u32 <= 256 && v as u32 + height as u32 <= 256;
        require!(fits, "sprite", "within 256 by 256 texels, with all its frames");
        if let Frames::Patch(side) = self.frames {
            require!(
                side >= 1 && side <= width && side <= height,
                "sprite.patch",
                "1 to the sprite's size"
            );
        }
        Ok(())
    }
}
