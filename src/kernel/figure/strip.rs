//! Quads edge to edge, for rings, beams and swings. The GTE is set to the strip's own frame.

use super::{
    super::{
        data::{Canvas, Rung, Strip, Style, draw_flags::FADES},
        lang::{Machine, Ref, Word},
        look::{
            link::Mode,
            pen::Pen,
            shade::{color, dim},
        },
    },
    corners::Quad,
};

/// Draws the quads from the rung that is `first` bytes in. Returns the bytes to the second rung of the one that it
/// stopped at. The figure's `pivot` is its first texel word, and its `half` what to add to that for the other edge.
pub fn strips<const D: usize, const IS_TEXTURED: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    strip: Ref<'_, Strip>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let pen = Pen::<D>::new(m, canvas, m.at(strip.address()), style);
    let (start, command) =
        (strip.address() + core::mem::offset_of!(Strip, rungs) as i32, style.get(|it| &it.command));
    let (at, end) = (m.var(start + first), start + strip.get(|it| &it.length));
    let (top, down) = (pen.figure().get(|it| &it.pivot), pen.figure().get(|it| &it.half));
    let read = || {
        let rung = m.at::<Rung>(at.get());
        let z = rung.get(|it| &it.places[2]);
        let spots = [0, 1]
            .map(|which| m.project(rung.get(|it| &it.places[which]), z.down(16 * which as i32)));
        let colors = [0, 1].map(|which| m.var(rung.get(|it| &it.colors[which])));
        if D == 3 {
            m.when(pen.flags.get().has(FADES), || {
                let share = pen.fading(spots[0].depth);
                colors
                    .iter()
                    .for_each(|color| color.update(|it| it.down(24) << 24 | dim(it, share)));
            });
        }
        [spots[0].xy, spots[1].xy, spots[0].depth, spots[1].depth, colors[0].get(), colors[1].get()]
    };
    let (next, last) = (read().map(|it| m.var(it)), [(); 6].map(|()| m.var(0)));
    at.update(|at| at + size_of::<Rung>() as i32);
    let go_on = || {
        at.update(|at| at + size_of::<Rung>() as i32);
        at.get().differs_from(end)
    };
    let round = || {
        (0..6).for_each(|index| last[index].set(next[index].get()));
        read().into_iter().enumerate().for_each(|(index, word)| next[index].set(word));
        let ([a, b, near_a, near_b, color_a, color_b], [c, d, near_c, near_d, color_c, color_d]) =
            (last.each_ref().map(|it| it.get()), next.each_ref().map(|it| it.get()));
        let quad = Quad { corners: [a, b, c, d], depths: [near_a, near_b, near_c, near_d] };
        // By its nearest corner, as if it were a parallelogram, so that it is drawn after a floor that it lies on.
        let span = (near_b - near_a).magnitude() + (near_c - near_a).magnitude();
        let (depth, near) = ((near_a + near_d - span) >> 1, pen.slotted[0]);
        let doubt =
            (depth - span) | (near_a - near) | (near_b - near) | (near_c - near) | (near_d - near);
        let entry = pen.quad_entry((quad, depth), (Word::of(0), doubt), || pen.stop_aside())?;
        if IS_TEXTURED {
            let (from, to) = (top + color_b.down(24), top + color_c.down(24));
            #[rustfmt::skip]
            pen.add(entry, Mode::Own, [
                command | color(color_a), a, from,
                color_b, b, from + down,
                color_c, c, to,
                color_d, d, to + down,
            ])?;
        } else {
            pen.add(
                entry,
                Mode::IfBlended,
                [command | color(color_a), a, color_b, b, color_c, c, color_d, d],
            )?;
        }
        Ok(go_on())
    };
    m.repeat_or(round, go_on);
    canvas.set(|it| &it.out, pen.out.get());
    at.get() - start
}
