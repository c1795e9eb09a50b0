//! A tick after its births: forces, moving, colliding and dying.

use super::{
    emitter::Emitter,
    events::Subject,
    layers::Ledger,
    linked::Code,
    loaded::Loaded,
    tick::{Engine, State, Tick},
    world::World,
};
use crate::{
    compile::ReactionKind,
    feature::Feature,
    gte::VectorUnit,
    kernel::data::{ASIDE, Field, Slot, Step, Words},
    math::{Fx, Raw},
    physics::{
        self, Lander, Mover, Push, aftermath,
        forces::{self, Pushed},
    },
    stream::{Fields, List, Reader, Stream},
};

/// Applies a stream's fields, and its speed limit. The vector unit must be on loan.
#[inline(always)]
pub fn push<const D: usize>(
    world: &World<'_, D>,
    loaded: &Loaded<'_, D>,
    pushed: &mut Pushed<'_, D>,
) {
    let stream = pushed.reader.stream;
    if stream.forces != 0 {
        let applying =
            world.forces.iter().enumerate().filter(|(index, _)| stream.forces >> index & 1 != 0);
        applying.for_each(|(_, acting)| acting.pusher.apply(&acting.force, pushed));
    }
    match world.linked.get(Feature::Transform) {
        Code::Transform(posing) if stream.is_posed => (posing.push)(world, pushed),
        _ => loaded
            .pushers
            .iter()
            .zip(loaded.program.effect.forces)
            .for_each(|(pusher, force)| pusher.apply(force, pushed)),
    }
    if stream.has_speed_limit
        && let Code::SpeedLimit(kernel, _) = *world.linked.get(Feature::SpeedLimit)
    {
        pushed.run(kernel, Field::SAMPLE);
    }
}

#[inline(never)]
fn push_any<const D: usize>(
    Emitter { stream, tag, .. }: &Emitter<'_, D>,
    (State { world, anchors, .. }, effects, spare): (
        &State<'_, D>,
        &[Option<Loaded<'_, D>>],
        &[u32],
    ),
    slots: &mut [Slot<D>],
    job: &mut Step,
) {
    if let Some(Some(loaded)) = effects.get(tag.effect.index()) {
        let work = &mut |stream: &Stream<D>, slots: &mut [Slot<D>]| {
            let reader = Reader { clock: &world.clock, program: &loaded.program, stream, spare };
            push(world, loaded, &mut Pushed { reader, slots, job, is_impulse: false });
        };
        if stream.is_gathered {
            anchors.each_burst(stream, slots, work)
        } else {
            work(stream, slots)
        }
    }
}

/// Runs the kernels of streams that have only their effects' own fields, up to one that has any other. Returns
/// those from there on. The vector unit must be on loan.
#[inline(never)]
fn push_plain<'e, 'a, const D: usize>(
    mut rest: &'e [Emitter<'a, D>],
    effects: &[Option<Loaded<'a, D>>],
    slots: &mut [Slot<D>],
    job: &mut Step,
) -> &'e [Emitter<'a, D>] {
    while let [Emitter { stream, tag, .. }, later @ ..] = rest {
        if stream.fields != Fields::None && stream.particles.head().is_some() {
            let (Fields::Own(count), Some(Some(loaded))) =
                (stream.fields, effects.get(tag.effect.index()))
            else {
                break;
            };
            for pusher in loaded.pushers.iter().take(count.into()) {
                if let Some(Push::Kernel(kernel)) = pusher.push {
                    forces::run(kernel, &pusher.field, stream, slots, job);
                }
            }
        }
        rest = later;
    }
    rest
}

/// Moves the streams that need only a kernel, up to one that needs more. Returns how many it got past.
#[inline(never)]
fn move_plain<const D: usize>(
    emitters: &mut [Emitter<'_, D>],
    ledger: &mut Ledger,
    slots: &mut [Slot<D>],
    job: &mut Step,
) -> usize {
    let needs_more = |emitter: &mut Emitter<'_, D>| {
        let stream = &mut emitter.stream;
        let Some(first) = stream.particles.head() else { return false };
        let kernel @ Some(_) = stream.plain_motion else { return true };
        let dead = match physics::advance(kernel, &stream.source, slots, job, first) {
            0 => return false,
            ASIDE => physics::bury_many(stream, slots, job),
            count => physics::bury(&mut stream.particles, slots, job, count),
        };
        emitter.mourn(dead, ledger, slots);
        false
    };
    emitters.iter_mut().position(needs_more).unwrap_or(emitters.len())
}

/// The `push` hook.
pub fn apply_forces<const D: usize>(engine: &mut Engine<'_, '_, D>, job: &mut Step) {
    let is_pushed = |it: &Emitter<'_, D>| {
        it.stream.fields != Fields::None && it.stream.particles.head().is_some()
    };
    let emitters = engine.emitters.get(..engine.state.used).unwrap_or_default();
    let Some(mut rest) = emitters.iter().position(is_pushed).map(|first| &emitters[first..]) else {
        return;
    };
    VectorUnit::lend(|| {
        loop {
            rest = push_plain(rest, engine.effects, engine.slots, job);
            let Some(emitter) = rest.split_off_first() else { break };
            push_any(emitter, (engine.state, engine.effects, engine.spare), engine.slots, job);
        }
    });
}

/// Moves a stream that needs more than a kernel.
pub type Finish<const D: usize> =
    fn(&mut Engine<'_, '_, D>, usize, &mut Tick<'_, '_, D>, &mut Step);

