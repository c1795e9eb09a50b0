//! A stream as a system has it: whose it is, and when it gives birth.

use super::{loaded::Loaded, place::Attributes, schedule::Schedule};
use crate::{
    birth::Batch,
    compile::{Clock, Program},
    effect::MAX_SUB_EMITTERS,
    gpu::Sprite,
    handle::{EffectId, LayerId, Scene},
    kernel::data::birth_flags::MOVING,
    math::{
        Color, Raw, Vector,
        scalar::{self, ONE},
    },
    stream::Stream,
};

/// The longest step that births inherit a share of.
const MAX_INHERITED: i32 = 1 << 24;

/// Each emitter that a game plays has a stream. Bursts of one effect in one scene share one, and so do the
/// particles that one emitter's sub-emitter sets off. One with no schedule and no particles is free.
#[derive(Clone)]
#[repr(C)] // Kernels are given the stream, whose address is then its own.
pub struct Emitter<'a, const D: usize, A> {
    pub stream: Stream<D>,
    /// The next tick in which it has to move or to give birth.
    pub due: u32,
    pub schedule: Option<Schedule>,
    /// The number of its next birth.
    pub serial: u32,
    pub tag: Tag,
    pub triggered: Triggered,
    /// Where it is to be at the end of the frame.
    pub target: Raw<D>,
    /// In how many ticks that is, with 16 fractional bits; or zero for the end of the next frame.
    pub arrival: u32,
    /// Whether it has somewhere to go, or went somewhere in the last tick.
    pub is_moving: bool,
    pub is_stopped: bool,
    /// How many of its rate's births have been made already, in place of particles that landed.
    pub credit: u32,
    pub sprite: Option<Sprite>,
    pub tint: Color,
    /// The world's revision that its stream was planned for, or zero if it must not be used again as it is.
    pub revision: u32,
    pub attributes: Attributes<'a, A>,
}

/// What tells a stream from the others.
#[derive(Clone, Copy, Debug)]
pub struct Tag {
    pub id: u32,
    /// The id of the emitter that it is or descends from, or zero.
    pub family: u32,
    /// How many ticks it has been run for alone.
    pub lead: u32,
    pub index: usize,
    pub effect: EffectId,
    pub layer: LayerId,
    pub scene: Scene,
    /// The direction that the game has given it, which its sub-emitters take too.
    pub aim: Option<Vector>,
}

/// How many times each sub-emitter was set off in one tick.
#[derive(Clone, Copy, Debug)]
pub struct Triggered {
    pub tick: u32,
    pub times: [u8; MAX_SUB_EMITTERS],
}

impl Triggered {
    pub const NONE: Self = Self { tick: 0, times: [0; _] };
}

