//! One stream's tick after its births: forces, moving, colliding, ageing and dying.

use super::{
    Cause, EventKind, Obstacle,
    births::forget,
    collide::{Body, ReactionKind},
    engine::{Engine, Tick},
    events::Log,
    fields,
    landing::Probing,
    overlap::{Overlap, Scenery, Sweep, Zone},
    plan::{MAX_STEP, Plan},
    read::Source,
    sample::late_share,
    slots::{At, Contact, List, Slot},
    world::MAX_COLLIDERS,
};
use crate::{
    Trigger, Vector,
    math::{Raw, scalar},
};

/// A stream's colliders, each with its bit in [`Plan::colliders`].
type Zones<const D: usize> = heapless::Vec<(u16, Zone<D>), MAX_COLLIDERS>;

/// A corner has three sides.
const MAX_CONTACTS: usize = 3;

impl<'a, const D: usize, A: Copy> Engine<'_, 'a, D, A> {
    #[inline(never)]
    pub fn move_stream(&mut self, index: usize, tick: &mut Tick<'_, '_>) {
        let Self { world, ledger, slots, attributes, programs, streams, spare, log, .. } = self;
        let Some(Some(stream)) = streams.get_mut(index) else { return };
        let Some(Some(program)) = programs.get_mut(stream.effect.index()) else { return };
        let source = Source { world, program, stream, index, spare, attributes };
        if stream.plan.has_fields {
            // A copy, so that only this branch needs it in memory.
            let source = Source { ..source };
            fields::apply_all(&source, stream.particles, slots, &|slot| source.probe(slot));
        }

        log.triggered = stream.triggered;
        let mut mover = Mover {
            source,
            slots,
            log,
            scenery: tick.scenery.filter(|_| program.reaction.kind != ReactionKind::Ignore),
            landing: tick
                .landing
                .as_deref_mut()
                .filter(|landing| landing.covers(stream.scene, stream.layer)),
            alive: stream.particles,
            dead: List::EMPTY,
            touching: false,
            stuck: false,
            escaped: false,
        };
        mover.run();
        let Mover { alive, dead, touching, stuck, landing, .. } = mover;
        let landed = landing.map_or(List::EMPTY, |landing| landing.take_landed());
        (stream.particles, stream.touching, stream.stuck, stream.triggered) =
            (alive, touching, stuck, log.triggered);
        stream.clock = stream.clock.wrapping_add(1);
        if dead.len() != 0 {
            forget(program, dead, slots, spare);
            ledger.retire(slots, stream.layer, dead);
        }
        if landed.len() != 0 || program.effect.wrap.is_some() || program.records.is_some() {
            self.finish_stream(index, landed);
        }
    }

    /// Frees the slots of those that `landed`, wraps, and extends trails.
    #[inline(never)]
    fn finish_stream(&mut self, index: usize, landed: List) {
        let Self { ledger, slots, programs, streams, spare, .. } = self;
        let Some(Some(stream)) = streams.get_mut(index) else { return };
        let Some(Some(program)) = programs.get_mut(stream.effect.index()) else { return };
        let alive = stream.particles;
        if landed.len() != 0 {
            forget(program, landed, slots, spare);
            ledger.free(slots, stream.layer, landed);
        }
        if let Some(half) = program.effect.wrap {
            wrap(alive, slots, stream.nozzle.position - stream.origin(), Raw::of(half));
        }
        if let Some(records) = program.records.filter(|records| records.positions() != 0) {
            stream.trail_head = if stream.trail_head + 1 == records.positions() {
                0
            } else {
                stream.trail_head + 1
            };
            alive.for_each(slots, |slot| {
                records.set_position(spare, slot.traits, stream.trail_head, slot.position())
            });
        }
    }
}

#[inline(never)]
fn wrap<const D: usize>(list: List, slots: &mut [Slot<D>], center: Raw<D>, half: Raw<D>) {
    let least = center - half;
    // An open axis gets the widest span, which holds everything.
    let span = half.map(|half| if half == 0 { -1 } else { 2 * half });
    list.for_each(slots, |slot| {
        let inside = slot.position() - least;
        let is_out = |axis| axis < D && inside.get(axis) as u32 > span.get(axis) as u32;
        if is_out(0) || is_out(1) || is_out(2) {
            let offset = (slot.position() - center).zip(half, |offset, half| match half {
                ..=0 => offset,
                _ => (offset % (2 * half) + 3 * half) % (2 * half) - half,
            });
            slot.set_position((center + offset).clamp_to_world());
            // It never leaves the world, so nothing else would bound its speed.
            slot.step = slot.step.clamp(MAX_STEP);
        }
    });
}

