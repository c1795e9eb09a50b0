//! The numbers that everything else stands on.

mod angle;
mod color;
mod dice;
mod opaque;
mod raw;
mod rng;
mod rotation;
pub(crate) mod scalar;
mod vector;

pub use angle::Angle;
pub use color::Color;
pub use rng::LcgRng;
pub use rotation::Rotation;
pub use scalar::Fx;
pub use vector::Vector;

pub(crate) use dice::{Chance, Dice, mix};
pub(crate) use opaque::opaque;
pub(crate) use raw::{Radial, Raw};
#[cfg(target_os = "psx")]
pub(crate) use {angle::SINE, dice::MIX_FACTORS};
