//! Particles on a Cortex-M3: effects drawn through `embedded-graphics` and poured by a tilting board.
//!
//! It prints a hash of each scene's pixels. A PC and a PlayStation print the same.
//! `docs/microcontrollers.md` says how to run it.

#![cfg_attr(any(target_os = "none", target_os = "psx"), no_std, no_main)]

mod board;
#[cfg(target_os = "none")]
mod semihosting;

#[cfg(target_os = "psx")]
pfx_runtime::entry!(report);

#[cfg(target_os = "psx")]
fn report(_: pfx_runtime::Console) {
    defmt::println!("{}", board::hashes());
}

#[cfg(any(unix, windows))]
fn main() {
    println!("{:?}", board::hashes());
}