/// The one [`Finish`].
pub fn finish_stream<const D: usize>(
    engine: &mut Engine<'_, '_, D>,
    index: usize,
    tick: &mut Tick<'_, '_, D>,
    job: &mut Step,
) {
    engine.finish_stream(index, tick, job);
}

impl<const D: usize> Engine<'_, '_, D> {
    #[inline(always)]
    pub fn move_streams(&mut self, tick: &mut Tick<'_, '_, D>, job: &mut Step) {
        let mut index = 0;
        while let Some(rest @ [_, ..]) = self.emitters.get_mut(index..self.state.used) {
            if tick.sweep.is_none() {
                index += move_plain(rest, &mut self.state.ledger, self.slots, job);
            }
            if index < self.state.used
                && let Some(finish) =
                    tick.sweep.map(|(_, finish)| finish).or(self.state.world.linked.hooks.finish)
            {
                finish(self, index, tick, job);
            }
            index += 1;
        }
    }

    #[inline(always)]
    fn finish_stream(&mut self, index: usize, tick: &mut Tick<'_, '_, D>, job: &mut Step) {
        let Self { state, slots, effects, emitters, spare, log, .. } = self;
        let Some(Emitter { stream, tag, triggered, .. }) = emitters.get_mut(index) else { return };
        let Some(Some(loaded)) = effects.get_mut(tag.effect.index()) else { return };
        if stream.particles.len() == 0 {
            return;
        }
        let (world, tally, program) = (&state.world, &mut state.tally, &loaded.program);
        let scenery = tick.scenery.filter(|_| program.reaction.kind != ReactionKind::Ignore);
        if scenery.is_some() {
            stream.allow_contacts();
            stream.disturb(world.clock.ticks, program.longest_life());
        }
        let reader = Reader { clock: &world.clock, program, stream, spare };
        let subject = Subject { reader, loaded, tag };
        let report = &mut |kind, at, slot: &Slot<D>| {
            log.note((tally, triggered), &subject, (&kind, at, slot))
        };
        let mut landing = tick
            .landing
            .as_deref_mut()
            .filter(|landing| landing.covers(tag) && !program.effect.is_pinned())
            .map(|landing| landing.lander(subject));
        let mut mover = Mover {
            reader,
            slots,
            alive: stream.particles,
            dead: List::EMPTY,
            landed: List::EMPTY,
            report,
            hit_floor: if let Code::Floor(hit_floor) = *world.linked.get(Feature::Floor) {
                Some(hit_floor)
            } else {
                None
            },
            colliders: &world.colliders,
            scene: tag.scene,
            scenery,
            lander: landing.as_mut().map(|lander| lander as &mut Lander<'_, D>),
        };
        move_whole(&mut mover, world, tick.sweep.map(|(sweep, _)| sweep), job);
        let Mover { alive, dead, landed, .. } = mover;
        drop(landing);
        stream.particles = alive;
        let is_untidy = landed.len() != 0
            || loaded.program.has_records()
            || loaded.program.effect.wrap.is_some();
        if let (1.., Some(emitter)) = (dead.len(), emitters.get_mut(index)) {
            emitter.mourn(dead, &mut state.ledger, slots);
        }
        if is_untidy {
            self.tidy_stream(index, landed, job);
        }
    }

    /// Frees the slots of those that `landed`, wraps, and extends trails.
    #[inline(never)]
    fn tidy_stream(&mut self, index: usize, landed: List, job: &mut Step) {
        let Self { state, slots, effects, emitters, spare, .. } = self;
        let Some(Emitter { stream, tag, .. }) = emitters.get_mut(index) else { return };
        let Some(Some(loaded)) = effects.get_mut(tag.effect.index()) else { return };
        if landed.len() != 0 {
            loaded.forget(landed, slots, spare);
            state.ledger.free(slots, tag.layer, landed);
        }
        let (program, linked) = (&loaded.program, &state.world.linked);
        if let (Some(half), &Code::Wrap(kernel)) = (program.effect.wrap, linked.get(Feature::Wrap))
        {
            let work = &mut |stream: &Stream<D>, slots: &mut [Slot<D>]| {
                aftermath::wrap(
                    kernel,
                    if stream.is_posed {
                        Raw::<3>::of(half * Fx::from_bits(stream.pose.scale))
                            .clamp(4096 << 16)
                            .vector()
                    } else {
                        half
                    },
                    stream,
                    slots,
                    job,
                )
            };
            if stream.is_gathered {
                state.anchors.each_burst(stream, slots, work)
            } else {
                work(stream, slots)
            }
        }
        if let (1.., &Code::Trail(kernel)) = (program.records.positions, linked.get(Feature::Trail))
        {
            aftermath::remember(kernel, (&program.records, spare), stream, slots, job);
        }
    }
}

#[inline(always)]
fn move_whole<const D: usize>(
    mover: &mut Mover<'_, D>,
    world: &World<'_, D>,
    given: Option<physics::SweepAll<D>>,
    job: &mut Step,
) {
    let stream = mover.reader.stream;
    let sweep = || match (world.linked.get(Feature::Plane), world.linked.get(Feature::KillRule)) {
        (&Code::Collider(_, sweep), _) | (_, &Code::KillRule(sweep)) => Some(sweep),
        _ => None,
    };
    let given = given.filter(|_| mover.scenery.is_some() || mover.lander.is_some());
    if let Some(sweep) = given.or_else(|| stream.needs_sweep.then(sweep).flatten()) {
        sweep(mover, job);
    } else if let Some(first) = mover.alive.head() {
        let aside = physics::advance(stream.motion, &stream.source, mover.slots, job, first);
        if aside != 0 {
            mover.settle(&stream.source, job, aside);
        }
    }
}
