//! Fire and what comes of it.

use super::{billow, cloud, colors, factors, light, sprites};
use crate::{
    effect::{
        Curves, Effect, Force, Look, Part, Priority, Region, Response, SubEmitter, Trigger,
        curve::{gradient, keys},
    },
    gpu::Blend,
    math::{Color, Vector, fx, vector},
};

/// A flash, a fireball, flying embers and a pall of smoke. It plays once.
pub const EXPLOSION: Effect = Effect::new("explosion")
    .burst(1)
    .speed(fx!(0), fx!(0))
    .lifetime(fx!(0.22), fx!(0.22))
    .look(Look::Quad(sprites::FLARE))
    .blend(Blend::Add)
    .size(fx!(96), fx!(96))
    .size_over_life(factors![0.6, 1, 1])
    .color_over_life(colors![0xFFFFFF, 0x904818, 0x000000])
    .response(Response::Ignore)
    .depth_bias(-2)
    .sub_emitters(&[
        SubEmitter::new(Trigger::Birth, &BILLOWS, 22),
        SubEmitter::new(Trigger::Birth, &EMBERS, 32),
        SubEmitter::new(Trigger::Death, &PALL, 10),
    ]);

const BILLOWS: Effect = cloud("explosion fireball")
    .speed(fx!(70), fx!(270))
    .drag(fx!(5.5))
    .gravity(vector!(0, -90))
    .lifetime(fx!(0.45), fx!(0.85))
    .size(fx!(26), fx!(42))
    .size_over_life(factors![0.45, 1, 1.15, 1.2])
    .color_over_life(colors![0xE0C080, 0xC07020, 0x903008, 0x401004, 0x000000]);

const EMBERS: Effect = SPARKS
    .name("explosion embers")
    .rate(fx!(0))
    .cone(Vector::UP, fx!(110))
    .speed(fx!(110), fx!(260));

const PALL: Effect = cloud("explosion smoke")
    .region(Region::Ball(fx!(30)))
    .speed(fx!(10), fx!(36))
    .drag(fx!(1.5))
    .gravity(vector!(0, -42))
    .lifetime(fx!(1.1), fx!(1.8))
    .size(fx!(32), fx!(46))
    .size_over_life(factors![0.7, 1.1, 1.3])
    .color_over_life(colors![0x000000, 0x282420, 0x242222, 0x181818, 0x000000]);

/// A camp fire, about 70 units tall.
pub const FLAME: Effect = Effect::new("flame")
    .rate(fx!(70))
    .region(Region::Disc(fx!(15)))
    .cone(Vector::UP, fx!(14))
    .speed(fx!(14), fx!(40))
    .gravity(vector!(0, -105))
    .forces(&[Force::Attractor { center: vector!(0, -90), strength: fx!(60), radius: fx!(120) }])
    .lifetime(fx!(0.5), fx!(0.9))
    .look(Look::Quad(sprites::TONGUE))
    .blend(Blend::Add)
    .size(fx!(22), fx!(32))
    .size_over_life(factors![0.6, 1, 0.85, 0.6, 0.3])
    .color_over_life(colors![0x302410, 0x805418, 0xA0400C, 0x781C06, 0x280400])
    .response(Response::Ignore);

/// A column of grey smoke that leans and swirls.
pub const SMOKE: Effect = cloud("smoke")
    .rate(fx!(13))
    .region(Region::Disc(fx!(4)))
    .cone(Vector::UP, fx!(14))
    .speed(fx!(32), fx!(48))
    .drag(fx!(0.7))
    .gravity(vector!(9, -26))
    .forces(&[Force::Turbulence { strength: fx!(26), size: fx!(90), speed: fx!(0.25) }])
    .lifetime(fx!(2.2), fx!(3))
    .size(fx!(28), fx!(40))
    .size_over_life(factors![0.3, 0.7, 1, 1.25, 1.45])
    .color_over_life(colors![0x181818, 0x242424, 0x222224, 0x18181C, 0x000000])
    .depth_bias(-1);

/// A spray of hot sparks that bounce, as from a grinder.
pub const SPARKS: Effect = Effect::new("sparks")
    .rate(fx!(110))
    .cone(vector!(1, -1.6), fx!(26))
    .speed(fx!(90), fx!(230))
    .gravity(vector!(0, 380))
    .drag(fx!(0.6))
    .lifetime(fx!(0.5), fx!(1.25))
    .response(Response::Bounce { bounce: fx!(0.5), friction: fx!(0.2) })
    .look(Look::Streak(fx!(0.07)))
    .blend(Blend::Add)
    .color_over_life(colors![0xFFFFFF, 0xFFE890, 0xFFB040, 0xE06018, 0x501000]);

