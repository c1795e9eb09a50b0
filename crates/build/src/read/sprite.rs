//! Which picture an effect shows: one of the presets', a PNG, or a part of the game's own texture.

use super::{
    Reader,
    value::{Read, Result, Table, Value},
};
use crate::{
    texture::{Atlas, Image, Source, Strip},
    words,
};
use psx_particles::{Blend, Frames, SoftAlpha, Sprite, Texture, TextureDepth};
use std::path::PathBuf;

/// What an effect says that bears on how its pictures are stored.
pub struct Paint {
    pub blend: Blend,
    pub soft_alpha: Option<SoftAlpha>,
    /// Where its sprites are, if that is not in the file's texture.
    pub page: Option<Texture>,
    pub palettes: u8,
    /// The copies of its PNG that have the colors of its later palettes.
    pub later: Vec<PathBuf>,
}

impl Paint {
    pub fn read(table: &Table<'_>) -> Result<Self> {
        let name = table.get("sprite").map(|it| {
            if it.is_table() { it.table().map(|it| it.get("image")) } else { Ok(Some(it)) }
        });
        let name = name.transpose()?.flatten().map(Value::text).transpose()?;
        let (is_png, page) = (name.is_some_and(|it| it.contains('.')), table.get("texture_page"));
        if let Some(page) = page.filter(|_| is_png) {
            return Err(page.must_be("left out, since a PNG goes in the file's own texture"));
        }
        let (blend, is_soft) =
            table.get("blend").map_or(Ok((Blend::Opaque, false)), |it| it.word(words::BLENDS))?;
        let opacity = match table.get("soft_alpha") {
            Some(given) if !is_soft => {
                return Err(given.must_be("left out, unless `blend` is \"alpha\""));
            }
            Some(given) => given.word(words::SOFT_ALPHAS)?,
            None if is_png => SoftAlpha::Mask,
            None => SoftAlpha::Brightness,
        };
        if opacity == SoftAlpha::Mask && name.is_some() && !is_png {
            return Err(table
                .required("soft_alpha")?
                .must_be("\"brightness\" for a picture of the presets'"));
        }
        let (palettes, later) = match table.get("palettes") {
            None => (1, Vec::new()),
            Some(given) if is_png => {
                let names = given
                    .list()
                    .map_err(|_| given.must_be("a list of recolored copies of the sprite's PNG"))?;
                let paths = names
                    .into_iter()
                    .map(|it| Ok(it.file.beside(it.text()?)))
                    .collect::<Result<Vec<_>>>()?;
                (u8::try_from(1 + paths.len()).unwrap_or(u8::MAX), paths)
            }
            Some(given) if name.is_some() => {
                return Err(given.must_be("left out, since the presets' pictures have one palette"));
            }
            Some(given) => (given.read()?, Vec::new()),
        };
        if palettes > 32 {
            return Err(table.required("palettes")?.must_be("at most 32, with the first"));
        }
        Ok(Self {
            blend,
            soft_alpha: is_soft.then_some(opacity),
            page: page.map(Value::read).transpose()?,
            palettes,
            later,
        })
    }
}

impl Read for Texture {
    fn read(value: Value<'_>) -> Result<Self> {
        let table = value.table()?;
        let bits = table.required("bits")?;
        let depth = words::DEPTHS.iter().find(|(count, _)| bits.read() == Ok(*count));
        let &(_, depth) = depth.ok_or_else(|| bits.must_be("4, 8 or 15"))?;
        let place = |given: Value<'_>| {
            let (x, y): (u16, u16) = given.read()?;
            if x < 1024 && y < 512 {
                Ok((x, y))
            } else {
                Err(given.must_be("within VRAM, of 1024x512 words"))
            }
        };
        let palette = if depth == TextureDepth::Fifteen {
            (0, 0)
        } else {
            place(table.required("palette_position")?)?
        };
        if palette.0 % 16 != 0 {
            return Err(table
                .required("palette_position")?
                .must_be("at an x that is a multiple of 16"));
        }
        Ok(Self::new(place(table.required("position")?)?, depth, palette))
    }
}

/// If it `is_rect`, it is drawn as a textured rect, which a console samples wrongly from an odd column or
/// at an odd width. Those are avoided where the file leaves them open, and otherwise get a warning.
pub fn read(
    value: Value<'_>,
    frames: Option<Value<'_>>,
    paint: &Paint,
    is_rect: bool,
    reader: &mut Reader<'_>,
) -> Result<Sprite> {
    let sprite = place(value, frames, paint, is_rect, &mut reader.atlas)?;
    let (blamed, width) = match (sprite.frames, frames) {
        (Frames::Patch(side), Some(frames)) => ((frames, "the side of its `patch`"), side),
        _ => ((value, "its width"), sprite.size.0),
    };
    for ((blamed, what), number) in
        [((value, "the x of its `corner`"), sprite.corner.0), (blamed, width)]
    {
        if is_rect && number % 2 == 1 {
            reader.warnings.push(blamed.error(format!(
                "a console draws the look \"sprite\" wrongly when {what} is odd. \
                 Make it even, or use the look \"quad\""
            )));
        }
    }
    Ok(sprite)
}

