//! How a program talks to `pfx run`: its verdict, a heartbeat and `defmt` logs.
//!
//! The host finds a block of RAM by its magic bytes and reads it after each frame. Nothing is sent
//! to any device, so the same program runs unchanged on a console. `docs/tool.md` has the layout.

#![allow(unsafe_code)]

use crate::hardware;
use core::cell::Cell;

pub(crate) const MESSAGE_BYTES: usize = 256;
const LOG_BYTES: usize = 4096;

const EXITED: u32 = 1;
#[cfg(target_os = "psx")]
const FAILED: u32 = 2;

#[repr(C)]
struct Mailbox {
    magic: [u8; 16],
    state: Cell<u32>,
    /// The exit code, or where an exception struck.
    code: Cell<u32>,
    frames: Cell<u32>,
    missed_frames: Cell<u32>,
    /// All the log bytes ever written. The last `log_capacity` of them are in `log`, a ring.
    logged: Cell<u32>,
    log_capacity: u32,
    message: [Cell<u8>; MESSAGE_BYTES],
    log: [Cell<u8>; LOG_BYTES],
    /// `frames` when the log last passed into its other half.
    frames_at_half: Cell<u32>,
    encoder: Cell<defmt::Encoder>,
    /// What ends the log line that is being written, if one is.
    end_line: Cell<Option<fn()>>,
}

// SAFETY: the console has one core and runs with interrupts off. On a PC, `mailbox` refuses.
unsafe impl Sync for Mailbox {}

/// Exported, so that the optimiser keeps stores that only the host reads.
#[unsafe(no_mangle)]
static PFX_MAILBOX: Mailbox = Mailbox {
    magic: *b"pfx-mailbox-v1\xA5\x5A",
    state: Cell::new(0),
    code: Cell::new(0),
    frames: Cell::new(0),
    missed_frames: Cell::new(0),
    logged: Cell::new(0),
    log_capacity: LOG_BYTES as u32,
    message: [const { Cell::new(0) }; MESSAGE_BYTES],
    log: [const { Cell::new(0) }; LOG_BYTES],
    frames_at_half: Cell::new(0),
    encoder: Cell::new(defmt::Encoder::new()),
    end_line: Cell::new(None),
};

fn mailbox() -> &'static Mailbox {
    if cfg!(not(target_os = "psx")) {
        panic!("the PlayStation's mailbox was used on another machine");
    }
    core::hint::black_box(&PFX_MAILBOX)
}

/// Stops the program and leaves its picture up. `pfx run` exits with `code`.
pub fn exit(code: u8) -> ! {
    halt(EXITED, code.into())
}

#[cfg(target_os = "psx")]
pub(crate) fn message() -> &'static [Cell<u8>; MESSAGE_BYTES] {
    &mailbox().message
}

/// Stops the program, for the reason in [`message`].
#[cfg(target_os = "psx")]
pub(crate) fn fail(pc: u32) -> ! {
    halt(FAILED, pc)
}

#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
fn halt(state: u32, code: u32) -> ! {
    // Let the last picture be shown whole before the host stops looking.
    hardware::wait_for_vblank();
    hardware::wait_for_vblank();
    mailbox().code.set(code);
    hardware::barrier();
    mailbox().state.set(state);
    loop {
        hardware::barrier();
    }
}

pub(crate) fn frame_shown(missed_frames: u32) {
    let mailbox = mailbox();
    mailbox.frames.set(mailbox.frames.get().wrapping_add(1));
    mailbox.missed_frames.set(missed_frames);
}

#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
fn log(bytes: &[u8]) {
    let mailbox = mailbox();
    for &byte in bytes {
        let logged = mailbox.logged.get();
        // The host reads once a frame. Before reusing a half of the ring, give it time to.
        if logged != 0 && (logged as usize).is_multiple_of(LOG_BYTES / 2) {
            let frames = mailbox.frames.get();
            if frames.wrapping_sub(mailbox.frames_at_half.replace(frames)) < 2 {
                hardware::wait_for_vblank();
                hardware::wait_for_vblank();
            }
        }
        mailbox.log[logged as usize % LOG_BYTES].set(byte);
        hardware::barrier();
        mailbox.logged.set(logged.wrapping_add(1));
    }
}

fn encode(step: impl FnOnce(&mut defmt::Encoder)) {
    let mut encoder = mailbox().encoder.replace(defmt::Encoder::new());
    step(&mut encoder);
    mailbox().encoder.set(encoder);
}

/// `defmt` has the linker keep `acquire` and `release` in every program. So the encoder is reached only
/// through `write`, and a program that logs nothing does not carry it.
#[defmt::global_logger]
struct Logger;

// SAFETY: nothing can interrupt a log call, and `encode` never holds a reference to shared state.
unsafe impl defmt::Logger for Logger {
    fn acquire() {}

    unsafe fn flush() {}

    unsafe fn release() {
        if let Some(end_line) = mailbox().end_line.take() {
            end_line();
        }
    }

    unsafe fn write(bytes: &[u8]) {
        let end_line = || encode(|encoder| encoder.end_frame(log));
        if mailbox().end_line.replace(Some(end_line)).is_none() {
            encode(|encoder| encoder.start_frame(log));
        }
        encode(|encoder| encoder.write(bytes, log));
    }
}

#[defmt::panic_handler]
fn defmt_panic() -> ! {
    panic!("see the last line of the log")
}
