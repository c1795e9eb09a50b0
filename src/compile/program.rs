//! An effect in ticks, with its looks tabulated.

use super::{
    aim::Aim,
    clock::Clock,
    curves::ApplyCurves,
    lifetimes::Lifetimes,
    looks::{self, OverLife, Sizes},
    pose::Pose,
    reaction::Reaction,
    stance::Stance,
};
use crate::{
    effect::{Effect, Facing, Force, Geometry, Heading, Region, Response, Trigger, limits},
    kernel::data::{Records, Shard, Tables, Words, birth_flags},
    math::{Angle, Raw, Vector, scalar},
};

#[derive(Clone, Debug)]
#[repr(C)] // Kernels are given the tables, whose address is then its own.
pub struct Program<'a> {
    pub tables: Tables,
    pub effect: &'a Effect<'a>,
    /// From the name, so that it does not depend on what else was added.
    pub key: u32,
    pub aim: Aim,
    /// Those of [`birth_flags`] that depend on the effect.
    pub birth_flags: u32,
    /// Where each segment of a polyline ends, as a share of the whole. The region's own code fills it in.
    pub segment_ends: [u16; limits::POLYLINE],
    pub lifetimes: Lifetimes,
    pub sizes: Sizes,
    /// A card's own code fills it in.
    pub stance: Stance,
    /// It must be given before it is compiled, if its effect has curves.
    pub curves: Option<ApplyCurves>,
    /// How long a streak is, with 16 fractional bits.
    pub streak_ticks: i32,
    pub reaction: Reaction,
    pub records: Records,
    /// A bit for each [`Trigger`] that is logged or sets off a sub-emitter.
    watched: u8,
    /// Whether it matters where the emitter is after a particle has left it.
    pub is_anchored: bool,
    /// Whether it matters where that was aimed.
    pub passes_on_aim: bool,
    /// Whether it matters how that was turned.
    keeps_rotation: bool,
    /// Whether its shape is turned to face that way.
    pub faces_aim: bool,
}

/// The words in one of an effect's records, or zero if it needs none.
pub const fn record_words<const D: usize>(effect: &Effect<'_>) -> usize {
    match (effect.initializer.is_some(), effect.trail as usize * D) {
        _ if matches!(effect.geometry, Some(Geometry::Shards)) => 1 + size_of::<Shard>() / 4,
        (false, 0) => 0,
        (false, ring) => 1 + ring,
        (true, ring) => 3 + ring,
    }
}

impl<'a> Program<'a> {
    /// One that is yet to be [compiled](Self::compile). That is done in place, since it is too large to pass
    /// about on a console's stack.
    #[inline(always)]
    pub const fn blank(effect: &'a Effect<'a>) -> Self {
        Self {
            tables: Tables::ZERO,
            effect,
            key: 0,
            aim: Aim::UP,
            birth_flags: 0,
            segment_ends: [0; limits::POLYLINE],
            lifetimes: Lifetimes::NONE,
            sizes: Sizes { greatest: 0, is_one: false },
            stance: Stance::SQUARE,
            streak_ticks: 0,
            reaction: Reaction::IGNORE,
            records: Records::ZERO,
            watched: 0,
            is_anchored: false,
            passes_on_aim: false,
            keeps_rotation: false,
            faces_aim: false,
            curves: None,
        }
    }

