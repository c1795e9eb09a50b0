//! The shapes of the solid things.

use psx_particles::{
    Color, Mesh, Polygon, Vector,
    presets::{TEXTURE, sprites::BRICKS},
    vector,
};

/// Where each torch burns, on top of its pillar.
pub const TORCHES: [Vector; 8] = [
    vector!(110, -96, 270),
    vector!(270, -96, 110),
    vector!(270, -96, -110),
    vector!(160, -96, -440),
    vector!(-160, -96, -440),
    vector!(-270, -96, -110),
    vector!(-270, -96, 110),
    vector!(-110, -96, 270),
];

/// A box's top and its four sides, each with how bright it is in eighths. A corner's number has a bit for each axis on which it is at the high end.
pub const FACES: [([u16; 4], u16); 5] =
    [([4, 5, 0, 1], 8), ([0, 1, 2, 3], 6), ([5, 4, 7, 6], 4), ([1, 5, 3, 7], 5), ([4, 0, 6, 2], 4)];

pub const WOOD: Color = Color::hex(0xE0A058);

/// Each side of the crate is two triangles, which fly apart when it breaks.
pub const CRATE: Mesh<'_> = Mesh::new(
    &[
        [-16, -16, -16, 0],
        [16, -16, -16, 0],
        [-16, 16, -16, 0],
        [16, 16, -16, 0],
        [-16, -16, 16, 0],
        [16, -16, 16, 0],
        [-16, 16, 16, 0],
        [16, 16, 16, 0],
    ],
    &const {
        let ((u, v), mut halves, mut index) = (BRICKS.corner, [Polygon::triangle([0; 3]); 10], 0);
        while index < halves.len() {
            let [a, b, c, d] = FACES[index / 2].0;
            let (corner, texel) = if index % 2 == 0 { (a, [u, v]) } else { (d, [u + 15, v + 15]) };
            halves[index] = Polygon::triangle([corner, b, c])
                .textured(TEXTURE, [texel, [u + 15, v], [u, v + 15], [u, v + 15]])
                .color(WOOD);
            index += 1;
        }
        halves
    },
);

/// The boxes of someone's body: each one's middle, its half extents and its color.
pub type Body = [(Vector, Vector, u32)];

pub const HERO: &Body = &[
    (vector!(-5, -11), vector!(4, 11, 4), 0x484058),
    (vector!(5, -11), vector!(4, 11, 4), 0x484058),
    (vector!(0, -33), vector!(11, 11, 6), 0x3860C8),
    (vector!(0, -51), vector!(6, 6, 6), 0xC89850),
];

/// His arms are last.
pub const BOSS: &Body = &[
    (vector!(-20, -20), vector!(13, 20, 14), 0x887878),
    (vector!(20, -20), vector!(13, 20, 14), 0x887878),
    (vector!(0, -76), vector!(38, 36, 24), 0xB06860),
    (vector!(0, -126, -6), vector!(15, 14, 15), 0xC0A090),
    (vector!(-52, -78, -8), vector!(12, 34, 13), 0x987068),
    (vector!(52, -78, -8), vector!(12, 34, 13), 0x987068),
];
