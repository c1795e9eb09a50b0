//! A stream as a system has it: whose it is, and when it gives birth.

use super::{cost::Price, fallen::Fallen, loaded::Loaded, schedule::Schedule, world::World};
use crate::{
    birth::Batch,
    compile::{Clock, Program},
    draw::Outfit,
    effect::{Effect, Mesh, limits},
    gpu::Sprite,
    handle::{EffectId, LayerId, Scene},
    kernel::data::{Slot, birth_flags::MOVING},
    math::{
        Color, Raw, Vector,
        scalar::{self, ONE},
    },
    stream::{List, Stream},
};

/// What keeps a stream from being taken for another use, and from its usual tick.
pub mod claims {
    /// It is held while another family is run alone, for a tick of slow motion, or while it is out of sight.
    pub const ASIDE: u8 = 1;
    pub const WAITING: u8 = 2;
    pub const ASLEEP: u8 = 4;
    pub const HELD: u8 = ASIDE | WAITING | ASLEEP;
    /// Its parts are being started as it says.
    pub const PARENT: u8 = 8;
}

/// The longest step that births inherit a share of.
const MAX_INHERITED: i32 = 1 << 24;

/// Each emitter that a game plays has a stream. Bursts of one effect in one scene share one, and so do the
/// particles that one emitter's sub-emitter sets off. One with no schedule and no particles is free.
#[derive(Clone)]
#[repr(C)] // Kernels are given the stream, whose address is then its own.
pub struct Emitter<'a, const D: usize> {
    pub stream: Stream<D>,
    /// The next tick in which it has to move or to give birth.
    pub due: u32,
    pub schedule: Option<Schedule>,
    /// The number of its next birth.
    pub serial: u32,
    pub tag: Tag,
    pub triggered: Triggered,
    pub fallen: Fallen,
    /// Where it is to be at the end of the frame.
    pub destination: Raw<D>,
    /// In how many ticks that is, with 16 fractional bits; or zero for the end of the next frame.
    pub arrival: u32,
    /// Whether it has somewhere to go, or went somewhere in the last tick.
    pub is_moving: bool,
    pub is_stopped: bool,
    /// Whether it holds bursts that have no tint, sprite or pose, of an effect that is not [particular](Loaded::is_particular).
    pub is_common: bool,
    /// How many of its rate's births have been made already, in place of particles that landed.
    pub credit: u32,
    pub sprite: Option<Sprite>,
    pub tint: Color,
    /// The world's revision that its stream was planned for, or zero if it must not be used again as it is.
    pub revision: u32,
    pub outfit: Outfit<D>,
    pub mesh: Option<&'a Mesh<'a>>,
    pub claims: u8,
    /// A bit for each of its parts that is yet to start.
    pub waiting_parts: u8,
    /// The 256ths of a birth that it has made and that thinning has not yet allowed.
    pub owed: u8,
    /// Its effect's, once a budget has asked.
    pub price: Price,
    pub started: u32,
    pub rate_scale: i32,
    /// Where the game has put the whole that it is part of, and where it is from there in its own axes.
    pub home: Raw<D>,
    pub offset: Raw<D>,
    /// While it is held: its particles, and what the clock read for them.
    pub held: List,
    pub held_since: u32,
    /// Its effect's range, once it has run for long enough to sleep.
    pub range: Option<u16>,
}

/// What tells a stream from the others.
#[derive(Clone, Copy, Debug)]
pub struct Tag {
    pub id: u32,
    /// The id that steers it: its own, that of the emitter that it is part of, or zero.
    pub handle: u32,
    /// The id of the emitter that it is or descends from, or zero.
    pub family: u32,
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
    pub times: [u8; limits::SUB_EMITTERS],
    /// How many of those bursts are yet to be made. Its stream may be empty, and must stay as it is until then.
    pub waiting: u8,
}

impl Triggered {
    pub const NONE: Self = Self { tick: 0, times: [0; _], waiting: 0 };
}

