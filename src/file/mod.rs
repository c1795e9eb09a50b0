//! Compiled effects, as `pfx build` writes them. `docs/files.md` has the layout.

mod decode;
pub(crate) mod encode;
mod schema;

use crate::{effect::Effect, error::Error, gpu::Tim, memory::Bytes, presets};
use core::{fmt, mem::MaybeUninit};

/// What a compiled file begins with.
pub const MAGIC: [u8; 4] = *b"PFX\x1A";
const HEADER_BYTES: usize = 24;
/// Where the part that the checksum covers begins.
const CHECKED_FROM: usize = 12;
/// A texture length that stands for the presets' sheet, which the library already has.
const SHEET: u32 = u32::MAX;
/// The most that a file holds.
pub const MAX_EFFECTS: usize = 64;

/// A compiled effect file whose version, length and checksum are right.
///
/// ```
/// use psx_particles::{EffectFile, EffectMemory, System2d, TickRate};
///
/// const BYTES: &[u8] = include_bytes!("../../docs/campfire.pfx");
///
/// let file = EffectFile::parse(BYTES)?;
/// let mut memory = EffectMemory::<{ EffectFile::memory_for(BYTES) }>::new();
/// let effects = file.load(&mut memory)?;
///
/// let mut system = System2d::<256>::new(TickRate::NTSC, 1);
/// let fire = system.add_effect(effects.named("fire")?)?;
/// # Ok::<(), psx_particles::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct EffectFile<'b> {
    memory_needed: usize,
    tim: Option<&'b [u8]>,
    records: &'b [u8],
}

impl<'b> EffectFile<'b> {
    /// The newest format that this library reads. It reads all older ones too.
    pub const VERSION: u32 = 2;

    /// Checks `bytes`, which may have any alignment, and padding after them such as a disc sector's.
    ///
    /// # Errors
    ///
    /// [`Error::NewerFile`] or [`Error::DamagedFile`].
    pub fn parse(bytes: &'b [u8]) -> Result<Self, Error> {
        const SHORT: Error = Error::DamagedFile("it is cut short");
        if !bytes.starts_with(&MAGIC) {
            return Err(Error::DamagedFile("it was not made by pfx build"));
        }
        let header = bytes.first_chunk::<HEADER_BYTES>().ok_or(SHORT)?.as_chunks::<4>().0;
        let [version, checksum, length, memory_needed, texture] =
            [1, 2, 3, 4, 5].map(|word| u32::from_le_bytes(header[word]));
        match version {
            0 => return Err(Error::DamagedFile("its version is zero")),
            1..=Self::VERSION => {}
            _ => return Err(Error::NewerFile { version }),
        }
        let whole = bytes.get(..length as usize).ok_or(SHORT)?;
        let body = whole.get(HEADER_BYTES..).ok_or(SHORT)?;
        if crc32(&whole[CHECKED_FROM..]) != checksum {
            return Err(Error::DamagedFile("its checksum is wrong"));
        }
        let (tim, records) = match texture {
            0 => (None, body),
            SHEET => (Some(presets::SHEET), body),
            _ => {
                let (tim, records) = body.split_at_checked(texture as usize).ok_or(SHORT)?;
                Tim::parse(tim).map_err(|_| Error::DamagedFile("its texture is no TIM"))?;
                (Some(tim), records)
            }
        };
        Ok(Self { memory_needed: memory_needed as usize, tim, records })
    }

    /// The bytes of [`EffectMemory`] that [`load`](Self::load) needs. `pfx build` prints it, and it is
    /// the same on every machine.
    pub fn memory_needed(&self) -> usize {
        self.memory_needed
    }

    /// [`memory_needed`](Self::memory_needed) at compile time, to size an [`EffectMemory`] for bytes from
    /// `include_bytes!`. It checks nothing, and is zero for bytes that have no header.
    pub const fn memory_for(bytes: &[u8]) -> usize {
        match bytes.first_chunk::<HEADER_BYTES>() {
            Some(&[.., a, b, c, d, _, _, _, _]) => u32::from_le_bytes([a, b, c, d]) as usize,
            None => 0,
        }
    }

    /// The texture that its sprites are in, to upload. It is `None` if they are in the game's own.
    pub fn tim(&self) -> Option<Tim<'b>> {
        Tim::parse(self.tim?).ok()
    }

    /// That texture as the bytes of a TIM file, for an SDK's own upload.
    pub fn tim_bytes(&self) -> Option<&'b [u8]> {
        self.tim
    }

    /// Unpacks the effects into `memory` and checks every value. They do not borrow the file's bytes,
    /// so a buffer that was read from a disc is free again once the texture is uploaded.
    ///
    /// # Errors
    ///
    /// [`Error::NoMemory`], [`Error::DamagedFile`], or [`Error::OutOfRange`] for a value that no effect
    /// may have.
    pub fn load<'m, const BYTES: usize>(
        &self,
        memory: &'m mut EffectMemory<BYTES>,
    ) -> Result<LoadedEffects<'m>, Error> {
        self.load_into(&mut memory.0)
    }

    /// [`load`](Self::load), into memory that is sized at run time. It may have any alignment.
    pub fn load_into<'m>(
        &self,
        memory: &'m mut [MaybeUninit<u8>],
    ) -> Result<LoadedEffects<'m>, Error> {
        let needed = self.memory_needed;
        let memory = memory.get_mut(..needed).ok_or(Error::NoMemory { needed })?;
        decode::effects(self.records, Bytes(memory)).map(LoadedEffects)
    }
}

impl fmt::Debug for EffectFile<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("EffectFile")
            .field("memory_needed", &self.memory_needed)
            .finish_non_exhaustive()
    }
}

/// Where loaded effects live. A static one adds nothing to the executable.
#[derive(Clone, Debug)]
pub struct EffectMemory<const BYTES: usize>(pub(crate) [MaybeUninit<u8>; BYTES]);

impl<const BYTES: usize> EffectMemory<BYTES> {
    /// Memory with nothing in it.
    pub const fn new() -> Self {
        Self([MaybeUninit::zeroed(); BYTES])
    }
}

impl<const BYTES: usize> Default for EffectMemory<BYTES> {
    fn default() -> Self {
        Self::new()
    }
}

/// The effects of a file, in the order that it gives them. There is at least one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct LoadedEffects<'m>(&'m [&'m Effect<'m>]);

impl<'m> LoadedEffects<'m> {
    /// The first, which is the file's main effect.
    pub fn first(&self) -> &'m Effect<'m> {
        self.0.first().copied().unwrap_or(&schema::DEFAULT)
    }

    /// The one with this name, in any ASCII case.
    ///
    /// # Errors
    ///
    /// [`Error::Unknown`] if there is none.
    pub fn named(&self, name: &str) -> Result<&'m Effect<'m>, Error> {
        crate::effect::named(self.0, name)
    }

    /// All of them.
    pub fn as_slice(&self) -> &'m [&'m Effect<'m>] {
        self.0
    }
}

/// The CRC-32 of zip and PNG, four bits at a time so that its table is small.
pub(crate) fn crc32(bytes: &[u8]) -> u32 {
    static TABLE: [u32; 16] = {
        let (mut table, mut step) = ([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15], 0);
        while step < 64 {
            let entry = table[step % 16];
            table[step % 16] = entry >> 1 ^ ((entry & 1) * 0xEDB8_8320);
            step += 1;
        }
        table
    };
    let nibble = |crc: u32| crc >> 4 ^ TABLE[crc as usize % 16];
    !bytes.iter().fold(!0, |crc, &byte| nibble(nibble(crc ^ u32::from(byte))))
}
