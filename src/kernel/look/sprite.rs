//! Textures, pixel for pixel.

use super::{
    super::{
        data::{Canvas, Style, Tables},
        lang::{Machine, Ref, Vector, Word},
    },
    link::Mode,
    pen::{Pen, tier},
};

/// Unless it `IS_RICH`, the sprite is one picture of 8 or 16 texels a side, whose command needs no size.
pub fn sprites<const D: usize, const TIER: u32, const IS_RICH: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let pen = Pen::<D>::new(m, canvas, effect, style);
    let mut pen = if IS_RICH { pen.plain_if(TIER != tier::ANY) } else { pen.for_tier(TIER) };
    pen.is_uneven = IS_RICH;
    pen.each_stream(first, stream::<D, IS_RICH>)
}

#[inline(always)]
fn stream<const D: usize, const IS_RICH: bool>(mut pen: Pen<'_, D>, first: Word) -> Word {
    let Pen { m, canvas, style, .. } = pen;
    let (command, texel) = (pen.style.get(|it| &it.command), pen.style.get(|it| &it.texel));
    let size = pen.style.get(|it| &it.size);
    // It projects corners, and not middles.
    let half = [(size & 0xFE) << 15, size.down(17) << 16];
    let center = || [0, 1].map(|axis| canvas.get(|it| &it.center[axis]));
    if D == 2 {
        pen.nudge(Vector::from_fn(|axis| -half[axis]));
    } else {
        let [x, y] = center();
        pen.m.set_center([x - half[0], y - half[1]]);
    }
    pen.cull_corners(size);
    // The opcodes for 8 and 16 texels a side have this bit.
    let bytes = if IS_RICH { Word::of(20) - (command.down(26) & 4) } else { Word::of(16) };
    let next = pen.each(first, true, |particle| {
        let spot = pen.project(particle.position);
        let texel = if IS_RICH {
            pen.texel(texel, || pen.life_left(particle), particle.seed) + pen.palette(particle)
        } else {
            texel
        };
        let color = pen.shaded(particle.entry, spot.depth, false)?;
        let entry = pen.entry(spot)?;
        pen.cull(spot.xy, Word::of(0), Word::of(0))?;
        let (words, has_size) = ([command | color, spot.xy, texel], bytes & 4);
        pen.add_with(entry, Mode::Always, bytes, || {
            m.when(has_size.non_zero(), || pen.put(3, style.get(|it| &it.size)));
            words.into_iter().enumerate().for_each(|(index, word)| pen.put(index, word));
        })
    });
    if D == 3 {
        pen.m.set_center(center());
    }
    next
}
