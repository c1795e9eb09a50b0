//! Drawing an effect's places and velocities, with the system's own stages of birth.

use super::{
    batch,
    even::Even,
    schedule::Schedule,
    tracks::{self, Scatter},
};
use crate::{
    birth::{Batch, Litter, Pattern, Region, regions},
    compile::{Aim, Clock, Dress, Plan, Program, Steady, curves},
    effect::{self, Effect, Heading, Material, limits},
    feature::Feature,
    kernel::{
        self,
        data::{
            Slot, Source, Tables, WORLD, Words,
            birth_flags::{JITTER, LOADED_DICE},
            stateless::{FACTOR_BITS, Flow, SPIN_BITS, Samples, TRACKS, Winding},
        },
    },
    math::{
        Fx, Raw, Vector,
        scalar::{self, ONE},
    },
    stream::List,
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

/// What is kept of a [`Program`], besides its tables.
pub struct Compiled {
    pub dress: Dress,
    pub key: u32,
    aim: Aim,
    flags: u32,
    segment_ends: [u16; limits::POLYLINE],
}

impl Compiled {
    /// Compiles an effect as a system would. That takes more stack than all the rest, so it is done first and apart.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn new<const D: usize>(
        effect: &Effect<'_>,
        tables: &mut Tables,
        material: &Material,
    ) -> Self {
        let program = &mut Program::blank(effect);
        program.curves = Some(curves::apply);
        program.compile::<D>(&Clock::new(1 << SPIN_BITS, 0), 0, 0);
        if let effect::Region::Polyline(points) = effect.region {
            regions::measure_polyline::<D>(points, &mut program.segment_ends);
        }
        tables.clone_from(&program.tables);
        let &mut Program { key, aim, birth_flags: flags, segment_ends, .. } = program;
        Self { dress: Dress::new::<D>(program, material, None), key, aim, flags, segment_ends }
    }
}

pub struct Sampler<'s> {
    pub effect: &'s Effect<'s>,
    pub schedule: &'s Schedule,
    pub steady: &'s Steady,
    pub compiled: &'s Compiled,
    /// What each axis is multiplied by, if the effect wraps.
    pub stretch: Option<Raw<3>>,
}

impl Sampler<'_> {
    /// Fills the tracks, which are then still to be centered. Returns how their places and their velocities are spread.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn fill<const D: usize>(&self, samples: &mut Samples) -> [Scatter; 2] {
        let Compiled { key, aim, flags, segment_ends, .. } = self.compiled;
        let mut source = Source::ZERO;
        // With no forces, and at this tick rate, a step is a velocity with a sample's fractional bits.
        let calm = Steady { gravity: Vector::ZERO, drag: Fx::ZERO, ..*self.steady };
        let plan = &Plan::new::<D>(self.effect, &calm, 1 << (16 - SAMPLE_BITS), &mut source.motion);
        aim.apply(&mut source);
        (source.key, source.flags) = (*key, source.flags | LOADED_DICE);
        let (effect, tables, source) = (self.effect, &samples.tables, &source);
        let pattern = &Pattern { effect, tables, segment_ends, flags: *flags, source, plan };

        let mut slots = [Slot::<D>::ZERO; AT_ONCE];
        let (mut free, dice) = (List::EMPTY, [0, 1, 2].map(|stage| Even::new(*key, stage)));
        free.grow(&mut slots, 0..AT_ONCE);

        let (mut winding, mut scatters) = (self.winding::<D>(), [Scatter::NONE; 2]);
        for first in (0..TRACKS).step_by(AT_ONCE) {
            give_birth((pattern, &dice), (&free, &mut slots), first as u32);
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
    (pattern, dice): (&Pattern<'_>, &[Even; 3]),
    (list, slots): (&List, &mut [Slot<D>]),
    first: u32,
) {
    let job = &mut Batch::at_once(AT_ONCE as u32).job((0, first), list.len());
    let Some(mut litter) = Litter::new(*pattern, (list.head(), slots), job) else {
        return;
    };
    if let Some(region) = region::<D>(pattern.effect) {
        let takes_halves =
            matches!(pattern.effect.region, effect::Region::Box(_) | effect::Region::Polyline(_));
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
        if pattern.flags & JITTER != 0 {
            slot.step[1] = dice[2].words(track)[0] as i32;
        }
    });
    let is_cone = matches!(pattern.effect.heading, Heading::Cone { .. });
    litter.launch_as_usual(if is_cone { kernel::CONE[D - 2] } else { kernel::AWAY[D - 2] });
}
