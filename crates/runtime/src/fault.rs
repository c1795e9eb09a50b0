//! What happens after a panic or a CPU exception: tell the host, and show it on the screen.

use crate::{Display, VideoMode, hardware, mailbox, text};
use core::{fmt::Write, panic::PanicInfo};
use psx_particles::Color;

#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    let mut report = text::Line::<{ mailbox::MESSAGE_BYTES }>::new();
    // A message that does not fit is cut short.
    let _ = match info.location() {
        Some(place) => write!(report, "panic at {place}: {}", info.message()),
        None => write!(report, "panic: {}", info.message()),
    };
    stop(&report, 0)
}

pub(crate) extern "C" fn exception(cause: u32, pc: u32, address: u32) -> ! {
    let mut report = text::Line::<{ mailbox::MESSAGE_BYTES }>::new();
    let code = cause >> 2 & 31;
    let name = match code {
        4 => "misaligned load",
        5 => "misaligned store",
        6 | 7 => "bus error",
        8 => "syscall",
        9 => "break",
        10 => "reserved instruction",
        11 => "unusable coprocessor",
        12 => "arithmetic overflow",
        _ => "interrupt",
    };
    let _ = write!(report, "CPU exception: {name}");
    // Some emulators leave the address at zero.
    if matches!(code, 4 | 5) && address != 0 {
        let _ = write!(report, " of {address:#010x}");
    }
    let _ = write!(report, " at {pc:#010x}");
    stop(&report, pc)
}

fn stop(report: &str, pc: u32) -> ! {
    hardware::abort_gpu_dma();
    let mut display = Display::new(VideoMode::current());
    display.set_background(Color::hex(0x600010));
    display.show_text(report);
    mailbox::fail(report, pc)
}
