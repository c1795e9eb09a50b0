//! Setting the GTE up for a stream's geometry.

use super::super::{
    cut::{FLAT_DEPTH, FLAT_FOCAL},
    painter::Painter,
    pass::Pass,
};
use crate::{
    gte::{Axes, Framing, Gte, Mixer, Transform, VectorUnit},
    kernel::data::BIAS,
    math::{Raw, Rotation},
};

/// Looks straight at a 2D picture.
static FLAT: Transform = Transform {
    rotation: Rotation([[4096, 0, 0], [0, 4096, 0], [0; 3]]),
    focal: FLAT_FOCAL as u16,
    framing: Framing {
        translation: [-BIAS, -BIAS, FLAT_DEPTH],
        center: [0; 2],
        size_factor: 0,
        size_offset: 0,
    },
};

/// Runs `work` with a pass that has the GTE, in 2D too.
#[inline(always)]
pub fn with_gte<const D: usize>(pass: &Pass<'_, D>, work: impl FnOnce(&Pass<'_, D>, &Gte<'_>)) {
    match pass.gte {
        Some(gte) if D == 3 => work(pass, gte),
        _ if D == 2 => VectorUnit::lend(|| {
            Gte::lend(&FLAT, |gte| work(&Pass { gte: Some(gte), ..*pass }, gte))
        }),
        _ => {}
    }
}

/// The [`DrawStream`](super::super::outfit::DrawStream) of geometry whose particles are each set aside.
pub fn singly<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>) {
    with_gte(pass, |pass, _| painter.drive(pass));
}

/// What gives a stream's axes in the camera's space, from those in the world.
pub type Orient = fn(&Gte<'_>, &mut Axes);

impl<const D: usize> Painter<'_, '_, D> {
    /// Runs a pass's kernel with the GTE turned to `axes`, once they have been turned by any `pose` and then oriented.
    #[inline(never)]
    pub(super) fn drive_turned(
        &mut self,
        pass: &Pass<'_, D>,
        (axes, pose): (&Axes, Option<&Rotation>),
        orient: Orient,
    ) {
        with_gte(pass, |pass, gte| {
            let mut axes = *axes;
            if let Some(pose) = pose {
                gte.turn(pose);
                gte.rotate_axes(&mut axes);
                gte.load();
            }
            orient(gte, &mut axes);
            Mixer::with(gte, |mixer| {
                gte.keep_view();
                gte.turn_to(&axes);
                self.drive(&Pass { own_axes: Some((mixer, &axes)), ..*pass });
            });
            gte.load();
        });
    }

    /// Where the particle that is aside has its middle, in the camera's space.
    #[inline(never)]
    pub(super) fn middle(&self, pass: &Pass<'_, D>) -> Raw<3> {
        pass.gte.inspect(|gte| gte.load());
        let middle = self.seen(self.canvas.aside.points[4]);
        pass.own_axes.inspect(|(mixer, axes)| mixer.gte().turn_to(axes));
        middle
    }
}

/// The [`Orient`] of what does not depend on the camera.
pub fn in_world(gte: &Gte<'_>, axes: &mut Axes) {
    gte.rotate_axes(axes);
}
