//! Drawing a system.

#![allow(unsafe_code)]

use super::{
    memory::{Parts, Storage},
    particle_system::ParticleSystem,
};
use crate::{
    draw::{Drawn, Flush, Painter, Projection, View, canvas, view::Common},
    engine::{Emitter, Loaded, State, fallen::Fallen, loaded},
    gpu::{OtFrame, PrimitiveArena, Target},
    kernel::{
        SURVEY,
        data::{
            Slot,
            draw_flags::{BETWEEN, BLIND},
        },
    },
    stream::Stream,
};
use core::mem::MaybeUninit;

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
    if ledger.counts.live == 0 && ledger.first_fallen == Fallen::LAST {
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
            let rungs = &mut [MaybeUninit::uninit(); _];
            let painter = &mut Painter::new(
                (canvas, rungs, view, gte),
                (target, flush),
                (&world.clock, parts.slots, parts.spare),
            );
            for layer in 0..ledger.layer_count {
                for chunk in emitters.chunks(32) {
                    let candidates = view.only.map_or(!0, |only| family_of(chunk, only.0));
                    let which = [loaded::group(world.scene, layer), candidates, world.clock.ticks];
                    // SAFETY: an emitter starts with its stream, and the GTE is set up for the canvas.
                    let mut seen = unsafe {
                        canvas::survey(
                            SURVEY[D - 2],
                            (painter.canvas, gte),
                            (chunk, Stream::<D>::SIGHTED),
                            which,
                        )
                    };
                    if painter.canvas.flags & BLIND != 0 {
                        (seen, painter.canvas.culled) = (0, painter.canvas.total);
                    } else if painter.canvas.flags & BETWEEN != 0 {
                        paint_between(
                            painter,
                            (chunk, parts.effects, parts.slots),
                            core::mem::take(&mut seen),
                            which,
                        );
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

/// Draws the streams that are `seen` with the particles that died in the last tick, and those of the `candidates` that have no others.
#[inline(never)]
fn paint_between<'a, const D: usize>(
    painter: &mut Painter<'_, '_, D>,
    (emitters, effects, slots): (&[Emitter<'a, D>], &[Option<Loaded<'a, D>>], &[Slot<D>]),
    seen: u32,
    [group, candidates, _]: [u32; 3],
) {
    for (index, emitter @ Emitter { stream, tag, outfit, .. }) in emitters.iter().enumerate() {
        let is_left = emitter.fallen.list.len() != 0
            && stream.particles.len() == 0
            && stream.outline.group == group;
        if (if is_left { candidates } else { seen }) >> index & 1 != 0
            && let Some(Some(Loaded { program, .. })) = effects.get(tag.effect.index())
        {
            // One that keeps its own time is not drawn as far back as the view is.
            let is_in_step = (stream.pace, stream.ahead) == (256, 0) && !program.effect.is_swing();
            let particles = if is_in_step { emitter.with_fallen(slots) } else { stream.particles };
            painter.canvas.total += (particles.len() - stream.particles.len()) as u32;
            painter.paint_any((stream, &particles), program, outfit);
        }
    }
}

/// A bit for each emitter that is of this family.
#[inline(never)]
fn family_of<const D: usize>(emitters: &[Emitter<'_, D>], family: u32) -> u32 {
    emitters.iter().rfold(0, |bits, it| bits << 1 | u32::from(it.tag.family == family))
}
