//! The looks that are not stamped: quads, and any look that is sorted or fades with distance.

use super::{
    Canvas, Spot, Spray, loops,
    painter::{self, Painter, Shot},
    thinning,
};
use crate::{
    Angle, Look,
    gpu::{Link, entry_of},
    render::{
        lens::{Bounds, Depth},
        particle, trail,
    },
    stateless::{
        groups::GOLDEN,
        part::{Axis, SPIN_HZ},
    },
};

/// How many are projected at a time. A loop writes into one more.
const AT_ONCE: usize = 64;

impl Spray {
    /// A bit for each side of the view that a square is beyond, whose corners are `first` and
    /// `first + across`. The halves of a pair borrow from each other, so left of zero this is a row out.
    #[inline(always)]
    pub(super) fn beyond(&self, first: u32, across: u32) -> u32 {
        let after_least = first.wrapping_add(across).wrapping_add(self.bounds[0]);
        after_least & 0x8000_8000 | (self.bounds[1].wrapping_sub(first) & 0x8000_8000) >> 1
    }

    #[inline(always)]
    pub(super) fn shows(&self, first: u32, across: u32) -> bool {
        self.beyond(first, across) == 0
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

    /// Whether the GTE's range has cut it short, so that it says nothing of where the particle is.
    #[inline(always)]
    fn is_saturated(&self) -> bool {
        Bounds::REACHABLE.sides(self.pixel().0, self.pixel().1) != 0
    }

    /// The pixel that is so many up and to the left.
    #[inline(always)]
    pub(super) fn less(&self, pixels: u32) -> u32 {
        (self.xy ^ 0x8000).wrapping_sub(pixels * 0x1_0001) ^ 0x8000
    }
}

/// `axes` and `spread` are those of the shots' batch, counted from the painter's origin.
#[inline(never)]
pub(super) fn draw(
    painter: &mut Painter<'_, '_>,
    shots: &[Shot<'_>],
    axes: &[Axis; 3],
    spread: i32,
) {
    let (gte, look) = (painter.scene.gte, painter.part.looks.style.look);
    let (mut heads, mut tails) =
        (loops::Spots::<{ AT_ONCE + 1 }>::new(), loops::Spots::<{ AT_ONCE + 1 }>::new());
    for shot @ Shot { pose, group, .. } in shots {
        let earlier = painter.tail(shot, axes, spread);
        for (mut number, mut tracks) in thinning::runs(group, shot.dead, painter.share) {
            while tracks.count != 0 && painter.drawn.dropped == 0 {
                let some = tracks.take(AT_ONCE);
                let heads = heads.project(gte, &painter.spray, pose, some);
                match look {
                    Look::Streak(_) => {
                        let tails = tails.project(gte, &painter.spray, &earlier, some);
                        Pen { painter, shot }.streaks(heads, tails);
                    }
                    Look::Quad(_) => {
                        Pen { painter, shot }.quads(heads, number as u32, some.stride as u32)
                    }
                    Look::Rect => Pen { painter, shot }.rects(heads),
                    Look::Dot => Pen { painter, shot }.fixed::<2>(heads),
                    _ => Pen { painter, shot }.fixed::<4>(heads),
                }
                number += some.count * some.stride;
            }
            painter.drawn.dropped += tracks.count;
        }
    }
}

struct Pen<'r, 'p, 't> {
    painter: &'r mut Painter<'p, 't>,
    shot: &'r Shot<'r>,
}

impl Pen<'_, '_, '_> {
    /// Adds what `primitive` makes of each spot that is within the depths, given its place among them and
    /// its command word.
    ///
    /// Each node sets its own mode and puts back the game's, which is far quicker than finding out whether
    /// its neighbour in the slot has done so.
    #[inline(always)]
    fn each<const N: usize>(
        self,
        spots: &[Spot],
        mut primitive: impl FnMut(usize, &Spot, u32) -> Option<([u32; N], usize)>,
    ) {
        let (Painter { scene, part, canvas, drawn, spray, modes, .. }, shot) =
            (self.painter, self.shot);
        let (depth, [near, depths], command) = (&scene.lens.depth, spray.depths, shot.pose.command);
        let clear =
            (depth.fade_from as u32).checked_sub(near).map_or(0, |clear| clear.min(depths) + 1);
        let command_at = move |z: u32| match z.wrapping_sub(near) {
            beyond if beyond < clear => Some(command),
            beyond => (beyond <= depths).then(|| faded(command, z, depth)),
        };
        let (mut shown, mut tried) = (0, spots.len());
        match canvas {
            #[cfg(feature = "embedded-graphics")]
            Canvas::Direct(draw) => {
                let all = spots.iter().enumerate();
                let all =
                    all.filter_map(|(index, spot)| primitive(index, spot, command_at(spot.depth)?));
                shown = all.map(|(words, length)| draw(&words[..length])).count();
            }
            Canvas::Table(target) => {
                let ([mode, restore], sorted) = (*modes, scene.moment.sorted && !scene.is_flat);
                let (base, shift) = if sorted {
                    (part.looks.style.depth_bias, depth.slot_shift)
                } else {
                    (shot.slot, 31)
                };
                let (lead, trail) = (usize::from(mode != 0), usize::from(restore != 0));
                let (mut link, order) =
                    (target.link_to(target.used), (target.order, target.entries.len()));
                let (mut free, entries) =
                    (target.words.get_mut(target.used..).unwrap_or_default(), &mut *target.entries);
                for (index, spot) in spots.iter().enumerate() {
                    let Some(command) = command_at(spot.depth) else { continue };
                    let Some((payload, length)) = primitive(index, spot, command) else { continue };
                    let entry = entries
                        .get_mut(entry_of(order, base + spot.depth.wrapping_shr(shift) as i32));
                    let (Some(entry), true) = (entry, free.len() >= N + 3) else {
                        tried = index;
                        break;
                    };
                    let length = lead + length.min(N);
                    free[1] = mode;
                    free[1 + lead..][..N].copy_from_slice(&payload);
                    free[1 + length] = restore;
                    free[0] = Link::of_header(core::mem::replace(entry, link.header(0)))
                        .header(length + trail);
                    (free, link) =
                        (&mut free[1 + length + trail..], link.offset(4 * (1 + length + trail)));
                    shown += 1;
                }
                let left = free.len();
                target.used = target.words.len() - left;
            }
        }
        drawn.drawn += shown;
        drawn.culled += tried - shown;
        drawn.dropped += spots.len() - tried;
    }

