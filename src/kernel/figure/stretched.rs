//! Cards that face the camera and lie along their velocity. They are made on the screen, as ribbons are.

use super::super::{
    data::{Canvas, Slot, Style, Tables},
    lang::{Machine, Ref, Word},
    look::{
        pen::{Particle, Pen},
        project::{Spot, both, either, is_long},
        ribbon::{across, length, path},
        streak::Tail,
    },
};

/// One that is set aside has its head and its tail.
pub fn stretched<const D: usize, const PLAIN: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let pen = Pen::<D>::new(m, canvas, effect, style).plain_if(PLAIN).with_sizes();
    let card_style = pen.card_style();
    let (tails, pivot) = (Tail::new(&pen), pen.figure().get(|it| &it.pivot));
    pen.each(first, true, |particle| {
        let factor = tails.of(particle);
        let ends @ [head, tail] = tails.project(particle, factor);
        let (look, side) = (pen.tinted(particle.entry, false)?, pen.side(particle.entry, head));
        let entry = m.var(if D == 2 { Word::of(0) } else { pen.unbounded_entry(head.depth) });
        let ([a, b], [c, d]) = (pen.inside(head.biased), pen.inside(tail.biased));
        let too_near = if D == 2 { Word::of(0) } else { tail.depth - pen.slotted[0] };
        let unslotted = pen.unslotted(Spot { spread: head.spread | tail.spread, ..head });
        m.try_when(
            (either(a | b | c | d) | too_near | unslotted | (Word::of(127) - side)).negative(),
            || {
                let lost = tails.cull(ends, both(side << 2))?;
                m.try_when(
                    (lost | is_long(head.xy ^ 0x8000, tail.xy ^ 0x8000) | (Word::of(127) - side))
                        .negative(),
                    || {
                        tails.put_aside(particle.address, factor);
                        pen.note_card(particle.entry.down(24) << 24 | look, particle);
                        pen.stop_aside()
                    },
                )?;
                if D == 3 {
                    entry.set(pen.bounded_entry(head.depth));
                }
                Ok(())
            },
        )?;

        let (dx, dy) = path(head.biased, tail.biased);
        let [long, dx, dy] = [length((dx, dy)), dx, dy].map(|it| m.var(it));
        // Its ends would be over a pixel out if it took its way from a tail that is so much shorter than it is.
        m.when(long.get().less((side << 1) + 1).non_zero(), || {
            let slot = m.at::<Slot<D>>(particle.address);
            let (position, step) = (
                slot.vector(|it| &it.biased) + pen.shift.get(),
                slot.vector::<D, D>(|it| &it.step),
            );
            // About 32 pixels, in what a tail is measured in.
            let reach = if D == 2 { Word::of(32 << 9) } else { head.depth.down(3) };
            let factor =
                Word::of(-1) / step.map(Word::magnitude).sum().max((reach << 1) + 1) * reach;
            let [_, spot] = tails.project(Particle { position, step, ..particle }, factor);
            m.when(spot.overflow().zero(), || {
                let (x, y) = path(head.biased, spot.biased);
                dx.set(x);
                dy.set(y);
            });
            // One that is still points up.
            dy.update(|dy| dy + (dx.get() | dy).below(1));
            long.set(length((dx.get(), dy.get())));
        });
        let way = (dx.get(), dy.get());
        let (unit, stage) = ((side << 14) / long.get(), pen.stage(particle));
        let [width, height] =
            [stage & 0xFF, stage.down(8) & 0xFF].map(|share| ((share + 1) * unit).down(8));
        let (right, down) = (across(width, way), across(height, (-way.1, way.0)));
        let [top, bottom] = [m.var(head.biased - down), m.var(tail.biased + down)];
        m.when(pivot.non_zero(), || {
            let moved = across((width * pivot.low_half()) >> 12, way)
                + across((height * (pivot >> 16)) >> 12, (-way.1, way.0));
            [&top, &bottom].into_iter().for_each(|end| end.update(|it| it + moved));
        });
        let (top, bottom) = (top.get(), bottom.get());
        let corners =
            [top - right, top + right, bottom - right, bottom + right].map(|it| it ^ 0x8000);
        pen.add_card((entry.get(), card_style), corners, (look, head.depth), particle)
    })
}
