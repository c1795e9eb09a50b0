//! The memory that a system loads effect files into.
//!
//! Effects there are lent to the system for `'a`, though the memory is used again once they are unloaded. That is
//! sound because no reference to them leaves the system: it gives out none of their names for longer than it is
//! borrowed, and a clone has none of them.

#![allow(unsafe_code)]

use super::counts::Usage;
use crate::{
    error::{Error, Item},
    handle::FileId,
};
use core::{marker::PhantomData, mem::MaybeUninit, ptr::NonNull};

const MAX_FILES: usize = 8;

pub struct Files<'a> {
    start: NonNull<MaybeUninit<u8>>,
    length: usize,
    /// Each file's first byte and its end.
    pieces: [Option<(FileId, usize, usize)>; MAX_FILES],
    /// The most bytes and the most files that it has held.
    peaks: [usize; 2],
    memory: PhantomData<&'a mut [MaybeUninit<u8>]>,
}

// SAFETY: it stands for a `&mut` to bytes.
unsafe impl Send for Files<'_> {}
// SAFETY: likewise.
unsafe impl Sync for Files<'_> {}

impl<'a> Files<'a> {
    pub const NONE: Self = Self {
        start: NonNull::dangling(),
        length: 0,
        pieces: [None; _],
        peaks: [0; 2],
        memory: PhantomData,
    };

    pub fn new(memory: &'a mut [MaybeUninit<u8>]) -> Self {
        Self { length: memory.len(), start: NonNull::from(memory).cast(), ..Self::NONE }
    }

    /// Of bytes, and of files.
    #[inline]
    pub fn usage(&self) -> [Usage; 2] {
        let bytes = self.pieces.iter().flatten().map(|(_, start, end)| end - start).sum();
        [
            Usage::of(bytes, self.peaks[0], self.length),
            Usage::of(self.pieces.iter().flatten().count(), self.peaks[1], MAX_FILES),
        ]
    }

    /// The first gap of so many `bytes`, which is then the file's.
    pub fn take(&mut self, id: FileId, bytes: usize) -> Result<&'a mut [MaybeUninit<u8>], Error> {
        let taken = self.pieces.iter().flatten();
        let is_free = |&from: &usize| {
            taken.clone().all(|&(_, start, end)| end <= from || start >= from.saturating_add(bytes))
        };
        let start = taken
            .clone()
            .map(|piece| piece.2)
            .chain([0])
            .filter(is_free)
            .min()
            .unwrap_or(self.length);
        let needed = start.saturating_add(bytes);
        let place =
            self.pieces.iter_mut().find(|place| place.is_none()).ok_or(Error::Full(Item::File))?;
        if needed > self.length {
            return Err(Error::NoMemory { needed });
        }
        *place = Some((id, start, needed));
        // SAFETY: it is within the memory, and overlaps no piece that is in use.
        Ok(unsafe { core::slice::from_raw_parts_mut(self.start.as_ptr().add(start), bytes) })
    }

    /// Takes note of what it now holds, for its peaks.
    pub fn note_peaks(&mut self) {
        self.peaks = self.usage().map(|usage| usage.peak);
    }

    /// Frees a file's piece, or with `None` all of them and its peaks.
    ///
    /// # Safety
    ///
    /// No reference into that memory may be used again.
    pub unsafe fn free(&mut self, id: Option<FileId>) {
        self.pieces
            .iter_mut()
            .for_each(|piece| _ = piece.take_if(|piece| id.is_none_or(|id| id == piece.0)));
        self.peaks = id.map_or([0; 2], |_| self.peaks);
    }
}
