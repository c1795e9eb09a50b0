//! The forces that are the same for all of a stream's particles. [`Motion`] has the formulas.

use crate::{
    effect::{Effect, Force, Geometry, MAX_DRAG, Region},
    kernel::data::{Contact, Motion},
    math::{
        Fx, Raw, Vector,
        scalar::{self, ONE},
    },
};

/// The sum of the steady forces on an effect's particles.
#[derive(Clone, Copy)]
pub struct Steady {
    /// With wind.
    pub gravity: Vector,
    pub drag: Fx,
    pub speed_limit: Option<Fx>,
    /// One over the effect's mass.
    pub lightness: i32,
}

impl Steady {
    /// The effect's own.
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn of(effect: &Effect<'_>) -> Self {
        let lightness = (u32::MAX / (effect.mass.to_bits() as u32).max(1) + 1) as i32;
        let mut steady =
            Self { gravity: effect.gravity, drag: effect.drag, speed_limit: None, lightness };
        effect.forces.iter().for_each(|force| steady.add(force));
        steady
    }

    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn add(&mut self, force: &Force<'_>) {
        match *force {
            Force::Gravity(more) | Force::Wind(more) => {
                let share = if matches!(force, Force::Wind(_)) { self.lightness } else { ONE };
                self.gravity += more * Fx::from_bits(share);
            }
            Force::Drag(more) => self.drag = (self.drag + more).min(MAX_DRAG),
            Force::SpeedLimit(speed) => {
                self.speed_limit = Some(speed.min(self.speed_limit.unwrap_or(speed)))
            }
            _ => {}
        }
    }
}

/// What converts between a stream's steps and the API's velocities and forces.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    /// The `(e^h - 1) / h` of [`Motion`], and one over that times the tick rate.
    pub stretch: i32,
    pub to_velocity: i32,
    /// What a force adds to a step, for each unit a second squared, with 32 fractional bits.
    pub gain: i32,
    pub lightness: i32,
    /// The shares of `g t²` that are the gravity and the lag of [`Motion`].
    gravity_shares: [i32; 2],
}

impl Plan {
    pub const NONE: Self =
        Self { stretch: 0, to_velocity: 0, gain: 0, lightness: 0, gravity_shares: [0; 2] };

    /// Also fills in `motion`, but for its logs and its floor.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn new<const D: usize>(
        effect: &Effect<'_>,
        steady: &Steady,
        hz: u32,
        motion: &mut Motion,
    ) -> Self {
        let h = scalar::divide(steady.drag.to_bits(), hz);
        let [shrink, stretch] = [scalar::exponential_tail(-h, 1), scalar::exponential_tail(h, 1)];
        let (lag, gravity, jitter) =
            (scalar::exponential_tail(h, 2) / 2, steady.gravity.bits(), effect.jitter.bits());
        for axis in 0..D {
            motion.gravity[axis] = share_of(gravity[axis], shrink, hz * hz);
            motion.lag[axis] = share_of(gravity[axis], lag, hz * hz);
            motion.jitter[axis] = share_of(jitter[axis], stretch, hz);
        }
        let (least, most) = (
            share_of(effect.speed.0.to_bits(), stretch, hz),
            share_of(effect.speed.1.to_bits(), stretch, hz),
        );
        (motion.drag, motion.loss) = (h, scalar::loss_per_tick(steady.drag.to_bits(), hz));
        motion.speed = [least, most - least];
        // A hop that would be over in a tenth of a second is not worth making.
        motion.resting = [ONE + scalar::divide((hz as i32) << 16, 20), scalar::divide(ONE, hz)];
        Self {
            stretch,
            to_velocity: scalar::ratio(ONE / 2, stretch / 2) * hz as i32,
            // Fields act before drag, so this takes in the e^h that drag then takes out.
            gain: scalar::mul(scalar::divide(stretch << 14, hz * hz) << 2, steady.lightness),
            lightness: steady.lightness,
            gravity_shares: [shrink, lag],
        }
    }

    /// Adds an `acceleration`, in units a second squared, to a motion's gravity.
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn add_gravity<const D: usize>(&self, motion: &mut Motion, acceleration: Raw<D>, hz: u32) {
        for (axis, &part) in acceleration.0.iter().enumerate().filter(|(_, part)| **part != 0) {
            motion.gravity[axis] += share_of(part, self.gravity_shares[0], hz * hz);
            motion.lag[axis] += share_of(part, self.gravity_shares[1], hz * hz);
        }
    }

    /// The velocity, in units a second, of a particle with this step.
    #[inline(always)]
    pub fn velocity<const D: usize>(
        &self,
        motion: &Motion,
        step: Raw<D>,
        contact: Contact,
    ) -> Raw<D> {
        let step = match contact {
            Contact::Free | Contact::Bounced => step + Raw(motion.lag).resize(),
            Contact::Resting => step,
            Contact::Stuck => Raw::ZERO,
        };
        // A step under 128 units, which is nearly any, needs no wide product.
        let biased = step.map(|part| part.wrapping_add(1 << 23));
        if (biased.get(0) | biased.get(1) | biased.get(2)) >> 24 == 0 {
            let factor = self.to_velocity << 8;
            step.map(|part| scalar::toward_zero(part << 8, factor))
        } else {
            step.map(|part| scalar::mul_saturating(part, self.to_velocity))
        }
    }

    /// The step of a free particle with this velocity, in units a second.
    pub fn step<const D: usize>(&self, motion: &Motion, velocity: Raw<D>, hz: u32) -> Raw<D> {
        velocity.map(|part| share_of(part, self.stretch, hz)) - Raw(motion.lag).resize()
    }
}

