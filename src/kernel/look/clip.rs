//! Cutting a line down to what the GPU will draw.
//!
//! The GPU skips a line that is over 1,023 pixels wide or 511 high, and a point behind the camera has no pixel.
//! So each end is moved in until it is at a depth that is drawn, and in a band of that size round the viewport.
//! It is found by halving, which needs no division. The ends wait in the canvas, so that this rare work takes no
//! register from a look's loop.

use super::{
    super::{
        data::{LineEnd, biased},
        lang::{Flow, Ref, Vector, VectorVar, Word},
    },
    pen::{Pen, SIGNS},
    project::{both, either, from_reach},
};

/// Half the band, less a pixel for what x borrows from y.
const HALF_BAND: u32 = biased(510, 254) - biased(0, 0);
/// An end is found to within one part in 2 to this power.
const HALVINGS: i32 = 10;
/// The fault of a depth that is not drawn. The other bits are for the band's sides.
const OUT_OF_DEPTH: i32 = 1;

/// Negative unless a line between biased pixels is so short that, if it touches the viewport, it needs no clipping.
#[inline(always)]
pub fn is_long(from: Word, to: Word) -> Word {
    let most = both(Word::of(254));
    either((from - to + most) | (to - from + most))
}

impl<'m, const D: usize> Pen<'m, D> {
    /// The fractional bits that a point is given while it is halved.
    const FRACTION: i32 = if D == 2 { 0 } else { 8 };

    /// Moves in the ends of the line between `points`, which are as for [`project_point`](Self::project_point).
    /// It skips a line that has no part in the band.
    #[inline(always)]
    pub fn clip(&self, points: [Vector<D>; 2]) -> Flow<[Ref<'m, LineEnd>; 2]> {
        let (m, apart) = (self.m, size_of::<LineEnd>() as i32);
        let first = || m.at::<LineEnd>(self.canvas.part(|it| &it.line[0]).address());
        let end = |turn: Word| first().plus(-(turn & 1) & apart);
        for (which, point) in points.into_iter().enumerate() {
            let point = point.map(|part| part << Self::FRACTION);
            end(Word::of(which as i32)).set_vector(|it| &it.point, point);
        }
        let turn = m.var(Word::of(2));
        m.repeat(|| {
            let point = end(turn.get()).vector(|it| &it.point);
            self.move_end(end(turn.get()), point, || Word::of(-1));
            turn.update(|turn| turn - 1);
            Ok(turn.get().non_zero())
        });
        let faults = |turn: Word| end(turn).get(|it| &it.faults);
        m.skip_if((faults(Word::of(0)) & faults(Word::of(1))).non_zero())?;

        // Each end has two turns, since a point that is out of depth is on no side, and must be mended first.
        turn.set(Word::of(4));
        m.repeat(|| {
            let is_due = faults(turn.get()) & ((faults(turn.get() + 1) & OUT_OF_DEPTH) - 1);
            m.when(is_due.non_zero(), || self.move_in(end(turn.get()), end(turn.get() + 1)));
            turn.update(|turn| turn - 1);
            Ok(turn.get().non_zero())
        });
        m.skip_if((faults(Word::of(0)) | faults(Word::of(1))).non_zero())?;
        Ok([0, 1].map(|which| end(Word::of(which))))
    }

    /// Takes `end` to `other`, and then as far back as it can go with no fault that `other` lacks.
    #[inline(always)]
    fn move_in(&self, end: Ref<'m, LineEnd>, other: Ref<'m, LineEnd>) {
        let (m, point) = (self.m, |end: Ref<'m, LineEnd>| end.vector::<D, 3>(|it| &it.point));
        let (step, left) =
            (VectorVar::new(m, point(end) - point(other)), m.var(Word::of(HALVINGS)));
        for word in (0..size_of::<LineEnd>() as i32).step_by(4) {
            end.offset(word).store(other.offset(word).load());
        }
        m.repeat(|| {
            step.update(|step| step.map(|part| part >> 1));
            self.move_end(end, point(end) + step.get(), || other.get(|it| &it.faults));
            left.update(|left| left - 1);
            Ok(left.get().non_zero())
        });
    }

    /// Puts `end` at `point`, unless it would have a fault there that is not `allowed`.
    #[inline(always)]
    fn move_end(&self, end: Ref<'m, LineEnd>, point: Vector<D>, allowed: impl Fn() -> Word) {
        let spot = self.project_point(point.map(|part| part >> Self::FRACTION));
        let [least, most] = [0, 1].map(|which| self.canvas.get(|it| &it.corners[which]));
        let from_middle = spot.biased - least - ((most - least).down(1) & 0x7FFF_7FFF);
        let (half, [low, high]) = (Word::of(HALF_BAND as i32), from_reach(spot.biased));
        let sides =
            ((half + from_middle) | low) & SIGNS | (((half - from_middle) | high) & SIGNS).down(1);
        let in_depth = self.out_of_depth(spot).below(1);
        let (faults, allowed) = (sides & -in_depth | in_depth ^ OUT_OF_DEPTH, allowed());
        self.m.when((faults | allowed).equals(allowed), || {
            end.set_vector(|it| &it.point, point);
            end.set(|it| &it.xy, spot.xy);
            end.set(|it| &it.depth, spot.depth);
            end.set(|it| &it.faults, faults);
        });
    }
}
