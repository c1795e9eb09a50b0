//! Lending a system to the engine, with the game's data behind a trait.

use super::{
    memory::{PartsMut, Storage},
    particle_system::ParticleSystem,
    place::Attributes,
};
use crate::{
    engine::{
        Engine,
        cargo::{Cargo, Label},
        events::{Event, MAX_PENDING, Tally},
    },
    stream::EventKind,
};
use heapless::Deque;

struct Hold<'h, 'a, A> {
    attributes: &'h mut [A],
    labels: &'h mut [Attributes<'a, A>],
    events: &'h mut [Option<Event<'a, A>>],
    blank: A,
    given: Attributes<'a, A>,
    kept: Deque<A, MAX_PENDING>,
}

/// Each method is empty for data of no size, and then takes no code.
impl<'a, A: Copy> Cargo<'a> for Hold<'_, 'a, A> {
    fn label(&mut self, stream: Option<usize>, from: Label) {
        if size_of::<A>() != 0 {
            let label = match from {
                Label::Given => Some(self.given),
                Label::Kept => self.kept.pop_front().map(Attributes::Same),
                Label::Stream(other) => self.labels.get(other).copied(),
            };
            if let Some(place) = stream.and_then(|index| self.labels.get_mut(index)) {
                *place = label.unwrap_or(Attributes::Blank);
            }
        }
    }

    fn stamp(&mut self, stream: usize, slot: usize, point: usize) {
        if let (1.., Some(place), Some(label)) =
            (size_of::<A>(), self.attributes.get_mut(slot), self.labels.get(stream))
        {
            *place = label.at(point).unwrap_or(self.blank);
        }
    }

    fn keep(&mut self, slot: usize) {
        if size_of::<A>() != 0 {
            // There is one for each burst that waits, so it has room.
            _ = self.kept.push_back(self.attributes.get(slot).copied().unwrap_or(self.blank));
        }
    }

    #[cfg_attr(target_os = "psx", optimize(size))]
    fn record(
        &mut self,
        tally: &mut Tally,
        &Event { kind, id, slot, stream, position, velocity, .. }: &Event<'a>,
    ) {
        let attributes = self.attributes.get(slot).copied().unwrap_or(self.blank);
        let (first, second) = self.events.split_at_mut(self.events.len() / 2);
        let events = if tally.writing_second_half { second } else { first };
        // A particle's last hit takes the place of any before it.
        let is_hit = |kind| matches!(kind, EventKind::Hit { .. });
        let written = events.iter().take(if is_hit(kind) { tally.written } else { 0 });
        let index = written
            .flatten()
            .position(|it| it.id == id && is_hit(it.kind))
            .unwrap_or(tally.written);
        match events.get_mut(index) {
            Some(place) => {
                *place = Some(Event { kind, id, slot, stream, position, velocity, attributes });
                tally.written = tally.written.max(index + 1);
            }
            None => tally.lost = tally.lost.saturating_add(1),
        }
    }
}

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    #[inline(always)]
    pub(super) fn run<R>(&mut self, work: impl FnOnce(&mut Engine<'_, 'a, D>) -> R) -> R {
        self.run_with(Attributes::Blank, work)
    }

    /// With the data that the game has `given` for new particles.
    #[inline(always)]
    pub(super) fn run_with<R>(
        &mut self,
        given: Attributes<'a, A>,
        work: impl FnOnce(&mut Engine<'_, 'a, D>) -> R,
    ) -> R {
        let PartsMut { slots, attributes, effects, emitters, labels, events, spare } =
            self.memory.parts_mut();
        let hold =
            &mut Hold { attributes, labels, events, blank: self.blank, given, kept: Deque::new() };
        work(&mut Engine::new(
            (&mut self.state, &mut self.pending),
            (slots, effects, emitters, spare),
            (hold, size_of::<A>() != 0),
        ))
    }
}
