//! Start-up on the Cortex-M3, and reports to the debugger or QEMU.

use core::{fmt::Write, panic::PanicInfo};
use cortex_m_semihosting::{debug, hio};

#[cortex_m_rt::entry]
fn main() -> ! {
    let hashes = crate::board::hashes();
    exit(hio::hstdout().is_ok_and(|mut out| writeln!(out, "{hashes:?}").is_ok()))
}

#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    if let Ok(mut out) = hio::hstderr() {
        _ = writeln!(out, "{info}");
    }
    exit(false)
}

fn exit(success: bool) -> ! {
    // QEMU ends here. A debugger may let the program go on.
    loop {
        debug::exit(if success { debug::EXIT_SUCCESS } else { debug::EXIT_FAILURE });
    }
}
