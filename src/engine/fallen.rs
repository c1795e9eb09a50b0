//! Particles that died in the last tick.
//!
//! A draw between ticks looks back to when they were still alive. So they keep their slots and their records until the
//! next tick, at the front of their stream's list.

use super::{
    emitter::{Emitter, Tag},
    layers::Ledger,
    tick::Engine,
};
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
        ledger.layer_mut(self.tag.layer).retired += dead.len();
    }

    /// Its particles, after any that have fallen and can still be drawn.
    #[inline(always)]
    pub fn with_fallen(&self, slots: &[Slot<D>]) -> List {
        self.fallen.list.before(slots, &self.stream.particles).unwrap_or(self.stream.particles)
    }
}

impl<const D: usize> Engine<'_, '_, D> {
    /// Frees every slot that is waiting, but for the fallen of streams that are not `doomed`.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn release_fallen_of(&mut self, doomed: &dyn Fn(&Tag) -> bool) {
        let (mut index, mut firsts) = (self.state.ledger.first_fallen, [Fallen::LAST; 2]);
        while let Some(Emitter { fallen, tag, .. }) = self.emitters.get_mut(index) {
            let first = &mut firsts[usize::from(doomed(tag))];
            (index, fallen.next, *first) = (fallen.next, *first, index);
        }
        let ([mut kept, gone], is_overdue) = (firsts, self.state.ledger.is_overdue);
        self.state.ledger.first_fallen = gone;
        self.release_fallen(true);
        let ledger = &mut self.state.ledger;
        (ledger.first_fallen, ledger.is_overdue) = (kept, is_overdue);
        while let Some(Emitter { fallen, tag, .. }) = self.emitters.get(kept) {
            let layer = ledger.layer_mut(tag.layer);
            (layer.retired, layer.room) =
                (layer.retired + fallen.list.len(), layer.room - fallen.list.len());
            kept = fallen.next;
        }
    }

    /// Lets them all go. If `frees`, every slot that is waiting can then be taken again.
    #[inline(never)]
    pub fn release_fallen(&mut self, frees: bool) {
        let ledger = &mut self.state.ledger;
        let mut index = core::mem::replace(&mut ledger.first_fallen, Fallen::LAST);
        while let Some(Emitter { fallen, tag, .. }) = self.emitters.get_mut(index) {
            if let Some(Some(loaded)) = self.effects.get_mut(tag.effect.index()) {
                loaded.forget(&fallen.list, self.slots, self.spare);
            }
            if frees {
                ledger.free.push(self.slots, &fallen.list);
            } else {
                ledger.retire(self.slots, &fallen.list);
            }
            (index, fallen.list) = (fallen.next, List::EMPTY);
        }
        if frees {
            ledger.free_retired(self.slots);
        }
    }
}
