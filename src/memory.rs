//! Memory that is sized at run time.

#![allow(unsafe_code)]

use core::mem::MaybeUninit;

/// Bytes that are handed out from the front, each piece aligned for its type.
#[derive(Debug)]
pub struct Bytes<'m>(pub &'m mut [MaybeUninit<u8>]);

impl<'m> Bytes<'m> {
    pub(crate) fn take<T>(&mut self, count: usize) -> Option<&'m mut [MaybeUninit<T>]> {
        self.0.split_off_mut(..self.0.as_ptr().align_offset(align_of::<T>()))?;
        let piece = self.0.split_off_mut(..count.checked_mul(size_of::<T>())?)?;
        // SAFETY: the piece is ours for `'m`, aligned, and long enough. Any bytes are a `MaybeUninit`.
        Some(unsafe { core::slice::from_raw_parts_mut(piece.as_mut_ptr().cast(), count) })
    }

    /// Room for one `T`.
    pub fn place<T>(&mut self) -> Option<&'m mut MaybeUninit<T>> {
        self.take(1)?.first_mut()
    }

    /// `count` values from `value`. They are never dropped.
    pub fn fill<T>(&mut self, count: usize, value: impl FnMut() -> T) -> Option<&'m mut [T]> {
        Some(fill(self.take(count)?, value))
    }
}

/// Fills `places` from `value`.
#[inline(always)]
pub(crate) fn fill<T>(places: &mut [MaybeUninit<T>], mut value: impl FnMut() -> T) -> &mut [T] {
    for place in &mut *places {
        place.write(value());
    }
    // SAFETY: each was just written.
    unsafe { places.assume_init_mut() }
}
