//! A model of what a frame costs. Its figures were fitted to the emulator's, and the benchmark holds them to that.

use super::{emitter::Emitter, loaded::Loaded, sleep::Eyes};
use crate::{
    effect::{Effect, Force, Geometry, Look, Region, TrailLook},
    gpu::Blend,
    math::scalar,
    stream::Fields,
};

/// What one tick and one draw take, or may take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Cost {
    /// The CPU's cycles. An NTSC frame has 566,100.
    pub cycles: u32,
    /// The pixels that the GPU fills, with those that are blended counted one and a half times.
    pub fill: u32,
}

impl Cost {
    /// Sets the fields of these names.
    pub const fn new(cycles: u32, fill: u32) -> Self {
        Self { cycles, fill }
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, each: Self, count: u32) {
        self.cycles = self.cycles.saturating_add(scalar::product(each.cycles, count));
        self.fill = self.fill.saturating_add(scalar::product(each.fill, count));
    }
}

/// The cycles of a frame with anything alive in it.
pub const FRAME: u32 = 9160;
/// Those for a stream that has only to be passed over, and for making any births in one.
pub const IDLE: u32 = 60;
pub const LITTER: u32 = 3430;
/// Those for setting a stream up, which is done even if none of its births are allowed.
pub const OPENING: u32 = 5000;

/// What one stream's share of a frame is made of, in cycles.
#[derive(Clone, Copy, Debug)]
pub struct Price {
    /// For having any particles.
    pub stream: u32,
    pub birth: u32,
    /// To step and draw one.
    pub particle: u32,
}

impl Price {
    pub const UNKNOWN: Self = Self { stream: 0, birth: 0, particle: 0 };

    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn of<const D: usize>(loaded: &Loaded<'_, D>, is_posed: bool) -> Self {
        let (effect, stream) = (loaded.program.effect, &loaded.template);
        let when = |is_so: bool, cycles: u32| if is_so { cycles } else { 0 };
        let look = match (effect.shape(), effect.look) {
            (Some(Geometry::Ring(ring)), _) => 226 + 288 * u32::from(ring.segments),
            (Some(Geometry::Beam(beam)), _) => {
                2810 + 361 * u32::from(beam.segments + beam.forks * (2 + beam.segments / 3))
            }
            (Some(Geometry::Swing { .. }), _) => 1570,
            (Some(Geometry::Shards), _) => 376,
            (Some(Geometry::Flash), _) => 641,
            (Some(_), _) => 502,
            (_, Look::Hidden) => 0,
            (_, Look::Dot) => 78,
            (_, Look::Rect | Look::Sprite(_)) => 144,
            (_, Look::Streak(_)) => 154,
            (_, Look::Quad(_)) => 131,
        };
        let trail = u32::from(effect.trail)
            * match effect.trail_look {
                TrailLook::Hidden => 10,
                TrailLook::Line => 82,
                _ => 239,
            };
        let fields = effect.forces.iter().filter(|force| force.is_field()).count() as u32
            + stream.forces.count_ones()
            + u32::from(stream.has_speed_limit);
        let is_fused = fields != 0 && stream.whole_tick.is_some();
        let passes = fields - u32::from(is_fused);
        // A lone field is turned and scaled once, and any others in each tick.
        let is_reposed = is_posed && matches!(stream.fields, Fields::Any);
        let orbits = effect.forces.iter().any(|force| matches!(force, Force::Orbit { .. }));
        let shapes = when(stream.needs_sweep, stream.colliders.count_ones().max(1));
        let has_subs = !effect.sub_emitters.is_empty();
        Self {
            stream: 1710
                + 283 * (passes + shapes)
                + when(is_reposed, 4550 * fields)
                + when(effect.shape().is_some(), 2020)
                + when(has_subs, 207)
                + when(effect.trail != 0 || effect.local, 2720),
            birth: 280
                + when(effect.region != Region::Point, 253)
                + when(is_posed, 261)
                + when(has_subs, 1100)
                + when(matches!(effect.geometry, Some(Geometry::Shards)), 2860),
            particle: 82
                + look
                + trail
                + 198 * passes
                + when(is_fused, 57)
                + 92 * shapes
                + when(orbits, 178)
                + when(effect.soft_alpha.is_some(), 84),
        }
    }
}

