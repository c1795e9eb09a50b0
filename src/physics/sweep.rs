//! The rest of a tick for a stream that has more to meet than a floor, or has a kill rule.
//!
//! Each collider marks the particles that may have met it. Those few are then followed exactly.

#![allow(unsafe_code)]

use super::{
    collider::{Near, Placed},
    contact::{Body, Hit},
    mover::{Mover, advance},
    overlap::{Overlap, Scenery, Sweep},
};
use crate::{
    compile::{Reaction, ReactionKind},
    effect::{Form, Shape},
    handle::Scene,
    kernel::{
        ColliderKernel,
        data::{Contact, Slot, Source, Step, link, seed},
    },
    machine::Machine,
    math::{Fx, Raw},
    stream::{self, At, Cause, EventKind, List, Obstacle},
};

/// A corner has three sides.
const MAX_CONTACTS: usize = 3;

/// Says whether a particle has landed. Its path began at the point given, so far into the tick.
pub type Lander<'l, const D: usize> =
    dyn FnMut(At, &mut Slot<D>, Raw<D>, i32) -> Option<EventKind> + 'l;

/// A mover, with all that its particles may meet.
pub struct Sweeper<'m, const D: usize> {
    pub mover: Mover<'m, D>,
    /// Those that landed, whose slots are free at once.
    pub landed: List,
    pub colliders: &'m [Placed<'m>],
    pub scene: Scene,
    pub scenery: Option<&'m Scenery<'m>>,
    pub lander: Option<&'m mut Lander<'m, D>>,
}

/// Moves its stream, and sees to each particle that may have met something or is due to die.
#[inline(never)]
pub fn sweep_all<const D: usize>(it: &mut Sweeper<'_, D>, job: &mut Step) {
    let (stream, deadline) = (it.mover.reader.stream, job.deadline);
    let Some(first) = it.mover.alive.head() else { return };
    // With scenery or targets about, even a lone floor may not be the first thing that a path meets.
    let is_crowded = it.scenery.is_some() || it.lander.is_some();
    let floorless;
    let mut source = &stream.source;
    if is_crowded {
        floorless = without_floor(source);
        source = &floorless;
    }
    // A particle collides in its last tick too, so none is due yet.
    job.deadline = job.ticks << link::EXPIRY_SHIFT;
    let count = advance(stream.motion, (source, &stream.field), it.mover.slots, job, first);
    it.mover.settle(source, job, count);
    job.deadline = deadline;

    let are_all_near = is_crowded || (stream.floor.is_none() && it.mark(job));
    let is_always = are_all_near || it.mover.reader.program.effect.kill_rule.is_some();
    let (mut previous, mut cursor) = (None, it.mover.alive.head());
    loop {
        if !is_always {
            (previous, cursor) = pass_over(it.mover.slots, (previous, cursor), deadline);
        }
        let Some(at) = cursor else { break };
        let slot = at.of(it.mover.slots);
        let is_due = (slot.link.wrapping_sub(deadline) as i32) < 0;
        cursor = slot.next();
        previous = it.follow(previous, at, are_all_near, is_due);
    }
}

/// Goes on to the next particle that is marked or due to die. Returns the one before that too.
#[inline(never)]
fn pass_over<const D: usize>(
    slots: &[Slot<D>],
    (mut previous, mut cursor): (Option<At>, Option<At>),
    deadline: u32,
) -> (Option<At>, Option<At>) {
    while let Some(slot) = cursor.map(|at| at.of(slots))
        && (slot.link.wrapping_sub(deadline) | slot.link << link::NEAR.leading_zeros()) as i32 >= 0
    {
        (previous, cursor) = (cursor, slot.next());
    }
    (previous, cursor)
}

fn without_floor(source: &Source) -> Source {
    let mut source = *source;
    source.motion.floor.height = i32::MAX;
    source
}

