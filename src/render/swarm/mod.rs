//! Stateless effects to packets.
//!
//! For each track the GTE first mixes its place and velocity with what its group shares, and then projects
//! that. A mask between the two wraps it. 2D is the same, at a depth where a unit is a pixel.
//!
//! `painter` works out what those loops read. They either stamp small primitives straight into shared
//! nodes, for `stamps`, or leave spots on the screen for `spots` to draw.

#[cfg(target_os = "psx")]
mod mips;
mod painter;
#[cfg(not(target_os = "psx"))]
mod portable;
mod spots;
mod stamps;
mod thinning;

#[cfg(target_os = "psx")]
use mips as loops;
#[cfg(not(target_os = "psx"))]
use portable as loops;

use super::{
    Drawn, Projection, View,
    lens::{Depth, Lens},
};
use crate::{
    Camera, Look, Moment, OtFrame, PrimitiveArena, Rotation, Stateless, Target,
    gte::{Framing, Gte, Transform},
    math::Raw,
    stateless::{groups::Groups, part::Part},
};
use painter::Painter;
use thinning::Tracks;

/// Where primitives go.
pub(super) enum Canvas<'c, 't> {
    Table(&'c mut Target<'t>),
    /// Each goes to a function, in the order that it is made.
    #[cfg(feature = "embedded-graphics")]
    Direct(&'c mut dyn FnMut(&[u32])),
}

impl<'t> Canvas<'_, 't> {
    #[inline(always)]
    fn table(&mut self) -> Option<&mut Target<'t>> {
        match self {
            Self::Table(target) => Some(target),
            #[cfg(feature = "embedded-graphics")]
            Self::Direct(_) => None,
        }
    }

    fn lend(&mut self) -> Canvas<'_, 't> {
        match self {
            Self::Table(target) => Canvas::Table(target),
            #[cfg(feature = "embedded-graphics")]
            Self::Direct(draw) => Canvas::Direct(*draw),
        }
    }
}

/// What the loops read that a whole part shares. Lengths are in the GTE's units, and pairs of pixels are
/// packed as the GPU has them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Spray {
    /// A position is `offset + (velocity * flight + place * weight) / 4096`, masked.
    weight: i32,
    masks: [u32; 3],
    /// Minus the least pixel that is drawn, and the greatest.
    bounds: [u32; 2],
    /// The least depth that is drawn, and how many more are.
    depths: [u32; 2],
    /// A sprite's size word.
    size: u32,
    /// From the GTE's size to pixels, and the least and greatest side.
    size_shift: u32,
    sides: [u32; 2],
    /// For the streaks being stamped, what takes a head to its tail: x and y packed, z, and flight.
    tail: [i32; 3],
}

/// What the loops read that is one group's own.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
struct Pose {
    offset: [i32; 3],
    flight: i32,
    command: u32,
    /// A sprite's texel word; or for a rect or a quad, the GTE's DQA.
    detail: u32,
}

/// The primitives that can share a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stamp {
    Dot,
    /// A sprite of 8 or 16 texels a side.
    Fixed,
    /// A sprite of any other size.
    Odd,
    /// A rect.
    Scaled,
    Streak,
    /// A streak that fades to black.
    FadingStreak,
}

impl Stamp {
    const fn words(self) -> usize {
        match self {
            Self::Dot => 2,
            Self::Fixed | Self::Scaled | Self::Streak => 3,
            Self::Odd | Self::FadingStreak => 4,
        }
    }

    /// The payload of a full node.
    const fn node_words(self) -> usize {
        crate::gpu::MAX_NODE_WORDS / self.words() * self.words()
    }
}

/// What a loop stamped.
struct Stamped {
    /// The words that it took. The last node's header is among them but not written, and that node may be
    /// empty.
    words: usize,
    last_node: usize,
    culled: usize,
}

/// Where a particle is on the screen.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
struct Spot {
    xy: u32,
    depth: u32,
    size: u32,
    /// What was projected: x and y, and z.
    input: [u32; 2],
}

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
        draw_into(&self.parts, &moment.into(), view, target)
    }
}

pub fn draw_into<const D: usize>(
    parts: &[Option<Part>],
    moment: &Moment,
    view: &View<'_, impl Projection<D>>,
    target: &mut Target<'_>,
) -> Drawn {
    let start = target.used();
    let drawn = paint(parts, moment, view, Canvas::Table(target));
    Drawn { words: target.used() - start, ..drawn }
}

/// The distance in 2D at which the GTE makes a pixel of one of its units.
const FLAT_FOCAL: i32 = 256;

#[inline(never)]
pub(super) fn paint<const D: usize>(
    parts: &[Option<Part>],
    moment: &Moment,
    view: &View<'_, impl Projection<D>>,
    mut canvas: Canvas<'_, '_>,
) -> Drawn {
    // No track may get over 2^13 of the GTE's units from its group's middle.
    let finest = 13 - parts.iter().flatten().fold(7, |most, part| most.max(part.extent_bits));
    let slots = canvas.table().map_or(1, |target| target.entries.len());
    let mut lens = Lens::of_screen(&view.common);
    let (camera, transform) = match view.projection.split() {
        Ok(camera) => (*camera, lens.focus(camera, slots, finest)),
        Err((scroll, slot)) => {
            // Any finer, and the GTE's 16 bits would not span the GPU's 11.
            let fine = finest.min(4);
            let (focal, depth) = (FLAT_FOCAL, FLAT_FOCAL << fine);
            let (near, far, fade_from) = (depth, depth, depth);
            lens.slot = slot.into();
            lens.depth =
                Depth { input_shift: 16 - fine, focal, near, far, fade_from, ..lens.depth };
            let center = lens.corner().map(|pixel| pixel.clamp(-4096, 4096) << 16);
            let rotation = Rotation([[4096, 0, 0], [0, 4096, 0], [0; 3]]);
            let mut camera = Camera::with(rotation, Raw::<2>::of(scroll).vector());
            camera.residual.z = crate::Fx::from_bits(FLAT_FOCAL << 16);
            let framing = Framing { center, ..Framing::default() };
            (camera, Transform { rotation, focal: focal as u16, framing })
        }
    };
    let groups = Groups { parts, time: moment.time.to_bits(), seed: moment.seed };
    let mut drawn = Drawn::default();
    Gte::lend(&transform, |gte| {
        gte.with_mixer(|| {
            // What is added to a slot last is drawn first.
            for part in
                parts.iter().rev().flatten().filter(|part| part.looks.style.look != Look::Hidden)
            {
                let scene =
                    painter::Scene { lens: &lens, camera: &camera, gte, moment, is_flat: D == 2 };
                let mut painter =
                    Painter::new(scene, transform.framing.center, part, canvas.lend(), drawn);
                groups.each(part, 0, &mut |batch| painter.paint(batch));
                drawn = painter.drawn;
            }
        })
    });
    drawn
}
