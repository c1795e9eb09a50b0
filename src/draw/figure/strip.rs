//! Drawing quads edge to edge, in a frame of their own.

#![allow(unsafe_code)]

use super::super::{
    cut::{FINE, Surface, Vertex},
    painter::Painter,
    pass::Pass,
};
use crate::{
    gte::{Axes, Gte},
    kernel::{
        STRIPS, TEXTURED_STRIPS,
        data::{Rung, Stop},
    },
    math::Raw,
};

pub const RUNG: u32 = size_of::<Rung>() as u32;

impl<const D: usize> Painter<'_, '_, D> {
    /// Draws the canvas's strip from the rung that is `first` bytes in. All its rungs must have been written, and the GTE
    /// must be set to their frame.
    #[inline(never)]
    pub(super) fn draw_strip(&mut self, (pass, gte): (&Pass<'_, D>, &Gte<'_>), mut first: u32) {
        let (dress, tables) = (&pass.reader.stream.dress, &pass.reader.program.tables);
        let kernel = if dress.is_special { TEXTURED_STRIPS[D - 2] } else { STRIPS[D - 2] };
        while first + RUNG < self.canvas.strip.length && !self.is_full {
            let (start, m) = (self.canvas.out, self.machine(Some(gte)));
            // SAFETY: the table, the buffer and the GTE are on loan, and there are two rungs from `first` on.
            first = unsafe { kernel.run(&m, self.canvas, tables, &dress.style, first) };
            self.has_drawn |= self.canvas.out != start;
            match core::mem::take(&mut self.canvas.stop) {
                0 => return,
                stop if stop == Stop::Aside as u32 => self.cut_rungs((pass, gte), first),
                _ => (first, self.is_full) = (first - RUNG, !self.make_room()),
            }
        }
    }

    /// Draws what is in view of the quad before the rung that is so many `bytes` in.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn cut_rungs(&mut self, (pass, gte): (&Pass<'_, D>, &Gte<'_>), bytes: u32) {
        let (rungs, texel, style) =
            (&*self.rungs, self.canvas.strip.texel, &pass.reader.stream.dress.style);
        let Some([from, to]) =
            rungs.get((bytes / RUNG) as usize - 1..).and_then(<[_]>::first_chunk)
        else {
            return;
        };
        // SAFETY: the kernel stops only between rungs that have been written.
        let (rungs, down) =
            (unsafe { [from.assume_init_ref(), to.assume_init_ref()] }, style.far_texel & !0xFF);
        let corner = |index: usize| {
            let (Rung { places, colors }, edge) = (rungs[index / 2], index % 2);
            let local = Axes::unpacked([places[edge], places[2] >> (16 * edge)]);
            let own = texel.wrapping_add(
                (colors[1 - index / 2] >> 24) + if edge == 0 { 0 } else { down & 0xFF00 },
            );
            Vertex::new(Raw(gte.to_view(local)).map(|part| part << FINE), colors[edge], own)
        };
        let surface = Surface {
            command: style.command,
            palette: texel & !0xFFFF,
            page: texel.wrapping_add(down) & !0xFFFF,
            mask: None,
        };
        let corners = core::array::from_fn(corner);
        self.cut_quad(pass, &surface, corners);
    }
}
