//! What the `pfx` command does, as a library for tests and build scripts.

pub mod boot_rom;
pub mod check;
pub mod compile;
pub mod emulator;
pub mod game;
pub mod import;
pub mod new;
pub mod output;
pub mod preview;
mod program;
pub mod run;
pub mod toolchain;
pub mod window;

pub use program::{Function, Program};
