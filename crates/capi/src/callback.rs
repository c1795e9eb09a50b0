//! The game's own forces, shapes, initializers and kill rules.

use crate::{
    checked::{self, Failure, Outcome},
    types::*,
};
use core::ffi::c_void;
use psx_particles::{DistanceFn, ForceFn, InitializerFn, KillFn, Newborn, Probe, Vector};

/// A particle, as a force or a kill rule sees it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_probe {
    /// In the world, in units.
    pub position: pfx_vector,
    /// In units a second.
    pub velocity: pfx_vector,
    /// In seconds.
    pub age: pfx_fixed,
    /// The particle's own random number.
    pub seed: u16,
    /// Seconds that the system has run, wrapping.
    pub time: pfx_fixed,
}

/// A particle about to be born. An initializer may change any of it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_newborn {
    /// From the emitter, in units.
    pub position: pfx_vector,
    /// In units a second.
    pub velocity: pfx_vector,
    /// In seconds.
    pub lifetime: pfx_fixed,
    /// In units, before size over life.
    pub size: pfx_fixed,
    /// Before color over life.
    pub color: pfx_color,
    /// The particle's own random number.
    pub seed: u16,
    /// How many births its emitter had before this one.
    pub serial: u32,
}

/// A force of the game's own. Like the next three, it is not copied, and its function must not call the system.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_custom_force {
    /// Gives the force, in mass times units a second squared.
    pub function: Option<
        unsafe extern "C" fn(context: *mut c_void, particle: *const pfx_probe) -> pfx_vector,
    >,
    /// What it is called with.
    pub context: *mut c_void,
}

/// A shape of the game's own.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_custom_shape {
    /// Gives the distance in units from a point to the surface: negative inside, and never more than the truth.
    pub function:
        Option<unsafe extern "C" fn(context: *mut c_void, point: *const pfx_vector) -> pfx_fixed>,
    /// What it is called with.
    pub context: *mut c_void,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_initializer {
    /// Changes a particle at its birth.
    pub function: Option<unsafe extern "C" fn(context: *mut c_void, particle: *mut pfx_newborn)>,
    /// What it is called with.
    pub context: *mut c_void,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct pfx_kill_rule {
    /// Gives other than zero if a particle dies now.
    pub function:
        Option<unsafe extern "C" fn(context: *mut c_void, particle: *const pfx_probe) -> i32>,
    /// What it is called with.
    pub context: *mut c_void,
}

const _: () = assert!(size_of::<pfx_probe>() == size_of::<Probe>());

#[repr(transparent)]
struct Shared<C>(C);

// SAFETY: it is only ever called on the thread that calls the system.
unsafe impl<C> Sync for Shared<C> {}

impl<C> Shared<C> {
    /// A closure that calls this captures the whole.
    fn get(&self) -> &C {
        &self.0
    }
}

/// The game's struct as the closure that `make` would give for it, which has nothing else in it. So the closure needs no memory of ours.
unsafe fn closure<C, F>(
    given: *const C,
    has_function: fn(&C) -> bool,
    _make: fn(Shared<C>) -> F,
) -> Outcome<&'static F> {
    const { assert!(size_of::<F>() == size_of::<C>() && align_of::<F>() == align_of::<C>()) };
    if has_function(checked::read(given)?) {
        checked::read(given.cast())
    } else {
        Err(Failure::Code(PFX_ERROR_NULL))
    }
}

pub(crate) unsafe fn force(given: *const pfx_custom_force) -> Outcome<&'static ForceFn<'static>> {
    Ok(closure(
        given,
        |it| it.function.is_some(),
        |it| {
            move |probe: &Probe| {
                it.get().function.map_or(Vector::ZERO, |function| {
                    function(it.get().context, core::ptr::from_ref(probe).cast()).into()
                })
            }
        },
    )?)
}

pub(crate) unsafe fn distance(
    given: *const pfx_custom_shape,
) -> Outcome<&'static DistanceFn<'static>> {
    Ok(closure(
        given,
        |it| it.function.is_some(),
        |it| {
            move |point: Vector| {
                fx(it
                    .get()
                    .function
                    .map_or(0, |function| function(it.get().context, &point.into())))
            }
        },
    )?)
}

pub(crate) unsafe fn kill_rule(given: *const pfx_kill_rule) -> Outcome<&'static KillFn<'static>> {
    Ok(closure(
        given,
        |it| it.function.is_some(),
        |it| {
            move |probe: &Probe| {
                it.get().function.is_some_and(|function| {
                    function(it.get().context, core::ptr::from_ref(probe).cast()) != 0
                })
            }
        },
    )?)
}

pub(crate) unsafe fn initializer(
    given: *const pfx_initializer,
) -> Outcome<&'static InitializerFn<'static>> {
    Ok(closure(
        given,
        |it| it.function.is_some(),
        |it| {
            move |born: &mut Newborn| {
                let mut c = pfx_newborn {
                    position: born.position.into(),
                    velocity: born.velocity.into(),
                    lifetime: born.lifetime.to_bits(),
                    size: born.size.to_bits(),
                    color: born.color.into(),
                    seed: born.seed,
                    serial: born.serial,
                };
                if let Some(function) = it.get().function {
                    function(it.get().context, &mut c);
                }
                (born.position, born.velocity, born.color) =
                    (c.position.into(), c.velocity.into(), c.color.into());
                (born.lifetime, born.size) = (fx(c.lifetime), fx(c.size));
            }
        },
    )?)
}
