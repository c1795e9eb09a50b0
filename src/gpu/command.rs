//! GPU commands as words, from pure functions. Positions and sizes are in pixels.

use super::{mode::Texture, sprite::Sprite};
use crate::math::Color;

/// The opcode of a flat rectangle of any size, in place.
pub(crate) const RECT: u32 = 0x60 << 24;

/// A position or size as one word.
#[inline]
pub(crate) const fn xy((x, y): (i16, i16)) -> u32 {
    x as u16 as u32 | (y as u32) << 16
}

/// An opaque rectangle of one color.
#[inline]
pub const fn rect(corner: (i16, i16), (w, h): (u16, u16), color: Color) -> [u32; 3] {
    [RECT | color.word(), xy(corner), xy((w as i16, h as i16))]
}

/// An opaque quad of one color. Its corners go in a Z: top left, top right, bottom left, bottom
/// right.
#[inline]
pub const fn quad([a, b, c, d]: [(i16, i16); 4], color: Color) -> [u32; 5] {
    [0x28 << 24 | color.word(), xy(a), xy(b), xy(c), xy(d)]
}

/// An opaque textured quad, with corners in the order of [`quad`], showing a sprite's first frame.
/// A tint of [`Color::NEUTRAL`] leaves them as they are.
#[inline]
pub const fn textured_quad(
    [a, b, c, d]: [(i16, i16); 4],
    texture: Texture,
    Sprite { corner, size, .. }: Sprite,
    tint: Color,
) -> [u32; 9] {
    let (left, top) =
        (corner.0.wrapping_add(texture.origin.0), corner.1.wrapping_add(texture.origin.1));
    // The GPU leaves out the last row and column, of pixels and so of texels.
    let (right, bottom) = (left.saturating_add(size.0), top.saturating_add(size.1));
    const fn uv(u: u8, v: u8, attribute: u16) -> u32 {
        (attribute as u32) << 16 | (v as u32) << 8 | u as u32
    }
    let (first, second) = (uv(left, top, texture.palette), uv(right, top, texture.page));
    [
        0x2C << 24 | tint.word(),
        xy(a),
        first,
        xy(b),
        second,
        xy(c),
        uv(left, bottom, 0),
        xy(d),
        uv(right, bottom, 0),
    ]
}

/// An opaque quad with a color at each corner, in the order of [`quad`].
#[inline]
pub const fn shaded_quad([a, b, c, d]: [(i16, i16); 4], colors: [Color; 4]) -> [u32; 8] {
    let [ca, cb, cc, cd] = colors;
    [0x38 << 24 | ca.word(), xy(a), cb.word(), xy(b), cc.word(), xy(c), cd.word(), xy(d)]
}
