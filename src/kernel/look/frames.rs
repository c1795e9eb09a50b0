//! Which picture a textured particle shows.

use super::{
    super::{
        data::{
            draw_flags::{FRAMES, PALETTES, PATCHES, RANDOM_FRAMES},
            seed,
        },
        lang::Word,
    },
    pen::{Particle, Pen},
};

/// How many texels along the frame is that is `phase` 65,536ths of the way through.
#[inline(always)]
pub fn across(frames: Word, phase: Word) -> Word {
    ((frames & 0xFF) * phase).down(16) * (frames.down(8) & 0xFF)
}

impl<const D: usize> Pen<'_, D> {
    /// What to add to a texel word, for the palette that a particle has got to.
    #[inline(always)]
    pub fn palette(&self, particle: Particle<D>) -> Word {
        let rows = self.m.var(0);
        self.m.when(self.among(PALETTES).non_zero(), || {
            rows.set(self.stage(particle).down(24) << 22)
        });
        rows.get()
    }

    /// A texel of a sprite whose frames are random, loop, or are patches.
    #[inline(always)]
    pub fn random_texel(&self, first: Word, frames: Word, seed: Word) -> Word {
        // From the middle of a step, so that all of a loop's particles change frame together.
        let phase = ((seed & seed::FRAME as i32) + (self.clock.down(3) & 0xFFFC) + 0x200) & 0xFFFF;
        let texel = self.m.var(first + across(frames, phase));
        self.m.when(self.flags.get().has(PATCHES), || {
            let row = ((seed & seed::LIFETIME as i32) * frames.down(16)).down(7);
            texel.update(|texel| texel + (row << 8));
        });
        texel.get()
    }

    /// [`texel`](Self::texel), for a sprite that has frames, and whose frames are usually random.
    #[inline(always)]
    pub fn any_texel(
        &self,
        (first, frames): (Word, Word),
        left: impl FnOnce() -> Word,
        seed: Word,
    ) -> Word {
        let texel = self.m.var(self.random_texel(first, frames, seed));
        self.m.when((self.flags.get() & RANDOM_FRAMES as i32).zero(), || {
            texel.set(first + across(frames, Word::of(1 << 16) - left()))
        });
        texel.get()
    }

    /// The top left texel of a particle's picture, given that of the `first`. `left` gives the 65,536ths of its
    /// life that are left.
    #[inline(always)]
    pub fn texel(&self, first: Word, left: impl FnOnce() -> Word, seed: Word) -> Word {
        let (m, texel) = (self.m, self.m.var(first));
        m.when(self.flags.get().has(FRAMES), || {
            let frames = self.style.get(|it| &it.frames);
            texel.set(first + across(frames, Word::of(1 << 16) - left()));
            m.when(self.flags.get().has(RANDOM_FRAMES), || {
                texel.set(self.random_texel(first, frames, seed))
            });
        });
        texel.get()
    }
}
