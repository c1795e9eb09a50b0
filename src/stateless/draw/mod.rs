//! Groups to packets.

mod pass;
mod stage;
pub mod stamp;
mod thinning;

use super::{
    Moment, Stateless,
    groups::Instant,
    part::{Part, Table, parts},
    schedule::Parent,
};
use crate::{
    draw::{Drawn, Flush, Projection, View},
    gpu::{Link, OtFrame, PrimitiveArena, Target},
    gte::{Mixer, Transform},
    machine::Machine,
};
use pass::Pass;
use stage::Stage;

impl<const D: usize, const EFFECTS: usize> Stateless<D, EFFECTS> {
    /// Draws the effect as it is at `moment` into `frame`, with packets from `words`.
    ///
    /// When `words` runs out it stops, and leaves a valid chain. It uses the GTE, in 2D too, and puts back
    /// all that it changes there.
    pub fn draw<'f, const N: usize>(
        &self,
        moment: impl Into<Moment>,
        view: &View<'_, impl Projection<D>>,
        frame: &mut OtFrame<'f, N>,
        words: &mut PrimitiveArena<'f, u32>,
    ) -> Drawn {
        frame.as_target(words, |target| self.draw_into(moment, view, target))
    }

    /// [`draw`](Self::draw), into a game's own table and buffer.
    pub fn draw_into(
        &self,
        moment: impl Into<Moment>,
        view: &View<'_, impl Projection<D>>,
        target: &mut Target<'_>,
    ) -> Drawn {
        paint(&self.tables, &moment.into(), view, target, None)
    }

    /// Draws the effect as it is at `moment` on `display`, within the limits of
    /// [`ParticleSystem::draw_on`](crate::ParticleSystem::draw_on).
    #[cfg(feature = "embedded-graphics")]
    pub fn draw_on<T>(
        &self,
        moment: impl Into<Moment>,
        view: &View<'_, impl Projection<D>>,
        display: &mut T,
    ) -> Result<Drawn, T::Error>
    where
        T: embedded_graphics::prelude::DrawTarget<
                Color: From<embedded_graphics::pixelcolor::Rgb888>,
            >,
    {
        let moment = Moment { sorted: false, ..moment.into() };
        crate::draw::embedded::direct(display, |target, flush| {
            paint(&self.tables, &moment, view, target, Some(flush))
        })
    }
}

/// Draws into `target`, which is emptied into `flush` after each run if there is one.
#[inline(never)]
pub fn paint<const D: usize>(
    tables: &[Table],
    moment: &Moment,
    view: &View<'_, impl Projection<D>>,
    target: &mut Target<'_>,
    mut flush: Option<Flush<'_>>,
) -> Drawn {
    // No track may get over 2^13 of the GTE's units from its group's middle.
    let finest = 13 - parts(tables).fold(7, |most, part| most.max(part.motion.extent_bits));
    let mut transform = Transform::default();
    let view = &view.common;
    let stage = &mut Stage::blank();
    stage.set::<D>((view, moment), target, finest, &mut transform);
    stage.is_whole &= flush.is_none();
    // An effect that wraps has no other parts.
    if let Some(wraps) = parts(tables).next().and_then(|part| part.motion.wraps.as_ref()) {
        stage.wrap::<D>((view, moment), wraps, &mut transform);
    }
    let (m, time) = (&Machine::new(), moment.time.to_bits());
    let instant = Instant { m, tables, time, seed: moment.seed, origin: stage.origin };
    Mixer::lend(
        &transform,
        #[inline(always)]
        |mixer| {
            // What is added to a slot last is drawn first.
            for Table { part, samples } in tables.iter().rev() {
                let Some(part @ Part { stamp: Some(stamp), motion, .. }) = part else { continue };
                let method = stage.begin::<D>((view, moment), (motion, stamp), target);
                let (flush, waiting) = (flush.as_mut().map(|it| *it as Flush<'_>), [0; 2]);
                let mut pass = Pass::<D> {
                    stage,
                    m,
                    mixer,
                    view,
                    moment,
                    target,
                    flush,
                    samples,
                    part,
                    stamp,
                    method,
                    waiting,
                };
                // Most flows have about 17 groups, and more would pass 4 KiB of stack. Sub-emitters need some for themselves, and nested ones more.
                match part.schedule.parent {
                    Some(Parent { index: 1.., .. }) => pass.draw_all::<4>(&instant),
                    Some(_) => pass.draw_all::<12>(&instant),
                    None => pass.draw_all::<17>(&instant),
                }
            }
        },
    );
    let (start, [all, culled, dropped]) = (target.used, stage.counts.map(|count| count as usize));
    target.used = target.word_of(Link::of_header(stage.job.canvas.out));
    Drawn { drawn: all - culled - dropped, culled, dropped, words: target.used - start }
}
