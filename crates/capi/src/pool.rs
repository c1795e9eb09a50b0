//! The pool.

use crate::{
    checked::{self, Failure, Outcome},
    draw::pfx_target,
    types::*,
};
use psx_particles::{LcgRng, foreign::Pool};

pub const PFX_POOL_BASE_BYTES: usize = 64;
#[cfg(target_os = "psx")]
const _: () = assert!(4 + size_of::<Pool<'_>>() + Pool::OVERHEAD <= PFX_POOL_BASE_BYTES);

impl checked::Kind for Pool<'static> {
    const MARK: usize = u32::from_le_bytes(*b"pool") as usize;
}

/// What the particles of a pool's burst share.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_pool_birth {
    /// In pixels.
    pub x: i16,
    /// In pixels.
    pub y: i16,
    /// At birth. It fades to black.
    pub color: pfx_color,
    /// Updates to live.
    pub ttl: u8,
}

unsafe fn with(pool: *mut u32, work: impl FnOnce(&mut Pool<'static>) -> Outcome) -> i32 {
    checked::code(|| work(checked::installed(pool)?))
}

/// Makes an empty pool in memory of PFX_POOL_BYTES(capacity), which is the pool from then on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_pool_init(memory: *mut u32, bytes: usize, capacity: u32) -> i32 {
    checked::code(|| {
        checked::install(memory, bytes, |bytes| {
            Pool::new(bytes, capacity as usize).ok_or(Failure::Code(PFX_ERROR_SHORT))
        })
    })
}

/// Adds particles whose velocities, in sixteenths of a pixel an update, fill a square of half side
/// `speed`, or if `round` a disc. `rng` is the generator's state. Returns how many fitted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_pool_burst(
    pool: *mut u32,
    rng: *mut u32,
    birth: *const pfx_pool_birth,
    count: u32,
    speed: i16,
    round: i32,
) -> i32 {
    with(pool, |pool| {
        let (state, &pfx_pool_birth { x, y, color, ttl }) =
            (checked::change(rng)?, checked::read(birth)?);
        let (mut rng, before) = (LcgRng::new(*state), pool.live_count());
        let burst = if round == 0 { Pool::spawn_burst } else { Pool::spawn_round_burst };
        burst(pool, &mut rng, (x, y), (color.r, color.g, color.b), count as usize, speed, ttl);
        *state = rng.state();
        Ok((pool.live_count() - before) as i32)
    })
}

/// Adds one particle with this velocity. Returns 1 if it fitted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_pool_spawn(
    pool: *mut u32,
    birth: *const pfx_pool_birth,
    vx: i16,
    vy: i16,
) -> i32 {
    with(pool, |pool| {
        let &pfx_pool_birth { x, y, color, ttl } = checked::read(birth)?;
        Ok(pool.spawn((x, y), (vx, vy), (color.r, color.g, color.b), ttl).into())
    })
}

/// Moves and ages each particle. Returns how many are still alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_pool_update(pool: *mut u32, gravity: i16) -> i32 {
    with(pool, |pool| {
        pool.update(gravity);
        Ok(pool.live_count() as i32)
    })
}

/// Removes every particle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_pool_clear(pool: *mut u32) -> i32 {
    with(pool, |pool| {
        pool.clear();
        Ok(0)
    })
}

/// How many particles are alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_pool_live(pool: *mut u32) -> i32 {
    with(pool, |pool| Ok(pool.live_count() as i32))
}

/// How many particles have not fitted.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_pool_dropped(pool: *mut u32) -> i32 {
    with(pool, |pool| Ok(pool.dropped().try_into().unwrap_or(i32::MAX)))
}

/// Writes a rect for each particle into depth slot `z`, and moves `target->next` on. Returns how many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_pool_draw(
    pool: *mut u32,
    target: *mut pfx_target,
    z: u16,
    shake_x: i16,
    shake_y: i16,
) -> i32 {
    with(pool, |pool| {
        checked::change(target)?
            .lend(|target| pool.render_into(target, z, (shake_x, shake_y)) as i32)
    })
}
