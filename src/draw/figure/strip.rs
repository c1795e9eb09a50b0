//! Drawing quads edge to edge, in a frame of their own.

#![allow(unsafe_code)]

use super::super::{
    cut::{FINE, FLAT_DEPTH, Surface, Vertex},
    painter::Painter,
    pass::Pass,
};
use crate::{
    gte::{Framing, Gte},
    kernel::{
        STRIPS, TEXTURED_STRIPS,
        data::{BIAS, Figure, RUNGS, Rung, Stop, Strip, Words},
    },
    math::{Raw, Rotation},
};
use core::mem::MaybeUninit;

const RUNG: u32 = size_of::<Rung>() as u32;
/// No part of a place in a strip may be greater.
pub const LIMIT: i32 = 0x7FFF;

impl Strip {
    #[inline(always)]
    pub fn new() -> Self {
        Self { length: 0, rungs: [MaybeUninit::uninit(); RUNGS] }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        (self.length / RUNG) as usize
    }

    /// Sets rung `index`, which is to be the last.
    #[inline(always)]
    pub fn put(
        &mut self,
        index: usize,
        [[ax, ay, az], [bx, by, bz]]: [[i32; 3]; 2],
        colors: [u32; 2],
    ) {
        let pair = |low: i32, high: i32| (high << 16 | low & 0xFFFF) as u32;
        if let Some(rung) = self.rungs.get_mut(index) {
            rung.write(Rung { places: [pair(ax, ay), pair(bx, by), pair(az, bz)], colors });
            self.length = (index as u32 + 1) * RUNG;
        }
    }
}

/// Where a strip's origin is in the camera's space, and its axes there with 16 fractional bits.
pub struct Frame {
    pub origin: Raw<3>,
    pub axes: [Raw<3>; 3],
}

impl<const D: usize> Painter<'_, '_, D> {
    /// A direction in the camera's space.
    #[inline(never)]
    pub(super) fn turned(&self, gte: &Gte<'_>, direction: Raw<3>) -> Raw<3> {
        let translation = if D == 2 { [-BIAS, -BIAS, FLAT_DEPTH] } else { self.canvas.translation };
        (Raw(gte.to_view(direction.0.map(|part| (part >> 4) as i16))) - Raw(translation))
            .map(|part| part << 4)
    }

    /// Sets the GTE to a frame, until it is next loaded.
    #[inline(never)]
    pub(super) fn enter(&self, gte: &Gte<'_>, Frame { origin, axes }: &Frame) {
        gte.turn(&Rotation([0, 1, 2].map(|row| axes.map(|axis| (axis.get(row) >> 4) as i16))));
        let center = if D == 2 { [0; 2] } else { self.canvas.center };
        gte.frame(&Framing {
            translation: origin.0.map(|part| part >> FINE),
            center,
            size_factor: 0,
            size_offset: 0,
        });
    }

    /// Draws a strip in the frame that has been entered. Each rung before its last must have been put. If it is
    /// textured, `texel` is the word for the top left of its picture.
    #[inline(never)]
    pub(super) fn draw_strip(
        &mut self,
        (pass, gte): (&Pass<'_, D>, &Gte<'_>),
        strip: &Strip,
        texel: u32,
    ) {
        let (dress, mut first) = (&pass.reader.stream.dress, 0);
        let (kernel, down) = (
            if dress.is_special { TEXTURED_STRIPS[D - 2] } else { STRIPS[D - 2] },
            dress.style.far_texel & !0xFF,
        );
        self.canvas.figure.write(Figure { pivot: texel, half: down as i32, ..Figure::ZERO });
        while first + RUNG < strip.length && !self.is_full {
            let (start, m) = (self.canvas.out, self.machine(Some(gte)));
            // SAFETY: the table, the buffer and the GTE are on loan, and there are two rungs from `first` on.
            first = unsafe { kernel.run(&m, self.canvas, strip, &dress.style, first) };
            self.has_drawn |= self.canvas.out != start;
            match core::mem::take(&mut self.canvas.stop) {
                0 => return,
                stop if stop == Stop::Aside as u32 => {
                    self.cut_rungs((pass, gte), strip, first, [texel, down])
                }
                _ => (first, self.is_full) = (first - RUNG, !self.make_room()),
            }
        }
    }

    /// Draws what is in view of the quad before the rung that is so many `bytes` in.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn cut_rungs(
        &mut self,
        (pass, gte): (&Pass<'_, D>, &Gte<'_>),
        strip: &Strip,
        bytes: u32,
        [texel, down]: [u32; 2],
    ) {
        let Some([from, to]) =
            strip.rungs.get((bytes / RUNG) as usize - 1..).and_then(<[_]>::first_chunk)
        else {
            return;
        };
        // SAFETY: the kernel stops only between rungs that have been put.
        let rungs = unsafe { [from.assume_init_ref(), to.assume_init_ref()] };
        let corner = |index: usize| {
            let (Rung { places, colors }, edge) = (rungs[index / 2], index % 2);
            let local = [places[edge], places[edge] >> 16, places[2] >> (16 * edge)]
                .map(|part| part as i16);
            let own = texel.wrapping_add(
                (colors[1 - index / 2] >> 24) + if edge == 0 { 0 } else { down & 0xFF00 },
            );
            Vertex::new(Raw(gte.to_view(local)).map(|part| part << FINE), colors[edge], own)
        };
        let command = pass.reader.stream.dress.style.command;
        let surface = Surface {
            command,
            palette: texel & !0xFFFF,
            page: texel.wrapping_add(down) & !0xFFFF,
            mask: None,
        };
        self.cut_quad(pass, &surface, core::array::from_fn(corner));
    }
}
