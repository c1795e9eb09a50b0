//! The manual's pictures, from the showcase's tour.

use crate::{
    console,
    setup::{self, Package},
    shell::root,
};
use anyhow::Result;
use image::{
    RgbImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
    imageops,
};
use pfx::{
    Program,
    run::{self, Event, Options},
};

/// How long the tour stays at each effect.
pub const FRAMES_EACH: u32 = 210;
/// The frame of its turn at which each looks most like itself.
pub const MOMENTS: [u32; 14] = [16, 150, 200, 120, 150, 150, 150, 200, 76, 170, 14, 36, 20, 40];

pub fn make() -> Result<()> {
    setup::install(&[Package::Core])?;
    let (columns, width, height) = (5, 200, 190);
    for elf in console::build_examples(Some("showcase"))? {
        let (program, mut sheet, mut frame) =
            (Program::open(&elf)?, RgbImage::new(columns * width, 3 * height), 0);
        let watch = |event: Event<'_>| {
            let Event::Frame(emulator) = event else { return };
            let effect = frame / FRAMES_EACH;
            if MOMENTS.get(effect as usize) == Some(&(frame % FRAMES_EACH)) {
                let middle =
                    imageops::crop_imm(&emulator.picture(), 70, 10, width, height).to_image();
                imageops::replace(
                    &mut sheet,
                    &middle,
                    (effect % columns * width).into(),
                    (effect / columns * height).into(),
                );
            }
            frame += 1;
        };
        run::run(&program, &Options::frames(FRAMES_EACH * MOMENTS.len() as u32), watch)?
            .success()?;
        let mut png = Vec::new();
        sheet.write_with_encoder(PngEncoder::new_with_quality(
            &mut png,
            CompressionType::Best,
            FilterType::NoFilter,
        ))?;
        pfx::output::write(&root().join("docs/presets.png"), &png)?;

        // A press of the pad holds the camera still, which keeps the file small.
        let output = vec![root().join("docs/showcase.gif")];
        run::run(
            &program,
            &Options { output, every: 3, pad: "0:select".parse()?, ..Options::frames(110) },
            |_| {},
        )?
        .success()?;
    }
    Ok(())
}
