//! A system with its sizes erased, for the length of one call, and the order of a tick.

use super::{
    Event, ParticleSystem, Scenery,
    events::Log,
    landing::Probing,
    layers::Ledger,
    memory::{PartsMut, Storage},
    program::Program,
    slots::Slot,
    stream::Stream,
    world::World,
};

pub struct Engine<'e, 'a, const D: usize, A> {
    pub world: &'e mut World<'a>,
    pub ledger: &'e mut Ledger,
    pub slots: &'e mut [Slot<D>],
    pub attributes: &'e mut [A],
    pub programs: &'e mut [Option<Program<'a, D>>],
    pub streams: &'e mut [Option<Stream<'a, D, A>>],
    /// No stream at or past this index is in use.
    pub streams_used: &'e mut usize,
    pub spare: &'e mut [u32],
    pub blank: A,
    pub log: Log<'e, 'a, D, A>,
}

/// What is particular to one tick.
#[derive(Default)]
pub struct Tick<'t, 'p> {
    /// How many more follow it in this frame.
    pub ticks_after: u32,
    /// The one emitter, with its descendants, that it is for.
    pub only_family: Option<u32>,
    pub scenery: Option<&'t Scenery<'t>>,
    pub landing: Option<&'t mut Probing<'p>>,
}

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A>> ParticleSystem<'a, D, M, A> {
    #[inline]
    pub(super) fn engine(&mut self) -> Engine<'_, 'a, D, A> {
        let PartsMut { slots, attributes, programs, streams, events, spare } =
            self.memory.parts_mut();
        let halves: (_, &mut [Option<Event<'a, A>>]) = events.split_at_mut(events.len() / 2);
        let events = Some(if self.tally.writing_second_half { halves.1 } else { halves.0 });
        let (pending, triggered) = (heapless::Deque::new(), Default::default());
        let log = Log { events, tally: &mut self.tally, pending, overflow: 0, triggered };
        let (world, ledger, streams_used) =
            (&mut self.world, &mut self.ledger, &mut self.streams_used);
        Engine {
            world,
            ledger,
            slots,
            attributes,
            programs,
            streams,
            streams_used,
            spare,
            blank: self.blank,
            log,
        }
    }
}

impl<'a, const D: usize, A: Copy> Engine<'_, 'a, D, A> {
    /// Runs `ticks` ticks as one frame.
    #[inline(always)]
    pub fn frame(&mut self, ticks: u32, mut tick: Tick<'_, '_>) {
        self.ledger.begin_frame(self.slots);
        for ticks_after in (0..ticks).rev() {
            tick.ticks_after = ticks_after;
            self.tick(&mut tick);
        }
        self.log.tally.end_frame();
    }

    /// Runs one emitter alone, as if each tick were a frame.
    pub fn prewarm(&mut self, family: u32, ticks: u32) {
        let now = self.world.ticks;
        self.log.events = None;
        for _ in 0..ticks {
            self.ledger.begin_frame(self.slots);
            self.tick(&mut Tick { only_family: Some(family), ..Tick::default() });
        }
        self.world.ticks = now;
    }

    #[inline(never)]
    fn tick(&mut self, tick: &mut Tick<'_, '_>) {
        let (only, used) = (tick.only_family, *self.streams_used);
        for index in 0..used {
            self.give_birth(index, only, tick.ticks_after + 1);
        }
        #[cfg(target_os = "psx")]
        let is_plain = tick.scenery.is_none() && tick.landing.is_none();
        for index in 0..used {
            if let Some(Some(stream)) = self.streams.get_mut(index)
                && only.is_none_or(|family| stream.family == family)
            {
                #[cfg(target_os = "psx")]
                if is_plain && stream.plan.only_falls && !stream.touching {
                    let dead = fall(stream, self.slots);
                    if let Some(Some(program)) = self.programs.get_mut(stream.effect.index()) {
                        program.live -= dead.len();
                    }
                    self.ledger.retire(self.slots, stream.layer, dead);
                    continue;
                }
                self.move_stream(index, tick);
            }
        }
        if let Some(landing) = &mut tick.landing {
            self.refill(landing);
        }
        self.world.ticks = self.world.ticks.wrapping_add(1);
        self.emit_pending();
        self.free_idle_streams();
    }

    pub fn free_idle_streams(&mut self) {
        let mut used = 0;
        for (index, place) in self.streams.iter_mut().enumerate().take(*self.streams_used) {
            match place {
                Some(stream) if stream.particles.len() != 0 || stream.schedule.is_some() => {
                    used = index + 1
                }
                _ => *place = None,
            }
        }
        *self.streams_used = used;
    }
}

/// The whole tick of a stream that [only falls](super::plan::Plan::only_falls). Returns the dead.
#[cfg(target_os = "psx")]
#[inline(never)]
fn fall<const D: usize, A>(
    stream: &mut Stream<'_, D, A>,
    slots: &mut [Slot<D>],
) -> super::slots::List {
    let clock = stream.clock;
    stream.clock = clock.wrapping_add(1);
    super::mips::fall(slots, &mut stream.particles, stream.plan.gravity.get(1), clock)
}
