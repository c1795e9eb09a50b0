//! What the effects cost, for the screen and for `cargo xtask bench`.

use crate::effects;
use pfx_runtime::{Stopwatch, VideoMode};

/// Cycles in every call to the library, but for loading a level.
#[derive(Default)]
pub struct Meter {
    this_frame: u32,
    last_frame: u32,
    worst: u32,
    /// Sums over the frames.
    frames: u32,
    cycles: u32,
    particles: u32,
    undrawn: usize,
}

impl Meter {
    pub fn time<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let stopwatch = Stopwatch::start();
        let result = work();
        self.this_frame += stopwatch.cycles();
        result
    }

    pub fn end_frame(&mut self, particles: usize, undrawn: usize) {
        self.last_frame = core::mem::take(&mut self.this_frame);
        self.worst = self.worst.max(self.last_frame);
        self.frames += 1;
        self.cycles = self.cycles.saturating_add(self.last_frame);
        self.particles = self.particles.saturating_add(particles as u32);
        self.undrawn += undrawn;
    }

    /// The percentage of the last frame.
    #[inline(never)]
    pub fn share(&self) -> u32 {
        self.last_frame / (2 * VideoMode::Ntsc.frame_cycles() / 100)
    }

    pub fn report(self, unborn: usize) {
        let mean = |sum: u32| sum / self.frames.max(1);
        defmt::info!(
            "particles={} mean={} worst={} dropped={} memory={}",
            mean(self.particles),
            mean(self.cycles),
            self.worst,
            unborn + self.undrawn,
            effects::BYTES
        );
    }
}
