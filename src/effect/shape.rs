//! Solid things: what particles hit, land on or are drawn to.

use super::{DistanceFn, Hook};
use crate::math::{
    Fx, Raw, Rotation, Vector,
    scalar::{self, ONE},
};

/// A solid, described by the signed distance to its surface. Lengths are in units.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Shape<'a> {
    pub(crate) center: Vector,
    pub(crate) form: Form<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[expect(missing_docs, reason = "as in Shape's constructors")]
pub enum Form<'a> {
    Plane {
        normal: Vector,
    },
    Sphere {
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        radius: Fx,
    },
    Box {
        half: Vector,
    },
    Room {
        half: Vector,
    },
    Custom {
        distance: Hook<'a, DistanceFn<'a>>,
        to_local: Rotation,
        turned: bool,
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        scale: Fx,
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        shrink: Fx,
    },
}

/// Where a game's own shape stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Placement {
    /// Where its origin is.
    pub position: Vector,
    /// How it is turned.
    pub rotation: Rotation,
    /// How many times larger it is, 1/256 to 256.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub scale: Fx,
}

impl Placement {
    /// At `position`, neither turned nor scaled.
    pub const fn at(position: Vector) -> Self {
        Self { position, rotation: Rotation::IDENTITY, scale: Fx::ONE }
    }

    /// Sets the field of this name.
    pub const fn rotation(self, rotation: Rotation) -> Self {
        Self { rotation, ..self }
    }

    /// Sets the field of this name.
    pub const fn scale(self, scale: Fx) -> Self {
        Self { scale, ..self }
    }
}

impl<'a> Shape<'a> {
    /// Everything below the height `y`. As a particle's only collider it is by far the cheapest.
    pub const fn floor(y: Fx) -> Self {
        Self {
            center: Vector::new(Fx::ZERO, y, Fx::ZERO),
            form: Form::Plane { normal: Vector::UP },
        }
    }

    /// Everything behind the plane through `point`. `normal` points out, and may have any length.
    pub const fn plane(point: Vector, normal: Vector) -> Self {
        Self { center: point, form: Form::Plane { normal: normal.normalized() } }
    }

    /// A ball, or in 2D a disc.
    pub const fn sphere(center: Vector, radius: Fx) -> Self {
        Self { center, form: Form::Sphere { radius } }
    }

    /// A box along the axes, with these half extents. Outside it, distance is measured to the plane
    /// of the farthest face.
    pub const fn cuboid(center: Vector, half: Vector) -> Self {
        Self { center, form: Form::Box { half } }
    }

    /// Everything outside such a box, which therefore keeps particles in.
    pub const fn room(center: Vector, half: Vector) -> Self {
        Self { center, form: Form::Room { half } }
    }

    /// The game's own shape, from its distance function in its own coordinates.
    pub const fn custom(distance: &'a DistanceFn<'a>, placement: Placement) -> Self {
        let Placement { position, rotation, scale } = placement;
        let shrink = match u32::MAX.checked_div(scale.to_bits() as u32) {
            Some(bits) => Fx::from_bits(bits.wrapping_add(1) as i32),
            None => Fx::ZERO,
        };
        let to_local = rotation.inverse();
        let turned = !matches!(rotation, Rotation::IDENTITY);
        Self {
            center: position,
            form: Form::Custom { distance: Hook(distance), to_local, turned, scale, shrink },
        }
    }

    /// Its height, if it is a [`floor`](Self::floor).
    pub(crate) const fn floor_height(&self) -> Option<i32> {
        match self.form {
            Form::Plane { normal } if matches!(normal.bits(), [0, -0x1_0000, 0]) => {
                Some(self.center.y.to_bits())
            }
            _ => None,
        }
    }

    /// The signed distance from `point`: negative inside.
    #[inline(never)]
    pub(crate) fn distance<const D: usize>(&self, point: Raw<D>) -> i32 {
        let offset = point - Raw::of(self.center);
        match self.form {
            Form::Plane { normal } => offset.dot(Raw::of(normal)),
            Form::Sphere { radius } => offset.polar().0 - radius.to_bits(),
            Form::Box { half } => farthest_face(offset, half).1,
            Form::Room { half } => -farthest_face(offset, half).1,
            Form::Custom { distance, ref to_local, turned, scale, shrink } => {
                let mut local = offset.vector();
                if turned {
                    local = Raw::<D>::of(to_local.apply(local)).vector();
                }
                if scale == 1 {
                    return distance.0(local).to_bits();
                }
                scalar::mul_saturating(distance.0(local * shrink).to_bits(), scale.to_bits())
            }
        }
    }

    /// [`distance`](Self::distance) and [`normal`](Self::normal), which for a sphere share their work.
    #[inline]
    pub(crate) fn nearest<const D: usize>(&self, point: Raw<D>) -> (i32, Raw<D>) {
        if let Form::Sphere { radius } = self.form
            && let (length @ 1.., normal) = (point - Raw::of(self.center)).polar()
        {
            return (length - radius.to_bits(), normal);
        }
        (self.distance(point), self.normal(point))
    }

    /// The way out from `point`, at length one. Where there is no one way, it is up.
    pub(crate) fn normal<const D: usize>(&self, point: Raw<D>) -> Raw<D> {
        let offset = point - Raw::of(self.center);
        let normal = match self.form {
            Form::Plane { normal } => Raw::of(normal),
            Form::Sphere { .. } => offset.polar().1,
            Form::Box { half } => farthest_face(offset, half).0,
            Form::Room { half } => -farthest_face(offset, half).0,
            Form::Custom { scale, .. } => {
                let slope = |axis| {
                    let step = Raw::along(axis, scale.to_bits() / 4);
                    self.distance(point + step).saturating_sub(self.distance(point - step))
                };
                Raw::from_fn(slope).polar().1
            }
        };
        if normal.is_zero() { Raw::of(Vector::UP) } else { normal }
    }
}

/// The normal of the face of a box that `offset` is farthest outside, and how far.
#[inline(always)]
pub(crate) fn farthest_face<const D: usize>(offset: Raw<D>, half: Vector) -> (Raw<D>, i32) {
    let outside = offset.zip(Raw::of(half), |part, half| part.wrapping_abs().wrapping_sub(half));
    // Ties go to y, so that a particle on the edge of a top face stays on top.
    let farther = |best: (usize, i32), axis| match outside.get(axis) {
        distance if axis < D && distance > best.1 => (axis, distance),
        _ => best,
    };
    let (axis, distance) = farther(farther((1, outside.get(1)), 0), 2);
    (Raw::along(axis, if offset.get(axis) < 0 { -ONE } else { ONE }), distance.max(-i32::MAX))
}

/// What a particle does when it hits something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Response {
    /// It passes through, and is not even tested.
    Ignore,
    /// It is pushed out and bounces, until it comes to rest and slides.
    Bounce {
        /// The share of its speed into the surface that it leaves with, 0 to 1.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        bounce: Fx,
        /// The share of its speed along the surface that a bounce takes, 0 to 1. While it slides,
        /// that speed falls as `e^(-12 friction t)`.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        friction: Fx,
    },
    /// It stays where it hit for the rest of its life.
    Stick,
    /// It dies there.
    Kill,
}
