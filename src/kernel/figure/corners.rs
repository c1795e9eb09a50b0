//! Projecting four corners about a particle, and finding the rare quad that must be cut.

use super::super::{
    data::{BIAS, Figure},
    lang::{Flow, Ref, Vector, Word},
    look::{
        pen::Pen,
        project::{either, is_long},
    },
};

/// A point as the GTE takes it. Sums of these are right, since a negative x only borrows a step from y.
#[derive(Clone, Copy)]
pub struct Packed(pub Word, pub Word);

impl Packed {
    #[inline(always)]
    pub fn of(point: Vector<3>) -> Self {
        Self((point.y << 16) + point.x, point.z)
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

/// A quad on the screen.
#[derive(Clone, Copy)]
pub struct Quad {
    pub corners: [Word; 4],
    pub depths: [Word; 4],
}

impl<'m, const D: usize> Pen<'m, D> {
    #[inline(always)]
    pub fn figure(&self) -> Ref<'m, Figure> {
        self.canvas.assumed(|it| &it.figure)
    }

    /// Negative if what is within `reach` of an input may not fit the GTE. It skips one that is wholly out of range,
    /// which must not have taken its tint yet.
    #[inline(always)]
    pub fn overflow(&self, center: Vector<3>, reach: Word) -> Flow<Word> {
        let center = Vector::<D>::new(center.x, center.y, center.z);
        let overflow = -(center.any() | center.map(|it| it + reach).any()).down(15);
        self.m.try_when(overflow.non_zero(), || {
            self.m.try_when(
                center.map(|it| reach + BIAS - (it - BIAS).magnitude()).any().negative(),
                || {
                    self.next_tint()?;
                    self.m.skip_if(Word::of(0).zero())
                },
            )
        })?;
        Ok(overflow)
    }

    #[inline(always)]
    pub fn project_quad(&self, points: [Packed; 4]) -> Quad {
        let spots = points.map(|Packed(xy, z)| self.m.project(xy, z));
        Quad { corners: spots.map(|it| it.xy), depths: spots.map(|it| it.depth) }
    }

    /// The entry for a quad that is sorted at `depth`. It skips one that is out of sight. One that the GPU would not
    /// draw rightly, or whose `doubt` is negative, is left to `cut`.
    #[inline(always)]
    pub fn quad_entry(
        &self,
        (Quad { corners, depths }, depth): (Quad, Word),
        (overflow, doubt): (Word, Word),
        cut: impl FnOnce() -> Flow,
    ) -> Flow<Word> {
        let (m, any) = (self.m, |words: [Word; 4]| words[0] | words[1] | words[2] | words[3]);
        let all = |words: [Word; 4]| words[0] & words[1] & words[2] & words[3];
        let sides = |which: usize| corners.map(|xy| self.inside(xy ^ 0x8000)[which]);
        let entry = m.var(if D == 2 { Word::of(0) } else { self.unbounded_entry(depth) });
        let unslotted = if D == 2 {
            Word::of(0)
        } else {
            ((depth - self.slotted[0]).below(self.slotted[1]) - 1) | doubt
        };
        m.try_when(
            (either(any(sides(0)) | any(sides(1))) | unslotted | overflow).negative(),
            || {
                let mut lost = overflow;
                if D == 3 {
                    let [near, count] = [0, 1].map(|which| self.canvas.get(|it| &it.depths[which]));
                    let (nearer, farther) =
                        (depths.map(|it| it - near), depths.map(|it| near + count - 1 - it));
                    m.skip_if(((all(nearer) | all(farther)) & !overflow).negative())?;
                    lost = lost | any(nearer);
                }
                m.skip_if((either(all(sides(0)) | all(sides(1))) & !lost).negative())?;
                let [a, b, c, d] = corners.map(|xy| xy ^ 0x8000);
                let is_large = is_long(a, b) | is_long(a, c) | is_long(a, d);
                m.try_when(
                    (lost | is_large | if D == 3 { doubt } else { Word::of(0) }).negative(),
                    cut,
                )?;
                if D == 3 {
                    entry.set(self.bounded_entry(depth));
                }
                Ok(())
            },
        )?;
        Ok(entry.get())
    }
}
