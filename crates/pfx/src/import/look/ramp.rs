//! The mean and scatter, over all particles, of a value that changes through life.

use crate::import::{
    design::{Change, Varied},
    numbers::middles,
};
use glam::FloatExt;

#[derive(Clone, Copy, Debug)]
pub struct Ramp {
    /// At birth and at death.
    means: [f32; 2],
    deviations: [f32; 2],
    is_constant: bool,
}

impl Ramp {
    /// The editors hold each particle's two ends to `0..=most`, which moves the mean.
    pub fn new(change: Change, most: f32) -> Self {
        let moments = |varied: Varied| {
            let values = middles(32).map(|share| varied.at(share).clamp(0.0, most));
            let mean = values.clone().sum::<f32>() / 32.0;
            (mean, (values.map(|value| (value - mean).powi(2)).sum::<f32>() / 32.0).sqrt())
        };
        let (start, end) = (moments(change.start), moments(change.end.unwrap_or(change.start)));
        Self {
            means: [start.0, end.0],
            deviations: [start.1, end.1],
            is_constant: change.end.is_none(),
        }
    }

    /// At `life`, from 0 to 1.
    pub fn mean(&self, life: f32) -> f32 {
        self.means[0].lerp(self.means[1], life)
    }

    /// How far an even range would reach either way, to have the scatter at `life`.
    pub fn reach(&self, life: f32) -> f32 {
        let [start, end] = self.deviations;
        3f32.sqrt()
            * if self.is_constant { start } else { (start * (1.0 - life)).hypot(end * life) }
    }

    /// The one reach, as a share of the mean, that best stands for the whole of life.
    pub fn relative_reach(&self, weight: impl Fn(f32) -> f32) -> f32 {
        (over_life(&weight, |life| self.reach(life))
            / over_life(&weight, |life| self.mean(life)).max(1e-6))
        .min(1.0)
    }
}

/// The mean of `value` through life, by `weight`.
pub fn over_life(weight: impl Fn(f32) -> f32, value: impl Fn(f32) -> f32) -> f32 {
    let total: f32 = middles(16).map(&weight).sum();
    middles(16).map(|life| weight(life) * value(life)).sum::<f32>() / total.max(f32::MIN_POSITIVE)
}

/// The places in life of `count` evenly spaced keys.
pub fn keys(count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |key| key as f32 / (count - 1) as f32)
}

/// As few of these evenly spaced keys as give the same curve: one, the two ends, or all.
pub fn fewest<const N: usize>(values: Vec<[f32; N]>, tolerance: f32) -> Vec<[f32; N]> {
    let (first, last) = (values[0], values[values.len() - 1]);
    let follows = |end: [f32; N]| {
        keys(values.len()).zip(&values).all(|(life, value)| {
            (0..N).all(|part| (first[part].lerp(end[part], life) - value[part]).abs() <= tolerance)
        })
    };
    match (follows(first), follows(last)) {
        (true, _) => vec![first],
        (_, true) => vec![first, last],
        _ => values,
    }
}
