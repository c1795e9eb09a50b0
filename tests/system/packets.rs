//! Reading polygons and lines back out of packets.

use crate::support::*;
use psx_particles::{Angle, Camera, Projection, View, vector};

/// At z = 0 a unit is a pixel, and the origin is at the top left, as in 2D.
pub const LIKE_FLAT: Camera = Camera::new(vector!(160, 120, -256), Angle(0), Angle(0), Angle(0));

#[derive(Clone, Debug, Default)]
pub struct Primitive {
    pub slot: usize,
    pub corners: Vec<[f64; 2]>,
    pub colors: Vec<u32>,
    pub texels: Vec<[u8; 2]>,
    pub palette: u32,
    pub page: u32,
}

/// Every polygon and line, in draw order. It fails if the GPU would skip one, or wrap its coordinates.
pub fn primitives<const D: usize>(
    system: &System<'_, D>,
    view: &View<'_, impl Projection<D>>,
) -> Vec<Primitive> {
    let mut all = Vec::new();
    for (slot, words) in draw(system, view) {
        let mut words = words.into_iter().skip_while(|word| word >> 24 == 0xE1).peekable();
        let Some(&command) = words.peek().filter(|&word| matches!(word >> 29, 1 | 2)) else {
            continue;
        };
        let (is_line, is_shaded) = (command >> 29 == 2, command & 0x10 << 24 != 0);
        let (mut it, mut color) = (Primitive { slot, ..Primitive::default() }, 0);
        while words.peek().is_some_and(|word| {
            if is_line { word & 0xF000_F000 != 0x5000_5000 } else { it.corners.len() < 4 }
        }) {
            if is_shaded || it.corners.is_empty() {
                color = words.next().unwrap() & 0xFF_FFFF;
            }
            let (x, y) = pair(words.next().unwrap());
            assert!(x.abs().max(y.abs()) < 1024, "{x}, {y} wraps");
            it.corners.push([x.into(), y.into()]);
            it.colors.push(color);
            if !is_line && command & 4 << 24 != 0 {
                let word = words.next().unwrap();
                it.texels.push([word as u8, (word >> 8) as u8]);
                match it.texels.len() {
                    1 => it.palette = word >> 16,
                    2 => it.page = word >> 16,
                    _ => {}
                }
            }
        }
        for piece in it.corners.windows(if is_line { 2 } else { 3 }) {
            let [left, top, right, bottom] = bounds(piece.iter().copied());
            assert!(right - left < 1024.0 && bottom - top < 512.0, "the GPU skips {piece:?}");
        }
        all.push(it);
    }
    all
}

/// The left, top, right and bottom of some pixels.
pub fn bounds(pixels: impl IntoIterator<Item = [f64; 2]>) -> [f64; 4] {
    let wider = |[left, top, right, bottom]: [f64; 4], [x, y]: [f64; 2]| {
        [left.min(x), top.min(y), right.max(x), bottom.max(y)]
    };
    pixels.into_iter().fold([f64::MAX, f64::MAX, f64::MIN, f64::MIN], wider)
}

pub fn corners(all: &[Primitive]) -> impl Iterator<Item = [f64; 2]> {
    all.iter().flat_map(|it| it.corners.iter().copied())
}

#[track_caller]
pub fn assert_bounds(all: &[Primitive], expected: [f64; 4]) {
    let actual = bounds(corners(all));
    assert!(
        actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 1.5),
        "{actual:?} is not {expected:?}"
    );
}

/// How many triangles have a point inside them.
pub fn layers_at(all: &[Primitive], [x, y]: [f64; 2]) -> usize {
    let holds = |triangle: &&[[f64; 2]]| {
        let sides = [0, 1, 2].map(|edge| {
            let (a, b) = (triangle[edge], triangle[(edge + 1) % 3]);
            (b[0] - a[0]) * (y + 0.37 - a[1]) - (b[1] - a[1]) * (x + 0.213 - a[0])
        });
        sides.iter().all(|&it| it > 0.0) || sides.iter().all(|&it| it < 0.0)
    };
    all.iter().flat_map(|it| it.corners.windows(3)).filter(holds).count()
}
