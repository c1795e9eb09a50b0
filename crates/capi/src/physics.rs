//! Forces and colliders.

use crate::{
    callback::{self, pfx_custom_force, pfx_custom_shape},
    checked::{self, Outcome},
    system::{either, scope, with},
    types::*,
};
use psx_particles::{
    Collider, ColliderId, Force, ForceId, Fx, Placement, Response, Rotation, Shape,
    foreign::Numbered,
};

/// Everything below `center.y`.
pub const PFX_SHAPE_FLOOR: u32 = 0;
/// Everything behind `center`; `size` is the normal.
pub const PFX_SHAPE_PLANE: u32 = 1;
/// `size.x` is the radius.
pub const PFX_SHAPE_SPHERE: u32 = 2;
/// `size` is the half extents.
pub const PFX_SHAPE_BOX: u32 = 3;
/// Everything outside such a box.
pub const PFX_SHAPE_ROOM: u32 = 4;

/// `custom`, at `center`.
pub const PFX_SHAPE_CUSTOM: u32 = 5;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_shape {
    /// A PFX_SHAPE, which says what the other fields are.
    pub kind: u32,
    /// In units, within 16,000 of the origin.
    pub center: pfx_vector,
    /// In units.
    pub size: pfx_vector,
    /// The game's own.
    pub custom: *const pfx_custom_shape,
    /// Optional: how that is turned. Its `t` is not read.
    pub rotation: *const pfx_matrix,
    /// How many times larger that is, 1/256 to 256. Zero is one.
    pub scale: pfx_fixed,
}

impl pfx_shape {
    pub(crate) unsafe fn convert(&self) -> Outcome<Shape<'static>> {
        let (center, size) = (self.center.into(), self.size.into());
        if self.kind == PFX_SHAPE_PLANE {
            return Ok(Shape::plane(center, size));
        }
        if self.kind == PFX_SHAPE_CUSTOM {
            let rotation =
                checked::optional(self.rotation)?.map_or(Rotation::IDENTITY, |it| Rotation(it.m));
            let placement = Placement::at(center).rotation(rotation).scale(if self.scale == 0 {
                Fx::ONE
            } else {
                fx(self.scale)
            });
            return Ok(Shape::custom(callback::distance(self.custom)?, placement));
        }
        let floor = Shape::floor(fx(self.center.y));
        let shapes = [
            floor,
            floor,
            Shape::sphere(center, fx(self.size.x)),
            Shape::cuboid(center, size),
            Shape::room(center, size),
        ];
        checked::one_of(&shapes, self.kind, "shape.kind")
    }
}

pub const PFX_RESPONSE_BOUNCE: u32 = 0;
pub const PFX_RESPONSE_STICK: u32 = 1;
pub const PFX_RESPONSE_KILL: u32 = 2;
pub const PFX_RESPONSE_IGNORE: u32 = 3;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_response {
    /// A PFX_RESPONSE.
    pub kind: u32,
    /// The share of its speed into the surface that a particle leaves with, 0 to 1.
    pub bounce: pfx_fixed,
    /// The share of its speed along the surface that a bounce takes, 0 to 1.
    pub friction: pfx_fixed,
}

impl pfx_response {
    pub(crate) fn of(response: Response) -> Self {
        let only = |kind| Self { kind, ..Self::default() };
        match response {
            Response::Bounce { bounce, friction } => Self {
                kind: PFX_RESPONSE_BOUNCE,
                bounce: bounce.to_bits(),
                friction: friction.to_bits(),
            },
            Response::Stick => only(PFX_RESPONSE_STICK),
            Response::Kill => only(PFX_RESPONSE_KILL),
            _ => only(PFX_RESPONSE_IGNORE),
        }
    }

    pub(crate) fn convert(&self) -> Outcome<Response> {
        let bounce = Response::Bounce { bounce: fx(self.bounce), friction: fx(self.friction) };
        checked::one_of(
            &[bounce, Response::Stick, Response::Kill, Response::Ignore],
            self.kind,
            "response.kind",
        )
    }
}

