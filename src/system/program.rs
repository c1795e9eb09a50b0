//! An effect as one system runs it: in ticks, with its looks tabulated.

use super::{
    EffectId, LayerId, collide::Reaction, looks::Looks, nozzle::Aim, records::Records,
    slots::CLOCK_PERIOD, world::World,
};
use crate::{
    Angle, Effect, Force, Heading, Region, Trigger,
    effect::{MAX_LIFETIME, MAX_POLYLINE, MAX_SUB_EMITTERS},
    math::{Raw, scalar},
};
use heapless::Vec;

/// The shortest life. One tick would end before it was ever drawn.
const LEAST_TICKS: u32 = 2;
const _: () = assert!(30 * 60 < CLOCK_PERIOD);

#[derive(Clone, Debug)]
pub struct Program<'a, const D: usize> {
    pub effect: &'a Effect<'a>,
    pub layer: LayerId,
    /// From the name, so that it does not depend on what else was added.
    pub key: u32,
    pub live: usize,
    pub limit: usize,
    pub lifetimes: Lifetimes,
    /// Half the cone's angle in 65,536ths of a turn in 2D, and the sine of half that in 3D.
    pub spread: i32,
    pub aim: Aim<D>,
    /// Where each segment of a polyline ends, as a share of the whole.
    pub segment_ends: Vec<u16, MAX_POLYLINE>,
    pub reaction: Reaction,
    pub children: Vec<EffectId, MAX_SUB_EMITTERS>,
    /// A bit for each [`Trigger`] that is logged or sets off a sub-emitter.
    watched: u8,
    /// Whether it matters where the emitter is after a particle has left it.
    pub anchored: bool,
    /// Whether a birth needs no more than a point, a cone and a lifetime.
    pub plain: bool,
    pub records: Option<Records>,
    pub looks: Looks,
}

impl<'a, const D: usize> Program<'a, D> {
    pub fn new(
        effect: &'a Effect<'a>,
        world: &World<'_>,
        (layer, material): (LayerId, &super::Material),
        records: Option<Records>,
        children: Vec<EffectId, MAX_SUB_EMITTERS>,
    ) -> Self {
        let (spread, direction) = match effect.heading {
            Heading::Cone { direction, spread } => (spread.to_bits() / 360, direction),
            Heading::FromLine { direction, .. } => (0, direction),
            Heading::FromPoint(_) => (0, crate::Vector::UP),
        };
        let triggers = effect.sub_emitters.iter().fold(0, |bits, sub| bits | 1 << sub.on as u8);
        Self {
            effect,
            layer,
            key: effect.key(world.seed),
            live: 0,
            limit: effect.limit.map_or(usize::MAX, usize::from),
            lifetimes: Lifetimes::new(effect, world),
            spread: if D == 2 { spread } else { Angle(spread as u16 / 2).fine_sine() },
            aim: Aim::towards(Raw::of(direction)),
            segment_ends: segment_ends::<D>(effect.region),
            reaction: Reaction::new(effect.response, world.hz),
            children,
            watched: if effect.reports_events { u8::MAX } else { triggers },
            anchored: effect.local
                || effect.wrap.is_some()
                || effect.forces.iter().any(Force::is_field),
            plain: matches!((effect.region, effect.heading), (Region::Point, Heading::Cone { .. }))
                && (effect.jitter, effect.inherit) == Default::default()
                && records.is_none()
                && !effect.reports_events
                && triggers & 1 << Trigger::Birth as u8 == 0,
            records,
            looks: Looks::new(effect, D, world.hz, material),
        }
    }

    #[inline(always)]
    pub fn watches(&self, trigger: Trigger) -> bool {
        self.watched >> trigger as u8 & 1 != 0
    }

    /// The lifetime in ticks of a particle with these traits.
    ///
    /// The high half of the traits is the particle's pace, and the low half its seed. With records,
    /// they are the lifetime itself and the record's number.
    #[inline]
    pub fn lifetime(&self, traits: u32) -> u32 {
        if self.records.is_some() { traits >> 16 } else { self.lifetimes.of_pace(traits >> 16) }
    }

    #[inline]
    pub fn seed(&self, traits: u32, spare: &[u32]) -> u16 {
        self.records.as_ref().map_or(traits as u16, |records| records.seed(spare, traits))
    }

    /// Which of 32 steps of life a particle is at, counting down to zero at death.
    #[inline(always)]
    pub fn life_step(&self, traits: u32, remaining: u32) -> u32 {
        match self.records {
            None => (remaining * (traits >> 16)) >> self.lifetimes.step_shift(),
            Some(_) => (remaining * 32).saturating_sub(1) / (traits >> 16).max(1),
        }
    }
}

/// An effect's range of lifetimes, and how a particle stores its own.
///
/// It stores a *pace*, in proportion to one over the lifetime, so that drawing finds how far
/// through life it is with a multiply and not a divide.
#[derive(Clone, Debug)]
pub struct Lifetimes {
    /// Even steps through the range: the pace in the high half, and the ticks in the low.
    pub choices: [u32; 32],
    /// A pace is `2^(16 + shift) / lifetime - 1`, which for the least lifetime just fits 16 bits.
    shift: u32,
}

impl Lifetimes {
    fn new(effect: &Effect<'_>, world: &World<'_>) -> Self {
        let least = Self::ticks(effect.lifetime.0, world);
        let span = Self::ticks(effect.lifetime.1, world) - least;
        let mut lifetimes = Self { choices: [0; 32], shift: least.ilog2() };
        for step in 0..32 {
            let pace = (1 << (16 + lifetimes.shift)) / (least + (span * step + 15) / 31).max(1) - 1;
            // In a range from a few ticks to many seconds, the pace stands for up to 1.5% longer.
            lifetimes.choices[step as usize] = pace << 16 | lifetimes.of_pace(pace);
        }
        lifetimes
    }

    pub fn ticks(seconds: crate::Fx, world: &World<'_>) -> u32 {
        world.ticks_in(seconds.min(MAX_LIFETIME)).max(LEAST_TICKS)
    }

    /// The pace, in place for the traits, and the ticks that are `share` of the way through the range.
    #[inline(always)]
    pub fn pick(&self, share: i32) -> (u32, u32) {
        let choice = self.choices[share as usize >> 11 & 31];
        (choice & 0xFFFF_0000, choice & 0xFFFF)
    }

    #[inline(always)]
    fn of_pace(&self, pace: u32) -> u32 {
        (1 << (16 + self.shift)) / ((pace & 0xFFFF) + 1)
    }

    /// What to shift pace times ticks left by, to get one of 32 steps.
    #[inline(always)]
    pub fn step_shift(&self) -> u32 {
        11 + self.shift
    }
}

fn segment_ends<const D: usize>(region: Region<'_>) -> Vec<u16, MAX_POLYLINE> {
    let Region::Polyline(points) = region else { return Vec::new() };
    // In 64ths, so that 31 of the longest segments still fit.
    let length = |[a, b]: &[_; 2]| (Raw::<D>::of(*b) - Raw::of(*a)).polar().0 >> 6;
    let total = points.array_windows().map(length).sum();
    let mut so_far = 0;
    let ends = points.array_windows().take(MAX_POLYLINE).map(|segment| {
        so_far += length(segment);
        scalar::ratio(so_far, total).min(0xFFFF) as u16
    });
    ends.collect()
}
