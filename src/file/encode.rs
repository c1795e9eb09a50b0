//! Writing a file. It is here and not in the tool, so that one schema serves both directions.

use super::{
    CHECKED_FROM, EffectFile, HEADER_BYTES, MAGIC, MAX_EFFECTS, SHEET, crc32,
    schema::{self, Wire},
};
use crate::{
    effect::Effect,
    error::{Error, Item, require},
    presets,
};

/// What aligning one list or effect in memory may waste.
const PADDING: usize = 8;

pub struct Writer<'w, 'a> {
    out: &'w mut [u8],
    length: usize,
    memory_needed: usize,
    /// Each effect, after all that it sets off and its parts.
    order: heapless::Vec<&'a Effect<'a>, MAX_EFFECTS>,
}

impl<'a> Writer<'_, 'a> {
    pub fn bytes(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let place = self.out.get_mut(self.length..self.length + bytes.len());
        place.ok_or(Error::NoMemory { needed: self.length + bytes.len() })?.copy_from_slice(bytes);
        self.length += bytes.len();
        Ok(())
    }

    /// `room` is what the format allows for one in memory. It is more than any machine needs, so that
    /// a file's figure still holds if the type grows.
    pub fn list<T: Wire<'a>>(&mut self, items: &[T], room: usize) -> Result<(), Error> {
        require!(items.len() <= 0xFFFF, "a list in a file", "at most 65,535 long");
        (items.len() as u16).write(self)?;
        self.memory_needed += if items.is_empty() { 0 } else { PADDING + items.len() * room };
        items.iter().try_for_each(|item| item.write(self))
    }

    pub fn earlier(&mut self, effect: &Effect<'a>) -> Result<(), Error> {
        let index = self.order.iter().position(|other| *other == effect);
        (index.ok_or(Error::Unknown(Item::Effect))? as u8).write(self)
    }

    fn gather(&mut self, effect: &'a Effect<'a>) -> Result<(), Error> {
        if self.order.contains(&effect) {
            return Ok(());
        }
        effect.children().try_for_each(|child| self.gather(child))?;
        require!(self.order.push(effect).is_ok(), "a file's effects", "at most 64");
        Ok(())
    }
}

/// Writes `effects` and a TIM into `out` as a file, and returns its length.
///
/// # Errors
///
/// If an effect is out of range or holds a game's own code, or `out` is too short.
pub fn encode<'a>(
    effects: &[&'a Effect<'a>],
    tim: Option<&[u8]>,
    out: &mut [u8],
) -> Result<usize, Error> {
    require!(!effects.is_empty(), "a file's effects", "at least one");
    let mut writer = Writer { out, length: 0, memory_needed: 0, order: heapless::Vec::new() };
    for effect in effects {
        effect.check()?;
        writer.gather(effect)?;
    }
    writer.bytes(&[0; HEADER_BYTES])?;
    let texture = match tim {
        None => 0,
        Some(tim) if tim == presets::SHEET => SHEET,
        Some(tim) => writer.bytes(tim).map(|()| tim.len() as u32)?,
    };
    (writer.order.len() as u8).write(&mut writer)?;
    for effect in writer.order.clone() {
        writer.memory_needed += PADDING + schema::EFFECT_ROOM;
        schema::write_effect(effect, &mut writer)?;
    }
    writer.list(effects, schema::REFERENCE_ROOM)?;

    let Writer { out, length, memory_needed, .. } = writer;
    let mut set = |word: usize, value: u32| {
        out[4 * word..][..4].copy_from_slice(&value.to_le_bytes());
    };
    set(0, u32::from_le_bytes(MAGIC));
    set(1, EffectFile::VERSION);
    set(3, length as u32);
    set(4, memory_needed as u32);
    set(5, texture);
    seal(&mut out[..length]);
    Ok(length)
}

/// Gives a whole file the right checksum.
pub fn seal(file: &mut [u8]) {
    if let Some((head, checked)) = file.split_at_mut_checked(CHECKED_FROM) {
        head[CHECKED_FROM - 4..].copy_from_slice(&crc32(checked).to_le_bytes());
    }
}
