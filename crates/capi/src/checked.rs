//! From C's pointers to references, and from Rust's errors to codes.

use crate::types::*;
use core::{
    ffi::{CStr, c_char},
    fmt::Write,
};
use psx_particles::{Error, foreign::Bytes};

pub enum Failure {
    Code(i32),
    Refused(Error),
}

pub type Outcome<T = i32> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

impl Failure {
    pub fn code(&self) -> i32 {
        match self {
            Self::Code(code) => *code,
            Self::Refused(Error::Full(_) | Error::NoSpare { .. }) => PFX_ERROR_FULL,
            Self::Refused(Error::Unknown(_)) => PFX_ERROR_UNKNOWN,
            Self::Refused(Error::NoMemory { .. }) => PFX_ERROR_SHORT,
            Self::Refused(Error::DamagedFile(_)) => PFX_ERROR_DAMAGED,
            Self::Refused(Error::NewerFile { .. }) => PFX_ERROR_NEWER,
            Self::Refused(Error::NeedsHistory(_)) => PFX_ERROR_HISTORY,
            Self::Refused(_) => PFX_ERROR_RANGE,
        }
    }
}

/// Why a call was last refused, as a C string.
#[derive(Default)]
pub struct Reason(heapless::String<160>);

impl Reason {
    #[inline(never)]
    pub fn set(&mut self, failure: &Failure) {
        self.0.clear();
        // Every message fits.
        let _ = match failure {
            Failure::Refused(error) => write!(self.0, "{error}\0"),
            Failure::Code(PFX_ERROR_UNINITIALIZED) => {
                write!(self.0, "that memory was not set up\0")
            }
            Failure::Code(PFX_ERROR_SHORT) => write!(self.0, "a buffer is too short\0"),
            Failure::Code(_) => write!(self.0, "a pointer is null or misaligned\0"),
        };
    }

    pub fn text(&self) -> *const c_char {
        if self.0.ends_with('\0') { self.0.as_ptr().cast() } else { c"".as_ptr() }
    }
}

pub fn code(work: impl FnOnce() -> Outcome) -> i32 {
    work().unwrap_or_else(|failure| failure.code())
}

/// The choice that a C constant numbers.
pub fn one_of<T: Copy>(choices: &[T], index: u32, name: &'static str) -> Outcome<T> {
    Ok(*choices
        .get(index as usize)
        .ok_or(Error::OutOfRange { name, allowed: "one of its PFX_ constants" })?)
}

fn check<T>(pointer: *const T) -> Outcome<()> {
    match pointer {
        _ if pointer.is_null() => Err(Failure::Code(PFX_ERROR_NULL)),
        _ if !pointer.is_aligned() => Err(Failure::Code(PFX_ERROR_MISALIGNED)),
        _ => Ok(()),
    }
}

pub unsafe fn read<'p, T>(pointer: *const T) -> Outcome<&'p T> {
    check(pointer).map(|()| &*pointer)
}

pub unsafe fn change<'p, T>(pointer: *mut T) -> Outcome<&'p mut T> {
    check(pointer).map(|()| &mut *pointer)
}

/// Stores `value` where there may be nothing yet.
pub unsafe fn write<T>(pointer: *mut T, value: T) -> Outcome {
    check(pointer).map(|()| pointer.write(value)).map(|()| 0)
}

pub unsafe fn list<'p, T>(pointer: *const T, count: u32) -> Outcome<&'p [T]> {
    if count == 0 {
        Ok(&[])
    } else {
        check(pointer).map(|()| core::slice::from_raw_parts(pointer, count as usize))
    }
}

pub unsafe fn list_mut<'p, T>(pointer: *mut T, count: usize) -> Outcome<&'p mut [T]> {
    check(pointer).map(|()| core::slice::from_raw_parts_mut(pointer, count))
}

pub unsafe fn text<'p>(pointer: *const c_char) -> Outcome<&'p str> {
    check(pointer)?;
    Ok(CStr::from_ptr(pointer)
        .to_str()
        .map_err(|_| Error::OutOfRange { name: "name", allowed: "UTF-8" })?)
}

/// A `T` at the start of the game's memory, after a seal that shows that it is one and is still there.
#[repr(C)]
struct Sealed<T> {
    seal: usize,
    value: T,
}

/// Something that lives in the game's memory.
pub trait Kind: 'static {
    /// Tells it from the others.
    const MARK: usize;
}

fn seal<T: Kind>(place: *const Sealed<T>) -> usize {
    place.addr() ^ T::MARK
}

/// Puts what `make` gives at the start of `memory`. It takes what else it needs from the rest.
pub unsafe fn install<T: Kind>(
    memory: *mut u32,
    bytes: usize,
    make: impl FnOnce(&mut Bytes<'static>) -> Outcome<T>,
) -> Outcome {
    let start = memory.cast::<Sealed<T>>();
    check(start)?;
    let mut bytes = Bytes(list_mut(memory.cast(), bytes)?);
    bytes.place::<Sealed<T>>().ok_or(Failure::Code(PFX_ERROR_SHORT))?;
    // Whatever was here is about to be overwritten, even if this fails.
    (&raw mut (*start).seal).write(0);
    write(start, Sealed { seal: seal(start), value: make(&mut bytes)? })
}

pub unsafe fn installed<'p, T: Kind>(memory: *mut u32) -> Outcome<&'p mut T> {
    let start = memory.cast::<Sealed<T>>();
    check(start)?;
    if (&raw const (*start).seal).read() == seal(start) {
        Ok(&mut (*start).value)
    } else {
        Err(Failure::Code(PFX_ERROR_UNINITIALIZED))
    }
}
