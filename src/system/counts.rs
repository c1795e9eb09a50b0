//! How full a system is.

use crate::error::{Error, Item};
use core::fmt;

/// How full a system or layer is. It prints as `P: 45/600`.
///
/// The first four fields are of particles. The others are the whole system's, even in a layer's counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// Particles alive now.
    pub live: usize,
    /// The most that fit.
    pub capacity: usize,
    /// The most that have been alive at once.
    pub peak: usize,
    /// Births that found no room. It saturates.
    pub dropped: usize,
    /// Births that a budget or their distance left out, in the whole system. It saturates.
    pub thinned: usize,
    /// Of `EFFECTS`.
    pub effects: Usage,
    /// Of `STREAMS`.
    pub streams: Usage,
    /// Of `EVENTS`, in the last frame. Those that were lost count too.
    pub events: Usage,
    /// Of `SPARE`, in words.
    pub spare: Usage,
    /// Of the [memory for files](crate::ParticleSystem::set_file_memory), in bytes.
    pub file_memory: Usage,
    /// Of the files that can be loaded at once.
    pub files: Usage,
    /// Of layers, with the main one.
    pub layers: Usage,
    /// Of the system's own forces.
    pub forces: Usage,
    /// Of colliders.
    pub colliders: Usage,
}

/// How much of one capacity is taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Usage {
    /// Now.
    pub used: usize,
    /// The most at any time since the system was made or reset.
    pub peak: usize,
    /// The most that fit.
    pub capacity: usize,
}

impl Usage {
    pub(super) fn of(used: usize, earlier_peak: usize, capacity: usize) -> Self {
        Self { used, peak: earlier_peak.max(used), capacity }
    }
}

impl Counts {
    /// An error's message, which for [`Error::Full`] also says how many the system has.
    pub fn explain(&self, error: Error) -> impl fmt::Display + use<> {
        let count = match error {
            Error::Full(Item::Effect) => Some(self.effects.capacity),
            Error::Full(Item::Emitter) => Some(self.streams.capacity),
            Error::Full(Item::Particle) => Some(self.capacity),
            _ => None,
        };
        fmt::from_fn(move |f| match count {
            Some(count) => write!(f, "{error} (it is {count})"),
            None => write!(f, "{error}"),
        })
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "P: {}/{}", self.live, self.capacity)
    }
}

#[cfg(feature = "defmt")]
impl defmt::Format for Counts {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "P: {=usize}/{=usize}", self.live, self.capacity);
    }
}