/// Drag, gravity and the speed limit, on a step that the fields have had.
#[inline(always)]
pub fn next_step<const D: usize>(plan: &Plan<D>, step: Raw<D>) -> Raw<D> {
    let step = plan.accelerate(step);
    plan.speed_limit.map_or(step, |limit| fields::limited(step, limit))
}

/// A path in the world that ran into something, and the step that it came in with.
struct Hit<const D: usize> {
    overlap: Overlap<D>,
    obstacle: Obstacle,
    from: Raw<D>,
    to: Raw<D>,
    incoming: Raw<D>,
}

pub struct Mover<'m, 'e, 'a, 'p, const D: usize, A> {
    pub source: Source<'m, 'a, D, A>,
    pub slots: &'m mut [Slot<D>],
    log: &'m mut Log<'e, 'a, D, A>,
    scenery: Option<&'m Scenery<'m>>,
    landing: Option<&'m mut Probing<'p>>,
    pub alive: List,
    pub dead: List,
    pub touching: bool,
    stuck: bool,
    /// Whether some particle may have left the world.
    pub escaped: bool,
}

impl<const D: usize, A: Copy> Mover<'_, '_, '_, '_, D, A> {
    #[inline(always)]
    fn run(&mut self) {
        let (stream, plan) = (self.source.stream, &self.source.stream.plan);
        let simple = plan.coasts
            && self.scenery.is_none()
            && self.landing.is_none()
            && !(stream.stuck || (stream.touching && plan.colliders == 0));
        match simple {
            #[cfg(target_os = "psx")]
            true => super::mips::coast(self),
            #[cfg(not(target_os = "psx"))]
            true => self.coast(),
            false => self.walk(),
        }
        if self.escaped {
            self.remove_escaped();
        }
    }

    /// Moves particles that have no collider but a floor. `mips::coast` is its twin.
    #[cfg(not(target_os = "psx"))]
    fn coast(&mut self) {
        let (mut previous, mut cursor) = (None, self.alive.head());
        while let Some(at) = cursor {
            let slot = at.of_mut(self.slots);
            cursor = slot.next();
            slot.step = self.source.stream.plan.accelerate(slot.step);
            slot.set_position(slot.position() + slot.step);
            previous = self.settle_simply(previous, at);
        }
    }

    /// The rest of the tick for a particle that `coast` has moved. Returns the last one still alive.
    #[inline(never)]
    pub fn settle_simply(&mut self, previous: Option<At>, at: At) -> Option<At> {
        let plan = &self.source.stream.plan;
        let slot = at.of_mut(self.slots);
        let (position, before) = (slot.position(), slot.contact());
        slot.set_contact(Contact::Free);
        let mut cause = None;
        if !position.is_in_world() {
            self.escaped = true;
        } else if let Some(floor) =
            plan.floor.as_ref().filter(|floor| position.get(1) > floor.height)
        {
            let incoming = slot.step;
            let mut body = Body { position, step: incoming, contact: Contact::Free };
            let (from, overlap) = (
                position - incoming,
                Overlap { normal: Raw::of(Vector::UP), depth: position.get(1) - floor.height },
            );
            let hit = if floor.reaction.kind == ReactionKind::Bounce {
                body.bounce_square(
                    (1, 1),
                    overlap.depth,
                    (plan.gravity.get(1), floor.resting_speed),
                    &floor.reaction,
                    before,
                )
            } else {
                cause = (floor.reaction.kind == ReactionKind::Kill).then_some(Cause::Collider);
                body.respond(from, overlap, &floor.reaction, plan, before)
            };
            self.commit(
                at,
                body,
                hit.then_some(Hit {
                    overlap,
                    obstacle: Obstacle::Collider(floor.id),
                    from,
                    to: position,
                    incoming,
                }),
            );
        }
        self.age(previous, at, cause)
    }

