//! Draws one new particle. It changes nothing, and depends only on its stream and serial number.

use super::{
    looks::{self, BIRTH_THIRD_MASK},
    nozzle::Aim,
    plan::{MAX_STEP, Plan},
    program::{Lifetimes, Program},
    stream::Stream,
    world::World,
};
use crate::{
    Angle, Color, Fx, Heading, Newborn, Region, Vector,
    math::{
        Chance, Dice, Radial, Raw,
        scalar::{self, ONE, times},
    },
};

pub static OTHER_SIDE: [u16; 1024] = include!(concat!(env!("OUT_DIR"), "/other_side.rs"));

/// A particle born part way through a tick starts behind its birthplace, and must not hit what is
/// there. So it keeps how late it was in these bits of x, a 256th of a unit, for [`late_share`].
const LATE_MASK: i32 = 0xFF;

/// How far through its first tick a particle was born, from its seed and where it started that tick.
pub fn late_share<const D: usize>(seed: u16, start: Raw<D>) -> i32 {
    if u32::from(seed) & BIRTH_THIRD_MASK == 0 { 0 } else { ((start.get(0) & LATE_MASK) + 1) << 8 }
}

/// What the caller of a birth has chosen in the effect's stead.
#[derive(Clone, Copy, Debug)]
pub enum Chosen<const D: usize> {
    Nothing,
    /// It starts at the nozzle with this velocity, in units a second.
    Velocity(Raw<D>),
    /// It starts in the middle of a cell of a block, and leaves away from the block's center.
    Cell {
        half: Raw<D>,
        cells: u32,
    },
    /// It starts anywhere on a face of a block, and leaves the same way.
    Chip {
        half: Raw<D>,
        face: super::Face,
    },
}

#[derive(Clone, Copy, Debug)]
pub struct Seedling<const D: usize> {
    /// Where it is born, in its stream's space.
    pub birthplace: Raw<D>,
    /// Where it starts, so that a whole tick's move leaves it as far on as its part of the tick would.
    pub position: Raw<D>,
    pub step: Raw<D>,
    pub pace: u32,
    pub ticks: u32,
    pub seed: u16,
    /// Which point or segment of the region it is from.
    pub point: usize,
    pub own_look: Option<(Color, i32)>,
}

