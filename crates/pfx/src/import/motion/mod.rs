//! Where particles are born and how they move, in the editor's pixels until a scale is chosen.

mod fit;
mod gravity;
mod radius;

use super::{
    design::{Design, Mode, Varied},
    draft::{Draft, Places},
    emission::Emission,
    numbers::{HZ, direction, fixed, fixed_within, scattered, vector},
    report::Report,
};
use fit::Forces;
use glam::Vec2;
use psx_particles::{Force, Fx, Heading, Region, Vector, fx, vector};

const FARTHEST_BIRTH: f32 = 4096.0;
const FASTEST: f32 = 16_000.0;
const STRONGEST: f32 = 32_000.0;

#[derive(Clone, Debug)]
enum Birthplace {
    /// With these half extents.
    Box(Vec2),
    Ring(f32),
    Disc(f32),
    Points(Vec<Vec2>),
    Polyline(Vec<Vec2>),
}

#[derive(Clone, Debug)]
pub struct Motion {
    birthplace: Birthplace,
    /// The angle that particles leave at. Without one they leave straight from the emitter.
    fan: Option<Varied>,
    speed: Varied,
    forces: Forces,
}

impl Motion {
    /// In radius mode this also sets the range of lifetimes, which decides how far particles get.
    pub fn new(design: &Design, emission: &mut Emission, report: &mut Report) -> Self {
        match &design.mode {
            Mode::Gravity(mode) => gravity::convert(mode, design.angle, emission.lifetime, report),
            Mode::Radius(mode) => radius::convert(mode, design.angle, emission, report),
        }
    }

    /// The width of the box that particles are born in, if it is one.
    pub fn box_width(&self) -> f32 {
        if let Birthplace::Box(half) = self.birthplace { 2.0 * half.x } else { 0.0 }
    }

    /// The seconds after which no thrown particle is within `sight` of its box, if under `most`.
    pub fn gone_after(&self, sight: Vec2, most: f32) -> Option<f32> {
        let (&Birthplace::Box(half), Some(fan)) = (&self.birthplace, self.fan) else { return None };
        let ticks = (most * HZ) as usize;
        let seen_for = |(position, velocity)| {
            let path = self.forces.path(position, velocity).take(ticks).zip(1..);
            let seen = path.filter(|(place, _)| place.abs().cmple(half + sight).all());
            seen.last().map_or(1, |(_, tick)| tick)
        };
        let last = gravity::launches(half, fan, self.speed, 32).map(seen_for).max()?;
        (last < ticks).then(|| (last + 1) as f32 / HZ)
    }

    /// The same, with `count` particles leaving at even angles, if they leave a place smaller than
    /// `size` in a wide fan. A ring of a few particles at random angles has gaps and clumps.
    pub fn evenly_fanned(&self, count: u16, size: f32) -> Option<Self> {
        let (Birthplace::Box(half), Some(fan)) = (&self.birthplace, self.fan) else { return None };
        (half.max_element() <= size / 4.0 && fan.variance >= 45.0).then(|| {
            // Each takes its rank in an even sequence, so that early births go all ways too.
            let mut order: Vec<usize> = (0..count.into()).collect();
            order.sort_by(|&a, &b| scattered(a)[0].total_cmp(&scattered(b)[0]));
            let mut points = vec![Vec2::ZERO; order.len()];
            for (rank, index) in order.into_iter().enumerate() {
                points[index] = 2.0 * direction(fan.at((rank as f32 + 0.5) / f32::from(count)));
            }
            Self { birthplace: Birthplace::Points(points), fan: None, ..self.clone() }
        })
    }

    pub fn apply(&self, scale: f32, draft: &mut Draft) {
        let place = |point: Vec2| vector(point * scale, FARTHEST_BIRTH);
        let reach = |radius: f32| fixed_within(radius * scale, FARTHEST_BIRTH);
        let places = |points: &[Vec2]| points.iter().copied().map(place).collect();
        let effect = &mut draft.base;
        match &self.birthplace {
            Birthplace::Box(Vec2::ZERO) => {}
            Birthplace::Box(half) => effect.region = Region::Box(place(*half)),
            Birthplace::Ring(radius) => effect.region = Region::Ring(reach(*radius)),
            Birthplace::Disc(radius) => effect.region = Region::Disc(reach(*radius)),
            Birthplace::Points(points) => draft.places = Some(Places::Points(places(points))),
            Birthplace::Polyline(points) => draft.places = Some(Places::Polyline(places(points))),
        }
        effect.heading = match self.fan {
            None => Heading::FromPoint(Vector::ZERO),
            Some(fan) if fan.variance >= 180.0 => {
                Heading::Cone { direction: Vector::UP, spread: fx!(180) }
            }
            Some(fan) => Heading::Cone {
                direction: vector(direction(fan.mean), 1.0),
                spread: fixed(fan.variance),
            },
        };
        let speed = self.speed.times(scale);
        effect.speed = (fixed_within(speed.least(), FASTEST), fixed_within(speed.most(), FASTEST));
        self.apply_forces(scale, draft);
    }

    fn apply_forces(&self, scale: f32, draft: &mut Draft) {
        let Forces { gravity, drag, inward, swirl, reach } = self.forces;
        let effect = &mut draft.base;
        effect.gravity = vector(gravity * scale, STRONGEST);
        effect.drag = fixed(drag);
        // A fast, wide orbit needs more force than a number holds, unless the particle is light.
        if swirl.abs().max_element().max(inward.abs()) * scale > STRONGEST {
            effect.mass = fx!(0.0625);
        }
        let force =
            |value: f32| fixed_within(value * scale * effect.mass.to_num::<f32>(), STRONGEST);
        let center = Vector::ZERO;
        if force(inward) != Fx::ZERO {
            // Within its radius an attractor pulls with the same force everywhere.
            let radius = fx!(16_000);
            draft.forces.push(Force::Attractor { center, strength: force(inward), radius });
        }
        let (strength, pull) = (force(swirl.y), force(-swirl.x));
        if (strength, pull) != (Fx::ZERO, Fx::ZERO) {
            let (axis, radius) = (vector!(0, 0, 1), fixed((reach * scale).max(0.1)));
            draft.forces.push(Force::Vortex { center, axis, strength, pull, radius });
        }
    }
}
