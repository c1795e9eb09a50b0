//! The stages of a birth: region, heading, the game's initializer, and backdating.

mod batch;
pub mod debris;
pub mod geometry;
mod initializer;
mod litter;
pub mod regions;

pub use batch::Batch;
pub use initializer::{Initialize, initialize};
pub use litter::{Litter, Pattern, Region};
