//! What the benchmark programs share.

#![no_std]
#![cfg_attr(target_os = "psx", feature(asm_experimental_arch))]

pub mod fountains;
pub mod stage;

use pfx_runtime::{Display, Stopwatch};
use psx_particles::{OrderingTable, OtFrame};

/// Cycles and units of work, summed over the frames of a case.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meter {
    /// All that it has timed.
    pub cycles: u32,
    count: u32,
    words: u32,
    gpu_cycles: u32,
}

impl Meter {
    /// Times `work`. It starts with a cold instruction cache, as it would after a game's own code.
    pub fn time<R>(&mut self, mut work: impl FnMut() -> R) -> R {
        let (idle, ()) = measure(&mut || {});
        let (cycles, result) = measure(&mut work);
        self.cycles += cycles.saturating_sub(idle);
        result
    }

    /// Counts what the figure is to be divided by.
    pub fn count(&mut self, units: usize) {
        self.count += units as u32;
    }

    /// Draws `frame`, and counts what the GPU is given and how long it takes.
    pub fn count_drawing<const N: usize>(&mut self, display: &mut Display, frame: &OtFrame<'_, N>) {
        let mut time = |frame: &OtFrame<'_, N>| {
            let gpu = Stopwatch::start();
            display.draw(frame);
            gpu.cycles()
        };
        // Less what an empty table and the clear take.
        self.gpu_cycles += time(frame).saturating_sub(time(&OrderingTable::new().frame()));
        self.words += frame.nodes().map(|node| 1 + node.words().len() as u32).sum::<u32>();
    }

    /// Logs the case for `cargo xtask bench`.
    #[inline(never)]
    pub fn report(self, prefix: &str, name: &str) {
        let Self { cycles, count, words, gpu_cycles } = self;
        defmt::println!(
            "case {=str}_{=str} {=u32} {=u32} {=u32} {=u32}",
            prefix,
            name,
            cycles,
            count,
            words,
            gpu_cycles
        );
    }
}

#[inline(never)]
fn measure<R>(work: &mut dyn FnMut() -> R) -> (u32, R) {
    let work = core::hint::black_box(work);
    evict_instruction_cache();
    let stopwatch = Stopwatch::start();
    let result = work();
    (stopwatch.cycles(), result)
}

#[inline(never)]
fn evict_instruction_cache() {
    #[cfg(target_os = "psx")]
    #[allow(unsafe_code)]
    // SAFETY: it is 4 KiB of nops.
    unsafe {
        core::arch::asm!(".rept 1024", "nop", ".endr");
    }
}

/// The bytes of stack that `work` takes on the console, and its result.
pub fn stack_of<R>(work: impl FnOnce() -> R) -> (u32, R) {
    let (mut work, mut result) = (Some(work), None);
    let bytes = deepest(&mut || result = work.take().map(|work| work()));
    (bytes, result.unwrap())
}

#[inline(never)]
#[allow(unsafe_code)]
fn deepest(work: &mut dyn FnMut()) -> u32 {
    const PAINT: u32 = 0xA5C3_5A3C;
    const WORDS: usize = 4096;
    let top: *mut u32;
    #[cfg(target_os = "psx")]
    // SAFETY: it only reads a register.
    unsafe {
        core::arch::asm!("move {}, $sp", out(reg) top)
    };
    #[cfg(not(target_os = "psx"))]
    {
        top = core::ptr::null_mut();
    }
    assert!(!top.is_null(), "only the console has a stack to paint");
    // SAFETY: nothing lives under the stack pointer, and the runtime has no interrupts.
    unsafe {
        let bottom = top.sub(WORDS);
        (0..WORDS).for_each(|index| bottom.add(index).write_volatile(PAINT));
        core::hint::black_box(work)();
        4 * (WORDS
            - (0..WORDS).take_while(|&index| bottom.add(index).read_volatile() == PAINT).count())
            as u32
    }
}
