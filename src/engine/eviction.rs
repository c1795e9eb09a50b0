//! Removing particles before their time.

use super::{
    emitter::{Emitter, Tag, claims},
    events::{Subject, Witness},
    layers::WhenFull,
    tick::Engine,
};
use crate::{
    compile::Clock,
    effect::Geometry,
    handle::EffectId,
    physics::Observer,
    stream::{Cause, EventKind, List, Reader},
};

/// The `make_room` hook.
pub fn make_room<const D: usize>(
    engine: &mut Engine<'_, '_, D>,
    effect: EffectId,
    wanted: usize,
) -> usize {
    engine.make_room(effect, wanted)
}

impl<const D: usize> Engine<'_, '_, D> {
    /// How many of `wanted` births an effect can make, once older particles have given way if they must.
    ///
    /// Each list is oldest first, so only their heads are compared, and only when the stream that is giving way
    /// comes to a younger particle. The cost does not depend on how many are alive.
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn make_room(&mut self, effect: EffectId, wanted: usize) -> usize {
        let mut victim = None;
        loop {
            let Some(Some(loaded)) = self.effects.get(effect.index()) else { return 0 };
            let layer = self.state.ledger.layer(loaded.layer);
            let room = loaded.room.min(layer.room);
            let is_decal = matches!(loaded.program.effect.geometry, Some(Geometry::Decal));
            let takes_any = layer.when_full == WhenFull::ReplaceOldest;
            if room >= wanted || !(takes_any || is_decal) {
                return room.min(wanted);
            }
            let helps = |tag: &Tag| {
                if room == loaded.room || !takes_any {
                    tag.effect == effect
                } else {
                    tag.layer == loaded.layer
                }
            };
            let oldest = |index| Some((self.oldest_age(index, &helps)?, index));
            victim = victim.filter(|&(age, index)| oldest(index) == Some((age, index)));
            victim = victim.or_else(|| (0..self.state.used).filter_map(oldest).max());
            match victim {
                Some((age, index))
                    if age > self.state.world.clock.ticks.wrapping_sub(self.tick) =>
                {
                    self.evict_oldest(index)
                }
                _ => return room,
            }
        }
    }

    #[inline(never)]
    fn oldest_age(&self, index: usize, helps: &dyn Fn(&Tag) -> bool) -> Option<u32> {
        let Emitter { stream, tag, held, held_since, .. } =
            self.emitters.get(index).filter(|emitter| helps(&emitter.tag))?;
        let (program, mut clock): (_, Clock) =
            (&self.effects.get(tag.effect.index())?.as_ref()?.program, self.state.world.clock);
        if held.len() != 0 {
            clock.ticks = *held_since;
        }
        Some(
            Reader { clock: &clock, program, stream, spare: self.spare }
                .age(stream.particles.head().or(held.head())?.of(self.slots)),
        )
    }

    fn evict_oldest(&mut self, index: usize) {
        let Self { state, slots, effects, emitters, spare, log, .. } = self;
        let Some(Emitter { stream, tag, triggered, held, .. }) = emitters.get_mut(index) else {
            return;
        };
        let Some(Some(loaded)) = effects.get_mut(tag.effect.index()) else { return };
        let Some(at) = stream.particles.pop(slots).or_else(|| held.pop(slots)) else { return };
        if loaded.program.effect.reports_events {
            let reader =
                Reader { clock: &state.world.clock, program: &loaded.program, stream, spare };
            let subject = Subject { reader, loaded, tag };
            Witness { subject, log, tally: &mut state.tally, triggered }.note(
                &EventKind::Death(Cause::Replaced),
                at,
                at.of(slots),
            );
        }
        let mut dead = List::EMPTY;
        dead.push(slots, at);
        self.free_now(index, dead);
    }

    /// Frees the slots of some that were a stream's, to be the next that are taken.
    #[inline(never)]
    pub fn free_now(&mut self, index: usize, dead: List) {
        if let Some(Emitter { tag, .. }) = self.emitters.get(index)
            && let Some(Some(loaded)) = self.effects.get_mut(tag.effect.index())
        {
            loaded.forget(&dead, self.slots, self.spare);
            self.state.ledger.free(self.slots, tag.layer, dead);
        }
    }

    /// Removes the streams that `doomed` picks, with all their particles and no events.
    #[inline(never)]
    pub fn clear(&mut self, doomed: &dyn Fn(&Tag) -> bool) {
        // Those that died in the last frame are free too.
        self.release_fallen_of(doomed);
        for emitter in
            self.emitters.iter_mut().take(self.state.used).filter(|emitter| doomed(&emitter.tag))
        {
            emitter.release(claims::HELD, self.slots, emitter.held_since);
            (emitter.schedule, emitter.is_moving, emitter.waiting_parts) = (None, false, 0);
            emitter.triggered.waiting = 0;
            self.state.stopped_weather.take_if(|tag| doomed(tag));
            if let Some(Some(loaded)) = self.effects.get_mut(emitter.tag.effect.index()) {
                let dead = core::mem::take(&mut emitter.stream.particles);
                loaded.forget(&dead, self.slots, self.spare);
                self.state.ledger.free(self.slots, emitter.tag.layer, dead);
            }
        }
    }
}
