//! Messages. Only a game that asks for one links the code that formats it.

use crate::{checked::Failure, types::*};
use core::{
    ffi::c_char,
    fmt::{self, Write},
};
use psx_particles::Error;

/// A line for C to read.
#[derive(Default)]
pub(crate) struct Text(heapless::String<160>);

impl Text {
    /// Every message fits.
    pub fn set(&mut self, message: impl fmt::Display) -> *const c_char {
        self.0.clear();
        if write!(self.0, "{message}\0").is_ok() { self.0.as_ptr().cast() } else { c"".as_ptr() }
    }

    pub fn explain(&mut self, failure: Option<Failure>) -> *const c_char {
        match failure {
            None => c"".as_ptr(),
            Some(Failure::Refused(Error::Unlinked(feature))) => self.set(format_args!(
                "{} is not linked: give its PFX_FEATURE to pfx_link",
                feature.name()
            )),
            Some(Failure::Refused(error)) => self.set(error),
            Some(Failure::Code(PFX_ERROR_UNINITIALIZED)) => c"that memory was not set up".as_ptr(),
            Some(Failure::Code(PFX_ERROR_SHORT)) => c"a buffer is too short".as_ptr(),
            Some(Failure::Code(_)) => c"a pointer is null or misaligned".as_ptr(),
        }
    }
}
