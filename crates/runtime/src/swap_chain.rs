//! Building one frame while DMA sends the last.

use crate::{Display, Stopwatch};
use psx_particles::{OrderingTable, OtFrame, PrimitiveArena};

/// What one frame is built in: a table of `SLOTS`, and `LEN` elements of packet memory.
///
/// `T` is [`RectFlat`](psx_particles::RectFlat) for a pool alone, or `u32` for packets of any kind.
#[derive(Debug)]
pub struct FrameMemory<const SLOTS: usize, T, const LEN: usize> {
    table: OrderingTable<SLOTS>,
    packets: [T; LEN],
}

impl<const SLOTS: usize, T: Copy, const LEN: usize> FrameMemory<SLOTS, T, LEN> {
    /// Memory filled with `blank`.
    pub const fn new(blank: T) -> Self {
        Self { table: OrderingTable::new(), packets: [blank; LEN] }
    }
}

/// The display, and the memory of two frames: one that DMA is reading, one being built.
///
/// The memory is `'static` and never handed back, so not even `mem::forget` lets safe code reach a
/// packet in flight.
#[derive(Debug)]
pub struct SwapChain<const SLOTS: usize, T: 'static, const LEN: usize> {
    display: Display,
    memory: &'static mut [FrameMemory<SLOTS, T, LEN>; 2],
    building: bool,
    since_flip: Stopwatch,
    busy_cycles: u32,
}

impl<const SLOTS: usize, T, const LEN: usize> SwapChain<SLOTS, T, LEN> {
    /// Takes over the display. [`static_mut!`](crate::static_mut) gives the memory.
    pub fn new(display: Display, memory: &'static mut [FrameMemory<SLOTS, T, LEN>; 2]) -> Self {
        Self { display, memory, building: false, since_flip: Stopwatch::start(), busy_cycles: 0 }
    }

    /// Lets `build` fill a frame, [flips](Display::flip) to the previous one, starts DMA on the new
    /// one, and returns what `build` did without waiting for the drawing.
    pub fn present<R>(
        &mut self,
        build: impl for<'f> FnOnce(&mut OtFrame<'f, SLOTS>, &mut PrimitiveArena<'f, T>) -> R,
    ) -> R {
        let FrameMemory { table, packets } = &mut self.memory[usize::from(self.building)];
        let mut frame = table.frame();
        let result = build(&mut frame, &mut PrimitiveArena::new(packets));
        self.busy_cycles = self.since_flip.cycles();
        self.display.flip();
        self.since_flip = Stopwatch::start();
        self.display.start_drawing(frame.head());
        self.building = !self.building;
        result
    }

    /// The CPU cycles that the last frame took, from one vertical blank to the end of `build`.
    pub fn busy_cycles(&self) -> u32 {
        self.busy_cycles
    }

    /// [`Display::missed_frames`].
    pub fn missed_frames(&self) -> u32 {
        self.display.missed_frames()
    }

    /// The display. Its methods wait for any drawing to end before they touch VRAM.
    pub fn display(&mut self) -> &mut Display {
        &mut self.display
    }
}
