//! The manual's pictures, from the examples.

use crate::{
    console, gallery,
    setup::{self, Package},
    shell::root,
};
use anyhow::{Context, Result};
use image::{
    RgbImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
    imageops,
};
use pfx::{
    Program,
    run::{self, Event, Options},
};
use psx_particles::presets;

/// How long the showcase's tour stays at each effect.
const FRAMES_EACH: u32 = 210;
/// The frame of its turn at which each looks most like itself.
#[rustfmt::skip]
const MOMENTS: [u32; presets::ALL.len()] = [
    16, 150, 200, 120, 150, 150, 150, 200, 76, 170, 14, 36, 20, 40,
    100, 16, 126, 16, 4, 16, 6, 30, 100, 40, 150, 3, 14, 16, 200, 20, 150, 200, 200,
];

/// The left, top, width and height of a part of the screen.
type Crop = [u32; 4];
const WHOLE: Crop = [0, 0, 320, 240];

pub fn make() -> Result<()> {
    setup::install(&[Package::Core])?;
    let showcase = example("showcase")?;
    let moments: Vec<_> =
        (0..).zip(MOMENTS).map(|(turn, moment)| turn * FRAMES_EACH + moment).collect();
    sheet("presets", &showcase, &moments, [80, 30, 160, 160])?;
    sheet("stateless", &example("stateless")?, &[130, 400, 600, 850, 1120], [60, 0, 200, 210])?;
    sheet("record", &example("record")?, &[400], WHOLE)?;
    sheet("breakout", &example("breakout")?, &[203], WHOLE)?;

    sheet("arena", &example("arena")?, &[114, 266, 1366], WHOLE)?;
    Ok(())
}

fn example(name: &str) -> Result<Program> {
    Program::open(console::build_examples(Some(name))?.first().context("it was built")?)
}

/// Writes `docs/NAME.png`, with those frames in rows.
fn sheet(
    name: &str,
    program: &Program,
    frames: &[u32],
    [left, top, width, height]: Crop,
) -> Result<()> {
    let (count, across) = (frames.len() as u32, gallery::ACROSS as u32);
    let (mut sheet, mut frame) =
        (RgbImage::new(count.min(across) * width, count.div_ceil(across) * height), 0);
    let watch = |event: Event<'_>| {
        let Event::Frame(emulator) = event else { return };
        if let Some(cell) =
            frames.iter().position(|&wanted| wanted == frame).map(|cell| cell as u32)
        {
            let part = imageops::crop_imm(&emulator.picture(), left, top, width, height).to_image();
            imageops::replace(
                &mut sheet,
                &part,
                (cell % across * width).into(),
                (cell / across * height).into(),
            );
        }
        frame += 1;
    };
    run::run(program, &Options::frames(frames.last().map_or(0, |last| last + 1)), watch)?
        .success()?;
    let mut png = Vec::new();
    sheet.write_with_encoder(PngEncoder::new_with_quality(
        &mut png,
        CompressionType::Best,
        FilterType::NoFilter,
    ))?;
    pfx::output::write(&root().join(format!("docs/{name}.png")), &png)
}
