//! Projecting four corners about a particle, and finding the rare quad that must be cut.

use super::super::{
    data::{BIAS, Figure, Slot},
    lang::{Flow, Ref, Vector, Word},
    look::{
        pen::{Particle, Pen},
        project::{either, is_long},
    },
};

/// The bit of an opcode that says that it is textured.
pub const TEXTURED: i32 = 4 << 24;

/// Two numbers as the halves of a word. Sums of these are right, since a negative `low` only borrows a step from `high`.
#[inline(always)]
pub fn halves(low: Word, high: Word) -> Word {
    (high << 16) + low
}

/// Where a particle is in the camera's space. In 2D its z is not given.
#[derive(Clone, Copy)]
pub struct Origin<const D: usize> {
    pub place: Vector<D>,
    /// Not zero if it is too far from the camera to fit the GTE, and the place means nothing.
    pub overflow: Word,
}

impl<'m, const D: usize> Pen<'m, D> {
    #[inline(always)]
    pub fn figure(&self) -> Ref<'m, Figure> {
        self.canvas.assumed(|it| &it.figure)
    }

    #[inline(always)]
    pub fn origin(&self, particle: Particle<D>) -> Origin<D> {
        let input = self.wide_input(particle.position);
        if D == 2 {
            let place = Vector::from_fn(|axis| input.get(axis) - BIAS);
            return Origin { place, overflow: Word::of(0) };
        }
        let [x, y, z] = self.m.to_kept_view(input.x | input.y << 16, input.z);
        Origin { place: Vector::new(x, y, z), overflow: input.any().down(15) }
    }

    /// Has the GTE project from a particle's [`origin`](Self::origin).
    #[inline(always)]
    pub fn enter(&self, particle: Particle<D>) -> Origin<D> {
        let origin = self.origin(particle);
        self.m.set_translation::<D>(core::array::from_fn(|axis| origin.place.get(axis)));
        origin
    }

    /// Negative unless an origin is at one of the figure's `safe` depths.
    #[inline(always)]
    pub fn is_unsafe(&self, Origin { place, overflow }: Origin<D>, safe: [Word; 2]) -> Word {
        if D == 2 { safe[1] - 1 } else { (place.z - safe[0]).below(safe[1]) - overflow - 1 }
    }

    /// Puts a particle aside as the last point, and returns a word that is negative if it does not fit the GTE. It skips
    /// one that is out of that range by more than `reach`.
    #[inline(always)]
    pub fn put_middle_aside(&self, particle: Particle<D>, reach: Word) -> Flow<Word> {
        // It is found again, so that the loop needs no registers for it.
        let slot = self.m.at::<Slot<D>>(particle.address);
        let middle = self.wide_input(slot.vector(|it| &it.biased) + self.shift.get());
        self.put_aside(4, middle);
        let middle = Vector::<D>::new(middle.x, middle.y, middle.z);
        self.m.skip_if(middle.map(|it| reach + BIAS - (it - BIAS).magnitude()).any().negative())?;
        Ok(if D == 2 { Word::of(0) } else { -middle.any().down(15) })
    }

    /// Puts corners aside as the first points, in the GTE's form.
    #[inline(always)]
    pub fn put_corners_aside(&self, corners: [[Word; 2]; 4]) {
        let aside = self.canvas.part(|it| &it.aside);
        for (index, [xy, z]) in corners.into_iter().enumerate() {
            aside.set_vector(|it| &it.points[index], Vector::<2>::new(xy, z, z));
        }
    }

    /// Negative in either half if a pixel is outside the viewport.
    #[inline(always)]
    pub fn outside(&self, xy: Word) -> Word {
        let [low, high] = self.inside(xy ^ 0x8000);
        low | high
    }

    /// [`vet`](Self::vet), for a particle whose corners have just been projected. One that is set aside has the
    /// figure's coarseness as its fifth word.
    #[inline(always)]
    pub fn vet_particle(
        &self,
        particle: Particle<D>,
        (corners, depth): ([Word; 4], Word),
        note: impl FnOnce(),
    ) -> Flow<Word> {
        let figure = self.figure();
        let coarseness = figure.get(|it| &it.coarseness);
        let lost = self.put_middle_aside(particle, figure.get(|it| &it.reach))? | -coarseness;
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| self.m.corner_depth(corner));
        let range = [a.min(b).min(c.min(d)), a.max(b).max(c.max(d))];
        self.vet((corners, depth), range, lost, || {
            note();
            self.note_aside(4, [figure.get(|it| &it.coarseness)]);
            self.stop_aside()
        })
    }

    /// The entry for a quad that is sorted at `depth`, and whose corners are from `nearest` to `farthest`. It skips one that
    /// is out of sight. One that the GPU would not draw rightly is left to `cut`, as is one whose corners are `lost`.
    #[inline(always)]
    pub fn vet(
        &self,
        (corners, depth): ([Word; 4], Word),
        [nearest, farthest]: [Word; 2],
        mut lost: Word,
        cut: impl FnOnce() -> Flow,
    ) -> Flow<Word> {
        let (m, mut warped) = (self.m, Word::of(0));
        if D == 3 {
            let [near, count] = [0, 1].map(|which| self.canvas.get(|it| &it.depths[which]));
            m.skip_if((((farthest - near) | (near + count - 1 - nearest)) & !lost).negative())?;
            // Its texture would warp if it were over twice as far at one end.
            (lost, warped) = (lost | (nearest - near), (nearest << 1) - farthest);
        }
        let [a, b, c, d] = corners.map(|xy| xy ^ 0x8000);
        let [before, after] = [0, 1].map(|side| {
            [b, c, d].into_iter().fold(self.inside(a)[side], |all, it| all & self.inside(it)[side])
        });
        m.skip_if((either(before | after) & !lost).negative())?;
        let is_large = is_long(a, b) | is_long(a, c) | is_long(a, d);
        m.try_when((lost | is_large | warped).negative(), cut)?;
        Ok(if D == 2 { Word::of(0) } else { self.bounded_entry(depth) })
    }
}
