//! Finding where a tick's path meets a surface.

use super::Scene;
use crate::{
    Shape, Vector,
    effect::{Form, farthest_face},
    math::{
        Raw,
        scalar::{ONE, ratio, times},
    },
};

/// How far outside a slanted surface a particle is put, so that rounding cannot leave it inside.
pub const SKIN: i32 = ONE / 256;
/// A path is searched in at most this many steps.
const SEARCH_STEPS: i32 = 16;

/// A tick's straight path, as the game's own scenery is asked about it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Sweep {
    /// Where it starts, in the world.
    pub from: Vector,
    /// Where it would end.
    pub to: Vector,
    /// The particle's scene.
    pub scene: Scene,
}

/// A surface that a path runs into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Surface {
    /// Any point on it near the path.
    pub point: Vector,
    /// The way out, of any length.
    pub normal: Vector,
}

impl Surface {
    /// The surface through `point` whose way out is `normal`.
    pub const fn new(point: Vector, normal: Vector) -> Self {
        Self { point, normal }
    }
}

/// The game's own solid things, such as a tile map or a height field: the first surface that a path
/// runs into, if there is one.
pub type Scenery<'s> = dyn Fn(&Sweep) -> Option<Surface> + 's;

/// A quick test that most paths fail, so that few need the exact one.
#[derive(Clone, Copy, Debug)]
pub enum Zone<const D: usize> {
    /// The path's bounding box meets this one.
    Meets { least: Raw<D>, most: Raw<D> },
    /// The path ends outside this box.
    Leaves { least: Raw<D>, most: Raw<D> },
    /// The path ends behind this plane or very near it. `height` is in quarters.
    Behind { normal: Raw<D>, height: i32 },
    /// Only the game's function can tell.
    Anywhere,
}

impl<const D: usize> Zone<D> {
    pub fn of(shape: &Shape<'_>) -> Self {
        let center = Raw::<D>::of(shape.center);
        let around = |half: Raw<D>| (center - half, center + half);
        let (least, most) = match shape.form {
            Form::Plane { normal } => {
                let normal = Raw::of(normal);
                return Self::Behind { normal, height: Self::height(center, normal) + 8 };
            }
            Form::Room { half } => {
                let (least, most) = around(Raw::of(half));
                return Self::Leaves { least, most };
            }
            Form::Custom { .. } => return Self::Anywhere,
            Form::Sphere { radius } => around(Raw::from_fn(|_| radius.to_bits())),
            Form::Box { half } => around(Raw::of(half)),
        };
        Self::Meets { least, most }
    }

    #[inline(always)]
    fn height(point: Raw<D>, normal: Raw<D>) -> i32 {
        let parts = point
            .zip(normal, |part, normal| if normal == 0 { 0 } else { times(part >> 2, normal) });
        parts.get(0) + parts.get(1) + parts.get(2)
    }

    #[inline(always)]
    pub fn is_near(&self, from: Raw<D>, to: Raw<D>) -> bool {
        match self {
            Self::Meets { least, most } => {
                let meets = |axis: usize| {
                    let (from, to) = (from.get(axis), to.get(axis));
                    axis >= D
                        || ((from >= least.get(axis) || to >= least.get(axis))
                            && (from <= most.get(axis) || to <= most.get(axis)))
                };
                meets(1) && meets(0) && meets(2)
            }
            Self::Leaves { least, most } => {
                let leaves = |axis: usize| {
                    axis < D && !(least.get(axis)..=most.get(axis)).contains(&to.get(axis))
                };
                leaves(1) || leaves(0) || leaves(2)
            }
            Self::Behind { normal, height } => Self::height(to, *normal) < *height,
            Self::Anywhere => true,
        }
    }
}

/// The end of a path that is `depth` behind a surface.
#[derive(Clone, Copy, Debug)]
pub struct Overlap<const D: usize> {
    pub normal: Raw<D>,
    pub depth: i32,
}

impl<const D: usize> Overlap<D> {
    /// How the path to `to` overlaps the plane through `point`, if it does.
    #[inline(never)]
    fn behind(point: Raw<D>, normal: Raw<D>, to: Raw<D>) -> Option<Self> {
        let depth = (point - to).dot(normal);
        (depth > 0).then_some(Self { normal, depth })
    }

    pub fn with_surface(surface: Surface, to: Raw<D>) -> Option<Self> {
        Self::behind(Raw::of(surface.point).clamp_to_world(), Raw::of(surface.normal).polar().1, to)
    }

