//! Putting new particles in a stream.

use super::{
    emitter::{Emitter, claims},
    events::{Log, Subject, Witness},
    linked::Code,
    loaded::Loaded,
    tick::Engine,
};
use crate::{
    birth::{self, Batch, Litter, Pattern, geometry::Born},
    effect::{Region, Trigger},
    feature::Feature,
    kernel::data::{Births, Slot, birth_flags::MOVING},
    physics::Observer,
    stream::{At, EventKind, List, Reader},
};

/// Places and launches births in its own way, and returns the last.
pub type Launcher<'l, const D: usize> = &'l dyn Fn(&mut Litter<'_, D>) -> At;
/// Does what kernels cannot for a stream's births, which are in the list and have serial numbers from that given.
pub type Tend<const D: usize> = fn(&mut Engine<'_, '_, D>, usize, List, (Batch, u32));

impl<const D: usize> Engine<'_, '_, D> {
    /// Moves the emitters that are due, and makes their births.
    #[inline(never)]
    pub fn give_births(&mut self) {
        let mut index = 0;
        while let Some(rest) = self.emitters.get_mut(index..self.state.used)
            && let clock = &self.state.world.clock
            && let Some(emitter) = rest.iter_mut().find(|emitter| emitter.due == clock.ticks)
        {
            index = emitter.tag.index;
            match emitter.steady_tick(clock) {
                Some(batch) => _ = self.emit(index, batch, None),
                None if emitter.claims & claims::HELD != 0 => {}
                None => self.give_any_birth(index),
            }
            index += 1;
        }
    }

    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn give_any_birth(&mut self, index: usize) {
        let Some((emitter, loaded, state)) = self.at(index) else { return };
        for batch in emitter.tick(loaded, &state.world) {
            if batch.count != 0 {
                self.emit(index, batch, None);
            }
        }
        let Some(emitter) = self.emitters.get_mut(index) else { return };
        emitter.stream.source.travel = [0; 3];
        if let (1.., &Code::Parts(start_due)) =
            (emitter.waiting_parts, self.state.world.linked.get(Feature::Parts))
        {
            start_due(self, index);
        }
    }

    /// Makes the births of `batch` that are not thinned out and that fit, and returns how many that is.
    #[inline(always)]
    pub fn emit(
        &mut self,
        index: usize,
        mut batch: Batch,
        launcher: Option<Launcher<'_, D>>,
    ) -> usize {
        if let Some(thin) = self.state.world.linked.hooks.thin {
            thin(self, index, &mut batch);
        }
        self.bear(index, &batch, launcher)
    }

    /// Those that do not fit still use up their serial numbers, so a full layer changes no later particle.
    #[inline(never)]
    fn bear(&mut self, index: usize, batch: &Batch, launcher: Option<Launcher<'_, D>>) -> usize {
        let Self { state, slots, effects, emitters, log, .. } = self;
        let Some(emitter) = emitters.get_mut(index) else { return 0 };
        let Some(Some(loaded)) = effects.get_mut(emitter.tag.effect.index()) else { return 0 };
        let (count, ledger) = (batch.count as usize, &mut state.ledger);
        let (room, serial) = (ledger.layer(loaded.layer).room, emitter.serial);
        if (count > loaded.room) | (count > room) {
            return self.bear_into_full(index, batch, launcher);
        }
        debug_assert!(count <= ledger.free.len());
        (ledger.layer_mut(loaded.layer).room, loaded.room) = (room - count, loaded.room - count);
        emitter.serial = serial.wrapping_add(batch.count);

        let (job, first) =
            (&mut batch.job((state.world.clock.ticks, serial), count), ledger.free.top());
        let tends = loaded.tends_births | emitter.stream.is_posed;
        let last = if tends | log.has_data | loaded.has_slow_births | launcher.is_some() {
            launch_any((emitter, loaded, log), (first, slots), job, launcher)
        } else {
            Litter::new(Pattern::of(&loaded.program, &emitter.stream), (first, slots), job).map(
                |mut litter| {
                    if let Some(birth::Region::Kernel(kernel)) = loaded.region {
                        litter.place(birth::Region::Kernel(kernel));
                    }
                    litter.backdate_at_launch();
                    litter.launch(loaded.heading, false)
                },
            )
        };
        let Some(last) = last else { return 0 };
        let born = ledger.free.take(slots, last, count);
        emitter.stream.particles.append(slots, born);
        if tends && let Some(tend) = state.world.linked.hooks.tend {
            tend(self, index, born, (*batch, serial));
        }
        count
    }

    #[cold]
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn bear_into_full(
        &mut self,
        index: usize,
        batch: &Batch,
        launcher: Option<Launcher<'_, D>>,
    ) -> usize {
        self.release_fallen(self.state.ledger.is_overdue);
        let Some((_, &mut Loaded { id, layer, room, .. }, state)) = self.at(index) else {
            return 0;
        };
        let wanted = batch.count as usize;
        let count = match state.world.linked.hooks.make_room {
            Some(make_room) => make_room(self, id, wanted),
            None => wanted.min(room).min(state.ledger.layer(layer).room),
        };
        self.state.ledger.count_dropped(Some(layer), wanted - count);
        let born = self.bear(index, &Batch { count: count as u32, ..*batch }, launcher);
        if let Some(emitter) = self.emitters.get_mut(index) {
            emitter.serial = emitter.serial.wrapping_add(batch.count - count as u32);
        }
        born
    }

    /// Makes the sub-emitter bursts that are waiting, and any that those set off.
    #[inline(always)]
    pub fn emit_pending(&mut self) {
        if let (false, Some(drain)) =
            (self.log.pending.is_empty(), self.state.world.linked.hooks.drain)
        {
            drain(self);
        }
    }
}

/// Places and launches the births of `job`, from `first` on, where kernels alone cannot. Returns the last.
#[inline(never)]
fn launch_any<'a, const D: usize>(
    (emitter, loaded, log): (&Emitter<'a, D>, &Loaded<'a, D>, &mut Log<'_, 'a, D>),
    slots: (Option<At>, &mut [Slot<D>]),
    job: &mut Births,
    launcher: Option<Launcher<'_, D>>,
) -> Option<At> {
    let mut litter = Litter::new(Pattern::of(&loaded.program, &emitter.stream), slots, job)?;
    litter.mesh = emitter.mesh;
    if let Some(region) = loaded.region.filter(|_| launcher.is_none()) {
        litter.place(region);
    }
    if log.has_data {
        // Such a region has left which in each slot's traits.
        let has_points = launcher.is_none()
            && matches!(
                loaded.program.effect.region,
                Region::Points(_) | Region::Polyline(_) | Region::Mesh
            );
        litter.for_each(|at, slot, _| {
            log.cargo.stamp(
                emitter.tag.index,
                at.index::<D>(),
                if has_points { slot.traits as usize } else { 0 },
            )
        });
    }
    if emitter.stream.is_posed {
        litter.change_flags(MOVING, 0);
    } else if !loaded.tends_births {
        litter.backdate_at_launch();
    }
    Some(match launcher {
        Some(launcher) => launcher(&mut litter),
        None => litter.launch_as_usual(loaded.heading),
    })
}

