//! What turns a table's tracks into positions.

use super::{
    batch::{self, HEADS},
    sample::{SAMPLE_BITS, Sampler},
    tracks::{self, Scatter},
};
use crate::{
    effect::{Effect, Look, Region},
    error::{Error, require},
    kernel::{
        POSE_GROUPS, POSE_PLAIN_GROUPS, PoseKernel,
        data::stateless::{Axis, FINE_BITS, Flight, Run, Scale, TRACKS, Track},
    },
    machine::Machine,
    math::{
        Raw,
        scalar::{self, ONE},
        tables::DECAY,
    },
};

/// An axis that wraps is stretched until its box is a power of two wide, so that a mask wraps it.
#[derive(Clone, Copy, Debug)]
pub struct Wrap {
    pub half: i32,
    /// The stretched box is two to this many units wide.
    pub bits: u32,
    pub stretch: i32,
}

pub type Wraps = [Option<Wrap>; 3];

impl Wrap {
    /// Those of an effect's axes, if it has any.
    pub fn each<const D: usize>(effect: &Effect<'_>) -> Option<Wraps> {
        let halves = Raw::<D>::of(effect.wrap?).resize::<3>();
        (!halves.is_zero())
            .then(|| halves.0.map(|half| (half != 0).then(|| Self::new(half.max(ONE / 2)))))
    }

    #[inline(never)]
    fn new(half: i32) -> Self {
        let bits = bits_for(2 * half as u32) - 16;
        // Scaled to 15 bits, so that one 32-bit divide gives it.
        Self { half, bits, stretch: ((1u32 << 31) / (half as u32 >> bits).max(1)) as i32 }
    }
}

#[derive(Clone)]
pub struct Motion {
    pub pose: PoseKernel,
    pub axes: [Axis; 3],
    pub flight: Flight,
    pub wraps: Option<Wraps>,
    /// No track ever gets two to this many units from its group's middle. Places count in 2^14ths of that.
    pub extent_bits: u32,
    /// For dots and quads that do not wrap, the same distance in any direction, in whole units and not rounded up
    /// so far.
    pub radius: Option<i32>,
    /// The bits that were dropped from velocities.
    pub velocity_shift: u32,
}

/// The least power of two that is at least `value`.
#[inline(never)]
fn bits_for(value: u32) -> u32 {
    if value < 2 { 0 } else { 32 - scalar::leading_zeros(value - 1) }
}

/// As a call, this is small, and keeps each multiply clear of the reading of the one before.
#[inline(never)]
fn product(a: i32, b: i32) -> i32 {
    scalar::mul_saturating(a, b)
}

/// The entry of [`DECAY`] for an age.
fn decay_step(drag: i32, age: i32) -> i32 {
    scalar::high(age << 10, drag << 11) >> 16
}

/// A little over how far a unit of velocity carries a particle by this `age`, with `16 + FINE_BITS` fractional bits.
fn farthest_flight(drag: i32, age: i32) -> i32 {
    let step = decay_step(drag, age);
    match DECAY.get(step as usize) {
        Some(&share) => scalar::times(age << FINE_BITS, ONE - (((share >> 10) * step) >> 9)) + 4,
        None => ((u32::MAX / drag.max(1) as u32 + 1) << FINE_BITS) as i32,
    }
}

