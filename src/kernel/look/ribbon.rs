//! Trails as bands that narrow to a point.

use super::{
    super::{
        data::{Canvas, Style, Tables, draw_flags::SHADED},
        lang::{Flow, Machine, Ref, Word},
    },
    link::Mode,
    pen::Pen,
    project::{both, either, is_long},
    trail::{BLEND, Trail, Trails},
};

/// No offset is this.
const NONE: i32 = i32::MIN;

/// The way from one biased pixel to another.
#[inline(always)]
pub fn path(from: Word, to: Word) -> (Word, Word) {
    ((to - from).low_half(), (to - from + 0x8000) >> 16)
}

/// Within 3% of a path's length, in eighths.
#[inline(always)]
pub fn length((dx, dy): (Word, Word)) -> Word {
    let [x, y] = [dx, dy].map(|part| part.magnitude() - part.sign());
    let long = x.max(y);
    (long << 3) + (((x + y - long) << 2) - long).max(0)
}

/// From the middle of a band to its edge, where it runs along a path. `factor` is 2^14 times its width, over the
/// path's [`length`].
#[inline(always)]
pub fn across(factor: Word, (dx, dy): (Word, Word)) -> Word {
    let part = |length: Word| (length * factor + (1 << 11)) >> 12;
    part(dy) - (part(dx) << 16)
}

/// One end of a segment.
#[derive(Clone, Copy)]
struct End {
    /// A biased pixel, and the way from there to an edge.
    middle: Word,
    edge: Word,
    color: Word,
    strength: Word,
}

pub fn ribbons<const D: usize, const IS_TEXTURED: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let pen = Pen::<D>::new(m, canvas, effect, style).with_sizes().with_records();
    let trails = Trails::new(&pen);
    pen.each(first, true, |particle| {
        let (trail, start) = (Trail::new(&pen, trails, particle, IS_TEXTURED)?, pen.out.get());
        // The last place. Each segment starts from the edge at which the one before ended, so there are no gaps.
        let head = pen.project(particle.position);
        let (from, from_edge, from_strength) = (m.var(head.biased), m.var(NONE), m.var(1 << 16));
        let (from_color, from_depth) =
            (m.var(trail.color(&pen, head.depth)), m.var(head.wide_depth()));
        let from_width = m.var(pen.side(trail.look, head));
        let [low, high] = pen.inside(head.biased);
        // Negative if it is lost, and otherwise not zero if it is outside the viewport.
        let trouble = |inside: Word, spot| either(inside).down(31) | pen.unslotted(spot);
        let (from_trouble, strength) = (m.var(trouble(low | high, head)), m.var(1 << 16));

        let go_on = || (trail.left.get() - 1).positive();
        let round = || {
            let spot = pen.project(trail.advance(&pen));
            strength.update(|it| it - trail.fall);
            let color = trail.color(&pen, spot.depth);
            let width = (strength.get().down(8) * pen.side(trail.look, spot)).down(8).max(1);
            let [low, high] = pen.inside(spot.biased);
            let troubled = trouble(low | high, spot);
            let arrive = |edge: Word| {
                from.set(spot.biased);
                from_edge.set(edge);
                from_width.set(width);
                from_color.set(color);
                from_strength.set(strength.get());
                from_depth.set(spot.wide_depth());
                from_trouble.set(troubled);
            };
            m.try_when((troubled | from_trouble.get()).non_zero(), || {
                let ([a, b], [c, d]) = (pen.inside(from.get()), pen.inside(spot.xy ^ 0x8000));
                let margin = both(from_width.get().max(width));
                let is_beside =
                    either((a + margin) & (c + margin) | (b + margin) & (d + margin)).down(31);
                let is_large = is_long(from.get(), spot.xy ^ 0x8000) & (is_beside - 1);
                let is_gone = pen.is_gone(from_depth.get()) & pen.is_gone(spot.wide_depth());
                let is_hard = (troubled | from_trouble.get() | is_large) & (is_gone - 1);
                m.try_when(is_hard.negative(), || trail.give_up(&pen, trail.left.get() + 1))?;
                m.try_when((is_beside | is_gone).non_zero(), || {
                    arrive(Word::of(NONE));
                    m.end_round(go_on())
                })
            })?;
            m.skip_if(spot.biased.equals(from.get()))?;

            let path = path(from.get(), spot.biased);
            let (length, bytes) = (length(path), segment_bytes(&pen, IS_TEXTURED));
            m.try_when((pen.end - pen.out.get() - bytes - 16).negative(), || {
                trail.give_up(&pen, trail.left.get() + 1)
            })?;
            m.when(from_edge.get().equals(Word::of(NONE)), || {
                from_edge.set(across((from_width.get() << 14) / length, path))
            });
            let ends = [
                End {
                    middle: from.get(),
                    edge: from_edge.get(),
                    color: from_color.get(),
                    strength: from_strength.get(),
                },
                End {
                    middle: spot.biased,
                    edge: across((width << 14) / length, path),
                    color,
                    strength: strength.get(),
                },
            ];
            segment(&pen, (from_depth.get(), IS_TEXTURED), ends)?;
            arrive(ends[1].edge);
            Ok(go_on())
        };
        m.repeat_or(round, go_on);
        Trail::pass_on_stop(&pen)?;
        m.skip_if(pen.out.get().equals(start))
    })
}

#[inline(always)]
fn segment_bytes<const D: usize>(pen: &Pen<'_, D>, is_textured: bool) -> Word {
    let shaded = pen.flags.get() & SHADED as i32;
    if is_textured { Word::of(52) } else { (shaded << 1) + shaded + 24 }
}

/// A quad between two `ends`, which must fit with its modes.
#[inline(always)]
fn segment<const D: usize>(
    pen: &Pen<'_, D>,
    (depth, is_textured): (Word, bool),
    ends: [End; 2],
) -> Flow {
    let (m, shaded, bytes) =
        (pen.m, pen.flags.get() & SHADED as i32, segment_bytes(pen, is_textured));
    let corner = |index: usize| {
        let End { middle, edge, .. } = ends[index / 2];
        (if index.is_multiple_of(2) { middle + edge } else { middle - edge }) ^ 0x8000
    };
    let (entry, blend) = (pen.unbounded_entry(depth), pen.style.get(|it| &it.command) & BLEND);
    if is_textured {
        let [texel, far] = [0, 1].map(|which| pen.style.get(|it| &it.trail_texels[which]));
        let u = ends.map(|end| ((Word::of(1 << 16) - end.strength) * (far & 0xFF)).down(16));
        let (below, [a, b]) = (texel + (far.down(8) << 8), ends.map(|end| end.color));
        #[rustfmt::skip]
        return pen.add_roomy(entry, Mode::Own, [
            a | blend | 0x3C00_0000, corner(0), texel + u[0],
            a, corner(1), below + u[0],
            b, corner(2), texel + u[1],
            b, corner(3), below + u[1],
        ]);
    }
    pen.link_with(entry, Mode::IfBlended, (bytes, false), || {
        // In a flat quad each corner is written over its own color.
        let place = m.var(pen.out.get() + 8);
        let word = || m.at::<u32>(place.get());
        pen.put(0, (shaded << 2 | 0x28) << 24 | blend | ends[0].color);
        for index in 0..4 {
            if index != 0 {
                word().offset(4).store(ends[index / 2].color);
                place.update(|place| place + shaded + 4);
            }
            word().store(corner(index));
        }
    })
}
