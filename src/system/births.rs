//! Putting new particles in a stream.

use super::{
    emitter::Emitter,
    engine::{Alone, Engine},
    loaded::Loaded,
    particle::Subject,
    place::{Attributes, Place},
};
use crate::{
    birth::{Batch, Litter},
    effect::{Region, Trigger},
    stream::{At, EventKind, List, Reader},
};

/// Places and launches births in its own way, and returns the last.
pub type Launcher<'l, const D: usize> = &'l dyn Fn(&mut Litter<'_, D>) -> At;

impl<'a, const D: usize, A: Copy> Engine<'_, 'a, D, A> {
    /// Moves the emitters that are due, and makes their births.
    #[inline(always)]
    pub fn give_births(&mut self) {
        let (now, mut index) = (self.state.world.clock.ticks, 0);
        while let Some(rest) = self.emitters.get(index..self.state.used)
            && let Some(offset) = rest.iter().position(|emitter| emitter.due == now)
        {
            self.give_birth(index + offset);
            index += offset + 1;
        }
    }

    #[inline(always)]
    fn give_birth(&mut self, index: usize) {
        let Some(emitter) =
            self.emitters.get_mut(index).filter(|it| !Alone::leaves_out(self.alone, it.tag.family))
        else {
            return;
        };
        match emitter.steady_tick(&self.state.world.clock) {
            Some(batch) => _ = self.emit(index, batch, None),
            None => self.give_any_birth(index),
        }
    }

    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn give_any_birth(&mut self, index: usize) {
        let Some(emitter) = self.emitters.get_mut(index) else { return };
        let Some(Some(loaded)) = self.effects.get(emitter.tag.effect.index()) else { return };
        for batch in emitter.tick(loaded, &self.state.world.clock) {
            if batch.count != 0 {
                self.emit(index, batch, None);
            }
        }
        if let Some(emitter) = self.emitters.get_mut(index) {
            emitter.stream.source.travel = [0; 3];
        }
    }

    /// Makes the births of `batch` that fit, and returns how many did. The rest still use up their serial
    /// numbers, so a full layer changes no later particle.
    #[inline(never)]
    pub fn emit(&mut self, index: usize, batch: Batch, launcher: Option<Launcher<'_, D>>) -> usize {
        let Self { state, slots, attributes, effects, emitters, blank, .. } = self;
        let Some(emitter) = emitters.get_mut(index) else { return 0 };
        let Some(Some(loaded)) = effects.get_mut(emitter.tag.effect.index()) else { return 0 };
        let (count, ledger, layer) = (batch.count as usize, &mut state.ledger, loaded.layer);
        if count > loaded.room.min(ledger.layer(layer).room()) {
            return self.emit_into_full(index, batch, launcher);
        }
        ledger.reserve(slots, count);
        let from = (&state.world.clock, &loaded.program, &emitter.stream);
        let Some(mut litter) = Litter::new(from, (&ledger.free, slots), batch, emitter.serial)
        else {
            return 0;
        };
        if let Some(region) = loaded.region.filter(|_| launcher.is_none()) {
            litter.place(region);
        }
        if size_of::<A>() != 0 {
            let has_points = launcher.is_none()
                && matches!(loaded.program.effect.region, Region::Points(_) | Region::Polyline(_));
            label(&mut litter, (&emitter.attributes, has_points), *blank, attributes);
        }
        let tends = loaded.tends_births;
        if !tends {
            litter.backdate_at_launch();
        }
        let last = match launcher {
            Some(launcher) => launcher(&mut litter),
            None => litter.launch_as_usual(loaded.heading),
        };
        let born = ledger.free.split_front(slots, last, count);
        let serial = emitter.serial;
        emitter.serial = serial.wrapping_add(batch.count);
        emitter.stream.particles.append(slots, born);
        loaded.room -= count;
        ledger.count_births(layer, count, 0);
        if tends {
            self.tend(index, born, batch, serial);
        }
        count
    }

    #[cold]
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn emit_into_full(
        &mut self,
        index: usize,
        batch: Batch,
        launcher: Option<Launcher<'_, D>>,
    ) -> usize {
        let Some(tag) = self.emitters.get(index).map(|emitter| emitter.tag) else { return 0 };
        let count = self.make_room(tag.effect, batch.count as usize) as u32;
        let born = self.emit(index, Batch { count, ..batch }, launcher);
        self.state.ledger.count_births(tag.layer, 0, (batch.count - count) as usize);
        if let Some(emitter) = self.emitters.get_mut(index) {
            emitter.serial = emitter.serial.wrapping_add(batch.count - count);
        }
        born
    }

    /// Runs the game's initializer on those that are `born`, gives them their records, reports them, and then
    /// backdates them.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn tend(&mut self, index: usize, born: List, batch: Batch, serial: u32) {
        let Self { state, slots, attributes, effects, emitters, spare, log, .. } = self;
        let Some(Emitter { stream, tag, triggered, .. }) = emitters.get_mut(index) else { return };
        let Some(Some(loaded)) = effects.get_mut(tag.effect.index()) else { return };
        let (clock, mut records) = (&state.world.clock, loaded.records);
        let Loaded { program, initialize, .. } = &*loaded;
        let Some(mut litter) = Litter::new((clock, program, stream), (&born, slots), batch, serial)
        else {
            return;
        };
        litter.for_each(|at, slot, serial| {
            if program.has_records() {
                let reader = Reader { clock, program, stream, spare: &[] };
                let (lifetime, own_look) =
                    initialize.map_or((slot.remaining(clock.ticks), None), |initialize| {
                        let (lifetime, color, size) = initialize(&reader, slot, serial);
                        (lifetime, Some((color, size)))
                    });
                records.attach((&program.records, spare), slot, (lifetime, stream), own_look);
            }
            if program.watches(Trigger::Birth) {
                let subject =
                    Subject { reader: Reader { clock, program, stream, spare }, loaded, tag };
                log.note(
                    (&mut state.tally, triggered),
                    &subject,
                    attributes,
                    (EventKind::Birth, at, slot),
                );
            }
        });
        litter.backdate();
        loaded.records = records;
    }

    /// Replaces particles that have landed. Those births count towards the emitter's rate, or its particles would
    /// grow in number for ever.
    #[cold]
    pub fn refill(&mut self, index: usize, batch: Batch) {
        self.emit(index, batch, None);
        if let Some(emitter) = self.emitters.get_mut(index) {
            emitter.credit =
                (emitter.credit + batch.count).min(emitter.stream.particles.len() as u32);
        }
    }

    /// Makes the sub-emitter bursts that are waiting, and any that those set off.
    #[inline(always)]
    pub fn emit_pending(&mut self) {
        if !self.log.pending.is_empty() {
            self.drain_pending();
        }
    }

    #[inline(never)]
    fn drain_pending(&mut self) {
        while let Some(burst) = self.log.pending.pop_front() {
            let place = Place::at(burst.position.vector()).velocity(burst.velocity.vector());
            let place = place
                .scene(burst.scene)
                .seed(burst.seed)
                .attributes(Attributes::Same(burst.attributes));
            self.burst(
                (burst.effect, burst.family),
                &Place { aim: burst.aim, ..place },
                burst.count.into(),
                None,
            );
        }
        let dropped = &mut self.state.ledger.counts.dropped;
        *dropped = dropped.saturating_add(core::mem::take(&mut self.log.overflow));
    }
}

/// Gives births the game's data. If their region `has_points`, it has left which in each slot's traits.
#[inline(always)]
fn label<const D: usize, A: Copy>(
    litter: &mut Litter<'_, D>,
    (given, has_points): (&Attributes<'_, A>, bool),
    blank: A,
    attributes: &mut [A],
) {
    litter.for_each(|at, slot, _| {
        if let Some(place) = attributes.get_mut(at.index::<D>()) {
            *place = given.at(if has_points { slot.traits as usize } else { 0 }).unwrap_or(blank);
        }
    });
}
