//! What the looks read.

use super::{
    figure::{Band, Figure, Strip},
    slot::Records,
};
use core::mem::MaybeUninit;

pub const LIFE_STEPS: usize = 32;
pub const VARIANTS: usize = 8;
/// How many tints a canvas holds.
pub const TINTS: usize = 64;
/// The fractional bits of the GTE's units in 2D.
pub const FLAT_BITS: i32 = 2;

/// Every look that an effect's particles can have, so that drawing needs one load for it.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Looks {
    /// For each variant, for each step of life counting down: the color as a command word has it. The top
    /// byte is the size: pixels in 2D, and in 3D 256ths of the greatest, less one. It is zero if nothing
    /// that is drawn has a size.
    pub entries: [u32; VARIANTS * LIFE_STEPS],
    /// For each variant: the angle at birth in the high half, and the turn in a tick in the low.
    pub turns: [u32; VARIANTS],
    /// For each step of life, a byte each: the 256ths of the size that are the width and the height, less one; the
    /// opacity, in 128ths; and which palette. For a ring, ten bits each: its inner radius, outer radius and height.
    pub stages: [u32; LIFE_STEPS],
}

/// All else about drawing a stream that does not depend on the view.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Style {
    /// Those of [`draw_flags`] that depend on the stream.
    pub flags: u32,
    /// What to shift pace times ticks left by, to get a step of life as a byte in a row of entries.
    pub life_shift: u32,
    /// The opcode and the blend bit, in place. For plain rects, what turns an entry's top byte into that.
    pub command: u32,
    /// The greatest size, with `size_bits` fractional bits. In 2D, the emitter's scale in 256ths.
    pub size_factor: i32,
    pub size_bits: i32,
    /// The least side in pixels in the low half, and the greatest in the high.
    pub sides: u32,
    /// A sprite's size word, or a plain 2D rect's. With 16 fractional bits, a plain 3D rect's side or how many
    /// ticks long a streak is.
    pub size: u32,
    /// The first frame's top left texel, with the palette.
    pub texel: u32,
    /// What a quad adds to that for its top right, with in bits 8 to 15 what it adds for its bottom edge.
    pub far_texel: u32,
    /// A byte each: how many frames there are, how wide each is, and how many rows a patch can start at.
    pub frames: u32,
    /// If those two are powers of two: the texels from the first frame to the last, and under that byte what to shift pace times
    /// ticks left by, to get those from a particle's frame to the last.
    pub frame_bits: u32,
    /// As a command word has it.
    pub tint: u32,
    /// What to add to `texel` for the first pass of soft alpha. For shards, what to add to a page for the blend.
    pub mask_palette: u32,
    /// `texel` and `far_texel`, for a ribbon.
    pub trail_texels: [u32; 2],
    /// One over the segments of a whole trail, with 16 fractional bits.
    pub trail_fall: u32,
    pub records: Records,
}

/// One draw. Depths are in the GTE's units.
#[repr(C)]
pub struct Canvas {
    /// The addresses that links count from, and of the spare words.
    pub slots: u32,
    pub spare: u32,
    /// Minus the clock, in an expiry's place. With that, how far a looping sprite has
    /// [got](Self::played).
    pub clock: u32,
    /// Those of [`draw_flags`] that depend on the view.
    pub flags: u32,
    /// What to add to biased positions. In 3D the low five bits of x and z are the shift from there to the
    /// GTE's units, and those of y the shift from depths to slots. That saves three registers, and moves
    /// nothing by as much as a thousandth of a unit.
    pub shift: [i32; 3],
    /// The same for a trail's positions, which are in the world's space.
    pub trail_shift: [i32; 3],
    /// The share of a tick to go back by, in 256ths.
    pub back: i32,

    /// The viewport's top left and bottom right, as [`biased`] pixels.
    pub corners: [u32; 2],
    /// The least depth that is drawn, and how many are.
    pub depths: [u32; 2],
    /// The same for the depths whose slots are in the table, for the stream at hand.
    pub slotted: [u32; 2],
    /// The greatest depth in the high half. In the low, what to multiply the distance to that by, and in its
    /// own low five bits then shift by, to get the 256ths of a color that are left.
    pub fade: u32,

    /// The table's lowest and highest addresses.
    pub entries: [u32; 2],
    /// The entry for depth zero, for the stream at hand. An entry is that plus four times the slot, with
    /// each bit flipped by `flip`, which is all ones in a table that runs forward.
    pub nearest: u32,
    pub flip: u32,
    /// The next word of the buffer, and its end.
    pub out: u32,
    pub end: u32,
    /// In 3D, every packet from this address on needs the same draw mode.
    pub run_start: u32,
    /// The commands that set that mode, and that put the game's back.
    pub mode: u32,
    pub restore: u32,
    /// The part of a mode command that is the same for all.
    pub mode_flags: u32,
    /// In 2D, the last node that was written. A plain stream's kernel does not set it.
    pub last_node: u32,
    /// The particles of all streams so far, and those of them that are out of sight.
    pub total: u32,
    pub culled: u32,
    /// A [`Stop`], or zero.
    pub stop: u32,
    /// The GTE's OFX and OFY, and its TR, which a kernel puts back if it changes them.
    pub center: [i32; 2],
    pub translation: [i32; 3],
    pub focal: i32,
    /// At least the length of the rotation's longest row, in 16ths.
    pub stretch: i32,
    /// The pixels from the center to the viewport's left, right, top and bottom.
    pub rooms: [i32; 4],
    /// Where the world's origin is from the eye, in whole units.
    pub apart: [i32; 3],