    /// The whole tick for particles that may need anything. The loop itself is kept small: it moves
    /// each, and calls out for the few that are near something or about to die.
    #[inline(never)]
    fn walk(&mut self) {
        let Source { world, program, stream, .. } = self.source;
        let plan = &stream.plan;
        let applies = |&(index, _): &(usize, _)| plan.colliders >> index & 1 != 0;
        let zones = world.colliders.iter().enumerate().filter(applies);
        let zones: Zones<D> =
            zones.map(|(index, placed)| (1 << index, Zone::of(&placed.shape))).collect();
        let always =
            self.landing.is_some() || self.scenery.is_some() || program.effect.kill_rule.is_some();
        let (origin, clock) = (stream.origin(), stream.clock);

        let (mut previous, mut cursor, mut left) = (None, self.alive.head(), self.alive.len());
        while let Some(at) = cursor {
            let slot = at.of_mut(self.slots);
            (cursor, left) = (slot.next(), left - 1);
            let (before, mut near) = (slot.contact(), 0);
            if before != Contact::Stuck {
                let (from, step) = (slot.position(), next_step(plan, slot.step));
                slot.step = step;
                slot.set_position(from + step);
                self.escaped |= !(from + step).is_in_world();
                let (from, to) = (from + origin, from + step + origin);
                for (bit, zone) in &zones {
                    near |= if zone.is_near(from, to) { *bit } else { 0 };
                }
            }
            let is_ordinary =
                near == 0 && before == Contact::Free && !always && slot.remaining(clock) != 1;
            previous = if is_ordinary {
                Some(at)
            } else {
                self.settle(previous, at, left < stream.newborns, near, &zones)
            };
        }
    }

    /// The rest of the tick for a particle that `walk` has moved, with a bit in `near` for each collider
    /// that it may have hit. Returns the last one still alive.
    #[inline(never)]
    fn settle(
        &mut self,
        previous: Option<At>,
        at: At,
        newborn: bool,
        near: u16,
        zones: &Zones<D>,
    ) -> Option<At> {
        let Source { program, stream, spare, .. } = self.source;
        let slot = at.of_mut(self.slots);
        let (before, mut cause) = (slot.contact(), None);
        if before == Contact::Stuck {
            (self.touching, self.stuck) = (true, true);
        } else {
            slot.set_contact(Contact::Free);
            let mut from = slot.position() - slot.step;
            let late = if newborn { late_share(program.seed(slot.traits, spare), from) } else { 0 };
            if late != 0 {
                from = from + slot.step.map(|step| scalar::part(step, late));
            }
            if slot.position().is_in_world() {
                if self.landing.is_some() && self.land(previous, at, from, late) {
                    return previous;
                }
                if near != 0 || self.scenery.is_some() {
                    cause = self.collide(at, stream.to_world(from), before, near, zones);
                }
            }
        }
        if let Some(rule) = program.effect.kill_rule
            && cause.is_none()
            && rule.0(&self.source.probe(at.of(self.slots)))
        {
            cause = Some(Cause::Rule);
        }
        self.age(previous, at, cause)
    }

    /// Resolves the earliest contact of the path from `from`, and then any that this leads to.
    #[inline(never)]
    fn collide(
        &mut self,
        at: At,
        from: Raw<D>,
        before: Contact,
        mut near: u16,
        zones: &Zones<D>,
    ) -> Option<Cause> {
        let Source { world, program, stream, .. } = self.source;
        let slot = at.of(self.slots);
        let mut body = Body {
            position: stream.to_world(slot.position()),
            step: slot.step,
            contact: Contact::Free,
        };
        let (mut hit, mut cause) = (None, None);
        for _ in 0..MAX_CONTACTS {
            let (to, mut first) = (body.position, None);
            let mut consider = |overlap: Overlap<D>, obstacle, reaction| {
                let sooner = |(best, ..): (Overlap<D>, _, _)| {
                    overlap.share_of(to - from) > best.share_of(to - from)
                };
                if first.is_none_or(sooner) {
                    first = Some((overlap, obstacle, reaction));
                }
            };
            let mut bits = near;
            for placed in world.colliders.iter() {
                if bits == 0 {
                    break;
                }
                if bits & 1 != 0
                    && let Some(overlap) = Overlap::with_shape(&placed.shape, from, to)
                {
                    consider(
                        overlap,
                        Obstacle::Collider(placed.id),
                        placed.reaction.as_ref().unwrap_or(&program.reaction),
                    );
                }
                bits >>= 1;
            }
            if let Some(scenery) = self.scenery
                && let Some(surface) =
                    scenery(&Sweep { from: from.vector(), to: to.vector(), scene: stream.scene })
                && let Some(overlap) = Overlap::with_surface(surface, to)
            {
                consider(overlap, Obstacle::Scenery, &program.reaction);
            }

            let Some((overlap, obstacle, reaction)) = first else { break };
            let (incoming, so_far) = (body.step, body.contact);
            if body.respond(from, overlap, reaction, &stream.plan, before) {
                hit = Some(Hit { overlap, obstacle, from, to, incoming });
            }
            if (so_far, body.contact) == (Contact::Bounced, Contact::Resting) {
                body.contact = Contact::Bounced;
            }
            if body.contact == Contact::Stuck {
                cause = (reaction.kind == ReactionKind::Kill).then_some(Cause::Collider);
                break;
            }
            // A shape that bulges cannot be hit again from its own surface.
            let done = match obstacle {
                Obstacle::Collider(id) => world
                    .colliders
                    .iter()
                    .position(|placed| placed.id == id)
                    .map_or(0, |index| 1 << index),
                _ => 0,
            };
            let again = |(bit, zone): &&(u16, Zone<D>)| {
                (*bit != done || matches!(zone, Zone::Leaves { .. } | Zone::Anywhere))
                    && zone.is_near(from, body.position)
            };
            near = zones.iter().filter(again).fold(0, |near, (bit, _)| near | bit);
            if near == 0 && self.scenery.is_none() {
                break;
            }
        }
        if body.contact != Contact::Free {
            body.position = (body.position.clamp_to_world() - stream.origin()).clamp_to_world();
            body.step = body.step.clamp(MAX_STEP);
            self.commit(at, body, hit);
        }
        cause
    }

