//! Weather and stars that need no history. Draw each with a [`Stateless`](crate::Stateless), and [wrap](crate::Moment::wrap_about) it about the camera.

use super::colors;
use crate::{
    effect::{Effect, Look, Region, Response},
    gpu::Blend,
    math::{Color, Vector, fx, vector},
};

const BOX: Vector = vector!(170, 130, 170);

const fn sky(name: &'static str) -> Effect<'static> {
    Effect::new(name).region(Region::Box(BOX)).wrap(BOX).response(Response::Ignore)
}

/// About 400 streaks of rain in a box of 340 by 260 by 340. It can be stateless.
pub const DOWNPOUR: Effect = sky("downpour")
    .rate(fx!(400))
    .cone(vector!(1, 6), fx!(1.5))
    .speed(fx!(330), fx!(430))
    .look(Look::Streak(fx!(0.04)))
    .blend(Blend::Add)
    .color(Color::hex(0x384860), Color::hex(0x90A8C8));

/// About 800 flakes in that box. It can be stateless.
pub const SNOWFALL: Effect = sky("snowfall")
    .rate(fx!(100))
    .lifetime(fx!(8), fx!(8))
    .cone(vector!(1, 4), fx!(30))
    .speed(fx!(18), fx!(44))
    .size(fx!(1), fx!(2))
    .screen_size(1, 4)
    .color(Color::hex(0xB0C0E0), Color::WHITE);

/// About 600 stars in that box, which twinkle. It can be stateless.
pub const STARFIELD: Effect = sky("starfield")
    .rate(fx!(150))
    .lifetime(fx!(4), fx!(4))
    .speed(fx!(0), fx!(0))
    .look(Look::Dot)
    .blend(Blend::Add)
    .color(Color::hex(0x90B0FF), Color::hex(0xFFF0D0))
    .color_over_life(colors![0x000000, 0xC0C0C0, 0x808080, 0xFFFFFF, 0x707070, 0xD0D0D0, 0x000000]);
