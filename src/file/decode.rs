//! Reading values from a file into the caller's memory.

use super::{MAX_EFFECTS, schema::Wire};
use crate::{
    effect::Effect,
    error::Error,
    memory::{self, Bytes},
};

pub const MALFORMED: Error = Error::DamagedFile("its effects are malformed");

pub struct Reader<'r, 'm> {
    bytes: &'r [u8],
    memory: Bytes<'m>,
    /// Sub-emitters can name only these, so they cannot go round in a circle.
    earlier: heapless::Vec<&'m Effect<'m>, MAX_EFFECTS>,
}

impl<'m> Reader<'_, 'm> {
    /// Not inlined, since a copy for each field would treble the loader's size.
    #[inline(never)]
    pub fn number(&mut self, bytes: usize) -> Result<u32, Error> {
        let taken = self.bytes.split_off(..bytes).ok_or(MALFORMED)?;
        Ok(taken.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn read<T: Wire<'m>>(&mut self) -> Result<T, Error> {
        T::read(self)
    }

    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn list<T: Wire<'m>>(&mut self) -> Result<&'m [T], Error> {
        let count = self.number(2)? as usize;
        if count == 0 {
            return Ok(&[]);
        }
        let places = self.memory.take(count).ok_or(MALFORMED)?;
        Ok(memory::try_fill(places, || self.read())?)
    }

    pub fn earlier(&mut self) -> Result<&'m Effect<'m>, Error> {
        let index = self.number(1)? as usize;
        self.earlier.get(index).copied().ok_or(MALFORMED)
    }
}

#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
pub fn effects<'m>(bytes: &[u8], memory: Bytes<'m>) -> Result<&'m [&'m Effect<'m>], Error> {
    let mut reader = Reader { bytes, memory, earlier: heapless::Vec::new() };
    for _ in 0..reader.number(1)? {
        let effect = super::schema::read_effect(&mut reader)?;
        effect.check()?;
        let effect = reader.memory.place().ok_or(MALFORMED)?.write(effect);
        reader.earlier.push(effect).map_err(|_| MALFORMED)?;
    }
    let listed = reader.list()?;
    if listed.is_empty() || !reader.bytes.is_empty() { Err(MALFORMED) } else { Ok(listed) }
}
