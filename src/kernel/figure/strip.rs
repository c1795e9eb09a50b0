//! Quads edge to edge, for rings, beams and swings. The GTE is set to the strip's own frame.

use super::super::{
    data::{Canvas, Rung, Style, Tables, draw_flags::FADES},
    lang::{Machine, Ref, Word},
    look::{
        link::Mode,
        pen::Pen,
        project::either,
        shade::{color, dim},
    },
};

pub const RUNG: i32 = size_of::<Rung>() as i32;

#[inline(always)]
pub fn put_rung(rung: Ref<'_, Rung>, places: [Word; 3], colors: [Word; 2]) {
    (0..3).for_each(|word| rung.set(|it| &it.places[word], places[word]));
    (0..2).for_each(|edge| rung.set(|it| &it.colors[edge], colors[edge]));
}

/// Draws the quads of the canvas's strip, from the rung that is `first` bytes in. Returns the bytes to the second rung
/// of the one that it stopped at.
pub fn strips<const D: usize, const IS_TEXTURED: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let pen = Pen::<D>::new(m, canvas, effect, style);
    let rungs = canvas.get(|it| &it.strip.rungs);
    let (at, end) = (m.var(rungs + first), rungs + canvas.get(|it| &it.strip.length));
    let (command, top) = (style.get(|it| &it.command), canvas.get(|it| &it.strip.texel));
    let bottom = top + (style.get(|it| &it.far_texel).down(8) << 8);
    // A corner's words: its color, its pixel, and its texel if it has one.
    let stride = if IS_TEXTURED { 3 } else { 2 };
    let bytes = 4 + 16 * stride as i32;
    let limit = pen.end - (bytes + if D == 3 { 16 } else { 0 });

    let ([pixels, colors], [nearest, sum, outside]) =
        ([(); 2].map(|()| [m.var(0), m.var(0)]), [(); 3].map(|()| m.var(0)));
    let read = || {
        let rung = m.at::<Rung>(at.get());
        let [a, b, z] = [0, 1, 2].map(|word| rung.get(|it| &it.places[word]));
        let ([near, far], xy) = m.project_pair([[a, z], [b, z.down(16)]]).into();
        for edge in 0..2 {
            pixels[edge].set(xy[edge]);
            colors[edge].set(rung.get(|it| &it.colors[edge]));
        }
        if D == 3 {
            m.when(pen.flags.get().has(FADES), || {
                let share = pen.fading(near);
                colors.iter().for_each(|it| it.update(|it| it.down(24) << 24 | dim(it, share)));
            });
        }
        [near.min(far), near + far, pen.outside(xy[0]) | pen.outside(xy[1])]
    };
    let keep = |words: [Word; 3]| {
        [&nearest, &sum, &outside].into_iter().zip(words).for_each(|(it, word)| it.set(word));
    };
    // Writes the rung that was read last as the corners from `first` on.
    let write = |first: usize| {
        let u = colors[1 - first / 2].get().down(24);
        for (edge, row) in [top, bottom].into_iter().enumerate() {
            let (index, own) = (stride * (first + edge), colors[edge].get());
            pen.put(index, if index == 0 { command | color(own) } else { own });
            pen.put(index + 1, pixels[edge].get());
            if IS_TEXTURED {
                pen.put(index + 2, row + u);
            }
        }
    };
    keep(read());
    at.update(|at| at + RUNG);
    let go_on = || {
        at.update(|at| at + RUNG);
        at.get().differs_from(end)
    };
    let round = || {
        pen.reserve_before(limit)?;
        write(0);
        let next @ [next_nearest, next_sum, next_outside] = read();
        write(2);
        // It is sorted by its nearest corner, so that it is drawn after a floor that it lies on.
        let (depth, total) = (nearest.get().min(next_nearest), sum.get() + next_sum);
        let mut doubt = either(outside.get() | next_outside);
        keep(next);
        let entry = m.var(if D == 2 { Word::of(0) } else { pen.unbounded_entry(depth) });
        // That of its farthest corner, if it is a parallelogram.
        let farthest = total.down(1) - depth;
        if D == 3 {
            let unslotted = (depth - pen.slotted[0]).below(pen.slotted[1]) - 1;
            doubt = doubt | unslotted | ((depth << 1) - farthest);
        }
        m.try_when(doubt.negative(), || {
            let packet = m.at::<u32>(pen.out.get());
            let [a, b] = [0, stride as i32].map(|index| packet.offset(8 + 4 * index).load());
            let (corners, zero) = ([a, b, pixels[0].get(), pixels[1].get()], Word::of(0));
            // It may be no parallelogram. If it reaches the camera, only the most that this could be will do.
            let farthest = farthest + ((farthest - depth) & (depth - pen.slotted[0]).sign());
            entry.set(pen.vet((corners, depth), [depth, farthest], zero, || pen.stop_aside())?);
            Ok(())
        })?;
        let mode = if IS_TEXTURED { Mode::Own } else { Mode::IfBlended };
        pen.link_with(entry.get(), mode, (Word::of(bytes), false), || {})?;
        Ok(go_on())
    };
    m.repeat_or(round, go_on);
    canvas.set(|it| &it.out, pen.out.get());
    at.get() - rungs
}
