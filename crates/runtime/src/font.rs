//! The font: ASCII 32 to 95, drawn in `font.txt` and kept in the bottom right corner of VRAM.

use crate::Display;

pub const ADVANCE: i16 = 6;
/// Selects the last 4-bit texture page.
pub const DRAW_MODE: u32 = 0xE100_021F;

const CORNER: (u16, u16) = (960, 480);
const PALETTE: (u16, u16) = (992, 511);

/// Four rows of sixteen 8x8 cells, a bit a texel.
static BITS: [[u8; 16]; 32] = {
    // Only the marks count, so spaces and line endings do not matter.
    let art = include_bytes!("font.txt");
    let (mut bits, mut index, mut mark) = ([[0; 16]; 32], 0, 0);
    while index < art.len() {
        if matches!(art[index], b'#' | b'.') {
            bits[mark / 80][mark % 80 / 5] |= ((art[index] == b'#') as u8) << (mark % 5);
            mark += 1;
        }
        index += 1;
    }
    bits
};

#[cfg_attr(target_os = "psx", optimize(size))]
pub fn upload(display: &mut Display) {
    // Each bit becomes a 4-bit texel, so each byte a word.
    let texels = |bits: u8| {
        let bits = u32::from(bits);
        let fours = (bits | bits << 12) & 0x000F_000F;
        let twos = (fours | fours << 6) & 0x0303_0303;
        (twos | twos << 3) & 0x1111_1111
    };
    let mut bytes = BITS.as_flattened().iter();
    display.upload_words(CORNER, (32, 32), || bytes.next().map_or(0, |&bits| texels(bits)));
    // Texels are only ever 0 or 1, so the palette needs only a hole and white.
    display.upload_words(PALETTE, (2, 1), || 0x7FFF_0000);
}

/// An untinted 8x8 textured rect showing `byte`.
#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
pub fn glyph((x, y): (i16, i16), byte: u8) -> [u32; 3] {
    let index = u32::from(match byte.to_ascii_uppercase() {
        known @ b' '..=b'_' => known - b' ',
        b'`' => b'\'' - b' ',
        _ => b'?' - b' ',
    });
    let (u, v) = (index % 16 * 8, u32::from(CORNER.1 % 256) + index / 16 * 8);
    let palette = u32::from(PALETTE.1) << 6 | u32::from(PALETTE.0 / 16);
    [0x7500_0000, x as u16 as u32 | (y as u32) << 16, palette << 16 | v << 8 | u]
}
