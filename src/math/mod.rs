//! The numbers that everything else stands on.

mod angle;
mod color;
mod rng;

pub use angle::Angle;
pub use color::Color;
pub use rng::LcgRng;
