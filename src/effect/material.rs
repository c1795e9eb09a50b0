//! What a game says of how effects are drawn, beside what they say themselves.

use crate::{
    gpu::{Blend, Texture},
    macros::setters,
};

/// How a layer is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Material {
    /// Where the sprites of its effects are.
    pub texture: Texture,
    /// A blend for all its effects, in place of their own.
    pub blend: Option<Blend>,
    /// Whether the view's light tints it.
    pub lit: bool,
    /// Depth slots to add to each effect's own bias.
    pub depth_bias: i16,
}

impl Material {
    /// Unlit, with each effect's own blend.
    pub const fn new() -> Self {
        let texture = Texture { page: 0, palette: 0, origin: (0, 0) };
        Self { texture, blend: None, lit: false, depth_bias: 0 }
    }

    setters! {
        texture(texture: Texture) = texture;
        blend(blend: Blend) = Some(blend);
        lit() = true;
        depth_bias(slots: i16) = slots;
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::new()
    }
}
