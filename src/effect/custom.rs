//! Where a game's own code plugs in. Each hook takes [`Vector`]s, so one function serves 2D and 3D.

use crate::math::{Color, Fx, Vector};
use core::fmt;

/// A particle as a game's force or kill rule sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)] // A kernel fills it in.
pub struct Probe {
    /// In the world, in units.
    pub position: Vector,
    /// In units a second.
    pub velocity: Vector,
    /// In seconds.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub age: Fx,
    /// The particle's own random number.
    pub seed: u16,
    /// Seconds that the system has run, wrapping.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub time: Fx,
}

/// A particle about to be born, as the effect would make it. An initializer may change any of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Newborn {
    /// Relative to the emitter, in units.
    pub position: Vector,
    /// In units a second.
    pub velocity: Vector,
    /// In seconds. It is held between two ticks and 30 seconds.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub lifetime: Fx,
    /// In units, before size over life.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub size: Fx,
    /// Before color over life.
    pub color: Color,
    /// The particle's own random number.
    pub seed: u16,
    /// How many births its emitter had before this one.
    pub serial: u32,
}

/// A reference to a game's function. Two are equal when they are the same function.
pub struct Hook<'a, F: ?Sized>(pub(crate) &'a F);

/// Gives the force on a particle, in mass times units a second squared.
pub type ForceFn<'a> = dyn Fn(&Probe) -> Vector + Sync + 'a;
/// Changes a particle at its birth.
pub type InitializerFn<'a> = dyn Fn(&mut Newborn) + Sync + 'a;
/// Says whether a particle dies now.
pub type KillFn<'a> = dyn Fn(&Probe) -> bool + Sync + 'a;
/// Gives the distance from a point to a surface: negative inside, and never more than the truth.
pub type DistanceFn<'a> = dyn Fn(Vector) -> Fx + Sync + 'a;

impl<F: ?Sized> Clone for Hook<'_, F> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<F: ?Sized> Copy for Hook<'_, F> {}

impl<F: ?Sized> PartialEq for Hook<'_, F> {
    fn eq(&self, other: &Self) -> bool {
        core::ptr::eq(self.0, other.0)
    }
}

impl<F: ?Sized> Eq for Hook<'_, F> {}

impl<F: ?Sized> fmt::Debug for Hook<'_, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Hook")
    }
}

#[cfg(feature = "defmt")]
impl<F: ?Sized> defmt::Format for Hook<'_, F> {
    fn format(&self, f: defmt::Formatter<'_>) {
        defmt::write!(f, "Hook");
    }
}
