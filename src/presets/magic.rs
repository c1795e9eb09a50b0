//! Spells.

use super::{billow, colors, factors, glint, light, pulse, sprites};
use crate::{
    effect::{
        Beam, Curves, Effect, Force, Geometry, Look, Part, Priority, Region, Ring, curve::keys,
    },
    gpu::Blend,
    math::{Color, Vector, fx, vector},
};

/// A forked bolt from the emitter to its target, that strikes twice and darkens the screen. It plays once.
pub const LIGHTNING: Effect = pulse("lightning", fx!(9), fx!(0.45))
    .geometry(&Geometry::Beam(Beam::new(12).jitter(fx!(15)).flicker(15).forks(2)))
    .look(Look::Quad(sprites::BAND))
    .curves(
        &Curves::new()
            .size(keys![0 => 1.3, 0.3 => 0.6, 0.4 => 1.1, 1 => 0.3])
            .opacity(keys![0.7 => 1, 1 => 0]),
    )
    .color(Color::hex(0xF0F0FF), Color::hex(0xF0F0FF))
    .priority(Priority::Essential)
    .depth_bias(-2)
    .parts(&[
        Part::new(&HALO).delay(fx!(0.017)),
        Part::new(&SPARK).delay(fx!(0.035)),
        Part::new(&GLOOM).delay(fx!(0.05)),
    ]);

const HALO: Effect = pulse("lightning halo", fx!(22), fx!(0.5))
    .geometry(&Geometry::Beam(Beam::new(7).jitter(fx!(12)).flicker(15)))
    .look(Look::Quad(sprites::BAND))
    .color_over_life(colors![0x5060FF, 0x2020A0, 0x5040E0, 0x201880, 0x000000]);

const SPARK: Effect = glint("lightning spark", sprites::FLARE, fx!(56), fx!(0.45))
    .spin(fx!(300), fx!(300))
    .size_over_life(factors![1, 0.5, 0.9, 0.5, 0.2])
    .color(Color::hex(0xA0B0FF), Color::hex(0xA0B0FF));

/// The bolt shows against this by day.
const GLOOM: Effect = pulse("lightning gloom", fx!(2), fx!(0.5))
    .geometry(&Geometry::Flash)
    .blend(Blend::Subtract)
    .color_over_life(colors![0x000000, 0x383820, 0x101008, 0x303018, 0x181810, 0x000000])
    .priority(Priority::Low);

/// Flames of power about someone 50 units tall. It follows its emitter, and turns and grows with it.
pub const AURA: Effect = light("aura")
    .local()
    .rate(fx!(2.5))
    .lifetime(fx!(0.8), fx!(0.8))
    .size(fx!(26), fx!(26))
    .angle(fx!(0), fx!(360))
    .spin(fx!(120), fx!(200))
    .geometry(&Geometry::Ring(
        Ring::new(12)
            .inner(keys![0 => 1, 1 => 0.8])
            .outer(keys![0 => 1.3, 1 => 0.9])
            .height(keys![0 => 0.4, 0.5 => 2, 1 => 2.8])
            .sprite_span(6),
    ))
    .look(Look::Quad(sprites::WISP))
    .color_over_life(colors![0x000000, 0xF08010, 0xC03800, 0x000000])
    .priority(Priority::High)
    .parts(&[Part::new(&MOTES)]);

const MOTES: Effect = billow("aura motes")
    .local()
    .rate(fx!(14))
    .region(Region::Ring(fx!(32)))
    .cone(Vector::UP, fx!(0))
    .speed(fx!(40), fx!(85))
    .forces(&[Force::Orbit {
        axis: Vector::UP,
        turning: (fx!(200), fx!(320)),
        end_turning: fx!(1.5),
        end_radius: Some((fx!(6), fx!(16))),
    }])
    .lifetime(fx!(0.7), fx!(1))
    .look(Look::Quad(sprites::SPARKLE))
    .size(fx!(8), fx!(12))
    .size_over_life(factors![0.2, 1, 0.8, 0.9, 0.1])
    .color(Color::hex(0xFF8000), Color::hex(0xFFE060));

