//! Paints the presets' sprite sheet: 128x32 texels in 16 greys, which effects tint.

use std::f64::consts::{FRAC_1_SQRT_2, PI, TAU};

const WIDTH: usize = 128;
const HEIGHT: usize = 32;

/// Brightness from 0 to 1, at a point from -1 to 1 across a cell.
type Painter<'p> = &'p dyn Fn(f64, f64) -> f64;

/// The sheet as a 4-bit TIM. `src/presets/mod.rs` names its places.
pub fn tim() -> Vec<u8> {
    let mut texels = [[0; WIDTH]; HEIGHT];
    let mut paint = |left: usize, top: usize, [width, height]: [usize; 2], painter: Painter<'_>| {
        for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
            let at = |index: usize, side: usize| (index as f64 + 0.5) * 2.0 / side as f64 - 1.0;
            texels[top + y][left + x] =
                (painter(at(x, width), at(y, height)).clamp(0.0, 1.0) * 15.0).round() as u16;
        }
    };
    for frame in 0..4 {
        paint(16 * frame, 0, [16; 2], &|x, y| puff(x, y, frame as f64 / 3.0));
        paint(96 + 8 * frame, 16, [8; 2], &|x, y| sparkle(x, y, 1.25 - 0.22 * frame as f64));
    }
    paint(64, 0, [16; 2], &glow);
    paint(80, 0, [16; 2], &|x, y| 1.0 - ((x.hypot(y) - 0.8) / 0.2).powi(2));
    paint(96, 0, [16; 2], &heart);
    paint(112, 0, [16; 2], &star);
    paint(0, 16, [16; 2], &bricks);
    paint(16, 16, [16; 2], &|x, y| sparkle(x, y, 1.0));
    paint(32, 16, [16; 2], &tongue);
    paint(48, 16, [16; 2], &blot);
    paint(80, 16, [16; 2], &flare);
    paint(64, 24, [16, 8], &band);
    paint(96, 24, [32, 8], &wisp);
    paint(64, 16, [8; 2], &glow);
    paint(72, 16, [8; 2], &|x, y| 1.5 - 1.5 * x.hypot(y) - 0.3 * (x - y).max(0.0));

    // Entry 0 is a hole. The rest have the bit that lets them blend.
    let palette =
        (0..16u16).map(|level| if level == 0 { 0 } else { 0x8000 | ((level * 31 / 15) * 0x421) });
    let pixels = texels
        .as_flattened()
        .chunks(4)
        .map(|four| four.iter().rev().fold(0, |word, texel| word << 4 | texel));
    let mut words = vec![0x10, 0, 0x08, 0];
    for (place, data) in [
        ([896, 288, 16, 1], palette.collect::<Vec<_>>()),
        ([896, 256, WIDTH as u16 / 4, HEIGHT as u16], pixels.collect()),
    ] {
        words.extend([12 + 2 * data.len() as u16, 0].into_iter().chain(place).chain(data));
    }
    words.into_iter().flat_map(u16::to_le_bytes).collect()
}

fn glow(x: f64, y: f64) -> f64 {
    (1.0 - x * x - y * y).max(0.0).powi(2) * 1.1
}

/// A lumpy cloud that thins and tears as `age` goes from 0 to 1.
fn puff(x: f64, y: f64, age: f64) -> f64 {
    let lumps =
        (4.1 * x + 2.0 * (3.0 * y).sin()).sin() * (4.7 * y + 1.7 * (2.6 * x + age).cos()).cos();
    let body = (1.0 - x * x - y * y).max(0.0);
    body.sqrt().min(body * 2.2) * (0.82 - 0.2 * age + (0.2 + 0.25 * age) * lumps)
}

/// A flame: round below and drawn to a point above.
fn tongue(x: f64, y: f64) -> f64 {
    glow(x * (1.25 - 0.55 * y).max(1.0) + 0.12 * (3.0 * y).sin(), y).powf(0.7)
}

/// A stain with a ragged edge.
fn blot(x: f64, y: f64) -> f64 {
    let angle = y.atan2(x);
    let reach = 0.86 + 0.08 * (5.0 * angle).sin() + 0.06 * (8.0 * angle + 1.0).sin();
    1.7 * (1.0 - x.hypot(y) / reach)
}

/// A hot core with eight rays, long and short by turns.
fn flare(x: f64, y: f64) -> f64 {
    let (u, v) = ((x + y) * FRAC_1_SQRT_2, (x - y) * FRAC_1_SQRT_2);
    sparkle(x, y, 1.05).max(sparkle(u, v, 0.8)).max(0.0) + 0.7 * glow(1.2 * x, 1.2 * y)
}

/// A strip of light that is brightest along its middle. A quad leaves out the last row.
fn band(x: f64, y: f64) -> f64 {
    (1.0 - (y + 0.125).abs()).max(0.0).powf(1.6) * (1.05 + 0.1 * (PI * x).cos())
}

/// Tongues that rise from a bright foot, and join up from side to side.
fn wisp(x: f64, y: f64) -> f64 {
    let tall = 0.72 + 0.2 * (3.0 * PI * x).sin() + 0.14 * (7.0 * PI * x + 1.0).sin();
    (1.0 - (0.625 - y) / 1.7 / tall).max(0.0).powf(1.2)
}

fn sparkle(x: f64, y: f64, reach: f64) -> f64 {
    1.9 * (1.0 - (x.abs().powf(0.62) + y.abs().powf(0.62)) / (1.25 * reach))
}

/// A solid shape with a darker rim and a highlight, from how far inside it a point is.
fn badge(inside: f64, x: f64, y: f64) -> f64 {
    match inside {
        ..0.0 => 0.0,
        ..0.13 => 0.5,
        _ => 0.8 + 0.6 * glow(2.4 * (x + 0.35), 2.4 * (y + 0.35)),
    }
}

fn heart(x: f64, y: f64) -> f64 {
    let lobes = 0.5 - (x.abs() - 0.44).hypot(y + 0.36);
    let point = ((0.95 - y - 1.08 * x.abs()) * 0.68).min(y + 0.36).min(0.86 - x.abs());
    badge(lobes.max(point).max(0.3 - x.hypot(y - 0.05)), x, y)
}

fn star(x: f64, y: f64) -> f64 {
    let wedge = TAU / 5.0;
    let angle = ((x.atan2(-y) + PI / 5.0).rem_euclid(wedge) - wedge / 2.0).abs();
    let (across, along) = (x.hypot(y) * angle.sin(), x.hypot(y) * angle.cos());
    badge((1.08 - along) * 0.44 - across * 0.9, x, y)
}

fn bricks(x: f64, y: f64) -> f64 {
    let (column, row) = (((x + 1.0) * 8.0) as u32, ((y + 1.0) * 8.0) as u32);
    let along = column + row / 4 % 2 * 4;
    let grain = f64::from((column * 7 + row * 13 + column * row) % 5) * 0.035;
    match (along % 8, row % 4) {
        (7, _) | (_, 3) => 0.35,
        (_, 0) => 0.86 + grain,
        _ => 0.66 + grain,
    }
}
