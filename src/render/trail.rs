//! Streaks, and trails as lines or ribbons.

use super::{
    brush::Brush,
    lens::{Bounds, Point},
    particle::{Dressed, dim, xy},
    sink::Sink,
};
use crate::{
    Blend, Fx,
    math::{Radial, Raw, scalar},
    system::{Source, slots::Slot},
};

/// Ends a poly-line.
const END: u32 = 0x5555_5555;
/// So that a shaded poly-line, with the game's mode word after it, stays within a node's 14 words.
const MAX_CORNERS: usize = 6;

impl<const D: usize> Brush<'_, D> {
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
    let (words, length) = streak(brush.style.blend, color, from, to);
    sink.add::<D>(slot, brush.flat_mode(), &words[..length]);
    true
}

/// The words of a streak from its head to its tail, and how many they are.
#[inline(always)]
pub fn streak(blend: Blend, color: u32, from: u32, to: u32) -> ([u32; 4], usize) {
    let command = |opcode: u32| opcode << 24 | blend.command_bit() | color & 0xFF_FFFF;
    match blend.hides_black() {
        _ if from == to => ([command(0x68), from, 0, 0], 2),
        true => ([command(0x50), from, 0, to], 4),
        false => ([command(0x40), from, to, 0], 3),
    }
}

/// A point of a trail on the screen.
#[derive(Clone, Copy)]
struct Corner {
    point: Point,
    color: u32,
    /// Its width in pixels, for a ribbon.
    width: i32,
}

/// Calls `visit` for each position of a trail with its point, color and strength in 256ths, or with
/// `None` for one that cannot be projected, where the trail must break.
#[inline(always)]
fn follow<const D: usize, A>(
    brush: &Brush<'_, D>,
    source: &Source<'_, '_, D, A>,
    slot: &Slot<D>,
    dressed: &Dressed<D>,
    mut visit: impl FnMut(Option<(Point, u32, u32)>),
) {
    let positions = source.trail(slot);
    let (fall, can_fade) =
        (0x1_0000 / (positions.len().max(2) as u32 - 1), brush.style.blend.hides_black());
    let depth = if D == 3 && brush.lens.depth.fade_from < brush.lens.depth.far {
        brush.reach(dressed.position)
    } else {
        None
    };
    let mut color = dressed.color(brush, depth.map_or(0, |point| point.z)) & 0xFF_FFFF;
    // A texture's tint is halved, and a line's is not.
    if brush.style.look.sprite().is_some() {
        color = dim(color, 255) << 1;
    }
    let mut strength = 0x1_0000u32;
    for position in positions {
        let point = brush.reach(if strength == 0x1_0000 { dressed.position } else { position });
        visit(point.map(|point| {
            (point, if can_fade { dim(color, strength >> 8) } else { color }, strength >> 8)
        }));
        strength = strength.wrapping_sub(fall);
    }
}

/// Draws a particle's trail as a line, and returns whether any of it is in view.
#[inline(always)]
pub fn paint_line<const D: usize, A>(
    brush: &Brush<'_, D>,
    source: &Source<'_, '_, D, A>,
    slot: &Slot<D>,
    dressed: &Dressed<D>,
    sink: &mut Sink<'_, '_>,
) -> bool {
    let (mut line, mut shown) = (Line { corners: [[END; 2]; MAX_CORNERS + 1], z: 0 }, false);
    let (mut count, mut beyond, mut last) = (0, u32::MAX, END);
    follow(
        brush,
        source,
        slot,
        dressed,
        #[inline(always)]
        |corner| {
            let Some((point, color, _)) = corner else {
                shown |= beyond == 0 && line.paint(count, brush, sink);
                return (count, beyond, last) = (0, u32::MAX, END);
            };
            if core::mem::replace(&mut last, xy(point.x, point.y)) == last {
                return;
            }
            let sides = brush.lens.bounds.sides(point.x, point.y);
            line.corners[count % (MAX_CORNERS + 1)] = [color, last];
            (count, beyond) = (count + 1, beyond & sides);
            if count == MAX_CORNERS {
                shown |= beyond == 0 && line.paint(count, brush, sink);
                (line.corners[0], count, beyond) = ([color, last], 1, sides);
            }
            if count == 1 {
                line.z = point.z;
            }
        },
    );
    (beyond == 0 && line.paint(count, brush, sink)) || shown
}

/// Draws a particle's trail as a ribbon, and returns whether any of it is in view.
#[inline(always)]
pub fn paint_ribbon<const D: usize, A>(
    brush: &Brush<'_, D>,
    source: &Source<'_, '_, D, A>,
    slot: &Slot<D>,
    dressed: &Dressed<D>,
    sink: &mut Sink<'_, '_>,
) -> bool {
    let (mut ribbon, (least, most)) =
        (Ribbon { last: None, shown: false }, source.program.effect.screen_size);
    follow(
        brush,
        source,
        slot,
        dressed,
        #[inline(always)]
        |corner| match corner {
            Some((point, color, strength)) => {
                let width =
                    (dressed.pixels(brush, source, &point).min(most.into()).max(least.into())
                        * strength as i32)
                        >> 8;
                ribbon.push(Corner { point, color, width }, brush, sink);
            }
            None => ribbon.last = None,
        },
    );
    ribbon.shown
}

/// A shaded poly-line in the making: colors and positions by turns, with room for its end.
struct Line {
    corners: [[u32; 2]; MAX_CORNERS + 1],
    z: i32,
}

impl Line {
    /// Draws the first `count` corners, if they make a line.
    #[inline(never)]
    fn paint<const D: usize>(
        &mut self,
        count: usize,
        brush: &Brush<'_, D>,
        sink: &mut Sink<'_, '_>,
    ) -> bool {
        if !(2..=MAX_CORNERS).contains(&count) {
            return false;
        }
        let (words, is_poly, can_fade) =
            (self.corners.as_flattened_mut(), count > 2, brush.style.blend.hides_black());
        let length = if can_fade { 2 * count } else { count + 1 };
        if !can_fade {
            (2..=count).for_each(|index| words[index] = words[2 * index - 1]);
        }
        words[length] = END;
        words[0] =
            brush.command(0x40 | u32::from(can_fade) << 4 | u32::from(is_poly) << 3, words[0]);
        sink.add::<D>(
            brush.slot(self.z),
            brush.flat_mode(),
            &words[..length + usize::from(is_poly)],
        );
        true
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
                let at = |center: i32, part: i32| {
                    (center + ((sign * part + 256) >> 9)).clamp(-1023, 1023)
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
            let (words, length) = match brush.style.blend.hides_black() {
                true => (
                    [brush.command(0x38, from.color), a, from.color, b, to.color, c, to.color, d],
                    8,
                ),
                false => ([brush.command(0x28, from.color), a, b, c, d, 0, 0, 0], 5),
            };
            sink.add::<D>(slot, brush.flat_mode(), &words[..length]);
            self.shown = true;
        }
    }
}
