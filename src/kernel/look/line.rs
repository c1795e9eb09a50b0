//! Trails as lines.

use super::{
    super::{
        data::{Canvas, Style, Tables, draw_flags::SHADED},
        lang::{Flow, Machine, Ref, Word},
    },
    link::Mode,
    pen::{Pen, SIGNS},
    project::{either, is_long},
    trail::{BLEND, Trail},
};

/// Ends a poly-line.
const END: i32 = 0x5555_5555;
/// So that a shaded poly-line stays within a node's 14 words.
const MAX_CORNERS: i32 = 6;

/// A plain stream's kernel is for shaded lines alone.
pub fn lines<const D: usize, const PLAIN: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let pen = Pen::<D>::new(m, canvas, effect, style).plain_if(PLAIN).with_records();
    pen.each(first, true, |particle| {
        let (trail, start) = (Trail::new(&pen, particle, false)?, pen.out.get());
        m.repeat(|| {
            node(&pen, &trail)?;
            Ok((trail.left.get() - 1).positive())
        });
        Trail::pass_on_stop(&pen)?;
        m.skip_if(pen.out.get().equals(start))
    })
}

/// Draws as much of a trail as a node holds. Its corners are written first, and tested together.
#[inline(always)]
fn node<const D: usize>(pen: &Pen<'_, D>, trail: &Trail<D>) -> Flow {
    let (m, node, left) = (pen.m, pen.out.get(), trail.left.get());
    // A corner takes four bytes, and as many more for its color. The first has a color in any case.
    let shaded = if pen.is_plain { Word::of(4) } else { pen.flags.get() & SHADED as i32 };
    let (word, stride) = (|address: Word| m.at::<u32>(address), shaded + 4);
    // After so many places, the next node starts from the last of them.
    let stop = (left - MAX_CORNERS).max(0) + 1;
    if !pen.is_plain {
        let most = left - stop + 1;
        let bytes = most * stride + 8 - shaded + (Word::of(2).less(most) << 2);
        m.try_when((pen.end - node - bytes).negative(), || trail.give_up(pen, left))?;
    }

    // In a flat line each corner is written over its own color.
    let (corner, last, depth, first_color) = (m.var(node + 8), m.var(END), m.var(0), m.var(0));
    // The bitwise ors of how far each is inside the viewport, and of words that are negative if it is lost.
    let (inside, lost, all_lost) = (m.var(0), m.var(0), m.var(-1));
    let put = |is_first: bool| {
        let spot = pen.project(trail.position.get());
        let (color, [low, high]) = (trail.color(pen, spot.depth), pen.inside(spot.biased));
        inside.update(|it| it | low | high);
        let unslotted = pen.unslotted(spot);
        lost.update(|it| it | unslotted);
        all_lost.update(|it| it & unslotted);
        if is_first {
            depth.set(spot.wide_depth());
            first_color.set(color);
        } else {
            m.when(spot.xy.equals(last.get()), || corner.update(|it| it - stride));
            word(corner.get() - shaded).store(color);
        }
        word(corner.get()).store(spot.xy);
        last.set(spot.xy);
        corner.update(|it| it + stride);
    };
    put(true);
    m.repeat(|| {
        trail.advance(pen);
        put(false);
        Ok(trail.left.get().differs_from(stop))
    });

    let length = m.var(corner.get() - node - 8);
    m.try_when((either(inside.get()) | lost.get()).negative(), || {
        // The sides that all its corners are beyond, and whether any segment is too long for the GPU.
        let (at, beyond, long) = (m.var(node + 8), m.var(-1), m.var(lost.get()));
        m.repeat(|| {
            let pixel = word(at.get()).load() ^ 0x8000;
            let [low, high] = pen.inside(pixel);
            beyond.update(|it| it & (low & SIGNS | (high & SIGNS).down(1)));
            long.update(|it| it | is_long(pixel, last.get() ^ 0x8000));
            at.update(|at| at + stride);
            Ok(at.get().differs_from(corner.get()))
        });
        let is_beside = Word::of(0).below(beyond.get()) & (lost.get().down(31) ^ 1);
        m.when((is_beside | all_lost.get().down(31) & pen.is_gone(depth.get())).non_zero(), || {
            length.set(0);
            long.set(0);
        });
        m.try_when(long.get().negative(), || trail.give_up(pen, left))
    })?;
    m.try_unless((length.get() - (stride << 1)).negative(), || {
        let is_poly = (stride << 1).less(length.get());
        let blend =
            if pen.is_plain { Word::of(BLEND) } else { pen.style.get(|it| &it.command) & BLEND };
        let (opcode, end) =
            ((is_poly << 3 | shaded << 2 | 0x40) << 24 | blend, corner.get() - shaded);
        let mode = if pen.is_plain { Mode::Always } else { Mode::IfBlended };
        pen.add_with(pen.unbounded_entry(depth.get()), mode, end - node + (is_poly << 2), || {
            pen.put(0, first_color.get() | opcode);
            if pen.is_plain {
                word(end).store(END);
            } else {
                m.when(is_poly.non_zero(), || word(end).store(END));
            }
        })
    })
}