impl<const D: usize, A> Emitter<'_, D, A> {
    pub const IDLE: Self = Self {
        stream: Stream::EMPTY,
        due: 0,
        schedule: None,
        serial: 0,
        tag: Tag {
            id: 0,
            family: 0,
            lead: 0,
            index: 0,
            effect: EffectId(0),
            layer: LayerId::MAIN,
            scene: Scene(0),
            aim: None,
        },
        triggered: Triggered::NONE,
        target: Raw::ZERO,
        arrival: 0,
        is_moving: false,
        is_stopped: false,
        credit: 0,
        sprite: None,
        tint: Color::BLACK,
        revision: 0,
        attributes: Attributes::Blank,
    };

    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        self.stream.particles.len() == 0 && self.schedule.is_none()
    }

    /// Whether it is the one that a game's handle names.
    #[inline(always)]
    pub fn is(&self, id: u32) -> bool {
        self.tag.id == id && self.tag.family == id && !self.is_idle()
    }

    /// Puts it at `position` at once.
    #[inline]
    pub fn jump(&mut self, position: Raw<D>, program: &Program<'_>, now: u32) {
        let stream = &mut self.stream;
        if stream.particles.len() != 0
            && position != stream.position
            && (!stream.is_local || stream.floor.is_some() || program.records.positions != 0)
        {
            stream.disturb(now, program.longest_life());
        }
        stream.place(position);
    }

    /// Has births be spread back along `travel`, and inherit a share of `velocity`. Both are for one tick.
    #[inline]
    pub fn set_motion(&mut self, travel: Raw<D>, velocity: Raw<D>, program: &Program<'_>) {
        let stream = &mut self.stream;
        stream.source.flags &= !MOVING;
        if !stream.is_local && (!travel.is_zero() || !velocity.is_zero()) {
            let share = scalar::mul(program.effect.inherit.to_bits(), stream.plan.stretch);
            stream.source.inherited = if share == 0 {
                [0; 3]
            } else {
                velocity.clamp(MAX_INHERITED).scale(share).resize().0
            };
            stream.source.flags |= MOVING;
        }
        stream.source.travel = if stream.is_local { [0; 3] } else { travel.resize().0 };
    }

    /// The births of a tick that is due, if there are no others than those of its rate.
    #[inline(always)]
    pub fn steady_tick(&mut self, clock: &Clock) -> Option<Batch> {
        let schedule = self.schedule.as_mut().filter(|schedule| {
            !self.is_moving && self.credit == 0 && !schedule.has_events(clock.ticks)
        })?;
        let batch = schedule.timed(clock);
        self.due = schedule.next_due(clock);
        Some(batch)
    }

    /// Moves it its share of the way to its target. Returns the tick's
    /// bursts, its timed births and those for distance.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn tick(&mut self, Loaded { program, .. }: &Loaded<'_, D>, clock: &Clock) -> [Batch; 3] {
        let mut travel = Raw::ZERO;
        if self.is_moving {
            travel = self.target - self.stream.position;
            if self.arrival > ONE as u32 {
                travel = travel.scale((u32::MAX / self.arrival) as i32);
            }
            self.arrival = self.arrival.saturating_sub(ONE as u32).max(1);
            self.jump(self.stream.position + travel, program, clock.ticks);
            self.set_motion(travel, travel, program);
            self.stream.velocity = travel;
            self.is_moving = !travel.is_zero() || self.target != self.stream.position;
        }
        let (mut due, effect) = ([Batch::default(); 3], program.effect);
        if let Some(schedule) = &mut self.schedule {
            let mut last_share = None;
            if schedule.has_events(clock.ticks) {
                let events = schedule.events(effect, clock);
                (due[0].count, last_share) = (events.burst, events.last_share);
            }
            due[1] = match last_share {
                Some(share) => schedule.timed_until(clock, share),
                None => schedule.timed(clock),
            };
            let made = due[1].count.min(self.credit);
            (due[1].count, self.credit) = (due[1].count - made, self.credit - made);
            if effect.rate_per_unit != 0 && !travel.is_zero() {
                due[2] = schedule.travelled(travel.exact_length(), effect.rate_per_unit);
            }
            self.due = schedule.next_due(clock);
            if last_share.is_some() || (self.is_stopped && self.target == self.stream.position) {
                self.schedule = None;
            }
        }
        if self.is_moving {
            self.due = clock.ticks.wrapping_add(1);
        }
        due
    }

    /// Ends its births, but for those along a way that it has yet to go.
    pub fn stop(&mut self, now: u32) {
        self.is_stopped = true;
        match &mut self.schedule {
            Some(schedule) if self.target != self.stream.position => schedule.silence(now),
            _ => self.schedule = None,
        }
    }

    /// Takes note that the clock has been put back by so many ticks.
    pub fn rewind(&mut self, ticks: u32) {
        (self.due, self.tag.lead) =
            (self.due.wrapping_sub(ticks), self.tag.lead.wrapping_add(ticks));
        self.stream.strays_until = self.stream.strays_until.wrapping_sub(ticks);
        self.triggered = Triggered::NONE;
        self.schedule.iter_mut().for_each(|schedule| schedule.rewind(ticks));
    }
}
