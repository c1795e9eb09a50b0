//! An effect's `geometry` and `curves`.

use super::value::{Read, Result, Table, Value};
use bumpalo::Bump;
use psx_particles::{Beam, Card, Color, Curves, Facing, Geometry, Key, Ring};

/// Reads each of these fields from the key of its name, if that is given.
macro_rules! fields {
    ($table:ident, $it:ident: $($field:ident),*) => {
        $($it.$field = $table.or(stringify!($field), $it.$field)?;)*
    };
}

fn keys<'a, T: Read + Copy>(table: &Table<'_>, key: &str, arena: &'a Bump) -> Result<&'a [Key<T>]> {
    Ok(arena.alloc_slice_copy(&table.or(key, Vec::new())?))
}

pub fn curves<'a>(value: Value<'_>, arena: &'a Bump) -> Result<&'a Curves<'a>> {
    let (table, mut curves) = (value.table()?, Curves::new());
    curves.size = keys(&table, "size", arena)?;
    curves.width = keys(&table, "width", arena)?;
    curves.height = keys(&table, "height", arena)?;
    curves.color = keys(&table, "color", arena)?;
    curves.opacity = keys(&table, "opacity", arena)?;
    Ok(arena.alloc(curves))
}

pub fn geometry<'a>(value: Value<'_>, arena: &'a Bump) -> Result<&'a Geometry<'a>> {
    let it = value.choice()?;
    Ok(arena.alloc(match it.key {
        "card" => {
            let table = it.table()?;
            let mut card = Card::new(Facing::Camera);
            fields!(table, card: facing, proportions, pivot);
            Geometry::Card(card)
        }
        "ring" => {
            let table = it.table()?;
            let mut ring = Ring::new(table.need("segments")?);
            fields!(table, ring: edges, sprite_span);
            let [inner, outer, height] =
                ["inner", "outer", "height"].map(|key| keys(&table, key, arena));
            Geometry::Ring(ring.inner(inner?).outer(outer?).height(height?))
        }
        "beam" => {
            let table = it.table()?;
            let mut beam = Beam::new(table.need("segments")?);
            fields!(table, beam: scroll, jitter, flicker, forks);
            Geometry::Beam(beam)
        }
        "swing" => Geometry::Swing { hilt: it.table()?.or("hilt", Color::BLACK)? },
        "decal" => Geometry::Decal,
        "shards" => Geometry::Shards,
        _ => Geometry::Flash,
    }))
}

impl Read for Facing {
    fn read(value: Value<'_>) -> Result<Self> {
        let it = value.choice()?;
        Ok(match it.key {
            "plane" => Self::Plane(it.read()?),
            "axis" => Self::Axis(it.read()?),
            "upright" => Self::Upright(it.read()?),
            "velocity" => Self::Velocity(it.read()?),
            "tumbling" => Self::Tumbling,
            _ => Self::Camera,
        })
    }
}

impl<T: Read> Read for Key<T> {
    fn read(value: Value<'_>) -> Result<Self> {
        match value.list().as_deref() {
            Ok([life, value]) => Ok(Self::new(life.read()?, value.read()?)),
            _ => Err(value
                .list_must_be("a list of keys, each as [life, value], such as [[0, 1], [0.8, 2]]")),
        }
    }
}
