//! Trails as lines.

use super::{
    super::{
        data::{Canvas, Style, Tables, draw_flags::SHADED},
        lang::{Flow, Machine, Ref, Word},
    },
    link::Mode,
    pen::{Pen, SIGNS},
    project::{either, unreachable},
    trail::{BLEND, Trail},
};

/// Ends a poly-line.
const END: i32 = 0x5555_5555;
/// So that a shaded poly-line stays within a node's 14 words.
const MAX_CORNERS: i32 = 6;

pub fn lines<const D: usize>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let pen = Pen::<D>::new(m, canvas, effect, style);
    pen.each(first, true, |particle| {
        let (trail, start) = (Trail::new(&pen, particle)?, pen.out.get());
        m.repeat(|| {
            node(&pen, &trail)?;
            Ok((trail.left.get() - 1).positive())
        });
        trail.finish(&pen, 0)?;
        m.skip_if(pen.out.get().equals(start))
    })
}

/// Draws as much of a trail as a node holds, or up to a place that cannot be projected.
#[inline(always)]
fn node<const D: usize>(pen: &Pen<'_, D>, trail: &Trail<D>) -> Flow {
    let (m, node, shaded) = (pen.m, pen.out.get(), pen.flags.get() & SHADED as i32);
    // A corner takes four bytes, and as many more for its color. The first has a color in any case.
    let most = m.var(trail.left.get());
    m.when(most.get().below(MAX_CORNERS + 1).zero(), || most.set(MAX_CORNERS));
    // After so many places, the next node starts from the last of them.
    let stop = trail.left.get() - most.get() + 1;
    let (word, stride) = (|address: Word| m.at::<u32>(address), shaded + 4);
    m.try_when((pen.end - node - (12 + 8 * MAX_CORNERS)).negative(), || {
        pen.reserve(most.get() * stride + 8 - shaded + (Word::of(2).less(most.get()) << 2))
    })?;

    // In a flat line each corner is written over its own color.
    let (start, last, depth) = (node + 8, m.var(END), m.var(0));
    let (corner, first_color) = (m.var(start), m.var(0));
    // The sides that all the corners so far are beyond, if they are all outside.
    let (outside, beyond) = (m.var(start), m.var(-1));
    m.repeat(|| {
        let spot = pen.project(trail.position.get());
        let [low, high] = pen.inside(spot.biased);
        m.try_when((either(low | high) | pen.unslotted(spot)).negative(), || {
            m.try_when(
                (unreachable(spot.biased, Word::of(0)) | -pen.out_of_depth(spot)).negative(),
                || {
                    trail.advance(pen);
                    m.leave_if(Word::of(0).zero())
                },
            )?;
            let [low, high] = pen.inside(spot.xy ^ 0x8000);
            beyond.update(|it| it & (low & SIGNS | (high & SIGNS).down(1)));
            m.when(spot.xy.differs_from(last.get()), || outside.update(|it| it + stride));
            Ok(())
        })?;
        let color = trail.color(pen, spot.depth);
        m.when(spot.xy.equals(last.get()), || corner.update(|it| it - stride));
        m.when(corner.get().equals(start), || {
            depth.set(spot.depth);
            first_color.set(color);
        });
        word(corner.get() - shaded).store(color);
        word(corner.get()).store(spot.xy);
        last.set(spot.xy);
        corner.update(|it| it + stride);
        m.leave_if(trail.left.get().equals(stop))?;
        trail.advance(pen);
        Ok(Word::of(0).zero())
    });

    let length = corner.get() - start;
    let is_hidden = -(beyond.get() & -(outside.get() ^ corner.get()).below(1)).below(1).below(1);
    m.try_unless((is_hidden | (length - (stride << 1))).negative(), || {
        let is_poly = (stride << 1).less(length);
        let opcode =
            (is_poly << 3 | shaded << 2 | 0x40) << 24 | pen.style.get(|it| &it.command) & BLEND;
        let end = corner.get() - shaded;
        pen.add_with(
            pen.bounded_entry(depth.get()),
            Mode::IfBlended,
            end - node + (is_poly << 2),
            || {
                pen.put(0, first_color.get() | opcode);
                m.when(is_poly.non_zero(), || word(end).store(END));
            },
        )
    })
}
