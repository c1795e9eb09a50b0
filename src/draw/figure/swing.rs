//! The sheet that a blade sweeps.

use super::{
    super::{painter::Painter, pass::Pass, tints},
    stage::with_gte,
    strip::RUNG,
};
use crate::{
    effect::Geometry,
    kernel::data::{BIAS, Band, SWING_STEPS, Words, draw_flags::TINTED},
    stream::{At, Reader},
};
use core::mem::MaybeUninit;

/// The bytes of rungs from one blade to the next.
const SPAN: u32 = SWING_STEPS as u32 * RUNG;

/// A swing's [`DrawStream`](super::super::outfit::DrawStream).
pub fn swing<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>) {
    let Reader { program, stream, .. } = pass.reader;
    let (Some(&Geometry::Swing { hilt }), style) = (program.effect.geometry, &stream.dress.style)
    else {
        return;
    };
    painter.canvas.band.write(Band { edges: [hilt.word(); 2], ..Band::ZERO });
    (painter.canvas.strip.texel, painter.has_drawn) = (style.texel, false);
    with_gte(pass, |pass, gte| {
        let (mut next, mut drawn) = (stream.particles.head(), 0);
        while let Some(first) = next.take() {
            // A strip has the light at its oldest blade.
            let (mut lit, place) = (*style, &mut [MaybeUninit::uninit()]);
            if stream.dress.is_lit {
                lit.tint = tints::shine((painter.view, pass), (painter.slots, first), place).0[0];
                lit.flags |= TINTED;
            }
            painter.run((pass.kernel, None), &program.tables, &lit, first);
            let (canvas, start) = (&mut *painter.canvas, core::mem::take(&mut drawn));
            let [age, next_age, ..] = canvas.aside.words;
            if core::mem::take(&mut canvas.stop) != 0 {
                // A tick with no blade is a gap. If there is none, the next strip is bent by the last two blades of this.
                let (taken, is_joined) = (canvas.strip.length / SPAN + 1, next_age + 1 == age);
                let passed = if is_joined { taken - 2 } else { taken };
                next = At::onward(Some(first), painter.slots).nth(passed as usize);
                drawn = if is_joined { SPAN } else { 0 };
            } else if age <= 1 {
                let short_by = ((canvas.back as u32 * SWING_STEPS as u32 + 128) >> 8) * RUNG;
                canvas.strip.length = canvas.strip.length.saturating_sub(short_by.min(SPAN));
            }
            gte.shift(gte.to_view([BIAS as i16; 3]));
            painter.draw_strip((pass, gte), start);
            gte.load();
        }
    });
    if painter.is_full {
        painter.dropped = stream.particles.len();
    } else if !painter.has_drawn {
        painter.canvas.culled += stream.particles.len() as u32;
    }
}
