//! The looks that are not stamped: streaks and quads, and any look that is sorted or fades with distance.

use super::{
    Spot, Spray, Tracks, loops,
    painter::{self, Dress, Painter},
};
use crate::{
    Angle, Blend, Look,
    math::scalar,
    render::{
        lens::Bounds,
        particle::{self, xy},
        trail,
    },
    stateless::{groups::Group, part::SPIN_HZ},
};

/// How many are projected at a time. A loop writes into one more.
const BATCH: usize = 32;

impl Spray {
    /// Whether a square is drawn whose corners are `first` and `first + across`. The halves of a pair borrow
    /// from each other, so left of zero this is a row out.
    #[inline(always)]
    pub(super) fn shows(&self, first: u32, across: u32) -> bool {
        let after_least = first.wrapping_add(across).wrapping_add(self.bounds[0]);
        (after_least | self.bounds[1].wrapping_sub(first)) & 0x8000_8000 == 0
    }

    #[inline(always)]
    pub(super) fn is_in_depth(&self, spot: &Spot) -> bool {
        spot.depth.wrapping_sub(self.depths[0]) <= self.depths[1]
    }

    /// The side of a rect or quad, in pixels.
    #[inline(always)]
    pub(super) fn side(&self, spot: &Spot) -> u32 {
        (spot.size >> self.size_shift).min(self.sides[1]).max(self.sides[0])
    }
}

impl Spot {
    #[inline(always)]
    fn pixel(&self) -> (i32, i32) {
        ((self.xy as i16).into(), self.xy as i32 >> 16)
    }

    /// The pixel that is so many up and to the left.
    #[inline(always)]
    pub(super) fn less(&self, pixels: u32) -> u32 {
        (self.xy ^ 0x8000).wrapping_sub(pixels * 0x1_0001) ^ 0x8000
    }
}

#[inline(never)]
pub(super) fn draw(
    painter: &mut Painter<'_, '_, '_>,
    group: &Group<'_>,
    dress: &Dress,
    mut tracks: Tracks<'_>,
    mut number: usize,
) {
    let (gte, look, spray) = (painter.scene.gte, painter.part.looks.style.look, painter.spray);
    let (mut heads, mut tails) =
        (loops::Spots::<{ BATCH + 1 }>::new(), loops::Spots::<{ BATCH + 1 }>::new());
    let mut earlier = spray;
    if let Look::Streak(seconds) = look {
        // It reaches back no further than the group's last birth.
        let born = if group.flows { painter.part.births.spread().min(group.age) } else { 0 };
        let is_near = painter.aim(group, (group.age - seconds.to_bits()).max(born));
        let aimed = core::mem::replace(&mut painter.spray, spray);
        earlier = if is_near { aimed } else { spray };
    }
    while tracks.count != 0 && !painter.sink.is_full() {
        let batch = tracks.take(BATCH);
        let heads = heads.project(gte, &spray, batch);
        let pen = Pen { painter, dress };
        match look {
            Look::Streak(_) => pen.streaks(heads, tails.project(gte, &earlier, batch)),
            Look::Quad(_) => {
                pen.quads(heads, group.random.wrapping_add(number as u32), batch.stride)
            }
            Look::Rect => pen.rects(heads),
            _ => pen.fixed(heads),
        }
        number += batch.count * batch.stride;
    }
    painter.drawn.dropped += tracks.count;
}

struct Pen<'r, 'p, 's, 't> {
    painter: &'r mut Painter<'p, 's, 't>,
    dress: &'r Dress,
}

impl Pen<'_, '_, '_, '_> {
    /// Adds what `primitive` makes of each spot that is within the depths, given its place in the batch and
    /// its command word.
    #[inline(always)]
    fn each<const N: usize>(
        self,
        spots: &[Spot],
        mut primitive: impl FnMut(usize, &Spot, u32) -> Option<([u32; N], usize)>,
    ) {
        let Painter { scene, part, sink, drawn, spray, mode, .. } = self.painter;
        let (depth, bias, mode, spray) =
            (scene.lens.depth, part.looks.style.depth_bias, *mode, *spray);
        let (sorted, mut shown, mut dropped) = (scene.moment.sorted && !scene.is_flat, 0, 0);
        for (index, spot) in spots.iter().enumerate().filter(|(_, spot)| spray.is_in_depth(spot)) {
            let (z, mut command) = (spot.depth as i32, spray.command);
            if z > depth.fade_from {
                command = command & 0xFF00_0000 | particle::faded(command, z, &depth);
            }
            let Some((words, length)) = primitive(index, spot, command) else { continue };
            if sorted {
                sink.add::<3>(bias + (z >> depth.slot_shift), mode, &words[..length]);
            } else {
                sink.add::<2>(self.dress.slot, mode, &words[..length]);
            }
            if sink.is_full() {
                dropped = spots.len() - index;
                break;
            }
            shown += 1;
        }
        drawn.drawn += shown;
        drawn.dropped += dropped;
        drawn.culled += spots.len() - shown - dropped;
    }

