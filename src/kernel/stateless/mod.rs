//! The stages of a stateless draw: list the groups that are alive, find where each one is, and stamp out its
//! particles.

mod chain;
pub mod groups;
mod line;
pub mod pairs;
pub mod pose;
pub mod stamp;
mod stamper;
mod tracks;
pub mod wind;
