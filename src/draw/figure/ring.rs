//! Rings, discs, cones and cylinders.

use super::{
    super::{
        cut::{FINE, FLAT_DEPTH},
        painter::Painter,
        pass::Pass,
    },
    stage::in_world,
    strip::RUNG,
};
use crate::{
    effect::Geometry,
    gte::Axes,
    kernel::data::{Band, RUNGS, Slot},
    math::scalar,
    stream::Reader,
};

/// It lies in the picture, or on the ground with its height upward.
static AXES: [Axes; 2] = [
    Axes::new([[4096, 0, 0], [0, 4096, 0], [0; 3]]),
    Axes::new([[4096, 0, 0], [0, 0, 4096], [0, -4096, 0]]),
];

/// The [`DrawStream`](super::super::outfit::DrawStream) of rings.
pub fn rings<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>) {
    let Reader { program, stream, .. } = pass.reader;
    let Some(Geometry::Ring(ring)) = program.effect.geometry else { return };
    let (segments, span) =
        (u32::from(ring.segments).clamp(1, RUNGS as u32 - 1), u32::from(ring.sprite_span));
    painter.canvas.band.write(Band {
        edges: [ring.edges.1.word(), ring.edges.0.word()],
        greatest: scalar::mul_saturating(program.sizes.greatest, stream.pose.scale)
            >> painter.input_shift(),
        turn: scalar::over(u32::MAX, segments),
        stride: scalar::over(stream.dress.style.far_texel << 24, span),
        span,
    });
    painter.canvas.strip.length = (segments + 1) * RUNG;
    let pose = stream.is_posed.then_some(&stream.pose.rotation);
    painter.drive_turned(pass, (&AXES[D - 2], pose), in_world);
}

/// A ring's [`DrawAside`](super::super::outfit::DrawAside).
pub fn ring<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>, _: &Slot<D>) {
    let Some(gte) = pass.gte else { return };
    let [x, y, z] = painter.canvas.aside.points[0];
    gte.shift(match painter.canvas.aside.words[0] {
        _ if D == 2 => [x, y, FLAT_DEPTH],
        0 => [x, y, z],
        _ => painter.middle(pass).map(|part| part >> FINE).0,
    });
    painter.draw_strip((pass, gte), 0);
}
