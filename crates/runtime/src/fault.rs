//! What happens after a panic or a CPU exception: tell the host, and show it on the screen.
//!
//! Only [`panic_formatted`] uses `core::fmt`, which is larger than all the rest of the runtime.

use crate::{Display, VideoMode, hardware, literal, mailbox};
use core::{fmt, num::NonZero, panic::PanicInfo};
use psx_particles::Color;

const DECIMAL: NonZero<u32> = NonZero::new(10).unwrap();
const HEXADECIMAL: NonZero<u32> = NonZero::new(16).unwrap();

/// The panic handler that reports any message.
#[optimize(size)]
pub fn panic_formatted(info: &PanicInfo<'_>) -> ! {
    let mut report = Report::of_panic(info);
    // An error means that the message did not fit, and is cut short.
    let _ = fmt::write(&mut report, format_args!("{}", info.message()));
    report.stop(0)
}

/// The panic handler that reports a message only if it needs no formatting.
// Inlined into `core`'s caller, where the optimiser can see that the message's arguments go unread.
#[inline(always)]
pub fn panic_literal(info: &PanicInfo<'_>) -> ! {
    let mut report = Report::of_panic(info);
    report.text(literal::of(info.message()).unwrap_or("(message not formatted)"));
    report.stop(0)
}

#[optimize(size)]
pub(crate) extern "C" fn exception(cause: u32, pc: u32, address: u32) -> ! {
    let mut report = Report { len: 0 };
    let code = cause >> 2 & 31;
    report.text("CPU exception: ");
    report.text(match code {
        4 => "misaligned load",
        5 => "misaligned store",
        6 | 7 => "bus error",
        8 => "syscall",
        9 => "break",
        10 => "reserved instruction",
        11 => "unusable coprocessor",
        12 => "arithmetic overflow",
        _ => "interrupt",
    });
    // Some emulators leave the address at zero.
    if matches!(code, 4 | 5) && address != 0 {
        report.text(" of 0x");
        report.number(address, HEXADECIMAL, 8);
    }
    report.text(" at 0x");
    report.number(pc, HEXADECIMAL, 8);
    report.stop(pc)
}

/// Text that is written straight into the mailbox. What does not fit is left out.
struct Report {
    len: usize,
}

impl Report {
    #[inline(always)]
    fn of_panic(info: &PanicInfo<'_>) -> Self {
        let mut report = Self { len: 0 };
        report.text("panic");
        if let Some(place) = info.location() {
            report.text(" at ");
            report.text(place.file());
            for number in [place.line(), place.column()] {
                report.byte(b':');
                report.number(number, DECIMAL, 1);
            }
        }
        report.text(": ");
        report
    }

    #[optimize(size)]
    #[inline(never)]
    fn byte(&mut self, byte: u8) {
        if let Some(cell) = mailbox::message().get(self.len) {
            cell.set(byte);
            self.len += 1;
        }
    }

    #[optimize(size)]
    #[inline(never)]
    fn text(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.byte(byte));
    }

    /// Writes `value` in at least `digits` digits.
    #[optimize(size)]
    #[inline(never)]
    fn number(&mut self, value: u32, radix: NonZero<u32>, digits: i32) {
        let (higher, digit) = (value / radix, (value % radix) as u8);
        if higher != 0 || digits > 1 {
            self.number(higher, radix, digits - 1);
        }
        self.byte(digit + if digit < 10 { b'0' } else { b'a' - 10 });
    }

    #[optimize(size)]
    #[inline(never)]
    fn stop(self, pc: u32) -> ! {
        let (text, rest) = mailbox::message().split_at(self.len.min(mailbox::MESSAGE_BYTES));
        // A fault in the middle of another's report leaves that one's end behind.
        rest.iter().for_each(|cell| cell.set(0));
        hardware::abort_gpu_dma();
        let mut display = Display::new(VideoMode::current());
        display.set_background(Color::hex(0x600010));
        display.show_text(text.iter().map(|cell| cell.get()));
        mailbox::fail(pc)
    }
}

impl fmt::Write for Report {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.text(text);
        if self.len < mailbox::MESSAGE_BYTES { Ok(()) } else { Err(fmt::Error) }
    }
}
