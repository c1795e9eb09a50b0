//! Beams and lightning.

use super::{
    super::{
        cut::{self, FINE},
        painter::Painter,
        pass::Pass,
    },
    strip::RUNG,
};
use crate::{
    effect::Geometry,
    gte::Axes,
    kernel::data::{RUNGS, Rung, Rungs, Slot},
    math::{LcgRng, Raw, mix, scalar},
    stream::Reader,
};
use core::ops::Range;

/// No part of a place in a strip may be greater.
const LIMIT: i32 = 0x7FFF;

/// A path along the x axis of its frame, in the GTE's units.
#[derive(Clone, Copy)]
struct Bolt {
    /// Where it has got to, with 8 fractional bits in x; and its half width.
    joint: [i32; 3],
    half: i32,
    /// What x, y and that change by in each segment.
    pace: [i32; 3],
    /// How far it is from its straight line.
    strayed: [i32; 2],
    jitter: i32,
    colors: [u32; 2],
}

impl Bolt {
    #[inline(always)]
    fn rung(&self) -> Rung {
        let ([x, y, z], [dy, dz], half) = (self.joint, self.strayed, self.half << 16);
        let (middle, z) = ((x >> 8).min(LIMIT) + ((y + dy) << 16), z + dz);
        let places =
            [middle.wrapping_add(half), middle.wrapping_sub(half), (z << 16).wrapping_add(z)];
        Rung { places: places.map(|word| word as u32), colors: self.colors }
    }

    /// Goes on by a segment for each of these rungs.
    #[inline(never)]
    fn lay(&mut self, rungs: &mut Rungs, range: Range<usize>, dice: &mut LcgRng) {
        let (mut bolt, mut own_dice) = (*self, *dice);
        for rung in rungs.get_mut(range).unwrap_or_default() {
            let ([x, y, _], [dx, dy, thinning]) = (&mut bolt.joint, bolt.pace);
            (*x, *y, bolt.half) = (*x + dx, *y + dy, bolt.half - thinning);
            if bolt.jitter != 0 {
                // It strays half as far from its line as it had, and some more.
                let bits = own_dice.next() as i32;
                let [y, z] = [bits, bits << 8].map(|share| scalar::high(bolt.jitter, share));
                bolt.strayed = [(bolt.strayed[0] >> 1) + y, (bolt.strayed[1] >> 1) + z];
            }
            rung.write(bolt.rung());
        }
        (self.joint, self.strayed, *dice) = (bolt.joint, bolt.strayed, own_dice);
    }
}

/// A beam's [`DrawAside`](super::super::outfit::DrawAside).
pub fn beam<const D: usize>(painter: &mut Painter<'_, '_, D>, pass: &Pass<'_, D>, _: &Slot<D>) {
    let Reader { program, stream, clock, .. } = pass.reader;
    let (Some(Geometry::Beam(beam)), Some(gte)) = (program.effect.geometry, pass.gte) else {
        return;
    };
    let [entry, seed, age, texel, ..] = painter.canvas.aside.words;
    let (from, to) =
        (painter.seen(painter.canvas.aside.points[0]), painter.seen(painter.input(stream.target)));
    let (length, [across, along]) = cut::facing_camera::<D>(from, to);
    let axes = [along, across, if D == 2 { Raw::ZERO } else { cut::cross(along, across) }];
    gte.turn_to(&Axes(axes.map(|axis| Axes::packed(axis.map(|part| part >> 4).0))));
    gte.shift(from.map(|part| part >> FINE).0);

    let in_units = |length: i32| {
        let length = if stream.is_posed {
            scalar::mul_saturating(length, stream.pose.scale)
        } else {
            length
        };
        (length >> painter.input_shift()).min(LIMIT / 4)
    };
    let (half, jitter) = (
        (in_units(program.sizes.greatest) * ((entry >> 24) as i32 + 1)) >> 9,
        in_units(beam.jitter.to_bits()),
    );
    let epoch = scalar::over(age * u32::from(beam.flicker), clock.hz);
    let dice = &mut LcgRng::new(mix(seed & 0xFFFF, epoch));

    // The GPU cannot repeat a texture within a quad. So to scroll, the joints slide, and each end has part of a segment.
    let (segments, pace) = (
        usize::from(beam.segments).clamp(1, RUNGS - 2),
        scalar::divide(beam.scroll.to_bits(), clock.hz),
    );
    let slid = (pace
        .wrapping_mul(stream.time(clock) as i32)
        .wrapping_sub(((pace >> 4) * painter.canvas.back) >> 4))
        >> 8
        & 0xFF;
    let (length, color, right) =
        ((length >> FINE).min(LIMIT) << 8, entry & 0xFF_FFFF, stream.dress.style.far_texel & 0xFF);
    let (step, joints) =
        (scalar::over(length as u32, segments as u32) as i32, segments - usize::from(slid == 0));
    let cut_u = (right * (256 - slid as u32)) >> 8 << 24;
    let start = Bolt {
        joint: [0; 3],
        half,
        pace: [step, 0, 0],
        strayed: [0; 2],
        jitter,
        colors: [color | cut_u, color | if slid == 0 { 0 } else { cut_u }],
    };
    let behind = if slid == 0 { 0 } else { (((step >> 4) * slid) >> 4) - step };
    let mut bolt = Bolt { joint: [behind, 0, 0], colors: [color | right << 24, color], ..start };

    let (rungs, mut forks, mut laid) = (&mut *painter.rungs, heapless::Vec::<_, 4>::new(), 1);
    rungs[0].write(start.rung());
    let mut next = 3;
    while forks.len() < usize::from(beam.forks) && next <= joints + 1 {
        bolt.lay(rungs, laid..next, dice);
        if forks.push([bolt.joint[0], bolt.strayed[0], bolt.strayed[1]]).is_err() {
            break;
        }
        (laid, next) = (next, next + 1 + segments / 8);
    }
    bolt.lay(rungs, laid..joints + 1, dice);
    rungs[(joints + 1) % RUNGS].write(Bolt { joint: [length, 0, 0], ..start }.rung());
    (painter.canvas.strip.length, painter.canvas.strip.texel) = ((joints as u32 + 2) * RUNG, texel);
    painter.draw_strip((pass, gte), 0);

    let count = segments.div_ceil(3);
    for joint in forks {
        let (lean, most) =
            (dice.next() as i32 >> 24, scalar::over(LIMIT as u32 / 4, count as u32) as i32);
        let aside = ((step >> 8) * (lean / 2 + (lean >> 31 | 1) * 48)) >> 7;
        let pace =
            [step, aside.min(most).max(-most), scalar::over(half as u32, count as u32) as i32];
        bolt = Bolt { joint, pace, strayed: [0; 2], ..bolt };
        painter.rungs[0].write(bolt.rung());
        bolt.lay(painter.rungs, 1..count + 1, dice);
        painter.canvas.strip.length = (count as u32 + 1) * RUNG;
        painter.draw_strip((pass, gte), 0);
    }
    gte.load();
}
