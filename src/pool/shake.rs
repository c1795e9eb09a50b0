//! Screen shake.

/// A screen shake that dies away. Pass its offset to the renderer, and add it to the scenery.
///
/// ```
/// let mut shake = psx_particles::ShakeState::new();
/// shake.trigger(8, 20);
/// shake.trigger(2, 5); // Weaker, so the first goes on.
/// assert_eq!(shake.amplitude(), 8);
/// for _ in 0..20 {
///     let (x, y) = shake.offset();
///     assert!(x.abs() <= 8 && y.abs() <= 8);
///     shake.tick();
/// }
/// assert_eq!(shake.offset(), (0, 0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct ShakeState {
    peak: u8,
    duration: u8,
    remaining: u8,
    phase: u8,
}

/// Directions in eighths. Each is far round from the last, so the picture jolts and does not sway,
/// and they sum to zero, so it does not lean.
const JOLTS: [(i8, i8); 8] =
    [(8, -3), (-8, -4), (4, 8), (3, -8), (-8, 3), (8, 4), (-4, -8), (-3, 8)];

impl ShakeState {
    /// At rest.
    pub const fn new() -> Self {
        Self { peak: 0, duration: 0, remaining: 0, phase: 0 }
    }

    /// Starts a shake of `amplitude` pixels that falls evenly to nothing over `ticks`.
    ///
    /// If the shake under way is stronger just now, nothing changes. Otherwise the new one takes
    /// over, and lasts at least as long as the old one had left.
    pub const fn trigger(&mut self, amplitude: u8, ticks: u8) {
        if ticks > 0 && amplitude > 0 && amplitude >= self.amplitude() {
            let duration = if ticks > self.remaining { ticks } else { self.remaining };
            (self.peak, self.duration, self.remaining) = (amplitude, duration, duration);
        }
    }

    /// Moves on by one tick, and returns the new [`offset`](Self::offset).
    pub const fn tick(&mut self) -> (i16, i16) {
        self.remaining = self.remaining.saturating_sub(1);
        self.phase = self.phase.wrapping_add(1);
        self.offset()
    }

    /// How far to move the picture now, in pixels. The greater part equals the amplitude.
    pub const fn offset(&self) -> (i16, i16) {
        let (x, y) = JOLTS[self.phase as usize % JOLTS.len()];
        let amplitude = self.amplitude() as i16;
        (x as i16 * amplitude / 8, y as i16 * amplitude / 8)
    }

    /// The strength now, in pixels, rounded up.
    pub const fn amplitude(&self) -> u8 {
        match self.duration {
            0 => 0,
            duration => (self.peak as u32 * self.remaining as u32).div_ceil(duration as u32) as u8,
        }
    }

    /// Whether the picture is still moving.
    pub const fn is_active(&self) -> bool {
        self.remaining > 0
    }
}
