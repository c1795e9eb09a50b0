//! Where particles appear, which way they leave, and what sets off more.

use super::Effect;
use crate::math::{Fx, Vector};

/// Where particles are born, relative to the emitter, in units. Each shape is filled evenly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Region<'a> {
    /// At the emitter.
    Point,
    /// At each of these in turn, so a burst of as many covers them all.
    Points(&'a [Vector]),
    /// Along the line through 2 to 32 points.
    Polyline(&'a [Vector]),
    /// Inside a box with these half extents.
    Box(Vector),
    /// Inside a disc of this radius. In 3D it lies flat, across x and z.
    Disc(#[cfg_attr(feature = "defmt", defmt(Display2Format))] Fx),
    /// On the rim of that disc.
    Ring(#[cfg_attr(feature = "defmt", defmt(Display2Format))] Fx),
    /// Inside a sphere of this radius. In 2D it is the disc.
    Ball(#[cfg_attr(feature = "defmt", defmt(Display2Format))] Fx),
    /// On the surface of that sphere. In 2D it is the ring.
    Shell(#[cfg_attr(feature = "defmt", defmt(Display2Format))] Fx),
    /// At even steps round a ring, in turn.
    EvenRing {
        /// As for `Ring`.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        radius: Fx,
        /// How many places there are. At 0 there is one for each of the particles that are born together.
        count: u16,
    },
    /// At even steps along a line through the emitter, in turn.
    EvenLine {
        /// From the emitter to its last place. The first is opposite.
        half: Vector,
        /// As for `EvenRing`.
        count: u16,
    },
    /// In part of a disc, with the radius and the angle each drawn evenly from a range.
    Arc {
        /// In units.
        #[cfg_attr(feature = "defmt", defmt(Debug2Format))]
        radius: (Fx, Fx),
        /// In degrees from +x: clockwise in 2D, and towards +z in 3D.
        #[cfg_attr(feature = "defmt", defmt(Debug2Format))]
        angle: (Fx, Fx),
    },
    /// On each polygon in turn of the [mesh](crate::Place::mesh) that the game gives, or with none at the emitter.
    Mesh,
}

/// Which way particles leave.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Heading {
    /// Evenly within a cone, which in 2D is a fan.
    Cone {
        /// Its axis, of any length. An emitter can be aimed another way.
        direction: Vector,
        /// The angle from the axis to the side, 0 to 180 degrees. At 180 it is every direction.
        #[cfg_attr(feature = "defmt", defmt(Display2Format))]
        spread: Fx,
    },
    /// Away from a point, given relative to the emitter.
    FromPoint(Vector),
    /// Straight out from a line.
    FromLine {
        /// A point on it, relative to the emitter.
        point: Vector,
        /// Its direction, of any length.
        direction: Vector,
    },
}

/// Particles born all at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Burst {
    /// Seconds after the emitter starts, or starts a loop.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub time: Fx,
    /// How many.
    pub count: u16,
}

impl Burst {
    /// `count` particles, `time` seconds in.
    pub const fn new(time: Fx, count: u16) -> Self {
        Self { time, count }
    }
}

/// What happened to a particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Trigger {
    /// It was born.
    Birth,
    /// It died of age, a collider or a kill rule.
    Death,
    /// It hit a collider or landed.
    Hit,
}

/// Particles of another effect, born where something happens to one of this.
///
/// They appear at the end of that tick. The parent's velocity counts as their emitter's, and after
/// a hit their cone is aimed along the surface's normal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct SubEmitter<'a> {
    /// What sets it off.
    pub on: Trigger,
    /// What is born. Its own bursts and rates are not used.
    pub effect: &'a Effect<'a>,
    /// How many each time.
    pub count: u16,
    /// The most times that one emitter's particles set it off in a tick, 1 to 32.
    pub cap: u8,
    /// The least speed into the surface that counts as a hit, in units a second.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub min_speed: Fx,
}

impl<'a> SubEmitter<'a> {
    /// `count` particles of `effect` at each `trigger`, up to 8 times a tick.
    pub const fn new(on: Trigger, effect: &'a Effect<'a>, count: u16) -> Self {
        Self { on, effect, count, cap: 8, min_speed: Fx::ZERO }
    }

    /// Sets the field of this name.
    pub const fn cap(self, cap: u8) -> Self {
        Self { cap, ..self }
    }

    /// Sets the field of this name.
    pub const fn min_speed(self, min_speed: Fx) -> Self {
        Self { min_speed, ..self }
    }
}
