//! Weapons' fire.

use super::{billow, colors, factors, glint, light, pulse, sprites};
use crate::{
    effect::{
        Card, Curves, Effect, Facing, Geometry, Look, Part, Priority, Region, Response, Ring,
        curve::{gradient, keys},
    },
    gpu::Blend,
    math::{Color, Vector, fx, vector},
};

/// A blast on the ground, about 200 units across: flash, ring, fire, sparks, smoke and a scorch. It shakes the screen, and plays once.
pub const BIG_BLAST: Effect = glint("big blast", sprites::FLARE, fx!(170), fx!(0.28))
    .curves(&Curves::new().size(keys![0 => 0.4, 0.15 => 1, 1 => 0.8]))
    .color_over_life(colors![0xFFFFFF, 0xC07020, 0x401000, 0x000000])
    .priority(Priority::Essential)
    .shake(5)
    .depth_bias(-4)
    .parts(&[
        Part::new(&WAVE).delay(fx!(0.017)),
        Part::new(&FIRE).offset(vector!(0, -14)).delay(fx!(0.035)),
        Part::new(&CINDERS).offset(vector!(0, -6)).delay(fx!(0.07)),
        Part::new(&CORE).offset(vector!(0, -16)).delay(fx!(0.05)),
        Part::new(&PALL).offset(vector!(0, -40)).delay(fx!(0.32)),
        Part::new(&SCORCH).delay(fx!(0.4)),
    ]);

const WAVE: Effect = pulse("big blast ring", fx!(130), fx!(0.4))
    .geometry(&Geometry::Ring(
        Ring::new(14)
            .inner(keys![0 => 0, 0.4 => 0.5, 1 => 0.92])
            .outer(keys![0 => 0.15, 0.3 => 0.7, 1 => 1])
            .edges(Color::BLACK, Color::WHITE),
    ))
    .color_over_life(colors![0xFFF0C0, 0xC06020, 0x000000])
    .priority(Priority::High);

const FIRE: Effect = billow("big blast fire")
    .burst(11)
    .cone(Vector::UP, fx!(100))
    .speed(fx!(110), fx!(300))
    .drag(fx!(5))
    .gravity(vector!(0, -130))
    .lifetime(fx!(0.7), fx!(1.1))
    .size(fx!(48), fx!(66))
    .curves(
        &Curves::new()
            .size(keys![0 => 0.4, 0.15 => 1, 1 => 1.25])
            .color(gradient![0 => 0xFFFFC0, 0.15 => 0xFFB020, 0.4 => 0xE04808, 0.65 => 0x402018])
            .opacity(keys![0.6 => 1, 1 => 0]),
    )
    .priority(Priority::High)
    .depth_bias(-1);

const CORE: Effect = light("big blast core")
    .burst(5)
    .cone(Vector::UP, fx!(80))
    .speed(fx!(60), fx!(170))
    .drag(fx!(4))
    .gravity(vector!(0, -130))
    .lifetime(fx!(0.4), fx!(0.6))
    .look(Look::Quad(sprites::GLOW))
    .size(fx!(50), fx!(70))
    .color_over_life(colors![0xFFE0A0, 0xC06018, 0x000000])
    .depth_bias(-3);

const CINDERS: Effect = light("big blast sparks")
    .burst(16)
    .cone(Vector::UP, fx!(75))
    .speed(fx!(190), fx!(400))
    .drag(fx!(1.2))
    .gravity(vector!(0, 380))
    .lifetime(fx!(0.6), fx!(1.2))
    .response(Response::Bounce { bounce: fx!(0.4), friction: fx!(0.3) })
    .look(Look::Streak(fx!(0.07)))
    .color_over_life(colors![0xFFFFFF, 0xFFE070, 0xFF8020, 0x401000]);

const PALL: Effect = billow("big blast smoke")
    .burst(6)
    .region(Region::Ball(fx!(34)))
    .cone(Vector::UP, fx!(50))
    .speed(fx!(14), fx!(44))
    .gravity(vector!(0, -14))
    .lifetime(fx!(1.2), fx!(1.8))
    .size(fx!(52), fx!(68))
    .color(Color::hex(0x282424), Color::hex(0x484444))
    .curves(
        &Curves::new().size(keys![0 => 0.8, 1 => 1.3]).opacity(keys![0 => 0, 0.2 => 0.8, 1 => 0]),
    )
    .priority(Priority::Low)
    .depth_bias(1);

