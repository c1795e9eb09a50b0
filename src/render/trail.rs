//! Streaks, and trails as lines or ribbons.

use super::{
    brush::Brush,
    lens::{Bounds, Point},
    particle::{Dressed, dim, xy},
    sink::Sink,
};
use crate::{
    Blend, Fx, TrailLook,
    math::{Radial, Raw, scalar},
    system::{Source, slots::Slot},
};

/// Ends a poly-line.
const END: u32 = 0x5555_5555;
/// So that a shaded poly-line, with a mode word at each end, stays within a node's 14 words.
const MAX_CORNERS: usize = 5;

impl<const D: usize> Brush<'_, D> {
    /// Whether black is invisible, so that an end can fade out.
    fn can_fade(&self) -> bool {
        !matches!(self.style.blend, Blend::Opaque | Blend::Average)
    }

    #[inline(always)]
    fn reach(&self, position: Raw<D>) -> Option<Point> {
        self.lens
            .project(position + self.shift)
            .filter(|point| Bounds::REACHABLE.sides(point.x, point.y) == 0)
    }
}

#[inline(always)]
pub fn paint_streak<const D: usize, A>(
    brush: &Brush<'_, D>,
    source: &Source<'_, '_, D, A>,
    slot: &Slot<D>,
    dressed: &Dressed<D>,
    (head, seconds): (&Point, Fx),
    sink: &mut Sink<'_, '_>,
) -> bool {
    // It reaches back no further than the birth. A tick is taken off for one born late in its first.
    let lived = (source.age(slot).saturating_sub(1) << 16) as i32;
    let ticks = (seconds.to_bits() * source.world.hz as i32).min(lived);
    let length = slot.step.clamp(1 << 24).map(|part| scalar::high(part << 6, ticks << 8) << 2);
    let tail = brush.reach((dressed.position - length).clamp_to_world()).unwrap_or(*head);
    let bounds = &brush.lens.bounds;
    if bounds.sides(head.x, head.y) & bounds.sides(tail.x, tail.y)
        | Bounds::REACHABLE.sides(head.x, head.y)
        != 0
    {
        return false;
    }
    let (color, slot, from, to) =
        (dressed.color(brush, head.z), brush.slot(head.z), xy(head.x, head.y), xy(tail.x, tail.y));
    let (words, length) = match brush.can_fade() {
        _ if from == to => ([brush.command(0x68, color), from, 0, 0], 2),
        true => ([brush.command(0x50, color), from, 0, to], 4),
        false => ([brush.command(0x40, color), from, to, 0], 3),
    };
    sink.add::<D>(slot, brush.flat_mode(), &words[..length]);
    true
}

/// A point of a trail on the screen.
#[derive(Clone, Copy)]
struct Corner {
    point: Point,
    color: u32,
    /// Its width in pixels, for a ribbon.
    width: i32,
}

/// Draws a particle's trail, and returns whether any of it is in view. It breaks wherever a position
/// cannot be projected.
#[inline(always)]
pub fn paint<const D: usize, A>(
    brush: &Brush<'_, D>,
    source: &Source<'_, '_, D, A>,
    slot: &Slot<D>,
    dressed: &Dressed<D>,
    sink: &mut Sink<'_, '_>,
) -> bool {
    let effect = source.program.effect;
    let (is_ribbon, positions) = (effect.trail_look == TrailLook::Ribbon, source.trail(slot));
    let fall = 0x1_0000 / (positions.len().max(2) as u32 - 1);
    let mut line = Line { corners: heapless::Vec::new(), shown: false };
    let mut ribbon = Ribbon { last: None, shown: false };
    let mut full_color = None;
    for (index, position) in (0..).zip(positions) {
        let Some(point) = brush.reach(if index == 0 { dressed.position } else { position }) else {
            line.flush(brush, sink);
            (line.corners, ribbon.last) = (heapless::Vec::new(), None);
            continue;
        };
        let color = *full_color.get_or_insert_with(|| {
            let color = dressed.color(brush, point.z) & 0xFF_FFFF;
            // A texture's tint is halved, and a line's is not.
            if effect.look.sprite().is_some() { dim(color, 255) << 1 } else { color }
        });
        let strength = (0x1_0000 - index * fall) >> 8;
        let mut corner = Corner {
            point,
            color: if brush.can_fade() { dim(color, strength) } else { color },
            width: 0,
        };
        if is_ribbon {
            let (least, most) = effect.screen_size;
            corner.width =
                (dressed.pixels(brush, source, &point).min(most.into()).max(least.into())
                    * strength as i32)
                    >> 8;
            ribbon.push(corner, brush, sink);
        } else {
            line.push(corner, brush, sink);
        }
    }
    line.flush(brush, sink);
    line.shown || ribbon.shown
}