fn place(
    value: Value<'_>,
    frames: Option<Value<'_>>,
    paint: &Paint,
    is_rect: bool,
    atlas: &mut Atlas,
) -> Result<Sprite> {
    let frames: Option<Frames> = frames.map(Value::read).transpose()?;
    let table = value.is_table().then(|| value.table()).transpose()?;
    let (name, corner, size) = match &table {
        Some(table) => (table.get("image"), table.or("corner", (0, 0))?, table.optional("size")?),
        None => (Some(value), (0, 0), None::<(u8, u8)>),
    };
    let still = frames.unwrap_or(Frames::Still);
    let Some(name) = name else {
        let (width, height) =
            size.ok_or_else(|| value.error("`sprite` needs an `image` or a `size`"))?;
        if paint.page.is_none() {
            atlas.use_games_own().map_err(|why| value.error(why))?;
        }
        return Ok(Sprite::new(corner.0, corner.1, width, height).frames(still));
    };

    let built_in = table.is_none() && !name.text()?.contains('.');
    let built_in = built_in.then(|| name.word(words::SPRITES)).transpose().map_err(|unknown| {
        let png = format!("{}.png", name.text().unwrap_or_default());
        match value.file.folder.is_file(&value.file.beside(&png)) {
            true => {
                name.error(format!("an image's name needs its ending. Did you mean `{png:.60}`?"))
            }
            false => unknown,
        }
    })?;
    let image = match built_in {
        Some(sprite) if paint.page.is_some() => {
            return Ok(sprite.frames(frames.unwrap_or(sprite.frames)));
        }
        Some(_) => Image::Sheet,
        None => {
            let paths =
                [value.file.beside(name.text()?)].into_iter().chain(paint.later.clone()).collect();
            Image::File(
                Source {
                    paths,
                    alpha: paint.blend.into(),
                    has_mask: paint.soft_alpha == Some(SoftAlpha::Mask),
                },
                None,
            )
        }
    };
    let area = atlas.measure(&image).map_err(|why| name.error(why))?;
    let mut sprite = match built_in {
        Some(sprite) => sprite.frames(frames.unwrap_or(sprite.frames)),
        None => {
            let count = usize::from(still.count().max(1));
            let rest = [(area.width, corner.0), (area.height, corner.1)];
            let [width, height] = rest.map(|(side, from)| side.saturating_sub(from.into()));
            if size.is_none() && width % count != 0 {
                return Err(
                    name.error(format!("its width, {width}, does not divide into {count} frames"))
                );
            }
            // No sprite is 256 texels a side, so such an image loses its last row or column.
            let (width, height) =
                size.unwrap_or(((width / count).min(255) as u8, height.min(255) as u8));
            Sprite::new(corner.0, corner.1, width, height).frames(still)
        }
    };
    let right = usize::from(sprite.corner.0)
        + usize::from(sprite.size.0) * usize::from(sprite.frames.count());
    let bottom = usize::from(sprite.corner.1) + usize::from(sprite.size.1);
    if right > area.width || bottom > area.height || sprite.size.0.min(sprite.size.1) == 0 {
        let (width, height) = (area.width, area.height);
        return Err(
            value.must_be(&format!("within its image of {width}x{height}, with all its frames"))
        );
    }
    let is_open = size.is_none() && corner.0 % 2 == 0 && !matches!(still, Frames::Patch(_));
    let image = if is_rect && is_open { evened(image, &mut sprite) } else { image };
    let area = atlas.add(image).map_err(|why| name.error(why))?;
    sprite.corner = (sprite.corner.0 + area.left as u8, sprite.corner.1 + area.top as u8);
    Ok(sprite)
}

/// Gives `sprite` an even width if there is room, and returns the image that it is then in.
fn evened(image: Image, sprite: &mut Sprite) -> Image {
    let (left, width) = (usize::from(sprite.corner.0), usize::from(sprite.size.0));
    let count = usize::from(sprite.frames.count());
    match image {
        _ if width % 2 == 0 => {}
        _ if width == 255 => sprite.size.0 -= 1,
        // Images start at even columns, so the one after an odd width is empty.
        _ if count == 1 => sprite.size.0 += 1,
        Image::File(source, _) if (width + 1) * count <= 256 => {
            (sprite.corner.0, sprite.size.0) = (0, sprite.size.0 + 1);
            return Image::File(source, Some(Strip { left, width }));
        }
        _ => {}
    }
    image
}

impl Read for Frames {
    fn read(value: Value<'_>) -> Result<Self> {
        let it = value.choice()?;
        let count = |value: Value<'_>| value.whole(1..=32).map(|count| count as u8);
        Ok(match it.key {
            "over_life" => Self::OverLife(count(it)?),
            "random" => Self::Random(count(it)?),
            "patch" => Self::Patch(it.read()?),
            "loop" => {
                let table = it.table()?;
                Self::Loop {
                    count: count(table.required("count")?)?,
                    per_second: table.need("per_second")?,
                }
            }
            _ => Self::Still,
        })
    }
}
