//! Cutting the rare streak that is too long for the GPU, or passes a limit of depth.
//!
//! Each end is found by halving. A point that is beyond some limit which the other end is within has all that is in view
//! on that other end's side of it.

use super::{
    super::{
        data::draw_flags::SHADED,
        lang::{Machine, Var, Vector, Word},
        look::{
            pen::SIGNS,
            project::{Spot, both},
            shade::dim,
        },
    },
    stamper::Stamper,
    tracks,
};

/// The fractional bits of a place along a streak.
const BITS: i32 = 14;
/// How many pixels beyond the viewport it is cut. An end is found to within two.
const MARGIN: i32 = 8;
/// Limits of depth, in bits that those of the viewport's sides leave free.
const TOO_NEAR: i32 = 1;
const TOO_FAR: i32 = 2;

/// A streak as it will be drawn: its head, and then its tail.
pub struct Line {
    pub ends: [Var; 2],
    /// The first has the command.
    pub colors: [Var; 2],
    pub depth: Var,
}

impl Line {
    #[inline(always)]
    pub fn new(m: &Machine, ends: [Spot; 2], command: Word) -> Self {
        Self {
            ends: ends.map(|it| m.var(it.xy)),
            colors: [m.var(command), m.var(0)],
            depth: m.var(ends[0].depth),
        }
    }

    /// Cuts the one that goes a `way` back from `head`. Returns a negative word if none of it is in view.
    #[inline(always)]
    pub fn cut<const D: usize, const RICH: bool>(
        &self,
        it: &Stamper<'_, D, RICH>,
        head: [Word; 2],
        way: Vector<D>,
    ) -> Word {
        let (m, is_shaded) = (it.pen.m, (-it.pen.among(SHADED)).sign());
        // Each round finds one end: first that of a head which is too near, since its pixel means nothing, then the
        // tail, and then the head. `known` is the place of the other.
        let (round, known, found) = (m.var(0), m.var(1 << BITS), m.var(0));
        let (limits, [pixel, depth]) = (m.var(0), [m.var(0), m.var(0)]);
        m.repeat(|| {
            // The first trial is of the other end itself, to learn which limits that is beyond.
            let (inside, outside) = (m.var(known.get()), m.var(found.get()));
            let (trial, theirs, left) = (m.var(known.get()), m.var(-1), m.var(BITS + 2));
            m.repeat(|| {
                tracks::set_point::<D>(
                    m,
                    tracks::moved(head, way.map(|part| (trial.get() * part) >> BITS)),
                );
                m.start_projecting();
                let spot = tracks::spot(m);
                let own = beyond(it, spot);
                let is_out = (own & !theirs.get()).non_zero();
                m.when(is_out, || outside.set(trial.get()));
                m.when(is_out.opposite(), || {
                    inside.set(trial.get());
                    limits.set(own);
                    pixel.set(spot.xy);
                    depth.set(spot.depth);
                });
                trial.set((inside.get() + outside.get()).down(1));
                m.when(theirs.get().equals(Word::of(-1)), || {
                    theirs.set(own | (round.get() - 1).sign() & !(TOO_NEAR | TOO_FAR));
                    trial.set(outside.get());
                });
                left.update(|left| left - 1);
                Ok(left.get().non_zero())
            });
            let color = dim(
                self.colors[0].get(),
                Word::of(256) - (inside.get().down(BITS - 8) & is_shaded),
            );
            m.when((round.get() ^ 1).zero(), || {
                self.ends[1].set(pixel.get());
                self.colors[1].set(color);
                // If that end is out of view then all of it is, and the last round is left out.
                round.update(|round| round + Word::of(0).below(limits.get()));
            });
            m.when((round.get() ^ 2).zero(), || {
                self.ends[0].set(pixel.get());
                self.colors[0].update(|command| command.down(24) << 24 | color);
                self.depth.set(depth.get());
            });
            found.set(known.get());
            m.when(round.get().non_zero(), || found.set(0));
            known.set(inside.get());
            round.update(|round| round + 1);
            Ok(round.get().less(3).non_zero())
        });
        -Word::of(0).below(limits.get())
    }
}

/// A bit for each limit of the view that a spot is beyond.
#[inline(always)]
fn beyond<const D: usize, const RICH: bool>(it: &Stamper<'_, D, RICH>, spot: Spot) -> Word {
    let [low, high] = it.pen.inside(spot.biased).map(|it| (it + both(Word::of(MARGIN))) & SIGNS);
    let sides = it.pen.m.var(low.down(1) | high.down(2));
    if D == 3 {
        let near = spot.depth - it.pen.canvas.get(|it| &it.depths[0]);
        sides.update(|sides| sides | it.lost(spot.depth) & TOO_FAR);
        it.pen.m.when(near.negative(), || sides.set(TOO_NEAR));
    }
    sides.get()
}