    /// Stores a collision's result, and reports its hit.
    #[inline(always)]
    fn commit(&mut self, at: At, body: Body<D>, hit: Option<Hit<D>>) {
        let slot = at.of_mut(self.slots);
        if let Some(Hit { overlap, obstacle, from, to, incoming }) = hit
            && self.source.program.watches(Trigger::Hit)
        {
            slot.set_position(overlap.crossing(from, to) - self.source.stream.origin());
            slot.step = incoming;
            self.log.note(
                EventKind::Hit { normal: overlap.normal.vector(), obstacle },
                at,
                slot,
                &self.source,
            );
        }
        slot.set_position(body.position);
        slot.step = body.step;
        slot.set_contact(body.contact);
        self.touching = true;
        self.stuck |= body.contact == Contact::Stuck;
    }

    /// Whether the particle landed. If so it is gone, and its slot waits to be refilled.
    #[inline(never)]
    fn land(&mut self, previous: Option<At>, at: At, from: Raw<D>, late: i32) -> bool {
        let Some(landing) = self.landing.as_deref_mut() else { return false };
        let slot = at.of_mut(self.slots);
        let Some(landed) = landing.probe(&self.source, at, slot, from, late) else { return false };
        slot.set_position(Raw::of(landed.position) - self.source.stream.origin());
        let hit =
            EventKind::Hit { normal: landed.normal, obstacle: Obstacle::Target(landed.target) };
        for kind in [hit, EventKind::Death(Cause::Landed)] {
            self.log.note(kind, at, slot, &self.source);
        }
        self.alive.remove(self.slots, previous, at);
        landing.landed.push(self.slots, at);
        true
    }

    /// Kills the particle if there is a `cause` or its time is up. Returns the last one still alive.
    #[inline(always)]
    fn age(&mut self, previous: Option<At>, at: At, cause: Option<Cause>) -> Option<At> {
        let expires = at.of(self.slots).remaining(self.source.stream.clock) == 1;
        match cause.or(expires.then_some(Cause::Age)) {
            Some(cause) => {
                self.kill(previous, at, cause);
                previous
            }
            None => Some(at),
        }
    }

    #[inline(always)]
    fn kill(&mut self, previous: Option<At>, at: At, cause: Cause) {
        if self.source.program.watches(Trigger::Death) {
            self.log.note(EventKind::Death(cause), at, at.of(self.slots), &self.source);
        }
        self.alive.remove(self.slots, previous, at);
        self.dead.push(self.slots, at);
    }

    #[cold]
    #[inline(never)]
    fn remove_escaped(&mut self) {
        let escaped = self.alive.remove_escaped(self.slots);
        for at in escaped.iter(self.slots) {
            self.log.note(EventKind::Death(Cause::Edge), at, at.of(self.slots), &self.source);
        }
        self.dead.append(self.slots, escaped);
    }
}
