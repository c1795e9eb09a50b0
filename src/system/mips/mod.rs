//! The system's hot loops, scheduled by hand as in `pool/mips.rs`, whose notes apply here.
//!
//! Each has a twin in Rust that other machines run. The console tests compare their bits.

mod birth;
mod step;

pub use birth::sow_plain;
pub use step::{coast, fall};
