//! What can happen to a particle.

use crate::{handle::ColliderId, math::Vector};

/// What an [`Event`](crate::Event) was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum EventKind {
    /// The particle was born.
    Birth,
    /// It died.
    Death(Cause),
    /// It hit something. Lying or sliding on it is no hit.
    #[non_exhaustive]
    Hit {
        /// The way out of the surface, at length one.
        normal: Vector,
        /// What it hit.
        obstacle: Obstacle,
    },
}

/// Why a particle died.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Cause {
    /// Its lifetime was up.
    Age,
    /// It hit something that kills.
    Collider,
    /// The effect's kill rule said so.
    Rule,
    /// It landed, and its slot was refilled.
    Landed,
    /// It made room for a newer one.
    Replaced,
    /// It left the world's range.
    Edge,
}

/// What a particle hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Obstacle {
    /// One of the system's colliders.
    Collider(ColliderId),
    /// The game's own scenery.
    Scenery,
    /// The landing target with this index.
    Target(usize),
}
