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
    brush::Brush,
    sink::{Linker, Mode, Sink},
};
use crate::{
    Frames, Look, Order,
    math::Raw,
    system::{
        Source,
        slots::{At, EXPIRY_SHIFT, Slot},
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
    /// In 3D, the entry for depth zero. The top bit is set for a forward table.
    entries: u32,
    near: u32,
    far: u32,
    run_start: u32,
    mode: u32,
    restore: u32,
    back: i32,
    command: u32,
    /// The size word; or for a sized look, the least side.
    size: u32,
    texels: [u32; 4],
    saved: [u32; 2],
}

type Kernel = unsafe fn(&mut Job);

/// The loop for a stream, and the most words that it writes for a particle.
#[inline(always)]
fn choose<const D: usize, A>(brush: &Brush<'_, D>, source: &Source<'_, '_, D, A>) -> Option<(Kernel, u32, Mode)> {
    let (looks, mut rich) = (&source.program.looks, source.program.looks.varied);
    if source.program.records.is_some() || brush.light.is_some() || source.stream.sprite.is_some() {
        return None;
    }
    if let Some(sprite) = brush.look.sprite() {
        let (first, count) = (brush.first_texel(sprite), u32::from(sprite.frames.count()));
        let fits = (first & 0xFF) + u32::from(sprite.size.0) * count <= 256 && (first >> 8) + u32::from(sprite.size.1) <= 256;
        if !fits || !matches!(sprite.frames, Frames::Still | Frames::OverLife(_)) {
            return None;
        }
        rich |= count > 1;
    }
    let (look, mode) = match brush.look {
        Look::Dot => (DOT, brush.flat_mode),
        Look::Rect => (if looks.sized { SIZED_RECT } else { RECT }, brush.flat_mode),
        Look::Sprite(sprite) => (if sprite.words() == 3 { SPRITE } else { ODD_SPRITE }, brush.sprite_mode),
        Look::Quad(_) if looks.turning.is_timeless => (QUAD, Mode::Sets),
        _ => return None,
    };

    /// `RICH` looks up the variant and the frame, and `BETWEEN` goes back part of a tick.
    fn pick<const D: usize, const LOOK: u32, const MODE: bool, const RICH: bool>(between: bool) -> Kernel {
        match (D, between) {
            (2, false) => flat::run::<LOOK, RICH, false>,
            (2, true) => flat::run::<LOOK, true, true>,
            (_, false) => solid::run::<LOOK, MODE, RICH, false>,
            (_, true) => solid::run::<LOOK, MODE, true, true>,
        }
    }
    let between = brush.back != 0;
    let kernel = match (look, D == 3 && mode != Mode::Any, rich) {
        (RECT, false, false) => pick::<D, RECT, false, false>(between),
        (SPRITE, _, false) => pick::<D, SPRITE, true, false>(between),
        (DOT, false, _) => pick::<D, DOT, false, true>(between),
        (DOT, true, _) => pick::<D, DOT, true, true>(between),
        (RECT, false, _) => pick::<D, RECT, false, true>(between),
        (RECT, true, _) => pick::<D, RECT, true, true>(between),
        (SIZED_RECT, false, _) => pick::<D, SIZED_RECT, false, true>(between),
        (SIZED_RECT, true, _) => pick::<D, SIZED_RECT, true, true>(between),
        (SPRITE, ..) => pick::<D, SPRITE, true, true>(between),
        (ODD_SPRITE, ..) => pick::<D, ODD_SPRITE, true, true>(between),
        _ => pick::<D, QUAD, false, true>(between),
    };
    Some((kernel, look, mode))
}

fn address<T>(pointer: *const T) -> u32 {
    pointer.expose_provenance() as u32 & 0x1FFF_FFFF
}

impl Job {
    /// Returns `None` if no particle could take the quick way.
    #[inline(always)]
    fn new<const D: usize, A>(brush: &Brush<'_, D>, source: &Source<'_, '_, D, A>, slots: &[Slot<D>], linker: &mut Linker<'_, '_>, mode: Mode) -> Option<Self> {
        let (Source { program, stream, .. }, depth) = (*source, &brush.lens.depth);
        let ([left, top], [right, bottom]) = (brush.bounds.least, brush.bounds.most);
        if right < left || bottom < top {
            return None;
        }
        let (mut bounds, mut entries) = ([left << 16, top << 16, (right - left + 1) << 16, (bottom - top + 1) << 16], 0);
        if D == 3 {
            // The depths that need no clamping of size or slot, and no fading.
            let depth_of = |slot: i32| (slot - brush.slot_bias).clamp(0, 1 + (0xFFFF >> depth.slot_shift)) << depth.slot_shift;
            let least = depth.near.max(brush.margin_depth).max(depth_of(0));
            let end = (depth.fade_from + 1).min(depth_of(depth.slots));
            if end <= least || brush.slot_bias.unsigned_abs() > 4096 {
                return None;
            }
            bounds = [-(left + (top << 16)), right + (bottom << 16), least, end - least];
            let table = address(linker.target.entries.as_mut_ptr());
            entries = match linker.target.order {
                Order::Reverse => table.wrapping_add_signed(4 * brush.slot_bias),
                Order::Forward => table.wrapping_add_signed(4 * (depth.slots - 1 - brush.slot_bias)) | 1 << 31,
            };
        }

        let (mut texels, side) = ([0; 4], brush.margin as u32);
        let (mut size, mut opcode) = (if program.looks.sized { program.effect.screen_size.0.into() } else { side << 16 | side }, 0x60);
        if let Some(sprite) = brush.look.sprite() {
            let (first, (right, down)) = (brush.first_texel(sprite), sprite.far_texel());
            let (palette, page) = (u32::from(brush.texture.palette), u32::from(brush.texture.page_with(brush.blend)));
            (texels, opcode) = ([palette << 16 | first, page << 16 | (first + right), first + down, first + right + down], 0x2C);
            if mode != Mode::Sets {
                size = u32::from(sprite.size.1) << 16 | u32::from(sprite.size.0);
            }
        }
        Some(Self {
            slot: 0,
            out: 0,
            stop: 0,
            culled: 0,
            base: address(slots.as_ptr()) - size_of::<Slot<D>>() as u32,
            clock: stream.clock.wrapping_neg() << EXPIRY_SHIFT | (program.lifetimes.step_shift() - 2),
            table: address(&raw const program.looks) + core::mem::offset_of!(crate::system::looks::Looks, table) as u32,
            shift: brush.shift.map(|part| part.wrapping_sub(Raw::<D>::WORLD)).resize().0,
            bounds: bounds.map(|bound| bound as u32),
            entries,
            near: depth.near as u32,
            far: depth.far as u32,
            run_start: 0,
            mode: if let Mode::Needs(word) = mode { word } else { 0 },
            restore: linker.restore,
            back: brush.back,
            command: brush.command(opcode, 0),
            size,
            texels,
            saved: [0; 2],
        })
    }
}

/// Draws as many as it can of a stream's first `count` particles, with `plainly` for those that a loop
/// stops at. Returns the next particle, how many it went through, and how many its loops culled.
#[inline(always)]
pub fn paint<const D: usize, A>(
    brush: &Brush<'_, D>,
    source: &Source<'_, '_, D, A>,
    slots: &[Slot<D>],
    count: usize,
    sink: &mut Sink<'_, '_>,
    plainly: &mut impl FnMut(At, &mut Sink<'_, '_>, bool) -> Option<At>,
) -> (Option<At>, usize, usize) {
    let list = source.stream.particles;
    let nothing = (list.head(), 0, 0);
    let (Some(linker), Some((kernel, look, mode))) = (sink.linker(), choose(brush, source)) else { return nothing };
    let stride = 1 + words(look);
    // Room for the longest that each could be, and in 2D for a mode word and the chain's end.
    let longest = stride + if D == 3 { usize::from(matches!(mode, Mode::Needs(_))) + usize::from(linker.restore != 0) } else { 0 };
    let room = linker.target.room().saturating_sub(3 + linker.reserve());
    let count = if count * longest <= room { count } else { room / longest };
    let Some(mut job) = (if count == 0 { None } else { Job::new(brush, source, slots, linker, mode) }) else { return nothing };

    let end = if count == list.len() || brush.back != 0 { None } else { list.iter(slots).nth(count) };
    (job.slot, job.stop) = (job.base + At::bits(list.head()), if brush.back != 0 { count as u32 } else { job.base + At::bits(end) });
    loop {
        // SAFETY: the loops reach slots only by adding a link to `base`.
        let next = |job: &Job| unsafe { At::from_bits(job.slot - job.base) };
        let is_done = |job: &Job| if brush.back != 0 { job.stop == 0 } else { job.slot == job.stop };
        if let Some(linker) = sink.linker().filter(|linker| D == 3 || linker.can_extend(brush.slot(0), mode)) {
            if D == 3 {
                linker.begin_run(mode);
            }
            let buffer = address(linker.target.words.as_mut_ptr());
            (job.out, job.run_start) = (buffer + 4 * linker.target.used as u32, buffer + 4 * linker.run_start as u32);
            // SAFETY: `job` describes live slots, tables and a table's entries. The buffer has room for
            // all the particles up to `stop`, and the depths allowed keep within the entries.
            unsafe { kernel(&mut job) };
            let used = (job.out - buffer) as usize / 4;
            if D == 3 { linker.target.used = used } else { linker.extend(brush.slot(0), mode, stride, used) }
        }
        if let Some(at) = next(&job).filter(|_| !is_done(&job)) {
            job.slot = job.base + At::bits(plainly(at, sink, false));
            job.stop -= u32::from(brush.back != 0);
        }
        if is_done(&job) {
            return (next(&job), count, job.culled as usize);
        }
    }
}
