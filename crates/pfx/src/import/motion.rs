//! Where particles are born and how they move, in the editor's pixels until a scale is chosen.

use super::{
    design::{Design, GravityMode, Mode, RadiusMode, Varied},
    draft::Draft,
    numbers::{HZ, direction, fixed, fixed_within, middles, scattered, vector},
};
use glam::Vec2;
use psx_particles::{Effect, Force, Fx, Heading, Region, Vector, fx, vector};

const FARTHEST_BIRTH: f32 = 4096.0;
const FASTEST: f32 = 16_000.0;
const STRONGEST: f32 = 32_000.0;
const STRONGEST_SWIRL: f32 = 4000.0;
/// In degrees a second.
const FASTEST_ORBIT: f32 = 1000.0;
/// A particle born at the very center would have no side to leave on.
const LEAST_RADIUS: f32 = 0.25;
/// Out of the picture, so that turning about it is clockwise.
const AXIS: Vector = vector!(0, 0, 1);

#[derive(Clone, Debug)]
pub struct Motion {
    mode: Mode,
    angle: Varied,
    /// Places to leave from, straight out, instead of the mode's own box and angle.
    fan: Option<Vec<Vec2>>,
}

impl Motion {
    pub fn new(design: &Design) -> Self {
        let angle =
            Varied::new(design.angle.mean.rem_euclid(360.0), design.angle.variance.min(180.0));
        Self { mode: design.mode, angle, fan: None }
    }

    /// The width of the box that particles are born in, if it is one.
    pub fn box_width(&self) -> f32 {
        if let Mode::Gravity(mode) = self.mode { 2.0 * mode.birthplace.x } else { 0.0 }
    }

    /// Whether it turns faster than an orbit can.
    pub fn is_too_quick(&self) -> bool {
        matches!(self.mode, Mode::Radius(it) if it.turn.mean.abs() + it.turn.variance > FASTEST_ORBIT)
    }

    /// The seconds after which no thrown particle is within `sight` of its box, if under `most`.
    pub fn gone_after(&self, sight: Vec2, most: f32) -> Option<f32> {
        let Mode::Gravity(mode) = self.mode else { return None };
        let ticks = (most * HZ) as usize;
        let seen_for = |(index, share): (usize, f32)| {
            let [haste, x, y, push] = scattered(index);
            let mut place = mode.birthplace * (2.0 * Vec2::new(x, y) - 1.0);
            let mut velocity = direction(self.angle.at(share)) * mode.speed.at(haste);
            let push = Vec2::new(mode.radial.at(push), mode.tangential.at(x));
            let seen = (1..=ticks).filter(|_| {
                velocity += (mode.gravity + place.normalize_or_zero().rotate(push)) / HZ;
                place += velocity / HZ;
                place.abs().cmple(mode.birthplace + sight).all()
            });
            seen.fold(1, usize::max)
        };
        let last = middles(32).enumerate().map(seen_for).max()?;
        (last < ticks).then(|| (last + 1) as f32 / HZ)
    }

    /// The same, with `count` particles leaving at even angles, if they leave a place smaller than
    /// `size` in a wide fan. A ring of a few particles at random angles has gaps and clumps.
    pub fn evenly_fanned(&self, count: u16, size: f32) -> Option<Self> {
        let Mode::Gravity(mode) = self.mode else { return None };
        (mode.birthplace.max_element() <= size / 4.0 && self.angle.variance >= 45.0).then(|| {
            // Each takes its rank in an even sequence, so that early births go all ways too.
            let mut order: Vec<usize> = (0..count.into()).collect();
            order.sort_by(|&a, &b| scattered(a)[0].total_cmp(&scattered(b)[0]));
            let mut points = vec![Vec2::ZERO; order.len()];
            for (rank, index) in order.into_iter().enumerate() {
                points[index] =
                    2.0 * direction(self.angle.at((rank as f32 + 0.5) / f32::from(count)));
            }
            Self { fan: Some(points), ..self.clone() }
        })
    }

    pub fn apply(&self, scale: f32, draft: &mut Draft) {
        let force = match &self.mode {
            Mode::Gravity(mode) => throw(mode, self.angle, scale, &mut draft.base),
            Mode::Radius(mode) => Some(orbit(mode, self.angle, scale, &mut draft.base)),
        };
        draft.forces.extend(force);
        if let Some(points) = &self.fan {
            draft.points =
                points.iter().map(|&point| vector(point * scale, FARTHEST_BIRTH)).collect();
            draft.base.heading = Heading::FromPoint(Vector::ZERO);
        }
    }
}

fn range(value: Varied, limit: f32) -> (Fx, Fx) {
    (fixed_within(value.least(), limit), fixed_within(value.most(), limit))
}

fn throw(
    mode: &GravityMode,
    angle: Varied,
    scale: f32,
    effect: &mut Effect<'_>,
) -> Option<Force<'static>> {
    if mode.birthplace != Vec2::ZERO {
        effect.region = Region::Box(vector(mode.birthplace * scale, FARTHEST_BIRTH));
    }
    effect.heading = match angle.variance {
        180.0.. => Heading::Cone { direction: Vector::UP, spread: fx!(180) },
        spread => {
            Heading::Cone { direction: vector(direction(angle.mean), 1.0), spread: fixed(spread) }
        }
    };
    effect.speed = range(mode.speed.times(scale), FASTEST);
    effect.gravity = vector(mode.gravity * scale, STRONGEST);

    let pushes = [mode.radial, mode.tangential].map(|push| push.times(scale));
    // More than a swirl holds can still be had, if the particle is light.
    if pushes.iter().any(|push| push.mean.abs() + push.variance > STRONGEST_SWIRL) {
        effect.mass = fx!(0.0625);
    }
    let [radial, tangential] =
        pushes.map(|push| range(push.times(effect.mass.to_num()), STRONGEST_SWIRL));
    (pushes != [Varied::default(); 2]).then_some(Force::Swirl { axis: AXIS, radial, tangential })
}

fn orbit(mode: &RadiusMode, angle: Varied, scale: f32, effect: &mut Effect<'_>) -> Force<'static> {
    let distances = |radius: Varied| {
        let radius = radius.times(scale);
        [radius.least(), radius.most()]
            .map(|it| fixed(it.clamp(LEAST_RADIUS, FARTHEST_BIRTH)))
            .into()
    };
    effect.region =
        Region::Arc { radius: distances(mode.radius.start), angle: range(angle, 720.0) };
    effect.speed = (Fx::ZERO, Fx::ZERO);
    Force::Orbit {
        axis: AXIS,
        turning: range(mode.turn, FASTEST_ORBIT),
        end_turning: Fx::ONE,
        end_radius: mode
            .radius
            .end
            .map(distances)
            .filter(|&end: &(Fx, Fx)| end != distances(mode.radius.start) || end.0 != end.1),
    }
}
