//! Drawing a system.

use super::{
    memory::{Parts, Storage},
    particle_system::ParticleSystem,
};
use crate::{
    draw::{Drawn, Flush, Projection, View, view::Common},
    engine::picture::{self, Subject},
    gpu::{OtFrame, PrimitiveArena, Target},
};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    /// Draws the current scene into `frame`, with packets from `words`.
    ///
    /// Layers are drawn in the order that they were added. When `words` runs out it stops, and leaves
    /// a valid chain. A 3D system uses the GTE, and puts back all that it changes there.
    pub fn draw<'f, const N: usize>(
        &self,
        view: &View<'_, impl Projection<D>>,
        frame: &mut OtFrame<'f, N>,
        words: &mut PrimitiveArena<'f, u32>,
    ) -> Drawn {
        frame.as_target(words, |target| self.draw_into(view, target))
    }

    /// [`draw`](Self::draw), into a game's own table and buffer.
    pub fn draw_into(&self, view: &View<'_, impl Projection<D>>, target: &mut Target<'_>) -> Drawn {
        self.paint(&view.common, (target, None))
    }

    /// Draws the current scene on `display`.
    ///
    /// A `DrawTarget` cannot be read back, so nothing is blended. Nor is anything sorted by depth, and
    /// textured looks are flat shapes of their tint.
    #[cfg(feature = "embedded-graphics")]
    pub fn draw_on<T>(
        &self,
        view: &View<'_, impl Projection<D>>,
        display: &mut T,
    ) -> Result<Drawn, T::Error>
    where
        T: embedded_graphics::prelude::DrawTarget<
                Color: From<embedded_graphics::pixelcolor::Rgb888>,
            >,
    {
        crate::draw::embedded::direct(display, |target, flush| {
            self.paint(&view.common, (target, Some(flush)))
        })
    }

    #[inline(always)]
    fn paint(&self, view: &Common<'_>, onto: (&mut Target<'_>, Option<Flush<'_>>)) -> Drawn {
        let Parts { slots, effects, emitters, spare, .. } = self.memory.parts();
        picture::paint(&self.state, &Subject { slots, effects, emitters, spare }, view, onto)
    }
}