impl<const D: usize> Emitter<'_, D> {
    pub const IDLE: Self = Self {
        stream: Stream::EMPTY,
        due: 0,
        schedule: None,
        serial: 0,
        tag: Tag {
            id: 0,
            handle: 0,
            family: 0,
            index: 0,
            effect: EffectId(0),
            layer: LayerId::MAIN,
            scene: Scene(0),
            aim: None,
        },
        triggered: Triggered::NONE,
        fallen: Fallen::NONE,
        destination: Raw::ZERO,
        home: Raw::ZERO,
        offset: Raw::ZERO,
        arrival: 0,
        is_moving: false,
        is_stopped: false,
        is_common: false,
        credit: 0,
        sprite: None,
        tint: Color::BLACK,
        revision: 0,
        outfit: Outfit::NONE,
        mesh: None,
        claims: 0,
        waiting_parts: 0,
        owed: 0,
        price: Price::UNKNOWN,
        started: 0,
        rate_scale: ONE,
        held: List::EMPTY,
        held_since: 0,
        range: None,
    };

    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        self.stream.particles.len() == 0
            && self.schedule.is_none()
            && self.claims | self.waiting_parts | self.triggered.waiting == 0
    }

    /// Whether it is idle, and has nothing left to draw between ticks.
    #[inline(always)]
    pub fn is_free(&self) -> bool {
        self.is_idle() && self.fallen.list.len() == 0
    }

    /// Whether it has nothing more to do than to see its particles out, where they are in the world.
    #[inline(always)]
    pub fn holds_only_particles(&self) -> bool {
        self.schedule.is_none()
            && self.claims & claims::HELD | self.waiting_parts == 0
            && !self.stream.is_local
    }

    /// Whether it stands still, and will go on as it is until it is stopped.
    #[inline(always)]
    pub fn may_sleep(&self) -> bool {
        self.schedule.as_ref().is_some_and(|it| it.is_endless)
            && !self.is_moving
            && !self.is_stopped
            && self.waiting_parts == 0
    }

    /// Whether it is in this scene, and has this tint and any sprite that was given.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn is_dressed_as(&self, scene: Scene, tint: Color, sprite: &Option<Sprite>) -> bool {
        (self.tag.scene, self.tint) == (scene, tint) && self.sprite == *sprite
    }

    /// Has it move as its effect now says, as if it had no pose.
    #[inline(always)]
    pub fn replan(&mut self, loaded: &mut Loaded<'_, D>, world: &World<'_, D>) {
        loaded.plan(world, self.tag.scene);
        self.stream.follow(&loaded.template, self.stream.particles.len() + self.held.len() != 0);
        self.revision = if self.stream.is_gathered { 0 } else { world.revision };
    }

    /// Has its rate be so many times its effect's.
    #[inline(never)]
    pub fn scale_rate(&mut self, scale: i32, effect: &Effect<'_>, now: u32) {
        if core::mem::replace(&mut self.rate_scale, scale) != scale && !effect.is_swing() {
            self.set_rate(scalar::mul_saturating(effect.rate.to_bits(), scale) as u32, now);
        }
    }

    pub fn set_rate(&mut self, rate: u32, now: u32) {
        self.schedule
            .iter_mut()
            .filter(|_| !self.is_stopped)
            .for_each(|schedule| schedule.set_rate(rate, now));
        self.due = now;
    }

    /// Takes it out of time for one of the [`claims`]. No stage then sees its particles.
    pub fn hold(&mut self, claim: u8, now: u32) {
        if self.claims & claims::HELD == 0 {
            (self.held, self.held_since) = (core::mem::take(&mut self.stream.particles), now);
        }
        self.claims |= claim;
    }

    /// Ends those claims. If no other holds it, it goes on from where it was.
    #[inline(always)]
    pub fn release(&mut self, claims: u8, slots: &mut [Slot<D>], now: u32) {
        if self.claims & claims != 0 {
            self.claims &= !claims;
            self.resume(slots, now);
        }
    }

    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn resume(&mut self, slots: &mut [Slot<D>], now: u32) {
        if self.claims & claims::HELD == 0 {
            self.stream.particles = core::mem::take(&mut self.held);
            if self.held_since != now {
                self.rewind(self.held_since.wrapping_sub(now), slots);
            }
        }
    }

    /// Whether a game's handle names it, or the whole that it is part of.
    #[inline(always)]
    pub fn is(&self, id: u32) -> bool {
        self.tag.handle == id && id != 0 && !self.is_idle()
    }

    /// Puts it at `position` at once.
    #[inline]
    pub fn jump(&mut self, position: Raw<D>, program: &Program<'_>, now: u32) {
        let stream = &mut self.stream;
        if stream.particles.len() != 0
            && position != stream.position()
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
            !self.is_moving
                && self.credit == 0
                && self.claims | self.waiting_parts == 0
                && !schedule.has_events(clock.ticks)
        })?;
        let batch = schedule.timed(clock);
        self.due = schedule.next_due(clock);
        Some(batch)
    }

    /// Moves it a tick's share of the way to its destination, and returns the births for that distance.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn travel(&mut self, program: &Program<'_>, clock: &Clock) -> Batch {
        let mut travel = self.destination - self.stream.position();
        if self.arrival > ONE as u32 {
            travel = travel.scale((u32::MAX / self.arrival) as i32);
        }
        self.arrival = self.arrival.saturating_sub(ONE as u32).max(1);
        self.jump(self.stream.position() + travel, program, clock.ticks);
        self.set_motion(travel, travel, program);
        self.stream.velocity = travel;
        self.is_moving = !travel.is_zero() || self.destination != self.stream.position();
        match (&mut self.schedule, program.effect.rate_per_unit) {
            (Some(schedule), rate) if rate != 0 && !travel.is_zero() => {
                schedule.travelled(travel.exact_length(), rate)
            }
            _ => Batch::default(),
        }
    }

    /// Moves it, and returns the tick's bursts, its timed births and those for distance.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn tick(
        &mut self,
        Loaded { program, .. }: &Loaded<'_, D>,
        World { clock, linked, .. }: &World<'_, D>,
    ) -> [Batch; 3] {
        let (mut due, effect) = ([Batch::default(); 3], program.effect);
        if let Some(travel) = linked.hooks.travel.filter(|_| self.is_moving) {
            due[2] = travel(self, program, clock);
        }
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
            self.due = schedule.next_due(clock);
            if last_share.is_some()
                || (self.is_stopped && self.destination == self.stream.position())
            {
                self.schedule = None;
            }
        }
        if effect.is_swing() {
            due = [Batch::at_once(due[1].count.min(1)), Batch::default(), Batch::default()];
        }
        if self.is_moving {
            self.due = clock.ticks.wrapping_add(1);
        }
        due
    }

    /// Ends its births, but for those along a way that it has yet to go.
    pub fn stop(&mut self, now: u32) {
        (self.is_stopped, self.waiting_parts) = (true, 0);
        match &mut self.schedule {
            Some(schedule) if self.destination != self.stream.position() => schedule.silence(now),
            _ => self.schedule = None,
        }
    }

    /// Takes note that the clock has been put back by so many ticks.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn rewind(&mut self, ticks: u32, slots: &mut [Slot<D>]) {
        self.started = self.started.wrapping_sub(ticks);
        self.stream.particles.for_each(slots, |slot| slot.postpone(ticks.wrapping_neg()));
        (self.due, self.stream.lead) =
            (self.due.wrapping_sub(ticks), self.stream.lead.wrapping_add(ticks));
        self.stream.outline.strays_until = self.stream.outline.strays_until.wrapping_sub(ticks);
        self.triggered = Triggered::NONE;
        self.schedule.iter_mut().for_each(|schedule| schedule.rewind(ticks));
    }
}
