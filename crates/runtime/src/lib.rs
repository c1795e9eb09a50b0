//! Just enough to put `psx-particles` on a screen: start-up, display, pad, timer and logging.
//!
//! It runs with interrupts off and calls no BIOS service. The particle library never needs it.
//!
//! ```no_run
//! #![cfg_attr(target_os = "psx", no_std, no_main)]
//! use pfx_runtime::{Console, FrameMemory, SwapChain, static_mut};
//!
//! pfx_runtime::entry!(game);
//!
//! fn game(console: Console) {
//!     let memory = static_mut!([FrameMemory<8, u32, 1024>; 2] = [const { FrameMemory::new(0) }; 2]);
//!     let mut screen = SwapChain::new(console.display, memory);
//!     loop {
//!         screen.present(|frame, words| {
//!             pfx_runtime::text::draw(frame, words, 0, (16, 16), "Hello");
//!         });
//!     }
//! }
//! ```

#![no_std]
#![cfg_attr(target_os = "psx", feature(asm_experimental_arch, optimize_attribute))]

mod display;
#[cfg(target_os = "psx")]
mod fault;
mod font;
mod hardware;
#[cfg(any(unix, windows))]
mod host;
#[cfg(target_os = "psx")]
mod literal;
mod mailbox;
#[cfg(target_os = "psx")]
mod memory;
mod pad;
#[cfg(target_os = "psx")]
mod start;
mod statics;
mod swap_chain;
pub mod text;
mod timer;

pub use display::{Display, HEIGHT, VideoMode, WIDTH};
pub use mailbox::exit;
pub use pad::{Buttons, Pad};
pub use swap_chain::{FrameMemory, SwapChain};
pub use timer::{CPU_HZ, Stopwatch};

#[cfg(target_os = "psx")]
#[doc(hidden)]
pub use fault::{panic_formatted as __panic_formatted, panic_literal as __panic_literal};
#[cfg(any(unix, windows))]
#[doc(hidden)]
pub use host::hand_over as __hand_over;
#[doc(hidden)]
pub use statics::TakeOnce;

/// The machine's devices, handed once to the function named in [`entry!`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Console {
    /// The GPU, set to 320x240 in the video mode that the console booted in.
    pub display: Display,
    /// The pad in port 1.
    pub pad: Pad,
}

/// Names the program's `fn(Console)`. Returning from it is [`exit(0)`](exit).
///
/// On a PC it makes a `main` that has `pfx play` build and run the program for the console. So
/// `cargo run` boots it, and the same file builds for tests.
///
/// # Panic messages
///
/// A panic is reported with its file, line and column, and a message that `panic` chooses.
///
/// | `panic =` | Reports | Links `core::fmt` |
/// |---|---|---|
/// | `formatted`, the default | Any message | Always |
/// | `literal` | A message with no arguments, such as `panic!("no room")` | Only if the program uses it |
///
/// ```no_run
/// # #![cfg_attr(target_os = "psx", no_std, no_main)]
/// pfx_runtime::entry!(game, panic = literal);
/// # fn game(_: pfx_runtime::Console) {}
/// ```
#[macro_export]
macro_rules! entry {
    ($main:path $(, panic = formatted)?) => {
        $crate::entry!(@handler __panic_formatted, $main);
    };
    ($main:path, panic = literal) => {
        $crate::entry!(@handler __panic_literal, $main);
    };
    (@handler $handler:ident, $main:path) => {
        #[cfg(target_os = "psx")]
        #[panic_handler]
        #[inline(always)]
        fn __pfx_panic(info: &::core::panic::PanicInfo<'_>) -> ! {
            $crate::$handler(info)
        }

        #[cfg(target_os = "psx")]
        #[unsafe(no_mangle)]
        fn __pfx_main(console: $crate::Console) {
            $main(console)
        }

        #[cfg(not(target_os = "psx"))]
        fn main() -> std::process::ExitCode {
            let _: fn($crate::Console) = $main;
            let name = option_env!("CARGO_BIN_NAME").unwrap_or(env!("CARGO_CRATE_NAME"));
            $crate::__hand_over(env!("CARGO_MANIFEST_DIR"), name)
        }
    };
}