impl<'m, const D: usize> Sweeper<'m, D> {
    /// The colliders that apply, each with what particles do there.
    #[inline(always)]
    fn applying(&self) -> impl Iterator<Item = (&'m Placed<'m>, &'m Reaction)> + use<'m, D> {
        let (bits, own) = (self.mover.reader.stream.colliders, &self.mover.reader.program.reaction);
        let applying =
            self.colliders.iter().enumerate().filter(move |(index, _)| bits >> index & 1 != 0);
        applying.map(move |(_, placed)| (placed, placed.reaction.as_ref().unwrap_or(own)))
    }

    /// Marks the particles that may have met a collider. Returns whether any of the others may have too.
    ///
    /// Solids go first, while paths are whole. Then one enclosure bounces those that met none of them, and the
    /// other enclosures mark what has ended up behind them.
    fn mark(&mut self, job: &mut Step) -> bool {
        for (placed, _) in self.applying() {
            match placed.near {
                Near::Any => return true,
                Near::Solid(kernel) => self.run(kernel, job, placed),
                Near::Custom => self.mark_near(&placed.shape),
                Near::Enclosure(_) => {}
            }
        }
        let mut may_bounce = !self.mover.watches_hits();
        for (placed, reaction) in self.applying() {
            if let Near::Enclosure(kernel) = placed.near {
                let bounces =
                    core::mem::take(&mut may_bounce) && reaction.kind == ReactionKind::Bounce;
                (job.may_bounce, job.rebound) = (bounces.into(), reaction.rebound);
                self.run(kernel, job, placed);
            }
        }
        false
    }

    #[inline(always)]
    fn run(&mut self, kernel: ColliderKernel, job: &mut Step, placed: &Placed<'_>) {
        if let (m, Some(first)) = (Machine::new(), self.mover.alive.head()) {
            job.slots = stream::lend(&m, self.mover.slots);
            // SAFETY: the slots are on loan, and the list is in them.
            unsafe {
                kernel.run(
                    &m,
                    job,
                    &placed.zone,
                    &self.mover.reader.stream.source,
                    At::bits(Some(first)),
                )
            };
        }
    }

    /// A path cannot have met a shape if its middle is over half its length away.
    #[inline(never)]
    fn mark_near(&mut self, shape: &Shape<'_>) {
        let origin = self.mover.reader.stream.origin();
        match shape.form {
            Form::Custom { distance, turned: false, scale, .. } if scale == Fx::ONE => {
                self.mark_within(origin - Raw::of(shape.center), |offset| {
                    distance.0(offset.vector()).to_bits()
                });
            }
            _ => self.mark_within(origin, |point| shape.distance(point.clamp_to_world())),
        }
    }

    #[inline(always)]
    fn mark_within(&mut self, origin: Raw<D>, distance: impl Fn(Raw<D>) -> i32) {
        self.mover.alive.for_each(self.mover.slots, |slot| {
            let half = Raw(slot.step).map(|part| part >> 1);
            let reach = half.length_at_most() as i32;
            if distance(slot.position() - half + origin) <= reach {
                slot.link |= link::NEAR;
            }
        });
    }

    /// Where a particle's path began in this tick, in its stream's space, and how far into the tick that was.
    #[inline(always)]
    fn start(&self, slot: &Slot<D>) -> (Raw<D>, i32) {
        let (from, (lifetime, seed)) =
            (slot.position() - Raw(slot.step), self.mover.reader.birth(slot));
        if u32::from(seed) & seed::BIRTH_THIRD == 0
            || lifetime + 1 != slot.remaining(self.mover.reader.clock.ticks)
        {
            return (from, 0);
        }
        let late = ((from.get(0) & seed::LATENESS_IN_X as i32) + 1) << 8;
        (from + Raw(slot.step).scale(late), late)
    }

    /// The rest of one particle's tick. Returns the last one still alive.
    #[inline(never)]
    fn follow(&mut self, previous: Option<At>, at: At, is_near: bool, is_due: bool) -> Option<At> {
        let (slot, mut cause) = (at.of_mut(self.mover.slots), None);
        if (slot.take_mark() || is_near) && slot.contact() != Contact::Stuck {
            let (from, late) = self.start(at.of(self.mover.slots));
            let slot = at.of_mut(self.mover.slots);
            if let Some(hit) = self.lander.as_mut().and_then(|lander| lander(at, slot, from, late))
            {
                [hit, EventKind::Death(Cause::Landed)]
                    .into_iter()
                    .for_each(|kind| self.mover.observer.note(&kind, at, slot));
                self.mover.alive.remove(self.mover.slots, previous, at);
                self.landed.push(self.mover.slots, at);
                return previous;
            }
            cause = self
                .collide(at, self.mover.reader.stream.in_world(from))
                .then_some(Cause::Collider);
        }
        if let Some(rule) = self.mover.reader.program.effect.kill_rule
            && cause.is_none()
            && rule.0(&self.mover.reader.probe(at.of(self.mover.slots)))
        {
            cause = Some(Cause::Rule);
        }
        self.mover.conclude(previous, at, cause.or(is_due.then_some(Cause::Age)))
    }

    /// Resolves the earliest contact of the path from `from`, and then any that this leads to. Returns whether
    /// one kills the particle.
    #[inline(never)]
    fn collide(&mut self, at: At, from: Raw<D>) -> bool {
        let stream = self.mover.reader.stream;
        let mut body = Body {
            contact: at.of(self.mover.slots).contact(),
            ..Body::of(at.of(self.mover.slots), stream)
        };
        let (mut hit, mut last, mut is_killed) = (None, None, false);
        for _ in 0..MAX_CONTACTS {
            let (to, step, so_far) = (body.position, body.step, body.contact);
            let Some((overlap, obstacle, reaction)) = self.first_met(from, to, last) else { break };
            last = Some(obstacle);
            let bounces = reaction.kind == ReactionKind::Bounce;
            let is_hit = !bounces || body.bounce(overlap, reaction, stream);
            if !bounces || (is_hit && self.mover.watches_hits()) {
                let position = overlap.crossing(from, to);
                hit = Some(Hit { position, normal: overlap.normal, step, obstacle });
                if !bounces {
                    body.stick(position);
                    is_killed = reaction.kind == ReactionKind::Kill;
                    break;
                }
            }
            if so_far == Contact::Bounced {
                body.contact = so_far;
            }
        }
        if last.is_some() {
            self.mover.commit(at, &body, hit);
        }
        is_killed
    }

    #[inline(always)]
    fn first_met(
        &self,
        from: Raw<D>,
        to: Raw<D>,
        last: Option<Obstacle>,
    ) -> Option<(Overlap<D>, Obstacle, &'m Reaction)> {
        let mut first = None;
        let mut consider = |overlap: Overlap<D>, obstacle, reaction| {
            let is_sooner = |(best, ..): (Overlap<D>, _, _)| {
                overlap.share_of(to - from) > best.share_of(to - from)
            };
            if first.is_none_or(is_sooner) {
                first = Some((overlap, obstacle, reaction));
            }
        };
        for (placed, reaction) in self.applying() {
            let obstacle = Obstacle::Collider(placed.id);
            // A shape that bulges cannot be hit again from its own surface.
            let is_done = last == Some(obstacle)
                && !matches!(placed.shape.form, Form::Room { .. } | Form::Custom { .. });
            if !is_done && let Some(overlap) = Overlap::with_shape(&placed.shape, from, to) {
                consider(overlap, obstacle, reaction);
            }
        }
        if let Some(scenery) = self.scenery
            && let Some(surface) =
                scenery(&Sweep { from: from.vector(), to: to.vector(), scene: self.scene })
            && let Some(overlap) = Overlap::with_surface(surface, to)
        {
            consider(overlap, Obstacle::Scenery, &self.mover.reader.program.reaction);
        }
        first
    }
}
