//! How particles differ in color. The editor varies each channel apart, where an effect picks from
//! the line between two colors.

use super::{ink::Ink, ramp};
use crate::import::report::Report;
use glam::Vec3;

/// The corners of the color cube that are not grey, as steps from its middle.
const HUES: [[f32; 3]; 6] =
    [[1., -1., -1.], [1., 1., -1.], [-1., 1., -1.], [-1., 1., 1.], [-1., -1., 1.], [1., -1., 1.]];

#[derive(Clone, Debug)]
pub struct Variety {
    /// The two ends of the effect's color range.
    pub ends: [Vec3; 2],
    /// What each frame of the texture is tinted by. Particles pick one at random.
    pub frames: Vec<Vec3>,
    /// The mean of an end times a frame.
    pub mean: Vec3,
}

impl Variety {
    /// `weight` says how much each place in life shows.
    pub fn new(ink: &Ink, weight: impl Fn(f32) -> f32, report: &mut Report) -> Self {
        let each =
            |value: &dyn Fn(&ramp::Ramp) -> f32| Vec3::from(ink.channels.each_ref().map(value));
        let dimming = if ink.fades() { ink.alpha.relative_reach(&weight) } else { 0.0 };
        let mut tinting = each(&|channel| channel.relative_reach(&weight));
        if !ink.keeps_color() {
            tinting = Vec3::ZERO;
        }

        let level = each(&|channel| ramp::over_life(&weight, |life| channel.mean(life)));
        let seen = tinting * level / level.max_element().max(1e-6);
        let mut order = [0, 1, 2];
        order.sort_by(|&a, &b| seen[b].total_cmp(&seen[a]));
        let second = order[1];
        let mut frames = vec![Vec3::ONE];
        let mut mean = Vec3::ONE;
        if seen[second] > 0.3 {
            let step = 0.65 * tinting;
            frames = HUES.map(|hue| (1.0 + step * Vec3::from(hue)) / (1.0 + step)).into();
            (mean, tinting) = (1.0 / (1.0 + step), Vec3::ZERO);
            report.change("Color variance became six tinted frames.");
        } else if seen[second] > 0.05 {
            // Two channels that rose together would vary only the brightness.
            tinting[second] *= -1.0;
            report.change("Color variance became a range between two colors.");
        }
        let ends = [-1.0, 1.0].map(|side| (1.0 + side * tinting) * (1.0 + side * dimming));
        let most = ends[0].max(ends[1]);
        let ends = ends.map(|end| end / most);
        Self { ends, frames, mean: mean * (ends[0] + ends[1]) / 2.0 }
    }
}
