//! The drawing loops, scheduled by hand as in `pool/mips.rs`, whose notes apply here.
//!
//! There is one template for 2D and one for 3D, assembled for each common look. `particle::paint` is
//! their twin, and draws whatever they leave.

#![allow(unsafe_code)]

#[macro_use]
mod pieces;
mod flat;
mod solid;

use super::{
    Run,
    brush::Brush,
    sink::{Linker, Sink},
};
use crate::{
    Order,
    math::Raw,
    system::{
        slots::{At, EXPIRY_SHIFT, Slot},
        style::Loop,
    },
};

/// The values of a loop's `LOOK`.
const DOT: u32 = 0;
const RECT: u32 = 1;
const SIZED_RECT: u32 = 2;
const SPRITE: u32 = 3;
/// A sprite of a size that has no command of its own.
const ODD_SPRITE: u32 = 4;
const QUAD: u32 = 5;

/// The words of a look's command.
const fn words(look: u32) -> usize {
    [2, 3, 3, 3, 4, 9][look as usize]
}

/// What a loop reads, and where it says how far it got. Addresses are in the segment at zero, where one
/// is also its own link.
#[repr(C)]
struct Job {
    /// The next slot, and the next word of the buffer.
    slot: u32,
    out: u32,
    /// The slot to stop at; or between ticks, how many are left.
    stop: u32,
    culled: u32,
    base: u32,
    /// Minus the stream's clock, in an expiry's place, and in the low bits the shift from pace to table.
    clock: u32,
    table: u32,
    shift: [i32; 3],
    /// In 2D, the least x and y and the spans. In 3D, minus the least x and y together, the most, the
    /// least depth, and the span of depths.
    bounds: [u32; 4],
    /// In 3D, the entry for depth zero.
    entries: u32,
    /// For a forward table, the span of depths is here instead.
    forward_depths: u32,
    near: u32,
    far: u32,
    run_start: u32,
    marker: u32,
    restore: u32,
    back: i32,
    saved: [u32; 2],
}

type Kernel = unsafe fn(&mut Job);

/// A loop as it is at a tick, and between ticks. At a `RICH` of 1 it looks up the variant. It also looks up
/// the frame, by age at 2 and by seed at 3. `SLOW` is the `RICH` of the second.
const fn pair<
    const D: usize,
    const LOOK: u32,
    const MODE: bool,
    const RICH: u32,
    const SLOW: u32,
>() -> [Kernel; 2] {
    match D {
        2 => [flat::run::<LOOK, RICH, false>, flat::run::<LOOK, SLOW, true>],
        _ => [solid::run::<LOOK, MODE, RICH, false>, solid::run::<LOOK, MODE, SLOW, true>],
    }
}

/// In the order of [`Loop`].
const fn kernels<const D: usize>() -> [[Kernel; 2]; Loop::RandomQuad as usize + 1] {
    [
        pair::<D, RECT, false, 0, 1>(),
        pair::<D, RECT, false, 1, 1>(),
        pair::<D, RECT, true, 1, 1>(),
        pair::<D, SIZED_RECT, false, 1, 1>(),
        pair::<D, SIZED_RECT, true, 1, 1>(),
        pair::<D, DOT, false, 1, 1>(),
        pair::<D, DOT, true, 1, 1>(),
        pair::<D, SPRITE, true, 0, 2>(),
        pair::<D, SPRITE, true, 2, 2>(),
        pair::<D, ODD_SPRITE, true, 2, 2>(),
        pair::<D, QUAD, false, 1, 2>(),
        pair::<D, QUAD, false, 2, 2>(),
        pair::<D, SPRITE, true, 3, 3>(),
        pair::<D, ODD_SPRITE, true, 3, 3>(),
        pair::<D, QUAD, false, 3, 3>(),
    ]
}

fn address<T>(pointer: *const T) -> u32 {
    pointer.expose_provenance() as u32 & 0x1FFF_FFFF
}

/// The least depth that needs no clamping of size or slot and no fading, and the first after it that does.
#[inline(always)]
fn easy_depths<const D: usize>(brush: &Brush<'_, D>, largest: i32) -> (i32, i32) {
    let (depth, style) = (&brush.lens.depth, brush.style);
    let depth_of = |slot: i32| {
        (slot - style.depth_bias).clamp(0, 1 + (0xFFFF >> depth.slot_shift)) << depth.slot_shift
    };
    let mut least = depth.near.max(depth_of(0));
    if style.scales {
        let size = (largest as u32 >> depth.input_shift).min(0x7_FFFF) + 1;
        least = least.max(
            (size * depth.focal as u32 / (style.margin as u32 - 1).max(1)).min(0xFFFF) as i32 + 1,
        );
    }
    (least, (depth.fade_from + 1).min(depth_of(depth.slots)))
}

