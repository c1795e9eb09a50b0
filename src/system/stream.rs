//! A stream: the particles from one source, and that source.

use super::{
    EffectId, LayerId, Scene,
    nozzle::Nozzle,
    plan::Plan,
    program::Program,
    schedule::{Batch, Schedule},
    slots::List,
    world::World,
};
use crate::{
    Color, Sprite,
    effect::MAX_SUB_EMITTERS,
    math::{Raw, scalar},
};

/// Each emitter has a stream. Bursts of one effect in one scene share one, and so do the particles
/// that one emitter's sub-emitter sets off. A stream is freed when it has nothing left to do.
#[derive(Clone, Debug)]
pub struct Stream<'a, const D: usize, A> {
    pub id: u32,
    /// The id of the emitter that it is or descends from, or zero.
    pub family: u32,
    pub effect: EffectId,
    pub layer: LayerId,
    pub scene: Scene,
    pub local: bool,
    /// Whether the emitter has somewhere to go, or went somewhere in the last tick.
    pub moving: bool,
    /// Whether a particle may have a contact other than `Free`, and whether one may be stuck.
    pub touching: bool,
    pub stuck: bool,
    /// How many times each sub-emitter was set off in this tick.
    pub triggered: [u8; MAX_SUB_EMITTERS],
    pub sprite: Option<Sprite>,
    pub tint: Option<Color>,
    /// Whether it has either of those.
    pub has_own_style: bool,
    pub particles: List,
    /// Ticks since it was made. Each stream has its own, so that one can be prewarmed alone.
    pub clock: u32,
    /// The place in each trail's ring of the newest position.
    pub trail_head: u32,
    /// How many particles at the end of the list were born in the last tick or since, at most.
    pub newborns: usize,
    /// Where the emitter is to be at the end of the frame.
    pub target: Raw<D>,
    pub schedule: Option<Schedule>,
    pub nozzle: Nozzle<'a, D, A>,
    pub plan: Plan<D>,
}

impl<const D: usize, A> Stream<'_, D, A> {
    /// Whether it is an emitter's own.
    pub fn is_emitter(&self) -> bool {
        self.id == self.family
    }

    #[inline]
    pub fn update_plan(&mut self, program: &Program<'_, D>, world: &World<'_>) {
        if self.plan.revision != world.revision {
            self.plan_afresh(program, world);
        }
    }

    #[cold]
    #[inline(never)]
    fn plan_afresh(&mut self, program: &Program<'_, D>, world: &World<'_>) {
        self.plan = Plan::new(program, self.scene, world);
    }

    /// Moves the emitter its share of the way to its target.
    #[inline(always)]
    pub fn begin_tick(&mut self, program: &Program<'_, D>, world: &World<'_>, ticks_left: u32) {
        self.update_plan(program, world);
        (self.newborns, self.triggered) = (0, [0; MAX_SUB_EMITTERS]);
        if self.moving {
            self.travel(ticks_left);
        }
    }

    #[inline(never)]
    fn travel(&mut self, ticks_left: u32) {
        let travel =
            (self.target - self.nozzle.position).map(|part| scalar::divide(part, ticks_left));
        self.nozzle.position = self.nozzle.position + travel;
        (self.nozzle.travel, self.nozzle.velocity) = (travel, travel);
        self.moving = !travel.is_zero() || self.target != self.nozzle.position;
    }

    /// The births that are due in this tick: bursts, timed ones, and those for distance.
    #[inline(always)]
    pub fn due(&mut self, program: &Program<'_, D>, world: &World<'_>) -> [Batch; 3] {
        let Some(schedule) = &mut self.schedule else { return Default::default() };
        let (due, goes_on) = schedule.tick(program.effect, world, || self.nozzle.travel.polar().0);
        if !goes_on {
            self.schedule = None;
        }
        due
    }

    /// Where in the world its particles' positions count from.
    #[inline(always)]
    pub fn origin(&self) -> Raw<D> {
        if self.local { self.nozzle.position } else { Raw::ZERO }
    }

    /// A particle's position in the world.
    #[inline(always)]
    pub fn to_world(&self, position: Raw<D>) -> Raw<D> {
        if self.local {
            (position.clamp_to_world() + self.nozzle.position).clamp_to_world()
        } else {
            position
        }
    }
}
