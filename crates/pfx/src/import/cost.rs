//! What an imported effect will cost, worked out with no emulator.
//!
//! The figures are CPU cycles, fitted to what `pfx preview` measures.

use super::{
    look::WIDEST,
    numbers::{HZ, SCREEN},
    rehearsal,
};
use crate::preview::FRAME_CYCLES;
use anyhow::Result;
use glam::Vec2;
use psx_particles::{Effect, Force, Frames, Fx, Heading, Region};

const CPU_FRAME: f32 = 6500.0;
const CPU_FORCE_PASS: f32 = 500.0;
// For each particle.
const QUAD: f32 = 200.0;
const RANDOM_FRAME: f32 = 40.0;
const SECOND_PASS: f32 = 150.0;
const SWIRL: f32 = 150.0;
const ORBIT: f32 = 370.0;
// For each birth.
const PLAIN_BIRTH: f32 = 270.0;
const BOX_BIRTH: f32 = 370.0;
const SHAPED_BIRTH: f32 = 420.0;
const ARC_BIRTH: f32 = 700.0;

const GPU_FRAME: f32 = 2500.0;
const GPU_QUAD: f32 = 242.0;
const GPU_PIXEL: f32 = 0.99;

/// Pixels beyond each edge that count, since the screen will not be just where it is taken to be.
const LEEWAY: f32 = 16.0;

/// Shares of an NTSC frame, in the worst frame for each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    /// To step and draw.
    pub cpu: f32,
    /// To fill the pixels.
    pub gpu: f32,
}

impl Cost {
    pub(super) fn greater(self) -> f32 {
        self.cpu.max(self.gpu)
    }

    /// The peaks of `effect`, on a screen about whichever of `centers` is dearest.
    pub(super) fn of(effect: &Effect<'_>, centers: &[Vec2]) -> Result<Self> {
        let prices = Prices::of(effect);
        let life = effect.lifetime.1.to_num::<f32>();
        let emits = effect.duration.map_or(f32::MAX, Fx::to_num);
        let ticks = ((life + emits.min(6.0)) * HZ) as u32 + 2;
        let due = (effect.rate.to_num::<f32>() / HZ).ceil();
        let limit = f32::from(effect.limit.unwrap_or(u16::MAX));
        let mut peak = Self::default();
        // An effect that is soon over differs more from one showing to the next.
        for seed in 1..=(600 / ticks).clamp(1, 8) {
            let mut system = rehearsal::start(effect, seed)?;
            for tick in 0..ticks {
                let before = system.counts().live as f32;
                system.step();
                let born = if tick as f32 <= emits * HZ { due.min(limit - before) } else { 0.0 };
                // A long effect changes slowly, except while it fills.
                if born <= 1.0 + before / 50.0 && tick % (1 + ticks / 400) != 0 {
                    continue;
                }
                let quad = |particle| (rehearsal::position(&particle), side(particle.size()));
                let quads: Vec<_> = system.particles().map(quad).collect();
                for &center in centers {
                    let now = prices.frame(&quads, born, center);
                    peak = Self { cpu: peak.cpu.max(now.cpu), gpu: peak.gpu.max(now.gpu) };
                }
            }
        }
        Ok(peak)
    }
}

/// A quad's corners are whole pixels from its center.
fn side(size: Fx) -> f32 {
    2.0 * (size.to_num::<f32>().round().clamp(1.0, WIDEST) / 2.0).ceil()
}

/// CPU cycles for one effect.
struct Prices {
    frame: f32,
    birth: f32,
    particle: f32,
    /// How many times the GPU draws each.
    passes: f32,
}

impl Prices {
    fn of(effect: &Effect<'_>) -> Self {
        let force = |force: &Force<'_>| {
            if matches!(force, Force::Orbit { .. }) { ORBIT } else { SWIRL }
        };
        let is_still = effect.look.sprite().is_some_and(|sprite| sprite.frames == Frames::Still);
        let frame = if is_still { 0.0 } else { RANDOM_FRAME };
        let forces: f32 = effect.forces.iter().map(force).sum();
        let passes = if effect.soft_alpha.is_some() { 2.0 } else { 1.0 };
        let birth = match (effect.region, effect.heading) {
            (Region::Point, Heading::Cone { .. }) => PLAIN_BIRTH,
            (Region::Box(_), _) => BOX_BIRTH,
            (Region::Arc { .. }, _) => ARC_BIRTH,
            _ => SHAPED_BIRTH,
        };
        Self {
            frame: CPU_FRAME + CPU_FORCE_PASS * effect.forces.len() as f32,
            // For each birth there is a death, and forces push that particle before it goes.
            birth: birth + forces,
            particle: QUAD + frame + forces + (passes - 1.0) * SECOND_PASS,
            passes,
        }
    }

    /// `quads` are centers and sides.
    fn frame(&self, quads: &[(Vec2, f32)], born: f32, center: Vec2) -> Cost {
        let (mut gpu, reach) = (GPU_FRAME, SCREEN / 2.0 + LEEWAY);
        for &(position, side) in quads {
            let offset = position - center;
            let seen = (offset + side / 2.0).min(reach) - (offset - side / 2.0).max(-reach);
            if seen.min_element() > -side {
                gpu +=
                    self.passes * (GPU_QUAD + GPU_PIXEL * seen.max(Vec2::ZERO).element_product());
            }
        }
        let cpu = self.frame + born * self.birth + quads.len() as f32 * self.particle;
        Cost { cpu: cpu / FRAME_CYCLES as f32, gpu: gpu / FRAME_CYCLES as f32 }
    }
}
