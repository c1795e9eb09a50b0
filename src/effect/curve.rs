//! Values that change over a particle's life, by keys at chosen times.

use crate::{
    macros::setters,
    math::{Color, Fx},
};

/// A value at one time in a particle's life. Between keys the value changes evenly, and beyond them it stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(C)] // The C interface has it too.
pub struct Key<T> {
    /// From 0 at birth to 1 at death. Each key's is at least that of the one before.
    pub life: Fx,
    /// What it is then.
    pub value: T,
}

impl<T> Key<T> {
    /// `value`, `life` of the way from birth to death.
    pub const fn new(life: Fx, value: T) -> Self {
        Self { life, value }
    }
}

/// A list of [`Key`]s with constant factors.
///
/// ```
/// use psx_particles::{Curves, Effect, gradient, keys};
///
/// const POP: Effect = Effect::new("pop").curves(
///     &Curves::new().size(keys![0 => 0.2, 0.1 => 1.3, 1 => 1]).color(gradient![0.7 => 0xFFFFFF, 1 => 0x000000]),
/// );
/// const _: () = assert!(POP.check().is_ok());
/// ```
#[macro_export]
macro_rules! keys {
    ($($life:expr => $factor:expr),+ $(,)?) => {
        &const { [$($crate::Key::new($crate::fx!($life), $crate::fx!($factor))),+] }
    };
}

/// A list of [`Key`]s with constant colors, each as `0xRRGGBB`. [`keys!`] has an example.
#[macro_export]
macro_rules! gradient {
    ($($life:expr => $rgb:expr),+ $(,)?) => {
        &const { [$($crate::Key::new($crate::fx!($life), $crate::Color::hex($rgb))),+] }
    };
}

pub(crate) use {gradient, keys};

/// What changes over life. Each list has up to 32 keys, and an empty one changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Curves<'a> {
    /// Factors of 0 to 16 for the size.
    pub size: &'a [Key<Fx>],
    /// The same for the width alone, of a quad, a card or a decal.
    pub width: &'a [Key<Fx>],
    /// The same for the height.
    pub height: &'a [Key<Fx>],
    /// Colors that multiply the particle's.
    pub color: &'a [Key<Color>],
    /// From 0 to 1. It dims the color, and with [soft alpha](crate::Effect::soft_alpha) lets the picture behind show.
    pub opacity: &'a [Key<Fx>],
}

impl<'a> Curves<'a> {
    pub(crate) const NONE: &'static Curves<'static> = &Curves::new();

    /// With no keys.
    pub const fn new() -> Self {
        Self { size: &[], width: &[], height: &[], color: &[], opacity: &[] }
    }

    pub(crate) const fn has_sides(&self) -> bool {
        !(self.width.is_empty() && self.height.is_empty())
    }

    setters! {
        size(keys: &'a [Key<Fx>]) = keys;
        width(keys: &'a [Key<Fx>]) = keys;
        height(keys: &'a [Key<Fx>]) = keys;
        color(keys: &'a [Key<Color>]) = keys;
        opacity(keys: &'a [Key<Fx>]) = keys;
    }
}
