//! The host's side of `pfx_runtime::mailbox`.

use crate::{Program, boot_rom};
use anyhow::{Result, ensure};

const MAGIC: &[u8; 16] = b"pfx-mailbox-v1\xA5\x5A";
/// The code of that exception.
const SYSTEM_CALL: u32 = 8;
const MESSAGE: std::ops::Range<usize> = 40..296;

/// How a program says that it has ended.
pub enum Ending {
    Exited(u8),
    Failed(String),
}

/// What a program had said by the end of a frame.
#[derive(Default)]
pub struct Letter {
    pub ending: Option<Ending>,
    pub frames: u32,
    pub missed_frames: u32,
    /// The log bytes since the last letter.
    pub log: Vec<u8>,
}

pub struct Mailbox<'a> {
    program: &'a Program,
    offset: Option<usize>,
    log_read: u32,
}

impl<'a> Mailbox<'a> {
    pub fn of(program: &'a Program) -> Self {
        let offset = program.find(MAGIC).map(|address| address as usize & 0x1F_FFFF);
        Self { program, offset, log_read: 0 }
    }

    /// Whether the program has one.
    pub fn exists(&self) -> bool {
        self.offset.is_some()
    }

    pub fn read(&mut self, ram: &[u8]) -> Result<Letter> {
        let mut letter = Letter::default();
        if self.offset.is_none() && self.program.disc().is_some() {
            self.offset = memchr::memmem::find(ram, MAGIC);
        }
        // Until the loader has copied the program in, the magic is not there.
        let block = self.offset.and_then(|offset| ram.get(offset..));
        if let Some(block) = block.filter(|b| b.starts_with(MAGIC) && b.len() >= MESSAGE.end) {
            let [state, code, frames, missed_frames, logged, capacity] = words(&block[16..]);
            let (ring, unread) = (&block[MESSAGE.end..], logged.wrapping_sub(self.log_read));
            ensure!(
                unread <= capacity && capacity as usize <= ring.len(),
                "the program overwrote its log before it could be read"
            );
            let positions = (0..unread).map(|index| self.log_read.wrapping_add(index) % capacity);
            let log = positions.map(|position| ring[position as usize]).collect();
            self.log_read = logged;
            let ending = match state {
                0 => None,
                1 => Some(Ending::Exited(code as u8)),
                _ => Some(Ending::Failed(self.failure(&block[MESSAGE], code))),
            };
            letter = Letter { ending, frames, missed_frames, log };
        }

        // A program without our runtime leaves exceptions to the boot ROM.
        let [mark, cause, address] = words(&ram[boot_rom::EXCEPTION_REPORT as usize..]);
        if mark == boot_rom::EXCEPTION_MARK {
            let (code, place) = (cause >> 2 & 31, self.program.locate(address));
            letter.ending = Some(Ending::Failed(match code {
                SYSTEM_CALL => format!(
                    "a system call at {place}, which our boot ROM has no services for. Give a BIOS with --bios FILE, such as OpenBIOS"
                ),
                _ => format!("CPU exception {code} at {place}"),
            }));
        }
        Ok(letter)
    }

    fn failure(&self, message: &[u8], address: u32) -> String {
        let text = String::from_utf8_lossy(message.split(|&byte| byte == 0).next().unwrap_or(&[]));
        match text.strip_suffix(&format!("{address:#010x}")) {
            Some(cause) if address != 0 => format!("{cause}{}", self.program.locate(address)),
            _ => text.into_owned(),
        }
    }
}

fn words<const N: usize>(bytes: &[u8]) -> [u32; N] {
    std::array::from_fn(|index| u32::from_le_bytes(bytes.as_chunks().0[index]))
}
