//! Which pixels a triangle, a line or a rect covers, and what each is given.

use super::{Gpu, pixel::Brush};
use std::array::from_fn;

/// The fractional bits of what changes across a primitive.
const FINE: i32 = 12;

#[derive(Clone, Copy, Default)]
pub struct Vertex {
    x: i32,
    y: i32,
    /// Red, green, blue, u and v.
    values: [i32; 5],
}

impl Vertex {
    /// A coordinate has 11 bits with its sign.
    pub fn new(place: u32, color: u32, texel: u32) -> Self {
        let values = [color, color >> 8, color >> 16, texel, texel >> 8].map(|it| it as i32 & 255);
        Self { x: (place as i32) << 21 >> 21, y: (place as i32) << 5 >> 21, values }
    }

    /// The GPU leaves out whatever has an edge that is longer.
    fn reaches(self, other: Self) -> bool {
        self.x.abs_diff(other.x) < 1024 && self.y.abs_diff(other.y) < 512
    }

    /// The first column that is not left of the edge to `below`, in the row `y`.
    fn edge(self, below: Self, y: i32) -> i32 {
        self.x - ((self.x - below.x) * (y - self.y)).div_euclid(below.y - self.y)
    }
}

impl Gpu {
    /// Its right and bottom edges are left out. A pixel takes so many `quarters` of a clock.
    pub(super) fn triangle(&mut self, brush: &Brush, mut corners: [Vertex; 3], quarters: u64) {
        corners.sort_by_key(|it| it.y);
        // Where a value falls half way between two, the starting corner and the slopes' rounding decide.
        let origin = corners.into_iter().rev().min_by_key(|it| it.x).unwrap_or_default();
        let [a, b, c] = corners;
        let area = i64::from((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y));
        if area == 0 || !(a.reaches(b) && b.reaches(c) && a.reaches(c)) {
            return;
        }
        let reciprocal = (1 << (32 + FINE)) / area;
        let slope = |to_b: i32, to_c: i32| -> [i32; 5] {
            from_fn(|at| {
                let change =
                    (b.values[at] - a.values[at]) * to_c - (c.values[at] - a.values[at]) * to_b;
                (i64::from(change).wrapping_mul(reciprocal) >> 32) as i32
            })
        };
        let (across, down) = (slope(b.y - a.y, c.y - a.y), slope(a.x - b.x, a.x - c.x));
        for y in a.y.max(0)..c.y.min(self.size[1]) {
            let (long, short) = (a.edge(c, y), if y < b.y { a.edge(b, y) } else { b.edge(c, y) });
            let columns = long.min(short).max(0)..long.max(short).min(self.size[0]);
            self.clocks += columns.len() as u64 * quarters / 4;
            if self.is_dry {
                continue;
            }
            let start: [i32; 5] = from_fn(|at| {
                ((2 * origin.values[at] + 1) << (FINE - 1))
                    .wrapping_add(down[at].wrapping_mul(y - origin.y))
            });
            for x in columns {
                self.plot(
                    brush,
                    [x, y],
                    from_fn(|at| {
                        start[at].wrapping_add(across[at].wrapping_mul(x - origin.x)) >> FINE
                    }),
                );
            }
        }
    }

    /// It has both its ends, and is drawn from the left.
    pub(super) fn line(&mut self, brush: &Brush, from: Vertex, to: Vertex) {
        let (a, b) =
            if from.x < to.x || (from.x, from.y) == (to.x, to.y) { (from, to) } else { (to, from) };
        let length = (b.x - a.x).max((b.y - a.y).abs());
        if !a.reaches(b) {
            return;
        }
        self.clocks += 46 + 2 * length as u64;
        let steps = length.max(1);
        for step in 0..=if self.is_dry { -1 } else { length } {
            // Half way between two pixels, it takes the left one, and the one that is farther along in y.
            let along = |way: i32, tie: i32| (2 * way * step + steps - tie).div_euclid(2 * steps);
            let place = [a.x + along(b.x - a.x, 1), a.y + along(b.y - a.y, i32::from(b.y < a.y))];
            if (0..2).all(|axis| (0..self.size[axis]).contains(&place[axis])) {
                self.plot(
                    brush,
                    place,
                    from_fn(|at| a.values[at] + along(b.values[at] - a.values[at], 0)),
                );
            }
        }
    }

    pub(super) fn rectangle(&mut self, brush: &Brush, corner: Vertex, [width, height]: [i32; 2]) {
        let (columns, rows) = (
            corner.x.max(0)..(corner.x + width).min(self.size[0]),
            corner.y.max(0)..(corner.y + height).min(self.size[1]),
        );
        self.clocks +=
            42 + (columns.len() * rows.len()) as u64 * (2 + u64::from(brush.blends())) / 2;
        let [r, g, b, u, v] = corner.values;
        for y in rows.take(if self.is_dry { 0 } else { usize::MAX }) {
            columns.clone().for_each(|x| {
                self.plot(brush, [x, y], [r, g, b, u + x - corner.x, v + y - corner.y])
            });
        }
    }
}