    /// Its records, if it needs any, start at word `spare_used` of the spare ones.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn compile<const D: usize>(&mut self, clock: &Clock, seed: u32, spare_used: usize) {
        let effect = self.effect;
        self.key = effect.key(seed);
        self.compile_launch::<D>();
        self.lifetimes = Lifetimes::new(effect, clock, &mut self.tables.lifetimes);
        self.sizes = looks::tabulate::<D>(&mut self.tables.looks, (effect, self.curves), clock.hz);
        self.streak_ticks = effect.stretch().to_bits() * clock.hz as i32;
        self.reaction = Reaction::new(
            if effect.is_pinned() { Response::Ignore } else { effect.response },
            clock.hz,
        );
        let (stride, positions) = (4 * record_words::<D>(effect) as u32, u32::from(effect.trail));
        self.records = Records {
            start: 4 * spare_used as u32,
            stride,
            ring: stride - 4 * D as u32 * positions,
            positions,
        };
        let triggers = effect.sub_emitters.iter().fold(0, |bits, sub| bits | 1 << sub.on as u8);
        self.watched = if effect.reports_events { u8::MAX } else { triggers };
        let is_placed = |force: &Force<'_>| {
            force.is_field() && !matches!(force, Force::Turbulence { .. } | Force::Custom(_))
        };
        self.passes_on_aim = triggers >> Trigger::Death as u8 & 1 != 0;
        let is_oriented = match effect.geometry {
            Some(Geometry::Card(card)) => {
                matches!(card.facing, Facing::Plane(_) | Facing::Axis(_) | Facing::Upright(_))
            }
            geometry => matches!(geometry, Some(Geometry::Ring(_))),
        };
        self.is_anchored = effect.wrap.is_some()
            || effect.forces.iter().any(is_placed)
            || matches!(effect.geometry, Some(Geometry::Beam(_)));
        self.faces_aim = is_oriented || matches!(effect.geometry, Some(Geometry::Decal));
        self.keeps_rotation = is_oriented || !effect.forces.is_empty() || triggers != 0;
    }

    #[inline(always)]
    fn compile_launch<const D: usize>(&mut self) {
        use birth_flags::{FROM_LINE, FROM_POINT, HOLLOW, JITTER, OFFSET};
        let (effect, launch) = (self.effect, &mut self.tables.launch);
        let mut flags = if effect.region_feature().is_some() { OFFSET } else { 0 };
        flags |=
            if matches!(effect.region, Region::Ring(_) | Region::Shell(_)) { HOLLOW } else { 0 };
        flags |= if effect.jitter == Vector::ZERO { 0 } else { JITTER };
        match effect.region {
            Region::Box(half) => launch.extent = half.bits(),
            Region::Disc(radius)
            | Region::Ring(radius)
            | Region::Ball(radius)
            | Region::Shell(radius) => {
                let shift = scalar::leading_zeros(radius.to_bits() as u32 | 1 << 1);
                launch.extent[0] = radius.to_bits();
                launch.ball = (radius.to_bits() as u32) << shift >> 5 << 5 | (shift - 2);
            }
            _ => {}
        }
        match effect.heading {
            Heading::Cone { direction, spread } => {
                let turns = spread.to_bits() as u32 / 360;
                launch.spread =
                    if D == 2 { turns as i32 } else { Angle(turns as u16 / 2).fine_sine() };
                self.aim = Aim::towards(Raw::<D>::of(direction));
            }
            Heading::FromPoint(point) => (launch.from, flags) = (point.bits(), flags | FROM_POINT),
            Heading::FromLine { point, direction } => {
                (launch.from, flags) = (point.bits(), flags | FROM_POINT | FROM_LINE);
                launch.line = Raw::<D>::of(direction).polar().1.map(|part| part << 14).resize().0;
            }
        }
        self.birth_flags = flags;
    }

    /// Whether its particles go on in the same way, once they are born, under either pose.
    #[inline(never)]
    pub fn sees_alike(&self, a: &Pose, b: &Pose) -> bool {
        a.scale == b.scale && (!self.keeps_rotation || a.rotation == b.rotation)
    }

    /// What its particles are multiplied by, at `life` from 0 to 1.
    #[inline(always)]
    pub fn over_life(&self, life: i32) -> OverLife {
        looks::over_life(self.effect, self.curves, life)
    }

    #[inline(always)]
    pub fn watches(&self, trigger: Trigger) -> bool {
        self.watched >> trigger as u8 & 1 != 0
    }

    /// In ticks, without an initializer.
    #[inline(always)]
    pub fn longest_life(&self) -> u32 {
        self.tables.lifetimes[31] & 0xFFFF
    }

    #[inline(always)]
    pub fn has_records(&self) -> bool {
        self.records.stride != 0
    }
}
