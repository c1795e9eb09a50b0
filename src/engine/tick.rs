//! A system with its sizes erased, for the length of one call, and the order of a tick.

use super::{
    budget::Spending,
    cargo::Cargo,
    crowding::Anchors,
    emitter::{Emitter, Tag},
    events::{Log, Queue, Tally},
    fallen::Fallen,
    landing::Probing,
    layers::Ledger,
    linked::{Code, Linked},
    loaded::Loaded,
    shake::Quake,
    sleep::Eyes,
    step,
    world::World,
};
use crate::{
    compile::TickRate,
    feature::Feature,
    kernel::data::Slot,
    physics::{self, Scenery},
};

/// The most of each thing that a system has had, up to when it last had fewer.
#[derive(Clone, Copy, Debug)]
pub struct Peaks {
    pub effects: usize,
    pub streams: usize,
    pub events: usize,
    pub spare: usize,
    pub forces: usize,
    pub colliders: usize,
}

impl Peaks {
    pub const NONE: Self =
        Self { effects: 0, streams: 0, events: 0, spare: 0, forces: 0, colliders: 0 };
}

/// All of a system that does not depend on its sizes.
#[derive(Clone)]
pub struct State<'a, const D: usize> {
    pub world: World<'a, D>,
    pub ledger: Ledger,
    pub tally: Tally,
    /// No stream at or past this index is in use.
    pub used: usize,
    pub spare_used: usize,
    /// The part of a tick that `advance` has left over, with 16 fractional bits.
    pub fraction: u32,
    /// The world's revision that every stream has been planned for.
    planned: u32,
    pub peaks: Peaks,
    /// How many times effects have been removed. It is part of their handles.
    pub removals: u32,
    pub anchors: Anchors<D>,
    /// Whether `move_to` has been called since the last frame.
    pub has_moves: bool,
    /// The emitter that landing steps were last given, if that has been stopped.
    pub stopped_weather: Option<Tag>,
    pub quake: Quake,
    pub eyes: Eyes<D>,
    pub spending: Spending,
}

impl<const D: usize> State<'_, D> {
    /// Notes that an emitter has been sent somewhere, and links what takes it there.
    pub fn expect_moves(&mut self) {
        self.has_moves = true;
        self.world.linked.hooks.travel =
            Some(|emitter, program, clock| emitter.travel(program, clock));
    }

    pub const fn new(capacity: usize, rate: TickRate, seed: u32, linked: Linked<D>) -> Self {
        Self {
            world: World::new(rate.hz() as u32, seed, linked),
            ledger: Ledger::new(capacity),
            tally: Tally::NEW,
            used: 0,
            spare_used: 0,
            fraction: 0,
            planned: 0,
            peaks: Peaks::NONE,
            removals: 0,
            anchors: Anchors::NONE,
            has_moves: false,
            stopped_weather: None,
            quake: Quake::NONE,
            eyes: Eyes::NONE,
            spending: Spending::UNLIMITED,
        }
    }
}

pub struct Engine<'e, 'a, const D: usize> {
    pub state: &'e mut State<'a, D>,
    pub slots: &'e mut [Slot<D>],
    pub effects: &'e mut [Option<Loaded<'a, D>>],
    pub emitters: &'e mut [Emitter<'a, D>],
    pub spare: &'e mut [u32],
    /// What the clock read when the tick began, or else now. Nothing born since then gives way to a new particle.
    pub tick: u32,
    pub log: Log<'e, 'a, D>,
}

/// What is particular to a frame's ticks.
#[derive(Default)]
pub struct Tick<'t, 'p, const D: usize> {
    pub scenery: Option<&'t Scenery<'t>>,
    pub landing: Option<&'t mut Probing<'p, D>>,
    /// The code that either of those needs. Only the calls that give them link it.
    pub sweep: Option<step::SweepStream<D>>,
}

