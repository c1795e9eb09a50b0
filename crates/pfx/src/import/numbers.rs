//! Floats as the values of an effect, and evenly spread samples.

use glam::{Vec2, Vec3};
use psx_particles::{Color, Fx, Vector};

/// Ticks a second, in the editors and in our estimates.
pub const HZ: f32 = 60.0;

pub const SCREEN: Vec2 = Vec2::new(320.0, 240.0);

/// `value` to four figures and three decimals at most, since people will read and edit it.
pub fn fixed(value: f32) -> Fx {
    let decimals = (3.0 - value.abs().log10().floor()).clamp(0.0, 3.0);
    let unit = 10f64.powf(decimals.into());
    Fx::saturating_from_num((f64::from(value) * unit).round() / unit)
}

/// [`fixed`], held to `-most..=most`.
pub fn fixed_within(value: f32, most: f32) -> Fx {
    fixed(value.clamp(-most, most))
}

/// `value`, with each part held to `-most..=most`.
pub fn vector(value: Vec2, most: f32) -> Vector {
    Vector::new(fixed_within(value.x, most), fixed_within(value.y, most), Fx::ZERO)
}

pub fn color(value: Vec3) -> Color {
    let [r, g, b] = value.to_array().map(byte);
    Color::rgb(r, g, b)
}

/// A share from 0 to 1 as 0 to 255.
pub fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}

pub fn direction(degrees: f32) -> Vec2 {
    Vec2::from_angle(degrees.to_radians())
}

/// An angle as one from -180 to 180 degrees.
pub fn wrapped(degrees: f32) -> f32 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

/// The middles of `count` equal parts of 0 to 1.
pub fn middles(count: usize) -> impl Iterator<Item = f32> + Clone {
    (0..count).map(move |index| (index as f32 + 0.5) / count as f32)
}

/// The point `index` of a sequence whose every run is spread evenly over the unit cube.
pub fn scattered(index: usize) -> [f32; 4] {
    // The golden ratio and the roots of 2, 3 and 7 share no rhythm.
    [0.618_034, 0.414_213_6, 0.732_050_8, 0.645_751_3]
        .map(|stride| (0.5 + stride * index as f64).fract() as f32)
}