/// Rings of green light that rise about someone 50 units tall, and a spiral of glints. It plays once.
pub const HEAL: Effect = light("heal")
    .local()
    .rate(fx!(5))
    .duration(fx!(0.55))
    .cone(Vector::UP, fx!(0))
    .speed(fx!(110), fx!(110))
    .drag(fx!(1.5))
    .lifetime(fx!(0.8), fx!(0.8))
    .size(fx!(34), fx!(34))
    .geometry(&Geometry::Ring(
        Ring::new(10)
            .inner(keys![0 => 0.8, 1 => 0.3])
            .outer(keys![0 => 1.3, 1 => 0.5])
            .height(keys![0 => 0.2]),
    ))
    .look(Look::Quad(sprites::BAND))
    .color_over_life(colors![0x104010, 0x60FF80, 0x30C0A0, 0x000000])
    .priority(Priority::High)
    .parts(&[Part::new(&GLINTS), Part::new(&BLOOM).offset(vector!(0, -34)).delay(fx!(0.82))]);

const GLINTS: Effect = MOTES
    .name("heal glints")
    .rate(fx!(15))
    .duration(fx!(0.7))
    .size(fx!(10), fx!(16))
    .color(Color::hex(0x10D050), Color::hex(0xC0FFB0));

const BLOOM: Effect = glint("heal bloom", sprites::GLOW, fx!(96), fx!(0.7))
    .local()
    .curves(&Curves::new().size(keys![0 => 0.3, 0.25 => 1]))
    .color_over_life(colors![0x205020, 0x70E090, 0x185040, 0x000000]);

/// A whirlpool of 100 units that lies on the ground and draws light in. Give it a rotation to stand it up.
pub const PORTAL: Effect = light("portal")
    .local()
    .rate(fx!(2))
    .lifetime(fx!(1), fx!(1))
    .size(fx!(50), fx!(50))
    .angle(fx!(0), fx!(360))
    .spin(fx!(100), fx!(180))
    .geometry(&Geometry::Ring(
        Ring::new(18)
            .inner(keys![0 => 1.05, 1 => 0.95])
            .outer(keys![0 => 0.75, 1 => 0.15])
            .sprite_span(6),
    ))
    .look(Look::Quad(sprites::WISP))
    .color_over_life(colors![0x000000, 0xC060FF, 0x6040FF, 0x000000])
    .priority(Priority::High)
    .range(1500)
    .parts(&[Part::new(&ABYSS), Part::new(&INFALL)]);

const ABYSS: Effect = light("portal abyss")
    .local()
    .rate(fx!(1))
    .lifetime(fx!(2), fx!(2))
    .size(fx!(56), fx!(56))
    .geometry(&Geometry::Ring(Ring::new(12).edges(Color::WHITE, Color::hex(0x508020))))
    .blend(Blend::Subtract)
    .color_over_life(colors![0x000000, 0xE0FFC0, 0x000000])
    .priority(Priority::High)
    .range(1500)
    .depth_bias(3);

const INFALL: Effect = light("portal motes")
    .local()
    .rate(fx!(22))
    .region(Region::Ring(fx!(62)))
    .forces(&[Force::Orbit {
        axis: Vector::UP,
        turning: (fx!(130), fx!(200)),
        end_turning: fx!(2),
        end_radius: Some((fx!(2), fx!(6))),
    }])
    .lifetime(fx!(0.9), fx!(1.2))
    .look(Look::Quad(sprites::SPARKLE))
    .size(fx!(7), fx!(11))
    .size_over_life(factors![0.2, 1, 0.8, 0.3])
    .color(Color::hex(0xE080FF), Color::hex(0x80D0FF))
    .range(1500)
    .depth_bias(-1);
