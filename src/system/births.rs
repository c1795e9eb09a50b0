//! Opening streams, finding room, and putting new particles in it.

use super::{
    Attributes, Cause, EffectId, EventKind, Place, WhenFull,
    engine::Engine,
    layers::Ledger,
    nozzle::{Aim, Nozzle},
    plan::Plan,
    program::Program,
    read::Source,
    sample::Chosen,
    schedule::{Batch, Schedule},
    slots::{List, Slot},
    sow::{Sower, label, sow_plain},
    stream::Stream,
};
use crate::{
    Error, Item,
    math::{Raw, mix, scalar},
};

impl<'a, const D: usize, A: Copy> Engine<'_, 'a, D, A> {
    /// Starts an emitter, and returns its id.
    pub fn start(&mut self, effect: EffectId, place: &Place<'a, A>) -> Result<u32, Error> {
        let index = self.open(effect, place, None)?;
        let stream = self.streams.get(index).and_then(Option::as_ref);
        stream.map(|stream| stream.id).ok_or(Error::Unknown(Item::Emitter))
    }

    /// Emits `count` particles with no emitter, as descendants of `family`. Returns how many fitted.
    pub fn burst(
        &mut self,
        effect: EffectId,
        place: &Place<'a, A>,
        family: u32,
        count: usize,
        chosen: &Chosen<D>,
    ) -> usize {
        let count = u32::try_from(count).unwrap_or(u32::MAX);
        self.open_for_burst(effect, place, family, count)
            .map_or(0, |index| self.emit(index, Batch::at_once(count), chosen))
    }

    /// Points a stream at `place` for a burst, or counts the burst as dropped.
    pub fn open_for_burst(
        &mut self,
        effect: EffectId,
        place: &Place<'a, A>,
        family: u32,
        count: u32,
    ) -> Option<usize> {
        let layer = self.programs.get(effect.index())?.as_ref().filter(|_| count != 0)?.layer;
        let opened = self.open(effect, place, Some(family));
        opened.inspect_err(|_| self.ledger.count_births(layer, 0, count as usize)).ok()
    }

    /// Makes a stream for an emitter, or with `burst_of` finds or makes one for a burst.
    fn open(
        &mut self,
        effect: EffectId,
        place: &Place<'a, A>,
        burst_of: Option<u32>,
    ) -> Result<usize, Error> {
        let program = self.programs.get(effect.index()).and_then(Option::as_ref);
        let program = program.ok_or(Error::Unknown(Item::Effect))?;
        place.sprite.as_ref().map(crate::Sprite::check).transpose()?;
        let (position, scene) =
            (Raw::of(place.position).clamp_to_world(), place.scene.unwrap_or(self.world.scene));
        let here_and_now =
            || position.0.iter().fold(self.world.ticks, |seed, &part| mix(seed, part as u32));
        let mut nozzle = Nozzle {
            position,
            travel: Raw::ZERO,
            velocity: burst_of.map_or(Raw::ZERO, |_| {
                Raw::of(place.velocity)
                    .map(|part| if part == 0 { 0 } else { scalar::divide(part, self.world.hz) })
            }),
            aim: place.aim.map_or(program.aim, |aim| Aim::towards(Raw::<D>::of(aim))),
            key: mix(program.key, place.seed.unwrap_or_else(here_and_now)),
            serial: 0,
            attributes: place.attributes,
        };

        for (index, stream) in self.streams.iter_mut().enumerate().take(*self.streams_used) {
            if let Some(stream) = stream
                && (stream.effect, stream.scene, Some(stream.family)) == (effect, scene, burst_of)
                && (stream.sprite, stream.tint) == (place.sprite, place.own_tint())
                && !stream.is_emitter()
                && (!program.anchored || stream.nozzle.position == position)
            {
                // Two unseeded bursts at one place and time must not be the same.
                nozzle.serial = if place.seed.is_none() { stream.nozzle.serial } else { 0 };
                (stream.nozzle, stream.target) = (nozzle, position);
                stream.update_plan(program, self.world);
                return Ok(index);
            }
        }

        let mut places = self.streams.iter_mut().enumerate();
        let (index, free) =
            places.find(|(_, place)| place.is_none()).ok_or(Error::Full(Item::Emitter))?;
        let id = self.world.new_id();
        *free = Some(Stream {
            id,
            family: burst_of.unwrap_or(id),
            effect,
            layer: program.layer,
            scene,
            local: program.effect.local,
            moving: false,
            touching: false,
            stuck: false,
            triggered: Default::default(),
            sprite: place.sprite,
            tint: place.own_tint(),
            has_own_style: place.sprite.is_some() || place.own_tint().is_some(),
            particles: List::EMPTY,
            clock: 0,
            trail_head: 0,
            newborns: 0,
            target: position,
            schedule: burst_of.is_none().then(|| Schedule::new(program.effect, self.world)),
            nozzle,
            plan: Plan::new(program, scene, self.world),
        });
        *self.streams_used = (*self.streams_used).max(index + 1);
        Ok(index)
    }

    /// Starts a stream's tick, if it is in the family, and makes the births that are due.
    #[inline(never)]
    pub fn give_birth(&mut self, index: usize, family: Option<u32>, ticks_left: u32) {
        let Some(Some(stream)) = self.streams.get_mut(index) else { return };
        let Some(Some(program)) = self.programs.get_mut(stream.effect.index()) else { return };
        if family.is_some_and(|family| stream.family != family) {
            return;
        }
        stream.begin_tick(program, self.world, ticks_left);
        let Some(schedule) = &mut stream.schedule else { return stream.nozzle.travel = Raw::ZERO };

        // A steady rate of plain births, with room for them, is nearly every tick of most emitters.
        if program.plain
            && !stream.moving
            && let Some(batch) = schedule.steady_tick(self.world, room_for(program, self.ledger))
        {
            if batch.count != 0 {
                let born = self.ledger.take_slots(self.slots, batch.count as usize);
                sow_plain((self.world, program, stream), self.slots, born, batch);
                label(&stream.nozzle.attributes, self.blank, self.attributes, self.slots, born);
                enrol(program, stream, self.ledger, self.slots, born, batch.count);
            }
        } else {
            self.give_any_birth(index);
        }
    }

    #[inline(never)]
    fn give_any_birth(&mut self, index: usize) {
        let Some(Some(stream)) = self.streams.get_mut(index) else { return };
        let Some(Some(program)) = self.programs.get(stream.effect.index()) else { return };
        for batch in stream.due(program, self.world).into_iter().filter(|batch| batch.count != 0) {
            self.emit(index, batch, &Chosen::Nothing);
        }
        if let Some(Some(stream)) = self.streams.get_mut(index) {
            stream.nozzle.travel = Raw::ZERO;
        }
    }

    /// Makes the births of `batch` that fit, and returns how many did. The rest still use up their
    /// serial numbers, so a full layer changes no later particle.
    #[inline(never)]
    pub fn emit(&mut self, index: usize, batch: Batch, chosen: &Chosen<D>) -> usize {
        let count = self.make_room(index, batch.count as usize);
        let Self { world, ledger, slots, attributes, programs, streams, spare, blank, log, .. } =
            self;
        let Some(Some(stream)) = streams.get_mut(index) else { return 0 };
        let Some(Some(program)) = programs.get_mut(stream.effect.index()) else { return 0 };
        let born = ledger.take_slots(slots, count);
        if program.plain && matches!(chosen, Chosen::Nothing) {
            sow_plain((world, program, stream), slots, born, batch);
            label(&stream.nozzle.attributes, *blank, attributes, slots, born);
        } else {
            Sower { world, program, stream, index, slots, attributes, spare, blank: *blank, log }
                .sow(born, batch, chosen);
        }
        enrol(program, stream, ledger, slots, born, batch.count);
        born.len()
    }

    /// How many of `wanted` births a stream can make, once older particles have given way if they must.
    #[inline(always)]
    fn make_room(&mut self, index: usize, wanted: usize) -> usize {
        let Some(Some(stream)) = self.streams.get(index) else { return 0 };
        let Some(Some(program)) = self.programs.get(stream.effect.index()) else { return 0 };
        let room = room_for(program, self.ledger);
        if room >= wanted || self.ledger.layer(program.layer).when_full == WhenFull::DropNew {
            return room.min(wanted);
        }
        self.replace_oldest(stream.effect, wanted)
    }

    /// Each list is oldest first, so only their heads are compared, and only when the stream that is
    /// giving way comes to a younger particle. The cost does not depend on how many are alive.
    #[inline(never)]
    fn replace_oldest(&mut self, effect: EffectId, wanted: usize) -> usize {
        let mut victim = None;
        loop {
            let Some(Some(program)) = self.programs.get(effect.index()) else { return 0 };
            let (layer, own_room) = (program.layer, program.limit - program.live);
            let layer_room = self.ledger.layer(layer).room();
            if own_room.min(layer_room) >= wanted {
                return wanted;
            }
            let head_age = |index: usize| {
                let source = self.source(index)?;
                let helps = if own_room <= layer_room {
                    source.stream.effect == effect
                } else {
                    source.stream.layer == layer
                };
                let head = source.stream.particles.head().filter(|_| helps)?;
                Some((source.age(head.of(self.slots)), index))
            };
            victim = victim.filter(|&(age, index)| head_age(index) == Some((age, index)));
            victim = victim.or_else(|| (0..*self.streams_used).filter_map(head_age).max());
            match victim {
                Some((1.., index)) => self.evict_head(index),
                _ => return own_room.min(layer_room),
            }
        }
    }

    fn source(&self, index: usize) -> Option<Source<'_, 'a, D, A>> {
        let stream = self.streams.get(index)?.as_ref()?;
        let program = self.programs.get(stream.effect.index())?.as_ref()?;
        Some(Source {
            world: self.world,
            program,
            stream,
            index,
            spare: self.spare,
            attributes: self.attributes,
        })
    }

    fn evict_head(&mut self, index: usize) {
        let Self { world, ledger, slots, attributes, programs, streams, spare, log, .. } = self;
        let Some(Some(stream)) = streams.get_mut(index) else { return };
        let Some(Some(program)) = programs.get_mut(stream.effect.index()) else { return };
        let Some(at) = stream.particles.pop(slots) else { return };
        if program.effect.reports_events {
            let source = Source { world, program, stream, index, spare, attributes };
            log.note(EventKind::Death(Cause::Replaced), at, at.of(slots), &source);
        }
        let mut dead = List::EMPTY;
        dead.push(slots, at);
        forget(program, dead, slots, spare);
        ledger.free(slots, stream.layer, dead);
    }

    /// Makes the sub-emitter bursts that are waiting, and any that those set off.
    #[inline]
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
                burst.effect,
                &Place { aim: burst.aim, ..place },
                burst.family,
                burst.count.into(),
                &Chosen::Nothing,
            );
        }
        let dropped = &mut self.ledger.counts.dropped;
        *dropped = dropped.saturating_add(core::mem::take(&mut self.log.overflow));
    }

    /// Removes the streams that `doomed` picks, with all their particles and no events.
    pub fn clear(&mut self, doomed: impl Fn(&Stream<'a, D, A>) -> bool) {
        for place in self.streams.iter_mut() {
            if let Some(stream) = place.take_if(|stream| doomed(stream))
                && let Some(Some(program)) = self.programs.get_mut(stream.effect.index())
            {
                forget(program, stream.particles, self.slots, self.spare);
                self.ledger.free(self.slots, stream.layer, stream.particles);
            }
        }
    }
}

/// How many more particles both an effect and its layer allow.
#[inline(always)]
fn room_for<const D: usize>(program: &Program<'_, D>, ledger: &Ledger) -> usize {
    ledger.layer(program.layer).room().min(program.limit - program.live)
}

/// Puts `born` on the books, out of `wanted` births.
#[inline(always)]
fn enrol<const D: usize, A>(
    program: &mut Program<'_, D>,
    stream: &mut Stream<'_, D, A>,
    ledger: &mut Ledger,
    slots: &mut [Slot<D>],
    born: List,
    wanted: u32,
) {
    stream.nozzle.serial = stream.nozzle.serial.wrapping_add(wanted);
    stream.particles.append(slots, born);
    stream.newborns += born.len();
    program.live += born.len();
    ledger.count_births(stream.layer, born.len(), wanted as usize - born.len());
}

/// Takes `dead` off their effect's books.
#[inline]
pub fn forget<const D: usize>(
    program: &mut Program<'_, D>,
    dead: List,
    slots: &[Slot<D>],
    spare: &mut [u32],
) {
    program.live -= dead.len();
    if let Some(records) = &mut program.records {
        dead.iter(slots).for_each(|at| records.release(spare, at.of(slots).traits));
    }
}
