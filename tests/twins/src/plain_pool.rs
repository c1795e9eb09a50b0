//! The pool as its documentation reads: scan every slot, one field at a time, with real divides.

use psx_particles::{LcgRng, OtFrame, Particle, PrimitiveArena, RectFlat};

/// The public fields of a [`Particle`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "as in Particle")]
pub struct PlainParticle {
    pub x: i16,
    pub y: i16,
    pub vx: i16,
    pub vy: i16,
    pub x_frac: u8,
    pub y_frac: u8,
    pub r: u8,
    pub g: u8,
    pub b: u8,
    pub ttl: u8,
    pub spawn_ttl: u8,
}

impl From<&Particle> for PlainParticle {
    fn from(particle: &Particle) -> Self {
        let Particle { x, y, vx, vy, x_frac, y_frac, r, g, b, ttl, spawn_ttl, .. } = *particle;
        Self { x, y, vx, vy, x_frac, y_frac, r, g, b, ttl, spawn_ttl }
    }
}

impl PlainParticle {
    /// What it draws, if anything.
    #[inline]
    pub fn rect(&self, shake: (i16, i16)) -> Option<RectFlat> {
        let x = i32::from(self.x) + i32::from(shake.0);
        let y = i32::from(self.y) + i32::from(shake.1);
        if self.ttl == 0 || !(-1024..=1023).contains(&x) || !(-1024..=1023).contains(&y) {
            return None;
        }
        let (ttl, spawn_ttl) = (u32::from(self.ttl), u32::from(self.spawn_ttl));
        let fade = |channel: u8| (u32::from(channel) * ttl / spawn_ttl) as u8;
        let side = if 2 * ttl > spawn_ttl { 3 } else { 2 };
        Some(RectFlat::new(
            x as i16,
            y as i16,
            side,
            side,
            fade(self.r),
            fade(self.g),
            fade(self.b),
        ))
    }
}

/// The twin of [`psx_particles::ParticlePool`], whose methods these are.
#[derive(Clone, Debug)]
pub struct PlainPool<const N: usize> {
    /// Every slot.
    pub slots: [PlainParticle; N],
    /// Particles that did not fit.
    pub dropped: usize,
}

impl<const N: usize> Default for PlainPool<N> {
    fn default() -> Self {
        Self { slots: [PlainParticle::default(); N], dropped: 0 }
    }
}

#[expect(missing_docs, reason = "as in ParticlePool")]
impl<const N: usize> PlainPool<N> {
    pub fn spawn_burst(
        &mut self,
        rng: &mut LcgRng,
        center: (i16, i16),
        color: (u8, u8, u8),
        count: usize,
        velocity_range: i16,
        ttl: u8,
    ) {
        self.fill(center, color, count, ttl, || {
            (rng.signed(velocity_range), rng.signed(velocity_range))
        });
    }

    pub fn spawn(
        &mut self,
        position: (i16, i16),
        velocity: (i16, i16),
        color: (u8, u8, u8),
        ttl: u8,
    ) {
        self.fill(position, color, 1, ttl, || velocity);
    }

    fn fill(
        &mut self,
        (x, y): (i16, i16),
        (r, g, b): (u8, u8, u8),
        count: usize,
        ttl: u8,
        mut velocity: impl FnMut() -> (i16, i16),
    ) {
        let mut wanted = if ttl == 0 { 0 } else { count };
        for slot in self.slots.iter_mut().filter(|slot| slot.ttl == 0).take(wanted) {
            let (vx, vy) = velocity();
            *slot =
                PlainParticle { x, y, vx, vy, x_frac: 0, y_frac: 0, r, g, b, ttl, spawn_ttl: ttl };
            wanted -= 1;
        }
        self.dropped = self.dropped.saturating_add(wanted);
    }

    pub fn update(&mut self, gravity: i16) {
        for p in self.slots.iter_mut().filter(|slot| slot.ttl != 0) {
            let x = i32::from(p.x_frac) + i32::from(p.vx);
            let y = i32::from(p.y_frac) + i32::from(p.vy);
            p.x = p.x.wrapping_add(x.div_euclid(16) as i16);
            p.y = p.y.wrapping_add(y.div_euclid(16) as i16);
            p.x_frac = x.rem_euclid(16) as u8;
            p.y_frac = y.rem_euclid(16) as u8;
            p.vy = p.vy.saturating_add(gravity);
            p.ttl -= 1;
        }
    }

    pub fn clear(&mut self) {
        self.slots.fill(PlainParticle::default());
    }

    pub fn render_into_frame<'f, const OT_N: usize>(
        &self,
        frame: &mut OtFrame<'f, OT_N>,
        rects: &mut PrimitiveArena<'f, RectFlat>,
        z: u8,
        shake: (i16, i16),
    ) -> usize {
        let mut written = 0;
        for rect in self.slots.iter().filter_map(|slot| slot.rect(shake)) {
            let Some(rect) = rects.push(rect) else { break };
            frame.add(z.into(), rect);
            written += 1;
        }
        written
    }

    pub fn live_count(&self) -> usize {
        self.slots.iter().filter(|slot| slot.ttl != 0).count()
    }
}
