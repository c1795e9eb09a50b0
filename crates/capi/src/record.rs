//! What a system keeps of the effects that C has given it. An effect's number is its record's index, with how often that was freed above.

use crate::checked::{Kind, Outcome};
use heapless::Vec;
use psx_particles::{
    Burst, Curves, Effect, EffectId, Error, Force, Geometry, Item, Part, SubEmitter, foreign,
    limits,
};

/// An effect, with the lists that had to be converted for it.
#[derive(Default)]
pub(crate) struct Record {
    pub added: Option<(EffectId, &'static Effect<'static>)>,
    removals: u16,
    pub effect: Option<Effect<'static>>,
    pub lists: Lists,
}

#[derive(Default)]
pub(crate) struct Lists {
    pub bursts: Vec<Burst, { limits::BURSTS }>,
    pub forces: Vec<Force<'static>, { limits::FORCES }>,
    pub sub_emitters: Vec<SubEmitter<'static>, { limits::SUB_EMITTERS }>,
    pub parts: Vec<Part<'static>, { limits::PARTS }>,
    pub geometry: Option<Geometry<'static>>,
    pub curves: Option<Curves<'static>>,
}

/// The system borrows from them, so they are reached one at a time. A system of either dimension starts with this.
pub(crate) struct Records {
    pub first: *mut Record,
    pub count: usize,
}

impl Kind for Records {
    const MARK: usize = u32::from_le_bytes(*b"syst") as usize;
}

/// Whether `effect` is `other`, or starts it.
pub(crate) fn leads_to(effect: &Effect<'_>, other: &Effect<'_>) -> bool {
    core::ptr::addr_eq(effect, other)
        || foreign::children(effect).any(|child| leads_to(child, other))
}

impl Records {
    pub unsafe fn each(&self) -> impl Iterator<Item = *mut Record> + Clone + use<> {
        let first = self.first;
        (0..self.count).map(move |index| first.add(index))
    }

    pub unsafe fn get(&self, number: i32) -> Outcome<(EffectId, &'static Effect<'static>)> {
        let record = self
            .each()
            .nth(number as usize % 256)
            .filter(|&it| i32::from((*it).removals) == number >> 8);
        Ok(record.and_then(|it| (*it).added).ok_or(Error::Unknown(Item::Effect))?)
    }

    /// Returns the effect's number.
    pub unsafe fn fill(
        &self,
        record: *mut Record,
        id: EffectId,
        effect: &'static Effect<'static>,
    ) -> i32 {
        (*record).added = Some((id, effect));
        i32::from((*record).removals) << 8 | record.offset_from(self.first) as i32
    }

    /// The number of one of the system's effects, unless only a parent has it.
    pub unsafe fn number_of(&self, id: EffectId) -> Option<i32> {
        let record = self.each().find(|&it| (*it).added.is_some_and(|(own, _)| own == id))?;
        Some(i32::from((*record).removals) << 8 | record.offset_from(self.first) as i32)
    }

    /// Ends every number whose effect `is_gone`.
    pub unsafe fn forget(&self, is_gone: impl Fn(EffectId) -> bool) {
        for record in self.each().filter(|&it| (*it).added.is_some_and(|(id, _)| is_gone(id))) {
            ((*record).added, (*record).removals) = (None, (*record).removals.wrapping_add(1));
        }
    }
}
