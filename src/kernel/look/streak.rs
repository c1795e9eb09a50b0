//! Lines back along the velocity.

use super::{
    super::{
        data::{Canvas, Style, Tables, draw_flags::SHADED},
        lang::{Machine, Ref, Word},
    },
    link::Mode,
    pen::Pen,
    project::{either, unreachable},
};

/// A plain stream's kernel is for shaded streaks alone.
pub fn streaks<const D: usize, const PLAIN: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let pen = Pen::<D>::new(m, canvas, effect, style).plain_if(PLAIN);
    let (command, longest) = (style.get(|it| &it.command), style.get(|it| &it.size));
    // So many ticks, with 16 fractional bits, as what a step is multiplied by to give its length in the GTE's
    // units, or in 2D in 128ths.
    let factor =
        |ticks: Word| if D == 2 { ticks << 9 } else { (ticks << 6).down(pen.shift.get().x - 10) };
    let (young, usual) = (longest.down(16) + 2, factor(longest));
    pen.each(first, true, |particle| {
        // It reaches back no further than the birth. A tick is taken off for one born late in its first.
        let ticks = m.var(usual);
        m.when(particle.age.less(young).non_zero(), || {
            ticks.set(factor((particle.age - 1).max(0) << 16))
        });
        let length = particle.step.map(|part| part.high(ticks.get()));
        let (head, tail) = if D == 2 {
            (
                pen.project(particle.position),
                pen.project(particle.position - length.map(|part| part << 7)),
            )
        } else {
            let input = pen.input(particle.position);
            (pen.project_input(input), pen.project_input(input - length))
        };
        let (color, end) = (pen.shaded(particle.entry, head.depth, false)?, m.var(tail.xy));
        let entry = pen.entry(head)?;

        let ([a, b], [c, d]) = (pen.inside(head.biased), pen.inside(tail.biased));
        let too_near =
            if D == 2 { Word::of(0) } else { (tail.depth - pen.slotted[0]) | -tail.overflow };
        m.try_when((either(a | b | c | d) | too_near).negative(), || {
            m.skip_if(unreachable(head.xy ^ 0x8000, Word::of(0)).negative())?;
            let is_lost = unreachable(end.get() ^ 0x8000, Word::of(0)) | -pen.out_of_depth(tail);
            m.when(is_lost.negative(), || end.set(head.xy));
            let ([a, b], [c, d]) = (pen.inside(head.xy ^ 0x8000), pen.inside(end.get() ^ 0x8000));
            m.skip_if(either(a & c | b & d).negative())
        })?;

        // A shaded line has a second color, which is black, before its end.
        let (command, more) =
            (command | color, if PLAIN { Word::of(4) } else { pen.flags.get() & SHADED as i32 });
        pen.add_with(entry, if PLAIN { Mode::Always } else { Mode::IfBlended }, more + 16, || {
            [command, head.xy, Word::of(0)]
                .into_iter()
                .enumerate()
                .for_each(|(index, word)| pen.put(index, word));
            if PLAIN {
                pen.put(3, end.get())
            } else {
                m.at::<u32>(pen.out.get() + more).offset(12).store(end.get())
            }
        })
    })
}
