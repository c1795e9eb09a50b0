//! Rotation: the editor gives a start and an end angle, where an effect has an angle and a spin.

use crate::import::{
    design::{Design, Mode, Varied},
    draft::Draft,
    numbers::{fixed_within, wrapped},
    report::Report,
    texture::Picture,
};

const FASTEST_SPIN: f32 = 3000.0;
const ANY_ANGLE: Varied = Varied { mean: 180.0, variance: 180.0 };

#[derive(Clone, Copy, Debug, Default)]
pub struct Turning {
    angle: Varied,
    spin: Varied,
}

impl Turning {
    pub fn new(design: &Design, life: f32, picture: &Picture, report: &mut Report) -> Self {
        let mut angle = design.rotation.start;
        let end = design.rotation.end.unwrap_or(angle);
        let facing = if let Mode::Gravity(mode) = design.mode { mode.facing } else { None };
        if facing.is_none() && (angle, end) == Default::default() {
            return Self::default();
        }
        if picture.is_round() {
            report.change("Rotation was left out, since the texture is round.");
            return Self::default();
        }
        let spin = Varied::new(end.mean - angle.mean, end.variance).widened(angle.variance);
        let spin = spin.times(1.0 / life);
        if let Some(more) = facing {
            angle = Varied { mean: design.angle.mean + more, ..design.angle };
            if angle.variance > 10.0 {
                report
                    .lose("rotationIsDir: angles vary as directions do, but not along with them.");
            }
        }
        let fastest = spin.mean.abs() + spin.variance;
        if fastest > FASTEST_SPIN {
            report.change(format!("Spin is held to {FASTEST_SPIN} degrees a second."));
        }
        if angle.variance >= 180.0 {
            angle = ANY_ANGLE;
        } else if fastest > 0.0 && fastest * life + 2.0 * angle.variance >= 270.0 {
            angle = ANY_ANGLE;
            report.change("Spinning particles start at any angle, which is far cheaper to draw.");
        } else {
            angle.mean = wrapped(angle.mean);
        }
        Self { angle, spin }
    }

    pub fn apply(&self, draft: &mut Draft) {
        let range =
            |it: Varied, most| (fixed_within(it.least(), most), fixed_within(it.most(), most));
        draft.base.angle = range(self.angle, 360.0);
        draft.base.spin = range(self.spin, FASTEST_SPIN);
    }
}
