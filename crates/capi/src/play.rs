//! Emitters, bursts and time.

use crate::{
    checked::{self, Outcome},
    effect::pfx_sprite,
    geometry::pfx_mesh,
    physics::pfx_shape,
    system::{either, scope, with},
    types::*,
};
use core::ffi::c_void;
use psx_particles::{
    Attributes, Block, Color, EmitterId, Error, Face, Landing, Place, Rotation, Scene, Shape,
    Surface, Sweep, Vector, foreign::Numbered,
};

/// Where and how to start particles. Zero in any field but the position means none.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_place {
    /// In units, within 16,384 of the origin on each axis.
    pub position: pfx_vector,
    /// A direction for the effect's cone, and the up of a ring or a decal.
    pub aim: pfx_vector,
    /// In units a second. For a burst, what its particles inherit a share of. For pfx_spawn, the particle's own.
    pub velocity: pfx_vector,
    /// The same seed gives the same particles.
    pub seed: u32,
    /// The game's own, which comes back with each particle and its events.
    pub tag: u32,
    /// Multiplies their color. Black means none.
    pub tint: pfx_color,
    /// If not zero, they go into `scene` and not the current one.
    pub has_scene: u8,
    /// As for pfx_set_scene.
    pub scene: u8,
    /// A picture to show in place of the effect's own.
    pub sprite: *const pfx_sprite,
    /// Turns all of the effect but its gravity. Its `t` is not read. This and a scale need the feature Transform.
    pub rotation: *const pfx_matrix,
    /// Multiplies all its lengths and speeds, by 1/16 to 16.
    pub scale: pfx_fixed,
    /// Where beams and blades end, and where PFX_FORCE_TARGET pulls to, in units.
    pub target: *const pfx_vector,
    /// For PFX_REGION_MESH and shards.
    pub mesh: *const pfx_mesh,
    /// In place of `tag`: one for each point, segment or polygon of the region. They are not copied.
    pub tags: *const u32,
    /// How many.
    pub tag_count: u32,
}

#[inline(never)]
unsafe fn place(place: *const pfx_place) -> Outcome<Place<'static, u32>> {
    let c = checked::read(place)?;
    let tags = if c.tag_count == 0 {
        Attributes::Same(c.tag)
    } else {
        Attributes::PerPoint(checked::list(c.tags, c.tag_count)?)
    };
    let mut place = Place::at(checked::position(&c.position, "position")?)
        .velocity(c.velocity.into())
        .attributes(tags);
    (place.aim, place.seed) =
        (Some(c.aim.into()).filter(|&aim| aim != Vector::ZERO), (c.seed != 0).then_some(c.seed));
    place.tint = Some(c.tint.into()).filter(|&tint| tint != Color::BLACK).unwrap_or(Color::WHITE);
    (place.scene, place.scale) =
        ((c.has_scene != 0).then_some(Scene(c.scene)), (c.scale != 0).then_some(fx(c.scale)));
    place.sprite = checked::optional(c.sprite)?.map(pfx_sprite::convert).transpose()?;
    place.rotation = checked::optional(c.rotation)?.map(|matrix| Rotation(matrix.m));
    place.target = checked::optional(c.target)?
        .map(|target| checked::position(target, "target"))
        .transpose()?;
    place.mesh = checked::optional(c.mesh.cast())?;
    Ok(place)
}

/// Starts an emitter, and returns its handle. A stale handle is harmless.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_play(system: *mut u32, effect: i32, at: *const pfx_place) -> i32 {
    with(system, |system| {
        let ((effect, _), at) = (system.records.get(effect)?, place(at)?);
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
        let ((effect, _), at) = (system.records.get(effect)?, place(at)?);
        Ok(either!(system, |inner| inner.burst(effect, at, count as usize)) as i32)
    })
}

/// Emits one particle with exactly the place's position and velocity. Returns 1 if it fitted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_spawn(system: *mut u32, effect: i32, at: *const pfx_place) -> i32 {
    with(system, |system| {
        let ((effect, _), at) = (system.records.get(effect)?, place(at)?);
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
    /// Half its extents, in units.
    pub half: pfx_vector,
    /// Its picture.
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
        let ((effect, _), at, block) =
            (system.records.get(effect)?, place(at)?, self::block(block)?);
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
        let ((effect, _), at, block) =
            (system.records.get(effect)?, place(at)?, self::block(block)?);
        let faces = [Face::Left, Face::Right, Face::Top, Face::Bottom, Face::Front, Face::Back];
        let face = checked::one_of(&faces, face, "face")?;
        Ok(either!(system, |inner| inner.chip_block(effect, at, &block, face, count as usize))
            as i32)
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

/// A particle that landed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_landed {
    /// Its slot, which a new particle has by the end of the step.
    pub slot: u32,
    /// The index of the shape.
    pub target: u32,
    /// In the world, in units.
    pub position: pfx_vector,
    /// The way out from there, at length one.
    pub normal: pfx_vector,
    /// How far through the tick that was, 0 to 1.
    pub time: pfx_fixed,
}

/// It must not call the system.
pub type pfx_on_landed =
    Option<unsafe extern "C" fn(context: *mut c_void, landed: *const pfx_landed)>;

/// Runs one tick in which particles land on up to 16 shapes, and are replaced by the emitter `refill`. Paths are probed at least
/// every `max_travel` units. `on_landed` is optional.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_step_landing(
    system: *mut u32,
    shapes: *const pfx_shape,
    shape_count: u32,
    max_travel: pfx_fixed,
    refill: i32,
    on_landed: pfx_on_landed,
    context: *mut c_void,
) -> i32 {
    with(system, |system| {
        let mut targets = heapless::Vec::<Shape<'_>, 16>::new();
        for shape in checked::list(shapes, shape_count)? {
            targets
                .push(shape.convert()?)
                .map_err(|_| Error::OutOfRange { name: "shape_count", allowed: "at most 16" })?;
        }
        let landing = Landing::new(&targets, fx(max_travel), EmitterId::numbered(refill as u32));
        either!(system, |inner| inner.step_landing(&landing, |it| {
            if let Some(report) = on_landed {
                report(
                    context,
                    &pfx_landed {
                        slot: it.slot as u32,
                        target: it.target as u32,
                        position: it.position.into(),
                        normal: it.normal.into(),
                        time: it.time.to_bits(),
                    },
                );
            }
        }))?;
        Ok(0)
    })
}

/// An SVECTOR as a pfx_vector. Null gives zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_from_svector(vector: *const pfx_svector) -> pfx_vector {
    checked::read(vector).map_or(Vector::ZERO, |v| (v.vx, v.vy, v.vz).into()).into()
}
