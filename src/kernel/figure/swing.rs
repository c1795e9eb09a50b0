//! Laying out the sheet that a blade sweeps.
//!
//! A particle is the blade as it was in one tick. From the one before, each of its ends follows the parabola through
//! the last three, so a stretch keeps its shape as the blade goes on.

use super::{
    super::{
        data::{BIAS, Canvas, FLAT_BITS, RUNGS, Rung, SWING_STEPS, Style, Tables},
        lang::{Machine, Ref, Vector, VectorVar, Word},
        look::pen::{Particle, Pen},
    },
    corners::halves,
    strip::{RUNG, put_rung},
};

/// The bytes of rungs from one blade to the next.
const SPAN: i32 = SWING_STEPS as i32 * RUNG;

/// A tip's and a hilt's vectors, after `change`, as a rung has them.
#[inline(always)]
fn packed<const D: usize>(change: impl Fn(usize, usize) -> Word) -> [Word; 3] {
    let [tip, hilt] = [0, 1].map(|end| Vector::<D>::from_fn(|axis| change(end, axis)));
    [halves(tip.x, tip.y), halves(hilt.x, hilt.y), halves(tip.z, hilt.z)]
}

/// Where a blade's tip and hilt are from the middle of the GTE's range.
#[inline(always)]
fn ends<const D: usize>(pen: &Pen<'_, D>, particle: Particle<D>) -> [Vector<D>; 2] {
    let (input, shift) = (
        pen.wide_input(particle.position),
        if D == 2 { Word::of(16 - FLAT_BITS) } else { pen.shift.get().x },
    );
    let hilt = Vector::<D>::new(input.x, input.y, input.z);
    let tip = hilt + particle.step.map(|part| part >> shift);
    let ends = [tip, hilt].map(|end| VectorVar::new(pen.m, end));
    pen.m.when((tip.any() | hilt.any()).down(15).non_zero(), || {
        ends.iter().for_each(|end| end.update(|it| it.map(|part| part.max(0).min(2 * BIAS))));
    });
    ends.each_ref().map(|end| end.get().map(|part| part - BIAS))
}

/// Fills in the canvas's strip from blades that follow one another, and stops at one that does not or that does not
/// fit. It notes the age of the last that it took, and then that of the next.
pub fn swings<const D: usize>(
    m: &Machine,
    canvas: Ref<'_, Canvas>,
    effect: Ref<'_, Tables>,
    style: Ref<'_, Style>,
    first: Word,
) -> Word {
    let mut pen = Pen::<D>::new(m, canvas, effect, style).plain_if(true);
    let rungs = canvas.get(|it| &it.strip.rungs);
    pen.is_varied = false;
    let edges = [Word::of(0xFF_FFFF), canvas.assumed(|it| &it.band).get(|it| &it.edges[1])];
    let (at, age) = (m.var(rungs - SPAN), m.var(0));
    let [last, last_way] =
        [(); 2].map(|()| [(); 2].map(|()| VectorVar::<D>::new(m, Vector::splat(0))));
    let next = pen.each(first, false, |particle| {
        let (done, older) = (at.get() - rungs, age.get());
        let is_apart = (older - 1) ^ particle.age.moves();
        m.try_when(
            ((is_apart & !done.sign()) | Word::of((RUNGS as i32 - 1) * RUNG - 1).less(done))
                .non_zero(),
            || {
                pen.note_aside(1, [particle.age.moves()]);
                pen.stop_aside()
            },
        )?;
        age.set(particle.age.moves());

        let (ends, right) = (ends(&pen, particle), style.get(|it| &it.far_texel) & 0xFF);
        let u = (right * (Word::of(1 << 16) - pen.life_left(particle)).max(0)).down(16) << 24;
        let colors = pen.edge_colors(pen.tinted(particle.entry, false)?, edges).map(|it| it | u);
        let from = m.at::<Rung>(at.get());
        put_rung(from.offset(SPAN), packed::<D>(|end, axis| ends[end].get(axis)), colors);
        at.update(|at| at + SPAN);
        let ways = [0, 1].map(|end| ends[end] - last[end].get());
        (0..2).for_each(|end| last[end].set(ends[end]));
        m.try_unless(done.negative(), || {
            // The first stretch is straight until the next blade bends it.
            m.when(done.zero(), || (0..2).for_each(|end| last_way[end].set(ways[end])));
            let bends = [0, 1].map(|end| ways[end] - last_way[end].get());
            (0..2).for_each(|end| last_way[end].set(ways[end]));
            let quarter = packed::<D>(|end, axis| (ways[end].get(axis) + 2) >> 2);
            let [sag, deepest] = [true, false].map(|is_aside| {
                packed::<D>(|end, axis| match bends[end].get(axis) {
                    bend if is_aside => ((bend << 1) + bend + 16) >> 5,
                    bend => (bend + 4) >> 3,
                })
            });
            let to = from.offset(SPAN);
            for word in 0..D {
                let [start, end] = [from, to].map(|rung| rung.get(|it| &it.places[word]));
                let places = [
                    start + quarter[word] - sag[word],
                    start + (quarter[word] << 1) - deepest[word],
                    end - quarter[word] - sag[word],
                ];
                for (step, place) in (1..).zip(places) {
                    from.offset(step * RUNG).set(|it| &it.places[word], place);
                }
            }
            if D == 2 {
                (1..4).for_each(|step| from.offset(step * RUNG).set(|it| &it.places[2], 0));
            }
            m.when(done.equals(Word::of(SPAN)), || {
                for (step, sag) in (1..).zip([sag, deepest, sag]) {
                    let rung = from.offset(step * RUNG - SPAN);
                    for (word, sag) in sag.into_iter().enumerate().take(D) {
                        rung.set(|it| &it.places[word], rung.get(|it| &it.places[word]) - sag);
                    }
                }
            });
            for (edge, color) in colors.into_iter().enumerate() {
                // No byte can carry into the next, since each stays between its two ends.
                let (mut own, mask) = (from.get(|it| &it.colors[edge]), m.hold(0x3F3F_3F3F));
                let pace = (color.down(2) & mask) - (own.down(2) & mask);
                for step in 1..4 {
                    own = own + pace;
                    from.offset(step * RUNG).set(|it| &it.colors[edge], own);
                }
            }
            Ok(())
        })
    });
    canvas.set(|it| &it.strip.length, at.get() - rungs + RUNG);
    pen.note_aside(0, [age.get()]);
    next
}
