//! The game's own polygons, for particles to be born on or made of.

use crate::{gpu::Texture, macros::setters, math::Color};

/// A model, about the emitter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Mesh<'a> {
    /// In whole units, within ±4,096. The fourth number is not read: each is an SDK's `SVECTOR`.
    pub vertices: &'a [[i16; 4]],
    /// Its triangles and quads.
    pub polygons: &'a [Polygon],
}

impl<'a> Mesh<'a> {
    /// Sets the fields of these names.
    pub const fn new(vertices: &'a [[i16; 4]], polygons: &'a [Polygon]) -> Self {
        Self { vertices, polygons }
    }
}

/// A triangle or a quad of a [`Mesh`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)] // The C interface has it too.
pub struct Polygon {
    /// Indices of vertices, in a Z as the GPU takes them. A triangle has its last twice. One that is past the mesh's
    /// end is its origin.
    pub corners: [u16; 4],
    /// Each corner's u and v, from the texture's origin.
    pub texels: [[u8; 2]; 4],
    /// Where those are, if it `is_textured`.
    pub texture: Texture,
    /// White leaves a texture as it is.
    pub color: Color,
    /// Otherwise it is of plain color.
    pub is_textured: bool,
}

impl Polygon {
    /// A white quad with these vertices.
    pub const fn quad(corners: [u16; 4]) -> Self {
        let texture = Texture { page: 0, palette: 0, origin: (0, 0) };
        Self { corners, texels: [[0; 2]; 4], texture, color: Color::WHITE, is_textured: false }
    }

    /// A white triangle.
    pub const fn triangle([a, b, c]: [u16; 3]) -> Self {
        Self::quad([a, b, c, c])
    }

    /// Gives it a texture, and each corner's u and v in that.
    #[must_use]
    pub const fn textured(self, texture: Texture, texels: [[u8; 2]; 4]) -> Self {
        Self { texture, texels, is_textured: true, ..self }
    }

    setters! {
        color(color: Color) = color;
    }
}
