//! Particles to packets: project, shade and write, fused into one loop for each look.
//!
//! If a kernel has to stop at some particle, it says why in the canvas, and returns the link to the next.

pub mod aside;
pub mod dot;
mod frames;
pub mod line;
pub mod link;
pub mod pen;
pub mod project;
pub mod quad;
pub mod rect;
pub mod ribbon;
pub mod shade;
pub mod sprite;
pub mod streak;
mod trail;
