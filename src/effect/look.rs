//! How particles are drawn.

use crate::{gpu::Sprite, math::Fx};

/// What is drawn for each particle, centered on it. The cheaper looks come first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Look {
    /// Nothing: for a particle that only carries a trail or sets off others.
    Hidden,
    /// One pixel.
    Dot,
    /// A flat square of the particle's size.
    Rect,
    /// A line back to where the particle was this many seconds ago, at its velocity now. Unless it
    /// is opaque or averaged, it fades along the way.
    Streak(#[cfg_attr(feature = "defmt", defmt(Display2Format))] Fx),
    /// A texture, pixel for pixel. The GPU can neither scale nor turn these, and size is ignored.
    Sprite(Sprite),
    /// A texture on a square of the particle's size, turned by its angle and spin.
    Quad(Sprite),
}

impl Look {
    /// The texture that it shows, if any.
    pub const fn sprite(self) -> Option<Sprite> {
        match self {
            Self::Sprite(sprite) | Self::Quad(sprite) => Some(sprite),
            _ => None,
        }
    }
}

/// How a trail is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TrailLook {
    /// Not at all: the game reads it and draws its own.
    Hidden,
    /// A line, one pixel wide.
    Line,
    /// A band as wide as the particle, narrowing to a point.
    Ribbon,
}

/// Where the first pass of [soft alpha](crate::Effect::soft_alpha) finds how opaque each texel is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SoftAlpha {
    /// In its own color: the brighter, the more opaque. That suits a sheet of greys, such as the presets'.
    Brightness,
    /// In a palette of greys, in the row of VRAM after the effect's last. `pfx build` makes that from a PNG's alpha.
    Mask,
}
