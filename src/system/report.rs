//! What a system says about itself.

use super::{
    Counts, Event, LayerId, LiveParticle, ParticleSystem, Storage, memory::Parts, read::Source,
};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A>> ParticleSystem<'a, D, M, A> {
    pub(crate) fn sources(&self) -> impl Iterator<Item = Source<'_, 'a, D, A>> {
        let Parts { attributes, programs, streams, spare, .. } = self.memory.parts();
        streams.iter().take(self.streams_used).enumerate().filter_map(move |(index, stream)| {
            let stream = stream.as_ref()?;
            let program = programs.get(stream.effect.index())?.as_ref()?;
            Some(Source { world: &self.world, program, stream, index, spare, attributes })
        })
    }

    pub(crate) fn slots(&self) -> &[super::slots::Slot<D>] {
        self.memory.parts().slots
    }

    pub(crate) fn materials(&self) -> impl Iterator<Item = (LayerId, &super::Material)> {
        self.ledger.ids().map(|layer| (layer, &self.ledger.layer(layer).material))
    }

    /// Every live particle of every scene, stream by stream, oldest first in each.
    pub fn particles(&self) -> impl Iterator<Item = LiveParticle<'_, 'a, D, A>> {
        let slots = self.memory.parts().slots;
        self.sources().flat_map(move |source| {
            source.stream.particles.iter(slots).filter_map(move |at| {
                Some(LiveParticle {
                    source,
                    at,
                    slot: at.of(slots),
                    attributes: source.attributes.get(at.index::<D>())?,
                })
            })
        })
    }

    /// What happened in the last frame to the particles of effects that
    /// [report events](crate::Effect::reports_events), however many ticks it had. A particle has at
    /// most one birth, one death and its last hit. Bursts made between frames count in the next.
    pub fn events(&self) -> impl Iterator<Item = &Event<'a, A>> {
        let events = self.memory.parts().events;
        let (first, second) = events.split_at(events.len() / 2);
        let last = if self.tally.writing_second_half { first } else { second };
        last.iter().take(self.tally.last_written).flatten()
    }

    /// How many of the last frame's events did not fit.
    pub fn events_lost(&self) -> usize {
        self.tally.last_lost
    }

    /// How full the system is.
    pub fn counts(&self) -> Counts {
        self.ledger.counts
    }

    /// How full a layer is. One that the system does not have is all zeros.
    pub fn layer_counts(&self, layer: LayerId) -> Counts {
        self.ledger
            .check(layer)
            .map_or_else(|_| Counts::default(), |()| self.ledger.layer(layer).counts)
    }
}
