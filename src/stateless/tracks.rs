//! Fitting places and velocities into the 16 bits that the GTE takes.

use crate::{
    kernel::data::{
        Slot,
        stateless::{TRACKS, Track},
    },
    math::{Raw, scalar::ONE},
};

#[inline(always)]
fn join([place, velocity]: [Raw<3>; 2]) -> Track {
    let word = |axis| place.get(axis) << 16 | velocity.get(axis) & 0xFFFF;
    Track([word(0), word(1).rotate_left(16), word(2)])
}

/// A track's place and velocity.
#[inline(always)]
pub fn split(Track([x, y, z]): Track) -> [Raw<3>; 2] {
    let words = Raw([x, y.rotate_left(16), z]);
    [words.map(|word| word >> 16), words.map(|word| (word as i16).into())]
}

/// How the places, or the velocities, of a table are spread.
#[derive(Clone, Copy)]
pub struct Scatter {
    least: Raw<3>,
    most: Raw<3>,
    /// Until the table is centered it holds each value less `first`, shifted right by `shift`.
    first: Raw<3>,
    shift: u32,
}

impl Scatter {
    pub const NONE: Self = Self { least: Raw::ZERO, most: Raw::ZERO, first: Raw::ZERO, shift: 0 };

    pub fn middle(&self) -> Raw<3> {
        self.least + (self.most - self.least).map(|range| range >> 1)
    }

    /// How far they reach from their middle.
    pub fn reach(&self) -> Raw<3> {
        self.most - self.middle()
    }
}

/// Puts the places and velocities that are in `slots` in the tracks after those that are filled, which are so many.
///
/// There is no room to keep samples at 32 bits until their range is known, so they are kept at 16, and those so
/// far lose a bit whenever one does not fit.
#[inline(never)]
pub fn keep<const D: usize>(
    tracks: &mut [Track],
    scatters: &mut [Scatter; 2],
    filled: usize,
    slots: &[Slot<D>],
) {
    let Some((filled, empty)) = tracks.split_at_mut_checked(filled) else { return };
    for (half, it) in scatters.iter_mut().enumerate() {
        let mut values =
            slots.iter().map(|slot| Raw(*[&slot.biased, &slot.step][half % 2]).resize::<3>());
        if filled.is_empty() {
            let first = values.next().unwrap_or(Raw::ZERO);
            *it = Scatter { least: first, most: first, first, shift: 0 };
        }
        let widen = |(least, most): (Raw<3>, Raw<3>), value| {
            (least.zip(value, i32::min), most.zip(value, i32::max))
        };
        (it.least, it.most) = values.fold((it.least, it.most), widen);
        while ((it.most - it.first).spread() | (it.first - it.least).spread()) >> it.shift >= 0x7FFF
        {
            it.shift += 1;
            rescale(filled, [0, 1].map(|each| (0, Raw::ZERO, u32::from(each == half))));
        }
    }
    let [places, velocities] = *scatters;
    for (track, slot) in empty.iter_mut().zip(slots) {
        let fit = |it: &Scatter, value: [i32; D]| {
            (Raw(value).resize() - it.first).map(|part| part >> it.shift)
        };
        *track = join([fit(&places, slot.biased), fit(&velocities, slot.step)]);
    }
}

/// A shift up, an offset that is then added, and a shift down.
type Change = (u32, Raw<3>, u32);

/// Makes one change to each place, and another to each velocity.
#[inline(never)]
fn rescale(tracks: &mut [Track], [places, velocities]: [Change; 2]) {
    for axis in 0..3 {
        let halves = if axis == 1 { [velocities, places] } else { [places, velocities] };
        let [high, low] = halves.map(|(up, offset, down)| {
            let offset = offset.get(axis) + (1 << down >> 1);
            move |half: i32| (half << up).wrapping_add(offset) >> down
        });
        for Track(words) in &mut *tracks {
            words[axis] = high(words[axis] >> 16) << 16 | low((words[axis] as i16).into()) & 0xFFFF;
        }
    }
}

/// Makes the places and the velocities count from their middles, with `dropped` fewer bits than samples have.
pub fn center(tracks: &mut [Track], scatters: &[Scatter; 2], dropped: [i32; 2]) {
    let change = |half: usize| {
        let (it, more) = (&scatters[half], (-dropped[half]).max(0) as u32);
        (
            it.shift + more,
            (it.first - it.middle()).map(|part| part << more),
            dropped[half].max(0) as u32,
        )
    };
    rescale(tracks, [change(0), change(1)]);
}

/// A length that no track's place exceeds, once its velocity times `weight` over 2^14 is added.
#[inline(never)]
pub fn radius(tracks: &[Track], weight: i32) -> i32 {
    let farthest = tracks.iter().fold(0, |most, &track| {
        let [place, velocity] = split(track);
        let point = place + velocity.map(|part| (part * weight) >> 14);
        most.max(point.0.iter().map(|part| (part * part) as u32).sum())
    });
    // The root of `core` multiplies too soon after reading a quotient.
    (0..15).rev().fold(0, |root, bit| {
        if ((root | 1 << bit) * (root | 1 << bit)) as u32 <= farthest {
            root | 1 << bit
        } else {
            root
        }
    }) + 1
}

/// About how far it is on each axis from a track's place (`half` 0) or velocity (1) to the next one's, as
/// they are seen when their thinnest axis points at the eye. They `reach` so far from their middle.
#[inline(never)]
pub fn gaps(tracks: &[Track; TRACKS], half: usize, reach: Raw<3>) -> Raw<3> {
    const PROBES: usize = 8;
    let thinnest = (0..3).min_by_key(|&axis| reach.get(axis)).unwrap_or(0);
    // A quarter of the tracks are enough to go by. Here each is a byte for each axis, in 127ths of the reach.
    let mut points = [[0u8; 2]; TRACKS / 4];
    for (place, axis) in [(thinnest + 1) % 3, (thinnest + 2) % 3].into_iter().enumerate() {
        let weight = 127 * ONE / reach.get(axis).max(1);
        for (index, point) in points.iter_mut().enumerate() {
            // This order spreads the probes over the table.
            let track = tracks[68 * index % TRACKS];
            point[place] = (((split(track)[half % 2].get(axis) * weight) >> 16) + 128) as u8;
        }
    }
    let (probes, others) = points.split_at(PROBES);
    let nearest = |&[x, y]: &[u8; 2]| {
        let mut least = 2 * 255;
        for [a, b] in others {
            // Most are too far on the first axis alone.
            if ((i32::from(x) - i32::from(*a) + least) as u32) < 2 * least as u32 {
                least = least.min(i32::from(x.abs_diff(*a)) + i32::from(y.abs_diff(*b)));
            }
        }
        least
    };
    // Four times as many are half as far apart.
    let mean = probes.iter().map(nearest).sum::<i32>() * (ONE / 2 / 127 / PROBES as i32);
    reach.map(|reach| (reach * mean.min(ONE / 4)) >> 16)
}
