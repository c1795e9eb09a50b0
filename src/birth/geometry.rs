//! What some geometry keeps from a particle's birth.

use super::regions;
use crate::{
    compile::looks,
    effect::{Mesh, Polygon},
    kernel::data::{Contact, Slot, seed},
    math::{Angle, Color, Raw, mix, scalar},
    stream::{Reader, Stream},
};

/// A birth that has been launched and turned.
pub struct Born<'b, const D: usize> {
    /// It has no spare words.
    pub reader: Reader<'b, D>,
    pub slot: &'b mut Slot<D>,
    /// Its record after the first word, if its effect has records.
    pub record: &'b mut [u32],
    pub seed: u32,
    pub serial: u32,
    pub mesh: Option<&'b Mesh<'b>>,
    /// From where the emitter is going to its target.
    pub blade: Raw<D>,
}

/// Finishes one.
pub type Shape<const D: usize> = fn(&mut Born<'_, D>);

/// A swing's particle is the blade as it was in one tick.
pub fn swing<const D: usize>(Born { reader, slot, blade, .. }: &mut Born<'_, D>) {
    slot.set_position(reader.stream.position());
    slot.step = blade.0;
    slot.set_contact(Contact::Stuck);
}

/// A decal keeps its two axes, as its kernel says.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn decal<const D: usize>(Born { reader, slot, seed, .. }: &mut Born<'_, D>) {
    let (pose, variant) =
        (&reader.stream.pose, (*seed & seed::VARIANT) >> seed::VARIANT.trailing_zeros());
    let (sin, cos) =
        Angle((reader.program.tables.looks.turns[variant as usize] >> 16) as u16).sin_cos();
    // In 2D it lies in the picture, with its top along the normal.
    let (across, down) = (
        pose.rotation.column(0),
        if D == 2 { pose.rotation.column(1) } else { -pose.rotation.column(2) },
    );
    let [sin, cos] = [sin, cos].map(|part| scalar::mul_saturating(part, pose.scale) >> 2);
    let (u, v) = (across.scale(cos) + down.scale(sin), down.scale(cos) - across.scale(sin));
    slot.step = u.zip(v, |u, v| v << 16 | u & 0xFFFF).resize().0;
    slot.set_contact(Contact::Stuck);
}

/// A shard keeps its polygon in its record, as [`Shard`](crate::kernel::data::Shard) has it. The emitter's scale is
/// left for the draw.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn shard<const D: usize>(Born { reader, record, serial, mesh, seed, .. }: &mut Born<'_, D>) {
    let Reader { stream, program, .. } = *reader;
    let (Some(record), own) =
        (record.first_chunk_mut::<10>(), mesh.and_then(|mesh| regions::polygon_of(mesh, *serial)))
    else {
        return;
    };
    let (polygon, corners) = match own {
        Some((_, polygon, [a, b, c, d])) => (
            *polygon,
            [a, b, c, d].map(|corner| {
                (corner.map(|part| 4 * part) - (a + b + c + d)).map(|part| part << 14)
            }),
        ),
        None => {
            splinter(stream, looks::at_birth(program.effect, *seed as u16).1, mix(*seed, *serial))
        }
    };
    record[4..6].fill(0);
    for (index, corner) in corners.into_iter().enumerate() {
        let corner = if stream.is_posed {
            Raw::of(stream.pose.rotation.apply(corner.vector()))
        } else {
            corner
        };
        let [x, y, z] = corner
            .map(|part| (part >> 12).clamp(-0x3FFF, 0x3FFF) & 0xFFFF)
            .0
            .map(|part| part as u32);
        record[index] = y << 16 | x;
        record[4 + index / 2] |= z << (16 * (index % 2));
    }
    let Polygon { texture, color, is_textured, .. } = polygon;
    let [a, b, c, d] = polygon.texels.map(|[u, v]| {
        u32::from(u16::from_le_bytes([
            u.wrapping_add(texture.origin.0),
            v.wrapping_add(texture.origin.1),
        ]))
    });
    record[6] = if is_textured {
        0x2C << 24 | looks::multiply(color, Color::NEUTRAL).word()
    } else {
        0x28 << 24 | color.word()
    };
    record[7..].copy_from_slice(&[
        u32::from(texture.palette) << 16 | a,
        u32::from(texture.page & 0x19F) << 16 | b,
        d << 16 | c,
    ]);
}

/// A triangle of about this `size`, which shows half of the effect's sprite if it has one.
fn splinter<const D: usize>(stream: &Stream<D>, size: i32, bits: u32) -> (Polygon, [Raw<3>; 4]) {
    let (style, half) = (&stream.dress.style, size / 2);
    let lean = scalar::high(size, bits as i32);
    let corners =
        [[-half, -half, lean], [half, lean / 2 - half, -lean], [lean, half, 0], [lean, half, 0]]
            .map(Raw);
    let mut polygon = Polygon::triangle([0, 1, 2]);
    if stream.dress.is_special {
        let [u, v, ..] = style.texel.to_le_bytes();
        let [right, bottom, ..] = style.texel.wrapping_add(style.far_texel).to_le_bytes();
        (polygon.texture.palette, polygon.texture.page) =
            ((style.texel >> 16) as u16, (style.texel.wrapping_add(style.far_texel) >> 16) as u16);
        (polygon.texels, polygon.is_textured) =
            ([[u, v], [right, v], [u, bottom], [u, bottom]], true);
    }
    (polygon, corners)
}
