//! What is about the kernels for geometry.

pub mod beam;
pub mod cards;
pub mod ring;
mod stage;
mod strip;
pub mod swing;

use super::{canvas, cut::BLENDED, painter::Painter, pass::Pass};
use crate::kernel::{LINK, data::Slot};

pub use stage::singly;

/// A flash's [`DrawAside`](super::outfit::DrawAside).
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn flash<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>, _: &Slot<D>) {
    let [[left, top], [right, bottom]] = canvas::corners(painter.canvas);
    let (width, height) = ((right - left + 1).min(1023), (bottom - top + 1).min(511));
    let command = 0x60 << 24
        | pass.reader.stream.dress.style.command & BLENDED
        | painter.canvas.aside.words[0] & 0xFF_FFFF;
    if width > 0 && height > 0 {
        painter.add(
            pass,
            (LINK[D - 2], 0),
            &[command, (top << 16 | left & 0xFFFF) as u32, (height << 16 | width) as u32],
        );
    }
}
