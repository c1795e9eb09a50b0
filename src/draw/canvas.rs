//! What kernels are told of a view and a target.

#![allow(unsafe_code)]

use super::painter::Flush;
use crate::{
    gpu::{Link, Order, Target},
    gte::{Framing, Gte, Transform},
    kernel::{
        AIM, FOCUS, SurveyKernel,
        data::{Aside, Canvas, Sight, Sighted, Strip, Survey, TINTS},
    },
    machine::{Machine, Memory},
    math::{Rotation, opaque},
};
use core::mem::MaybeUninit;

/// The most fractional bits that the system gives the GTE's units.
pub const FINEST: u32 = 6;

/// One that is yet to be [focused](focus), and has no target.
#[inline(always)]
pub fn blank() -> Canvas {
    // Of plain zeros the compiler would make a call to `memset`, which takes twice as long, or far more if it is a C game's.
    let (zero, _) = opaque(0, 0);
    let none = zero as u32;
    Canvas {
        slots: none,
        spare: none,
        clock: none,
        flags: none,
        shift: [zero; 3],
        trail_shift: [zero; 3],
        back: zero,
        corners: [none; 2],
        depths: [none; 2],
        slotted: [none; 2],
        fade: none,
        entries: [none; 2],
        nearest: none,
        flip: none,
        out: none,
        end: none,
        run_start: none,
        mode: none,
        restore: none,
        mode_flags: none,
        last_node: none,
        total: none,
        culled: none,
        stop: none,
        center: [zero; 2],
        translation: [zero; 3],
        focal: zero,
        stretch: zero,
        rooms: [zero; 4],
        apart: [zero; 3],
        ring_head: none,
        queue: [none; 2],
        figure: MaybeUninit::uninit(),
        band: MaybeUninit::uninit(),
        aside: Aside { points: [[zero; 3]; 5], words: [none; 6], rotation: [none; 5] },
        tints: [MaybeUninit::uninit(); TINTS],
        strip: Strip { length: none, texel: none, rungs: none },
    }
}

/// Fills in all that depends on a view, for a table of `slots`, in units with at most `finest` fractional bits.
#[inline(always)]
pub fn focus<const D: usize>(canvas: &mut Canvas, sight: &Sight, slots: usize, finest: u32) {
    // SAFETY: this kernel uses nothing but its arguments.
    unsafe {
        FOCUS[D - 2].run(
            &Machine::new(),
            canvas,
            &(),
            sight,
            finest << 24 | slots.clamp(1, 0xFF_FFFF) as u32,
        )
    };
    canvas.mode_flags = sight.mode_flags;
}

/// Has a canvas that is focused draw into `target`.
#[inline(always)]
pub fn attach<const D: usize>(canvas: &mut Canvas, target: &mut Target<'_>) {
    let (out, room) = (target.link_to(target.used).header(0), 4 * target.room() as u32);
    // Addresses are compared, so they must not be near either end of their range.
    let first = Machine::new().lend_mut(Memory::Entries, target.entries) & 0x1FFF_FFFF;
    canvas.entries = [first, first.wrapping_add(4 * target.entries.len() as u32).wrapping_sub(4)];
    canvas.flip = if target.order == Order::Reverse { 0 } else { !0 };
    (canvas.out, canvas.run_start) = (out, out);
    canvas.end = out + if D == 2 && canvas.restore != 0 { room.saturating_sub(8) } else { room };
}

/// Has depth zero go in slot `bias` of the table.
#[inline(always)]
pub fn aim<const D: usize>(canvas: &mut Canvas, bias: i32) {
    // SAFETY: as in `focus`.
    unsafe { AIM[D - 2].run(&Machine::new(), canvas, &(), &(), bias as u32) };
}

/// What the GTE needs for a 3D canvas.
#[inline(always)]
pub fn transform(canvas: &Canvas, sight: &Sight) -> Transform {
    // Sizes round up, by taking one off here and adding a pixel later.
    let framing = Framing {
        translation: canvas.translation,
        center: canvas.center,
        size_factor: 0,
        size_offset: -1,
    };
    Transform { rotation: Rotation::of_words(sight.rotation), focal: canvas.focal as u16, framing }
}

/// Runs `work` with the GTE set up to [`survey`] a canvas, if that is in 3D. To project, it must be widened.
#[inline(always)]
pub fn with_gte<const D: usize, R>(
    canvas: &mut Canvas,
    sight: &Sight,
    work: impl FnOnce(&mut Canvas, Option<&mut Gte<'_>>) -> R,
) -> R {
    if D == 2 {
        return work(canvas, None);
    }
    Gte::lend_to_view(
        &transform(canvas, sight),
        #[inline(always)]
        |gte| work(canvas, Some(gte)),
    )
}

/// A bit for each of up to 32 `streams` that is one of the `candidates`, is in `group`, and may be in sight.
///
/// # Safety
///
/// Each must have a [`Sighted`] at `offset`. In 3D, `gte` must be set up for the canvas.
#[inline(always)]
pub unsafe fn survey<T>(
    kernel: SurveyKernel,
    (canvas, gte): (&mut Canvas, Option<&Gte<'_>>),
    (streams, offset): (&[T], usize),
    [group, candidates, ticks]: [u32; 3],
) -> u32 {
    const { assert!(size_of::<T>() >= size_of::<Sighted>()) };
    let m = Machine::new();
    let first = m.lend(Memory::Slots, streams) + offset as u32;
    let job = Survey {
        stride: size_of::<T>() as u32,
        end: first + size_of_val(streams) as u32,
        group,
        candidates,
        ticks,
    };
    gte.inspect(|gte| m.lend_gte(gte));
    // SAFETY: the streams are on loan, and the rest is as the caller promises.
    if streams.is_empty() { 0 } else { unsafe { kernel.run(&m, canvas, &job, &(), first) } }
}

/// Hands what has been written to `flush`, and starts the buffer and the table again.
pub fn empty(canvas: &mut Canvas, target: &mut Target<'_>, flush: Flush<'_>) {
    let used = target.word_of(Link::of_header(canvas.out));
    flush(target.words.get(..used).unwrap_or_default());
    target.entries.fill(Link::END.header(0));
    canvas.out = target.link_to(0).header(0);
    canvas.run_start = canvas.out;
}

/// The viewport's top left and its bottom right, within the GPU's coordinates.
#[inline(always)]
pub fn corners(canvas: &Canvas) -> [[i32; 2]; 2] {
    canvas.corners.map(|corner| [(corner & 0xFFFF) as i32 - 0x8000, corner as i32 >> 16])
}
