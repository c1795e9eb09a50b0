//! What is about the kernels for geometry.

pub mod beam;
pub mod cards;
pub mod ring;
mod strip;
pub mod swing;

use super::{
    canvas,
    cut::{BLENDED, FLAT_DEPTH, FLAT_FOCAL},
    painter::Painter,
    pass::Pass,
};
use crate::{
    gte::{Framing, Gte, Transform, VectorUnit},
    kernel::{
        LINK,
        data::{Aside, BIAS, Slot},
    },
    math::Rotation,
};

/// Looks straight at a 2D picture.
static FLAT: Transform = Transform {
    rotation: Rotation([[4096, 0, 0], [0, 4096, 0], [0; 3]]),
    focal: FLAT_FOCAL as u16,
    framing: Framing {
        translation: [-BIAS, -BIAS, FLAT_DEPTH],
        center: [0; 2],
        size_factor: 0,
        size_offset: 0,
    },
};

/// Runs `work` with a pass that has the GTE, in 2D too.
#[inline(always)]
fn with_gte<const D: usize>(pass: &Pass<'_, D>, work: impl FnOnce(&Pass<'_, D>, &Gte<'_>)) {
    match pass.gte {
        Some(gte) if D == 3 => work(pass, gte),
        _ if D == 2 => VectorUnit::lend(|| {
            Gte::lend(&FLAT, |gte| work(&Pass { gte: Some(gte), ..*pass }, gte))
        }),
        _ => {}
    }
}

/// The [`DrawStream`](super::outfit::DrawStream) of geometry whose particles are each set aside.
pub fn singly<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>) {
    with_gte(pass, |pass, _| painter.drive(pass, None));
}

/// A flash's [`DrawAside`](super::outfit::DrawAside).
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn flash<const D: usize>(
    painter: &mut Painter<'_, '_, D>,
    pass: &Pass<'_, D>,
    aside: &Aside,
    _: &Slot<D>,
) {
    let [[left, top], [right, bottom]] = canvas::corners(painter.canvas);
    let (width, height) = ((right - left + 1).min(1023), (bottom - top + 1).min(511));
    let command =
        0x60 << 24 | pass.reader.stream.dress.style.command & BLENDED | aside.words[0] & 0xFF_FFFF;
    if width > 0 && height > 0 {
        painter.add(
            pass,
            (LINK[D - 2], 0),
            &[command, (top << 16 | left & 0xFFFF) as u32, (height << 16 | width) as u32],
        );
    }
}