/// The birth with this `serial`, `late` of the way through a tick. `PLAIN` promises that the program
/// is [`plain`](Program::plain) and nothing is chosen, and leaves out the code for all else.
#[inline(always)]
pub fn sample<const D: usize, A, const PLAIN: bool>(
    (world, program, stream): (&World<'_>, &Program<'_, D>, &Stream<'_, D, A>),
    serial: u32,
    late: i32,
    chosen: &Chosen<D>,
) -> Seedling<D> {
    let (effect, plan, nozzle) = (program.effect, &stream.plan, &stream.nozzle);
    let mut dice = Dice::new(nozzle.key, serial);
    let ((life, seed), (haste, turn)) = (dice.pair(), dice.pair());
    let seed = seed as u32 & !BIRTH_THIRD_MASK | ((3 * late as u32 + 0xFFFF) >> 16);
    let speed = plan.speed.0 + times(plan.speed.1, haste);

    let (mut offset, mut point) = (Raw::ZERO, 0);
    let mut step;
    if PLAIN {
        step = cone(&nozzle.aim, program.spread, speed, turn, &mut dice);
    } else if let Chosen::Velocity(velocity) = *chosen {
        step = plan.step(velocity, world.hz);
    } else {
        (offset, point, step) =
            shaped(program, &nozzle.aim, chosen, serial, (speed, turn), &mut dice);
        if !Raw::<D>::of(effect.jitter).is_zero() || effect.inherit != 0 {
            step = step + extras(program, stream, dice);
        }
    }

    let ((pace, mut ticks), mut own_look) = (program.lifetimes.pick(life), None);
    if !PLAIN && effect.initializer.is_some() {
        (offset, step, ticks, own_look) =
            initialize(world, program, plan, (offset, step, ticks), seed as u16, serial);
    }

    let mut birthplace = offset;
    if !stream.local {
        birthplace = birthplace + nozzle.position;
        if !nozzle.travel.is_zero() {
            birthplace = birthplace - behind(nozzle.travel, ONE - late);
        }
    }
    if !PLAIN {
        birthplace = birthplace.clamp_to_world();
    }
    let mut position = birthplace;
    if late != 0 {
        let mut change = plan.gravity;
        if plan.drag != 0 {
            change = change - step.map(|part| times(part, plan.drag));
        }
        let change = change.map(|part| if part == 0 { 0 } else { times(part, late) });
        position = position - step.zip(change, |step, change| times(step - (change >> 1), late));
        step = step - change;
        position.0[0] = position.get(0) & !LATE_MASK | (late - 1) >> 8;
    }
    Seedling {
        birthplace,
        position,
        step: step - plan.lag,
        pace,
        ticks,
        seed: seed as u16,
        point,
        own_look,
    }
}

#[inline(always)]
fn behind<const D: usize>(travel: Raw<D>, share: i32) -> Raw<D> {
    travel.map(|part| scalar::high(part, share << 14) << 2)
}

/// A vector of `length` in a cone about the aim. `turn` is a random share.
#[inline(always)]
fn cone<const D: usize>(
    aim: &Aim<D>,
    spread: i32,
    length: i32,
    turn: i32,
    dice: &mut impl Chance,
) -> Raw<D> {
    let (along, across, third) = if D == 2 {
        let (sin, cos) =
            Angle((((2 * turn - 0xFFFF) * spread).wrapping_add(0x8000) >> 16) as u16).sin_cos();
        (times(length, cos << 4), times(length, sin << 4), 0)
    } else {
        // An even disc of radius sin(θ/2) maps to an even cap of the sphere.
        let half_sine = (dice.root() as u32 * spread as u32) >> 16;
        let half_cosine = u32::from(OTHER_SIDE[half_sine as usize / 64 % 1024]);
        let radial = times(length, ((half_sine * half_cosine) >> 14) as i32);
        let (sin, cos) = Angle(turn as u16).sin_cos();
        let along = times(length, ONE - ((half_sine * half_sine) >> 15) as i32);
        (along, times(radial, cos << 4), times(radial, sin << 4))
    };
    aim.turn(Raw([across, along, third]).resize())
}

/// A vector of `length` in any direction.
#[inline(never)]
fn anywhere<const D: usize>(length: i32, dice: &mut impl Chance) -> Raw<D> {
    let whole = if D == 2 { ONE / 2 } else { ONE };
    cone(&Aim::UP, whole, length, dice.pair().0, dice)
}

/// The offset, point number and step of a birth. The cone draws first, so that it is the same as
/// in a plain program.
#[inline(never)]
pub fn shaped<const D: usize>(
    program: &Program<'_, D>,
    aim: &Aim<D>,
    chosen: &Chosen<D>,
    serial: u32,
    (speed, turn): (i32, i32),
    dice: &mut impl Chance,
) -> (Raw<D>, usize, Raw<D>) {
    let is_cone =
        matches!((program.effect.heading, chosen), (Heading::Cone { .. }, Chosen::Nothing));
    let in_cone = if is_cone { cone(aim, program.spread, speed, turn, dice) } else { Raw::ZERO };
    let (offset, point) = match *chosen {
        Chosen::Cell { half, cells } => (super::debris::cell(half, cells, serial), 0),
        Chosen::Chip { half, face } => (face.point(half, dice), 0),
        _ => region(program, serial, dice),
    };
    let away = match (*chosen, program.effect.heading) {
        (Chosen::Cell { .. } | Chosen::Chip { .. }, _) => offset,
        (_, Heading::Cone { .. }) => return (offset, point, in_cone),
        (_, Heading::FromPoint(from)) => offset - Raw::of(from),
        (_, Heading::FromLine { point: from, .. }) => {
            // The program's own aim is along the line.
            let (line, offset) = (program.aim.turn(Raw::along(1, ONE)), offset - Raw::of(from));
            let away = offset - line.scale(offset.dot(line));
            // On the line, to within rounding, every direction at right angles is as good.
            if away.spread() > 64 + (offset.spread() >> 9) {
                away
            } else {
                let (sin, cos) = Angle(if D == 2 { turn & 0x8000 } else { turn } as u16).sin_cos();
                program.aim.turn(Raw([cos << 4, 0, sin << 4]).resize())
            }
        }
    };
    let step =
        Radial::of(away).map_or_else(|| anywhere(speed, dice), |away| away.with_length(speed));
    (offset, point, step)
}

fn region<const D: usize>(
    program: &Program<'_, D>,
    serial: u32,
    dice: &mut impl Chance,
) -> (Raw<D>, usize) {
    let point = |points: &[Vector], index: usize| {
        points.get(index).map_or(Raw::ZERO, |&point| Raw::of(point))
    };
    let flat = |radius: i32, dice: &mut _| {
        let Raw([a, b]) = anywhere::<2>(radius, dice);
        Raw(if D == 2 { [a, b, 0] } else { [a, 0, b] }).resize::<D>()
    };
    let offset = match program.effect.region {
        Region::Point => Raw::ZERO,
        Region::Points(points) => {
            let index = serial as usize % points.len().max(1);
            return (point(points, index), index);
        }
        Region::Polyline(points) => {
            let (along, share) = dice.pair();
            let index = program
                .segment_ends
                .iter()
                .position(|&end| along.min(0xFFFE) < i32::from(end))
                .unwrap_or(0);
            let (from, to) = (point(points, index), point(points, index + 1));
            return (from + (to - from).scale(share), index);
        }
        Region::Box(half) => Raw::of(half).map(|half| dice.around(half)),
        Region::Disc(radius) => flat(times(radius.to_bits(), dice.root()), dice),
        Region::Ring(radius) => flat(radius.to_bits(), dice),
        Region::Ball(radius) => {
            // The greatest of three even draws is spread like a cube root.
            let share = dice.root().max(if D == 2 { 0 } else { dice.pair().0 });
            anywhere(times(radius.to_bits(), share), dice)
        }
        Region::Shell(radius) => anywhere(radius.to_bits(), dice),
    };
    (offset, 0)
}

/// Jitter, and the share of the emitter's velocity.
#[inline(never)]
fn extras<const D: usize, A>(
    program: &Program<'_, D>,
    stream: &Stream<'_, D, A>,
    mut dice: Dice,
) -> Raw<D> {
    let mut step = stream.plan.jitter.map(|most| if most == 0 { 0 } else { dice.around(most) });
    if !stream.local && !stream.nozzle.velocity.is_zero() {
        let share = scalar::mul(program.effect.inherit.to_bits(), stream.plan.stretch);
        step = step + stream.nozzle.velocity.clamp(MAX_STEP / 16).scale(share);
    }
    step
}

/// Lets the game's initializer change an offset, a step and a lifetime.
#[inline(never)]
fn initialize<const D: usize>(
    world: &World<'_>,
    program: &Program<'_, D>,
    plan: &Plan<D>,
    (offset, step, ticks): (Raw<D>, Raw<D>, u32),
    seed: u16,
    serial: u32,
) -> (Raw<D>, Raw<D>, u32, Option<(Color, i32)>) {
    let (color, size) = looks::at_birth(program.effect, seed);
    let velocity = plan.velocity(step - plan.lag, super::slots::Contact::Free).vector();
    let (position, lifetime, size) = (offset.vector(), world.seconds(ticks), Fx::from_bits(size));
    let mut newborn = Newborn { position, velocity, lifetime, size, color, seed, serial };
    if let Some(initializer) = program.effect.initializer {
        initializer.0(&mut newborn);
    }
    (
        Raw::of(newborn.position).clamp(Raw::<D>::WORLD / 2),
        plan.step(Raw::of(newborn.velocity), world.hz),
        Lifetimes::ticks(newborn.lifetime, world),
        Some((newborn.color, newborn.size.to_bits().clamp(0, 1024 * ONE))),
    )
}