impl<'t, 'p, const D: usize> Tick<'t, 'p, D> {
    pub fn sweeping(
        scenery: Option<&'t Scenery<'t>>,
        landing: Option<&'t mut Probing<'p, D>>,
    ) -> Self {
        Self { scenery, landing, sweep: Some(step::sweep_stream) }
    }
}

/// A system's arrays, but for those that hold the game's data.
pub type Memory<'e, 'a, const D: usize> =
    (&'e mut [Slot<D>], &'e mut [Option<Loaded<'a, D>>], &'e mut [Emitter<'a, D>], &'e mut [u32]);

impl<'e, 'a, const D: usize> Engine<'e, 'a, D> {
    #[inline(always)]
    pub fn new(
        (state, pending): (&'e mut State<'a, D>, &'e mut Queue<D>),
        (slots, effects, emitters, spare): Memory<'e, 'a, D>,
        cargo: (&'e mut dyn Cargo<'a>, bool),
    ) -> Self {
        if state.planned != state.world.revision {
            plan_afresh(state, effects, emitters);
        }
        Self {
            tick: state.world.clock.ticks,
            state,
            slots,
            effects,
            emitters,
            spare,
            log: Log::new(cargo, pending),
        }
    }

    /// Runs `ticks` ticks as one frame.
    #[inline(always)]
    pub fn frame(&mut self, ticks: u32, mut tick: Tick<'_, '_, D>) {
        if ticks == 0 {
            self.state.ledger.is_overdue = true
        } else {
            self.release_fallen(true)
        }
        match self.state.world.linked.hooks.paced {
            Some(paced) => (0..ticks).for_each(|_| paced(self, &mut tick)),
            None => (0..ticks).for_each(|_| self.run(&mut tick)),
        }
        let State { tally, peaks, .. } = &mut *self.state;
        if tally.written | tally.lost != 0 {
            peaks.events = peaks.events.max(tally.written.saturating_add(tally.lost));
        }
        tally.end_frame();
    }

    /// One tick. Each stage runs over every stream before the next, so that its code is fetched once.
    #[inline(never)]
    pub fn run(&mut self, tick: &mut Tick<'_, '_, D>) {
        let now = self.state.world.clock.ticks;
        let job = &mut physics::new_step(now);
        self.tick = now;
        if self.state.ledger.first_fallen != Fallen::LAST {
            self.release_fallen(false);
        }
        self.give_births();
        self.state.ledger.note_peaks();
        self.move_streams(tick, job);
        self.state.world.clock.ticks = now.wrapping_add(1);
        if let Some(landing) = &mut tick.landing {
            (landing.refill)(landing, self);
        }
        self.emit_pending();
        while self.emitters.get(self.state.used.wrapping_sub(1)).is_some_and(Emitter::is_free) {
            self.state.used -= 1;
        }
    }

    /// A stream, with its effect.
    #[inline(always)]
    pub fn at(
        &mut self,
        index: usize,
    ) -> Option<(&mut Emitter<'a, D>, &mut Loaded<'a, D>, &mut State<'a, D>)> {
        let emitter = self.emitters.get_mut(index)?;
        let loaded = self.effects.get_mut(emitter.tag.effect.index())?.as_mut()?;
        Some((emitter, loaded, self.state))
    }
}

#[cold]
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
fn plan_afresh<'a, const D: usize>(
    state: &mut State<'a, D>,
    effects: &mut [Option<Loaded<'a, D>>],
    emitters: &mut [Emitter<'a, D>],
) {
    let world = &state.world;
    for emitter in emitters.iter_mut().take(state.used).filter(|emitter| !emitter.is_idle()) {
        if let Some(Some(loaded)) = effects.get_mut(emitter.tag.effect.index()) {
            emitter.replan(loaded, world);
            if let (true, Code::Transform(posing)) =
                (emitter.stream.is_posed, world.linked.get(Feature::Transform))
            {
                (posing.plan)(&mut emitter.stream, &loaded.program, world);
            }
            emitter.stream.disturb(world.clock.ticks, loaded.program.longest_life());
        }
    }
    state.planned = world.revision;
}
