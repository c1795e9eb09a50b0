//! From C's pointers to references, and from Rust's errors to codes.

use crate::types::*;
use core::ffi::{CStr, c_char};
use psx_particles::{Error, Vector, foreign::Bytes};

#[derive(Clone, Copy)]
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
            Self::Refused(Error::Unlinked(_)) => PFX_ERROR_UNLINKED,
            Self::Refused(_) => PFX_ERROR_RANGE,
        }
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

pub unsafe fn optional<'p, T>(pointer: *const T) -> Outcome<Option<&'p T>> {
    (!pointer.is_null()).then(|| read(pointer)).transpose()
}

/// A place in the world.
#[inline(never)]
pub fn position(vector: &pfx_vector, name: &'static str) -> Outcome<Vector> {
    let is_inside =
        [vector.x, vector.y, vector.z].iter().all(|part| part.unsigned_abs() <= 16_384 << 16);
    Ok(is_inside.then(|| (*vector).into()).ok_or(Error::OutOfRange {
        name,
        allowed: "within 16,384 of the origin: see pfx_shift_origin",
    })?)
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

/// Its low bit tells the archive's `dispatch.s` which dimension's code made it.
fn seal<T: Kind>(place: *const Sealed<T>) -> usize {
    (place.addr() ^ T::MARK) & !1 | usize::from(cfg!(feature = "solid"))
}

/// Puts what `make` gives at the start of `memory`. It takes what else it needs from the rest.
pub unsafe fn install<T: Kind>(
    memory: *mut u32,
    bytes: usize,
    make: impl FnOnce(&mut Bytes<'static>) -> Outcome<T>,
) -> Outcome {
    install_in_place(memory, bytes, |place: *mut T, rest| {
        make(rest).map(|value| place.write(value))
    })
}

/// [`install`], for a value that is too large for the stack. Unless `fill` fails, it must write all of it.
pub unsafe fn install_in_place<T: Kind>(
    memory: *mut u32,
    bytes: usize,
    fill: impl FnOnce(*mut T, &mut Bytes<'static>) -> Outcome<()>,
) -> Outcome {
    let start = memory.cast::<Sealed<T>>();
    check(start)?;
    let mut bytes = Bytes(list_mut(memory.cast(), bytes)?);
    bytes.place::<Sealed<T>>().ok_or(Failure::Code(PFX_ERROR_SHORT))?;
    // Whatever was here is about to be overwritten, even if this fails.
    (&raw mut (*start).seal).write(0);
    fill(&raw mut (*start).value, &mut bytes)?;
    write(&raw mut (*start).seal, seal(start))
}

pub unsafe fn installed<'p, T: Kind>(memory: *mut u32) -> Outcome<&'p mut T> {
    let start = memory.cast::<Sealed<T>>();
    check(start)?;
    if (&raw const (*start).seal).read() | 1 == seal(start) | 1 {
        Ok(&mut (*start).value)
    } else {
        Err(Failure::Code(PFX_ERROR_UNINITIALIZED))
    }
}
