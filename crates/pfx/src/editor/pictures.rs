//! Pictures other than the view's: the texture, the gallery's films, and a GIF.

use super::viewer::Viewer;
use crate::{
    animation::Animation,
    compile,
    preview::{
        Options, framing,
        model::{Canvas, Model},
    },
};
use anyhow::{Context, Result};
use image::{DynamicImage, RgbImage, RgbaImage};
use pfx_build::{
    Compiled, Gpu, SPRITES,
    input::{self, TextFile},
};
use psx_particles::{Sprite, gpu::Tim, presets};
use serde_json::{Value, json};

/// The frames of a film, and those of the console to each.
const FILM: [u32; 2] = [24, 4];

pub fn rgba(picture: RgbImage) -> Vec<u8> {
    DynamicImage::from(picture).into_rgba8().into_raw()
}

/// A preset's frames at half size, one after another.
pub fn film(preset: &str) -> Result<Vec<u8>> {
    let compiled = pfx_build::compile_text(&compile::preset(preset)?, "preset.toml")?;
    let setup = framing::plan(
        &compiled,
        &Options { frames: FILM[0] * FILM[1], dimensions: Some(3), ..Options::default() },
    )?
    .setup;
    let (mut model, mut film) = (Model::new(&compiled, &setup)?, Vec::new());
    for frame in 0..FILM[0] {
        (model.frames..=setup.skip + frame * FILM[1]).for_each(|_| model.step());
        model.draw(&setup, setup.eye(), Canvas::Plain);
        let picture = model.gpu.picture();
        // The brightest of each four, so that dots and thin lines stay.
        let brightest = |x: u32, y: u32| {
            (0..4)
                .map(|at| *picture.get_pixel(2 * x + at % 2, 2 * y + at / 2))
                .max_by_key(|it| it.0.map(u32::from).iter().sum::<u32>())
        };
        film.extend(rgba(RgbImage::from_fn(160, 120, |x, y| {
            brightest(x, y).unwrap_or([0; 3].into())
        })));
    }
    Ok(film)
}

/// The whole timeline, at 30 frames a second.
pub fn gif(viewer: &mut Viewer) -> Result<Vec<u8>> {
    let mut animation = Animation::default();
    for frame in (0..viewer.length).step_by(2) {
        viewer.show(frame)?;
        animation.add(&viewer.model.gpu.picture(), if frame % 6 == 4 { 4 } else { 3 });
    }
    animation.encode()
}

/// A TIM through its first palette, over a checkerboard where it has holes.
fn as_drawn(tim: &Tim<'_>) -> RgbaImage {
    let (width, height) = (tim.pixels.size.0 * tim.depth.texels_per_word(), tim.pixels.size.1);
    let mut gpu = Gpu::new(width, height);
    let (texture, grey) = (gpu.upload_tim(tim), |x: u32, y: u32| {
        [if (x / 4 + y / 4).is_multiple_of(2) { 32 } else { 48 }; 3].into()
    });
    gpu.clear_to(&RgbImage::from_fn(width.into(), height.into(), grey));
    let texel = u32::from(texture.palette) << 16
        | u32::from(texture.origin.1) << 8
        | u32::from(texture.origin.0);
    gpu.send(&[
        0xE100_0000 | u32::from(texture.page),
        0x6500_0000,
        0,
        texel,
        u32::from(height) << 16 | u32::from(width),
    ]);
    DynamicImage::from(gpu.picture()).into()
}

fn area(sprite: Sprite) -> [u8; 4] {
    [sprite.corner.0, sprite.corner.1, sprite.size.0, sprite.size.1]
}

/// The image that an effect's sprite is picked from, and the file's texture as the console has it. The pixels of both follow.
pub fn texture(
    file: &TextFile,
    compiled: &Compiled,
    name: &str,
    given: &Value,
) -> Result<(Value, Vec<u8>)> {
    let png = given.as_str().or(given["image"].as_str()).filter(|it| it.contains('.'));
    let source = match png {
        Some(png) => file
            .folder
            .read(&file.beside(png), input::MAX_IMAGE_BYTES)
            .and_then(|it| input::decode_image(&it, 256))
            .map_err(anyhow::Error::msg)
            .context(png.to_owned())?,
        None => as_drawn(&Tim::parse(presets::SHEET)?),
    };
    let sprite = compiled.with_effects(|all| all.named(name).ok().and_then(|it| it.look.sprite()));
    let picked = match SPRITES.iter().find(|it| given == it.0) {
        Some(&(_, own)) => Some(area(own)),
        None => sprite.filter(|_| png.is_some()).map(|it| {
            [0, 1, 2, 3].map(|at| {
                if at < 2 { given["corner"][at].as_u64().unwrap_or(0) as u8 } else { area(it)[at] }
            })
        }),
    };
    let tim = compiled.file().tim();
    let drawn = tim.as_ref().map_or(RgbaImage::new(0, 0), as_drawn);
    let blocks = tim
        .iter()
        .flat_map(|it| [Some(it.pixels), it.palette])
        .flatten()
        .map(|it| [it.corner.0, it.corner.1, it.size.0, it.size.1]);
    let facts = json!({
        "image": png,
        "sourceSize": source.dimensions(),
        "picked": picked,
        "builtIn": Vec::from_iter(SPRITES.iter().filter(|_| png.is_none()).map(|&(name, it)| json!({ "name": name, "area": area(it) }))),
        "drawnSize": drawn.dimensions(),
        "sprite": sprite.map(area),
        "frames": sprite.map_or(1, |it| it.frames.count()),
        "bits": tim.map(|it| 16 / it.depth.texels_per_word()),
        "vram": Vec::from_iter(blocks),
    });
    Ok((facts, [source.into_raw(), drawn.into_raw()].concat()))
}
