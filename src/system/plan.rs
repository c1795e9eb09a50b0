//! What a stream does in each tick, worked out only when the forces or colliders change.
//!
//! With gravity `g`, drag `k` and a tick of `t`, let `h = k t`. The distance moved in each tick then
//! follows `step' = step e^-h + g t² (1 - e^-h) / h` exactly, so the path is the same at every tick
//! rate. A velocity `v` is the step `v t (e^h - 1) / h - g t² (e^h - 1 - h) / h²`.

use super::{
    Scene,
    collide::{Reaction, ReactionKind},
    program::Program,
    slots::Contact,
    world::World,
};
use crate::{
    Effect, Force, Fx, Vector,
    effect::MAX_DRAG,
    math::{
        Raw,
        scalar::{self, ONE},
    },
};

/// The longest step. With gravity at its greatest, a particle leaves the world before it overflows.
pub const MAX_STEP: i32 = 1 << 28;

#[derive(Clone, Copy, Debug)]
pub struct Plan<const D: usize> {
    pub revision: u32,
    /// Added to the step in each tick, after drag.
    pub gravity: Raw<D>,
    /// What [`scalar::damp`] takes in each tick, or zero.
    pub loss: i32,
    /// The `h` above.
    pub drag: i32,
    /// The `(e^h - 1) / h` above, and one over that times the tick rate.
    pub stretch: i32,
    pub to_velocity: i32,
    /// What gravity takes off a step to make it the velocity half a tick ago.
    pub lag: Raw<D>,
    /// What a force adds to the step, for each unit a second squared, with 32 fractional bits.
    pub gain: i32,
    /// The effect's least speed and its range of speeds, as steps.
    pub speed: (i32, i32),
    pub jitter: Raw<D>,
    pub speed_limit: Option<i32>,
    pub has_fields: bool,
    /// Whether moving needs no more than gravity, drag and a floor.
    pub coasts: bool,
    /// Whether a tick is no more than gravity along y, and deaths that nobody watches.
    #[cfg_attr(not(target_os = "psx"), allow(dead_code))]
    pub only_falls: bool,
    /// A bit for each of the world's colliders that applies.
    pub colliders: u16,
    /// The one collider, if that is a floor to bounce on.
    pub floor: Option<Floor>,
    /// How many ticks of gravity a particle may gain and still count as resting.
    rest_ticks: i32,
    rest_least: i32,
}

#[derive(Clone, Copy, Debug)]
pub struct Floor {
    pub height: i32,
    pub id: super::ColliderId,
    pub reaction: Reaction,
    /// [`Plan::resting_speed`] on it.
    pub resting_speed: i32,
}

impl<const D: usize> Plan<D> {
    pub fn new(program: &Program<'_, D>, scene: Scene, world: &World<'_>) -> Self {
        let (effect, hz) = (program.effect, world.hz);
        let all = forces(program, scene, world).map(|(force, _)| force);
        let Steady { gravity, drag, speed_limit: limit, has_fields } = Steady::of(effect, all);
        let (gravity, lightness) = (Raw::<D>::of(gravity), lightness(effect));

        let h = scalar::divide(drag.to_bits(), hz);
        let (shrink, stretch) = (scalar::exponential_tail(-h, 1), scalar::exponential_tail(h, 1));
        let per_tick_squared =
            |factor| gravity.map(|part| scalar::divide(scalar::mul(part, factor), hz * hz));
        let as_step = |speed: i32| scalar::mul(scalar::divide(speed, hz), stretch);
        let (least, most) = (as_step(effect.speed.0.to_bits()), as_step(effect.speed.1.to_bits()));
        let mut plan = Self {
            revision: world.revision,
            gravity: per_tick_squared(shrink),
            loss: scalar::loss_per_tick(drag.to_bits(), hz),
            drag: h,
            stretch,
            to_velocity: scalar::ratio(ONE / 2, stretch / 2) * hz as i32,
            lag: per_tick_squared(scalar::exponential_tail(h, 2) / 2),
            // Fields act before drag, so this takes in the e^h that drag then takes out.
            gain: scalar::mul(scalar::divide(stretch << 14, hz * hz) << 2, lightness),
            speed: (least, most - least),
            jitter: Raw::of(effect.jitter).map(as_step),
            speed_limit: limit.map(|speed| scalar::divide(speed.to_bits(), hz)),
            has_fields,
            coasts: false,
            only_falls: false,
            colliders: 0,
            floor: None,
            // A hop that would be over in a tenth of a second is not worth making.
            rest_ticks: ONE + scalar::divide((hz as i32) << 16, 20),
            rest_least: scalar::divide(ONE, hz),
        };
        plan.choose_colliders(program, scene, world);
        plan.coasts = limit.is_none()
            && effect.kill_rule.is_none()
            && (plan.colliders == 0 || plan.floor.is_some());
        plan.only_falls = (plan.loss, plan.gravity.get(0), plan.gravity.get(2), plan.colliders)
            == (0, 0, 0, 0)
            && !(has_fields
                || limit.is_some()
                || effect.kill_rule.is_some()
                || effect.wrap.is_some())
            && !(program.records.is_some() || program.watches(crate::Trigger::Death));
        plan
    }

