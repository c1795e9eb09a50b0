//! What a particle can be, other than a square that faces the camera.

use super::curve::Key;
use crate::{
    macros::setters,
    math::{Color, Fx, Vector},
};

/// The shape that is drawn for each particle. The effect's [`Look`](crate::Look) gives its surface: `Quad` for a
/// texture, or `Rect` for plain color.
///
/// ```
/// use psx_particles::{Blend, Color, Effect, Geometry, Ring, fx, keys};
///
/// const WAVE: Effect = Effect::new("wave")
///     .burst(1)
///     .speed(fx!(0), fx!(0))
///     .size(fx!(120), fx!(120))
///     .blend(Blend::Add)
///     .geometry(&Geometry::Ring(
///         Ring::new(24).inner(keys![0 => 0, 1 => 0.9]).outer(keys![0 => 0.2, 1 => 1]).edges(Color::BLACK, Color::WHITE),
///     ));
/// const _: () = assert!(WAVE.check().is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Geometry<'a> {
    /// A quad that has a direction in the world.
    Card(Card),
    /// A ring, disc, cone or cylinder about the emitter's y axis. In 2D it lies in the picture.
    Ring(Ring<'a>),
    /// A band as wide as the particle, from it to the emitter's target.
    Beam(Beam),
    /// The sheet that a blade sweeps. The emitter is one end of the blade and its target the other. A particle is born
    /// in each tick, whatever the rate, and the lifetime is how long the sheet lasts.
    Swing {
        /// Multiplies the color at the emitter's end.
        hilt: Color,
    },
    /// A square that stays where it is born, across the aim: after a hit, that is the surface's normal. When the
    /// effect is at its limit, the oldest gives way.
    Decal,
    /// One face of the game's [`Mesh`](crate::Mesh) for each particle, tumbling at its spin. With no mesh, each is a
    /// triangle of the particle's size. It needs spare words.
    Shards,
    /// The whole viewport, in front of everything.
    Flash,
}

/// Which way a [`Card`] lies. Directions are the emitter's own, and of any length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Facing {
    /// Towards the camera, turned by its angle and spin.
    Camera,
    /// In the plane that has this normal, turned by its angle and spin. In 2D that is always the picture's.
    Plane(Vector),
    /// With its height along this axis, about which its angle and spin turn it.
    Axis(Vector),
    /// With its height along this axis, about which it turns to face the camera.
    Upright(Vector),
    /// End over end, at its spin.
    Tumbling,
    /// Towards the camera, with its top ahead, and longer by the way that it goes in so many seconds, 0 to 1.
    Velocity(#[cfg_attr(feature = "defmt", defmt(Display2Format))] Fx),
}

/// A quad that has a direction in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// Which way it lies.
    pub facing: Facing,
    /// Its width and height, as factors of 0 to 16 for the particle's size.
    pub proportions: (Fx, Fx),
    /// The point of it that is at the particle: from -1 at the left and top to 1 at the right and bottom, and up to ±4.
    pub pivot: (Fx, Fx),
}

impl Card {
    /// A square, centered on the particle.
    pub const fn new(facing: Facing) -> Self {
        Self { facing, proportions: (Fx::ONE, Fx::ONE), pivot: (Fx::ZERO, Fx::ZERO) }
    }

    setters! {
        proportions(width: Fx, height: Fx) = (width, height);
        pivot(across: Fx, down: Fx) = (across, down);
    }
}

/// The band between two circles. Its lengths are factors of 0 to 16 for the particle's size, over life.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Ring<'a> {
    /// How many quads go round it, 3 to 32.
    pub segments: u8,
    /// The inner radius. With no keys it is 0.
    pub inner: &'a [Key<Fx>],
    /// The outer radius. With no keys it is 1.
    pub outer: &'a [Key<Fx>],
    /// How far the outer circle is above the inner. With no keys it is 0.
    pub height: &'a [Key<Fx>],
    /// Multiply the color at the inner circle, and at the outer.
    pub edges: (Color, Color),
    /// How many segments share one copy of the sprite, 1 to 32. Its top is at the outer circle.
    pub sprite_span: u8,
}

impl<'a> Ring<'a> {
    /// A flat disc of so many `segments`.
    pub const fn new(segments: u8) -> Self {
        let edges = (Color::WHITE, Color::WHITE);
        Self { segments, inner: &[], outer: &[], height: &[], edges, sprite_span: 1 }
    }

    setters! {
        inner(keys: &'a [Key<Fx>]) = keys;
        outer(keys: &'a [Key<Fx>]) = keys;
        height(keys: &'a [Key<Fx>]) = keys;
        edges(inner: Color, outer: Color) = (inner, outer);
        sprite_span(segments: u8) = segments;
    }
}

/// A band that faces the camera. Each segment shows the whole sprite, with its right towards the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Beam {
    /// How many quads lie along it, 1 to 31.
    pub segments: u8,
    /// How fast the sprites move towards the target, in segments a second, within ±1,000.
    pub scroll: Fx,
    /// How far its joints stray from the straight line, in units, 0 to 1,024. That makes it lightning.
    pub jitter: Fx,
    /// How many times a second they stray afresh. At 0 each particle keeps its shape.
    pub flicker: u8,
    /// How many branches leave it, up to 4. Each has a third of its segments.
    pub forks: u8,
}

impl Beam {
    /// A straight one of so many `segments`.
    pub const fn new(segments: u8) -> Self {
        Self { segments, scroll: Fx::ZERO, jitter: Fx::ZERO, flicker: 0, forks: 0 }
    }

    setters! {
        scroll(per_second: Fx) = per_second;
        jitter(most: Fx) = most;
        flicker(per_second: u8) = per_second;
        forks(count: u8) = count;
    }
}
