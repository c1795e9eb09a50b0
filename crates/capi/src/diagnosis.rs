//! Saying what is wrong.

use crate::{
    checked,
    system::{System, either, pfx_drawn},
};
use core::ffi::c_char;

const NO_SYSTEM: *const c_char = c"that is not a system".as_ptr();

/// Why the system last refused a call, in English. It is never null, and lasts until the next such text.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_last_error(system: *mut u32) -> *const c_char {
    checked::installed::<System>(system).map_or(NO_SYSTEM, |it| it.text.explain(it.failure))
}

/// One line about the first thing that is wrong, to show on the screen while a game is being made: a refused call, a missing texture,
/// too little packet space, too few particles, or nothing in view. It is empty if all is well.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn pfx_diagnose(system: *mut u32) -> *const c_char {
    let Ok(system) = checked::installed::<System>(system) else { return NO_SYSTEM };
    let (text, failure, pfx_drawn { drawn, culled, dropped }) =
        (&mut system.text, system.failure, system.drawn);
    either!(system, |inner| {
        let counts = inner.counts();
        match inner.untextured().and_then(|effect| inner.effect_name(effect)) {
            _ if failure.is_some() => text.explain(failure),
            Some(name) => {
                text.set(format_args!("\"{name:.40}\" has no texture: see pfx_set_texture"))
            }
            _ if dropped != 0 => text.set(format_args!(
                "{dropped} of {} not drawn: give {} packet words",
                drawn + culled + dropped,
                inner.words_needed()
            )),
            _ if counts.dropped != 0 && counts.peak == counts.capacity => text.set(format_args!(
                "{} not born: raise particles from {}",
                counts.dropped, counts.capacity
            )),
            _ if counts.dropped != 0 && counts.streams.peak == counts.streams.capacity => {
                text.set(format_args!(
                    "{} not born: raise streams from {}",
                    counts.dropped, counts.streams.capacity
                ))
            }
            _ if drawn == 0 && culled != 0 => {
                text.set(format_args!("all {culled} particles are out of view"))
            }
            _ => c"".as_ptr(),
        }
    })
}