/// Accelerates by `vector`, whatever the mass.
pub const PFX_FORCE_GRAVITY: u32 = 0;
/// Speed falls as e^(-`strength` t), 0 to 12.
pub const PFX_FORCE_DRAG: u32 = 1;
/// Pushes by `vector`.
pub const PFX_FORCE_WIND: u32 = 2;
/// Pulls to `center` by `strength` within `radius`, and by an inverse square beyond.
pub const PFX_FORCE_ATTRACTOR: u32 = 3;
/// Pushes round the axis `vector` through `center` by `strength`, and towards it by `extra`. Both are greatest at `radius`.
pub const PFX_FORCE_VORTEX: u32 = 4;
/// Pushes from `center` by `strength`, falling to nothing at `radius`.
pub const PFX_FORCE_EXPLOSION: u32 = 5;
/// Lifts by `strength` and drags by `extra`, wholly from `radius` below the surface at `center.y`.
pub const PFX_FORCE_BUOYANCY: u32 = 6;
/// Pushes along the field of a magnet at `center` with the axis `vector`, by `strength` within `radius`.
pub const PFX_FORCE_DIPOLE: u32 = 7;
/// Swirls by `strength`, in a pattern that repeats every `radius` units and `extra` times a second.
pub const PFX_FORCE_TURBULENCE: u32 = 8;
/// Holds speed to `strength` units a second.
pub const PFX_FORCE_SPEED_LIMIT: u32 = 9;
/// Pulls to the surface of `shape` by `strength`.
pub const PFX_FORCE_SURFACE: u32 = 10;
/// An attractor at the emitter's target.
pub const PFX_FORCE_TARGET: u32 = 11;
/// Pushes each particle from the axis `vector` by its own of `outward`, and round it by its own of `around`.
pub const PFX_FORCE_SWIRL: u32 = 12;
/// Carries each round the axis `vector` at `around` degrees a second, and at death `extra` times that. It ends `outward` units from the axis, or if that is negative keeps its distance.
pub const PFX_FORCE_ORBIT: u32 = 13;
/// `custom`.
pub const PFX_FORCE_CUSTOM: u32 = 14;

/// Forces are in mass times units a second squared.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_force {
    /// A PFX_FORCE, which says which of the other fields it reads.
    pub kind: u32,
    /// A force, unless its kind says otherwise.
    pub strength: pfx_fixed,
    /// In units, above zero.
    pub radius: pfx_fixed,
    /// As its kind says.
    pub extra: pfx_fixed,
    /// In units: from the emitter for an effect's force, and otherwise in the world.
    pub center: pfx_vector,
    /// A force, or an axis of any length.
    pub vector: pfx_vector,
    /// What it pulls to.
    pub shape: pfx_shape,
    /// A range, least first: of forces, or of units.
    pub outward: [pfx_fixed; 2],
    /// A range, least first: of forces, or of degrees a second.
    pub around: [pfx_fixed; 2],
    /// The game's own.
    pub custom: *const pfx_custom_force,
}

