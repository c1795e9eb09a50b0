//! Tests that run programs in the emulator. `cargo xtask test` builds those and sets it up.

mod arena;
mod breakout;
mod c_interface;
mod drawing;
mod features;
mod hazards;
mod pool;
mod runtime;
mod standalone;
mod stateless;
mod support;
