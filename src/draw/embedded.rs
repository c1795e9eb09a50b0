//! Drawing to an `embedded-graphics` target.
//!
//! A `DrawTarget` cannot be read back, has no depth slots and holds no textures. So nothing is blended,
//! particles are drawn stream by stream and oldest first, a sprite or quad is a flat shape of its tint,
//! and a shaded line or ribbon has the color that each segment starts with.

use super::{painter::Flush, view::Drawn};
use crate::gpu::{Link, Order, Target};
use embedded_graphics::{
    pixelcolor::Rgb888,
    prelude::*,
    primitives::{Line, PrimitiveStyle, Rectangle, Triangle},
};

/// Runs `paint` with a small target, and a function that draws its nodes on `display` until that fails.
pub fn direct<T: DrawTarget<Color: From<Rgb888>>>(
    display: &mut T,
    paint: impl FnOnce(&mut Target<'_>, Flush<'_>) -> Drawn,
) -> Result<Drawn, T::Error> {
    let (mut table, mut buffer, mut result) = ([Link::END.header(0)], [0; 128], Ok(()));
    let drawn =
        paint(&mut Target::new(&mut table, Order::Reverse, &mut buffer), &mut |mut words| {
            while let Some(header) = words.split_off_first()
                && let Some(payload) = words.split_off(..(header >> 24) as usize)
            {
                let payload = if payload.first().is_some_and(|word| word >> 24 == 0xE1) {
                    &payload[1..]
                } else {
                    payload
                };
                if !payload.is_empty() && result.is_ok() {
                    let mut each = payload.chunks(length_of_each(payload));
                    result = each.try_for_each(|words| primitive(display, words));
                }
            }
        });
    result.map(|()| Drawn { words: 0, ..drawn })
}

/// How many words each primitive in a node has. Those of a stateless effect share nodes.
fn length_of_each(payload: &[u32]) -> usize {
    match payload.first().map_or(0, |command| command >> 24 & !2) {
        0x68 => 2,
        0x40 | 0x60 | 0x74 | 0x7C => 3,
        0x50 | 0x64 => 4,
        _ => payload.len().max(1),
    }
}

/// Draws one GPU command of those that the library makes.
pub fn primitive<T: DrawTarget<Color: From<Rgb888>>>(
    display: &mut T,
    words: &[u32],
) -> Result<(), T::Error> {
    let word = |index: usize| words.get(index).copied().unwrap_or(0);
    let point =
        |index| Point::new((word(index) as i16).into(), ((word(index) >> 16) as i16).into());
    let opcode = word(0) >> 24;
    let (textured, shaded) = (opcode & 4 != 0, opcode & 0x10 != 0);
    let color = |index| {
        let [r, g, b, _] =
            word(index).to_le_bytes().map(|c| if textured { c.saturating_mul(2) } else { c });
        T::Color::from(Rgb888::new(r, g, b))
    };
    match opcode >> 5 {
        1 => {
            let step = 1 + usize::from(textured) + usize::from(shaded);
            let [a, b, c, d] = [0, 1, 2, 3].map(|corner| point(1 + corner * step));
            let style = PrimitiveStyle::with_fill(color(0));
            [Triangle::new(a, b, c), Triangle::new(b, c, d)]
                .iter()
                .try_for_each(|half| half.into_styled(style).draw(display))
        }
        2 => {
            let (step, end) = (1 + usize::from(shaded), words.len() - usize::from(opcode & 8 != 0));
            (1..end - step).step_by(step).try_for_each(|index| {
                let style =
                    PrimitiveStyle::with_stroke(color(if shaded { index - 1 } else { 0 }), 1);
                Line::new(point(index), point(index + step)).into_styled(style).draw(display)
            })
        }
        _ => {
            let size = match opcode >> 3 & 3 {
                0 => Size::new(word(words.len() - 1) & 0xFFFF, word(words.len() - 1) >> 16),
                fixed => Size::new_equal([1, 8, 16][fixed as usize - 1]),
            };
            display.fill_solid(&Rectangle::new(point(1), size), color(0))
        }
    }
}
