//! Names for the things in a system. A stale one is harmless.

/// An effect that was added to a system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct EffectId(pub(crate) u32);

impl EffectId {
    /// Its place among the system's effects, sub-emitters' included. Until one is removed, that is the order
    /// in which they were added.
    pub const fn index(self) -> usize {
        self.0 as u8 as usize
    }

    /// That of a place, once the system has had so many `removals`.
    pub(crate) const fn new(index: usize, removals: u32) -> Self {
        Self(removals << 8 | index as u32)
    }
}

/// An effect file that a system has loaded into its own memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct FileId(pub(crate) u32);

/// An effect playing somewhere. Dropping the handle does not stop it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct EmitterId(pub(crate) u32);

/// A layer of a system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct LayerId(pub(crate) u16);

impl LayerId {
    /// The layer that every system has. It holds all the slots that no other layer was given.
    pub const MAIN: Self = Self(0);

    /// That of a place, once the system has had so many `resets`.
    pub(crate) const fn new(index: usize, resets: u16) -> Self {
        if index == 0 { Self::MAIN } else { Self(resets << 3 | index as u16) }
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize % 8
    }
}

/// A force that was added to a system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct ForceId(pub(crate) u32);

/// A collider that was added to a system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct ColliderId(pub(crate) u32);

/// Tells a particle from every other that its system has had in the last 2^24 emitters and ticks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct ParticleId(pub(crate) u64);

impl ParticleId {
    /// It as a number, to store or to send.
    pub const fn to_bits(self) -> u64 {
        self.0
    }
}

/// A level or dimension of the game, numbered as it likes. All scenes tick, and one is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(transparent)]
pub struct Scene(pub u8);

/// Which particles something applies to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Scope {
    scene: Option<Scene>,
    /// A bit for each layer, or none for all.
    layers: u8,
    /// Those layers' handles with no index, or'd together. That tells those from before a reset.
    era: u16,
}

impl Scope {
    /// Every particle.
    pub const ALL: Self = Self { scene: None, layers: 0, era: 0 };

    /// Only those in this scene.
    #[must_use]
    pub const fn scene(self, scene: Scene) -> Self {
        Self { scene: Some(scene), ..self }
    }

    /// Only those in this layer, or in any other that is named the same way.
    #[must_use]
    pub const fn layer(self, layer: LayerId) -> Self {
        Self { layers: self.layers | 1 << layer.index(), era: self.era | layer.0 & !7, ..self }
    }

    pub(crate) fn covers(self, scene: Scene, layer: LayerId) -> bool {
        self.scene.is_none_or(|only| only == scene)
            && (self.layers == 0
                || (self.layers >> layer.index() & 1 != 0
                    && (layer.0 == 0 || layer.0 & !7 == self.era)))
    }
}
