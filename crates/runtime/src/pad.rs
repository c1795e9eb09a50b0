//! The pad in port 1, read over the serial port.

use crate::{
    hardware::{PAD_BAUD, PAD_CONTROL, PAD_DATA, PAD_MODE, PAD_STATUS},
    timer,
};

/// A set of buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, defmt::Format)]
pub struct Buttons(pub u16);

#[expect(missing_docs, reason = "each is the button of that name")]
impl Buttons {
    pub const NONE: Self = Self(0);
    pub const ANY: Self = Self(!0);
    pub const SELECT: Self = Self(1 << 0);
    pub const START: Self = Self(1 << 3);
    pub const UP: Self = Self(1 << 4);
    pub const RIGHT: Self = Self(1 << 5);
    pub const DOWN: Self = Self(1 << 6);
    pub const LEFT: Self = Self(1 << 7);
    pub const L2: Self = Self(1 << 8);
    pub const R2: Self = Self(1 << 9);
    pub const L1: Self = Self(1 << 10);
    pub const R1: Self = Self(1 << 11);
    pub const TRIANGLE: Self = Self(1 << 12);
    pub const CIRCLE: Self = Self(1 << 13);
    pub const CROSS: Self = Self(1 << 14);
    pub const SQUARE: Self = Self(1 << 15);
}

impl core::ops::BitOr for Buttons {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The pad in port 1. With none plugged in, no button is ever down.
#[derive(Debug)]
pub struct Pad {
    now: Buttons,
    before: Buttons,
}

const SELECT_PORT_1: u16 = 0x1003;
const CLEAR_ACKNOWLEDGE: u16 = 0x10;
const BYTE_READY: u16 = 1 << 1;
const ACKNOWLEDGING: u16 = 1 << 7;
const ACKNOWLEDGED: u16 = 1 << 9;
/// A pad wants about 20 microseconds after it is selected.
const SETTLE_CYCLES: u32 = 800;
/// A byte takes 1,088 cycles, and a pad acknowledges within 100 microseconds.
const TIMEOUT_CYCLES: u32 = 4000;

impl Pad {
    #[cfg_attr(not(target_os = "psx"), expect(dead_code))]
    pub(crate) fn new() -> Self {
        PAD_CONTROL.write(0x40);
        PAD_MODE.write(0x0D);
        PAD_BAUD.write(0x88);
        Self { now: Buttons::NONE, before: Buttons::NONE }
    }

    /// Reads the buttons. Call it once a frame; it waits for five bytes at 250 kHz.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn poll(&mut self) {
        PAD_CONTROL.write(SELECT_PORT_1 | CLEAR_ACKNOWLEDGE);
        let selected = timer::eighths();
        while timer::cycles_since(selected) < SETTLE_CYCLES {}
        (self.before, self.now) = (self.now, read_buttons().unwrap_or_default());
        PAD_CONTROL.write(0);
    }

    /// The buttons that are down.
    pub fn buttons(&self) -> Buttons {
        self.now
    }

    /// Whether any of `buttons` is down.
    pub fn held(&self, buttons: Buttons) -> bool {
        self.now.0 & buttons.0 != 0
    }

    /// Whether any of `buttons` went down at the last poll.
    pub fn pressed(&self, buttons: Buttons) -> bool {
        self.now.0 & !self.before.0 & buttons.0 != 0
    }

    /// The direction pad as (right, down), each -1, 0 or 1.
    pub fn direction(&self) -> (i16, i16) {
        let axis = |plus, minus| i16::from(self.held(plus)) - i16::from(self.held(minus));
        (axis(Buttons::RIGHT, Buttons::LEFT), axis(Buttons::DOWN, Buttons::UP))
    }
}

#[cfg_attr(target_os = "psx", optimize(size))]
fn read_buttons() -> Option<Buttons> {
    // Clears any stale byte. Mednafen receives nothing until the port has been read once.
    PAD_DATA.read();
    // Each byte of the reply pushes the earlier ones down, which leaves the last four.
    let mut reply = 0u32;
    for (index, &byte) in [0x01, 0x42, 0, 0, 0].iter().enumerate() {
        // Every byte but a digital pad's last is acknowledged.
        if index > 0 {
            wait_until(ACKNOWLEDGED, true)?;
            // The flag comes straight back while the pad still holds its line low.
            wait_until(ACKNOWLEDGING, false)?;
            PAD_CONTROL.write(SELECT_PORT_1 | CLEAR_ACKNOWLEDGE);
        }
        PAD_DATA.write(byte);
        wait_until(BYTE_READY, true)?;
        reply = reply >> 8 | u32::from(PAD_DATA.read()) << 24;
    }
    let [_, ready, low, high] = reply.to_le_bytes();
    (ready == 0x5A).then_some(Buttons(!u16::from_le_bytes([low, high])))
}

#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
fn wait_until(flag: u16, set: bool) -> Option<()> {
    let waiting = timer::eighths();
    while (PAD_STATUS.read() & flag != 0) != set {
        if timer::cycles_since(waiting) > TIMEOUT_CYCLES {
            return None;
        }
    }
    Some(())
}
