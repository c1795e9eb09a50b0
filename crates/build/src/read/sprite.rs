//! Which picture an effect shows: one of the presets', a PNG, or a part of the game's own texture.

use super::{
    Reader,
    value::{Read, Result, Value},
};
use crate::{
    texture::{Atlas, Image, Strip},
    words,
};
use psx_particles::{Blend, Frames, Sprite};

/// If it `is_rect`, it is drawn as a textured rect, which a console samples wrongly from an odd column or
/// at an odd width. Those are avoided where the file leaves them open, and otherwise get a warning.
pub fn read(
    value: Value<'_>,
    frames: Option<Value<'_>>,
    blend: Blend,
    is_rect: bool,
    reader: &mut Reader<'_>,
) -> Result<Sprite> {
    let sprite = place(value, frames, blend, is_rect, &mut reader.atlas)?;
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
    blend: Blend,
    is_rect: bool,
    atlas: &mut Atlas,
) -> Result<Sprite> {
    let frames: Option<Frames> = frames.map(Value::read).transpose()?;
    let table = value.is_table().then(|| value.table(&["image", "corner", "size"])).transpose()?;
    let (name, corner, size) = match &table {
        Some(table) => (table.get("image"), table.or("corner", (0, 0))?, table.optional("size")?),
        None => (Some(value), (0, 0), None::<(u8, u8)>),
    };
    let still = frames.unwrap_or(Frames::Still);
    let Some(name) = name else {
        let (width, height) =
            size.ok_or_else(|| value.error("`sprite` needs an `image` or a `size`"))?;
        atlas.use_games_own().map_err(|why| value.error(why))?;
        return Ok(Sprite::new(corner.0, corner.1, width, height).frames(still));
    };

    let built_in = table.is_none() && !name.text()?.contains('.');
    let built_in = built_in.then(|| name.word(words::SPRITES)).transpose().map_err(|unknown| {
        let png = format!("{}.png", name.text().unwrap_or_default());
        match value.file.beside(&png).is_file() {
            true => {
                name.error(format!("an image's name needs its ending. Did you mean `{png:.60}`?"))
            }
            false => unknown,
        }
    })?;
    let image = match built_in {
        Some(_) => Image::Sheet,
        None => Image::File(value.file.beside(name.text()?), blend.into(), None),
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
        Image::File(path, alpha, _) if (width + 1) * count <= 256 => {
            (sprite.corner.0, sprite.size.0) = (0, sprite.size.0 + 1);
            return Image::File(path, alpha, Some(Strip { left, width }));
        }
        _ => {}
    }
    image
}

impl Read for Frames {
    fn read(value: Value<'_>) -> Result<Self> {
        let it = value.choice(&["still"], &["over_life", "loop", "random", "patch"])?;
        let count = |value: Value<'_>| value.whole(1..=32).map(|count| count as u8);
        Ok(match it.key {
            "over_life" => Self::OverLife(count(it)?),
            "random" => Self::Random(count(it)?),
            "patch" => Self::Patch(it.read()?),
            "loop" => {
                let table = it.table(&["count", "per_second"])?;
                Self::Loop {
                    count: count(table.required("count")?)?,
                    per_second: table.need("per_second")?,
                }
            }
            _ => Self::Still,
        })
    }
}
