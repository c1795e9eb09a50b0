//! Particle storage: slots that never move, threaded into lists.
//!
//! With no data cache, following a link costs what indexing does. So each stream keeps its
//! particles in a list, oldest first, which gives constant-time birth and eviction, stable slots
//! and a draw order that does not change when a neighbour dies.

#![allow(unsafe_code)]

use crate::kernel::data::{Slot, link};
use core::num::NonZeroU32;

/// The most slots that a link can reach.
pub const MAX_SLOTS: usize = 16_000;

const _: () = assert!(size_of::<Slot<2>>() == 24 && size_of::<Slot<3>>() == 32);
const _: () = assert!((MAX_SLOTS + 1) * size_of::<Slot<3>>() <= link::NEXT as usize);

impl<const D: usize> Slot<D> {
    #[inline(always)]
    pub fn next(&self) -> Option<At> {
        NonZeroU32::new(self.link & link::NEXT).map(At)
    }

    #[inline(always)]
    fn set_next(&mut self, next: Option<At>) {
        self.link = self.link & !link::NEXT | At::bits(next);
    }
}

/// Where a slot is: the byte offset of its end, so that zero can mean none.
///
/// One is made only by [`List::grow`] or read back from a link, and never leaves its system. It
/// is therefore always inside the slots that it is used with, and needs no bounds check.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct At(NonZeroU32);

impl At {
    #[inline(always)]
    pub fn bits(at: Option<Self>) -> u32 {
        at.map_or(0, |at| at.0.get())
    }

    /// # Safety
    ///
    /// `bits` must be zero, or come from a link of the slots that the result is used with.
    #[inline(always)]
    pub unsafe fn from_bits(bits: u32) -> Option<Self> {
        NonZeroU32::new(bits).map(Self)
    }

    /// `first`, and all after it in its list.
    #[inline(always)]
    pub fn onward<const D: usize>(
        first: Option<Self>,
        slots: &[Slot<D>],
    ) -> impl Iterator<Item = Self> + Clone {
        core::iter::successors(first, |at| at.of(slots).next())
    }

    #[inline(always)]
    pub fn index<const D: usize>(self) -> usize {
        // For a multiple of three under 2^16 this is an exact third, with no wide multiply.
        let eighths = self.0.get() as usize / 8;
        (if D == 2 { (eighths * 43_691) >> 17 } else { eighths / 4 }) - 1
    }

    #[inline(always)]
    pub fn of<const D: usize>(self, slots: &[Slot<D>]) -> &Slot<D> {
        debug_assert!(self.index::<D>() < slots.len());
        // SAFETY: see the type's documentation.
        unsafe { &*slots.as_ptr().byte_add(self.0.get() as usize).sub(1) }
    }

    #[inline(always)]
    pub fn of_mut<const D: usize>(self, slots: &mut [Slot<D>]) -> &mut Slot<D> {
        debug_assert!(self.index::<D>() < slots.len());
        // SAFETY: see the type's documentation.
        unsafe { &mut *slots.as_mut_ptr().byte_add(self.0.get() as usize).sub(1) }
    }
}

/// A list of slots. Each slot is in at most one.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)] // A kernel reads its length.
pub struct List {
    head: Option<At>,
    tail: Option<At>,
    len: u32,
}

impl List {
    pub const EMPTY: Self = Self { head: None, tail: None, len: 0 };

    /// Adds the slots whose indices are in `fresh`, which must be in no list.
    #[inline(never)]
    pub fn grow<const D: usize>(&mut self, slots: &mut [Slot<D>], fresh: core::ops::Range<usize>) {
        let link = |index: usize| ((index + 1) * size_of::<Slot<D>>()) as u32;
        let (start, end) = (fresh.start, fresh.end.min(slots.len()));
        let Some((last, others)) = slots.get_mut(start..end).and_then(<[_]>::split_last_mut) else {
            return;
        };
        others.iter_mut().zip(start + 1..).for_each(|(slot, next)| slot.link = link(next));
        last.link = 0;
        let [head, tail] = [start, end - 1].map(|index| NonZeroU32::new(link(index)).map(At));
        self.append(slots, Self { head, tail, len: (end - start) as u32 });
    }

