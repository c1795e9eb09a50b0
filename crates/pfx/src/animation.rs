//! A GIF, in which each frame holds only the pixels that change.

use anyhow::{Context, Result};
use image::{Rgb, RgbImage};
use quantette::{
    PaletteSize,
    deps::palette::Srgb,
    wu::{BinnerU8x3, WuU8x3},
};
use std::collections::BTreeMap;

/// A frame's palette has one entry more, which is transparent.
const COLORS: usize = 255;

#[derive(Default)]
pub struct Animation {
    frames: Vec<gif::Frame<'static>>,
    /// What a viewer shows after those. New pictures are compared with this and not with the last
    /// picture, so that no palette's error outlasts its frame.
    shown: RgbImage,
}

impl Animation {
    pub fn is_empty(&self) -> bool {
        self.frames.is_empty()
    }

    /// Adds a picture that stays for `delay` hundredths of a second.
    pub fn add(&mut self, picture: &RgbImage, delay: u16) {
        // A GIF has one size, so it starts again when the program changes resolution.
        if picture.dimensions() != self.shown.dimensions() {
            (self.frames, self.shown) = (Vec::new(), picture.clone());
        }
        let is_first = self.is_empty();
        let pairs = picture.pixels().zip(self.shown.pixels());
        let changed = pairs.filter(|(new, old)| is_first || new != old).map(|(new, _)| new.0);
        let (palette, indices) = palette(&changed.collect::<Vec<_>>());
        let transparent = palette.len() as u8;

        let draw = |(&Rgb(wanted), Rgb(shown)): (&Rgb<u8>, &mut Rgb<u8>)| {
            let Some(&index) = indices.get(&wanted) else { return transparent };
            let offered = palette[usize::from(index)];
            if !is_first && distance(*shown, wanted) <= distance(offered, wanted) {
                return transparent;
            }
            *shown = offered;
            index
        };
        let pixels: Vec<_> = picture.pixels().zip(self.shown.pixels_mut()).map(draw).collect();
        let mut frame = gif::Frame::from_palette_pixels(
            picture.width() as u16,
            picture.height() as u16,
            pixels,
            [palette.as_flattened(), &[0; 3]].concat(),
            (!is_first).then_some(transparent),
        );
        (frame.delay, frame.dispose) = (delay, gif::DisposalMethod::Keep);
        frame.make_lzw_pre_encoded();
        self.frames.push(frame);
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        let first = self.frames.first().context("there is no picture")?;
        let mut encoder = gif::Encoder::new(Vec::new(), first.width, first.height, &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        self.frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
        Ok(encoder.into_inner()?)
    }
}

/// A palette for `pixels`, which is exact if they fit, and the nearest entry to each of their colors.
fn palette(pixels: &[[u8; 3]]) -> (Vec<[u8; 3]>, BTreeMap<[u8; 3], u8>) {
    let mut counts = BTreeMap::<_, u32>::new();
    pixels.iter().for_each(|&color| *counts.entry(color).or_default() += 1);
    let mut palette: Vec<_> = counts.keys().copied().collect();
    if palette.len() > COLORS {
        // Each color counts once, so that a lone spark's is not given up for a wide gradient's.
        let colors: Vec<_> = palette.iter().map(|&rgb| Srgb::<u8>::from(rgb)).collect();
        let wu =
            WuU8x3::run_slice(&colors, BinnerU8x3::<32, 32, 32>::new()).expect("there are some");
        let reduced = wu.palette(PaletteSize::from_u8_clamped(COLORS as u8 - 1));
        // The commonest is most often the background, on which any error would show as a ghost.
        let commonest = counts.iter().max_by_key(|&(_, count)| count).map(|(&color, _)| color);
        palette = reduced.iter().map(|&rgb| rgb.into()).chain(commonest).collect();
    }
    let nearest = |color| {
        let entries = (0..=u8::MAX).zip(&palette);
        (color, entries.min_by_key(|&(_, &entry)| distance(entry, color)).map_or(0, |it| it.0))
    };
    let indices = counts.into_keys().map(nearest).collect();
    (palette, indices)
}

fn distance(a: [u8; 3], b: [u8; 3]) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
