//! What pushes particles about.

use super::{ForceFn, Hook, Shape};
use crate::math::{Fx, Vector};

/// One force. All that act on a particle are summed.
///
/// Each formula gives the acceleration `a` in units a second squared, for a particle of mass `m`
/// at `p` with velocity `v`. `r` is its distance from `center`, and `u` the unit vector from there
/// to it. In an effect's own forces, places are relative to the emitter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Force<'a> {
    /// `a = g`, whatever the mass.
    Gravity(Vector),
    /// `a = -k v`, whatever the mass, so speed falls as `e^(-k t)`. `k` is 0 to 12, and so is the sum.
    Drag(#[cfg_attr(feature = "defmt", defmt(Display2Format))] Fx),
    /// `a = f / m`: a steady push, which light particles feel most.
    Wind(Vector),
    /// `a = -u strength min(1, (radius / r)²) / m`: an inverse square, capped at `strength`. A negative
    /// strength repels.
    Attractor {
        /// Where it pulls to.
        center: Vector,
        /// The greatest force.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        strength: Fx,
        /// The distance within which the force is capped.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        radius: Fx,
    },
    /// `a = (strength (axis × u) - pull u) min(r / radius, radius / r) / m`, with `r` and `u` taken
    /// from the axis. In 2D the axis is z, and a positive strength turns clockwise.
    Vortex {
        /// A point on the axis.
        center: Vector,
        /// The axis, of any length.
        axis: Vector,
        /// The greatest force round the axis.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        strength: Fx,
        /// The greatest force towards it.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        pull: Fx,
        /// The distance at which both are greatest.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        radius: Fx,
    },
    /// `a = u strength max(0, 1 - r / radius) / m`. It is most often used as an impulse.
    Explosion {
        /// Where it goes off.
        center: Vector,
        /// The force at the center.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        strength: Fx,
        /// The distance at which it has fallen to nothing.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        radius: Fx,
    },
    /// `a = s (lift UP - drag v) / m`, where `s = (p.y - surface) / depth`, held to 0..=1.
    Buoyancy {
        /// The y of the surface.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        surface: Fx,
        /// How far below it a particle is wholly under.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        depth: Fx,
        /// The upward force on a particle wholly under.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        lift: Fx,
        /// The drag on one, 0 to 12.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        drag: Fx,
    },
    /// `a = strength min(1, (radius / r)³) (3 (axis · u) u - axis) / 2m`: along the field lines of a
    /// magnetic dipole.
    Dipole {
        /// Where it is.
        center: Vector,
        /// From its south pole to its north, of any length.
        axis: Vector,
        /// The greatest force.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        strength: Fx,
        /// The distance within which the force is capped.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        radius: Fx,
    },
    /// `a = strength (sin Y + cos Z, sin Z + cos X, sin X + cos Y) / 2m`, where `(X, Y, Z)` is
    /// `p / size + (1, -0.75, 0.5) speed t`, in turns. It swirls, and neither gathers particles nor
    /// spreads them. In 2D it is `strength (sin Y, cos X) / m`.
    Turbulence {
        /// The greatest force on each axis.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        strength: Fx,
        /// The distance over which the pattern repeats, at least 1.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        size: Fx,
        /// How often it repeats in time, per second.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        speed: Fx,
    },
    /// `v = v min(1, limit / |v|)`, after every other force, in units a second.
    SpeedLimit(#[cfg_attr(feature = "defmt", defmt(Display2Format))] Fx),
    /// `a = -strength sign(d) ∇d / m`, where `d` is the signed distance to `shape`: towards its surface
    /// from either side.
    Surface {
        /// What it pulls to.
        shape: Shape<'a>,
        /// The force. A negative one repels.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        strength: Fx,
    },
    /// An attractor at the emitter's [target](crate::ParticleSystem::set_target).
    Target {
        /// The greatest force.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        strength: Fx,
        /// The distance within which the force is capped.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        radius: Fx,
    },
    /// `a = (radial u + tangential (axis × u)) / m`, about an axis through the emitter as for a vortex. Each particle
    /// draws its own two forces, within ±4,000.
    Swirl {
        /// The axis, of any length.
        axis: Vector,
        /// The range of forces away from it.
        #[cfg_attr(feature = "defmt", defmt(Debug2Format))]
        radial: (Fx, Fx),
        /// The range of forces round it.
        #[cfg_attr(feature = "defmt", defmt(Debug2Format))]
        tangential: (Fx, Fx),
    },
    /// Carries each particle round an axis through the emitter, from wherever it was born, whatever its mass. That
    /// replaces its velocity across the axis, and leaves that along it.
    Orbit {
        /// The axis, of any length. It turns as a vortex of positive strength does.
        axis: Vector,
        /// The range of its degrees a second at birth, within ±1,000.
        #[cfg_attr(feature = "defmt", defmt(Debug2Format))]
        turning: (Fx, Fx),
        /// What that has been multiplied by at its death, -1 to 2.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        end_turning: Fx,
        /// The range of its distance from the axis at its death, in units. With none, it keeps its distance.
        #[cfg_attr(feature = "defmt", defmt(Debug2Format))]
        end_radius: Option<(Fx, Fx)>,
    },
    /// `a = f(particle) / m`. Make one with [`Force::custom`].
    Custom(Hook<'a, ForceFn<'a>>),
}

impl<'a> Force<'a> {
    /// The game's own force.
    pub const fn custom(force: &'a ForceFn<'a>) -> Self {
        Self::Custom(Hook(force))
    }

    /// Whether it differs from one particle of an effect to the next, in more than drag does.
    pub(crate) const fn is_field(&self) -> bool {
        !matches!(self, Self::Gravity(_) | Self::Drag(_) | Self::Wind(_) | Self::SpeedLimit(_))
    }
}