    /// The byte in a trail's ring of the newest position.
    pub ring_head: u32,
    /// The addresses of the [`Waiting`] stream that a look goes on to after the one at hand, and of the end of those.
    pub queue: [u32; 2],
    pub aside: Aside,
    pub strip: Strip,
    pub figure: MaybeUninit<Figure>,
    pub band: MaybeUninit<Band>,
    /// The first is the stream's tint. If each particle has its own, a batch of them ends with the last. The
    /// top byte is merged with that of the particle's entry.
    pub tints: [MaybeUninit<u32>; TINTS],
}

/// A stream that has the same kernel, draw mode and depth bias as the one before it. Drawing them in one run saves each about
/// 500 cycles, and keeps the kernel in the cache.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Waiting {
    /// The link to its first particle.
    pub first: u32,
    /// The addresses of its [`Tables`](super::Tables) and its [`Style`].
    pub effect: u32,
    pub style: u32,
}

/// A particle that a kernel has left for Rust to draw. Each look says what it fills in.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Aside {
    /// As the GTE's inputs, but of any size.
    pub points: [[i32; 3]; 5],
    pub words: [u32; 6],
    /// The GTE's, from its cells in pairs.
    pub rotation: [u32; 5],
}

/// Why a kernel stopped at a particle, and did not draw it.
#[derive(Clone, Copy, Debug)]
pub enum Stop {
    NoRoom = 1,
    NoTint,
    Aside,
}

impl Canvas {
    /// What to add to `clock` for a looping sprite that has `played` so many of its `count` frames.
    pub fn played(played: u32, count: u32) -> u32 {
        ((played % count.max(1)) << 14).div_ceil(count.max(1)) << 5
    }
}

/// A pixel as the GPU takes it, but with the top bit of x flipped. That keeps x from being negative, so two of
/// these can be subtracted in one go with no borrow from y.
pub const fn biased(x: i32, y: i32) -> u32 {
    ((y << 16) + x + 0x8000) as u32
}

/// What only some streams need.
pub mod draw_flags {
    /// The view is between ticks.
    pub const BETWEEN: u32 = 1;
    /// Each particle has a record.
    pub const RECORDS: u32 = 2;
    /// Black is invisible, so lines and ribbons fade along their length. That takes a streak so many more
    /// bytes.
    pub const SHADED: u32 = 4;
    /// The game's draw mode is to be put back, which takes so many bytes.
    pub const KEEPS_MODE: u32 = 8;
    /// Flat packets need a draw mode to have been set.
    pub const BLENDED: u32 = 0x10;
    /// A sprite has more than one picture. It is picked by life unless it is random.
    pub const FRAMES: u32 = 0x20;
    pub const PATCHES: u32 = 0x40;
    /// Colors are multiplied by the stream's tint; or else each particle has its own.
    pub const TINTED: u32 = 0x80;
    pub const OWN_TINTS: u32 = 0x100;
    /// Some depths fade.
    pub const FADES: u32 = 0x200;
    /// Sides have other limits than 1 and 255, or in 2D are scaled.
    pub const LIMITED: u32 = 0x400;
    /// Its colors are halved for a texture, so a trail must double them.
    pub const HALVED: u32 = 0x800;
    pub const RANDOM_FRAMES: u32 = 0x1000;
    /// The table runs forward, or the buffer is one that is emptied as it fills.
    pub const AWKWARD: u32 = 0x2000;
    /// It has soft alpha, and it has palettes that change.
    pub const SOFT: u32 = 0x4000;
    pub const PALETTES: u32 = 0x8000;
    /// Kernels do not read these. It has trails, light or a place of its own; the viewport is near where
    /// coordinates end; the whole world is out of sight; it has geometry; and it keeps its own time.
    pub const UNUSUAL: u32 = 0x1_0000;
    pub const OFF_CENTER: u32 = 0x2_0000;
    pub const BLIND: u32 = 0x4_0000;
    pub const FIGURE: u32 = 0x8_0000;
    pub const PACED: u32 = 0x10_0000;
    /// The plain kernels of the quickest looks have no registers for these either.
    pub const SHADES: u32 = TINTED | FADES;
    /// A stream with none of these is plain, if the buffer is sure to hold it. A look is compiled a second time for those, with the code for these
    /// left out. That gives the same packets, and has registers enough for all that it needs.
    pub const NOT_PLAIN: u32 = BETWEEN | RECORDS | OWN_TINTS | LIMITED | AWKWARD | SOFT | PALETTES;
    /// The shift of the field that says which tint the particle at hand has.
    /// Going past the last sets the sign.
    pub const TINT: i32 = 31 - super::TINTS.ilog2() as i32;
}
