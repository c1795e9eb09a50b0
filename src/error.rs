//! Why a call was refused.

use crate::feature::Feature;
use core::fmt;

/// Why a call was refused. A refused call changes nothing, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Error {
    /// A value is outside its range.
    OutOfRange {
        /// Which value.
        name: &'static str,
        /// What it may be.
        allowed: &'static str,
    },
    /// There is no room for more of these.
    Full(Item),
    /// An effect with a trail or an initializer needs more spare words than the system has left.
    NoSpare {
        /// How many the system would need in all.
        needed: usize,
    },
    /// There is none of these with that handle or name.
    Unknown(Item),
    /// A landing step would need more than [`Landing::MAX_PROBES`](crate::Landing::MAX_PROBES)
    /// probes for some particle.
    PathTooLong,
    /// The effect cannot be [`Stateless`](crate::Stateless), for this reason.
    NeedsHistory(&'static str),
    /// The bytes are no whole effect file, for this reason.
    DamagedFile(&'static str),
    /// The effect file is from a newer `pfx` than this library.
    NewerFile {
        /// Its format.
        version: u32,
    },
    /// The system has no code for this, since no [`Kit`](crate::Kit) that it was given names it.
    Unlinked(Feature),
    /// The memory given is too small.
    NoMemory {
        /// How many bytes would do.
        needed: usize,
    },
}

/// What there was no room for, or none of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the thing of that name")]
pub enum Item {
    Collider,
    Effect,
    Emitter,
    Force,
    Layer,
    Particle,
    File,
}

impl Item {
    /// What to do about there being no room.
    const fn advice(self) -> &'static str {
        match self {
            Self::Collider => "a system holds 16",
            Self::Effect => "remove one, or raise EFFECTS",
            Self::Emitter => "raise STREAMS",
            Self::Force | Self::Layer | Self::File => "a system holds 8",
            Self::Particle => "raise N",
        }
    }

    const fn name(self) -> &'static str {
        ["collider", "effect", "emitter", "force", "layer", "particle", "file"][self as usize]
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { name, allowed } => write!(f, "{name} must be {allowed}"),
            Self::Full(what) => {
                write!(f, "there is no room for more {}s: {}", what.name(), what.advice())
            }
            Self::NoSpare { needed } => {
                write!(
                    f,
                    "the system needs {needed} spare words: raise SPARE, or lower the effect's limit"
                )
            }
            Self::Unknown(what) => write!(f, "there is no such {}", what.name()),
            Self::PathTooLong => f.write_str("a particle moves too far in one tick for max_travel"),
            Self::NeedsHistory(why) => write!(f, "the effect cannot be stateless: {why}"),
            Self::DamagedFile(why) => write!(f, "the effect file is damaged: {why}"),
            Self::NewerFile { version } => {
                write!(f, "the effect file has format {version}, which needs a newer library")
            }
            Self::Unlinked(feature) => {
                write!(f, "Feature::{} is not linked: add it to the kit", feature.name())
            }
            Self::NoMemory { needed } => write!(f, "the memory must be {needed} bytes or more"),
        }
    }
}

impl core::error::Error for Error {}

/// Returns [`Error::OutOfRange`] unless the condition holds. It works in a `const fn`, as `?` cannot.
macro_rules! require {
    ($condition:expr, $name:expr, $allowed:expr) => {
        if !$condition {
            return Err($crate::error::Error::OutOfRange { name: $name, allowed: $allowed });
        }
    };
    ($result:expr) => {
        if let Err(error) = $result {
            return Err(error);
        }
    };
}

pub(crate) use require;
