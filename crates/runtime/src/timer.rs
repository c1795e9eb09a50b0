//! Counting CPU cycles.

use crate::hardware::{CYCLE_COUNT, CYCLE_COUNT_MODE, LINE_COUNT, LINE_COUNT_MODE};

/// CPU cycles in a second.
pub const CPU_HZ: u32 = 33_868_800;

/// Between NTSC's scan line and PAL's, which differ by under 1%.
const CYCLES_PER_LINE: u32 = 2160;

#[cfg_attr(not(target_os = "psx"), expect(dead_code))]
pub(crate) fn start() {
    CYCLE_COUNT_MODE.write(0x200);
    LINE_COUNT_MODE.write(0x100);
}

/// Scan lines since start-up, wrapping.
#[inline]
pub(crate) fn lines() -> u16 {
    // A console can give a wrong count to a read that falls just as the count changes.
    let mut last = LINE_COUNT.read() as u16;
    loop {
        let count = LINE_COUNT.read() as u16;
        if count == last {
            return count;
        }
        last = count;
    }
}

/// CPU cycles since start-up, in eights, wrapping.
#[inline]
pub(crate) fn eighths() -> u16 {
    CYCLE_COUNT.read() as u16
}

/// CPU cycles since [`eighths`] gave `start`, wrapping at 2^19.
#[inline]
pub(crate) fn cycles_since(start: u16) -> u32 {
    u32::from(eighths().wrapping_sub(start)) * 8
}

/// Measures spans of up to a second, to the nearest 8 cycles. It uses root counters 1 and 2.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch {
    lines: u16,
    eighths: u16,
}

impl Stopwatch {
    /// Starts timing.
    #[inline]
    pub fn start() -> Self {
        let lines = lines();
        Self { lines, eighths: eighths() }
    }

    /// CPU cycles since the start.
    #[inline]
    pub fn cycles(self) -> u32 {
        let fine = cycles_since(self.eighths);
        let coarse = u32::from(lines().wrapping_sub(self.lines)) * CYCLES_PER_LINE;
        // The fine counter wraps every 2^19 cycles. The scan lines say how often it did.
        let wraps = (coarse + (1 << 18)).saturating_sub(fine) >> 19;
        fine + (wraps << 19)
    }
}
