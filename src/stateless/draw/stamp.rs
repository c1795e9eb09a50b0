//! Which kernels draw a look, and how much room they need.

use super::super::schedule::Schedule;
use crate::{
    compile::Dress,
    effect::{Effect, Look},
    gpu::MAX_NODE_WORDS,
    kernel::{
        self, StampKernel,
        data::draw_flags::{BLENDED, LIMITED, SHADED},
    },
    math::Fx,
};

/// For each run: a node for each of the two modes, the header of a node that is not full, and a word that a
/// kernel may write past its last primitive.
const OVERHEAD: u32 = 6;

/// How to draw a part's runs, in one kind of view.
#[derive(Clone, Copy)]
pub struct Method {
    /// For a run that is near the view's limits, and for one that is not.
    pub kernels: [StampKernel; 2],
    /// The words of a primitive with its share of a node's header, in 256ths.
    pub cost: u32,
    /// The size of the groups that can be drawn in pairs, or zero.
    pub paired_size: u32,
}

#[derive(Clone, Copy)]
pub struct Stamp {
    pub dress: Dress,
    /// For a plain view, for one that fades, and for a moment that is sorted.
    pub methods: [Method; 3],
    /// How long a streak is, in seconds.
    pub streak: Option<i32>,
}

impl Stamp {
    /// Nothing for an effect that is hidden.
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn new<const D: usize>(
        effect: &Effect<'_>,
        mut dress: Dress,
        schedule: &Schedule,
    ) -> Option<Self> {
        let (plain, rich, words) = match effect.look {
            Look::Hidden => return None,
            Look::Dot => (kernel::STAMP_DOTS, kernel::STAMP_RICH_DOTS, 2),
            Look::Rect => (kernel::STAMP_RECTS, kernel::STAMP_RICH_RECTS, 3),
            Look::Sprite(sprite) if sprite.words() == 4 => {
                (kernel::STAMP_RICH_SPRITES, kernel::STAMP_RICH_SPRITES, 4)
            }
            Look::Sprite(_) => (kernel::STAMP_SPRITES, kernel::STAMP_RICH_SPRITES, 3),
            Look::Quad(_) => (kernel::STAMP_QUADS, kernel::STAMP_QUADS, 9),
            Look::Streak(_) => (
                kernel::STAMP_STREAKS,
                kernel::STAMP_RICH_STREAKS,
                3 + u32::from(dress.style.flags & SHADED != 0),
            ),
        };
        if effect.look == Look::Rect && dress.style.flags & BLENDED == 0 {
            // The system may have put a size in it, which only its own kernel takes out.
            dress.style.command = 0x60 << 24;
        }
        let cost = 256 * words + 256u32.div_ceil(MAX_NODE_WORDS as u32 / words);
        let rich = Method { kernels: [rich[D - 2]; 2], cost, paired_size: 0 };
        let plain = if schedule.is_mixed { rich.kernels[0] } else { plain[D - 2] };
        let is_upright = [effect.angle, effect.spin] == [(Fx::ZERO, Fx::ZERO); 2];
        let clear = match effect.look {
            _ if effect.wrap.is_some() => plain,
            Look::Dot if !schedule.is_mixed => kernel::STAMP_CLEAR_DOTS[D - 2],
            Look::Quad(_) if dress.is_lit || dress.style.flags & LIMITED != 0 => plain,
            Look::Quad(_) if is_upright => kernel::STAMP_UPRIGHT_QUADS[D - 2],
            Look::Quad(_) => kernel::STAMP_CLEAR_QUADS[D - 2],
            _ => plain,
        };
        let paired_size =
            schedule.flow.filter(|_| !schedule.is_mixed).map_or(0, |it| it.size * it.twice);
        let plain = Method { kernels: [plain, clear], cost, paired_size };
        // A sorted primitive has a node of its own, which may set its mode and put back the game's.
        let methods = [plain, rich, Method { cost: 256 * (words + 3), ..rich }];
        let streak =
            if let Look::Streak(seconds) = effect.look { Some(seconds.to_bits()) } else { None };
        Some(Self { dress, methods, streak })
    }
}

impl Method {
    /// Whether so many `words` hold `tracks` in so many `runs`.
    #[inline(always)]
    pub fn fits(&self, words: u32, tracks: u32, runs: u32) -> bool {
        ((tracks * self.cost) >> 8) + OVERHEAD * runs <= words
    }

    /// How many of a run's `tracks` so many `words` hold.
    #[inline(always)]
    pub fn fitting(&self, words: u32, tracks: u32) -> u32 {
        if self.fits(words, tracks, 1) {
            tracks
        } else {
            (words.saturating_sub(OVERHEAD) << 8) / self.cost.max(1)
        }
    }
}
