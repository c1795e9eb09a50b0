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
