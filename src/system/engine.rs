//! A system with its sizes erased, for the length of one call, and the order of a tick.

use super::{
    counts::Peaks,
    crowding::Anchors,
    emitter::{Emitter, Tag},
    events::{Log, Tally},
    files::Files,
    landing::Probing,
    layers::Ledger,
    loaded::Loaded,
    memory::{PartsMut, Storage},
    particle_system::ParticleSystem,
    world::World,
};
use crate::{
    compile::TickRate,
    kernel::data::Slot,
    kit::Linked,
    physics::{self, Scenery, SweepAll, sweep::sweep_all},
};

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
    pub files: Files<'a>,
    pub anchors: Anchors<D>,
    /// Whether `move_to` has been called since the last frame.
    pub has_moves: bool,
    /// The emitter that landing steps were last given, if that has been stopped.
    pub stopped_weather: Option<Tag>,
}

impl<const D: usize> State<'_, D> {
    pub const fn new(capacity: usize, rate: TickRate, seed: u32, linked: Linked<D>) -> Self {
        let (world, ledger) = (World::new(rate.hz() as u32, seed, linked), Ledger::new(capacity));
        Self {
            world,
            ledger,
            tally: Tally::NEW,
            used: 0,
            spare_used: 0,
            fraction: 0,
            planned: 0,
            peaks: Peaks::NONE,
            removals: 0,
            files: Files::NONE,
            anchors: Anchors::NONE,
            has_moves: false,
            stopped_weather: None,
        }
    }
}

pub struct Engine<'e, 'a, const D: usize, A> {
    pub state: &'e mut State<'a, D>,
    pub slots: &'e mut [Slot<D>],
    pub attributes: &'e mut [A],
    pub effects: &'e mut [Option<Loaded<'a, D>>],
    pub emitters: &'e mut [Emitter<'a, D, A>],
    pub spare: &'e mut [u32],
    pub blank: A,
    /// While one family of streams is run alone.
    pub alone: Option<Alone>,
    /// What the clock read when the tick began, or else now. Nothing born since then gives way to a new particle.
    pub tick: u32,
    pub log: Log<'e, 'a, D, A>,
}

#[derive(Clone, Copy)]
pub struct Alone {
    pub family: u32,
    /// What the clock reads for the other streams.
    pub since: u32,
}

impl Alone {
    #[inline(always)]
    pub fn leaves_out(this: Option<Self>, family: u32) -> bool {
        this.is_some_and(|alone| alone.family != family)
    }
}

/// What is particular to a frame's ticks.
#[derive(Default)]
pub struct Tick<'t, 'p, const D: usize> {
    pub scenery: Option<&'t Scenery<'t>>,
    pub landing: Option<&'t mut Probing<'p, D>>,
    /// The code that either of those needs. Only the calls that give them link it.
    pub sweep: Option<SweepAll<D>>,
}

impl<'t, const D: usize> Tick<'t, '_, D> {
    pub fn through(scenery: &'t Scenery<'t>) -> Self {
        Self { scenery: Some(scenery), landing: None, sweep: Some(sweep_all) }
    }
}

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    #[inline(always)]
    pub(super) fn engine(&mut self) -> Engine<'_, 'a, D, A> {
        let PartsMut { slots, attributes, effects, emitters, events, spare } =
            self.memory.parts_mut();
        let (state, blank) = (&mut self.state, self.blank);
        if state.planned != state.world.revision {
            plan_afresh(state, effects, emitters);
        }
        let log = Log::new(events, &state.tally);
        Engine {
            tick: state.world.clock.ticks,
            state,
            slots,
            attributes,
            effects,
            emitters,
            spare,
            blank,
            alone: None,
            log,
        }
    }
}

#[cold]
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
fn plan_afresh<'a, const D: usize, A>(
    state: &mut State<'a, D>,
    effects: &mut [Option<Loaded<'a, D>>],
    emitters: &mut [Emitter<'a, D, A>],
) {
    let world = &state.world;
    for emitter in emitters.iter_mut().take(state.used).filter(|emitter| !emitter.is_idle()) {
        if let Some(Some(loaded)) = effects.get_mut(emitter.tag.effect.index()) {
            loaded.plan(world, emitter.tag.scene);
            emitter.stream.follow(&loaded.template);
            emitter.stream.disturb(world.clock.ticks, loaded.program.longest_life());
            emitter.revision = world.revision;
        }
    }
    state.planned = world.revision;
}

impl<const D: usize, A: Copy> Engine<'_, '_, D, A> {
    /// Runs `ticks` ticks as one frame.
    #[inline(always)]
    pub fn frame(&mut self, ticks: u32, mut tick: Tick<'_, '_, D>) {
        self.run(ticks, &mut tick);
        let State { tally, peaks, .. } = &mut *self.state;
        if tally.written | tally.lost != 0 {
            peaks.events = peaks.events.max(tally.written.saturating_add(tally.lost));
        }
        tally.end_frame();
    }

    /// Each stage runs over every stream before the next, so that its code is fetched once.
    #[inline(never)]
    fn run(&mut self, ticks: u32, tick: &mut Tick<'_, '_, D>) {
        self.state.ledger.begin_frame(self.slots);
        for _ in 0..ticks {
            let now = self.state.world.clock.ticks;
            let job = &mut physics::new_step(now);
            self.tick = now;
            self.give_births();
            self.apply_forces(job);
            self.move_streams(tick, job);
            self.state.world.clock.ticks = now.wrapping_add(1);
            if let Some((index, batch)) = tick.landing.as_deref_mut().and_then(Probing::refill) {
                self.refill(index, batch);
            }
            self.emit_pending();
        }
        while self.emitters.get(self.state.used.wrapping_sub(1)).is_some_and(Emitter::is_idle) {
            self.state.used -= 1;
        }
    }

    /// Runs one emitter alone, as if each tick were a frame, and then puts the clock back.
    pub fn prewarm(&mut self, family: u32, ticks: u32) {
        let since = self.state.world.clock.ticks;
        (self.alone, self.log.events) = (Some(Alone { family, since }), None);
        (0..ticks).for_each(|_| self.run(1, &mut Tick::default()));
        self.state.world.clock.ticks = since;
        for emitter in self.emitters.iter_mut().filter(|emitter| emitter.tag.family == family) {
            emitter.rewind(ticks);
            emitter
                .stream
                .particles
                .for_each(self.slots, |slot| slot.postpone(ticks.wrapping_neg()));
        }
    }
}