/// A burn of about 80 units, that lies across its aim and fades in six seconds. The thirteenth replaces the first.
pub const SCORCH: Effect = pulse("scorch", fx!(80), fx!(6))
    .size(fx!(72), fx!(90))
    .limit(12)
    .geometry(&Geometry::Decal)
    .look(Look::Quad(sprites::BLOT))
    .blend(Blend::Subtract)
    .angle(fx!(0), fx!(360))
    .curves(
        &Curves::new()
            .color(gradient![0 => 0x0090E0, 0.15 => 0xA0A0A0, 0.7 => 0x808080, 1 => 0x000000]),
    );

/// A ball of fire with a tail, for the game to move.
pub const FIREBALL: Effect = light("fireball")
    .local()
    .rate(fx!(20))
    .lifetime(fx!(0.15), fx!(0.15))
    .look(Look::Quad(sprites::FLARE))
    .size(fx!(38), fx!(48))
    .angle(fx!(0), fx!(360))
    .spin(fx!(-300), fx!(300))
    .color_over_life(colors![0x806020, 0xFFC060, 0x803008])
    .priority(Priority::Essential)
    .depth_bias(-2)
    .parts(&[Part::new(&TAIL), Part::new(&SPITS)]);

const TAIL: Effect = billow("fireball tail")
    .rate(fx!(34))
    .speed(fx!(4), fx!(22))
    .gravity(vector!(0, -70))
    .lifetime(fx!(0.45), fx!(0.65))
    .size(fx!(26), fx!(34))
    .curves(
        &Curves::new()
            .size(keys![0 => 1, 0.5 => 0.75, 1 => 0.9])
            .color(gradient![0 => 0xFFD040, 0.25 => 0xFF5808, 0.6 => 0x402420])
            .opacity(keys![0.4 => 1, 1 => 0]),
    );

const SPITS: Effect = light("fireball sparks")
    .rate(fx!(20))
    .speed(fx!(30), fx!(80))
    .gravity(vector!(0, 120))
    .lifetime(fx!(0.4), fx!(0.6))
    .look(Look::Streak(fx!(0.06)))
    .color_over_life(colors![0xFFF0B0, 0xFF9020, 0x401000])
    .priority(Priority::Low);

/// A gun's flash and its smoke, towards +x unless it is aimed. It plays once.
pub const MUZZLE_FLASH: Effect = glint("muzzle flash", sprites::FLARE, fx!(46), fx!(0.1))
    .angle(fx!(0), fx!(360))
    .size_over_life(factors![1, 0.6])
    .color_over_life(colors![0xFFFFE0, 0xFFA030, 0x602000])
    .priority(Priority::Essential)
    .parts(&[Part::new(&JET), Part::new(&FUMES).delay(fx!(0.035))]);

const JET: Effect = billow("muzzle flash jet")
    .burst(4)
    .cone(vector!(1, 0), fx!(9))
    .speed(fx!(260), fx!(620))
    .drag(fx!(9))
    .lifetime(fx!(0.1), fx!(0.15))
    .geometry(&Geometry::Card(Card::new(Facing::Velocity(fx!(0.09)))))
    .look(Look::Quad(sprites::TONGUE))
    .size(fx!(14), fx!(22))
    .curves(
        &Curves::new()
            .color(gradient![0 => 0xFFFFB0, 0.6 => 0xFF8010])
            .opacity(keys![0.6 => 1, 1 => 0]),
    )
    .priority(Priority::High);

const FUMES: Effect = billow("muzzle flash smoke")
    .burst(5)
    .cone(vector!(1, 0), fx!(18))
    .speed(fx!(50), fx!(220))
    .drag(fx!(4.5))
    .gravity(vector!(0, -50))
    .lifetime(fx!(0.5), fx!(0.85))
    .size(fx!(16), fx!(24))
    .color(Color::hex(0x808088), Color::hex(0xB0B0B0))
    .curves(&Curves::new().size(keys![0 => 0.5, 1 => 1.4]).opacity(keys![0 => 0.6, 1 => 0]))
    .priority(Priority::Low);
