//! One pixel.

use super::{
    super::{
        data::{Canvas, Style, Tables},
        lang::{Machine, Ref, Word},
    },
    link::Mode,
    pen::{Pen, tier},
};

/// Only a plain stream's kernel needs to know its blend.
pub fn dots<const D: usize, const TIER: u32, const IS_BLENDED: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let pen = Pen::<D>::new(m, canvas, effect, style).for_tier(TIER);
    pen.each_stream(first, |pen, first| stream::<D, TIER, IS_BLENDED>(&pen, first))
}

#[inline(always)]
fn stream<const D: usize, const TIER: u32, const IS_BLENDED: bool>(
    pen: &Pen<'_, D>,
    first: Word,
) -> Word {
    let command = pen.style.get(|it| &it.command);
    pen.each(first, true, |particle| {
        let spot = pen.project(particle.position);
        let color = pen.shaded(particle.entry, spot.depth, false)?;
        let entry = pen.entry(spot)?;
        pen.cull(spot.biased, Word::of(0), Word::of(0))?;
        pen.add(
            entry,
            if TIER == tier::ANY {
                Mode::IfBlended
            } else if IS_BLENDED {
                Mode::Always
            } else {
                Mode::Any
            },
            [command | color, spot.xy],
        )
    })
}
