//! The things that a game can leave out of its program.

/// Something that an effect, a force or a collider may need code for. A [`Kit`](crate::Kit) links only
/// those that it names. Every system has cones, gravity, wind, events and sub-emitters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[expect(missing_docs, reason = "most are the region, force, shape or look of that name")]
pub enum Feature {
    BoxRegion,
    /// Rings too.
    Disc,
    /// Shells too.
    Ball,
    Points,
    Polyline,
    /// Leaving away from a point or a line.
    Away,
    Initializer,

    Drag,
    SpeedLimit,
    Attractor,
    Vortex,
    Explosion,
    Buoyancy,
    Dipole,
    Turbulence,
    Surface,
    CustomForce,
    Wrap,
    KillRule,

    /// A floor that is the system's only collider. Any other counts as a plane too.
    Floor,
    Plane,
    Sphere,
    Cuboid,
    Room,
    CustomShape,

    Dot,
    Rect,
    Streak,
    Sprite,
    Quad,
    /// Remembering positions, whether or not they are drawn.
    Trail,
    LineTrail,
    Ribbon,
}

impl Feature {
    /// Each of them.
    #[rustfmt::skip]
    pub const ALL: &[Self] = {
        use Feature::*;
        &[
            BoxRegion, Disc, Ball, Points, Polyline, Away, Initializer,
            Drag, SpeedLimit, Attractor, Vortex, Explosion, Buoyancy, Dipole, Turbulence, Surface, CustomForce,
            Wrap, KillRule,
            Floor, Plane, Sphere, Cuboid, Room, CustomShape,
            Dot, Rect, Streak, Sprite, Quad, Trail, LineTrail, Ribbon,
        ]
    };
}
