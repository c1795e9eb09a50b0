//! Particles to packets.
//!
//! For each stream, `brush` works out what its particles share. `particle` and `trail` then draw any
//! one of them, and `sink` links the packets. On the console the loops in `mips` do the same for the
//! common looks, and hand back any particle that is out of the ordinary.

mod brush;
mod camera;
#[cfg(feature = "embedded-graphics")]
mod embedded;
mod lens;
#[cfg(target_os = "psx")]
mod mips;
mod particle;
mod sink;
pub(crate) mod swarm;
mod trail;
mod view;

pub use camera::Camera;
pub use lens::{Projector, ScreenPoint};
pub use view::{Drawn, Flat, Light, Projection, View, Viewport};

use crate::{
    Look, OtFrame, ParticleSystem, PrimitiveArena, Storage, Target, TrailLook,
    system::{
        Source,
        slots::{At, Slot},
        style::Style,
    },
};
use brush::Brush;
use lens::Lens;
use sink::Sink;

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A>> ParticleSystem<'a, D, M, A> {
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
        let (start, slots) = (target.used(), target.entries.len());
        let drawn = self.paint(view, slots, &mut Sink::table(target, view.common.keep_mode));
        Drawn { words: target.used() - start, ..drawn }
    }

    #[inline(never)]
    fn paint(
        &self,
        view: &View<'_, impl Projection<D>>,
        depth_slots: usize,
        sink: &mut Sink<'_, '_>,
    ) -> Drawn {
        let mut drawn = Drawn::default();
        if self.counts().live == 0 {
            return drawn;
        }
        Lens::with(
            view,
            depth_slots,
            #[inline(always)]
            |lens| {
                for (layer, material) in self.materials() {
                    for source in self.sources() {
                        let stream = source.stream;
                        let wanted =
                            view.common.only.is_none_or(|emitter| emitter.0 == stream.family);
                        if stream.layer == layer
                            && stream.scene == self.scene()
                            && wanted
                            && stream.particles.len() != 0
                        {
                            let own;
                            let mut style = &source.program.looks.style;
                            if stream.has_own_style {
                                own = Style::of_stream(&source, material);
                                style = &own;
                            }
                            paint_stream(lens, &source, style, self.slots(), sink, &mut drawn);
                        }
                    }
                }
            },
        );
        sink.finish();
        drawn
    }
}

#[inline(never)]
fn paint_stream<const D: usize, A>(
    lens: &Lens<'_>,
    source: &Source<'_, '_, D, A>,
    style: &Style,
    slots: &[Slot<D>],
    sink: &mut Sink<'_, '_>,
    drawn: &mut Drawn,
) {
    let stream = source.stream;
    if matches!(style.look, Look::Hidden) && !style.has_trail {
        return;
    }
    let list = stream.particles;
    let Some(brush) = Brush::new(lens, style, source) else { return drawn.culled += list.len() };
    let mut run = Run { source, slots, next: list.head(), left: list.len(), culled: 0, dropped: 0 };
    // On every machine, so that all give the same packets even if nothing is in view.
    if let (Some(mode), Some(linker)) = (brush.loop_mode(), sink.linker()) {
        if D == 2 { linker.open_chain(brush.slot(0), mode) } else { linker.begin_run(mode) }
    }
    #[cfg(target_os = "psx")]
    mips::paint(&brush, &mut run, sink);
    if run.left != 0 {
        run.plainly(&brush, sink, usize::MAX);
    }
    drawn.culled += run.culled;
    drawn.dropped += run.dropped;
    drawn.drawn += list.len() - run.culled - run.dropped;
}

/// How far the drawing of a stream has got.
struct Run<'r, 's, 'a, const D: usize, A> {
    source: &'r Source<'s, 'a, D, A>,
    slots: &'r [Slot<D>],
    next: Option<At>,
    /// How many there are from `next` on, or more while a loop in `mips` is under way.
    left: usize,
    culled: usize,
    dropped: usize,
}

impl<const D: usize, A> Run<'_, '_, '_, D, A> {
    /// Draws up to `count` particles in Rust.
    #[inline(never)]
    fn plainly(&mut self, brush: &Brush<'_, D>, sink: &mut Sink<'_, '_>, count: usize) {
        let count = count.min(self.left);
        // Trails go in a pass of their own, so that each of the two loops fits the cache.
        let trails = brush.style.has_trail.then(|| match self.source.program.effect.trail_look {
            TrailLook::Ribbon => self.pass::<{ particle::RIBBON }>(brush, sink, count),
            _ => self.pass::<{ particle::LINE }>(brush, sink, count),
        });
        let heads = match brush.style.look {
            Look::Hidden => None,
            Look::Streak(_) => Some(self.pass::<{ particle::STREAK }>(brush, sink, count)),
            Look::Sprite(_) => Some(self.pass::<{ particle::SPRITE }>(brush, sink, count)),
            Look::Quad(_) => Some(self.pass::<{ particle::QUAD }>(brush, sink, count)),
            Look::Dot | Look::Rect => Some(self.pass::<{ particle::FLAT }>(brush, sink, count)),
        };
        let Some(Pass { next, shown, tried }) = heads.or(trails) else { return };
        (self.next, self.left) = (next, self.left - count);
        self.culled += tried - shown;
        self.dropped += count - tried;
    }

    #[inline(never)]
    fn pass<const KIND: u8>(
        &self,
        brush: &Brush<'_, D>,
        sink: &mut Sink<'_, '_>,
        count: usize,
    ) -> Pass {
        let mut pass = Pass { next: self.next, shown: 0, tried: 0 };
        while let Some(at) = pass.next.filter(|_| pass.tried < count && !sink.is_full()) {
            let slot = at.of(self.slots);
            // Otherwise all that is read through these would be copied to the stack before the loop.
            let (brush, source) =
                (core::hint::black_box(brush), core::hint::black_box(self.source));
            let young = self.left - pass.tried <= source.stream.newborns;
            let shown = particle::paint::<KIND, D, A>(brush, source, slot, young, sink);
            if !sink.is_full() {
                pass = Pass {
                    next: slot.next(),
                    shown: pass.shown + usize::from(shown),
                    tried: pass.tried + 1,
                };
            }
        }
        pass
    }
}

#[derive(Clone, Copy)]
struct Pass {
    next: Option<At>,
    shown: usize,
    /// Those that did not run out of packet space.
    tried: usize,
}
