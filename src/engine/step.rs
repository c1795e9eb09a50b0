//! A tick after its births: moving, colliding and dying.

use super::{
    emitter::Emitter,
    events::{Subject, Witness},
    fields::Busy,
    layers::Ledger,
    linked::Code,
    loaded::Loaded,
    tick::{Engine, Tick},
    world::World,
};
use crate::{
    compile::ReactionKind,
    feature::Feature,
    gte::VectorUnit,
    kernel::{
        MotionKernel,
        data::{ASIDE, Slot, Step},
    },
    math::{Fx, Raw},
    physics::{self, Lander, Mover, Sweeper, aftermath, sweep::sweep_all},
    stream::{At, List, Reader, Stream},
};

/// Sees to the `count` particles that a plain stream's kernel has set aside, which can only have been to die.
#[inline(never)]
fn bury<const D: usize>(
    emitter: &mut Emitter<'_, D>,
    count: usize,
    Graveyard { ledger, slots, job }: &mut Graveyard<'_, D>,
) {
    let dead = physics::bury(&mut emitter.stream.particles, slots, job, count);
    emitter.mourn(dead, ledger, slots);
}

/// The same, for a `kernel` that has set aside all that it can and stopped.
#[cold]
#[inline(never)]
fn bury_many<const D: usize>(
    emitter: &mut Emitter<'_, D>,
    kernel: Option<MotionKernel>,
    Graveyard { ledger, slots, job }: &mut Graveyard<'_, D>,
) {
    let dead = physics::bury_many((&mut emitter.stream, kernel), slots, job);
    emitter.mourn(dead, ledger, slots);
}

/// What moving a plain stream changes, besides the stream.
struct Graveyard<'g, const D: usize> {
    ledger: &'g mut Ledger,
    slots: &'g mut [Slot<D>],
    job: &'g mut Step,
}

impl<const D: usize> Graveyard<'_, D> {
    #[inline(always)]
    fn advance(&mut self, emitter: &mut Emitter<'_, D>, kernel: Option<MotionKernel>, first: At) {
        let Stream { source, field, .. } = &emitter.stream;
        match physics::advance(kernel, (source, field), self.slots, self.job, first) {
            0 => {}
            ASIDE => bury_many(emitter, kernel, self),
            count => bury(emitter, count, self),
        }
    }
}

