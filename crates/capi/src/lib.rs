//! The C interface. The header is generated from these items and their comments.
//!
//! Every function is `unsafe` for the one reason that the header gives: a pointer that is not null must
//! be valid. `checked` is the only module that turns pointers into references.

#![cfg_attr(target_os = "psx", no_std)]
#![cfg_attr(target_os = "psx", feature(optimize_attribute))]
#![allow(unsafe_code, non_camel_case_types, clippy::missing_safety_doc)]
#![allow(
    missing_docs,
    reason = "a struct that has none is explained by its fields or its functions"
)]
#![allow(unsafe_op_in_unsafe_fn, reason = "each function passes on its caller's one promise")]

pub mod adding;
pub mod budget;
pub mod callback;
mod checked;
mod convert;
pub mod diagnosis;
pub mod draw;
pub mod effect;
pub mod file;
pub mod geometry;
pub mod kit;
pub mod physics;
pub mod play;
pub mod pool;
mod preset;
mod record;
pub mod report;
pub mod stateless;
pub mod steering;
pub mod system;
mod text;
pub mod types;

/// Nothing in the library panics. If it did, this stops where a debugger can see it.
#[cfg(target_os = "psx")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