impl pfx_force {
    pub(crate) unsafe fn convert(&self) -> Outcome<Force<'static>> {
        let (center, axis) = (self.center.into(), self.vector.into());
        let [strength, radius, extra] = [self.strength, self.radius, self.extra].map(fx);
        Ok(match self.kind {
            PFX_FORCE_GRAVITY => Force::Gravity(axis),
            PFX_FORCE_DRAG => Force::Drag(strength),
            PFX_FORCE_WIND => Force::Wind(axis),
            PFX_FORCE_ATTRACTOR => Force::Attractor { center, strength, radius },
            PFX_FORCE_VORTEX => Force::Vortex { center, axis, strength, pull: extra, radius },
            PFX_FORCE_EXPLOSION => Force::Explosion { center, strength, radius },
            PFX_FORCE_BUOYANCY => {
                Force::Buoyancy { surface: center.y, depth: radius, lift: strength, drag: extra }
            }
            PFX_FORCE_DIPOLE => Force::Dipole { center, axis, strength, radius },
            PFX_FORCE_TURBULENCE => Force::Turbulence { strength, size: radius, speed: extra },
            PFX_FORCE_SPEED_LIMIT => Force::SpeedLimit(strength),
            PFX_FORCE_SURFACE => Force::Surface { shape: self.shape.convert()?, strength },
            PFX_FORCE_TARGET => Force::Target { strength, radius },
            PFX_FORCE_SWIRL => {
                Force::Swirl { axis, radial: range(self.outward), tangential: range(self.around) }
            }
            PFX_FORCE_ORBIT => Force::Orbit {
                axis,
                turning: range(self.around),
                end_turning: extra,
                end_radius: (self.outward[0] >= 0).then(|| range(self.outward)),
            },
            PFX_FORCE_CUSTOM => Force::custom(callback::force(self.custom)?),
            unknown => return checked::one_of(&[], unknown, "force.kind"),
        })
    }
}

/// Adds a force on a scene and a layer, either of which may be PFX_ANY. Returns its handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_add_force(
    system: *mut u32,
    force: *const pfx_force,
    scene: i32,
    layer: i32,
) -> i32 {
    with(system, |system| {
        let (force, scope) = (checked::read(force)?.convert()?, scope(scene, layer)?);
        Ok(either!(system, |inner| inner.add_force_to(scope, force))?.number() as i32)
    })
}

/// Replaces a force.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_force(
    system: *mut u32,
    handle: i32,
    force: *const pfx_force,
) -> i32 {
    with(system, |system| {
        let (id, force) = (ForceId::numbered(handle as u32), checked::read(force)?.convert()?);
        Ok(either!(system, |inner| inner.set_force(id, force)).map(|()| 0)?)
    })
}

/// Removes a force, if the system has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_remove_force(system: *mut u32, handle: i32) -> i32 {
    with(system, |system| {
        either!(system, |inner| inner.remove_force(ForceId::numbered(handle as u32)));
        Ok(0)
    })
}

/// Applies a force once, as an impulse.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_impulse(
    system: *mut u32,
    force: *const pfx_force,
    scene: i32,
    layer: i32,
) -> i32 {
    with(system, |system| {
        let (force, scope) = (checked::read(force)?.convert()?, scope(scene, layer)?);
        either!(system, |inner| inner.impulse(scope, &force))?;
        Ok(0)
    })
}

/// Adds a collider, and returns its handle. With a null `response`, each effect has its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_add_collider(
    system: *mut u32,
    shape: *const pfx_shape,
    response: *const pfx_response,
    scene: i32,
    layer: i32,
) -> i32 {
    with(system, |system| {
        let mut collider =
            Collider::new(checked::read(shape)?.convert()?).scope(scope(scene, layer)?);
        if !response.is_null() {
            collider = collider.response(checked::read(response)?.convert()?);
        }
        Ok(either!(system, |inner| inner.add_collider(collider))?.number() as i32)
    })
}

/// Gives a collider another shape or place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_move_collider(
    system: *mut u32,
    handle: i32,
    shape: *const pfx_shape,
) -> i32 {
    with(system, |system| {
        let (id, shape) = (ColliderId::numbered(handle as u32), checked::read(shape)?.convert()?);
        Ok(either!(system, |inner| inner.move_collider(id, shape)).map(|()| 0)?)
    })
}

/// Removes a collider, if the system has it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_remove_collider(system: *mut u32, handle: i32) -> i32 {
    with(system, |system| {
        either!(system, |inner| inner.remove_collider(ColliderId::numbered(handle as u32)));
        Ok(0)
    })
}