    /// A dot, or a sprite of at most `N` words.
    #[inline(never)]
    fn fixed<const N: usize>(self, spots: &[Spot]) {
        let (spray, texel) = (self.painter.spray, self.shot.pose.detail);
        let length = if N == 2 { N } else { self.painter.part.looks.style.words.into() };
        self.each::<N>(
            spots,
            #[inline(always)]
            |_, spot, command| {
                let words = [command, spot.xy, texel, spray.size];
                spray
                    .shows(spot.xy, 0)
                    .then_some((core::array::from_fn(|index| words[index]), length))
            },
        );
    }

    #[inline(never)]
    fn rects(self, spots: &[Spot]) {
        let spray = self.painter.spray;
        self.each(
            spots,
            #[inline(always)]
            |_, spot, command| {
                let side = spray.side(spot);
                let (corner, size) = (spot.less(side / 2), side * 0x1_0001);
                spray.shows(corner, size).then_some(([command, corner, size], 3))
            },
        );
    }

    /// `first` and `stride` give the spots' numbers in their group.
    #[inline(never)]
    fn quads(self, spots: &[Spot], first: u32, stride: u32) {
        let (spray, part, &Shot { age, life_step, group, .. }) =
            (self.painter.spray, self.painter.part, self.shot);
        let Look::Quad(sprite) = part.looks.style.look else { return };
        let shared =
            (!sprite.frames.is_random()).then(|| painter::texel(part, sprite, 0, life_step, age));
        let (start, step) =
            (group.random.wrapping_add(first).wrapping_mul(GOLDEN), stride.wrapping_mul(GOLDEN));
        let ticks = age * SPIN_HZ as i32;
        self.each(
            spots,
            #[inline(always)]
            |index, spot, command| {
                // Turned, it reaches under three quarters of its side from its middle.
                let side = spray.side(spot);
                let reach = side * 3 / 4 + 1;
                if !spray.shows(spot.less(reach), reach * 0x2_0002) {
                    return None;
                }
                let seed = (start.wrapping_add((index as u32).wrapping_mul(step)) >> 16) as u16;
                let [spin, start] = part.looks.turning.variant(seed);
                let angle =
                    Angle((i32::from(start) + (i32::from(spin).wrapping_mul(ticks) >> 16)) as u16);
                let texel =
                    shared.unwrap_or_else(|| painter::texel(part, sprite, seed, life_step, age));
                Some((
                    particle::quad(
                        &part.looks.style,
                        command,
                        spot.pixel(),
                        side as i32,
                        angle,
                        texel,
                    ),
                    9,
                ))
            },
        );
    }

    #[inline(never)]
    fn streaks(self, heads: &[Spot], tails: &[Spot]) {
        let (spray, blend) = (self.painter.spray, self.painter.part.looks.style.blend);
        let wraps = spray.masks != [0xFFFF; 3];
        self.each(
            heads,
            #[inline(always)]
            |index, head, command| {
                let is_joined = |tail: &&Spot| {
                    spray.is_in_depth(tail) && !(wraps && has_wrapped(&spray, head, tail))
                };
                let tail = tails.get(index).filter(is_joined).unwrap_or(head);
                let (head_beyond, tail_beyond) =
                    (spray.beyond(head.xy, 0), spray.beyond(tail.xy, 0));
                if head_beyond & tail_beyond != 0 || (head_beyond != 0 && head.is_saturated()) {
                    return None;
                }
                let end = if tail_beyond != 0 && tail.is_saturated() { head } else { tail };
                Some(trail::streak(blend, command, head.xy, end.xy))
            },
        );
    }
}

#[cold]
#[inline(never)]
fn faded(command: u32, z: u32, depth: &Depth) -> u32 {
    command & 0xFF00_0000 | particle::faded(command, z as i32, depth)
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