/// Rockets with trails, that burst in two colors about 100 units up. It needs spare words.
pub const FIREWORKS: Effect = Effect::new("fireworks")
    .rate(fx!(1.25))
    .cone(Vector::UP, fx!(20))
    .speed(fx!(160), fx!(185))
    .gravity(vector!(0, 150))
    .lifetime(fx!(0.8), fx!(0.95))
    .look(Look::Sprite(sprites::SMALL_GLOW))
    .blend(Blend::Add)
    .color(Color::hex(0xFFD090), Color::hex(0xFFD090))
    .trail(14)
    .limit(4)
    .sub_emitters(&[
        SubEmitter::new(Trigger::Death, &STARS, 26),
        SubEmitter::new(Trigger::Death, &GLITTER, 44),
    ]);

const STARS: Effect = Effect::new("fireworks stars")
    .speed(fx!(150), fx!(170))
    .drag(fx!(2))
    .gravity(vector!(0, 45))
    .lifetime(fx!(0.75), fx!(1))
    .response(Response::Ignore)
    .look(Look::Rect)
    .blend(Blend::Add)
    .color(Color::hex(0xFF4060), Color::hex(0xFFB030))
    .color_over_life(colors![0xFFFFFF, 0xFFFFFF, 0xB0B0B0, 0x000000])
    .trail(9)
    .limit(52);

const GLITTER: Effect = Effect::new("fireworks glitter")
    .speed(fx!(35), fx!(105))
    .drag(fx!(2))
    .gravity(vector!(0, 40))
    .lifetime(fx!(0.8), fx!(1.5))
    .response(Response::Ignore)
    .look(Look::Sprite(sprites::TWINKLE))
    .blend(Blend::Add)
    .color(Color::hex(0x50A0FF), Color::hex(0xC0FFFF))
    .color_over_life(colors![0xFFFFFF, 0xFFFFFF, 0x909090, 0xFFFFFF, 0x606060, 0xD0D0D0, 0x000000]);

/// A flame of about 25 units with smoke and embers, that is cheap enough to line a hall with.
pub const TORCH: Effect = light("torch")
    .rate(fx!(12))
    .cone(Vector::UP, fx!(14))
    .speed(fx!(16), fx!(30))
    .gravity(vector!(0, -90))
    .lifetime(fx!(0.34), fx!(0.46))
    .look(Look::Quad(sprites::TONGUE))
    .size(fx!(17), fx!(23))
    .size_over_life(factors![0.7, 1, 0.85, 0.45])
    .color_over_life(colors![0x806030, 0xFFB040, 0xE06010, 0x501000])
    .range(1200)
    .parts(&[Part::new(&TORCH_SMOKE).offset(vector!(0, -4)), Part::new(&TORCH_EMBERS)]);

/// It starts as the flame's red heart, which is what shows by day.
const TORCH_SMOKE: Effect = billow("torch smoke")
    .rate(fx!(4))
    .cone(Vector::UP, fx!(10))
    .speed(fx!(24), fx!(32))
    .gravity(vector!(0, -24))
    .lifetime(fx!(0.9), fx!(1.1))
    .size(fx!(16), fx!(20))
    .curves(
        &Curves::new()
            .size(keys![0 => 0.7, 1 => 1.3])
            .color(gradient![0.2 => 0xFF5000, 0.5 => 0x504038])
            .opacity(keys![0 => 0.5, 0.1 => 1, 0.4 => 0.7, 1 => 0]),
    )
    .priority(Priority::Low)
    .range(1200)
    .depth_bias(1);

const TORCH_EMBERS: Effect = light("torch embers")
    .rate(fx!(2.5))
    .cone(Vector::UP, fx!(30))
    .speed(fx!(30), fx!(60))
    .gravity(vector!(0, -20))
    .lifetime(fx!(0.6), fx!(1))
    .look(Look::Dot)
    .blend(Blend::Opaque)
    .color_over_life(colors![0xFFF0A0, 0xFFA030, 0xC04010])
    .priority(Priority::Low)
    .range(1200);

/// A column of black smoke, as from a wreck.
pub const DARK_SMOKE: Effect = billow("dark smoke")
    .rate(fx!(11))
    .region(Region::Disc(fx!(6)))
    .cone(Vector::UP, fx!(16))
    .speed(fx!(40), fx!(62))
    .drag(fx!(0.9))
    .gravity(vector!(12, -34))
    .lifetime(fx!(1.9), fx!(2.5))
    .size(fx!(30), fx!(42))
    .curves(
        &Curves::new()
            .size(keys![0 => 0.35, 0.25 => 0.85, 1 => 1.5])
            .color(gradient![0 => 0xE05010, 0.12 => 0x242020, 1 => 0x505058])
            .opacity(keys![0 => 0.4, 0.08 => 0.9, 0.55 => 0.6, 1 => 0]),
    )
    .priority(Priority::Low);
