//! Effects that tell the player something.

use super::{colors, factors, sprites};
use crate::{
    effect::{Effect, Force, Heading, Look, Region, Response, SubEmitter, Trigger},
    gpu::{Blend, Frames},
    math::{Color, Vector, fx, vector},
};

/// Hearts that pop into being, sway upward and shrink away.
pub const HEARTS: Effect = Effect::new("hearts")
    .rate(fx!(5))
    .region(Region::Disc(fx!(26)))
    .cone(Vector::UP, fx!(25))
    .speed(fx!(28), fx!(46))
    .gravity(vector!(0, -32))
    .drag(fx!(1))
    .forces(&[Force::Turbulence { strength: fx!(55), size: fx!(60), speed: fx!(0.3) }])
    .lifetime(fx!(1.6), fx!(2.2))
    .response(Response::Ignore)
    .look(Look::Quad(sprites::HEART))
    .size(fx!(14), fx!(20))
    .size_over_life(factors![0.1, 1.25, 1, 1, 1.1, 1, 1.1, 1, 0.8, 0.1])
    .angle(fx!(-14), fx!(14))
    .color(Color::hex(0xFF3050), Color::hex(0xFF80B0));

/// A ring of shock, and spinning stars. It plays once.
pub const CRITICAL_HIT: Effect = SHOCK.name("critical hit").sub_emitters(&[
    SubEmitter::new(Trigger::Birth, &STARS, 10),
    SubEmitter::new(Trigger::Birth, &RAYS, 20),
]);

const SHOCK: Effect = Effect::new("shock")
    .burst(1)
    .speed(fx!(0), fx!(0))
    .lifetime(fx!(0.25), fx!(0.25))
    .response(Response::Ignore)
    .look(Look::Quad(sprites::RING))
    .blend(Blend::Add)
    .size(fx!(64), fx!(64))
    .size_over_life(factors![0.15, 0.65, 0.9, 1])
    .color_over_life(colors![0xFFFFFF, 0xFFD060, 0x000000])
    .depth_bias(-2);

const STARS: Effect = Effect::new("critical hit stars")
    .speed(fx!(150), fx!(240))
    .drag(fx!(4.5))
    .gravity(vector!(0, 110))
    .lifetime(fx!(0.55), fx!(0.85))
    .response(Response::Ignore)
    .look(Look::Quad(sprites::STAR))
    .size(fx!(12), fx!(19))
    .size_over_life(factors![0.5, 1.15, 1, 0.9, 0.1])
    .angle(fx!(0), fx!(360))
    .spin(fx!(-500), fx!(500))
    .color(Color::hex(0xFFC818), Color::hex(0xFFFF90));

const RAYS: Effect = Effect::new("critical hit rays")
    .speed(fx!(260), fx!(420))
    .drag(fx!(6))
    .lifetime(fx!(0.2), fx!(0.32))
    .response(Response::Ignore)
    .look(Look::Streak(fx!(0.12)))
    .blend(Blend::Add)
    .color_over_life(colors![0xFFFFFF, 0xFFF0B0, 0x403010]);

/// Glints that whirl up from where an item was. It plays once.
pub const PICKUP: Effect = Effect::new("pickup")
    .burst(8)
    .rate(fx!(40))
    .duration(fx!(0.4))
    .region(Region::Ring(fx!(22)))
    .heading(Heading::FromPoint(vector!(0, 16)))
    .speed(fx!(30), fx!(85))
    .gravity(vector!(0, -130))
    .drag(fx!(1.8))
    .forces(&[Force::Vortex {
        center: vector!(0, -20),
        axis: Vector::UP,
        strength: fx!(170),
        pull: fx!(150),
        radius: fx!(24),
    }])
    .lifetime(fx!(0.7), fx!(1.1))
    .response(Response::Ignore)
    .look(Look::Quad(sprites::SPARKLE))
    .blend(Blend::Add)
    .size(fx!(9), fx!(17))
    .size_over_life(factors![0.3, 1.2, 0.6, 1, 0.5, 0.8, 0.1])
    .color(Color::hex(0x20B0E0), Color::hex(0xE0C030));

/// Fragments that bounce and settle, for [`break_block`](crate::ParticleSystem::break_block) and
/// [`chip_block`](crate::ParticleSystem::chip_block). Played, it breaks a brick block of 32 units.
pub const BLOCK_BREAK: Effect = Effect::new("block break")
    .burst(40)
    .region(Region::Box(vector!(16, 16, 16)))
    .heading(Heading::FromPoint(vector!(0, 22)))
    .speed(fx!(50), fx!(135))
    .jitter(vector!(22, 40, 22))
    .gravity(vector!(0, 400))
    .lifetime(fx!(0.9), fx!(1.5))
    .response(Response::Bounce { bounce: fx!(0.35), friction: fx!(0.4) })
    .look(Look::Quad(sprites::BRICKS.frames(Frames::Patch(6))))
    .size(fx!(5), fx!(9))
    .size_over_life(factors![1, 1, 1, 1, 1, 0.9, 0.1])
    .color(Color::hex(0xD07848), Color::hex(0xFFA068));
