//! Trails as bands that narrow to a point.

use super::{
    super::{
        data::{Canvas, Style, Tables, draw_flags::SHADED},
        lang::{Flow, Machine, Ref, Word},
    },
    link::Mode,
    pen::Pen,
    project::{both, either, unreachable},
    trail::{BLEND, Trail},
};

/// No pixel is this, and no offset.
const NONE: i32 = i32::MIN;

/// From the middle of a band of this `width` to its edge, where it runs along `dx` and `dy`.
#[inline(always)]
fn across(width: Word, (dx, dy): (Word, Word)) -> Word {
    let [x, y] = [dx, dy].map(|part| part.magnitude() - part.sign());
    // Within 3% of the length, in eighths.
    let (long, short) = (x.max(y), x.min(y));
    let length = (long << 3).max((long << 3) - long + (short << 2));
    let factor = (width << 14) / length;
    let part = |length: Word| (length * factor + (1 << 11)) >> 12;
    part(dy) - (part(dx) << 16)
}

pub fn ribbons<const D: usize>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let pen = Pen::<D>::new(m, canvas, effect, style).with_sizes();
    pen.each(first, true, |particle| {
        let (trail, start) = (Trail::new(&pen, particle)?, pen.out.get());
        // The last place. Each segment starts from the edge at which the one before ended, so there are no gaps.
        let (from, from_edge) = (m.var(NONE), m.var(NONE));
        let (from_color, from_width, from_depth) = (m.var(0), m.var(0), m.var(0));
        let go_on = || {
            trail.advance(&pen);
            trail.left.get().positive()
        };
        let round = || {
            let spot = pen.project(trail.position.get());
            let width = (trail.strength.get().down(8) * pen.side(trail.look, spot)).down(8).max(1);
            let [low, high] = pen.inside(spot.biased);
            let outside = either(low | high) | pen.unslotted(spot);
            m.try_when(outside.negative(), || {
                m.try_when(
                    (unreachable(spot.biased, both(width)) | -pen.out_of_depth(spot)).negative(),
                    || {
                        from.set(NONE);
                        from_edge.set(NONE);
                        m.skip_if(width.positive())
                    },
                )
            })?;
            m.skip_if(spot.biased.equals(from.get()))?;
            let color = trail.color(&pen, spot.depth);
            m.try_unless(from.get().equals(Word::of(NONE)), || {
                let path = spot.biased - from.get();
                let path = (path.low_half(), (path + 0x8000) >> 16);
                m.when(from_edge.get().equals(Word::of(NONE)), || {
                    from_edge.set(across(from_width.get(), path))
                });
                let edge = across(width, path);
                let beyond = m.var(0);
                m.when(outside.negative(), || {
                    let ([a, b], [c, d]) = (pen.inside(from.get()), pen.inside(spot.biased));
                    let margin = both(from_width.get());
                    beyond.set(either((a + margin) & (c + margin) | (b + margin) & (d + margin)));
                });
                m.try_unless(beyond.get().negative(), || {
                    let ends = [
                        (from.get(), from_edge.get(), from_color.get()),
                        (spot.biased, edge, color),
                    ];
                    segment(&pen, from_depth.get(), ends)
                })?;
                from_edge.set(edge);
                Ok(())
            })?;
            from.set(spot.biased);
            from_color.set(color);
            from_width.set(width);
            from_depth.set(spot.depth);
            Ok(go_on())
        };
        m.repeat_or(round, go_on);
        trail.finish(&pen, 1)?;
        m.skip_if(pen.out.get().equals(start))
    })
}

/// A quad between two `ends`, each a biased pixel, the way from there to an edge, and a color.
#[inline(always)]
fn segment<const D: usize>(pen: &Pen<'_, D>, depth: Word, ends: [(Word, Word, Word); 2]) -> Flow {
    let shaded = pen.flags.get() & SHADED as i32;
    pen.add_with(pen.bounded_entry(depth), Mode::IfBlended, (shaded << 1) + shaded + 24, || {
        let opcode = (shaded << 2 | 0x28) << 24 | pen.style.get(|it| &it.command) & BLEND;
        // In a flat quad each corner is written over its own color.
        let place = pen.m.var(pen.out.get() + 8);
        let word = || pen.m.at::<u32>(place.get());
        pen.put(0, opcode | ends[0].2);
        for corner in 0..4 {
            let (middle, edge, color) = ends[corner / 2];
            if corner != 0 {
                word().offset(4).store(color);
                place.update(|place| place + shaded + 4);
            }
            word().store(if corner % 2 == 0 { middle + edge } else { middle - edge } ^ 0x8000);
        }
    })
}