struct Line {
    corners: heapless::Vec<Corner, MAX_CORNERS>,
    shown: bool,
}

impl Line {
    #[inline(always)]
    fn push<const D: usize>(
        &mut self,
        corner: Corner,
        brush: &Brush<'_, D>,
        sink: &mut Sink<'_, '_>,
    ) {
        let repeats = self
            .corners
            .last()
            .is_some_and(|last| (last.point.x, last.point.y) == (corner.point.x, corner.point.y));
        if !repeats && self.corners.push(corner).is_ok() && self.corners.is_full() {
            self.flush(brush, sink);
            self.corners[0] = corner;
            self.corners.truncate(1);
        }
    }

    #[inline(never)]
    fn flush<const D: usize>(&mut self, brush: &Brush<'_, D>, sink: &mut Sink<'_, '_>) {
        let [first, _, ..] = &self.corners[..] else { return };
        let (mut words, mut length, mut beyond) = ([END; 2 * MAX_CORNERS + 1], 0, u32::MAX);
        let mut put = |word| {
            if let Some(place) = words.get_mut(length) {
                (*place, length) = (word, length + 1);
            }
        };
        for (index, Corner { point, color, .. }) in self.corners.iter().enumerate() {
            if index == 0 || brush.can_fade() {
                put(*color);
            }
            put(xy(point.x, point.y));
            beyond &= brush.lens.bounds.sides(point.x, point.y);
        }
        if beyond == 0 {
            let is_poly = self.corners.len() > 2;
            words[0] = brush.command(
                0x40 | u32::from(brush.can_fade()) << 4 | u32::from(is_poly) << 3,
                words[0],
            );
            sink.add::<D>(
                brush.slot(first.point.z),
                brush.flat_mode(),
                words.get(..length + usize::from(is_poly)).unwrap_or_default(),
            );
            self.shown = true;
        }
    }
}

struct Ribbon {
    /// The last corner, and the two edge points there once a segment has ended at it.
    last: Option<(Corner, Option<[u32; 2]>)>,
    shown: bool,
}

impl Ribbon {
    /// Each segment starts from the edge points at which the last ended, so there are no gaps.
    #[inline(never)]
    fn push<const D: usize>(&mut self, to: Corner, brush: &Brush<'_, D>, sink: &mut Sink<'_, '_>) {
        let Some((from, start)) = self.last else { return self.last = Some((to, None)) };
        let Some(across) = Radial::of(Raw([to.point.y - from.point.y, from.point.x - to.point.x]))
        else {
            return;
        };
        let edges = |Corner { point, width, .. }: Corner| {
            let Raw([x, y]) = across.with_length(width.max(1) << 8);
            let edge = |sign: i32| {
                let at = |centre: i32, part: i32| {
                    (centre + ((sign * part + 256) >> 9)).clamp(-1023, 1023)
                };
                xy(at(point.x, x), at(point.y, y))
            };
            [edge(1), edge(-1)]
        };
        let ([a, b], [c, d]) = (start.unwrap_or_else(|| edges(from)), edges(to));
        self.last = Some((to, Some([c, d])));

        let bounds = brush.lens.bounds.widened(from.width, from.width);
        if bounds.sides(from.point.x, from.point.y) & bounds.sides(to.point.x, to.point.y) == 0 {
            let slot = brush.slot(from.point.z);
            let (words, length) = match brush.can_fade() {
                true => ([brush.command(0x38, from.color), a, from.color, b, to.color, c, to.color, d], 8),
                false => ([brush.command(0x28, from.color), a, b, c, d, 0, 0, 0], 5),
            };
            sink.add::<D>(slot, brush.flat_mode(), &words[..length]);
            self.shown = true;
        }
    }
}
