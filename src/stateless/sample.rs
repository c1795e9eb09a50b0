//! Drawing an effect's places and velocities, with the system's own stages of birth.

use super::{
    batch,
    even::Even,
    schedule::Schedule,
    tracks::{self, Scatter},
};
use crate::{
    birth::{Batch, Litter, Region, regions},
    compile::{Clock, Dress, Plan, Program, Steady, curves},
    effect::{self, Effect, Heading, Material},
    feature::Feature,
    kernel::{
        self,
        data::{
            Slot, WORLD, Words,
            birth_flags::{JITTER, LOADED_DICE},
            stateless::{FACTOR_BITS, Flow, SPIN_BITS, Samples, TRACKS, Winding},
        },
    },
    math::{
        Fx, Raw, Vector,
        scalar::{self, ONE},
    },
    stream::{List, Stream},
};

/// The fractional bits of a sample, which leave it room to be wound back and stretched.
pub const SAMPLE_BITS: u32 = 12;
const AT_ONCE: usize = 8;

#[inline(never)]
fn times(value: i32, factor: i32) -> i32 {
    scalar::high(value, factor) << (32 - FACTOR_BITS)
}

/// The stage that places an effect's births, if it needs one.
fn region<const D: usize>(effect: &Effect<'_>) -> Option<Region<D>> {
    Some(match effect.region_feature()? {
        Feature::BoxRegion => Region::Kernel(kernel::IN_BOX[D - 2]),
        Feature::Ball if D == 3 => Region::Kernel(kernel::IN_BALL[D - 2]),
        Feature::Ball | Feature::Disc => Region::Kernel(kernel::IN_DISC[D - 2]),
        Feature::EvenRegion => Region::Listed(regions::evenly),
        Feature::Arc => Region::Listed(regions::in_arc),
        Feature::Points => Region::Listed(regions::at_points),
        _ => Region::Listed(regions::along_polyline),
    })
}

/// What came of sampling an effect, besides its tables.
pub struct Sampled {
    /// Those of the places and of the velocities.
    pub scatters: [Scatter; 2],
    pub dress: Dress,
    pub key: u32,
}

pub struct Sampler<'s> {
    pub effect: &'s Effect<'s>,
    pub schedule: &'s Schedule,
    pub steady: &'s Steady,
    /// What each axis is multiplied by, if the effect wraps.
    pub stretch: Option<Raw<3>>,
}

