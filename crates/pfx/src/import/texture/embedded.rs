//! The texture that a file carries inside itself: base64, most often of a packed image.

use base64::{Engine, engine::general_purpose::STANDARD_NO_PAD};
use flate2::read::{GzDecoder, ZlibDecoder};
use pfx_build::input::MAX_IMAGE_BYTES;
use std::io::Read;

/// The bytes of the image's file, or why not.
pub fn unpack(text: &str) -> Result<Vec<u8>, String> {
    let text = text.split_once("base64,").map_or(text, |(_, data)| data);
    let digits: String = text.chars().filter(|c| !c.is_whitespace()).collect();
    let packed = STANDARD_NO_PAD.decode(digits.trim_end_matches('='));
    let packed = packed.map_err(|_| "it is not base64, or is cut short")?;
    let unpacker: Box<dyn Read> = match packed[..] {
        [0x1F, 0x8B, ..] => Box::new(GzDecoder::new(&packed[..])),
        [0x78, ..] => Box::new(ZlibDecoder::new(&packed[..])),
        _ => Box::new(&packed[..]),
    };
    let mut bytes = Vec::new();
    let unpacked = unpacker.take(MAX_IMAGE_BYTES + 1).read_to_end(&mut bytes);
    if unpacked.map_err(|error| format!("it cannot be unpacked: {error}"))? as u64 > MAX_IMAGE_BYTES
    {
        return Err(format!("it unpacks to more than the limit of {} MiB", MAX_IMAGE_BYTES >> 20));
    }
    Ok(bytes)
}
