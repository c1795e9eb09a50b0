//! Where and how particles start.

use crate::{
    gpu::Sprite,
    handle::Scene,
    macros::setters,
    math::{Color, Vector},
};

/// Where and how to start an emitter or a burst. A bare position converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Place<'a, A = ()> {
    /// In units. It is held within the world.
    pub position: Vector,
    /// A direction for the effect's cone, in place of its own.
    pub aim: Option<Vector>,
    /// For a burst, the velocity that its particles inherit a share of, in units a second. An emitter
    /// has the velocity at which it is moved.
    pub velocity: Vector,
    /// The scene, if not the system's current one.
    pub scene: Option<Scene>,
    /// The same seed gives the same particles. Without one, it comes from the position and the tick,
    /// so two emitters of one effect started at the same place and time need seeds to differ.
    pub seed: Option<u32>,
    /// The game's own data for the particles.
    pub attributes: Attributes<'a, A>,
    /// A picture to show in place of the effect's own.
    pub sprite: Option<Sprite>,
    /// Multiplies the particles' color, though not that of those they set off. Each tint takes a stream.
    pub tint: Color,
}

/// The game's own data, stamped on each particle at birth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Attributes<'a, A> {
    /// The value that the system was made with.
    Blank,
    /// This value for all.
    Same(A),
    /// A value for each point of a [`Region::Points`](crate::Region::Points), or each segment of a
    /// polyline. Particles from a point past its end are blank.
    PerPoint(&'a [A]),
}

impl<A: Copy> Attributes<'_, A> {
    /// What a particle from that point or segment of its region carries, unless it is blank.
    #[inline(always)]
    pub(super) fn at(&self, point: usize) -> Option<A> {
        match *self {
            Self::Blank => None,
            Self::Same(value) => Some(value),
            Self::PerPoint(values) => values.get(point).copied(),
        }
    }
}

impl<'a, A: Copy> Place<'a, A> {
    /// At `position`, with everything else as the effect says.
    pub fn at(position: impl Into<Vector>) -> Self {
        let (position, velocity, attributes) = (position.into(), Vector::ZERO, Attributes::Blank);
        Self {
            position,
            aim: None,
            velocity,
            scene: None,
            seed: None,
            attributes,
            sprite: None,
            tint: Color::WHITE,
        }
    }

    setters! {
        aim(direction: Vector) = Some(direction);
        velocity(velocity: Vector) = velocity;
        scene(scene: Scene) = Some(scene);
        seed(seed: u32) = Some(seed);
        attributes(attributes: Attributes<'a, A>) = attributes;
        sprite(sprite: Sprite) = Some(sprite);
        tint(color: Color) = color;
    }
}

impl<A: Copy, P: Into<Vector>> From<P> for Place<'_, A> {
    fn from(position: P) -> Self {
        Self::at(position)
    }
}
