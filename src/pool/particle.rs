//! One particle of a pool.

/// One slot of a [`ParticlePool`](crate::ParticlePool).
// The order pairs x with y in each of the first three words, so that one add serves both axes.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C, align(4))]
pub struct Particle {
    /// Whole pixels across.
    pub x: i16,
    /// Whole pixels down.
    pub y: i16,
    /// Sixteenths of a pixel across, per update.
    pub vx: i16,
    /// Sixteenths of a pixel down, per update.
    pub vy: i16,
    /// Sixteenths of a pixel past `x`, 0 to 15.
    pub x_frac: u8,
    /// Updates left to live. Zero marks an empty slot.
    pub ttl: u8,
    /// Sixteenths of a pixel past `y`, 0 to 15.
    pub y_frac: u8,
    /// What `ttl` was at birth.
    pub spawn_ttl: u8,
    /// Red at birth.
    pub r: u8,
    /// Green at birth.
    pub g: u8,
    /// Blue at birth.
    pub b: u8,
    /// In the first particle of a run, the run's length. It means nothing in the others.
    pub(super) run: u8,
}

const _: () = assert!(size_of::<Particle>() == 16);

impl Particle {
    pub(super) const EMPTY: Self = Birth::new((0, 0), (0, 0, 0), 0).particle((0, 0), 0);

    /// What the particles of a run have in common.
    #[inline]
    pub(super) fn look(&self) -> (u8, u8, u8, u8, u8) {
        (self.ttl, self.spawn_ttl, self.r, self.g, self.b)
    }
}

/// Compares the public fields.
impl PartialEq for Particle {
    fn eq(&self, other: &Self) -> bool {
        let motion = |p: &Self| (p.x, p.y, p.vx, p.vy, p.x_frac, p.y_frac);
        motion(self) == motion(other) && self.look() == other.look()
    }
}

impl Eq for Particle {}

/// What a burst shares, in two registers.
#[derive(Clone, Copy)]
pub(crate) struct Birth {
    /// A particle's first word.
    pub position: u32,
    /// Its last word, with `ttl` in place of `run`.
    pub look: u32,
}

impl Birth {
    #[inline]
    pub const fn new(position: (i16, i16), (r, g, b): (u8, u8, u8), ttl: u8) -> Self {
        Self {
            position: crate::gpu::command::xy(position),
            look: u32::from_le_bytes([r, g, b, ttl]),
        }
    }

    #[inline]
    pub const fn position(self) -> (i16, i16) {
        (self.position as i16, (self.position >> 16) as i16)
    }

    #[inline]
    pub const fn ttl(self) -> u8 {
        (self.look >> 24) as u8
    }

    #[inline]
    pub const fn particle(self, (vx, vy): (i16, i16), run: u8) -> Particle {
        let ((x, y), [r, g, b, ttl]) = (self.position(), self.look.to_le_bytes());
        Particle { x, y, vx, vy, x_frac: 0, ttl, y_frac: 0, spawn_ttl: ttl, r, g, b, run }
    }
}
