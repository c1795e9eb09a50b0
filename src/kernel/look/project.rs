//! From positions to pixels, and culling.

use super::{
    super::{
        data::{SCREEN_LIMIT, biased, draw_flags::LIMITED},
        lang::{Condition, Flow, Vector, Word},
    },
    pen::Pen,
};

/// A projected position.
#[derive(Clone, Copy)]
pub struct Spot {
    /// As the GPU takes it, and [`biased`].
    pub xy: Word,
    pub biased: Word,
    pub depth: Word,
    pub size: Word,
    /// The bitwise or of the GTE's inputs.
    pub spread: Word,
}

impl Spot {
    /// Not zero if it is too far from the camera to fit the GTE, and all the rest means nothing.
    #[inline(always)]
    pub fn overflow(self) -> Word {
        self.spread.down(15)
    }

    /// Its depth, or if it overflowed one that is beyond any.
    #[inline(always)]
    pub fn wide_depth(self) -> Word {
        self.depth | self.overflow() << 16
    }
}

/// A length on both axes, to add to pixels.
#[inline(always)]
pub fn both(length: Word) -> Word {
    length << 16 | length
}

/// Negative if either half of a difference of pixels is.
#[inline(always)]
pub fn either(halves: Word) -> Word {
    halves | halves << 16
}

/// Negative unless biased pixels are so close that the GPU draws whatever joins them, and any that touches the
/// viewport is within its coordinates.
#[inline(always)]
pub fn is_long(from: Word, to: Word) -> Word {
    let most = both(Word::of(254));
    either((from - to + most) | (to - from + most))
}

/// Negative if a biased pixel is within `margin` of where coordinates end, or beyond.
#[inline(always)]
pub fn unreachable(pixel: Word, margin: Word) -> Word {
    let [low, high] = from_reach(pixel);
    either((low - margin) | (high - margin))
}

/// How far a biased pixel is past where coordinates start, and short of where they end.
#[inline(always)]
fn from_reach(pixel: Word) -> [Word; 2] {
    let [least, most] =
        [-SCREEN_LIMIT, SCREEN_LIMIT].map(|limit| Word::of(biased(limit, limit) as i32));
    [pixel - least, most - pixel]
}

