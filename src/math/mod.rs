//! The numbers that everything else stands on.

mod angle;
mod color;
mod opaque;
mod raw;
mod rng;
mod rotation;
pub(crate) mod scalar;
pub(crate) mod tables;
mod vector;

pub use angle::Angle;
pub use color::Color;
pub use rng::LcgRng;
pub use rotation::Rotation;
pub use scalar::Fx;
pub use vector::Vector;

pub(crate) use opaque::opaque;
pub(crate) use raw::{Radial, Raw};
pub(crate) use rng::mix;
pub(crate) use scalar::fx;
pub(crate) use vector::vector;
