//! Lines back along the velocity.

use super::{
    super::{
        data::{Canvas, FLAT_BITS, Slot, Style, Tables, draw_flags::SHADED},
        lang::{Flow, Machine, Ref, Vector, Word},
    },
    link::Mode,
    pen::{Particle, Pen},
    project::{Spot, either, is_long},
};

/// The way back along each particle's velocity, for as long as the style says.
pub struct Tail<'p, 'm, const D: usize> {
    pen: &'p Pen<'m, D>,
    /// The age under which it would reach past the birth, and the [factor](Self::factor) for any older.
    young: Word,
    usual: Word,
}

impl<'p, 'm, const D: usize> Tail<'p, 'm, D> {
    #[inline(always)]
    pub fn new(pen: &'p Pen<'m, D>) -> Self {
        let longest = pen.style.get(|it| &it.size);
        Self {
            pen,
            young: longest.down(16) + if pen.is_plain { 1 } else { 3 },
            usual: Self::factor(pen, longest),
        }
    }

    /// So many ticks, with 16 fractional bits, as what a step is multiplied by to give its length in the GTE's units,
    /// or in 2D in 512ths.
    #[inline(always)]
    fn factor(pen: &Pen<'_, D>, ticks: Word) -> Word {
        if D == 2 { ticks << 9 } else { (ticks << 6).down(pen.shift.get().x - 10) }
    }

    /// The factor for one particle.
    #[inline(always)]
    pub fn of(&self, particle: Particle<D>) -> Word {
        // It reaches back no further than the birth.
        let factor = self.pen.m.var(self.usual);
        self.pen.m.when(particle.age.ticks.less(self.young).non_zero(), || {
            let back = if self.pen.is_plain { Word::of(0) } else { self.pen.back };
            let ticks = (particle.age.ticks << 16) - (back << 8);
            factor.set(Self::factor(self.pen, ticks.max(0)).min(self.usual))
        });
        factor.get()
    }

    /// A particle's head and its tail.
    #[inline(always)]
    pub fn project(&self, particle: Particle<D>, factor: Word) -> [Spot; 2] {
        let (pen, length) = (self.pen, particle.step.map(|part| part.high(factor)));
        if D == 2 {
            [particle.position, particle.position - length.map(|part| part << 7)]
                .map(|it| pen.project(it))
        } else {
            let input = pen.input(particle.position);
            [input, input - length].map(|it| pen.project_input(it))
        }
    }

    /// Skips a line that is wholly too near, too far, or beyond one side of the viewport by `margin`. Returns a word
    /// that is negative unless both its ends are at depths that are drawn.
    #[inline(always)]
    pub fn cull(&self, [head, tail]: [Spot; 2], margin: Word) -> Flow<Word> {
        let (pen, m) = (self.pen, self.pen.m);
        let [lost_head, lost_tail] = [head, tail].map(|it| pen.out_of_depth(it));
        let lost = -(lost_head | lost_tail);
        m.try_when(lost.negative(), || {
            let near = pen.canvas.get(|it| &it.depths[0]);
            let is_crossing = ((head.depth - near) ^ (tail.depth - near)).down(31);
            let is_gone =
                Word::of(0).below(lost_head) & Word::of(0).below(lost_tail) & (is_crossing ^ 1);
            m.skip_if(
                (is_gone | ((head.spread.below(1 << 15) | tail.spread.below(1 << 15)) ^ 1))
                    .non_zero(),
            )
        })?;
        let [least, most] = [0, 1].map(|which| pen.canvas.get(|it| &it.corners[which]));
        let [[a, b], [c, d]] = [head, tail]
            .map(|it| [(it.xy ^ 0x8000) - least, most - (it.xy ^ 0x8000)].map(|it| it + margin));
        m.skip_if((either(a & c | b & d) & !lost).negative())?;
        Ok(lost)
    }

    /// Sets aside the head and the tail of the particle at `address`. They are found again, so that the loop needs no
    /// registers for them.
    #[inline(always)]
    pub fn put_aside(&self, address: Word, factor: Word) {
        let (pen, slot) = (self.pen, self.pen.m.at::<Slot<D>>(address));
        let head = pen.wide_input(slot.vector(|it| &it.biased) + pen.shift.get());
        let length = slot.vector::<D, D>(|it| &it.step).map(|part| part.high(factor));
        let length = if D == 2 { length.map(|it| it >> (9 - FLAT_BITS)) } else { length };
        pen.put_aside(0, head);
        pen.put_aside(1, head - Vector::new(length.x, length.y, length.z));
    }
}

/// Zero only if both ends are within the viewport's `corners`, which are as the GPU takes them, and at depths that need no more tests.
/// A borrow from x into y can only make one seem to be outside.
#[inline(always)]
fn is_unusual<const D: usize>(
    pen: &Pen<'_, D>,
    [least, most]: [Word; 2],
    [head, tail]: [Spot; 2],
) -> Word {
    let inside = (head.xy - least) | (most - head.xy) | (tail.xy - least) | (most - tail.xy);
    if D == 2 {
        return inside & pen.signs;
    }
    let [depth, tail_depth] = [head, tail].map(|it| it.depth - pen.slotted[0]);
    ((inside | tail_depth) & pen.signs)
        | depth.below(pen.slotted[1]) ^ 1
        | (head.spread | tail.spread).down(15)
}

/// A plain stream's kernel is for shaded streaks alone. One that is set aside has its ends and its color.
pub fn streaks<const D: usize, const PLAIN: bool>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    Pen::<D>::new(m, canvas, effect, style).plain_if(PLAIN).each_stream(first, stream::<D, PLAIN>)
}

#[inline(always)]
fn stream<const D: usize, const PLAIN: bool>(pen: Pen<'_, D>, first: Word) -> Word {
    let Pen { m, style, .. } = pen;
    // Only the few that are on an edge need the biased corners.
    let corners = pen.corners.map(|it| it ^ 0x8000);
    let (command, tails) = (style.get(|it| &it.command), Tail::new(&pen));
    pen.each(first, true, |particle| {
        let factor = tails.of(particle);
        let ends @ [head, tail] = tails.project(particle, factor);
        let color = pen.tinted(particle.entry, false)?;
        let entry = m.var(if D == 2 { Word::of(0) } else { pen.unbounded_entry(head.depth) });

        m.try_when(is_unusual(&pen, corners, ends).non_zero(), || {
            let lost = tails.cull(ends, Word::of(0))?;
            m.try_when((lost | is_long(head.xy ^ 0x8000, tail.xy ^ 0x8000)).negative(), || {
                tails.put_aside(particle.address, factor);
                pen.note_aside(0, [color]);
                pen.stop_aside()
            })?;
            if D == 3 {
                entry.set(pen.bounded_entry(head.depth));
            }
            Ok(())
        })?;

        let color = pen.faded_end(color, head.depth);
        // A shaded line has a second color, which is black, before its end.
        let more = if PLAIN { Word::of(4) } else { pen.flags.get() & SHADED as i32 };
        pen.add_with(
            entry.get(),
            if PLAIN { Mode::Always } else { Mode::IfBlended },
            more + 16,
            || {
                [command | color, head.xy, Word::of(0)]
                    .into_iter()
                    .enumerate()
                    .for_each(|(index, word)| pen.put(index, word));
                if PLAIN {
                    pen.put(3, tail.xy)
                } else {
                    m.at::<u32>(pen.out.get() + more).offset(12).store(tail.xy)
                }
            },
        )
    })
}