/// Draws as much of a stream as a loop can, and has Rust draw the particles that it stops at.
#[inline(always)]
pub(super) fn paint<const D: usize, A>(
    brush: &Brush<'_, D>,
    run: &mut Run<'_, '_, '_, D, A>,
    sink: &mut Sink<'_, '_>,
) {
    let (lens, style, program, stream) =
        (brush.lens, brush.style, run.source.program, run.source.stream);
    let (Some(linker), Some(quick), Some(mode)) = (sink.linker(), style.quick, brush.loop_mode())
    else {
        return;
    };
    let ([left, top], [right, bottom]) = (brush.bounds.least, brush.bounds.most);
    if right < left || bottom < top || (style.lit && lens.view.light.is_some()) {
        return;
    }
    let (mut bounds, mut entries) =
        ([left << 16, top << 16, (right - left + 1) << 16, (bottom - top + 1) << 16], 0);
    let mut forward_depths = 0;
    if D == 3 {
        let (least, end) = easy_depths(brush, program.looks.largest);
        if end <= least {
            return;
        }
        bounds = [-(left + (top << 16)), right + (bottom << 16), least, end - least];
        let table = address(linker.target.entries.as_mut_ptr());
        let mut nearest = style.depth_bias;
        if linker.target.order == Order::Forward {
            (nearest, forward_depths) =
                (lens.depth.slots - 1 - nearest, core::mem::take(&mut bounds[3]) as u32);
        }
        entries = table.wrapping_add_signed(4 * nearest);
    }

    // Room for the longest that each could be, and in 2D for the chain's end. Between
    // ticks, the newest particles may not have been born yet.
    let (stride, between) = (1 + usize::from(style.words), lens.back != 0);
    let longest = stride
        + if D == 3 { 2 * (mode.0 >> 31) as usize + (linker.restore >> 31) as usize } else { 0 };
    let (room, all) = (linker.target.room().saturating_sub(3), run.left);
    let mut count = if between { all.saturating_sub(stream.newborns) } else { all };
    if count * longest > room {
        count = room / longest;
    }
    if count == 0 {
        return;
    }

    let base = address(run.slots.as_ptr()) - size_of::<Slot<D>>() as u32;
    let end = || if count == all { None } else { stream.particles.iter(run.slots).nth(count) };
    let mut job = Job {
        slot: base + At::bits(run.next),
        out: 0,
        stop: if between { count as u32 } else { base + At::bits(end()) },
        culled: 0,
        base,
        clock: stream.clock.wrapping_neg() << EXPIRY_SHIFT | (program.lifetimes.step_shift() - 2),
        table: address(&raw const program.looks)
            + core::mem::offset_of!(crate::system::looks::Looks, table) as u32,
        shift: brush.shift.map(|part| part.wrapping_sub(Raw::<D>::WORLD)).resize().0,
        bounds: bounds.map(|bound| bound as u32),
        entries,
        forward_depths,
        near: lens.depth.near as u32,
        far: lens.depth.far as u32,
        run_start: 0,
        marker: 0,
        restore: linker.restore,
        back: lens.back,
        saved: [0; 2],
    };
    let kernel = (&const { kernels::<D>() })[quick as usize][usize::from(between)];
    // SAFETY: the loops reach slots only by adding a link to `base`.
    let next = |job: &Job| unsafe { At::from_bits(job.slot - base) };
    let is_done = |job: &Job| job.stop == if between { 0 } else { job.slot };
    while let Some(linker) = sink.linker() {
        let buffer = address(linker.target.words.as_mut_ptr());
        (job.out, job.run_start) =
            (buffer + 4 * linker.target.used as u32, buffer + 4 * linker.run_start as u32);
        job.marker = linker.marker;
        // SAFETY: `job` describes live slots, tables and a table's entries. The buffer has room for all
        // the particles up to `stop`, and the depths allowed keep within the entries.
        unsafe { kernel(&mut job) };
        let used = (job.out - buffer) as usize / 4;
        if D == 3 {
            (linker.target.used, linker.marker) = (used, job.marker)
        } else {
            linker.extend(brush.slot(0), mode, stride, used)
        }
        run.next = next(&job);
        if D == 3 && !is_done(&job) {
            // More than are left, so that this one does not count as young.
            run.left = usize::MAX;
            run.plainly(brush, sink, 1);
            (job.slot, job.stop) = (base + At::bits(run.next), job.stop - u32::from(between));
        }
        if D == 2 || is_done(&job) {
            break;
        }
    }
    (run.left, run.culled) = (all - count, run.culled + job.culled as usize);
}

/// Turns each marker of the linker's run into a node that sets `mode`, first in its slot.
#[inline(always)]
pub(super) fn close_run(linker: &mut Linker<'_, '_>, mode: u32) {
    let marker = core::mem::take(&mut linker.marker);
    if marker == 0 {
        return;
    }
    // SAFETY: each marker is two words of the linker's buffer: the link to the one before or zero, and the
    // address of an entry of its table. The linker has both borrowed.
    unsafe {
        core::arch::asm!(
            ".set push", ".set noreorder", ".set noat",
            "2: lw    {entry}, 4({marker})
                lw    {before}, 0({marker})
                lw    {head}, 0({entry})
                sw    {marker}, 0({entry})
                sw    {mode}, 4({marker})
                move  {entry}, {marker}
                move  {marker}, {before}
                sll   {head}, {head}, 8
                srl   {head}, {head}, 8
                or    {head}, {head}, {one_word}
                bnez  {marker}, 2b
                sw    {head}, 0({entry})",
            ".set pop",
            marker = inout(reg) marker => _, mode = in(reg) mode, one_word = in(reg) 1 << 24,
            entry = out(reg) _, before = out(reg) _, head = out(reg) _,
            options(nostack),
        );
    }
}
