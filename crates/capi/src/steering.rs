//! Changing an emitter while it plays.

use crate::{
    checked,
    system::{either, with},
    types::*,
};
use psx_particles::{EmitterId, Rotation, foreign::Numbered};

/// Calls a method that takes an emitter and returns nothing.
macro_rules! steer {
    ($system:ident, $emitter:ident, $method:ident($($argument:expr),*)) => {
        with($system, |system| {
            either!(system, |inner| inner.$method(EmitterId::numbered($emitter as u32) $(, $argument)*));
            Ok(0)
        })
    };
}

/// Moves an emitter over the next frame, with births along the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_move_to(system: *mut u32, emitter: i32, position: pfx_vector) -> i32 {
    steer!(system, emitter, move_to(checked::position(&position, "position")?))
}

/// Puts an emitter somewhere at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_teleport(system: *mut u32, emitter: i32, position: pfx_vector) -> i32 {
    steer!(system, emitter, teleport(checked::position(&position, "position")?))
}

/// Points an emitter's cone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_aim(system: *mut u32, emitter: i32, direction: pfx_vector) -> i32 {
    steer!(system, emitter, aim(direction))
}

/// Changes an emitter's particles a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_rate(system: *mut u32, emitter: i32, rate: pfx_fixed) -> i32 {
    steer!(system, emitter, set_rate(fx(rate)))
}

/// Ends an emitter's births. Its particles live on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_stop(system: *mut u32, emitter: i32) -> i32 {
    steer!(system, emitter, stop())
}

/// Removes an emitter with its particles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_remove(system: *mut u32, emitter: i32) -> i32 {
    steer!(system, emitter, remove())
}

/// Returns 1 if an emitter has ended and all that came of it is dead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_is_finished(system: *mut u32, emitter: i32) -> i32 {
    with(system, |system| {
        Ok(either!(system, |inner| inner.is_finished(EmitterId::numbered(emitter as u32))).into())
    })
}

/// Runs one emitter alone for up to 60 seconds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_prewarm(system: *mut u32, emitter: i32, seconds: pfx_fixed) -> i32 {
    with(system, |system| {
        Ok(either!(system, |inner| inner.prewarm(EmitterId::numbered(emitter as u32), fx(seconds)))
            .map(|()| 0)?)
    })
}

/// Turns an emitter and its parts, by a matrix whose `t` is not read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_rotation(
    system: *mut u32,
    emitter: i32,
    matrix: *const pfx_matrix,
) -> i32 {
    steer!(system, emitter, set_rotation(Rotation(checked::read(matrix)?.m)))
}

/// Multiplies all an emitter's lengths and speeds, by 1/16 to 16.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_scale(system: *mut u32, emitter: i32, factor: pfx_fixed) -> i32 {
    steer!(system, emitter, set_scale(fx(factor)))
}

/// Both of those at once, for the cycles of one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_rotation_and_scale(
    system: *mut u32,
    emitter: i32,
    matrix: *const pfx_matrix,
    factor: pfx_fixed,
) -> i32 {
    with(system, |system| {
        let (emitter, rotation) =
            (EmitterId::numbered(emitter as u32), Rotation(checked::read(matrix)?.m));
        either!(system, |inner| inner.set_rotation_and_scale(emitter, rotation, fx(factor)));
        Ok(0)
    })
}

/// Changes the color that all an emitter's particles are multiplied by.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_tint(system: *mut u32, emitter: i32, tint: pfx_color) -> i32 {
    steer!(system, emitter, set_tint(tint.into()))
}

/// Moves the point where an emitter's beams and blades end, and where PFX_FORCE_TARGET pulls to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_target(system: *mut u32, emitter: i32, point: pfx_vector) -> i32 {
    steer!(system, emitter, set_target(checked::position(&point, "target")?))
}

/// Has the rates of an emitter and its parts be so many times their effects'.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_rate_scale(
    system: *mut u32,
    emitter: i32,
    factor: pfx_fixed,
) -> i32 {
    steer!(system, emitter, set_rate_scale(fx(factor)))
}

/// Has time pass 0 to 4 times as fast for an emitter and all that it sets off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_time_scale(
    system: *mut u32,
    emitter: i32,
    factor: pfx_fixed,
) -> i32 {
    steer!(system, emitter, set_time_scale(fx(factor)))
}

/// Makes the point that is now at `origin` the world's origin, for a game whose world is larger than ours. Particles, emitters,
/// colliders and forces all move. It is refused if a collider or a force would leave the world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_shift_origin(system: *mut u32, origin: pfx_vector) -> i32 {
    with(system, |system| Ok(either!(system, |inner| inner.shift_origin(origin)).map(|()| 0)?))
}
