//! Water and weather.

use super::{billow, cloud, colors, factors, light, pulse, sprites};
use crate::{
    effect::{
        Card, Curves, Effect, Facing, Force, Geometry, Look, Part, Priority, Region, Response,
        Ring, SubEmitter, Trigger, curve::keys,
    },
    gpu::Blend,
    math::{Color, Vector, fx, vector},
};

/// A jet about 100 units tall, whose drops patter where they fall.
pub const FOUNTAIN: Effect = Effect::new("fountain")
    .rate(fx!(210))
    .cone(Vector::UP, fx!(10))
    .speed(fx!(205), fx!(250))
    .gravity(vector!(0, 300))
    .lifetime(fx!(1.6), fx!(2.1))
    .response(Response::Bounce { bounce: fx!(0.22), friction: fx!(0.05) })
    .look(Look::Quad(sprites::SMALL_GLOW))
    .blend(Blend::Add)
    .size(fx!(3), fx!(7))
    .color(Color::hex(0x3070D0), Color::hex(0x90C8F0))
    .color_over_life(colors![0x909090, 0xC0C0C0, 0xFFFFFF, 0xE0E0E0, 0xC0C0C0, 0x000000]);

/// A drop that falls about once a second, and splashes on a collider.
pub const DRIP: Effect = Effect::new("drip")
    .rate(fx!(1.3))
    .speed(fx!(0), fx!(0))
    .gravity(vector!(0, 330))
    .lifetime(fx!(2), fx!(2))
    .response(Response::Kill)
    .look(Look::Quad(sprites::BEAD))
    .blend(Blend::Add)
    .size(fx!(7), fx!(7))
    .size_over_life(factors![0.4, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1])
    .color(Color::hex(0x90C8FF), Color::hex(0x90C8FF))
    .sub_emitters(&[SubEmitter::new(
        Trigger::Hit,
        &SPLASH.name("drip splash").speed(fx!(45), fx!(95)).look(Look::Rect),
        14,
    )]);

const SPLASH: Effect = Effect::new("splash")
    .cone(Vector::UP, fx!(48))
    .speed(fx!(35), fx!(70))
    .gravity(vector!(0, 330))
    .lifetime(fx!(0.25), fx!(0.45))
    .response(Response::Ignore)
    .look(Look::Dot)
    .blend(Blend::Add)
    .color_over_life(colors![0xB0D8FF, 0x80A8D8, 0x203040]);

/// Rain over 320 units each way, which splashes on colliders. Start it about 200 units up.
pub const RAIN: Effect = Effect::new("rain")
    .rate(fx!(190))
    .region(Region::Box(vector!(160, 0, 160)))
    .cone(vector!(1, 8), fx!(1.5))
    .speed(fx!(340), fx!(420))
    .lifetime(fx!(0.8), fx!(0.8))
    .response(Response::Kill)
    .look(Look::Streak(fx!(0.06)))
    .blend(Blend::Add)
    .color(Color::hex(0x506888), Color::hex(0x98B0D0))
    .sub_emitters(&[SubEmitter::new(Trigger::Hit, &SPLASH, 3).cap(3)]);

/// Snow that fills a box of 320 by 240 by 320 about its emitter. Move that with the camera.
pub const SNOW: Effect = Effect::new("snow")
    .rate(fx!(70))
    .region(Region::Box(vector!(160, 120, 160)))
    .wrap(vector!(160, 120, 160))
    .speed(fx!(5), fx!(22))
    .gravity(vector!(5, 34))
    .drag(fx!(1.2))
    .forces(&[Force::Turbulence { strength: fx!(34), size: fx!(130), speed: fx!(0.2) }])
    .lifetime(fx!(4), fx!(6))
    .response(Response::Ignore)
    .look(Look::Quad(sprites::SMALL_GLOW))
    .blend(Blend::Add)
    .size(fx!(2.5), fx!(5))
    .screen_size(2, 12)
    .color_over_life(colors![
        0x000000, 0xF0F0FF, 0xF0F0FF, 0xF0F0FF, 0xF0F0FF, 0xF0F0FF, 0xF0F0FF, 0x000000
    ]);

/// One breath on a cold day, towards +x unless it is aimed. It plays once.
pub const BREATH: Effect = cloud("breath")
    .rate(fx!(45))
    .duration(fx!(0.5))
    .cone(vector!(1, 0.15), fx!(15))
    .speed(fx!(60), fx!(160))
    .drag(fx!(2.2))
    .gravity(vector!(0, -26))
    .lifetime(fx!(0.9), fx!(1.4))
    .size(fx!(20), fx!(30))
    .size_over_life(factors![0.2, 0.75, 1.1, 1.35])
    .color_over_life(colors![0x24282C, 0x24282C, 0x181C20, 0x000000]);

/// A crown, drops and ripples, where something falls in water. It plays once.
pub const WATER_SPLASH: Effect = pulse("water splash", fx!(30), fx!(0.55))
    .geometry(&Geometry::Ring(
        Ring::new(12)
            .inner(keys![0 => 0.25, 1 => 0.8])
            .outer(keys![0 => 0.3, 1 => 1.4])
            .height(keys![0 => 0.2, 0.2 => 1.2, 0.45 => 1.45, 1 => 0.2])
            .sprite_span(4),
    ))
    .look(Look::Quad(sprites::WISP))
    .color_over_life(colors![0xE0F0FF, 0xA0C8F0, 0x6090C0, 0x000000])
    .priority(Priority::High)
    .parts(&[Part::new(&DROPS), Part::new(&RIPPLES).delay(fx!(0.1))]);

const DROPS: Effect = billow("water splash drops")
    .burst(18)
    .region(Region::Disc(fx!(7)))
    .cone(Vector::UP, fx!(26))
    .speed(fx!(110), fx!(240))
    .gravity(vector!(0, 480))
    .lifetime(fx!(0.5), fx!(0.8))
    .geometry(&Geometry::Card(Card::new(Facing::Velocity(fx!(0.035)))))
    .look(Look::Quad(sprites::BEAD))
    .size(fx!(3), fx!(6))
    .color(Color::hex(0x60A8F0), Color::hex(0xE8F8FF))
    .curves(&Curves::new().opacity(keys![0.7 => 1, 1 => 0]));

const RIPPLES: Effect = light("water splash ripples")
    .rate(fx!(4))
    .duration(fx!(0.4))
    .lifetime(fx!(0.9), fx!(0.9))
    .size(fx!(70), fx!(70))
    .geometry(&Geometry::Ring(
        Ring::new(16)
            .inner(keys![0 => 0.1, 0.4 => 0.52, 1 => 0.86])
            .outer(keys![0 => 0.25, 0.4 => 0.68, 1 => 1]),
    ))
    .look(Look::Quad(sprites::BAND))
    .color_over_life(colors![0x90B8E0, 0x507090, 0x000000])
    .priority(Priority::Low);
