//! Rings, discs, cones and cylinders.

use super::{
    super::{painter::Painter, pass::Pass},
    strip::{Frame, LIMIT},
};
use crate::{
    compile::looks,
    effect::Geometry,
    kernel::data::{Aside, LIFE_STEPS, Slot, Strip},
    math::{Angle, Color, Raw, scalar},
    stream::Reader,
};

/// A ring's [`DrawAside`](super::super::outfit::DrawAside).
pub fn ring<const D: usize>(
    painter: &mut Painter<'_, '_, D>,
    pass: &Pass<'_, D>,
    aside: &Aside,
    _: &Slot<D>,
) {
    let Reader { program, stream, .. } = pass.reader;
    let (Some(Geometry::Ring(ring)), Some(gte)) = (program.effect.geometry, pass.gte) else {
        return;
    };
    let [entry, life_left, _, age, turn, texel] = aside.words;

    // A ring is large and quick, so its lengths go smoothly from one step of life to the next.
    let greatest =
        scalar::mul_saturating(program.sizes.greatest, stream.pose.scale) >> painter.input_shift();
    let size = scalar::high(greatest << 8, ((entry >> 24) as i32 + 1) << 16);
    let place = life_left.min(0xFFFF) * (LIFE_STEPS as u32 - 1);
    let [later, earlier] = [0, 1]
        .map(|step| program.tables.looks.stages[((place >> 16) as usize + step) % LIFE_STEPS]);
    let [inner, outer, height] = [0, 10, 20].map(|bits| {
        let [from, to] = [later, earlier].map(|stage| (stage >> bits & 0x3FF) as i32);
        scalar::high(size << 6, (from << 16) + (to - from) * (place & 0xFFFF) as i32).min(LIMIT)
    });
    let tinted = |edge: Color| {
        if edge == Color::WHITE {
            entry & 0xFF_FFFF
        } else {
            looks::multiply(Color::from_word(entry), edge).word()
        }
    };
    let (colors, segments) =
        ([tinted(ring.edges.1), tinted(ring.edges.0)], u32::from(ring.segments).max(1));

    let (strip, right) = (&mut Strip::new(), stream.dress.style.far_texel & 0xFF);
    let (span, start) = (
        u32::from(ring.sprite_span).max(1),
        (turn >> 16).wrapping_add((age as i32).wrapping_mul((turn as i16).into()) as u32 >> 8),
    );
    // With 16 fractional bits each. A whole turn then ends exactly where it began.
    let (pace, u_pace) =
        (scalar::divide(1 << 30, segments) << 2, scalar::divide((right << 16) as i32, span) as u32);
    let (mut angle, mut u, mut left) = ((start << 16 | 0x8000) as i32, right << 16, 0);
    for index in 0..=segments as usize {
        let (sin, cos) = Angle((angle >> 16) as u16).sin_cos();
        let end = (u + 0x8000) >> 16 << 24;
        (u, left) = if left == 0 { (0, span - 1) } else { (u, left - 1) };
        let places = [
            [(cos * outer) >> 12, (sin * outer) >> 12, height],
            [(cos * inner) >> 12, (sin * inner) >> 12, 0],
        ];
        strip.put(index, places, [colors[0] | end, colors[1] | (u + 0x8000) >> 16 << 24]);
        (angle, u) = (angle.wrapping_add(pace), u + u_pace);
    }

    let axis = |column| painter.turned(gte, stream.pose.rotation.column(column));
    let axes = if D == 2 { [axis(0), axis(1), Raw::ZERO] } else { [axis(0), axis(2), -axis(1)] };
    painter.enter(gte, &Frame { origin: painter.seen(aside.points[0]), axes });
    painter.draw_strip((pass, gte), strip, texel);
    gte.load();
}
