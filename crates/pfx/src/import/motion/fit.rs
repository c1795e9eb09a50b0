//! Finding the forces whose paths come nearest to the editor's.

use crate::import::numbers::HZ;
use glam::Vec2;

pub const TICK: f32 = 1.0 / HZ;

/// The forces that an imported effect can have.
#[derive(Clone, Copy, Debug, Default)]
pub struct Forces {
    pub gravity: Vec2,
    pub drag: f32,
    /// A steady pull to the emitter.
    pub inward: f32,
    /// A vortex at its strongest: outward in x, and clockwise in y.
    pub swirl: Vec2,
    /// The distance at which it is that strong.
    pub reach: f32,
}

impl Forces {
    /// What a tick's drag divides a step by, and the step for a speed of one. Both are the engine's.
    pub fn damping(&self) -> (f32, f32) {
        let h = self.drag * TICK;
        (h.exp(), if h > 0.0 { TICK * h.exp_m1() / h } else { TICK })
    }

    /// A particle's place after each tick.
    pub fn path(&self, mut position: Vec2, velocity: Vec2) -> impl Iterator<Item = Vec2> {
        let (loss, per_speed) = self.damping();
        let mut step = velocity * per_speed;
        std::iter::repeat_with(move || {
            let (out, distance) = (position.normalize_or_zero(), position.length());
            let mut force = self.gravity - out * self.inward;
            if self.swirl != Vec2::ZERO {
                force +=
                    out.rotate(self.swirl) * (distance / self.reach).min(self.reach / distance);
            }
            step = (step + force * per_speed * TICK) / loss;
            position += step;
            position
        })
    }
}

/// How far a path strays from the `true_path`, as a sum of squares.
///
/// Being early or late round an orbit counts for less with each turn: it does not change the look,
/// and as a plain distance it would be least for a particle that stayed in the middle.
pub fn straying(true_path: &[Vec2], path: impl Iterator<Item = Vec2>) -> f32 {
    let turn = |from: Vec2, to: Vec2| from.perp_dot(to).atan2(from.dot(to));
    let (mut sum, mut turned, mut lag) = (0.0, 0.0f32, 0.0);
    let mut before = None;
    for (&wanted, got) in true_path.iter().zip(path) {
        match before.replace((wanted, got)) {
            None => lag = turn(got, wanted),
            Some((wanted_before, got_before)) => {
                let wanted_turn = turn(wanted_before, wanted);
                turned += wanted_turn.abs();
                lag += wanted_turn - turn(got_before, got);
            }
        }
        let radius = wanted.length();
        sum += (radius - got.length()).powi(2) + (radius * lag / (1.0 + turned)).powi(2);
    }
    sum
}

/// Whether a fit that has one force, and strays by `cheap`, will do in place of one that has two. It
/// pays for nearly half as many particles again.
pub fn will_do<'a>(cheap: f32, dear: f32, true_places: impl Iterator<Item = &'a Vec2>) -> bool {
    let size: f32 = true_places.map(|place| place.length_squared()).sum();
    cheap <= 1.5 * dear || cheap <= 0.06f32.powi(2) * size
}

/// The values for which `error` is least, and that error, by Hooke and Jeeves' pattern search. Each of
/// the `unknowns` is a first guess and a first step from it.
pub fn minimise<const N: usize>(
    unknowns: [(f32, f32); N],
    error: impl Fn([f32; N]) -> f32,
) -> ([f32; N], f32) {
    let (mut best, mut steps) = (unknowns.map(|it| it.0), unknowns.map(|it| it.1));
    let mut least = error(best);
    let mut attempt = |best: &mut [f32; N], trial| {
        let found = error(trial);
        let is_better = found < least;
        if is_better {
            (*best, least) = (trial, found);
        }
        is_better
    };
    for _ in 0..60 {
        let before = best;
        for (index, step) in steps.iter_mut().enumerate().filter(|(_, step)| **step != 0.0) {
            let moved = [*step, -*step].into_iter().any(|change| {
                let mut trial = best;
                trial[index] += change;
                attempt(&mut best, trial)
            });
            *step *= if moved { 1.3 } else { 0.6 };
        }
        let onward = std::array::from_fn(|index| 2.0 * best[index] - before[index]);
        attempt(&mut best, onward);
    }
    (best, least)
}
