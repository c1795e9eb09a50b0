//! Where and how particles start.

use crate::{
    compile::Pose,
    effect::Mesh,
    engine::{cargo::Label, opening::Site},
    gpu::Sprite,
    handle::Scene,
    macros::setters,
    math::{Color, Fx, Raw, Rotation, Vector},
};

/// Where and how to start an emitter or a burst. A bare position converts into one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Place<'a, A = ()> {
    /// In units. It is held within the world.
    pub position: Vector,
    /// A direction for the effect's cone, in place of its own. A ring, a decal or a card that lies in the
    /// world is turned so that its up is that way.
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
    /// Turns all of the effect but its `gravity`. A [`Kit`](crate::Kit) needs [`Transform`](crate::Feature::Transform) for this
    /// and for a scale.
    pub rotation: Option<Rotation>,
    /// Multiplies all its lengths and speeds. It is held to 1/16 to 16, and each scale takes a stream.
    #[cfg_attr(feature = "defmt", defmt(Debug2Format))]
    pub scale: Option<Fx>,
    /// Where beams and blades end, and where [`Force::Target`](crate::Force::Target) pulls to, if not the position.
    pub target: Option<Vector>,
    /// For [`Region::Mesh`](crate::Region::Mesh) and [shards](crate::Geometry::Shards).
    pub mesh: Option<&'a Mesh<'a>>,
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
    /// A value for each point of a [`Region::Points`](crate::Region::Points), each segment of a
    /// polyline or each polygon of a mesh. Particles from a point past its end are blank.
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
            rotation: None,
            scale: None,
            target: None,
            mesh: None,
        }
    }

    /// With the system's `scene`, unless it names one.
    #[inline(always)]
    pub(super) fn site<const D: usize>(&self, scene: Scene) -> Site<'a, D> {
        let Self { aim, seed, sprite, tint, target, mesh, rotation, scale, .. } = *self;
        let pose = (rotation.is_some() || scale.is_some()).then(|| Pose {
            scale: Pose::scale_of(scale.unwrap_or(Fx::ONE)),
            rotation: rotation.unwrap_or(Rotation::IDENTITY),
        });
        let (position, velocity) =
            (Raw::of(self.position).clamp_to_world(), Raw::of(self.velocity));
        Site {
            position,
            aim,
            seed,
            label: Label::Given,
            velocity,
            target,
            pose,
            mesh,
            family: 0,
            pace: 256,
            sprite,
            tint,
            scene: self.scene.unwrap_or(scene),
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
        rotation(rotation: Rotation) = Some(rotation);
        scale(factor: Fx) = Some(factor);
        target(point: Vector) = Some(point);
        mesh(mesh: &'a Mesh<'a>) = Some(mesh);
    }
}

impl<A: Copy, P: Into<Vector>> From<P> for Place<'_, A> {
    fn from(position: P) -> Self {
        Self::at(position)
    }
}
