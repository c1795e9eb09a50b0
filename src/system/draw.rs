//! Drawing a system.

#![allow(unsafe_code)]

use super::{
    memory::{Parts, Storage},
    particle_system::ParticleSystem,
};
use crate::{
    draw::{Drawn, Flush, Painter, Projection, View, canvas, view::Common},
    engine::{Emitter, State, loaded},
    gpu::{OtFrame, PrimitiveArena, Target},
    kernel::data::draw_flags::BLIND,
    stream::Stream,
};
use core::mem::offset_of;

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
        paint(&self.state, &self.memory.parts(), &view.common, target, None)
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
            paint(&self.state, &self.memory.parts(), &view.common, target, Some(flush))
        })
    }
}

#[inline(never)]
fn paint<'a, const D: usize, A>(
    State { world, ledger, used, .. }: &State<'a, D>,
    parts: &Parts<'_, 'a, D, A>,
    view: &Common<'_>,
    target: &mut Target<'_>,
    flush: Option<Flush<'_>>,
) -> Drawn {
    if ledger.counts.live == 0 {
        return Drawn::default();
    }
    let (canvas, emitters) =
        (&mut canvas::blank(), parts.emitters.get(..*used).unwrap_or_default());
    canvas::focus::<D>(canvas, &view.sight, target.entries.len(), canvas::FINEST);
    canvas::with_gte::<D, _>(
        canvas,
        &view.sight,
        #[inline(always)]
        |canvas, gte| {
            let flush = flush.map(|flush| flush as Flush<'_>);
            let painter = &mut Painter::new(
                (canvas, view, gte),
                (target, flush),
                (&world.clock, parts.slots, parts.spare),
            );
            for layer in 0..ledger.layer_count {
                for chunk in emitters.chunks(32) {
                    let candidates = view.only.map_or(!0, |only| family_of(chunk, only.0));
                    let which = [loaded::group(world.scene, layer), candidates, world.clock.ticks];
                    // SAFETY: an emitter starts with its stream, and the GTE is set up for the canvas.
                    let mut seen = unsafe {
                        canvas::survey::<D, _>(
                            (painter.canvas, gte),
                            (chunk, offset_of!(Stream<D>, outline) - 4),
                            which,
                        )
                    };
                    if painter.canvas.flags & BLIND != 0 {
                        (seen, painter.canvas.culled) = (0, painter.canvas.total);
                    }
                    let mut rest = chunk.iter();
                    while seen != 0
                        && let Some(Emitter { stream, tag, outfit, .. }) = rest.next()
                    {
                        if seen & 1 != 0
                            && let Some(Some(loaded)) = parts.effects.get(tag.effect.index())
                        {
                            painter.paint(stream, &loaded.program, outfit);
                        }
                        seen >>= 1;
                    }
                }
            }
            painter.finish()
        },
    )
}

/// A bit for each emitter that is of this family.
#[inline(never)]
fn family_of<const D: usize>(emitters: &[Emitter<'_, D>], family: u32) -> u32 {
    emitters.iter().rfold(0, |bits, it| bits << 1 | u32::from(it.tag.family == family))
}
