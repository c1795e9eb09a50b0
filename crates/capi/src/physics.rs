//! Forces and colliders.

use crate::{
    checked::{self, Outcome},
    system::{either, scope, with},
    types::*,
};
use psx_particles::{Collider, ColliderId, Force, ForceId, Response, Shape, foreign::Numbered};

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

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_shape {
    pub kind: u32,
    pub center: pfx_vector,
    pub size: pfx_vector,
}

impl pfx_shape {
    fn convert(&self) -> Outcome<Shape<'static>> {
        let (center, size) = (self.center.into(), self.size.into());
        if self.kind == PFX_SHAPE_PLANE {
            return Ok(Shape::plane(center, size));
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
    pub kind: u32,
    pub bounce: pfx_fixed,
    pub friction: pfx_fixed,
}

impl pfx_response {
    pub(crate) fn convert(&self) -> Outcome<Response> {
        let bounce = Response::Bounce { bounce: fx(self.bounce), friction: fx(self.friction) };
        checked::one_of(
            &[bounce, Response::Stick, Response::Kill, Response::Ignore],
            self.kind,
            "response.kind",
        )
    }
}

/// `vector`.
pub const PFX_FORCE_GRAVITY: u32 = 0;
/// `strength`.
pub const PFX_FORCE_DRAG: u32 = 1;
/// `vector`.
pub const PFX_FORCE_WIND: u32 = 2;
/// `center`, `strength`, `radius`.
pub const PFX_FORCE_ATTRACTOR: u32 = 3;
/// `center`, the axis in `vector`, `strength`, the pull in `extra`, `radius`.
pub const PFX_FORCE_VORTEX: u32 = 4;
/// `center`, `strength`, `radius`.
pub const PFX_FORCE_EXPLOSION: u32 = 5;
/// The surface in `center.y`, the depth in `radius`, the lift in `strength`, the drag in `extra`.
pub const PFX_FORCE_BUOYANCY: u32 = 6;
/// `center`, the axis in `vector`, `strength`, `radius`.
pub const PFX_FORCE_DIPOLE: u32 = 7;
/// `strength`, the size in `radius`, the speed in `extra`.
pub const PFX_FORCE_TURBULENCE: u32 = 8;
/// The limit in `strength`.
pub const PFX_FORCE_SPEED_LIMIT: u32 = 9;
/// `strength`, towards `shape`.
pub const PFX_FORCE_SURFACE: u32 = 10;

/// Each PFX_FORCE says which fields it reads.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_force {
    pub kind: u32,
    pub strength: pfx_fixed,
    pub radius: pfx_fixed,
    pub extra: pfx_fixed,
    pub center: pfx_vector,
    pub vector: pfx_vector,
    pub shape: pfx_shape,
}

impl pfx_force {
    pub(crate) fn convert(&self) -> Outcome<Force<'static>> {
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
