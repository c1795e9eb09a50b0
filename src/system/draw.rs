//! Drawing a system.

use super::{
    emitter::Emitter,
    engine::State,
    memory::{Parts, Storage},
    particle_system::ParticleSystem,
};
use crate::{
    draw::{Drawn, Flush, Lens, Painter, Projection, View},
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
        paint(&self.state, &self.memory.parts(), view, target, None)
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
            paint(&self.state, &self.memory.parts(), view, target, Some(flush))
        })
    }
}

#[inline(never)]
fn paint<'a, const D: usize, A>(
    State { world, ledger, used, .. }: &State<'a, D>,
    parts: &Parts<'_, 'a, D, A>,
    view: &View<'_, impl Projection<D>>,
    target: &mut Target<'_>,
    flush: Option<Flush<'_>>,
) -> Drawn {
    if ledger.counts.live == 0 {
        return Drawn::default();
    }
    Lens::with(
        view,
        target.entries.len(),
        #[inline(always)]
        |lens, gte| {
            let flush = flush.map(|flush| flush as Flush<'_>);
            let painter = &mut Painter::new(
                (lens, gte),
                (target, flush),
                (&world.clock, parts.slots, parts.spare),
            );
            for layer in ledger.ids() {
                for Emitter { stream, tag, .. } in parts.emitters.get(..*used).unwrap_or_default() {
                    if stream.particles.len() != 0
                        && (tag.layer, tag.scene) == (layer, world.scene)
                        && view.common.only.is_none_or(|emitter| emitter.0 == tag.family)
                        && let Some(Some(loaded)) = parts.effects.get(tag.effect.index())
                    {
                        painter.paint(stream, &loaded.program, &loaded.own_looks);
                    }
                }
            }
            painter.finish()
        },
    )
}
