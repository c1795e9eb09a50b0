//! What a system says about itself.

use super::{
    counts::{Counts, Usage},
    memory::{Parts, Storage},
    particle::LiveParticle,
    particle_system::ParticleSystem,
};
use crate::{
    engine::{
        Emitter, Loaded, State, cost,
        events::{Event, Subject},
        layers::{MAX_LAYERS, Slots},
    },
    gpu::Texture,
    handle::{EffectId, LayerId},
    stream::{At, Reader},
};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    /// Every live particle of every scene, stream by stream, oldest first in each. Those of emitters that
    /// [sleep](Self::watch) are left out.
    pub fn particles(&self) -> impl Iterator<Item = LiveParticle<'_, 'a, D, A>> {
        let Parts { slots, attributes, effects, emitters, spare, .. } = self.memory.parts();
        let subjects = emitters.iter().take(self.state.used).filter_map(
            move |Emitter { stream, tag, .. }| {
                let loaded = effects.get(tag.effect.index())?.as_ref()?;
                let reader = Reader {
                    clock: &self.state.world.clock,
                    program: &loaded.program,
                    stream,
                    spare,
                };
                Some(Subject { reader, loaded, tag })
            },
        );
        subjects.flat_map(move |subject| {
            let particle = move |at: At| {
                Some(LiveParticle {
                    subject,
                    at,
                    slot: at.of(slots),
                    attributes: attributes.get(at.index::<D>())?,
                })
            };
            subject.reader.stream.particles.iter(slots).filter_map(particle)
        })
    }

    /// What happened in the last frame to the particles of effects that
    /// [report events](crate::Effect::reports_events), however many ticks it had. A particle has at
    /// most one birth, one death and its last hit. Bursts made between frames count in the next.
    pub fn events(&self) -> impl Iterator<Item = &Event<'a, A>> {
        let events = self.memory.parts().events;
        let (first, second) = events.split_at(events.len() / 2);
        let last = if self.state.tally.writing_second_half { first } else { second };
        last.iter().take(self.state.tally.last_written).flatten()
    }

    /// How many of the last frame's events did not fit.
    pub fn events_lost(&self) -> usize {
        self.state.tally.last_lost
    }

    /// The words of packet space that are enough to draw every particle that is awake, between ticks, in any order of depths and with
    /// [`keep_mode`](crate::View::keep_mode). Only what has to be cut to the view can take more.
    pub fn words_needed(&self) -> usize {
        let Parts { effects, emitters, .. } = self.memory.parts();
        let words = |it: &Emitter<'a, D>| {
            let count = it.stream.particles.len() + it.fallen.list.len();
            let loaded = effects.get(it.tag.effect.index())?.as_ref().filter(|_| count != 0)?;
            Some(count * cost::words::<D>(loaded.program.effect) + 4)
        };
        emitters.iter().take(self.state.used).filter_map(words).sum()
    }

    /// An effect that shows a sprite, though neither it nor its layer has been given a texture. It would draw black squares, or nothing.
    pub fn untextured(&self) -> Option<EffectId> {
        let is_untextured = |loaded: &&Loaded<'a, D>| {
            let (effect, material) =
                (loaded.program.effect, &self.state.ledger.layer(loaded.layer).material);
            effect.look.sprite().or(effect.trail_sprite).is_some()
                && effect.texture.unwrap_or(material.texture) == Texture::default()
        };
        self.memory.parts().effects.iter().flatten().find(is_untextured).map(|loaded| loaded.id)
    }

    /// How full the system is.
    #[inline]
    pub fn counts(&self) -> Counts {
        self.counts_with(&self.state.ledger.counts())
    }

    /// How full a layer is. One that the system does not have is all zeros.
    pub fn layer_counts(&self, layer: LayerId) -> Counts {
        let ledger = &self.state.ledger;
        ledger.check(layer).map_or_else(
            |_| Counts::default(),
            |()| self.counts_with(&ledger.layer(layer).counts()),
        )
    }

    /// Inlined, so that a game pays only for the fields that it reads.
    #[inline(always)]
    fn counts_with(&self, &Slots { live, capacity, peak, dropped }: &Slots) -> Counts {
        let (parts, State { world, ledger, tally, peaks, .. }) = (self.memory.parts(), &self.state);
        let busy = parts.emitters.iter().take(self.state.used).filter(|it| !it.is_idle()).count();
        let [file_memory, file_count] = self.files.usage();
        Counts {
            live,
            capacity,
            peak,
            dropped,
            thinned: self.state.spending.thinned,
            effects: Usage::of(
                parts.effects.iter().flatten().count(),
                peaks.effects,
                parts.effects.len(),
            ),
            streams: Usage::of(busy, peaks.streams, parts.emitters.len()),
            events: Usage::of(
                tally.last_written.saturating_add(tally.last_lost),
                peaks.events,
                parts.events.len() / 2,
            ),
            spare: Usage::of(self.state.spare_used, peaks.spare, parts.spare.len()),
            file_memory,
            files: file_count,
            layers: Usage::of(ledger.layer_count, 0, MAX_LAYERS),
            forces: Usage::of(world.forces.len(), peaks.forces, world.forces.capacity()),
            colliders: Usage::of(
                world.colliders.len(),
                peaks.colliders,
                world.colliders.capacity(),
            ),
        }
    }
}
