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
mod trail;
mod view;

pub use camera::Camera;
pub use lens::{Projector, ScreenPoint};
pub use view::{Drawn, Flat, Light, Projection, View, Viewport};

use crate::{
    Look, Memory, OtFrame, ParticleSystem, PrimitiveArena, Target,
    system::{
        Source,
        slots::{At, Slot},
    },
};
use brush::Brush;
use lens::Lens;
use sink::Sink;

impl<'a, const D: usize, A: Copy + 'a, M: Memory<'a, D, A>> ParticleSystem<'a, D, M, A> {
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
        let drawn = self.paint(view, slots, &mut Sink::table(target, view.common.keep_mode, D == 3));
        Drawn { words: target.used() - start, ..drawn }
    }

    #[inline(never)]
    fn paint(&self, view: &View<'_, impl Projection<D>>, depth_slots: usize, sink: &mut Sink<'_, '_>) -> Drawn {
        let mut drawn = Drawn::default();
        if self.counts().live == 0 {
            return drawn;
        }
        let mut lens = None;
        let lens = lens.insert(Lens::new(view, depth_slots));
        for (layer, material) in self.materials() {
            for source in self.sources() {
                let stream = source.stream;
                let wanted = view.common.only.is_none_or(|emitter| emitter.0 == stream.family);
                if stream.layer == layer && stream.scene == self.scene() && wanted && stream.particles.len() != 0 {
                    match Brush::new(&view.common, lens, &source, material) {
                        Some(brush) => paint_stream(&brush, &source, self.slots(), sink, &mut drawn),
                        None => drawn.culled += stream.particles.len(),
                    }
                }
            }
        }
        sink.finish();
        drawn
    }
}

#[inline(never)]
fn paint_stream<const D: usize, A>(
    brush: &Brush<'_, D>,
    source: &Source<'_, '_, D, A>,
    slots: &[Slot<D>],
    sink: &mut Sink<'_, '_>,
    drawn: &mut Drawn,
) {
    let list = source.stream.particles;
    let (mut culled, mut dropped) = (0, 0);
    // Between ticks, the newest particles may not have been born yet.
    let grown = if brush.back == 0 { list.len() } else { list.len().saturating_sub(source.stream.newborns) };
    let mut paint = |at: At, sink: &mut Sink<'_, '_>, young: bool| {
        let shown = !sink.is_full() && particle::paint(brush, source, at.of(slots), young, sink);
        dropped += usize::from(sink.is_full());
        culled += usize::from(!shown && !sink.is_full());
        at.of(slots).next()
    };

    #[cfg(target_os = "psx")]
    let (mut cursor, done, quickly_culled) = mips::paint(brush, source, slots, grown, sink, &mut paint);
    #[cfg(not(target_os = "psx"))]
    let (mut cursor, done, quickly_culled) = (list.head(), 0, 0);

    for index in done..list.len() {
        let Some(at) = cursor else { break };
        cursor = paint(at, sink, index >= grown);
    }
    if brush.look != Look::Hidden || brush.has_trail {
        culled += quickly_culled;
        drawn.culled += culled;
        drawn.dropped += dropped;
        drawn.drawn += list.len() - culled - dropped;
    }
}
