//! Where a stream's next particles come from.

use super::Scene;
use crate::{
    Color, Sprite, Vector,
    effect::setters,
    math::{
        Raw,
        scalar::{ONE, times},
    },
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
    /// Multiplies the particles' color, though not that of those they set off. Any but white is drawn as
    /// slowly as a lit layer, and each tint takes a stream.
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

    pub(super) fn own_tint(&self) -> Option<Color> {
        Some(self.tint).filter(|&tint| tint != Color::WHITE)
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

#[derive(Clone, Copy, Debug)]
pub struct Nozzle<'a, const D: usize, A> {
    pub position: Raw<D>,
    /// How far it moved to get there, while that tick's births are being made, and otherwise zero.
    pub travel: Raw<D>,
    /// What particles inherit a share of, per tick.
    pub velocity: Raw<D>,
    pub aim: Aim<D>,
    pub key: u32,
    pub serial: u32,
    pub attributes: Attributes<'a, A>,
}

/// Turns the y axis to a direction. A cone looks the same in a mirror, and a reflection takes six
/// multiplies where a rotation takes nine.
#[derive(Clone, Copy, Debug)]
pub struct Aim<const D: usize> {
    /// The mirror's normal, at length √2.
    pub mirror: Raw<D>,
    /// All ones to start from -y, and zero from +y.
    pub sign: i32,
    /// Whether the direction is that, so that there is no mirror.
    pub upright: bool,
}

impl<const D: usize> Aim<D> {
    pub const UP: Self = Self { mirror: Raw::ZERO, sign: -1, upright: true };

    /// Towards `direction`, or up if that is zero.
    pub fn towards(direction: Raw<D>) -> Self {
        const ROOT_TWO: i32 = 92_682;
        let down = direction.get(1) > 0;
        if direction.get(0) | direction.get(2) == 0 {
            return Self { sign: if down { 0 } else { -1 }, ..Self::UP };
        }
        // Starting from the far end of y keeps the normal long, and so exact.
        let normal = direction.polar().1 + Raw::along(1, if down { ONE } else { -ONE });
        Self {
            mirror: normal.polar().1.scale(ROOT_TWO),
            sign: if down { -1 } else { 0 },
            upright: false,
        }
    }

    /// `vector`, turned so that its y lies along the direction.
    #[inline(always)]
    pub fn turn(&self, mut vector: Raw<D>) -> Raw<D> {
        vector.0[1] = (vector.get(1) ^ self.sign) - self.sign;
        if self.upright {
            return vector;
        }
        let mirror = self.mirror;
        let products = vector.zip(mirror, times);
        let depth = products.get(0) + products.get(1) + products.get(2);
        vector - mirror.map(|part| times(depth, part))
    }
}
