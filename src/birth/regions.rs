//! The regions that go through a list of points. The others are kernels.

use super::litter::Litter;
use crate::{
    effect::{MAX_POLYLINE, Region},
    kernel::data::birth_flags::LOADED_DICE,
    math::{Raw, Vector, mix, scalar},
};

fn point<const D: usize>(points: &[Vector], index: usize) -> Raw<D> {
    points.get(index).map_or(Raw::ZERO, |&point| Raw::of(point))
}

/// At each in turn.
pub fn at_points<const D: usize>(litter: &mut Litter<'_, D>) {
    let Region::Points(points) = litter.program.effect.region else { return };
    litter.place_with(|serial| {
        let index = serial as usize % points.len().max(1);
        (point(points, index), index)
    });
}

/// Evenly along a polyline.
pub fn along_polyline<const D: usize>(litter: &mut Litter<'_, D>) {
    let Region::Polyline(points) = litter.program.effect.region else { return };
    let (key, ends) = (!litter.stream.source.key, &litter.program.segment_ends);
    let is_loaded = litter.stream.source.flags & LOADED_DICE != 0;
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
pub fn measure_polyline<const D: usize>(points: &[Vector], ends: &mut [u16; MAX_POLYLINE]) {
    // In 64ths, so that 31 of the longest segments still fit.
    let length = |[a, b]: &[_; 2]| (Raw::<D>::of(*b) - Raw::of(*a)).polar().0 >> 6;
    let (total, mut so_far) = (points.array_windows().map(length).sum(), 0);
    for (segment, end) in points.array_windows().zip(ends) {
        so_far += length(segment);
        *end = scalar::ratio(so_far, total).min(0xFFFF) as u16;
    }
}
