//! Particles that died in the last tick.
//!
//! A draw between ticks looks back to when they were still alive. So they keep their slots and their records until the
//! next tick, at the front of their stream's list.

use super::{emitter::Emitter, layers::Ledger, tick::Engine};
use crate::{kernel::data::Slot, stream::List};

/// Those of one stream.
#[derive(Clone, Copy, Debug)]
pub struct Fallen {
    pub list: List,
    /// The index of the next stream that has any, or [`Self::LAST`].
    next: usize,
}

impl Fallen {
    pub const LAST: usize = usize::MAX;
    pub const NONE: Self = Self { list: List::EMPTY, next: Self::LAST };
}

impl<const D: usize> Emitter<'_, D> {
    /// Keeps all that have died in this tick, which is at least one.
    #[inline(always)]
    pub fn mourn(&mut self, dead: List, ledger: &mut Ledger, slots: &mut [Slot<D>]) {
        dead.lead_to(slots, &self.stream.particles);
        self.fallen = Fallen {
            list: dead,
            next: core::mem::replace(&mut ledger.first_fallen, self.tag.index),
        };
        ledger.retire(self.tag.layer, dead.len());
    }

    /// Its particles, after those that have fallen.
    #[inline(always)]
    pub fn with_fallen(&self, slots: &[Slot<D>]) -> Option<List> {
        self.fallen.list.before(slots, &self.stream.particles)
    }
}

impl<const D: usize> Engine<'_, '_, D> {
    /// Lets them all go. If `frees`, every slot that is waiting can then be taken again.
    #[inline(never)]
    pub fn release_fallen(&mut self, frees: bool) {
        let ledger = &mut self.state.ledger;
        let mut index = core::mem::replace(&mut ledger.first_fallen, Fallen::LAST);
        while let Some(Emitter { fallen, tag, .. }) = self.emitters.get_mut(index) {
            let dead = core::mem::take(&mut fallen.list);
            index = fallen.next;
            dead.lead_to(self.slots, &List::EMPTY);
            if let Some(Some(loaded)) = self.effects.get_mut(tag.effect.index()) {
                loaded.forget(dead, self.slots, self.spare);
            }
            ledger.retired.append(self.slots, dead);
        }
        if frees {
            ledger.free_retired(self.slots);
        }
    }
}
