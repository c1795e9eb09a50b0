//! What kernels are told of a view and a target.

use super::{painter::Flush, projection::Lens};
use crate::{
    gpu::{DrawMode, Link, Order, Target},
    kernel::data::{Canvas, TINTS, Words, biased, draw_flags},
    machine::{Machine, Memory},
    math::scalar,
};
use core::mem::MaybeUninit;

/// One with nothing yet that depends on what is drawn.
#[inline(always)]
pub fn new<const D: usize>(lens: &Lens<'_>, target: &Target<'_>) -> Canvas {
    let (depth, restore) = (&lens.depth, lens.view.keep_mode.map_or(0, DrawMode::word));
    let (out, room) = (target.link_to(target.used).header(0), 4 * target.room() as u32);
    let fades = D == 3 && depth.fade_from < depth.far;
    let (bounds, back) = (lens.bounds.widened(0, 0), (lens.back + (1 << 21)) >> 22);
    Canvas {
        slots: 0,
        spare: 0,
        clock: 0,
        flags: if back == 0 { 0 } else { draw_flags::BETWEEN }
            | if fades { draw_flags::FADES } else { 0 }
            | if restore == 0 { 0 } else { draw_flags::KEEPS_MODE },
        shift: [0; 3],
        trail_shift: [0; 3],
        back,
        corners: [bounds.least, bounds.most].map(|[x, y]| biased(x, y)),
        depths: [depth.near as u32, (depth.far + 1 - depth.near).max(0) as u32],
        slotted: [0; 2],
        fade: if fades { fade(depth.fade_from as u32, depth.far as u32) } else { 0 },
        entries: [0; 2],
        nearest: 0,
        flip: if target.order == Order::Reverse { 0 } else { !0 },
        out,
        end: out + if D == 2 && restore != 0 { room.saturating_sub(8) } else { room },
        run_start: out,
        mode: 0,
        restore,
        last_node: 0,
        culled: 0,
        stop: 0,
        center: lens.framing.center,
        translation: [lens.framing.translation[0], lens.framing.translation[1]],
        ring_head: 0,
        trail_left: 0,
        line: [Words::ZERO; 2],
        tints: [MaybeUninit::uninit(); TINTS],
    }
}

/// Has depth zero go in slot `bias` of the target's table.
#[inline(always)]
pub fn set_bias(canvas: &mut Canvas, target: &mut Target<'_>, bias: i32) {
    let last = target.entries.len() as i32 - 1;
    // Addresses are compared, so they must not be near either end of their range.
    let first = Machine::new().lend_mut(Memory::Entries, target.entries) & 0x1FFF_FFFF;
    canvas.entries = [first, first.wrapping_add_signed(4 * last)];
    canvas.nearest =
        first.wrapping_add_signed(if canvas.flip == 0 { 4 * bias } else { 4 * (last - bias) + 1 });
}

/// Hands what has been written to `flush`, and starts the buffer and the table again.
pub fn empty(canvas: &mut Canvas, target: &mut Target<'_>, flush: Flush<'_>) {
    let used = target.word_of(Link::of_header(canvas.out));
    flush(target.words.get(..used).unwrap_or_default());
    target.entries.fill(Link::END.header(0));
    canvas.out = target.link_to(0).header(0);
    canvas.run_start = canvas.out;
}

/// [`Canvas::fade`].
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
fn fade(from: u32, far: u32) -> u32 {
    let range = (far - from).max(1);
    let bits = 32 - scalar::leading_zeros(range);
    far << 16 | ((1 << (14 + bits)) / range + 32) & !31 | (6 + bits)
}
