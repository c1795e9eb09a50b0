//! Emitters, bursts and time.

use crate::{
    checked::{self, Outcome},
    effect::pfx_sprite,
    system::{either, scope, with},
    types::*,
};
use core::ffi::c_void;
use psx_particles::{
    Attributes, Block, Color, EmitterId, Face, Place, Surface, Sweep, Vector, foreign::Numbered,
};

/// Where and how to start particles. Zero in any field but the position means none.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_place {
    pub position: pfx_vector,
    /// A direction for the effect's cone.
    pub aim: pfx_vector,
    /// For a burst, what its particles inherit a share of. For pfx_spawn, the particle's own.
    pub velocity: pfx_vector,
    pub seed: u32,
    /// The game's own, which comes back with each particle and its events.
    pub tag: u32,
    /// Multiplies their color, at the cost of the slow drawing path. Black means none.
    pub tint: pfx_color,
}

unsafe fn place(place: *const pfx_place) -> Outcome<Place<'static, u32>> {
    let &pfx_place { position, aim, velocity, seed, tag, tint } = checked::read(place)?;
    let mut place = Place::at(position).velocity(velocity.into()).attributes(Attributes::Same(tag));
    (place.aim, place.seed) =
        (Some(aim.into()).filter(|&aim| aim != Vector::ZERO), (seed != 0).then_some(seed));
    place.tint = Some(tint.into()).filter(|&tint| tint != Color::BLACK).unwrap_or(Color::WHITE);
    Ok(place)
}

/// Starts an emitter, and returns its handle. A stale handle is harmless.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_play(system: *mut u32, effect: i32, at: *const pfx_place) -> i32 {
    with(system, |system| {
        let ((effect, _), at) = (system.effect(effect)?, place(at)?);
        Ok(either!(system, |inner| inner.play(effect, at))?.number() as i32)
    })
}

/// Emits particles now, and returns how many fitted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_burst(
    system: *mut u32,
    effect: i32,
    at: *const pfx_place,
    count: u32,
) -> i32 {
    with(system, |system| {
        let ((effect, _), at) = (system.effect(effect)?, place(at)?);
        Ok(either!(system, |inner| inner.burst(effect, at, count as usize)) as i32)
    })
}

/// Emits one particle with exactly the place's position and velocity. Returns 1 if it fitted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_spawn(system: *mut u32, effect: i32, at: *const pfx_place) -> i32 {
    with(system, |system| {
        let ((effect, _), at) = (system.effect(effect)?, place(at)?);
        Ok(either!(system, |inner| inner.spawn(effect, at, at.velocity)).into())
    })
}

/// The sides of a block: towards -x, +x, -y, +y, -z and +z.
pub const PFX_FACE_LEFT: u32 = 0;
pub const PFX_FACE_RIGHT: u32 = 1;
pub const PFX_FACE_TOP: u32 = 2;
pub const PFX_FACE_BOTTOM: u32 = 3;
pub const PFX_FACE_FRONT: u32 = 4;
pub const PFX_FACE_BACK: u32 = 5;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_block {
    /// Half its extents.
    pub half: pfx_vector,
    pub sprite: pfx_sprite,
}

unsafe fn block(block: *const pfx_block) -> Outcome<Block> {
    let pfx_block { half, sprite } = checked::read(block)?;
    Ok(Block::new((*half).into(), sprite.convert()?))
}

/// Breaks a block into `cells` fragments along each axis, and returns how many fitted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_break_block(
    system: *mut u32,
    effect: i32,
    at: *const pfx_place,
    block: *const pfx_block,
    cells: u8,
) -> i32 {
    with(system, |system| {
        let ((effect, _), at, block) = (system.effect(effect)?, place(at)?, self::block(block)?);
        Ok(either!(system, |inner| inner.break_block(effect, at, &block, cells)) as i32)
    })
}

/// Knocks chips off one PFX_FACE of a block, and returns how many fitted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_chip_block(
    system: *mut u32,
    effect: i32,
    at: *const pfx_place,
    block: *const pfx_block,
    face: u32,
    count: u32,
) -> i32 {
    with(system, |system| {
        let ((effect, _), at, block) = (system.effect(effect)?, place(at)?, self::block(block)?);
        let faces = [Face::Left, Face::Right, Face::Top, Face::Bottom, Face::Front, Face::Back];
        let face = checked::one_of(&faces, face, "face")?;
        Ok(either!(system, |inner| inner.chip_block(effect, at, &block, face, count as usize))
            as i32)
    })
}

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
    steer!(system, emitter, move_to(position))
}

/// Puts an emitter somewhere at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_teleport(system: *mut u32, emitter: i32, position: pfx_vector) -> i32 {
    steer!(system, emitter, teleport(position))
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

/// Removes the emitters and particles of a scene and a layer, either of which may be PFX_ANY.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_clear(system: *mut u32, scene: i32, layer: i32) -> i32 {
    with(system, |system| {
        scope(scene, layer).map(|scope| either!(system, |inner| inner.clear(scope))).map(|()| 0)
    })
}

/// Runs one tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_step(system: *mut u32) -> i32 {
    with(system, |system| {
        either!(system, |inner| inner.step());
        Ok(0)
    })
}

/// The game's own scenery. If the path from `ends[0]` to `ends[1]` runs into it, this sets `surface[0]` to
/// a point on it and `surface[1]` to its normal, and returns 1. It must not call the system.
pub type pfx_scenery = Option<
    unsafe extern "C" fn(
        context: *mut c_void,
        ends: *const pfx_vector,
        surface: *mut pfx_vector,
    ) -> i32,
>;

/// Runs the ticks that are due after `seconds` more, up to 8, and returns how many. `scenery` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_advance(
    system: *mut u32,
    seconds: pfx_fixed,
    scenery: pfx_scenery,
    context: *mut c_void,
) -> i32 {
    with(system, |system| {
        let Some(scenery) = scenery else {
            return Ok(either!(system, |inner| inner.advance(fx(seconds))) as i32);
        };
        let ask = |path: &Sweep| {
            let (ends, mut surface) =
                ([path.from, path.to].map(pfx_vector::from), [pfx_vector::default(); 2]);
            (scenery(context, ends.as_ptr(), surface.as_mut_ptr()) != 0)
                .then(|| Surface::new(surface[0].into(), surface[1].into()))
        };
        Ok(either!(system, |inner| inner.advance_through(fx(seconds), &ask)) as i32)
    })
}

/// An SVECTOR as a pfx_vector. Null gives zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_from_svector(vector: *const pfx_svector) -> pfx_vector {
    checked::read(vector).map_or(Vector::ZERO, |v| (v.vx, v.vy, v.vz).into()).into()
}