    #[inline(never)]
    fn fixed(self, spots: &[Spot]) {
        let (spray, length) =
            (self.painter.spray, usize::from(self.painter.part.looks.style.words).clamp(2, 4));
        self.each(spots, |_, spot, command| {
            spray.shows(spot.xy, 0).then_some(([command, spot.xy, spray.texel, spray.size], length))
        });
    }

    #[inline(never)]
    fn rects(self, spots: &[Spot]) {
        let spray = self.painter.spray;
        self.each(spots, |_, spot, command| {
            let side = spray.side(spot);
            let (corner, size) = (spot.less(side / 2), side * 0x1_0001);
            spray.shows(corner, size).then_some(([command, corner, size], 3))
        });
    }

    #[inline(never)]
    fn quads(self, spots: &[Spot], seed: u32, stride: usize) {
        let (spray, part, Dress { age, life_step, .. }) =
            (self.painter.spray, self.painter.part, *self.dress);
        let Look::Quad(sprite) = part.looks.style.look else { return };
        let shared =
            (!sprite.frames.is_random()).then(|| painter::texel(part, sprite, 0, life_step, age));
        let ticks = age * SPIN_HZ as i32;
        self.each(spots, |index, spot, command| {
            // Turned, it reaches under three quarters of its side from its middle.
            let side = spray.side(spot);
            let reach = side * 3 / 4 + 1;
            if !spray.shows(spot.less(reach), reach * 0x2_0002) {
                return None;
            }
            let seed =
                (seed.wrapping_add((index * stride) as u32).wrapping_mul(0x9E37_79B9) >> 16) as u16;
            let [spin, start] = part.looks.turning.variant(seed);
            let angle =
                Angle((i32::from(start) + scalar::high(i32::from(spin) << 16, ticks)) as u16);
            let texel =
                shared.unwrap_or_else(|| painter::texel(part, sprite, seed, life_step, age));
            Some((
                particle::quad(&part.looks.style, command, spot.pixel(), side as i32, angle, texel),
                9,
            ))
        });
    }

    #[inline(never)]
    fn streaks(self, heads: &[Spot], tails: &[Spot]) {
        let (spray, bounds) = (self.painter.spray, self.painter.scene.lens.bounds);
        let (blend, wraps): (Blend, _) =
            (self.painter.part.looks.style.blend, spray.masks != [0xFFFF; 3]);
        let is_reachable = |(x, y)| Bounds::REACHABLE.sides(x, y) == 0;
        self.each(heads, |index, head, command| {
            let is_joined = |tail: &&Spot| {
                spray.is_in_depth(tail)
                    && is_reachable(tail.pixel())
                    && !(wraps && has_wrapped(&spray, head, tail))
            };
            let ((x, y), (to_x, to_y)) =
                (head.pixel(), tails.get(index).filter(is_joined).unwrap_or(head).pixel());
            let shows = is_reachable((x, y)) && bounds.sides(x, y) & bounds.sides(to_x, to_y) == 0;
            shows.then(|| trail::streak(blend, command, head.xy, xy(to_x, to_y)))
        });
    }
}

/// Whether the two ends of a streak are at opposite sides of the box.
#[inline(always)]
fn has_wrapped(spray: &Spray, head: &Spot, tail: &Spot) -> bool {
    let parts = |&Spot { input: [xy, z], .. }: &Spot| [xy & 0xFFFF, xy >> 16, z];
    let (head, tail) = (parts(head), parts(tail));
    (0..3).any(|axis| {
        spray.masks[axis] != 0xFFFF && head[axis].abs_diff(tail[axis]) > spray.masks[axis] / 2
    })
}
