//! What a stream's particles share in one view.

use super::{
    lens::{Bounds, Lens},
    sink::Mode,
};
use crate::{
    Blend, Look,
    gte::Framing,
    math::{Raw, scalar},
    system::{Source, style::Style},
};

pub struct Brush<'b, const D: usize> {
    pub lens: &'b Lens<'b>,
    pub style: &'b Style,
    /// What to add to positions. In 3D its low five bits are the input, slot and size shifts, which
    /// saves the assembly three registers and moves nothing by as much as a thousandth of a unit.
    pub shift: Raw<D>,
    /// Where in the world its positions count from, between ticks.
    pub origin: Raw<D>,
    pub bounds: Bounds,
    /// From the GTE's size to pixels.
    pub size_shift: u32,
}

impl<'b, const D: usize> Brush<'b, D> {
    /// Also sets the GTE up for the stream. Returns `None` if none of it can be in sight.
    #[inline(always)]
    pub fn new<A>(
        lens: &'b Lens<'b>,
        style: &'b Style,
        source: &Source<'_, '_, D, A>,
    ) -> Option<Self> {
        let (stream, looks) = (source.stream, &source.program.looks);
        let (mut origin, mut size_shift) = (Raw::ZERO, 0);
        let mut shift = if stream.local {
            let shift;
            (origin, shift) = local_shift(lens, stream.nozzle.position, stream.nozzle.velocity)?;
            shift
        } else {
            lens.world_shift?.resize()
        };

        if D == 2 {
            shift = shift - Raw(style.nudge).resize();
        } else {
            let (input_shift, Framing { translation: [x, y, z], center, .. }) =
                (lens.depth.input_shift, lens.framing);
            let center = [center[0] - style.nudge[0], center[1] - style.nudge[1]];
            let mut framing =
                Framing { translation: [x, y, z], center, size_factor: 0, size_offset: 0 };
            if style.scales {
                let dropped_bits = looks.dropped_bits(input_shift);
                size_shift = input_shift + 16 - dropped_bits;
                framing.size_factor = (looks.largest >> dropped_bits).max(1) as i16;
                // So that sizes round up, and nothing vanishes.
                framing.size_offset = (1 << size_shift) - 1;
                if style.at_corner {
                    let half = looks.largest >> (input_shift + 1);
                    framing.translation = [x - half, y - half, z];
                }
            }
            let packed = Raw([input_shift as i32, lens.depth.slot_shift as i32, size_shift as i32]);
            shift = shift.zip(packed.resize(), |part, bits| part & !31 | bits);
            lens.gte?.frame(&framing);
        }
        let bounds =
            lens.bounds.widened(style.margin, if style.at_corner { 0 } else { style.margin });
        Some(Self { lens, style, shift, origin, bounds, size_shift })
    }

    /// The slot for a depth in the GTE's units, before it is held within the table.
    #[inline(always)]
    pub fn slot(&self, z: i32) -> i32 {
        self.style.depth_bias
            + if D == 2 { self.lens.slot } else { z >> self.lens.depth.slot_shift }
    }

    #[inline(always)]
    pub fn sprite_mode(&self) -> Mode {
        Mode(self.lens.mode_flags | self.style.mode)
    }

    #[inline(always)]
    pub fn flat_mode(&self) -> Mode {
        if self.style.blend == Blend::Opaque { Mode::ANY } else { self.sprite_mode() }
    }

    /// The mode of all its packets, if it is of a kind that the console has a loop for.
    #[inline(always)]
    pub fn loop_mode(&self) -> Option<Mode> {
        self.style.quick.map(|_| match self.style.look {
            Look::Quad(_) => Mode::SETS,
            Look::Sprite(_) => self.sprite_mode(),
            _ => self.flat_mode(),
        })
    }

    /// The first word of a primitive.
    #[inline(always)]
    pub fn command(&self, opcode: u32, color: u32) -> u32 {
        opcode << 24 | self.style.command & Blend::Add.command_bit() | color & 0xFF_FFFF
    }
}

/// Where a local stream's emitter is between ticks, and what that adds to its positions.
#[inline(never)]
fn local_shift<const D: usize>(
    lens: &Lens<'_>,
    position: Raw<D>,
    velocity: Raw<D>,
) -> Option<(Raw<D>, Raw<D>)> {
    let origin = position - velocity.map(|part| scalar::high(part, lens.back) << 2);
    Some((origin, lens.shift(origin)?))
}
