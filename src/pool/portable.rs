//! The pool's loops in Rust. Other machines always run these. The console does when values are so
//! large that they could wrap or saturate, and for a run that the arena cuts short.

use super::{Particle, particle::Birth};
use crate::gpu::{Link, Packet, RectFlat};

/// 2^24 / n, rounded up. Then `c * ttl * RECIPROCAL[n] >> 24` is exactly `c * ttl / n` for any bytes
/// with `ttl <= n`: the excess is under 255 * 255 / 2^24, which is less than 1/255.
pub(super) static RECIPROCAL: [u32; 256] = include!(concat!(env!("OUT_DIR"), "/reciprocal.rs"));

/// Makes `run` one run of new particles.
#[inline]
pub(super) fn fill(run: &mut [Particle], birth: Birth, mut velocity: impl FnMut() -> (i16, i16)) {
    let length = run.len() as u8;
    run.fill_with(|| birth.particle(velocity(), length));
}

/// [`fill`], with velocities from `rng.signed(range)`.
#[cfg(not(target_os = "psx"))]
pub(super) fn fill_square(
    run: &mut [Particle],
    birth: Birth,
    rng: &mut crate::math::LcgRng,
    range: u32,
) {
    fill(run, birth, || (rng.signed(range as i16), rng.signed(range as i16)));
}

/// Steps every particle, packs the survivors at the front, and returns how many there are.
#[inline(never)]
pub(super) fn update(live: &mut [Particle], gravity: i16) -> usize {
    let mut survivors = 0;
    for index in 0..live.len() {
        let mut p = live[index];
        if p.ttl > 1 {
            (p.x, p.x_frac) = advance(p.x, p.x_frac, p.vx);
            (p.y, p.y_frac) = advance(p.y, p.y_frac, p.vy);
            p.vy = p.vy.saturating_add(gravity);
            p.ttl -= 1;
            if let Some(slot) = live.get_mut(survivors) {
                *slot = p;
            }
            survivors += 1;
        }
    }
    survivors
}

fn advance(whole: i16, sixteenths: u8, velocity: i16) -> (i16, u8) {
    let sum = i32::from(sixteenths) + i32::from(velocity);
    (whole.wrapping_add((sum >> 4) as i16), (sum & 15) as u8)
}

/// Fills `rects` from index `written` on, each pointing to the next, and returns the new count.
/// `link` is that of `rects[0]`.
#[inline(never)]
pub(super) fn render(
    live: &[Particle],
    rects: &mut [RectFlat],
    mut written: usize,
    link: Link,
    shake: (i16, i16),
) -> usize {
    for particle in live {
        let Some(place) = rects.get_mut(written) else { break };
        if let Some(rect) = particle.rect(shake) {
            written += 1;
            let next = link.offset(written * size_of::<RectFlat>());
            *place = RectFlat { header: next.header(RectFlat::WORDS), ..rect };
        }
    }
    written
}

impl Particle {
    /// How a live particle looks, unless it is beyond the GPU's coordinates.
    #[inline]
    pub(crate) fn rect(&self, shake: (i16, i16)) -> Option<RectFlat> {
        let shaken = |at: i16, by: i16| at.checked_add(by).filter(|at| (-1024..=1023).contains(at));
        let (x, y) = (shaken(self.x, shake.0)?, shaken(self.y, shake.1)?);
        let share = u32::from(self.ttl) * RECIPROCAL[usize::from(self.spawn_ttl)];
        let fade = |channel: u8| ((u32::from(channel) * share) >> 24) as u8;
        let side = if 2 * u16::from(self.ttl) > u16::from(self.spawn_ttl) { 3 } else { 2 };
        Some(RectFlat::new(x, y, side, side, fade(self.r), fade(self.g), fade(self.b)))
    }
}
