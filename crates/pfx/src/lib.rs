//! What the `pfx` command does, for this repository's tests and chores. It is no API, and may change in any
//! release. A `build.rs` wants the `pfx-build` crate.

#![doc(hidden)]

// Unlike the standard one, it does not panic at a closed pipe.
#[macro_use(eprintln)]
extern crate anstream;

mod animation;
pub mod c_source;
pub mod compile;
pub mod editor;
pub mod import;
pub mod output;
pub mod preview;

// The editor's static site has none of these.
#[cfg(not(target_family = "wasm"))]
mod advice;
#[cfg(not(target_family = "wasm"))]
pub mod bios;
#[cfg(not(target_family = "wasm"))]
pub mod boot_rom;
#[cfg(not(target_family = "wasm"))]
pub mod check;
#[cfg(not(target_family = "wasm"))]
pub mod disc;
#[cfg(not(target_family = "wasm"))]
pub mod emulator;
#[cfg(not(target_family = "wasm"))]
pub mod game;
#[cfg(not(target_family = "wasm"))]
pub mod new;
#[cfg(not(target_family = "wasm"))]
mod program;
#[cfg(not(target_family = "wasm"))]
pub mod run;
#[cfg(not(target_family = "wasm"))]
pub mod toolchain;
#[cfg(not(target_family = "wasm"))]
pub mod window;

#[cfg(not(target_family = "wasm"))]
pub use program::{Function, Program};