impl<const D: usize> Loaded<'_, D> {
    /// That of a stream that is turned or scaled, or of any other. It is worked out only for a system that has a budget.
    #[inline(always)]
    pub fn price(&mut self, is_posed: bool) -> Price {
        let which = usize::from(is_posed);
        if self.prices[which].stream == 0 {
            self.prices[which] = Price::of(self, is_posed);
        }
        self.prices[which]
    }
}

impl<const D: usize> Emitter<'_, D> {
    /// The pixels that one of its particles fills in the middle of its life. With no eyes, a unit is a pixel.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn fill(&self, loaded: &Loaded<'_, D>, eyes: &Eyes<D>) -> u32 {
        const SCREEN: u32 = 320 * 240;
        let effect: &Effect<'_> = loaded.program.effect;
        let units =
            scalar::mul(loaded.program.sizes.greatest >> 16, self.stream.pose.scale) as u32 * 3 / 4;
        let side = eyes
            .distance(&self.stream)
            .filter(|_| D == 3)
            .map_or(units, |distance| units.min(0xFFFF) * eyes.focal.min(0xFFFF) / distance.max(1));
        let side = side.clamp(1, 320);
        let pixels = match (effect.geometry, effect.look) {
            (Some(Geometry::Flash), _) => SCREEN,
            (Some(Geometry::Beam(_)), _) => 160 * side,
            (Some(Geometry::Swing { .. }), _) => 600,
            (_, Look::Hidden) => 0,
            (_, Look::Dot) => 1,
            (_, Look::Streak(_)) => 8,
            (_, Look::Sprite(sprite)) => {
                u32::from(sprite.shown_size().0) * u32::from(sprite.shown_size().1)
            }
            _ => (side * side).min(SCREEN),
        } + u32::from(effect.trail)
            * if effect.trail_look == TrailLook::Ribbon { 3 * side } else { 3 };
        pixels
            * if effect.soft_alpha.is_some() {
                6
            } else {
                2 + u32::from(effect.blend != Blend::Opaque)
            }
            / 2
    }
}

/// The most words that one particle's packets take, unless they are cut.
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn words<const D: usize>(effect: &Effect<'_>) -> usize {
    // In 3D each node may be alone in its slot, with our mode before it and the game's after.
    let node = |words: usize| words + if D == 3 { 4 } else { 0 };
    let (is_textured, segments) =
        (effect.look.sprite().is_some(), usize::from(effect.trail.saturating_sub(1)));
    let strip = |quads: u8| usize::from(quads) * node(if is_textured { 13 } else { 9 });
    let head = match (effect.shape(), effect.look) {
        (Some(Geometry::Ring(ring)), _) => strip(ring.segments),
        (Some(Geometry::Beam(beam)), _) => {
            strip(beam.segments + 1 + beam.forks * beam.segments.div_ceil(3))
        }
        (Some(Geometry::Swing { .. }), _) => strip(4),
        (Some(_), _) | (_, Look::Quad(_)) => {
            node(if effect.soft_alpha.is_some() { 20 } else { 10 })
        }
        (_, Look::Hidden) => 0,
        (_, Look::Dot) => node(3),
        (_, Look::Rect) => node(4),
        _ => node(5),
    };
    let trail = match effect.trail_look {
        TrailLook::Hidden => 0,
        TrailLook::Line => 2 * segments + segments.div_ceil(5) * node(4),
        _ => segments * node(13),
    };
    // In a buffer that may fill, each head follows its own trail, and the two may need different modes.
    head + trail + if D == 2 && head != 0 && trail != 0 { 4 } else { 0 }
}
