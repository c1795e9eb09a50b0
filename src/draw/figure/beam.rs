//! Beams and lightning.

use super::{
    super::{
        cut::{self, FINE},
        painter::Painter,
        pass::Pass,
    },
    strip::{Frame, LIMIT},
};
use crate::{
    effect::Geometry,
    kernel::data::{Aside, RUNGS, Slot, Strip},
    math::{LcgRng, Raw, mix, scalar},
    stream::Reader,
};

/// A path along the x axis of its frame, in the GTE's units.
struct Bolt {
    /// Where it has got to, and how far it is from there to its straight line.
    joint: [i32; 3],
    strayed: [i32; 2],
    jitter: i32,
    dice: LcgRng,
}

impl Bolt {
    /// Strays afresh, half as far from its line as it was and some more.
    #[inline(always)]
    fn stray(&mut self) {
        let bits = self.dice.next() as i32;
        let [y, z] = [bits >> 24, bits << 8 >> 24].map(|share| (share * self.jitter) >> 8);
        self.strayed = [self.strayed[0] / 2 + y, self.strayed[1] / 2 + z];
    }

    #[inline(always)]
    fn rung(&self, half: i32) -> [[i32; 3]; 2] {
        let ([x, y, z], [dy, dz]) = (self.joint, self.strayed);
        [[x, y + dy + half, z + dz], [x, y + dy - half, z + dz]]
    }
}

/// A beam's [`DrawAside`](super::super::outfit::DrawAside).
pub fn beam<const D: usize>(
    painter: &mut Painter<'_, '_, D>,
    pass: &Pass<'_, D>,
    aside: &Aside,
    _: &Slot<D>,
) {
    let Reader { program, stream, clock, .. } = pass.reader;
    let (Some(Geometry::Beam(beam)), Some(gte)) = (program.effect.geometry, pass.gte) else {
        return;
    };
    let [entry, _, seed, age, _, texel] = aside.words;
    let (from, to) = (painter.seen(aside.points[0]), painter.seen(painter.input(stream.target)));
    let [across, along] = cut::facing_camera::<D>(from, to);
    let length = ((to - from).dot(along) >> FINE).min(LIMIT);
    painter.enter(
        gte,
        &Frame {
            origin: from,
            axes: [along, across, if D == 2 { Raw::ZERO } else { along.cross(across) }],
        },
    );

    let in_units = |length: i32| {
        (scalar::mul_saturating(length, stream.pose.scale) >> painter.input_shift()).min(LIMIT / 4)
    };
    let (half, jitter) = (
        (in_units(program.sizes.greatest) * ((entry >> 24) as i32 + 1)) >> 9,
        in_units(beam.jitter.to_bits()),
    );
    let epoch = (age >> 8) * u32::from(beam.flicker) / clock.hz.max(1);
    let mut bolt = Bolt {
        joint: [0; 3],
        strayed: [0; 2],
        jitter,
        dice: LcgRng::new(mix(seed & 0xFFFF, epoch)),
    };

    // The GPU cannot repeat a texture within a quad. So to scroll, the joints slide, and each end has part of a segment.
    let (segments, pace) = (
        usize::from(beam.segments).clamp(1, RUNGS - 2),
        scalar::divide(beam.scroll.to_bits(), clock.hz),
    );
    let slid = (pace.wrapping_mul(clock.ticks as i32) - (((pace >> 4) * painter.canvas.back) >> 4))
        >> 8
        & 0xFF;
    let (color, right, step) = (
        entry & 0xFF_FFFF,
        stream.dress.style.far_texel & 0xFF,
        scalar::divide(length << 8, segments as u32),
    );
    let (strip, cut_u, joints) = (
        &mut Strip::new(),
        (right * (256 - slid as u32)) >> 8 << 24,
        segments - usize::from(slid == 0),
    );
    let (mut x, mut forks) =
        (if slid == 0 { step } else { ((step >> 4) * slid) >> 4 }, [[0; 3]; 4]);
    let (mut next_fork, mut wait) = (0, 1);
    strip.put(0, bolt.rung(half), [color, color | if slid == 0 { 0 } else { cut_u }]);
    for index in 1..=joints {
        (bolt.joint[0], x) = (x >> 8, x + step);
        bolt.stray();
        strip.put(index, bolt.rung(half), [color | right << 24, color]);
        if wait == 0 && next_fork < usize::from(beam.forks) {
            (forks[next_fork % 4], next_fork, wait) =
                (bolt.rung(0)[0], next_fork + 1, 1 + segments / 8);
        }
        wait = wait.saturating_sub(1);
    }
    strip.put(joints + 1, [[length, half, 0], [length, -half, 0]], [color | cut_u, color]);
    painter.draw_strip((pass, gte), strip, texel);

    let count = segments.div_ceil(3);
    for &joint in forks.iter().take(next_fork) {
        let (lean, thinning) = (bolt.dice.next() as i32 >> 24, scalar::divide(half, count as u32));
        let (aside, mut half) = (((step >> 8) * (lean / 2 + (lean >> 31 | 1) * 48)) >> 7, half);
        (bolt.joint, bolt.strayed) = (joint, [0; 2]);
        for index in 0..=count {
            strip.put(index, bolt.rung(half), [color | right << 24, color]);
            let [x, y, z] = bolt.joint;
            (bolt.joint, half) = (
                [(x + (step >> 8)).min(LIMIT), (y + aside).clamp(-LIMIT / 4, LIMIT / 4), z],
                half - thinning,
            );
            bolt.stray();
        }
        painter.draw_strip((pass, gte), strip, texel);
    }
    gte.load();
}
