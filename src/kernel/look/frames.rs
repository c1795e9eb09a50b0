//! Which picture a textured particle shows.

use super::{
    super::{
        data::{
            draw_flags::{FRAMES, PATCHES, RANDOM_FRAMES},
            seed,
        },
        lang::Word,
    },
    pen::Pen,
};

/// How many texels along the frame is that is `phase` 65,536ths of the way through.
#[inline(always)]
pub fn across(frames: Word, phase: Word) -> Word {
    ((frames & 0xFF) * phase).down(16) * (frames.down(8) & 0xFF)
}

impl<const D: usize> Pen<'_, D> {
    /// The top left texel of a particle's picture, given that of the `first`. `left` gives the 65,536ths of its
    /// life that are left.
    #[inline(always)]
    pub fn texel(&self, first: Word, left: impl FnOnce() -> Word, seed: Word) -> Word {
        let (m, texel) = (self.m, self.m.var(first));
        m.when(self.flags.get().has(FRAMES), || {
            let (frames, phase) =
                (self.style.get(|it| &it.frames), m.var(Word::of(1 << 16) - left()));
            m.when(self.flags.get().has(RANDOM_FRAMES), || {
                // From the middle of a step, so that all of a loop's particles change frame together.
                phase.set(
                    ((seed & seed::FRAME as i32) + (self.clock.down(3) & 0xFFFC) + 0x200) & 0xFFFF,
                );
                m.when(self.flags.get().has(PATCHES), || {
                    let row = ((seed & seed::LIFETIME as i32) * frames.down(16)).down(7);
                    texel.update(|texel| texel + (row << 8));
                });
            });
            texel.update(|texel| texel + across(frames, phase.get()));
        });
        texel.get()
    }
}