impl<const D: usize> Pen<'_, D> {
    /// Has the GTE work out sizes as it projects.
    #[inline(always)]
    pub fn with_sizes(mut self) -> Self {
        if D == 3 {
            self.m.set_size_factor(self.style.get(|it| &it.size_factor));
            self.nudge(Vector { z: self.style.get(|it| &it.size_bits), ..Vector::splat(0) });
        }
        self
    }

    #[inline(always)]
    pub fn project(&self, shifted: Vector<D>) -> Spot {
        if D == 2 {
            let (xy, zero) = (shifted.x.down(16) | shifted.y & self.high_half, Word::of(0));
            return Spot { xy, biased: xy ^ 0x8000, depth: zero, size: zero, spread: zero };
        }
        self.project_input(self.input(shifted))
    }

    /// A shifted position in the GTE's units.
    #[inline(always)]
    pub fn input(&self, shifted: Vector<D>) -> Vector<D> {
        shifted.map(|part| part.down(self.shift.get().x))
    }

    #[inline(always)]
    pub fn project_input(&self, input: Vector<D>) -> Spot {
        let it = self.m.project(input.x | input.y << 16, input.z);
        let spread = input.any();
        Spot { xy: it.xy, biased: it.xy ^ 0x8000, depth: it.depth, size: it.size, spread }
    }

    /// Not zero if a spot is too near or too far.
    #[inline(always)]
    pub fn out_of_depth(&self, spot: Spot) -> Word {
        if D == 2 {
            return Word::of(0);
        }
        let [near, count] = [0, 1].map(|which| self.canvas.get(|it| &it.depths[which]));
        (spot.depth - near).below(count) ^ 1 | spot.overflow()
    }

    /// One if a depth is too near or too far, and otherwise zero.
    #[inline(always)]
    pub fn is_gone(&self, depth: Word) -> Word {
        let zero = Word::of(0);
        self.out_of_depth(Spot { xy: zero, biased: zero, depth, size: zero, spread: zero })
    }

    /// Negative unless a spot is at a depth that needs no more tests.
    #[inline(always)]
    pub fn unslotted(&self, spot: Spot) -> Word {
        if D == 2 {
            Word::of(0)
        } else {
            (spot.depth - self.slotted[0]).below(self.slotted[1]) - spot.overflow() - 1
        }
    }

    /// [`unslotted`](Self::unslotted), for a [wide](Spot::wide_depth) depth.
    #[inline(always)]
    pub fn unslotted_at(&self, depth: Word) -> Word {
        if D == 2 { Word::of(0) } else { (depth - self.slotted[0]).below(self.slotted[1]) - 1 }
    }

    /// The address that a depth's entry would have in an endless table.
    #[inline(always)]
    pub fn unbounded_entry(&self, depth: Word) -> Word {
        self.nearest + (depth.down(self.shift.get().y) << 2 ^ self.flip)
    }

    /// The address of the table's entry for any depth.
    #[inline(always)]
    pub fn bounded_entry(&self, depth: Word) -> Word {
        let [lowest, highest] = [0, 1].map(|which| self.canvas.get(|it| &it.entries[which]));
        self.unbounded_entry(depth).max(lowest).min(highest)
    }

    /// The address of a spot's entry in the table. It skips one that is too near or too far.
    #[inline(always)]
    pub fn entry(&self, spot: Spot) -> Flow<Word> {
        if D == 2 {
            return Ok(Word::of(0));
        }
        let (m, entry) = (self.m, self.m.var(self.unbounded_entry(spot.depth)));
        let is_slotted = (spot.depth - self.slotted[0]).below(self.slotted[1]);
        m.try_when((is_slotted - spot.overflow()).not_positive(), || {
            m.skip_if(self.out_of_depth(spot).non_zero())?;
            m.skip_if(unreachable(spot.xy ^ 0x8000, Word::of(0)).negative())?;
            entry.set(self.bounded_entry(spot.depth));
            Ok(())
        })?;
        Ok(entry.get())
    }

    /// How far a biased pixel is inside the viewport's top left, and inside its bottom right.
    #[inline(always)]
    pub fn inside(&self, pixel: Word) -> [Word; 2] {
        [pixel - self.corners[0], self.corners[1] - pixel]
    }

    /// Has [`cull`](Self::cull) take corners as the GPU does, and allow `size` before them. With no bias a
    /// negative x borrows from y, which a row to spare at the bottom makes up for.
    #[inline(always)]
    pub fn cull_corners(&mut self, size: Word) {
        let [least, most] = self.corners;
        self.corners = [(least - size) ^ 0x8000, (most ^ 0x8000) + (1 << 16)];
    }

    /// Whether either half of a difference of pixels is negative.
    #[inline(always)]
    pub fn is_outside(&self, halves: Word) -> Condition {
        if self.is_plain { (halves & self.signs).non_zero() } else { either(halves).negative() }
    }

    /// Skips a biased pixel that is more than `before` from the viewport's top left, or `after` from its
    /// bottom right.
    #[inline(always)]
    pub fn cull(&self, pixel: Word, before: Word, after: Word) -> Flow {
        let [low, high] = self.inside(pixel);
        self.m.skip_if(self.is_outside((low + before) | (high + after)))
    }

    /// [`cull`](Self::cull), with the same margin all round. Most particles never need to know it.
    #[inline(always)]
    pub fn cull_about(&self, pixel: Word, margin: impl FnOnce() -> Word) -> Flow {
        let [low, high] = self.inside(pixel);
        self.m.try_when(self.is_outside(low | high), || {
            let margin = margin();
            self.cull(pixel, margin, margin)
        })
    }

    /// The side in pixels of a particle with this entry, rounded up.
    #[inline(always)]
    pub fn side(&self, entry: Word, spot: Spot) -> Word {
        let limited = |side: Word| {
            let sides = self.style.get(|it| &it.sides);
            side.min(sides.down(16)).max(sides & 0xFFFF)
        };
        if D == 2 {
            let side = self.m.var(entry.down(24));
            self.m.when(self.among(LIMITED).non_zero(), || {
                side.update(|side| {
                    limited((side * self.style.get(|it| &it.size_factor) + 128).down(8))
                });
            });
            return side.get();
        }
        // The color under the size counts too, as less than one more 256th.
        let side = self.m.var(entry.high_unsigned(spot.size).down(self.shift.get().z) + 1);
        self.m.when((side.get().down(8) | self.among(LIMITED)).non_zero(), || side.update(limited));
        side.get()
    }
}
