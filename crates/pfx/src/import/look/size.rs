//! Size: the editor draws a start and an end apart, where an effect has one range and one curve.

use super::ramp::{self, Ramp};
use crate::import::{
    design::{Change, Varied},
    draft::Draft,
    numbers::fixed,
};

/// The widest quad, in pixels.
pub const WIDEST: f32 = 255.0;

#[derive(Clone, Copy, Debug)]
pub struct Size {
    ramp: Ramp,
    /// What each particle multiplies the curve by.
    pub variety: Varied,
    /// The share of the editor's size that the quad has.
    pub span: f32,
}

impl Size {
    pub fn new(change: Change) -> Self {
        let ramp = Ramp::new(change, f32::MAX);
        let variety = Varied::new(1.0, ramp.relative_reach(|life| ramp.mean(life)));
        Self { ramp, variety, span: 1.0 }
    }

    /// The side of a middling particle, set so that together they cover the area that they should.
    pub fn at(&self, life: f32) -> f32 {
        let square = self.ramp.mean(life).powi(2) + self.ramp.reach(life).powi(2) / 3.0;
        self.span * (square / (1.0 + self.variety.variance.powi(2) / 3.0)).sqrt()
    }

    pub fn greatest(&self) -> f32 {
        self.at(0.0).max(self.at(1.0)) * self.variety.most()
    }

    /// `shrink` gives a further factor for each place in life.
    pub fn apply(&self, scale: f32, shrink: impl Fn(f32) -> f32, draft: &mut Draft) {
        let sides = ramp::keys(5).map(|life| self.at(life) * shrink(life));
        let peak = sides.clone().fold(f32::MIN_POSITIVE, f32::max);
        let range = self.variety.times((peak * scale).min(WIDEST));
        let tenths = |side: f32| fixed((side * 10.0).round() / 10.0);
        draft.base.size = (tenths(range.least()), tenths(range.most()));
        let curve = ramp::fewest(sides.map(|side| [side / peak]).collect(), 0.03);
        if curve.len() > 1 {
            draft.size_over_life = curve.into_iter().map(|[factor]| fixed(factor)).collect();
        }
    }
}
