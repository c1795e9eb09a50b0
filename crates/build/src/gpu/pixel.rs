//! What becomes of one pixel: its texel, its dither and its blend.

use super::{DITHERS, Gpu, VRAM};

const DITHER: [[i32; 4]; 4] = [[-4, 0, -3, 1], [2, -2, 3, -1], [-3, 1, -4, 0], [3, -1, 2, -2]];

pub fn channels(word: u16) -> [i32; 3] {
    [0, 5, 10].map(|bits| i32::from(word >> bits & 31))
}

pub fn packed([r, g, b]: [i32; 3]) -> u16 {
    (r | g << 5 | b << 10) as u16
}

/// What all of a primitive's pixels share.
pub struct Brush {
    mode: usize,
    blends: bool,
    dithers: bool,
    /// Its texels are not multiplied by its color.
    is_raw: bool,
    /// Where in VRAM its palette is, if it is textured.
    palette: Option<usize>,
}

impl Brush {
    pub fn new(command: u32, mode: u32, palette: Option<u32>, may_dither: bool) -> Self {
        let (is_raw, blends) =
            (palette.is_some() && command >> 24 & 1 != 0, command >> 25 & 1 != 0);
        let palette =
            palette.map(|it| (it as usize >> 6) % VRAM.1 * VRAM.0 + it as usize % 64 * 16);
        Self {
            mode: mode as usize,
            blends,
            dithers: may_dither && !is_raw && mode & DITHERS != 0,
            is_raw,
            palette,
        }
    }

    pub fn blends(&self) -> bool {
        self.blends
    }
}

impl Gpu {
    fn texel(&self, mode: usize, palette: usize, [u, v]: [usize; 2]) -> u16 {
        let word = |column: usize| {
            self.vram[((mode & 16) * 16 + v) * VRAM.0 + (mode % 16 * 64 + column) % VRAM.0]
        };
        let index = match mode >> 7 & 3 {
            0 => word(u / 4) >> (u % 4 * 4) & 15,
            1 => word(u / 2) >> (u % 2 * 8) & 255,
            _ => return word(u),
        };
        self.vram[(palette + usize::from(index)) % self.vram.len()]
    }

    /// Draws a pixel that is on the screen, from its red, green, blue, u and v.
    #[inline]
    pub(super) fn plot(&mut self, brush: &Brush, [x, y]: [i32; 2], [r, g, b, u, v]: [i32; 5]) {
        let (mut color, mut blends) = ([r, g, b].map(|it| it.clamp(0, 255)), brush.blends);
        if let Some(palette) = brush.palette {
            let texel = self.texel(brush.mode, palette, [u, v].map(|it| it as usize & 255));
            if texel == 0 {
                return;
            }
            let own = channels(texel);
            color = [0, 1, 2].map(|at| (own[at] * if brush.is_raw { 128 } else { color[at] }) >> 4);
            blends &= texel >> 15 != 0;
        }
        let dither = if brush.dithers { DITHER[y as usize % 4][x as usize % 4] } else { 0 };
        let (front, place) = (
            color.map(|it| (it + dither).clamp(0, 255) >> 3),
            &mut self.screen[(y * self.size[0] + x) as usize],
        );
        let back = channels(*place);
        *place = packed([0, 1, 2].map(|at| match brush.mode >> 5 & 3 {
            _ if !blends => front[at],
            0 => (back[at] + front[at]) / 2,
            1 => (back[at] + front[at]).min(31),
            2 => (back[at] - front[at]).max(0),
            _ => (back[at] + front[at] / 4).min(31),
        }));
    }
}
