//! Reading values from a file into the caller's memory.
//!
//! No read fails. The reader keeps its first fault, and from then on finds only zeros, which end every list and record.
//! That makes the loader a quarter of the size that it would be with a `Result` for each field.

use super::{MAX_EFFECTS, schema::Wire};
use crate::{
    effect::Effect,
    error::Error,
    memory::{self, Bytes},
};

static MALFORMED: Error = Error::DamagedFile("its effects are malformed");

pub struct Reader<'r, 'm> {
    bytes: &'r [u8],
    memory: Bytes<'m>,
    fault: Option<&'static Error>,
    /// Sub-emitters can name only these, so they cannot go round in a circle.
    earlier: heapless::Vec<&'m Effect<'m>, MAX_EFFECTS>,
}

impl<'m> Reader<'_, 'm> {
    #[inline(never)]
    pub fn refuse(&mut self, fault: &'static Error) {
        (self.fault, self.bytes) = (self.fault.or(Some(fault)), &[]);
    }

    /// What was `found`, or else a stand-in, and the file is malformed.
    #[inline(always)]
    pub fn or<T>(&mut self, found: Option<T>, stand_in: impl FnOnce(&mut Self) -> T) -> T {
        found.unwrap_or_else(|| {
            self.refuse(&MALFORMED);
            stand_in(self)
        })
    }

    #[inline(never)]
    pub fn number(&mut self, bytes: usize) -> u32 {
        let taken = self.bytes.split_off(..bytes);
        self.or(taken, |_| &[]).iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte))
    }

    /// A byte that is under `count`.
    #[inline(never)]
    pub fn choice(&mut self, count: u32) -> u32 {
        let tag = self.number(1);
        self.or((tag < count).then_some(tag), |_| 0)
    }

    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn read<T: Wire<'m>>(&mut self) -> T {
        T::read(self)
    }

    #[inline(always)]
    pub fn list<T: Wire<'m>>(&mut self) -> &'m [T] {
        let count = self.number(2) as usize;
        if count == 0 {
            return &[];
        }
        let places = self.memory.take(count);
        memory::fill(self.or(places, |_| &mut []), || self.read())
    }

    pub fn earlier(&mut self) -> &'m Effect<'m> {
        let index = self.number(1) as usize;
        self.or(self.earlier.get(index).copied(), |_| &super::schema::DEFAULT)
    }

    fn verdict(&self) -> Result<(), Error> {
        self.fault.map_or(Ok(()), |fault| Err(*fault))
    }
}

#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
pub fn effects<'m>(bytes: &[u8], memory: Bytes<'m>) -> Result<&'m [&'m Effect<'m>], Error> {
    let mut reader = Reader { bytes, memory, fault: None, earlier: heapless::Vec::new() };
    for _ in 0..reader.number(1) {
        let effect = reader.memory.place().ok_or(MALFORMED)?.write(super::schema::DEFAULT);
        super::schema::read_effect(effect, &mut reader);
        reader.verdict()?;
        effect.check()?;
        reader.earlier.push(effect).map_err(|_| MALFORMED)?;
    }
    let listed = reader.list();
    reader.verdict()?;
    if listed.is_empty() || !reader.bytes.is_empty() { Err(MALFORMED) } else { Ok(listed) }
}