impl Sampler<'_> {
    /// Compiles the effect as a system would, and fills its tracks, which are then still to be centered.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn fill<const D: usize>(&self, samples: &mut Samples, material: &Material) -> Sampled {
        let program = &mut Program::blank(self.effect);
        program.curves = Some(curves::apply);
        program.compile::<D>(&Clock::new(1 << SPIN_BITS, 0), 0, 0);
        if let effect::Region::Polyline(points) = self.effect.region {
            regions::measure_polyline::<D>(points, &mut program.segment_ends);
        }
        samples.tables.clone_from(&program.tables);
        let scatters = self.fill_tracks::<D>(samples, program);
        Sampled { scatters, dress: Dress::new::<D>(program, material, None), key: program.key }
    }

    /// This is apart, so that its stack is not needed as well as the compiler's.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    fn fill_tracks<const D: usize>(
        &self,
        samples: &mut Samples,
        program: &Program<'_>,
    ) -> [Scatter; 2] {
        let (mut stream, mut slots) = (Stream::<D>::EMPTY, [Slot::<D>::ZERO; AT_ONCE]);
        let source = &mut stream.source;
        // With no forces, and at this tick rate, a step is a velocity with a sample's fractional bits.
        let calm = Steady { gravity: Vector::ZERO, drag: Fx::ZERO, ..*self.steady };
        Plan::new::<D>(self.effect, &calm, 1 << (16 - SAMPLE_BITS), &mut source.motion);
        program.aim.apply(source);
        (source.key, source.flags) = (program.key, source.flags | LOADED_DICE);
        let (mut free, dice) = (List::EMPTY, [0, 1, 2].map(|stage| Even::new(program.key, stage)));
        free.grow(&mut slots, 0..AT_ONCE);

        let (mut winding, mut scatters) = (self.winding::<D>(), [Scatter::NONE; 2]);
        for first in (0..TRACKS).step_by(AT_ONCE) {
            give_birth((program, &stream, &dice), (&free, &mut slots), first as u32);
            self.stretch(&mut slots);
            if let Some(winding) = &mut winding {
                let flowing = (self.schedule.first_at_once as usize).saturating_sub(first);
                batch::wind_back(winding, &mut slots[..flowing.min(AT_ONCE)]);
            }
            tracks::keep(&mut samples.tracks, &mut scatters, first, &slots);
        }
        scatters
    }

    /// Makes each slot's position a sample, and stretches that and its velocity.
    #[inline(never)]
    fn stretch<const D: usize>(&self, slots: &mut [Slot<D>]) {
        for slot in slots {
            slot.biased =
                Raw(slot.biased).map(|part| part.wrapping_sub(WORLD) >> (16 - SAMPLE_BITS)).0;
            if self.stretch.is_some() {
                (slot.biased, slot.step) =
                    (self.stretched(Raw(slot.biased)).0, self.stretched(Raw(slot.step)).0);
            }
        }
    }

    #[inline(never)]
    fn stretched<const D: usize>(&self, vector: Raw<D>) -> Raw<D> {
        let stretch = self.stretch.map_or(Raw([ONE; D]), Raw::resize);
        vector.zip(stretch, |part, stretch| times(part, stretch << (FACTOR_BITS - 16)))
    }

    /// Nothing unless its flow has groups of several.
    #[inline(never)]
    fn winding<const D: usize>(&self) -> Option<Winding> {
        let Flow { size: size @ 2.., period, .. } = self.schedule.flow? else { return None };
        let (time, drag) =
            (((period << (FACTOR_BITS - 16)) / size) as i32, self.steady.drag.to_bits());
        // This is at most one and a quarter.
        let decay = scalar::high(time, drag << 3);
        let [f, h] =
            [1, 2].map(|terms| scalar::exponential_tail(decay, terms) << (FACTOR_BITS - 16));
        let gravity = Raw::<D>::of(self.steady.gravity).map(|part| part >> (16 - SAMPLE_BITS));
        Some(Winding {
            carried: [0; 2],
            interval: [-times(time, f), times(times(time, time), h) / 2],
            size,
            left: size,
            drag,
            gravity: self.stretched(gravity).resize().0,
            end: 0,
        })
    }
}

/// Takes `slots` through the stages, as the tracks from `first` on.
#[inline(never)]
fn give_birth<const D: usize>(
    (program, stream, dice): (&Program<'_>, &Stream<D>, &[Even; 3]),
    (list, slots): (&List, &mut [Slot<D>]),
    first: u32,
) {
    let job = &mut Batch::at_once(AT_ONCE as u32).job((0, first), list.len());
    let Some(mut litter) = Litter::new((program, stream), (list.head(), slots), job) else {
        return;
    };
    if let Some(region) = region::<D>(program.effect) {
        let takes_halves =
            matches!(program.effect.region, effect::Region::Box(_) | effect::Region::Polyline(_));
        litter.for_each(|_, slot, track| {
            let [bits, more] = dice[0].words(track);
            // These take a second share from the top of the low half.
            (slot.biased[0], slot.biased[1]) = (
                if takes_halves { bits >> 16 << 16 | bits << 22 >> 16 } else { bits } as i32,
                more as i32,
            );
        });
        litter.place(region);
    }
    litter.for_each(|_, slot, track| {
        let [direction, speed] = dice[1].words(track);
        (slot.traits, slot.step[0]) = (speed, direction as i32);
        if program.birth_flags & JITTER != 0 {
            slot.step[1] = dice[2].words(track)[0] as i32;
        }
    });
    let is_cone = matches!(program.effect.heading, Heading::Cone { .. });
    litter.launch_as_usual(if is_cone { kernel::CONE[D - 2] } else { kernel::AWAY[D - 2] });
}