    fn choose_colliders(&mut self, program: &Program<'_, D>, scene: Scene, world: &World<'_>) {
        if program.reaction.kind == ReactionKind::Ignore {
            return;
        }
        for (index, placed) in world.colliders.iter().enumerate() {
            let reaction = placed.reaction.unwrap_or(program.reaction);
            if placed.scope.covers(scene, program.layer) && reaction.kind != ReactionKind::Ignore {
                let alone = self.colliders == 0 && !program.effect.local;
                let resting_speed = self.resting_speed(self.gravity.get(1));
                let height = placed.shape.floor_height().filter(|_| alone);
                self.floor =
                    height.map(|height| Floor { height, id: placed.id, reaction, resting_speed });
                self.colliders |= 1 << index;
            }
        }
    }

    /// The greatest step into a surface that is no hit, where gravity adds `pull` to it in each tick.
    #[inline]
    pub fn resting_speed(&self, pull: i32) -> i32 {
        scalar::mul(pull.max(0), self.rest_ticks) + self.rest_least
    }

    /// The velocity, in units a second, of a particle with this step.
    #[inline]
    pub fn velocity(&self, step: Raw<D>, contact: Contact) -> Raw<D> {
        let held = matches!(contact, Contact::Resting | Contact::Stuck);
        let step = if held { step } else { step + self.lag };
        step.map(|part| scalar::mul_saturating(part, self.to_velocity))
    }

    /// A velocity in units a second as a step, before the lag is taken off.
    pub fn step(&self, velocity: Raw<D>, hz: u32) -> Raw<D> {
        velocity.map(|part| scalar::mul(scalar::divide(part, hz), self.stretch))
    }

    /// Drag and then gravity, on one particle's step.
    #[inline(always)]
    pub fn accelerate(&self, step: Raw<D>) -> Raw<D> {
        let loss = self.loss;
        (if loss == 0 { step } else { step.map(|part| scalar::damp(part, loss)) }) + self.gravity
    }
}

/// The sum of the forces that are the same for all of an effect's particles, and what others there are.
pub struct Steady {
    /// With wind.
    pub gravity: Vector,
    pub drag: Fx,
    pub speed_limit: Option<Fx>,
    pub has_fields: bool,
}

impl Steady {
    /// The effect's own gravity and drag, and `forces`.
    #[inline]
    pub fn of<'f, 'a: 'f>(
        effect: &Effect<'_>,
        forces: impl IntoIterator<Item = &'f Force<'a>>,
    ) -> Self {
        let (mut gravity, mut wind, mut drag) = (effect.gravity, Vector::ZERO, effect.drag);
        let (mut speed_limit, mut has_fields) = (None, false);
        for force in forces {
            match *force {
                Force::Gravity(more) => gravity += more,
                Force::Wind(more) => wind += more,
                Force::Drag(more) => drag = (drag + more).min(MAX_DRAG),
                Force::SpeedLimit(speed) => {
                    speed_limit = Some(speed.min(speed_limit.unwrap_or(speed)))
                }
                _ => has_fields = true,
            }
        }
        Self {
            gravity: gravity + wind * Fx::from_bits(lightness(effect)),
            drag,
            speed_limit,
            has_fields,
        }
    }
}

/// One over the effect's mass.
pub fn lightness(effect: &Effect<'_>) -> i32 {
    (u32::MAX / (effect.mass.to_bits() as u32).max(1) + 1) as i32
}

/// The forces on a stream, each with whether it is the effect's own.
pub fn forces<'w, 'a, const D: usize>(
    program: &Program<'a, D>,
    scene: Scene,
    world: &'w World<'a>,
) -> impl Iterator<Item = (&'w Force<'a>, bool)> + use<'w, 'a, D> {
    let layer = program.layer;
    let shared = world.forces.iter().filter(move |(_, _, scope)| scope.covers(scene, layer));
    shared
        .map(|(_, force, _)| (force, false))
        .chain(program.effect.forces.iter().map(|force| (force, true)))
}
