//! `ParticlePool<N>`: the small, complete answer for 2D bursts.
//!
//! Live particles are packed at the front of the array, oldest first, in *runs* that share color
//! and lifetime. The first particle of a run holds its length. Death and fading are decided once a
//! run, and the update closes gaps as it goes, so draw order never changes.

#[cfg(target_os = "psx")]
mod mips;
mod particle;
mod portable;
mod shake;
pub(crate) mod store;

pub use particle::Particle;
pub use shake::ShakeState;

use crate::{
    gpu::{OtFrame, PrimitiveArena, RectFlat, Target},
    math::LcgRng,
};
pub(crate) use particle::Birth;
pub(crate) use store::Store;

/// Up to `N` square particles that fly, fall and fade.
///
/// Positions are in pixels, velocities in sixteenths of a pixel per update, and lifetimes in
/// updates. No argument makes any method panic.
#[derive(Clone, Debug)]
#[repr(C)] // The loops read ahead into the second field.
pub struct ParticlePool<const N: usize>(Store<[Particle; N]>, Margin);

/// What follows a pool's last particle.
pub(crate) type Margin = [u32; 4];

impl<const N: usize> ParticlePool<N> {
    /// An empty pool. It is all zeros, so a static one adds nothing to the executable.
    pub const fn new() -> Self {
        Self(Store::new(), [0; _])
    }

    #[inline]
    fn store(&mut self) -> &mut Store<[Particle]> {
        &mut self.0
    }

    /// Adds `count` particles at `center`. Each draws `vx`, then `vy`, from
    /// [`rng.signed(velocity_range)`](LcgRng::signed), so the burst spreads as a square.
    ///
    /// A full pool cuts the burst short, draws no numbers for the rest, and counts them in
    /// [`dropped`](Self::dropped). A `count` or `ttl` of zero spawns nothing.
    ///
    /// ```
    /// # use psx_particles::{LcgRng, ParticlePool};
    /// let mut pool = ParticlePool::<10>::new();
    /// pool.spawn_burst(&mut LcgRng::new(7), (160, 120), (255, 200, 0), 16, 48, 30);
    /// assert_eq!((pool.live_count(), pool.dropped()), (10, 6));
    /// ```
    #[inline]
    pub fn spawn_burst(
        &mut self,
        rng: &mut LcgRng,
        center: (i16, i16),
        color: (u8, u8, u8),
        count: usize,
        velocity_range: i16,
        ttl: u8,
    ) {
        self.store().square_burst(rng, Birth::new(center, color, ttl), count, velocity_range);
    }

    /// Like [`spawn_burst`](Self::spawn_burst), but the velocities fill a disc of radius `speed`
    /// evenly. Each particle takes three steps of `rng`.
    ///
    /// ```
    /// # use psx_particles::{LcgRng, ParticlePool};
    /// let mut pool = ParticlePool::<64>::new();
    /// pool.spawn_round_burst(&mut LcgRng::new(7), (160, 120), (255, 200, 0), 64, 40, 30);
    /// assert!(pool.live().iter().all(|p| p.vx * p.vx + p.vy * p.vy <= 41 * 41));
    /// ```
    #[inline]
    pub fn spawn_round_burst(
        &mut self,
        rng: &mut LcgRng,
        center: (i16, i16),
        color: (u8, u8, u8),
        count: usize,
        speed: i16,
        ttl: u8,
    ) {
        self.store().round_burst(rng, Birth::new(center, color, ttl), count, speed);
    }

    /// Adds one particle with a chosen velocity, and returns whether it did. Particles spawned in
    /// a row with the same color and `ttl` are as cheap as a burst.
    ///
    /// ```
    /// let mut pool = psx_particles::ParticlePool::<1>::new();
    /// assert!(pool.spawn((10, 20), (24, -8), (255, 255, 255), 60));
    /// pool.update(0);
    /// let p = pool.live()[0];
    /// assert_eq!((p.x, p.x_frac, p.y, p.y_frac), (11, 8, 19, 8));
    /// ```
    #[inline]
    pub fn spawn(
        &mut self,
        position: (i16, i16),
        velocity: (i16, i16),
        color: (u8, u8, u8),
        ttl: u8,
    ) -> bool {
        self.store().single(Birth::new(position, color, ttl), velocity)
    }