    /// The axis that the surface lies across, if one, and the sign of the way into it.
    #[inline(always)]
    pub fn square_face(&self) -> Option<(usize, i32)> {
        let (axis, part) = match self.normal.resize().0 {
            [0, y, 0] => (1, y),
            [x, 0, 0] => (0, x),
            [0, 0, z] => (2, z),
            _ => return None,
        };
        (part.abs() == ONE).then_some((axis, -part / ONE))
    }

    /// The share of `path` that lies past the surface.
    #[inline(never)]
    pub fn share_of(&self, path: Raw<D>) -> i32 {
        ratio(self.depth, path.dot(self.normal).saturating_neg())
    }

    /// Where the path from `from` to `to` crosses the surface.
    #[inline(never)]
    pub fn crossing(&self, from: Raw<D>, to: Raw<D>) -> Raw<D> {
        let back = (to - from).scale(self.share_of(to - from));
        let skin = if self.square_face().is_some() { 0 } else { SKIN };
        let rest = self.depth.saturating_add(back.dot(self.normal)).saturating_add(skin);
        (to - back + self.normal.scale(rest)).clamp_to_world()
    }

    /// Where the path from `from` to `to` first enters `shape`.
    #[inline(always)]
    pub fn with_shape(shape: &Shape<'_>, from: Raw<D>, to: Raw<D>) -> Option<Self> {
        let center = Raw::of(shape.center);
        match shape.form {
            // Nothing can pass through these two, so the end of the path tells all.
            Form::Plane { normal } => Self::behind(center, Raw::of(normal), to),
            Form::Room { half } => {
                let (face, outside) = farthest_face(to - center, half);
                (outside > 0).then_some(Self { normal: -face, depth: outside })
            }
            Form::Box { half } => Self::with_box(from - center, to - center, half),
            Form::Sphere { .. } | Form::Custom { .. } => Self::search(shape, from, to),
        }
    }

    /// The path is inside a box from when it has entered on every axis until it leaves on any.
    #[inline(never)]
    fn with_box(from: Raw<D>, to: Raw<D>, half: Vector) -> Option<Self> {
        let (mut entry, mut exit) = (None, ONE);
        for axis in 0..D {
            // Mirrored, if need be, so that it starts on the high side.
            let side = if from.get(axis) < 0 { -1 } else { 1 };
            let (from, to, half) = (
                from.get(axis).wrapping_mul(side),
                to.get(axis).wrapping_mul(side),
                Raw::<D>::of(half).get(axis),
            );
            let length = from.saturating_sub(to);
            if from >= half {
                if to >= half {
                    return None;
                }
                let time = if from == half { 0 } else { ratio(from - half, length) };
                if entry.is_none_or(|(latest, _)| time > latest) {
                    entry = Some((
                        time,
                        Self {
                            normal: Raw::along(axis, side * ONE),
                            depth: half.saturating_sub(to),
                        },
                    ));
                }
            } else if to > half {
                exit = exit.min(ratio(half.saturating_sub(from), length.saturating_neg()));
            }
            if to < -half {
                exit = exit.min(ratio(from.saturating_add(half), length));
            }
        }
        match entry {
            Some((time, overlap)) => (time <= exit).then_some(overlap),
            // It began inside, and leaves by the nearest face.
            None => {
                let (normal, outside) = farthest_face(to, half);
                (outside < 0).then_some(Self { normal, depth: -outside })
            }
        }
    }

    /// Walks the path in steps as long as the distance to the shape allows, and near the surface
    /// looks where the path would cross it.
    #[inline(never)]
    fn search(shape: &Shape<'_>, from: Raw<D>, to: Raw<D>) -> Option<Self> {
        let path = to - from;
        let reach = path.map(i32::wrapping_abs);
        let mut distance = shape.distance(from);
        if distance > reach.get(0).saturating_add(reach.get(1)).saturating_add(reach.get(2)) {
            return None;
        }
        let (length, direction) = path.polar();
        let (least, mut gone, mut here) = (length / SEARCH_STEPS + 1, 0, from);
        loop {
            if distance <= least {
                let normal = shape.normal(here);
                if let Some(overlap) = Self::behind(here - normal.scale(distance), normal, to) {
                    // The plane goes on past the shape's edge, so see that the shape is really there.
                    let crossing = || to - path.scale(overlap.share_of(path)) - normal.scale(SKIN);
                    if distance < 0 || shape.distance(crossing()) <= 0 {
                        return Some(overlap);
                    }
                }
            }
            if gone >= length {
                return None;
            }
            gone = gone.saturating_add(distance.max(least));
            if gone > length && distance > least {
                return None;
            }
            here = if gone >= length { to } else { from + direction.scale(gone) };
            distance = shape.distance(here);
        }
    }
}
