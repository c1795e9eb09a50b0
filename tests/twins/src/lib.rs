//! Plain versions of the tuned code, and scenes that the host and the console both run.

#![no_std]

#[path = "../../../examples/cortex_m/board/mod.rs"]
pub mod board;
mod chain;
mod hash;
pub mod looks_scene;
mod plain_pool;
pub mod pool_scene;
pub mod selftest;
pub mod soak;
pub mod system_scene;

pub use hash::Hash;
pub use plain_pool::{PlainParticle, PlainPool};