impl Motion {
    /// Also centers the `tracks`, which have been sampled.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn new<const D: usize>(
        (tracks, scatters): (&mut [Track; TRACKS], &[Scatter; 2]),
        &Sampler { effect, schedule, steady, stretch, .. }: &Sampler<'_>,
        wraps: Option<Wraps>,
        most_particles: u32,
    ) -> Result<Self, Error> {
        let (drag, stretch) = (steady.drag.to_bits(), stretch.unwrap_or(Raw([ONE; 3])));
        let ([places, velocities], flight) = (scatters, farthest_flight(drag, schedule.oldest()));
        let flown = |speed: i32| scalar::high(speed, flight) >> (SAMPLE_BITS + FINE_BITS - 16);
        let reach = places
            .reach()
            .zip(velocities.reach(), |at, speed| (at >> SAMPLE_BITS) + flown(speed) + 2);
        let greatest = |Raw([x, y, z]): Raw<3>| x.max(y).max(z) as u32;
        let widest_box = wraps.iter().flatten().flatten().fold(3, |most, wrap| most.max(wrap.bits));
        let extent_bits = bits_for(greatest(reach)).max(widest_box - 1);
        require!(extent_bits <= 13, "the spread of a stateless effect", "within 8,192 units");
        let velocity_shift =
            (bits_for(greatest(velocities.reach()) + 1) + 16 - SAMPLE_BITS).saturating_sub(12);

        // The bits that tracks have fewer than samples.
        let dropped =
            [extent_bits + 2, velocity_shift].map(|shift| (shift + SAMPLE_BITS) as i32 - 16);
        tracks::center(tracks, scatters, dropped);
        let gaps = [0, 1].map(|half| {
            let kept = |part: i32| (part << (-dropped[half]).max(0) >> dropped[half].max(0)) + 1;
            let is_reused = most_particles >= TRACKS as u32;
            if is_reused {
                tracks::gaps(tracks, half, scatters[half].reach().map(kept))
            } else {
                Raw::ZERO
            }
        });
        let widened = |sample: i32| scalar::saturate(i64::from(sample) << (16 - SAMPLE_BITS));
        let mut motion = Self {
            pose: POSE_GROUPS[D - 2],
            axes: core::array::from_fn(|axis| Axis {
                place: places.middle().get(axis) >> (SAMPLE_BITS - FINE_BITS),
                velocity: widened(velocities.middle().get(axis)),
            }),
            flight: Flight {
                gravity: (Raw::<D>::of(steady.gravity).resize::<3>().zip(stretch, product)).0,
                drag: [drag, (u32::MAX / drag.max(ONE / 4) as u32) as i32],
                blur: [0; 3],
            },
            wraps,
            extent_bits,
            radius: (D == 3 && matches!(effect.look, Look::Dot | Look::Quad(_)) && wraps.is_none())
                .then(|| {
                    let units = |weight| tracks::radius(tracks, weight) << extent_bits >> 14;
                    // A track is farthest at one end of its flight, and most often at the last.
                    let last = units(flight >> (FINE_BITS + 4 + extent_bits - velocity_shift));
                    let region = (places.reach().length_at_most() >> SAMPLE_BITS) as i32;
                    let radius = if region < last { last } else { last.max(units(0)) };
                    radius + radius / 64 + 4
                }),
            velocity_shift,
        };
        let blur = motion.blur(gaps, effect, most_particles >= 4 * TRACKS as u32);
        motion.flight.blur = blur.map(|[place, velocity]| (velocity << 16 | place) as i32);
        let is_plain = (blur, wraps.is_none()) == ([[31; 2]; 3], true)
            && matches!(motion.flight.gravity, [0, _, 0]);
        if is_plain && decay_step(drag, schedule.oldest()) < DECAY.len() as i32 - 2 {
            motion.pose = POSE_PLAIN_GROUPS[D - 2];
        }
        Ok(motion)
    }

    /// The shifts of [`Flight::blur`]. Blur softens the region's edges, so there is more of it only if the effect
    /// `is_large`, and many particles share each track.
    fn blur(&self, gaps: [Raw<3>; 2], effect: &Effect<'_>, is_large: bool) -> [[u32; 2]; 3] {
        let scales = [self.extent_bits + 2 + FINE_BITS, self.velocity_shift + 16];
        let mut blur = [[31; 2]; 3];
        for (axis, shifts) in blur.iter_mut().enumerate() {
            for ((shift, gap), scale) in shifts.iter_mut().zip(gaps).zip(scales) {
                // The nearest power of two to the gap, or to twice that.
                if let wanted @ 1.. = (gap.get(axis) as u32 * 3) >> u32::from(!is_large) {
                    *shift -= (bits_for(wanted + 1) - 1 + scale).saturating_sub(16).min(30);
                }
            }
        }
        // A region that fills the box is the same wherever it is moved to.
        let (Region::Box(half), Some(wraps)) = (effect.region, self.wraps) else { return blur };
        for ((axis, wrap), half) in blur.iter_mut().zip(wraps).zip(half.bits()) {
            if let Some(wrap) = wrap.filter(|wrap| wrap.half == half) {
                axis[0] = 31 - wrap.bits - FINE_BITS;
            }
        }
        blur
    }

    /// The place, with [`FINE_BITS`] fractional bits, and a `share` of the velocity of one particle of a group
    /// with these `axes`, when that is as old as `run` says.
    #[inline(never)]
    pub fn state(
        &self,
        m: &Machine,
        (axes, track): (&[Axis; 3], Track),
        run: &mut Run,
        share: i32,
    ) -> [Raw<3>; 2] {
        /// The fractional bits that leave a flight of 32 seconds room in a weight.
        const BITS: u32 = 11;
        let [place, velocity] = tracks::split(track);
        let own: [_; 3] = core::array::from_fn(|axis| Axis {
            place: axes[axis]
                .place
                .wrapping_add(place.get(axis) << self.extent_bits >> (14 - FINE_BITS)),
            velocity: axes[axis].velocity.wrapping_add(velocity.get(axis) << self.velocity_shift),
        });
        let scale = &mut Scale { shifts: (16 + FINE_BITS - BITS) << 5, ..Scale::default() };
        batch::pose(m, (scale, self, &own), core::slice::from_mut(run), HEADS);
        if share == 0 {
            return [Raw(run.head.offset), Raw::ZERO];
        }
        let Flight { gravity, drag: [drag, _], .. } = self.flight;
        let carried = (run.head.weights << (16 - BITS)) as i32;
        let lost = product(drag, carried);
        let velocity = Raw::from_fn(|axis| {
            let start = own[axis].velocity;
            (start - product(start, lost)).saturating_add(product(gravity[axis], carried))
        });
        [Raw(run.head.offset), velocity.map(|speed| product(speed, share))]
    }
}