/// `value * factor / divisor`, to the nearest, for a factor under 2 and a divisor of at least 2.
#[inline(never)]
fn share_of(value: i32, factor: i32, divisor: u32) -> i32 {
    let magnitude = (scalar::wide(value, factor).unsigned_abs() >> 16) as u32;
    let quotient = ((magnitude + divisor / 2) / divisor.max(1)) as i32;
    if value < 0 { -quotient } else { quotient }
}

impl Steady {
    /// How far from its emitter anything that is drawn of a particle can get, in whole units, if nothing else
    /// acts on it. `None` if the effect does not say.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn reach(&self, effect: &Effect<'_>) -> Option<u32> {
        /// Never less than the length.
        #[inline(never)]
        fn length(vector: &Vector) -> u32 {
            vector.bits().iter().map(|part| part.unsigned_abs().div_ceil(1 << 16)).sum()
        }
        let whole = |value: Fx| value.to_bits().unsigned_abs().div_ceil(1 << 16);
        let widest = |(least, most): (Fx, Fx)| whole(least).max(whole(most));
        let is_unbounded = matches!(
            effect.geometry,
            Some(Geometry::Beam(_) | Geometry::Swing { .. } | Geometry::Shards | Geometry::Flash)
        );
        let mut start = match &effect.region {
            _ if effect.initializer.is_some()
                || effect.wrap.is_some()
                || effect.inherit != 0
                || is_unbounded =>
            {
                return None;
            }
            Region::Mesh => return None,
            Region::Point => 0,
            Region::Points(points) | Region::Polyline(points) => points.iter().map(length).max()?,
            Region::Box(half) | Region::EvenLine { half, .. } => length(half),
            Region::EvenRing { radius, .. }
            | Region::Arc { radius: (_, radius), .. }
            | Region::Disc(radius)
            | Region::Ring(radius)
            | Region::Ball(radius)
            | Region::Shell(radius) => whole(*radius),
        };
        let mut push = 0;
        for force in effect.forces {
            push += match *force {
                Force::Custom(_) => return None,
                Force::Vortex { strength, pull, .. } => whole(strength) + whole(pull),
                Force::Turbulence { strength, .. } => 2 * whole(strength),
                Force::Swirl { radial, tangential, .. } => widest(radial) + widest(tangential),
                Force::Orbit { end_radius, .. } => {
                    start += end_radius.map_or(0, widest);
                    0
                }
                Force::Target { strength, .. }
                | Force::Attractor { strength, .. }
                | Force::Explosion { strength, .. }
                | Force::Dipole { strength, .. }
                | Force::Surface { strength, .. }
                | Force::Buoyancy { lift: strength, .. } => whole(strength),
                _ => 0,
            };
        }
        // Times are in 16ths of a second. Rounding to ticks, a late birth and going back between ticks take three more.
        let sixteenths = |seconds: Fx| (seconds.to_bits() as u32).div_ceil(1 << 12);
        let life = sixteenths(effect.lifetime.1) + 3;
        let tail = sixteenths(effect.stretch());
        let acceleration = length(&self.gravity) + push * whole(Fx::from_bits(self.lightness)) + 1;
        let speed = widest(effect.speed) + length(&effect.jitter);
        let gained = (acceleration.min(1 << 16) * life).div_ceil(16);
        // Under drag, no speed lasts for longer than one over that.
        let lasts = ((1 << 20) / (self.drag.to_bits() as u32).max(1) + 2).min(life);
        let way = speed * lasts + gained * lasts.min(life.div_ceil(2));
        let reach = start + (way + (speed + gained) * tail).div_ceil(16);
        (acceleration < 1 << 16 && reach < 8192).then_some(reach)
    }
}
