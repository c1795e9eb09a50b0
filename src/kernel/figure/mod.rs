//! Geometry: quads whose corners are each projected. In 2D the GTE is set to look straight at the picture, from
//! where a unit is a pixel.
//!
//! For cards, decals, shards and rings, the GTE's rotation is the stream's own axes as the camera sees them, and its translation
//! is each particle in turn. So corners are given in a particle's own frame, and the GTE does all their turning and adding.

pub mod card;
mod corners;
pub mod ring;
pub mod shard;
pub mod stretched;
pub mod strip;
pub mod swing;
