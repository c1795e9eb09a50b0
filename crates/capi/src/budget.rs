//! What a system costs, and keeping that down.

use crate::{
    checked::{self, Outcome},
    draw::{Described, pfx_view},
    system::{Dimensions, either, with},
    types::*,
};
use core::mem::MaybeUninit;
use psx_particles::{Cost, EmitterId, Error, Fx, View, foreign::Numbered};

unsafe fn views<P: Described>(given: &[pfx_view]) -> Outcome<heapless::Vec<View<'static, P>, 4>> {
    let mut views = heapless::Vec::new();
    for view in given {
        views
            .push(*view.settle(Fx::ONE, None, &mut MaybeUninit::uninit())?)
            .map_err(|_| Error::OutOfRange { name: "view_count", allowed: "at most 4" })?;
    }
    Ok(views)
}

/// Tells the system the 0 to 4 views that it is about to be drawn in. Emitters that run until they are stopped then sleep while they
/// stand still outside all of them, or beyond their range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_watch(
    system: *mut u32,
    view: *const pfx_view,
    view_count: u32,
) -> i32 {
    with(system, |system| {
        let given = checked::list(view, view_count)?;
        match &mut system.inner {
            #[cfg(feature = "flat")]
            Dimensions::Two(inner) => inner.watch(&views::<psx_particles::Flat>(given)?),
            #[cfg(feature = "solid")]
            Dimensions::Three(inner) => inner.watch(&views::<psx_particles::Camera>(given)?),
        }
        Ok(0)
    })
}

/// What one tick and one draw take, or may take.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct pfx_cost {
    /// The CPU's cycles. An NTSC frame has 566,100.
    pub cycles: u32,
    /// The pixels that the GPU fills, with those that are blended counted one and a half times.
    pub fill: u32,
}

/// Has births that would pass a budget be left out, by their priority. A field of zero has no limit, and null lifts both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_set_budget(system: *mut u32, budget: *const pfx_cost) -> i32 {
    with(system, |system| {
        let limit = |it: u32| if it == 0 { u32::MAX } else { it };
        let budget =
            checked::optional(budget)?.map(|it| Cost::new(limit(it.cycles), limit(it.fill)));
        either!(system, |inner| inner.set_budget(budget));
        Ok(0)
    })
}

/// What the last tick and one draw cost, by a model that is the same on every machine.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_get_cost(system: *mut u32, cost: *mut pfx_cost) -> i32 {
    with(system, |system| {
        let Cost { cycles, fill, .. } = either!(system, |inner| inner.cost());
        checked::write(cost, pfx_cost { cycles, fill })
    })
}

/// The words of packet space that are enough for every particle that is awake.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_words_needed(system: *mut u32) -> i32 {
    with(system, |system| Ok(either!(system, |inner| inner.words_needed()) as i32))
}

/// Returns the radius in whole units of a ball about `center` that holds all of an emitter, or zero if that is not known.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_get_bounds(
    system: *mut u32,
    emitter: i32,
    center: *mut pfx_vector,
) -> i32 {
    with(system, |system| {
        let bounds = either!(system, |inner| inner.bounds(EmitterId::numbered(emitter as u32)));
        checked::write(center, bounds.map(|it| it.center).unwrap_or_default().into())
            .map(|_| bounds.map_or(0, |it| it.radius as i32))
    })
}

/// Sets a view's shake to that which effects have started. Move the game's own picture by as much.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_get_shake(system: *mut u32, view: *mut pfx_view) -> i32 {
    with(system, |system| {
        let view = checked::change(view)?;
        (view.shake_x, view.shake_y) = either!(system, |inner| inner.shake());
        Ok(0)
    })
}
