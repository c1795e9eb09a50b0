//! Finding and decoding the source's texture.

mod embedded;
mod picture;

pub use picture::Picture;

use super::{
    design::Design,
    read::{Format, Key, Settings},
    report::Report,
};
use image::{ImageFormat, RgbaImage};
use pfx_build::{Diagnostic, input};
use std::path::{Path, PathBuf};

const MAX_SIDE: u32 = 2048;

pub struct Texture {
    pub picture: Picture,
    /// The picture's side, as a share of a particle's size.
    pub span: f32,
    /// The file that the source names, whether or not it was used. No output may replace it.
    pub named: Option<PathBuf>,
}

/// The `chosen` file, or else the source's own, or a soft spot.
pub fn find(
    settings: &mut Settings,
    design: &Design,
    chosen: Option<&Path>,
    report: &mut Report,
) -> Result<Texture, Diagnostic> {
    let name = settings.text(Key::TextureFileName);
    let named = name.and_then(|name| beside(settings, name));
    let image = match chosen {
        Some(path) => Some(open(settings, path).map_err(|why| Diagnostic::of_file(path, why))?),
        None => own(settings, named.as_deref())?,
    };
    let Some(image) = image else {
        let missing = settings
            .text(Key::TextureFileName)
            .map_or("the file names no texture".into(), |name| {
                format!("the texture `{name:.80}` is not beside the file")
            });
        let message = format!("{missing}, so a soft spot stands in. Give one with --texture");
        settings.warn(Key::TextureFileName, message);
        report.lose("The texture, which was not found: a soft spot stands in.");
        return Ok(Texture { picture: Picture::soft_spot(), span: 1.0, named });
    };
    let tallness = image.height() as f32 / image.width() as f32;
    let span = if design.keeps_aspect { tallness.clamp(1.0, 16.0) } else { 1.0 };
    Ok(Texture { picture: Picture::new(&image, design.keeps_aspect), span, named })
}

/// The first that can be read of the `named` file and the embedded image, if there is either.
fn own(settings: &mut Settings, named: Option<&Path>) -> Result<Option<RgbaImage>, Diagnostic> {
    // cocos2d-x tries the file first. Starling leaves the texture to the game, so a .pex has what the editor
    // showed: its name is often a stock one that another file in the folder happens to have.
    let mut order = [Key::TextureFileName, Key::TextureImageData];
    if settings.format == Format::Pex {
        order.reverse();
    }
    let mut failure = None;
    for key in order {
        let image = match (key, named, settings.text(key)) {
            (Key::TextureFileName, Some(path), _) => {
                open(settings, path).map_err(|why| format!("the texture {}: {why}", path.display()))
            }
            (Key::TextureImageData, _, Some(data)) => embedded::unpack(data)
                .and_then(|bytes| decode(&bytes))
                .map_err(|why| format!("the embedded texture: {why}")),
            _ => continue,
        };
        match image {
            Ok(image) => {
                if let Some((failed, why)) = failure {
                    let used = if key == Key::TextureFileName { "named" } else { "embedded" };
                    settings.warn(failed, format!("{why}. The {used} one is used"));
                }
                return Ok(Some(image));
            }
            Err(why) => failure = failure.or(Some((key, why))),
        }
    }
    failure.map_or(Ok(None), |(key, why)| {
        Err(settings.at(key, format!("{why}. Give another with --texture")))
    })
}

/// The file that `name` means. A path that leaves the folder was one on its author's machine, so
/// only its last part counts; nor can a file then have a picture from elsewhere copied out.
fn beside(settings: &Settings, name: &str) -> Option<PathBuf> {
    let parts: Vec<_> = name.split(['/', '\\']).collect();
    let stays =
        name.len() < 1024 && parts.iter().all(|it| !matches!(*it, "" | "..") && !it.contains(':'));
    let last = parts.last().copied().filter(|last| !last.contains(':'));
    let names = stays.then_some(name).into_iter().chain(last);
    names.map(|name| settings.file.beside(name)).find(|path| settings.file.folder.is_file(path))
}

fn open(settings: &Settings, path: &Path) -> Result<RgbaImage, String> {
    decode(&settings.file.folder.read(path, input::MAX_IMAGE_BYTES)?)
}

/// The image, with its color multiplied by its alpha.
fn decode(bytes: &[u8]) -> Result<RgbaImage, String> {
    let mut image = input::decode_image(bytes, MAX_SIDE)?;
    // A TIFF may be so already, and the decoder does not say.
    let is_done = image::guess_format(bytes).is_ok_and(|format| format == ImageFormat::Tiff)
        && image.pixels().all(|pixel| pixel.0[..3].iter().all(|&part| part <= pixel[3]));
    for pixel in image.pixels_mut().filter(|_| !is_done) {
        let alpha = u16::from(pixel[3]);
        for part in &mut pixel.0[..3] {
            *part = ((u16::from(*part) * alpha + 127) / 255) as u8;
        }
    }
    Ok(image)
}
