//! Which picture an effect shows: one of the presets', a PNG, or a part of the game's own texture.

use super::value::{Read, Result, Value};
use crate::{
    texture::{Atlas, Image},
    words,
};
use psx_particles::{Blend, Frames, Sprite};

pub fn read(
    value: Value<'_>,
    frames: Option<Value<'_>>,
    blend: Blend,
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
        None => Image::File(value.file.beside(name.text()?), blend.into()),
    };
    let area = atlas.add(image).map_err(|why| name.error(why))?;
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
    sprite.corner = (sprite.corner.0 + area.left as u8, sprite.corner.1 + area.top as u8);
    Ok(sprite)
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
