//! A model of what a frame costs. Its figures were fitted to the emulator's, and the benchmark holds them to that.

use super::{emitter::Emitter, loaded::Loaded, sleep::Eyes};
use crate::{
    effect::{Effect, Facing, Geometry, Look, Region, TrailLook},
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

    pub(crate) fn add(&mut self, each: Self, count: u32) {
        self.cycles = self.cycles.saturating_add(scalar::product(each.cycles, count));
        self.fill = self.fill.saturating_add(scalar::product(each.fill, count));
    }
}

/// The cycles of a frame with anything alive in it.
pub const FRAME: u32 = 2300;
/// Those for a stream that has only to be passed over, and for making any births in one.
pub const IDLE: u32 = 55;
pub const LITTER: u32 = 900;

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
    pub fn of<const D: usize>(loaded: &Loaded<'_, D>) -> Self {
        let (effect, stream) = (loaded.program.effect, &loaded.template);
        let when = |is_so: bool, cycles: u32| if is_so { cycles } else { 0 };
        let (setup, look) = match (effect.shape(), effect.look) {
            (Some(Geometry::Ring(ring)), _) => (1500, 2600 + 190 * u32::from(ring.segments)),
            (Some(Geometry::Beam(beam)), _) => (
                1500,
                3000 + 250 * u32::from(beam.segments) * (3 + u32::from(beam.forks)) / 3
                    + 1200 * u32::from(beam.forks),
            ),
            (Some(Geometry::Swing { .. }), _) => (4000, 1100),
            (Some(Geometry::Shards), _) => (2500, 450),
            (Some(Geometry::Flash), _) => (1200, 700),
            (Some(Geometry::Card(card)), _) if matches!(card.facing, Facing::Velocity(_)) => {
                (1700, 280)
            }
            (Some(_), _) => (3000, 290),
            (_, Look::Hidden) => (0, 0),
            (_, Look::Dot) => (500, 70),
            (_, Look::Rect) => (600, 90),
            (_, Look::Sprite(_)) => (700, 115),
            (_, Look::Streak(_)) => (800, 185),
            (_, Look::Quad(_)) => (900, 185),
        };
        let trail = u32::from(effect.trail)
            * match effect.trail_look {
                TrailLook::Hidden => 0,
                TrailLook::Line => 75,
                _ => 160,
            };
        let fields = effect.forces.iter().filter(|force| force.is_field()).count() as u32
            + stream.forces.count_ones()
            + u32::from(stream.has_speed_limit);
        let shapes = when(stream.needs_sweep, stream.colliders.count_ones().max(1));
        let motion = 55
            + when(effect.drag != 0, 25)
            + when(stream.floor.is_some(), 15)
            + when(effect.wrap.is_some(), 50)
            + 110 * fields
            + 90 * shapes;
        Self {
            stream: 450
                + setup
                + 500 * (fields + shapes)
                + when(stream.fields == Fields::Any, 500)
                + when(stream.plain_motion.is_none(), 700)
                + when(trail != 0 || effect.local, 1200),
            birth: 330 + when(effect.region != Region::Point, 130) + when(loaded.tends_births, 400),
            particle: motion
                + look
                + trail
                + when(effect.trail != 0, 60)
                + when(effect.soft_alpha.is_some(), 130),
        }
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
            .distance(self.stream.position())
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
