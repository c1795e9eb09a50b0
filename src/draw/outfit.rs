//! The code that draws a stream.

use super::{painter::Painter, pass::Pass, tints::OwnLooks};
use crate::kernel::{
    LookKernel,
    data::{
        Slot,
        draw_flags::{NOT_PLAIN, SHADES, SOFT, TINTED},
    },
};

/// Draws a particle that a kernel has set aside, in the canvas.
pub type DrawAside<const D: usize> = fn(&mut Painter<'_, '_, D>, &Pass<'_, D>, &Slot<D>);
/// Draws a whole stream, which usually means setting something up and then running its kernel.
pub type DrawStream<const D: usize> = fn(&mut Painter<'_, '_, D>, &Pass<'_, D>);

/// One look's code.
#[derive(Clone, Copy)]
pub struct Painters<const D: usize> {
    pub any: LookKernel,
    /// For a stream that has none of these flags, if the buffer is sure to hold it.
    pub plain: LookKernel,
    pub not_plain: u32,
    /// In place of that, for one that has [`SHADES`].
    pub tinted: LookKernel,
    /// Those flags if that is another kernel, and otherwise none.
    left_to_tinted: u32,
    /// The most that a head then takes.
    pub bytes: u32,
    pub aside: Option<DrawAside<D>>,
    pub whole: Option<DrawStream<D>>,
}

impl<const D: usize> Painters<D> {
    /// With one kernel for all streams. It takes its tint from the canvas.
    pub const fn of(kernels: [LookKernel; 2]) -> Self {
        Self {
            any: kernels[D - 2],
            plain: kernels[D - 2],
            not_plain: TINTED,
            tinted: kernels[D - 2],
            left_to_tinted: 0,
            // A quad and the game's mode, or a sprite and two modes.
            bytes: 48,
            aside: None,
            whole: None,
        }
    }

    pub const fn plain(self, kernels: [LookKernel; 2]) -> Self {
        let plain = self.special(kernels);
        Self { plain, tinted: plain, not_plain: NOT_PLAIN, ..self }
    }

    /// After [`plain`](Self::plain), if its kernel can neither tint nor fade.
    pub const fn tinted(self, kernels: [LookKernel; 2]) -> Self {
        Self { tinted: self.special(kernels), left_to_tinted: SHADES, ..self }
    }

    /// A microcontroller draws on a display, where no stream is plain, and has little flash.
    const fn special(&self, kernels: [LookKernel; 2]) -> LookKernel {
        if cfg!(target_os = "none") { self.any } else { kernels[D - 2] }
    }

    /// The flags of which other streams must have some or none, as a stream with these `flags` does, to share its kernel.
    #[inline(always)]
    pub fn deciding(&self, of_view: u32, flags: u32) -> u32 {
        if of_view & self.not_plain != 0 {
            0
        } else {
            self.not_plain
                | if flags & (self.not_plain | SHADES) == 0 { self.left_to_tinted } else { 0 }
        }
    }

    /// The kernel for a stream that is plain but for a light.
    #[inline(always)]
    pub fn lit(&self) -> LookKernel {
        if self.left_to_tinted == 0 { self.any } else { self.tinted }
    }

    /// The kernel for a plain stream with these flags.
    #[inline(always)]
    pub fn plain_for(&self, flags: u32) -> LookKernel {
        if flags & SHADES == 0 { self.plain } else { self.tinted }
    }

    /// [`plain`](Self::plain), for a kernel that leaves tints and fades to the one for any stream.
    pub const fn light(self, kernels: [LookKernel; 2]) -> Self {
        Self { not_plain: NOT_PLAIN | SHADES, ..self.plain(kernels) }
    }

    /// [`plain`](Self::plain), for a kernel that draws the two quads of soft alpha.
    pub const fn soft(self, kernels: [LookKernel; 2]) -> Self {
        Self { not_plain: NOT_PLAIN & !SOFT, bytes: 88, ..self.plain(kernels) }
    }

    pub const fn aside(self, aside: DrawAside<D>) -> Self {
        Self { aside: Some(aside), ..self }
    }

    pub const fn whole(self, whole: DrawStream<D>) -> Self {
        Self { whole: Some(whole), ..self }
    }
}

/// All of one stream's.
#[derive(Clone, Copy)]
pub struct Outfit<const D: usize> {
    pub heads: Option<&'static Painters<D>>,
    pub trails: Option<&'static Painters<D>>,
    pub own_looks: Option<OwnLooks<D>>,
}

impl<const D: usize> Outfit<D> {
    pub const NONE: Self = Self { heads: None, trails: None, own_looks: None };
}