/// The one [`Tend`]. It turns births with their emitter, runs the game's initializer on them, gives them their
/// records and shapes, reports them, and then backdates them.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn tend<const D: usize>(
    engine: &mut Engine<'_, '_, D>,
    index: usize,
    born: List,
    (batch, serial): (Batch, u32),
) {
    let Engine { state, slots, effects, emitters, spare, log, .. } = engine;
    let Some(Emitter { stream, tag, triggered, mesh, destination, .. }) = emitters.get_mut(index)
    else {
        return;
    };
    let Some(Some(loaded)) = effects.get_mut(tag.effect.index()) else { return };
    let (clock, mut records) = (&state.world.clock, loaded.records);
    let Loaded { program, initialize, shape, tends_births, .. } = &*loaded;
    let job = &mut batch.job((clock.ticks, serial), born.len());
    let Some(mut litter) = Litter::new(Pattern::of(program, stream), (born.head(), slots), job)
    else {
        return;
    };
    if let (true, Code::Transform(posing)) =
        (stream.is_posed, state.world.linked.get(Feature::Transform))
    {
        (posing.turn)(&mut litter, &stream.pose);
    }
    if *tends_births {
        litter.for_each(|at, slot, serial| {
            let (reader, seed) =
                (Reader { clock, program, stream, spare: &[] }, slot.traits & 0xFFFF);
            let mut record: &mut [u32] = &mut [];
            if program.has_records() {
                let (lifetime, own_look) =
                    initialize.map_or((slot.lifetime(clock.ticks), None), |initialize| {
                        let (lifetime, color, size) = initialize(&reader, slot, serial);
                        (lifetime, Some((color, size)))
                    });
                records.attach((&program.records, spare), slot, (lifetime, stream), own_look);
                record = spare
                    .get_mut(program.records.range(slot.traits))
                    .and_then(|it| it.get_mut(1..))
                    .unwrap_or_default();
            }
            if let Some(shape) = shape {
                shape(&mut Born {
                    reader,
                    slot,
                    record,
                    seed,
                    serial,
                    mesh: *mesh,
                    blade: stream.target - *destination,
                });
            }
            if program.watches(Trigger::Birth) {
                let subject = Subject { reader: Reader { spare, ..reader }, loaded, tag };
                Witness { subject, log, tally: &mut state.tally, triggered }.note(
                    &EventKind::Birth,
                    at,
                    slot,
                );
            }
        });
    }
    if !program.effect.is_pinned() {
        litter.backdate();
    }
    loaded.records = records;
}
