//! A frame's packet memory.

/// Hands out the elements of a slice, each once, for as long as the slice is borrowed.
///
/// ```
/// use psx_particles::{PrimitiveArena, RectFlat};
///
/// let mut storage = [RectFlat::EMPTY; 1];
/// let mut arena = PrimitiveArena::new(&mut storage);
/// assert!(arena.push(RectFlat::new(0, 0, 8, 8, 255, 0, 0)).is_some());
/// assert_eq!(arena.remaining(), 0);
/// assert!(arena.push(RectFlat::EMPTY).is_none());
/// ```
#[derive(Debug)]
pub struct PrimitiveArena<'f, T> {
    free: &'f mut [T],
}

impl<'f, T> PrimitiveArena<'f, T> {
    /// An arena with all of `storage` free. On the console that must be in main RAM, because DMA
    /// cannot read the scratchpad.
    pub const fn new(storage: &'f mut [T]) -> Self {
        Self { free: storage }
    }

    /// Stores `value` and returns it in its place, or `None` when the arena is out.
    #[inline]
    pub fn push(&mut self, value: T) -> Option<&'f mut T> {
        let place = self.free.split_off_first_mut()?;
        *place = value;
        Some(place)
    }

    /// How many more elements fit.
    pub const fn remaining(&self) -> usize {
        self.free.len()
    }

    /// The free elements, to fill before [`take`](Self::take) claims some.
    #[inline]
    pub(crate) fn spare(&mut self) -> &mut [T] {
        self.free
    }

    /// Claims the next `count` elements, if there are so many.
    #[inline]
    pub(crate) fn take(&mut self, count: usize) -> Option<&'f mut [T]> {
        self.free.split_off_mut(..count)
    }
}
