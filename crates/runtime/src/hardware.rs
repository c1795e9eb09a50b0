//! The I/O registers. Nothing else in the crate touches one directly.

#![allow(unsafe_code)]

use core::marker::PhantomData;

/// A memory-mapped register as wide as `T`.
#[derive(Clone, Copy)]
pub struct Register<T>(usize, PhantomData<T>);

impl<T> Register<T> {
    const fn at(offset: usize) -> Self {
        Self(0x1F80_1000 + offset, PhantomData)
    }

    #[inline]
    fn pointer(self) -> *mut T {
        if cfg!(not(target_os = "psx")) {
            panic!("PlayStation hardware was used on another machine");
        }
        core::ptr::with_exposed_provenance_mut(self.0)
    }

    #[inline]
    pub fn read(self) -> T {
        // SAFETY: each `Register` is a constant below, at an aligned I/O address of the console.
        unsafe { self.pointer().read_volatile() }
    }

    #[inline]
    pub fn write(self, value: T) {
        // SAFETY: as in `read`. The only write that reaches RAM is in `start_gpu_dma`.
        unsafe { self.pointer().write_volatile(value) }
    }
}

pub const PAD_DATA: Register<u8> = Register::at(0x040);
pub const PAD_STATUS: Register<u16> = Register::at(0x044);
pub const PAD_MODE: Register<u16> = Register::at(0x048);
pub const PAD_CONTROL: Register<u16> = Register::at(0x04A);
pub const PAD_BAUD: Register<u16> = Register::at(0x04E);
pub const IRQ_STATUS: Register<u32> = Register::at(0x070);
pub const LINE_COUNT: Register<u32> = Register::at(0x110);
pub const LINE_COUNT_MODE: Register<u32> = Register::at(0x114);
pub const CYCLE_COUNT: Register<u32> = Register::at(0x120);
pub const CYCLE_COUNT_MODE: Register<u32> = Register::at(0x124);
/// Drawing commands go in; VRAM that was asked for comes out.
pub const GP0: Register<u32> = Register::at(0x810);
/// Display commands go in; the GPU's status comes out.
pub const GP1: Register<u32> = Register::at(0x814);
const GPU_DMA_ADDRESS: Register<u32> = Register::at(0x0A0);
const GPU_DMA_BLOCKS: Register<u32> = Register::at(0x0A4);
const GPU_DMA_CONTROL: Register<u32> = Register::at(0x0A8);
const DMA_ENABLE: Register<u32> = Register::at(0x0F0);

/// Starts sending a linked list to the GPU.
///
/// DMA only reads, so nothing here can corrupt memory. What is drawn is right only if the list
/// stays as it is until [`wait_for_gpu`] returns.
pub fn start_gpu_dma(head: *const u32) {
    barrier();
    DMA_ENABLE.write(DMA_ENABLE.read() | 1 << 11);
    GP1.write(0x0400_0002);
    GPU_DMA_ADDRESS.write(head.addr() as u32);
    GPU_DMA_BLOCKS.write(0);
    GPU_DMA_CONTROL.write(0x0100_0401);
}

pub fn abort_gpu_dma() {
    GPU_DMA_CONTROL.write(0x0000_0401);
}

/// Waits until DMA has sent everything and the GPU has drawn it.
#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
pub fn wait_for_gpu() {
    while GPU_DMA_CONTROL.read() & 1 << 24 != 0 {}
    while GP1.read() & 1 << 26 == 0 {}
    barrier();
}

/// Waits for the next vertical blank to begin.
#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
pub fn wait_for_vblank() {
    IRQ_STATUS.write(!1);
    while IRQ_STATUS.read() & 1 == 0 {}
}

/// Keeps the compiler from moving memory accesses across it. `compiler_fence` aborts the compiler
/// on this target.
#[inline]
pub fn barrier() {
    #[cfg(target_os = "psx")]
    // SAFETY: it holds no instruction.
    unsafe {
        core::arch::asm!("", options(nostack));
    }
}
