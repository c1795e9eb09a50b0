//! Geometry: quads whose corners are each projected. In 2D the GTE is set to look straight at the picture, from
//! where a unit is a pixel.

pub mod card;
mod corners;
pub mod shard;
pub mod stretched;
pub mod strip;
