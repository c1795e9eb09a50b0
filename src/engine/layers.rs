//! Budgets: who may have how many slots, and who has them now.

use super::fallen::Fallen;
use crate::{
    effect::Material,
    error::{Error, Item},
    handle::LayerId,
    kernel::data::Slot,
    stream::List,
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

impl Slots {
    const fn of(capacity: usize) -> Self {
        Self { live: 0, capacity, peak: 0, dropped: 0 }
    }

    #[inline(always)]
    fn count_births(&mut self, born: usize, dropped: usize) {
        self.live += born;
        self.peak = self.peak.max(self.live);
        if dropped != 0 {
            self.dropped = self.dropped.saturating_add(dropped);
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Layer {
    pub counts: Slots,
    pub when_full: WhenFull,
    pub material: Material,
    /// How many slots were freed in this frame. They count against the layer until the next, so that events keep
    /// their meaning and the layer cannot take another's slots meanwhile.
    pub retired: usize,
}

impl Layer {
    const fn of(capacity: usize, when_full: WhenFull) -> Self {
        Self { counts: Slots::of(capacity), when_full, material: Material::new(), retired: 0 }
    }

    #[inline(always)]
    pub fn room(&self) -> usize {
        self.counts.capacity.saturating_sub(self.counts.live + self.retired)
    }
}

/// The layers' capacities sum to the system's, so a layer with room always finds a slot.
#[derive(Clone, Debug)]
pub struct Ledger {
    pub counts: Slots,
    layers: [Layer; MAX_LAYERS],
    pub layer_count: usize,
    pub resets: u16,
    pub free: List,
    /// The slots that were freed in this frame, but for those that have [fallen](super::fallen); and the first stream that has those.
    pub retired: List,
    pub first_fallen: usize,
    /// Whether a frame with no tick has passed since.
    pub is_overdue: bool,
    /// How many slots have ever been in a list.
    fresh: usize,
}

impl Ledger {
    pub const fn new(capacity: usize) -> Self {
        let mut layers = [Layer::of(0, WhenFull::DropNew); MAX_LAYERS];
        layers[0].counts.capacity = capacity;
        Self {
            counts: Slots::of(capacity),
            layers,
            layer_count: 1,
            resets: 0,
            free: List::EMPTY,
            retired: List::EMPTY,
            first_fallen: Fallen::LAST,
            is_overdue: false,
            fresh: 0,
        }
    }

    pub fn add_layer(&mut self, capacity: usize, when_full: WhenFull) -> Result<LayerId, Error> {
        if capacity > self.layers[0].room() {
            return Err(Error::Full(Item::Particle));
        }
        *self.layers.get_mut(self.layer_count).ok_or(Error::Full(Item::Layer))? =
            Layer::of(capacity, when_full);
        self.layers[0].counts.capacity -= capacity;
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

    /// Makes the free list at least `count` long, with slots that were never used.
    #[inline(always)]
    pub fn reserve<const D: usize>(&mut self, slots: &mut [Slot<D>], count: usize) {
        if count > self.free.len() {
            let start = self.fresh;
            self.fresh += count - self.free.len();
            self.free.grow(slots, start..self.fresh);
        }
    }

    #[inline(always)]
    pub fn count_births(&mut self, layer: LayerId, born: usize, dropped: usize) {
        self.counts.count_births(born, dropped);
        self.layer_mut(layer).counts.count_births(born, dropped);
    }

    #[inline(always)]
    fn count_deaths(&mut self, layer: LayerId, dead: usize) {
        self.counts.live -= dead;
        self.layer_mut(layer).counts.live -= dead;
    }

    /// Counts so many as `dead`, whose slots wait for the next frame.
    #[inline(always)]
    pub fn retire(&mut self, layer: LayerId, dead: usize) {
        self.count_deaths(layer, dead);
        self.layer_mut(layer).retired += dead;
    }

    /// Frees the slots of `dead` at once, to be the next that are taken.
    pub fn free<const D: usize>(&mut self, slots: &mut [Slot<D>], layer: LayerId, mut dead: List) {
        self.count_deaths(layer, dead.len());
        dead.append(slots, self.free);
        self.free = dead;
    }

    #[inline(always)]
    pub fn free_retired<const D: usize>(&mut self, slots: &mut [Slot<D>]) {
        self.free.append(slots, core::mem::take(&mut self.retired));
        self.layers.iter_mut().for_each(|layer| layer.retired = 0);
        self.is_overdue = false;
    }
}
