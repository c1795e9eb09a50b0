//! Blows, and what they break.

use super::{billow, colors, factors, glint, light, pulse, sprites};
use crate::{
    effect::{
        Burst, Card, Curves, Effect, Facing, Geometry, Heading, Look, Part, Priority, Region,
        Response, Ring, curve::keys,
    },
    gpu::Blend,
    math::{Color, Vector, fx, vector},
};

/// A sword's trail. Move its emitter with the hilt and its target with the tip, and stop it as the swing ends.
pub const SLASH: Effect = light("slash")
    .geometry(&Geometry::Swing { hilt: Color::BLACK })
    .lifetime(fx!(0.167), fx!(0.167))
    .color_over_life(colors![0xFFFFFF, 0x70C0FF, 0x2040C0, 0x000000])
    .priority(Priority::Essential);

/// A blow's flash, ring and sparks. Aim it along the normal, and scale it to the weapon. It plays once.
pub const HIT: Effect = glint("hit", sprites::FLARE, fx!(64), fx!(0.16))
    .angle(fx!(0), fx!(360))
    .curves(&Curves::new().size(keys![0 => 0.5, 0.2 => 1, 1 => 0.3]))
    .color_over_life(colors![0xFFFFFF, 0xFFD060, 0xC04000])
    .priority(Priority::Essential)
    .parts(&[Part::new(&RIPPLE).delay(fx!(0.017)), Part::new(&SLIVERS)]);

const RIPPLE: Effect = pulse("hit ring", fx!(30), fx!(0.22))
    .geometry(&Geometry::Ring(
        Ring::new(10)
            .inner(keys![0 => 0, 1 => 0.9])
            .outer(keys![0 => 0.3, 0.4 => 0.85, 1 => 1])
            .height(keys![0 => 0.4, 1 => 0.1])
            .edges(Color::BLACK, Color::WHITE),
    ))
    .color_over_life(colors![0xFFE0A0, 0xC06010, 0x000000]);

const SLIVERS: Effect = billow("hit sparks")
    .burst(10)
    .cone(Vector::UP, fx!(65))
    .speed(fx!(170), fx!(380))
    .drag(fx!(5))
    .gravity(vector!(0, 260))
    .lifetime(fx!(0.22), fx!(0.42))
    .geometry(&Geometry::Card(Card::new(Facing::Velocity(fx!(0.06)))))
    .look(Look::Quad(sprites::SMALL_GLOW))
    .size(fx!(4), fx!(6))
    .size_over_life(factors![1, 1, 0.4])
    .color_over_life(colors![0xFFFFC0, 0xFFB010, 0xFF4000])
    .priority(Priority::High);

/// A wall of force that runs 150 units along the ground, and raises dust. It shakes the screen, and plays once.
pub const SHOCKWAVE: Effect = pulse("shockwave", fx!(150), fx!(0.6))
    .geometry(&Geometry::Ring(
        Ring::new(16)
            .inner(keys![0 => 0.08, 0.4 => 0.62, 1 => 0.98])
            .outer(keys![0 => 0.1, 0.4 => 0.7, 1 => 1.05])
            .height(keys![0 => 0.1, 0.2 => 0.26, 1 => 0.08])
            .sprite_span(4),
    ))
    .look(Look::Quad(sprites::WISP))
    .color_over_life(colors![0xFFFFFF, 0xA0D0FF, 0x4070E0, 0x000000])
    .priority(Priority::Essential)
    .shake(4)
    .parts(&[Part::new(&WAKE).delay(fx!(0.017)), Part::new(&GRIT).delay(fx!(0.05))]);

/// It takes red and green from the ground behind the wall, which is what shows by day.
const WAKE: Effect = pulse("shockwave wake", fx!(150), fx!(0.6))
    .geometry(&Geometry::Ring(
        Ring::new(16)
            .inner(keys![0 => 0, 0.4 => 0.3, 1 => 0.85])
            .outer(keys![0 => 0.08, 0.4 => 0.62, 1 => 0.98])
            .edges(Color::BLACK, Color::WHITE),
    ))
    .blend(Blend::Subtract)
    .color_over_life(colors![0x907000, 0x705010, 0x000000])
    .depth_bias(1);

const GRIT: Effect = LANDING_DUST
    .name("shockwave dust")
    .burst(10)
    .speed(fx!(210), fx!(300))
    .drag(fx!(2.6))
    .lifetime(fx!(0.7), fx!(1))
    .size(fx!(30), fx!(42));

/// A ring of dust about someone's feet. It plays once.
pub const LANDING_DUST: Effect = billow("landing dust")
    .burst(9)
    .region(Region::EvenRing { radius: fx!(8), count: 0 })
    .heading(Heading::FromPoint(vector!(0, 1)))
    .speed(fx!(110), fx!(170))
    .drag(fx!(4.5))
    .gravity(vector!(0, -45))
    .lifetime(fx!(0.5), fx!(0.8))
    .size(fx!(20), fx!(28))
    .color(Color::hex(0xA89878), Color::hex(0xE0D0B0))
    .curves(
        &Curves::new()
            .size(keys![0 => 0.4, 0.25 => 0.95, 1 => 1.25])
            .opacity(keys![0 => 0.9, 0.3 => 0.7, 1 => 0]),
    )
    .priority(Priority::Low);

/// The polygons of the game's [mesh](crate::Place::mesh) fly apart and bounce. With no mesh, they are bricks. It needs spare words, and plays once.
pub const SHATTER: Effect = Effect::new("shatter")
    .burst(8)
    .bursts(&[Burst::new(fx!(0.017), 8), Burst::new(fx!(0.035), 8)])
    .limit(48)
    .region(Region::Mesh)
    .heading(Heading::FromPoint(vector!(0, 14)))
    .speed(fx!(70), fx!(170))
    .jitter(vector!(70, 50, 70))
    .gravity(vector!(0, 420))
    .lifetime(fx!(1.2), fx!(1.7))
    .response(Response::Bounce { bounce: fx!(0.35), friction: fx!(0.4) })
    .geometry(&Geometry::Shards)
    .look(Look::Quad(sprites::BRICKS))
    .size(fx!(9), fx!(17))
    .spin(fx!(-520), fx!(520))
    .color(Color::hex(0xE0B080), Color::hex(0xFFE8C8))
    .curves(&Curves::new().size(keys![0.8 => 1, 1 => 0]))
    .priority(Priority::High)
    .parts(&[Part::new(&POWDER).delay(fx!(0.07))]);

const POWDER: Effect = LANDING_DUST
    .name("shatter dust")
    .burst(5)
    .region(Region::Ball(fx!(12)))
    .speed(fx!(50), fx!(120))
    .size(fx!(26), fx!(36));
