//! What the `pfx` command does, for this repository's tests and chores. It is no API, and may change in any
//! release. A `build.rs` wants the `pfx-build` crate.

#![doc(hidden)]

// Unlike the standard one, it does not panic at a closed pipe.
#[macro_use(eprintln)]
extern crate anstream;

mod advice;
pub mod bios;
pub mod boot_rom;
pub mod c_source;
pub mod check;
pub mod compile;
pub mod disc;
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
