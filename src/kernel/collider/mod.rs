//! Finding the few particles that may have met a collider, bouncing them, and wrapping.

pub mod bounce;
pub mod enclosure;
pub mod near;
pub mod wrap;
