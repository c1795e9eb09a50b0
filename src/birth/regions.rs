//! The regions that are rarer, or go through a list. The others are kernels.

use super::litter::Litter;
use crate::{
    effect::{Geometry, Mesh, Polygon, Region, limits},
    kernel::data::birth_flags::LOADED_DICE,
    math::{
        Angle, Raw, Vector, mix,
        scalar::{self, ONE},
    },
};

fn point<const D: usize>(points: &[Vector], index: usize) -> Raw<D> {
    points.get(index).map_or(Raw::ZERO, |&point| Raw::of(point))
}

/// At each in turn.
pub fn at_points<const D: usize>(litter: &mut Litter<'_, D>) {
    let Region::Points(points) = litter.pattern.effect.region else { return };
    litter.place_with(|serial| {
        let index = serial as usize % points.len().max(1);
        (point(points, index), index)
    });
}

/// Evenly along a polyline.
pub fn along_polyline<const D: usize>(litter: &mut Litter<'_, D>) {
    let Region::Polyline(points) = litter.pattern.effect.region else { return };
    let (key, ends) = (!litter.pattern.source.key, litter.pattern.segment_ends);
    let is_loaded = litter.pattern.source.flags & LOADED_DICE != 0;
    litter.for_each(|_, slot, serial| {
        let bits = if is_loaded { slot.biased[0] as u32 } else { mix(key, serial) };
        let index =
            ends.iter().position(|&end| (bits >> 16).min(0xFFFE) < u32::from(end)).unwrap_or(0);
        let (from, to) = (point::<D>(points, index), point(points, index + 1));
        let offset =
            from + (to - from).map(|part| scalar::high(part << 1, (bits << 16 >> 1) as i32));
        (slot.biased, slot.traits) = (offset.0, index as u32);
    });
}

/// Where each segment of a polyline ends, as a share of the whole.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn measure_polyline<const D: usize>(points: &[Vector], ends: &mut [u16; limits::POLYLINE]) {
    // In 64ths, so that 31 of the longest segments still fit.
    let length = |[a, b]: &[_; 2]| (Raw::<D>::of(*b) - Raw::of(*a)).polar().0 >> 6;
    let (total, mut so_far) = (points.array_windows().map(length).sum(), 0);
    for (segment, end) in points.array_windows().zip(ends) {
        so_far += length(segment);
        *end = scalar::ratio(so_far, total).min(0xFFFF) as u16;
    }
}

/// A point in the disc's plane, at an angle in 65,536ths of a turn.
fn on_circle<const D: usize>(radius: i32, angle: i32) -> Raw<D> {
    let (sin, cos) = Angle(angle as u16).sin_cos();
    (Raw::along(0, cos << 4) + Raw::along(D - 1, sin << 4)).scale(radius)
}

/// At even steps round a ring or along a line.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn evenly<const D: usize>(litter: &mut Litter<'_, D>) {
    let region = litter.pattern.effect.region;
    let (Region::EvenRing { count, .. } | Region::EvenLine { count, .. }) = region else { return };
    let (places, mut number) =
        (if count == 0 { litter.count() as u32 } else { count.into() }.max(1), 0);
    litter.place_with(|serial| {
        let index = (if count == 0 { number } else { serial % places }) as i32;
        number += 1;
        let offset = match region {
            Region::EvenRing { radius, .. } => {
                on_circle(radius.to_bits(), scalar::ratio(index, places as i32))
            }
            Region::EvenLine { half, .. } if places > 1 => {
                Raw::of(half).scale(2 * scalar::ratio(index, places as i32 - 1) - ONE)
            }
            _ => Raw::ZERO,
        };
        (offset, index as usize)
    });
}

/// In part of a disc.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn in_arc<const D: usize>(litter: &mut Litter<'_, D>) {
    let Region::Arc { radius, angle } = litter.pattern.effect.region else { return };
    let (key, [first, last]) = (
        !litter.pattern.source.key,
        [angle.0, angle.1].map(|it| scalar::divide(it.to_bits(), 360)),
    );
    litter.place_with(|serial| {
        let bits = mix(key, serial);
        let radius = scalar::lerp(radius.0.to_bits(), radius.1.to_bits(), (bits >> 16) as i32);
        (on_circle(radius, scalar::lerp(first, last, (bits & 0xFFFF) as i32)), 0)
    });
}

/// A mesh's polygon for a serial number, with its index and its corners in whole units.
pub fn polygon_of<'m>(mesh: &Mesh<'m>, serial: u32) -> Option<(usize, &'m Polygon, [Raw<3>; 4])> {
    let index = serial as usize % mesh.polygons.len().max(1);
    let polygon = mesh.polygons.get(index)?;
    let mut corners = [Raw::ZERO; 4];
    for (corner, &vertex) in corners.iter_mut().zip(&polygon.corners) {
        if let Some(vertex) = mesh.vertices.get(usize::from(vertex)) {
            *corner = Raw::from_fn(|axis| i32::from(vertex[axis]).clamp(-4096, 4096));
        }
    }
    Some((index, polygon, corners))
}

/// Evenly on each of a mesh's polygons in turn. A shard is born at the middle of its own.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn on_mesh<const D: usize>(litter: &mut Litter<'_, D>) {
    let (key, mesh) = (!litter.pattern.source.key, litter.mesh);
    let is_shard = matches!(litter.pattern.effect.geometry, Some(Geometry::Shards));
    litter.place_with(|serial| {
        let Some((index, polygon, [a, b, c, d])) = mesh.and_then(|mesh| polygon_of(mesh, serial))
        else {
            return (Raw::ZERO, 0);
        };
        if is_shard {
            return ((a + b + c + d).map(|part| part << 14).resize(), index);
        }
        let bits = mix(key, serial);
        let (mut across, mut down, mut from) = ((bits & 0xFFFF) as i32, (bits >> 16) as i32, a);
        // The far half of a square is the quad's second triangle, or else is folded onto the first.
        if across + down > ONE {
            (across, down) = (ONE - across, ONE - down);
            from = if polygon.corners[2] == polygon.corners[3] { a } else { d };
        }
        let along = |to: Raw<3>, share: i32| (to - from).map(|part| part * share);
        ((from.map(|part| part << 16) + along(b, across) + along(c, down)).resize(), index)
    });
}