/// Moves the streams whose whole tick is one kernel, and returns those that are left and whether any of them has fields. If `leaves_all`, that is all that have particles.
#[inline(never)]
fn move_whole<const D: usize>(
    emitters: &mut [Emitter<'_, D>],
    yard: &mut Graveyard<'_, D>,
    leaves_all: bool,
) -> (u32, bool) {
    let (mut left, mut bit, mut has_fields) = (0, 1u32, false);
    for emitter in emitters {
        match (emitter.stream.particles.head(), emitter.stream.whole_tick) {
            (None, _) => {}
            (Some(first), kernel @ Some(_)) if !leaves_all => yard.advance(emitter, kernel, first),
            _ => (left, has_fields) = (left | bit, has_fields | !emitter.stream.fields.is_none()),
        }
        bit <<= 1;
    }
    (left, has_fields)
}

/// Moves a stream that is not plain.
pub type Finish<const D: usize> = fn(&mut Engine<'_, '_, D>, usize, &mut Step);
/// The same for one that needs a sweep, or that the tick's own scenery or targets may stop.
pub type SweepStream<const D: usize> =
    fn(&mut Engine<'_, '_, D>, usize, &mut Tick<'_, '_, D>, &mut Step);

impl<const D: usize> Engine<'_, '_, D> {
    #[inline(always)]
    pub fn move_streams(&mut self, tick: &mut Tick<'_, '_, D>, job: &mut Step) {
        let mut first = 0;
        while let Some(rest @ [_, ..]) = self.emitters.get_mut(first..self.state.used) {
            let (count, has_fields) =
                (rest.len().min(u32::BITS as usize), self.state.world.has_fields);
            let yard = &mut Graveyard { ledger: &mut self.state.ledger, slots: self.slots, job };
            let (bits, has_fields) = VectorUnit::lend_if(has_fields, || {
                move_whole(&mut rest[..count], yard, tick.sweep.is_some())
            });
            if bits != 0 {
                self.move_busy((Busy { first, bits }, has_fields), tick, job);
            }
            first += count;
        }
    }

    #[inline(never)]
    fn move_busy(
        &mut self,
        (busy, has_fields): (Busy, bool),
        tick: &mut Tick<'_, '_, D>,
        job: &mut Step,
    ) {
        if let Some(push) = self.state.world.linked.hooks.push.filter(|_| has_fields) {
            push(self, busy, job);
        }
        for index in busy {
            let Some(emitter) = self.emitters.get_mut(index) else { break };
            let (Stream { particles, motion, is_plain, needs_sweep, .. }, hooks) =
                (&emitter.stream, &self.state.world.linked.hooks);
            if let Some(sweep) = tick.sweep.or(hooks.sweep.filter(|_| *needs_sweep)) {
                sweep(self, index, tick, job);
            } else if let (true, Some(first)) = (is_plain, particles.head()) {
                let (kernel, ledger) = (*motion, &mut self.state.ledger);
                Graveyard { ledger, slots: self.slots, job }.advance(emitter, kernel, first);
            } else if let Some(finish) = hooks.finish {
                finish(self, index, job);
            }
        }
    }

    /// Runs `work` with a mover for a stream, and then sees to those that it has killed.
    #[inline(always)]
    fn with_mover<R>(
        &mut self,
        index: usize,
        work: impl FnOnce(Mover<'_, D>, (&Subject<'_, '_, D>, &World<'_, D>)) -> ([List; 2], R),
    ) -> Option<R> {
        let Self { state, slots, effects, emitters, spare, log, .. } = self;
        let emitter = emitters.get_mut(index)?;
        let Emitter { stream, tag, triggered, .. } = emitter;
        let (loaded, world, tally) =
            (effects.get(tag.effect.index())?.as_ref()?, &state.world, &mut state.tally);
        let reader = Reader { clock: &world.clock, program: &loaded.program, stream, spare };
        let subject = &Subject { reader, loaded, tag };
        let observer = &mut Witness { subject: *subject, log, tally, triggered };
        let hit_floor = if let Code::Floor(hit_floor) = *world.linked.get(Feature::Floor) {
            Some(hit_floor)
        } else {
            None
        };
        let mover = Mover {
            reader,
            slots,
            alive: stream.particles,
            dead: List::EMPTY,
            observer,
            hit_floor,
        };
        let ([alive, dead], result) = work(mover, (subject, world));
        stream.particles = alive;
        if dead.len() != 0 {
            emitter.mourn(dead, &mut state.ledger, slots);
        }
        Some(result)
    }

    /// Settles the `count` particles that a stream's kernel has set aside.
    #[inline(never)]
    fn settle_stream(&mut self, index: usize, job: &mut Step, count: usize) {
        self.with_mover(index, |mut mover, _| {
            mover.settle(&mover.reader.stream.source, job, count);
            ([mover.alive, mover.dead], ())
        });
    }

    /// Wraps, and extends trails.
    #[inline(never)]
    fn tidy_stream(&mut self, index: usize, job: &mut Step) {
        let Self { state, slots, effects, emitters, spare, .. } = self;
        let Some(Emitter { stream, tag, .. }) = emitters.get_mut(index) else { return };
        let Some(Some(loaded)) = effects.get_mut(tag.effect.index()) else { return };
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

/// The one [`Finish`].
pub fn finish_stream<const D: usize>(engine: &mut Engine<'_, '_, D>, index: usize, job: &mut Step) {
    let Some(Emitter { stream, .. }) = engine.emitters.get(index) else { return };
    let Some(first) = stream.particles.head() else { return };
    let has_aftermath = stream.has_aftermath;
    if let count @ 1.. =
        physics::advance(stream.motion, (&stream.source, &stream.field), engine.slots, job, first)
    {
        engine.settle_stream(index, job, count);
    }
    if has_aftermath {
        engine.tidy_stream(index, job);
    }
}

/// The one [`SweepStream`].
pub fn sweep_stream<const D: usize>(
    engine: &mut Engine<'_, '_, D>,
    index: usize,
    tick: &mut Tick<'_, '_, D>,
    job: &mut Step,
) {
    let Some((Emitter { stream, tag, .. }, Loaded { program, .. }, state)) = engine.at(index)
    else {
        return;
    };
    let scenery = tick.scenery.filter(|_| program.reaction.kind != ReactionKind::Ignore);
    let landing = tick
        .landing
        .as_deref_mut()
        .filter(|landing| landing.covers(tag) && !program.effect.is_pinned());
    if scenery.is_some() {
        stream.allow_contacts();
        stream.disturb(state.world.clock.ticks, program.longest_life());
    } else if landing.is_none() && !stream.needs_sweep {
        return finish_stream(engine, index, job);
    }

    let has_aftermath = stream.has_aftermath;
    let landed = engine.with_mover(index, |mover, (subject, world)| {
        let mut landing = landing.map(|landing| landing.lander(*subject));
        let lander = landing.as_mut().map(|lander| lander as &mut Lander<'_, D>);
        let (colliders, scene) = (&world.colliders, subject.tag.scene);
        let mover = Mover { observer: &mut *mover.observer, ..mover };
        let it = &mut Sweeper { mover, landed: List::EMPTY, colliders, scene, scenery, lander };
        sweep_all(it, job);
        ([it.mover.alive, it.mover.dead], it.landed)
    });
    if let Some(landed) = landed.filter(|it| it.len() != 0) {
        engine.free_now(index, landed);
    }
    if has_aftermath {
        engine.tidy_stream(index, job);
    }
}
