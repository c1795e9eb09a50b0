//! Texels to a palette and a TIM.

use super::{Area, Layers, PAGE, texel::Texel};
use psx_particles::{Texture, TextureDepth};
use quantette::{
    PaletteSize,
    deps::palette::Srgb,
    wu::{BinnerU8x3, WuU8x3},
};
use std::collections::{BTreeMap, BTreeSet};

/// Clear of two 320x240 pictures, the presets' sheet and the runtime's font.
const PIXELS: (u16, u16) = (768, 0);
const PALETTE: (u16, u16) = (640, 256);

/// The `[texture]` table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// Without one, four bits if that loses no color.
    pub depth: Option<TextureDepth>,
    pub pixels: Option<(u16, u16)>,
    pub palette: Option<(u16, u16)>,
}

/// Each texel has as many layers as there are palettes, which go in rows of VRAM.
pub fn encode(texels: &[Layers], width: usize, placement: &Placement) -> Result<Vec<u8>, String> {
    let (rows, mut texels) = (texels[0].len(), texels.to_vec());
    let lossless =
        if entries(&texels).len() <= 16 { TextureDepth::Four } else { TextureDepth::Eight };
    let depth = placement.depth.unwrap_or(lossless);
    let per_word = usize::from(depth.texels_per_word());
    let (bits, height) = (16 / per_word, texels.len() / width);

    // An index means one color in each palette, so all are given fewer until their combinations fit.
    let (whole, mut size) = (texels.clone(), 1 << bits);
    while entries(&texels).len() > 1 << bits {
        if size < 3 {
            return Err("its palettes differ in too many places. Each PNG should be a recolored copy of the first".into());
        }
        for row in 0..rows {
            let reduced = with_fewer_colors(whole.iter().map(|it| it[row]).collect(), size);
            texels.iter_mut().zip(reduced).for_each(|(layers, texel)| layers[row] = texel);
        }
        size = size * 4 / 5;
    }
    let entries = entries(&texels);
    let index: BTreeMap<_, u16> = entries.iter().zip(0..).collect();
    let row = |row: usize| {
        entries.iter().map(move |it| it[row].0).chain(std::iter::repeat(0)).take(1 << bits)
    };
    let palette: Vec<_> = (0..rows).flat_map(row).collect();
    let word =
        |group: &[Layers]| group.iter().rev().fold(0, |word, texel| word << bits | index[texel]);

    let area =
        |(x, y): (u16, u16), width, height| Area { left: x.into(), top: y.into(), width, height };
    let corner = placement.pixels.unwrap_or(PIXELS);
    let pixels = area(corner, width / per_word, height);
    let colors = area(placement.palette.unwrap_or(PALETTE), 1 << bits, rows);
    let (u, v) = Texture::new(corner, depth, (0, 0)).origin;
    if [pixels, colors].iter().any(|area| area.right() > 1024 || area.bottom() > 512) {
        return Err("the texture and its palette must lie within VRAM, of 1024x512 words".into());
    } else if usize::from(u) + width > PAGE || usize::from(v) + height > PAGE {
        return Err(format!(
            "at this `position` the texture, {width}x{height}, runs out of its page"
        ));
    } else if colors.left % 16 != 0 {
        return Err("the x of `palette_position` must be a multiple of 16".into());
    } else if pixels.overlaps(colors) {
        return Err("the texture and its palette overlap".into());
    }

    let mut tim = [0x10, 8 | depth as u32].map(u32::to_le_bytes).concat();
    for (area, words) in [(colors, palette), (pixels, texels.chunks(per_word).map(word).collect())]
    {
        tim.extend((12 + 2 * words.len() as u32).to_le_bytes());
        let place = [area.left, area.top, area.width, area.height].map(|number| number as u16);
        tim.extend(place.into_iter().chain(words).flat_map(u16::to_le_bytes));
    }
    Ok(tim)
}

/// The texels that differ, with the hole first.
fn entries(texels: &[Layers]) -> BTreeSet<Layers> {
    texels.iter().cloned().chain([vec![Texel::HOLE; texels[0].len()]]).collect()
}

fn with_fewer_colors(texels: Vec<Texel>, size: usize) -> Vec<Texel> {
    let distinct: BTreeSet<_> = texels.iter().copied().chain([Texel::HOLE]).collect();
    if distinct.len() <= size {
        return texels;
    }
    let palette = reduce(&texels, &distinct, size);
    let nearest: BTreeMap<_, _> = distinct.iter().map(|&it| (it, nearest(&palette, it))).collect();
    texels.iter().map(|texel| nearest[texel]).collect()
}

/// A palette of at most `size`, with the hole first. Texels that blend and those that do not are reduced
/// apart, so that none changes kind.
fn reduce(texels: &[Texel], distinct: &BTreeSet<Texel>, size: usize) -> Vec<Texel> {
    let blending = distinct.iter().filter(|texel| texel.blends()).count();
    let solid = distinct.len() - 1 - blending;
    let for_blending =
        ((size - 1) * blending).div_ceil(blending + solid).min(size - 1 - solid.min(1));
    let mut palette = vec![Texel::HOLE];
    for (blends, count) in [(true, for_blending), (false, size - 1 - for_blending)] {
        let kind = texels.iter().filter(|&&texel| texel != Texel::HOLE && texel.blends() == blends);
        let colors: Vec<_> = kind.map(|texel| Srgb::<u8>::from(texel.rgb())).collect();
        if let Ok(wu) = WuU8x3::run_slice(&colors, BinnerU8x3::<32, 32, 32>::new()) {
            let reduced = wu.palette(PaletteSize::from_u8_clamped(count as u8));
            palette.extend(reduced.iter().map(|&rgb| Texel::new(rgb.into(), blends)));
        }
    }
    palette
}

fn nearest(palette: &[Texel], texel: Texel) -> Texel {
    let distance = |other: Texel| {
        let channels = other.rgb().into_iter().zip(texel.rgb());
        let squares: u32 = channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum();
        (
            (other == Texel::HOLE) != (texel == Texel::HOLE),
            other.blends() != texel.blends(),
            squares,
        )
    };
    palette.iter().copied().min_by_key(|&other| distance(other)).unwrap_or(Texel::HOLE)
}
