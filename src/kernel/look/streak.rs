//! Lines back along the velocity.

use super::{
    super::{
        data::{Canvas, Slot, Style, Tables, draw_flags::SHADED},
        lang::{Machine, Ref, Vector, Word},
    },
    clip::is_long,
    link::Mode,
    pen::Pen,
    project::{Spot, either},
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
        let points = |position: Vector<D>, step: Vector<D>| {
            let length = step.map(|part| part.high(ticks.get()));
            if D == 2 {
                [position, position - length.map(|part| part << 7)]
            } else {
                let input = pen.input(position);
                [input, input - length]
            }
        };
        let [head, tail] = points(particle.position, particle.step).map(|it| pen.project_point(it));
        let color = pen.shaded(particle.entry, head.depth, false)?;
        let [start, end] = [head, tail].map(|it| m.var(it.xy));
        let entry = m.var(if D == 2 { Word::of(0) } else { pen.unbounded_entry(head.depth) });

        let ([a, b], [c, d]) = (pen.inside(head.biased), pen.inside(tail.biased));
        let too_near = if D == 2 {
            Word::of(0)
        } else {
            (tail.depth - pen.slotted[0]) | -(tail.overflow | head.overflow)
        };
        let unslotted = pen.unslotted(Spot { overflow: Word::of(0), ..head });
        m.try_when((either(a | b | c | d) | too_near | unslotted).negative(), || {
            let (depth, biased) =
                (m.var(head.depth), || [&start, &end].map(|it| it.get() ^ 0x8000));
            let is_aside = || {
                let [[a, b], [c, d]] = biased().map(|it| pen.inside(it));
                either(a & c | b & d)
            };
            let lost = too_near | -(pen.out_of_depth(Spot { overflow: Word::of(0), ..head }));
            m.skip_if((is_aside() & (lost ^ -1)).negative())?;
            m.try_when((lost | is_long(biased()[0], biased()[1])).negative(), || {
                let slot = m.at::<Slot<D>>(particle.address);
                let position = slot.vector(|it| &it.biased) + pen.shift.get();
                let [head, tail] = pen.clip(points(position, slot.vector(|it| &it.step)))?;
                start.set(head.get(|it| &it.xy));
                end.set(tail.get(|it| &it.xy));
                depth.set(head.get(|it| &it.depth));
                m.skip_if(is_aside().negative())
            })?;
            if D == 3 {
                entry.set(pen.bounded_entry(depth.get()));
            }
            Ok(())
        })?;
        let (entry, head) = (entry.get(), start.get());

        // A shaded line has a second color, which is black, before its end.
        let (command, more) =
            (command | color, if PLAIN { Word::of(4) } else { pen.flags.get() & SHADED as i32 });
        pen.add_with(entry, if PLAIN { Mode::Always } else { Mode::IfBlended }, more + 16, || {
            [command, head, Word::of(0)]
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