    #[inline(always)]
    pub fn head(&self) -> Option<At> {
        self.head
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Adds a slot whose own link is already empty.
    #[inline(always)]
    pub fn push<const D: usize>(&mut self, slots: &mut [Slot<D>], at: At) {
        self.append(slots, Self { head: Some(at), tail: Some(at), len: 1 });
    }

    #[inline(always)]
    pub fn append<const D: usize>(&mut self, slots: &mut [Slot<D>], other: Self) {
        if other.head.is_some() {
            match self.tail {
                Some(tail) => tail.of_mut(slots).set_next(other.head),
                None => self.head = other.head,
            }
            (self.tail, self.len) = (other.tail, self.len + other.len);
        }
    }

    /// Has its last slot lead on to `other`, or with an empty one end again.
    #[inline(always)]
    pub fn lead_to<const D: usize>(&self, slots: &mut [Slot<D>], other: &Self) {
        self.tail.inspect(|tail| tail.of_mut(slots).set_next(other.head));
    }

    /// It and `other` as one list to read, if it still [leads to](Self::lead_to) that.
    #[inline(always)]
    pub fn before<const D: usize>(&self, slots: &[Slot<D>], other: &Self) -> Option<Self> {
        (self.tail?.of(slots).next() == other.head).then(|| Self {
            head: self.head,
            tail: other.tail.or(self.tail),
            len: self.len + other.len,
        })
    }

    /// Takes out `at`, which follows `previous`, and empties its link.
    #[inline(always)]
    pub fn remove<const D: usize>(&mut self, slots: &mut [Slot<D>], previous: Option<At>, at: At) {
        let next = at.of(slots).next();
        at.of_mut(slots).set_next(None);
        match previous {
            Some(previous) => previous.of_mut(slots).set_next(next),
            None => self.head = next,
        }
        if next.is_none() {
            self.tail = previous;
        }
        self.len -= 1;
    }

    /// Takes out the slot after each of `previous`, where none stands for the first, and returns those. They must be given from
    /// the last to the first, so that each is where it was when they were listed.
    #[inline(always)]
    pub fn take_after<const D: usize>(
        &mut self,
        slots: &mut [Slot<D>],
        previous: impl ExactSizeIterator<Item = Option<At>>,
    ) -> Self {
        let mut taken = Self { len: previous.len() as u32, ..Self::EMPTY };
        self.len -= taken.len;
        for previous in previous {
            let before = previous.map_or(At::bits(self.head), |it| it.of(slots).link);
            let Some(at) = NonZeroU32::new(before & link::NEXT).map(At) else { break };
            let (own, next) = (at.of(slots).link, at.of(slots).next());
            at.of_mut(slots).link = own ^ At::bits(next) | At::bits(taken.head);
            match previous {
                Some(previous) => {
                    previous.of_mut(slots).link = before ^ at.0.get() | At::bits(next)
                }
                None => self.head = next,
            }
            if next.is_none() {
                self.tail = previous;
            }
            (taken.head, taken.tail) = (Some(at), taken.tail.or(Some(at)));
        }
        taken
    }

    /// Takes off the first `count`, of which `last` is the last.
    #[inline(always)]
    pub fn split_front<const D: usize>(
        &mut self,
        slots: &mut [Slot<D>],
        last: At,
        count: usize,
    ) -> Self {
        let front = Self { head: self.head, tail: Some(last), len: count as u32 };
        (self.head, self.len) = (last.of(slots).next(), self.len - count as u32);
        self.tail = self.head.and(self.tail);
        last.of_mut(slots).set_next(None);
        front
    }

    #[inline(always)]
    pub fn pop<const D: usize>(&mut self, slots: &mut [Slot<D>]) -> Option<At> {
        let head = self.head?;
        self.remove(slots, None, head);
        Some(head)
    }

    #[inline(always)]
    pub fn iter<const D: usize>(self, slots: &[Slot<D>]) -> impl Iterator<Item = At> + Clone {
        At::onward(self.head, slots)
    }

    #[inline(always)]
    pub fn for_each<const D: usize>(
        self,
        slots: &mut [Slot<D>],
        mut visit: impl FnMut(&mut Slot<D>),
    ) {
        let mut cursor = self.head;
        while let Some(at) = cursor {
            cursor = at.of(slots).next();
            visit(at.of_mut(slots));
        }
    }
}

/// Slots that hold no particles. The last to be added are the first to be taken.
#[derive(Clone, Copy, Debug)]
pub struct Pile {
    top: Option<At>,
    len: u32,
}

impl Pile {
    pub const EMPTY: Self = Self { top: None, len: 0 };

    #[inline(always)]
    pub fn top(&self) -> Option<At> {
        self.top
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    /// Adds a list, wherever its last slot leads.
    #[inline(always)]
    pub fn push<const D: usize>(&mut self, slots: &mut [Slot<D>], list: &List) {
        if let Some(tail) = list.tail {
            tail.of_mut(slots).link = At::bits(self.top);
            *self = Self { top: list.head, len: self.len + list.len };
        }
    }

    /// Takes off the first `count`, of which `last` is the last.
    #[inline(always)]
    pub fn take<const D: usize>(&mut self, slots: &mut [Slot<D>], last: At, count: usize) -> List {
        let front = List { head: self.top, tail: Some(last), len: count as u32 };
        *self = Self { top: last.of(slots).next(), len: self.len - front.len };
        last.of_mut(slots).set_next(None);
        front
    }
}
