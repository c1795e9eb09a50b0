//! A slot's fields, as Rust reads them.

use crate::{
    kernel::data::{Contact, Slot, WORLD, link, seed},
    machine::{Machine, Memory},
    math::Raw,
};

/// The address that links into `slots` count from, for a job that may change them.
#[inline(always)]
pub fn lend<const D: usize>(m: &Machine, slots: &mut [Slot<D>]) -> u32 {
    m.lend_mut(Memory::Slots, slots).wrapping_sub(size_of::<Slot<D>>() as u32)
}

/// One if a particle with this seed is [late](seed::BIRTH_THIRD), and otherwise zero.
#[inline(always)]
pub fn lateness(seed: u16) -> u32 {
    u32::from(u32::from(seed) & seed::BIRTH_THIRD != 0)
}

impl<const D: usize> Slot<D> {
    /// In its stream's space. It is outside the world only in the tick that it dies there.
    #[inline(always)]
    pub fn position(&self) -> Raw<D> {
        Raw(self.biased).map(|part| part.wrapping_sub(WORLD))
    }

    #[inline(always)]
    pub fn set_position(&mut self, position: Raw<D>) {
        self.biased = position.map(|part| part.wrapping_add(WORLD)).0;
    }

    #[inline(always)]
    pub fn is_in_world(&self) -> bool {
        let biased = Raw(self.biased);
        biased.get(0) | biased.get(1) | biased.get(2) >= 0
    }

    /// Ticks left to live when the clock reads `ticks`.
    #[inline(always)]
    pub fn remaining(&self, ticks: u32) -> u32 {
        self.link.wrapping_sub(ticks << link::EXPIRY_SHIFT) >> link::EXPIRY_SHIFT
    }

    /// That of a newborn with no record yet, in ticks.
    #[inline(always)]
    pub fn lifetime(&self, ticks: u32) -> u32 {
        self.remaining(ticks) - lateness(self.traits as u16)
    }

    /// Has it die so many `ticks` later, which may wrap.
    #[inline(always)]
    pub fn postpone(&mut self, ticks: u32) {
        self.link = self.link.wrapping_add(ticks << link::EXPIRY_SHIFT);
    }

    #[inline(always)]
    pub fn contact(&self) -> Contact {
        Contact::of(self.link)
    }

    #[inline(always)]
    pub fn set_contact(&mut self, contact: Contact) {
        self.link = self.link & !link::CONTACT | contact as u32;
    }

    /// Whether a kernel has marked it as near a collider. That mark is cleared.
    #[inline(always)]
    pub fn take_mark(&mut self) -> bool {
        let was_marked = self.link & link::NEAR != 0;
        self.link &= !link::NEAR;
        was_marked
    }
}

impl Contact {
    /// That in the low bits of `word`.
    #[inline(always)]
    pub fn of(word: u32) -> Self {
        match word & link::CONTACT {
            0 => Self::Free,
            1 => Self::Bounced,
            2 => Self::Resting,
            _ => Self::Stuck,
        }
    }
}
