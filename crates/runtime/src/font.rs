//! The font: ASCII 32 to 95, drawn in `font.txt` and kept in the bottom right corner of VRAM.

use crate::Display;

pub const ADVANCE: i16 = 6;
/// Selects the last 4-bit texture page.
pub const DRAW_MODE: u32 = 0xE100_061F;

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

pub fn upload(display: &mut Display) {
    let texels = |bits: u8| (0..4).fold(0, |word, x| word | u16::from(bits >> x & 1) << (4 * x));
    let halves = BITS.as_flattened().iter().flat_map(|&bits| [texels(bits), texels(bits >> 4)]);
    display.upload(CORNER, (32, 32), halves);
    display.upload(PALETTE, (16, 1), [0, 0x7FFF]);
}

/// An untinted 8x8 textured rect showing `byte`.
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
