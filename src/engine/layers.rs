//! Budgets: who may have how many slots, and who has them now.

use super::fallen::Fallen;
use crate::{
    effect::Material,
    error::{Error, Item},
    handle::LayerId,
    kernel::data::Slot,
    stream::{List, Pile},
};

pub const MAX_LAYERS: usize = 8;

/// What a birth does when its layer is full.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum WhenFull {
    /// The new particle is dropped.
    #[default]
    DropNew,
    /// The layer's oldest particle gives way, unless it too was born in this tick.
    ReplaceOldest,
}

/// How many slots a system or a layer has, and how many of those are taken.
#[derive(Clone, Copy, Debug)]
pub struct Slots {
    pub live: usize,
    pub capacity: usize,
    pub peak: usize,
    pub dropped: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Layer {
    pub capacity: usize,
    /// How many more particles it can take now.
    pub room: usize,
    /// How many slots were freed in this frame. They count against the layer until the next, so that events keep
    /// their meaning and the layer cannot take another's slots meanwhile.
    pub retired: usize,
    /// As of the last [`note_peaks`](Ledger::note_peaks).
    peak: usize,
    dropped: usize,
    pub when_full: WhenFull,
    pub material: Material,
}

impl Layer {
    const fn of(capacity: usize, when_full: WhenFull) -> Self {
        Self {
            capacity,
            room: capacity,
            retired: 0,
            peak: 0,
            dropped: 0,
            when_full,
            material: Material::new(),
        }
    }

    #[inline(always)]
    fn live(&self) -> usize {
        self.capacity - self.room - self.retired
    }

    #[inline(always)]
    pub fn counts(&self) -> Slots {
        let Self { capacity, peak, dropped, .. } = *self;
        Slots { live: self.live(), capacity, peak: peak.max(self.live()), dropped }
    }
}

/// The layers' capacities sum to the system's, so a layer with room always finds a slot.
#[derive(Clone, Debug)]
pub struct Ledger {
    pub capacity: usize,
    peak: usize,
    dropped: usize,
    layers: [Layer; MAX_LAYERS],
    pub layer_count: usize,
    pub resets: u16,
    pub free: Pile,
    /// The slots that were freed in this frame, but for those that have [fallen](super::fallen); and the first stream that has those.
    pub retired: List,
    pub first_fallen: usize,
    /// Whether a frame with no tick has passed since.
    pub is_overdue: bool,
    /// How many slots are in lists: none, or [all](Self::link).
    linked: usize,
}

impl Ledger {
    pub const fn new(capacity: usize) -> Self {
        let mut layers = [Layer::of(0, WhenFull::DropNew); MAX_LAYERS];
        layers[0] = Layer::of(capacity, WhenFull::DropNew);
        Self {
            capacity,
            peak: 0,
            dropped: 0,
            layers,
            layer_count: 1,
            resets: 0,
            free: Pile::EMPTY,
            retired: List::EMPTY,
            first_fallen: Fallen::LAST,
            is_overdue: false,
            linked: 0,
        }
    }

    pub fn add_layer(&mut self, capacity: usize, when_full: WhenFull) -> Result<LayerId, Error> {
        if capacity > self.layers[0].room {
            return Err(Error::Full(Item::Particle));
        }
        *self.layers.get_mut(self.layer_count).ok_or(Error::Full(Item::Layer))? =
            Layer::of(capacity, when_full);
        self.layers[0].capacity -= capacity;
        self.layers[0].room -= capacity;
        self.layer_count += 1;
        Ok(LayerId::new(self.layer_count - 1, self.resets))
    }

    pub fn ids(&self) -> impl Iterator<Item = LayerId> + use<> {
        let resets = self.resets;
        (0..self.layer_count).map(move |index| LayerId::new(index, resets))
    }

    pub fn check(&self, id: LayerId) -> Result<(), Error> {
        if id.index() < self.layer_count && id == LayerId::new(id.index(), self.resets) {
            Ok(())
        } else {
            Err(Error::Unknown(Item::Layer))
        }
    }

    #[inline(always)]
    pub fn layer(&self, id: LayerId) -> &Layer {
        &self.layers[id.index()]
    }

    #[inline(always)]
    pub fn layer_mut(&mut self, id: LayerId) -> &mut Layer {
        &mut self.layers[id.index()]
    }

    /// Whether no slot has a particle, or has had one in this frame.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.free.len() == self.linked
    }

    #[inline(always)]
    fn in_use(&mut self) -> &mut [Layer] {
        &mut self.layers[..self.layer_count.min(MAX_LAYERS)]
    }

    #[inline(never)]
    pub fn counts(&self) -> Slots {
        let live = self.layers.iter().take(self.layer_count).map(Layer::live).sum();
        Slots { live, capacity: self.capacity, peak: self.peak.max(live), dropped: self.dropped }
    }

    /// It must be called between any birth and the next death. That is far less often than once for each birth.
    #[inline(never)]
    pub fn note_peaks(&mut self) {
        let mut live = 0;
        for layer in self.in_use() {
            (layer.peak, live) = (layer.peak.max(layer.live()), live + layer.live());
        }
        self.peak = self.peak.max(live);
    }

    /// Makes the slots free, unless that has been done. It must be before any birth, and so is done
    /// with each effect that is added. `new` cannot, since it is not given the slots.
    #[inline(always)]
    pub fn link<const D: usize>(&mut self, slots: &mut [Slot<D>]) {
        let mut fresh = List::EMPTY;
        fresh.grow(slots, self.linked..self.capacity);
        self.free.push(slots, &fresh);
        self.linked = self.capacity;
    }

    /// Counts births that did not fit, in a layer if they are known to be its own.
    #[inline(never)]
    pub fn count_dropped(&mut self, layer: Option<LayerId>, count: usize) {
        self.dropped = self.dropped.saturating_add(count);
        if let Some(layer) = layer.map(|id| self.layer_mut(id)) {
            layer.dropped = layer.dropped.saturating_add(count);
        }
    }

    /// Has the slots of `dead` wait for the next frame.
    #[inline(never)]
    pub fn retire<const D: usize>(&mut self, slots: &mut [Slot<D>], dead: &List) {
        dead.lead_to(slots, &List::EMPTY);
        self.retired.append(slots, *dead);
    }

    /// Frees the slots of `dead` at once, to be the next that are taken.
    pub fn free<const D: usize>(&mut self, slots: &mut [Slot<D>], layer: LayerId, dead: List) {
        self.note_peaks();
        self.layer_mut(layer).room += dead.len();
        self.free.push(slots, &dead);
    }

    #[inline(always)]
    pub fn free_retired<const D: usize>(&mut self, slots: &mut [Slot<D>]) {
        self.free.push(slots, &core::mem::take(&mut self.retired));
        self.in_use().iter_mut().for_each(|it| it.room += core::mem::take(&mut it.retired));
        self.is_overdue = false;
    }
}
