//! Particle storage: slots that never move, threaded into lists.
//!
//! With no data cache, following a link costs what indexing does. So each stream keeps its
//! particles in a list, oldest first, which gives constant-time birth and eviction, stable slots
//! and a draw order that does not change when a neighbour dies.

#![allow(unsafe_code)]

use crate::math::Raw;
use core::num::NonZeroU32;

/// The most slots that a link can reach.
pub const MAX_SLOTS: usize = 16_000;

/// The fields of a slot's first word, from the bottom: the next slot, its contact, its expiry.
pub const NEXT_MASK: u32 = (1 << CONTACT_SHIFT) - 1;
pub const CONTACT_SHIFT: u32 = 19;
pub const EXPIRY_SHIFT: u32 = 21;
/// Clocks are compared modulo this, which is longer than any life.
pub const CLOCK_PERIOD: u32 = 1 << (32 - EXPIRY_SHIFT);

/// What a particle did at a collider in the last tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    Free = 0,
    Bounced = 1,
    Resting = 2,
    Stuck = 3,
}

/// One particle: 24 bytes in 2D, 32 in 3D.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Slot<const D: usize> {
    link: u32,
    /// What it drew at birth. `Program` knows the layout.
    pub traits: u32,
    /// The position plus `WORLD`, so that leaving the world on either side sets the sign bit.
    biased: Raw<D>,
    /// How far it moved in the last tick. That is the velocity half a tick ago, and stepping with
    /// it puts a particle exactly on its parabola at any tick rate.
    pub step: Raw<D>,
}

const _: () = assert!(size_of::<Slot<2>>() == 24 && size_of::<Slot<3>>() == 32);
const _: () = assert!((MAX_SLOTS + 1) * size_of::<Slot<3>>() <= NEXT_MASK as usize);

impl<const D: usize> Slot<D> {
    pub const EMPTY: Self = Self { link: 0, traits: 0, biased: Raw::ZERO, step: Raw::ZERO };

    /// Makes it a new particle, and leaves it where it is in its list.
    #[inline(always)]
    pub fn fill(&mut self, expiry: u32, traits: u32, position: Raw<D>, step: Raw<D>) {
        (self.link, self.traits, self.step) =
            (self.link & NEXT_MASK | expiry << EXPIRY_SHIFT, traits, step);
        self.set_position(position);
    }

    #[inline(always)]
    pub fn position(&self) -> Raw<D> {
        self.biased.map(|part| part.wrapping_sub(Raw::<D>::WORLD))
    }

    #[inline(always)]
    pub fn set_position(&mut self, position: Raw<D>) {
        self.biased = position.map(|part| part.wrapping_add(Raw::<D>::WORLD));
    }

    /// Ticks left to live when its stream's clock reads `clock`.
    #[inline(always)]
    pub fn remaining(&self, clock: u32) -> u32 {
        self.link.wrapping_sub(clock << EXPIRY_SHIFT) >> EXPIRY_SHIFT
    }

    #[inline(always)]
    pub fn contact(&self) -> Contact {
        match self.link >> CONTACT_SHIFT & 3 {
            0 => Contact::Free,
            1 => Contact::Bounced,
            2 => Contact::Resting,
            _ => Contact::Stuck,
        }
    }

    #[inline(always)]
    pub fn set_contact(&mut self, contact: Contact) {
        self.link = self.link & !(3 << CONTACT_SHIFT) | (contact as u32) << CONTACT_SHIFT;
    }

    #[inline(always)]
    pub fn next(&self) -> Option<At> {
        NonZeroU32::new(self.link & NEXT_MASK).map(At)
    }

    #[inline(always)]
    fn set_next(&mut self, next: Option<At>) {
        self.link = self.link & !NEXT_MASK | At::bits(next);
    }
}

/// Where a slot is: the byte offset of its end, so that zero can mean none.
///
/// One is made only by [`Fresh::take`] or read back from a link, and never leaves its system. It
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
    #[cfg(target_os = "psx")]
    #[inline(always)]
    pub unsafe fn from_bits(bits: u32) -> Option<Self> {
        NonZeroU32::new(bits).map(Self)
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

/// Counts the slots that have ever been used, so that a new system needs no free list built.
#[derive(Clone, Copy, Debug)]
pub struct Fresh(usize);

impl Fresh {
    pub const ALL: Self = Self(0);

    #[inline]
    pub fn take<const D: usize>(&mut self, slots: &[Slot<D>]) -> Option<At> {
        slots.get(self.0)?;
        self.0 += 1;
        NonZeroU32::new((self.0 * size_of::<Slot<D>>()) as u32).map(At)
    }
}

/// A list of slots. Each slot is in at most one.
#[derive(Clone, Copy, Debug, Default)]
pub struct List {
    head: Option<At>,
    tail: Option<At>,
    len: usize,
}

impl List {
    pub const EMPTY: Self = Self { head: None, tail: None, len: 0 };

    /// A list of the one slot there is.
    pub fn of_one<const D: usize>(slots: &mut [Slot<D>; 1]) -> Self {
        slots[0].set_next(None);
        let at = Fresh(0).take(slots);
        Self { head: at, tail: at, len: 1 }
    }

    #[inline(always)]
    pub fn head(&self) -> Option<At> {
        self.head
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.len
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

    /// Takes out those that have left the world. One step cannot carry a particle round to its other
    /// side, so this can wait until all have moved, and the hot loops need no branch for it.
    #[cold]
    #[inline(never)]
    pub fn remove_escaped<const D: usize>(&mut self, slots: &mut [Slot<D>]) -> Self {
        let (mut previous, mut cursor, mut escaped) = (None, self.head, Self::EMPTY);
        while let Some(at) = cursor {
            cursor = at.of(slots).next();
            if at.of(slots).position().is_in_world() {
                previous = Some(at);
            } else {
                self.remove(slots, previous, at);
                escaped.push(slots, at);
            }
        }
        escaped
    }

    /// Takes off up to `count` from the front.
    #[inline(always)]
    pub fn split_front<const D: usize>(&mut self, slots: &mut [Slot<D>], count: usize) -> Self {
        if count >= self.len {
            return core::mem::take(self);
        }
        let Some(tail) = self.iter(slots).take(count).last() else { return Self::EMPTY };
        let front = Self { head: self.head, tail: Some(tail), len: count };
        (self.head, self.len) = (tail.of(slots).next(), self.len - count);
        tail.of_mut(slots).set_next(None);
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
        core::iter::successors(self.head, |at| at.of(slots).next())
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
