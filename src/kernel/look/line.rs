//! Trails as lines.

use super::{
    super::{
        data::{Canvas, Style, Tables, draw_flags::SHADED},
        lang::{Flow, Machine, Ref, Var, Word},
    },
    link::Mode,
    pen::{Pen, SIGNS},
    project::{either, is_long},
    trail::{BLEND, Trail, Trails},
};

/// The bit of an opcode that makes a line a poly-line.
const POLY: i32 = 8;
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
    let trails = Trails::new(&pen);
    pen.each(first, true, |particle| {
        let (trail, start) = (Trail::new(&pen, trails, particle, false)?, pen.out.get());
        let head = pen.project(particle.position);
        let from = Corner { xy: m.var(head.xy), depth: m.var(head.wide_depth()) };
        m.repeat(|| {
            node(&pen, &trail, &from)?;
            Ok((trail.left.get() - 1).positive())
        });
        Trail::pass_on_stop(&pen)?;
        m.skip_if(pen.out.get().equals(start))
    })
}

/// The last place that was projected.
struct Corner {
    xy: Var,
    /// It is [wide](super::project::Spot::wide_depth).
    depth: Var,
}

/// Draws as much of a trail as a node holds, from its `last` corner on. Its corners are written first, and tested together.
#[inline(always)]
fn node<const D: usize>(pen: &Pen<'_, D>, trail: &Trail<D>, last: &Corner) -> Flow {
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

    let blend =
        if pen.is_plain { Word::of(BLEND) } else { pen.style.get(|it| &it.command) & BLEND };
    let depth = last.depth.get();
    let command = m.var(trail.color(pen, depth) | (shaded << 2 | POLY | 0x40) << 24 | blend);
    pen.put(1, last.xy.get());
    // The bitwise ors of how far each is inside the viewport, and of words that are negative if it is lost.
    let [low, high] = pen.inside(last.xy.get() ^ 0x8000);
    let (corner, inside, lost) =
        (m.var(node + 8), m.var(low | high), m.var(pen.unslotted_at(depth)));
    let all_lost = m.var(lost.get());
    m.repeat(|| {
        let spot = pen.project(trail.advance(pen));
        let (color, [low, high]) = (trail.color(pen, spot.depth), pen.inside(spot.biased));
        inside.update(|it| it | low | high);
        last.depth.set(spot.wide_depth());
        let unslotted = pen.unslotted_at(last.depth.get());
        lost.update(|it| it | unslotted);
        all_lost.update(|it| it & unslotted);
        // One that is on the last takes its place. In a flat line each corner is written over its own color.
        let is_apart = Word::of(0).below(spot.xy ^ last.xy.get());
        corner.update(|it| it + if pen.is_plain { is_apart << 3 } else { stride & -is_apart });
        word(corner.get() - shaded).store(color);
        word(corner.get()).store(spot.xy);
        last.xy.set(spot.xy);
        Ok(trail.left.get().differs_from(stop))
    });

    // The bytes from its first corner to its last.
    let length = m.var(corner.get() - node - 8);
    m.try_when((either(inside.get()) | lost.get()).negative(), || {
        // The sides that all its corners are beyond, and whether any segment is too long for the GPU.
        let (at, beyond, long) = (m.var(node + 8 - stride), m.var(-1), m.var(lost.get()));
        m.repeat(|| {
            at.update(|at| at + stride);
            let pixel = word(at.get()).load() ^ 0x8000;
            let [low, high] = pen.inside(pixel);
            beyond.update(|it| it & (low & SIGNS | (high & SIGNS).down(1)));
            long.update(|it| it | is_long(pixel, last.xy.get() ^ 0x8000));
            Ok(at.get().differs_from(corner.get()))
        });
        let is_beside = Word::of(0).below(beyond.get()) & (lost.get().down(31) ^ 1);
        let is_gone = all_lost.get().down(31) & pen.is_gone(depth) & pen.is_gone(last.depth.get());
        m.when((is_beside | is_gone).non_zero(), || {
            length.set(0);
            long.set(0);
        });
        m.try_when(long.get().negative(), || trail.give_up(pen, left))
    })?;

    m.try_unless(length.get().zero(), || {
        let bytes = m.var(length.get() + 16);
        m.when(length.get().equals(stride), || {
            command.update(|it| it - (POLY << 24));
            bytes.update(|it| it - 4);
        });
        let mode = if pen.is_plain { Mode::Always } else { Mode::IfBlended };
        pen.add_with(pen.unbounded_entry(depth), mode, bytes.get(), || {
            pen.put(0, command.get());
            if pen.is_plain {
                word(corner.get() + 4).store(END);
            } else {
                m.when(length.get().differs_from(stride), || word(corner.get() + 4).store(END));
            }
        })
    })
}
