//! Memory that is sized at run time, and copies of large values.

#![allow(unsafe_code)]

use core::{array, mem::MaybeUninit, ptr};

/// Any four bytes of a value, which may be padding.
type Word = MaybeUninit<u32>;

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

/// `*to = *from`, which would call the game's `memmove`. That may go a byte at a time, and even by words it waits
/// for each load. Loads that follow each other are a third quicker.
#[inline(always)]
pub(crate) fn copy<T: Copy>(to: &mut T, from: &T) {
    const { assert!(align_of::<T>() >= 4) };
    let (to, from) = (ptr::from_mut(to).cast(), ptr::from_ref(from).cast());
    // SAFETY: both are aligned, and so many words long. They cannot overlap, and `to` ends as a copy of a `T`.
    unsafe { copy_words(to, from, size_of::<T>() / 4) }
}

/// # Safety
///
/// As for [`ptr::copy_nonoverlapping`].
#[inline(never)]
unsafe fn copy_words(to: *mut Word, from: *const Word, count: usize) {
    let mut done = 0;
    // SAFETY: each access is below `count`. They are volatile, or the compiler would make a call to `memcpy` of them.
    unsafe {
        while done != count % 8 {
            to.add(done).write_volatile(from.add(done).read_volatile());
            done += 1;
        }
        while done != count {
            let words: [Word; 8] = array::from_fn(|index| from.add(done + index).read_volatile());
            (0..8).for_each(|index| to.add(done + index).write_volatile(words[index]));
            done += 8;
        }
    }
}
