//! Finding where a tick's path meets a surface.

use crate::{
    effect::{Form, Shape, farthest_face},
    handle::Scene,
    kernel::data::SKIN,
    math::{
        Raw, Vector,
        scalar::{ONE, ratio},
    },
};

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

    /// How far outside the surface a particle is put. One that lies across an axis holds it exactly.
    #[inline(always)]
    pub fn skin(&self) -> i32 {
        if matches!(self.normal.map(i32::abs).resize().0, [0, ONE, 0] | [ONE, 0, 0] | [0, 0, ONE]) {
            0
        } else {
            SKIN
        }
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
        let rest = self.depth.saturating_add(back.dot(self.normal)).saturating_add(self.skin());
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
            Form::Sphere { radius } => Self::with_sphere(shape, radius.to_bits(), from, to),
            Form::Custom { .. } => Self::search(shape, from, to),
        }
    }

    /// A sphere lies wholly behind the plane that touches it nearest to the path's start, and for a short path
    /// is much the same as that plane.
    #[inline(never)]
    fn with_sphere(shape: &Shape<'_>, radius: i32, from: Raw<D>, to: Raw<D>) -> Option<Self> {
        let center = Raw::of(shape.center);
        let touching = |point: Raw<D>| {
            let (distance, normal) = shape.nearest(point);
            let depth = (point - to).dot(normal).saturating_sub(distance);
            (depth > 0).then_some(Self { normal, depth })
        };
        let reach = (to - from).spread();
        if (to - center).spread() / 2 > (radius as u32).saturating_add(reach) {
            return None;
        }
        let first = touching(from)?;
        if reach > radius as u32 / 4 {
            return Self::search(shape, from, to);
        }
        touching(to - (to - from).scale(first.share_of(to - from)))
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
