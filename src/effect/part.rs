//! Effects that are made of others.

use super::Effect;
use crate::{
    macros::setters,
    math::{Fx, Vector},
};

/// An effect that plays with another, and is steered and stopped through that one's handle.
///
/// ```
/// use psx_particles::{Effect, Part, fx, presets, vector};
///
/// const CAMPFIRE: Effect =
///     presets::FLAME.parts(&[Part::new(&presets::SMOKE).offset(vector!(0, -50)).delay(fx!(0.3))]);
/// const _: () = assert!(CAMPFIRE.check().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Part<'a> {
    /// What plays, by its own bursts and rates.
    pub effect: &'a Effect<'a>,
    /// Seconds before it starts, 0 to 3,600. It starts once, even if the whole loops.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub delay: Fx,
    /// Where it is from the emitter, in units, within ±4,096.
    pub offset: Vector,
}

impl<'a> Part<'a> {
    /// `effect`, at once and at the emitter.
    pub const fn new(effect: &'a Effect<'a>) -> Self {
        Self { effect, delay: Fx::ZERO, offset: Vector::ZERO }
    }

    setters! {
        delay(seconds: Fx) = seconds;
        offset(offset: Vector) = offset;
    }
}

/// Which births a system that is over its [budget](crate::ParticleSystem::set_budget) thins first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Priority {
    /// Smoke and dust. They may fill four fifths of the budget.
    Low,
    /// They may fill nineteen twentieths.
    #[default]
    Normal,
    /// They may fill all of it.
    High,
    /// Cues that the player must see. They are never thinned, by a budget or by distance.
    Essential,
}