    /// Moves each particle by its velocity, then adds `gravity` to its `vy`, saturating, then takes
    /// one from its `ttl`. Positions wrap.
    #[inline]
    pub fn update(&mut self, gravity: i16) {
        if self.0.live != 0 {
            self.store().update(gravity);
        }
    }

    /// Removes every particle. [`dropped`](Self::dropped) keeps its count.
    #[inline]
    pub fn clear(&mut self) {
        self.store().truncate(0);
    }

    /// Writes a rect for each live particle into slot `z`, and returns how many it wrote. It stops
    /// when `rects` is out. Newer particles draw over older ones.
    ///
    /// A rect's top left corner is at the particle's position plus `shake`. Each channel is
    /// `c * ttl / spawn_ttl`, rounded down. The side is 3 pixels while `2 * ttl > spawn_ttl`, then
    /// 2. A particle outside `-1024..=1023` is skipped, as the GPU would wrap it back on screen.
    #[inline]
    pub fn render_into_frame<'f, const OT_N: usize>(
        &self,
        frame: &mut OtFrame<'f, OT_N>,
        rects: &mut PrimitiveArena<'f, RectFlat>,
        z: u8,
        shake: (i16, i16),
    ) -> usize {
        if self.0.live == 0 {
            return 0;
        }
        store::render(self.live(), &mut frame.slots, rects, z.into(), shake)
    }

    /// [`render_into_frame`](Self::render_into_frame), into a game's own table and buffer. Each rect
    /// takes four words.
    #[inline]
    pub fn render_into(&self, target: &mut Target<'_>, z: usize, shake: (i16, i16)) -> usize {
        store::render_into(self.live(), target, z.try_into().unwrap_or(u16::MAX), shake)
    }

    /// [`render_into_frame`](Self::render_into_frame), for a frame whose packets are of many kinds. A rect
    /// takes four of `words`.
    #[inline]
    pub fn draw<'f, const SLOTS: usize>(
        &self,
        frame: &mut OtFrame<'f, SLOTS>,
        words: &mut PrimitiveArena<'f, u32>,
        z: usize,
        shake: (i16, i16),
    ) -> usize {
        frame.as_target(words, |target| self.render_into(target, z, shake))
    }

    /// How many particles are alive.
    #[inline]
    pub fn live_count(&self) -> usize {
        self.0.live
    }

    /// How many particles did not fit since the pool was made or the count was
    /// [taken](Self::take_dropped). It saturates.
    #[inline]
    pub fn dropped(&self) -> usize {
        self.0.dropped
    }

    /// Returns [`dropped`](Self::dropped) and sets it to zero.
    #[inline]
    pub fn take_dropped(&mut self) -> usize {
        core::mem::take(&mut self.0.dropped)
    }

    /// Every slot. One whose `ttl` is zero is empty. Which slot a particle is in is unspecified.
    #[inline]
    pub fn particles(&self) -> &[Particle; N] {
        &self.0.slots
    }

    /// The live particles, oldest first.
    #[inline]
    pub fn live(&self) -> &[Particle] {
        self.0.slots.get(..self.0.live).unwrap_or_default()
    }
}

impl<const N: usize> Default for ParticlePool<N> {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(feature = "embedded-graphics")]
impl<const N: usize> ParticlePool<N> {
    /// Draws the rects of [`render_into_frame`](Self::render_into_frame) on `display`, and returns how
    /// many.
    pub fn draw_on<T>(&self, display: &mut T, shake: (i16, i16)) -> Result<usize, T::Error>
    where
        T: embedded_graphics::prelude::DrawTarget<
                Color: From<embedded_graphics::pixelcolor::Rgb888>,
            >,
    {
        let mut rects = self.live().iter().filter_map(|particle| particle.rect(shake));
        rects.try_fold(0, |count, rect| {
            crate::draw::embedded::primitive(display, &rect.payload).map(|()| count + 1)
        })
    }
}
