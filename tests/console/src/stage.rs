//! Timing whole scenes in a game's loop, while the GPU draws the frame before.

use crate::Meter;
use pfx_runtime::{Display, FrameMemory, SwapChain, static_mut};
use psx_particles::{Camera, Material, ParticleSystem, Storage, View, gpu::Tim, presets};

type Memory = FrameMemory<512, u32, 16_000>;

/// A screen to play scenes on.
pub struct Stage {
    /// For a program that also shows something of its own.
    pub screen: SwapChain<512, u32, 16_000>,
    /// One with the presets' sheet.
    pub material: Material,
}

/// Cycles in a frame.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figures {
    /// To step and draw, on average.
    pub mean: u32,
    /// The most in any one.
    pub worst: u32,
    /// The mean of the draw alone.
    pub draw: u32,
    /// The mean number of particles that are alive.
    pub live: u32,
    /// The mean number that are drawn.
    pub drawn: u32,
}

impl Stage {
    /// It can be made only once.
    pub fn new(mut display: Display) -> Self {
        let material =
            Material::new().texture(display.upload_tim(&Tim::parse(presets::SHEET).unwrap()));
        Self {
            screen: SwapChain::new(
                display,
                static_mut!([Memory; 2] = [const { Memory::new(0) }; 2]),
            ),
            material,
        }
    }

    /// Times 120 frames, after `warm_up` others. `step` is given each one's number, and returns its view.
    pub fn run<'v, M: Storage<'static, 3, ()>>(
        &mut self,
        system: &mut ParticleSystem<'static, 3, M>,
        warm_up: u32,
        step: impl FnMut(&mut ParticleSystem<'static, 3, M>, u32) -> View<'v, Camera>,
    ) -> Figures {
        self.run_watched(system, warm_up, step, |_, _| {})
    }

    /// [`run`](Self::run), which shows `watch` the system and the cycles after each frame that is timed.
    pub fn run_watched<'v, M: Storage<'static, 3, ()>>(
        &mut self,
        system: &mut ParticleSystem<'static, 3, M>,
        warm_up: u32,
        mut step: impl FnMut(&mut ParticleSystem<'static, 3, M>, u32) -> View<'v, Camera>,
        mut watch: impl FnMut(&ParticleSystem<'static, 3, M>, u32),
    ) -> Figures {
        let mut sums = Figures::default();
        for number in 0..warm_up + 120 {
            let (mut stepping, mut drawing, mut drawn) = (Meter::default(), Meter::default(), None);
            let view = stepping.time(|| step(system, number));
            self.screen.present(|frame, words| {
                drawn = Some(drawing.time(|| system.draw(&view, frame, words)))
            });
            let (drawn, counts, cycles) =
                (drawn.unwrap(), system.counts(), stepping.cycles + drawing.cycles);
            assert_eq!((drawn.dropped, counts.dropped), (0, 0));
            if number >= warm_up {
                watch(system, cycles);
                (sums.mean, sums.worst, sums.draw) =
                    (sums.mean + cycles, sums.worst.max(cycles), sums.draw + drawing.cycles);
                (sums.live, sums.drawn) =
                    (sums.live + counts.live as u32, sums.drawn + drawn.drawn as u32);
            }
        }
        let [mean, draw, live, drawn] = [sums.mean, sums.draw, sums.live, sums.drawn]
            .map(|sum| sum / core::hint::black_box(120));
        Figures { mean, worst: sums.worst, draw, live, drawn }
    }
}

/// Logs a figure for `cargo xtask bench`. Its name is the two parts, joined.
#[inline(never)]
pub fn report(prefix: &str, name: &str, value: u32) {
    defmt::println!("figure {=str}{=str} {=u32}", prefix, name, value);
}
