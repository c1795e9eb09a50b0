//! The solid things: a floor, and two blocks that particles pass behind and bounce off.

use psx_particles::{
    Color, Fx, OtFrame, PrimitiveArena, Projector, ScreenPoint, Shape, Vector, gpu::command,
    presets, vector,
};

pub const SLOTS: usize = 256;
pub type Frame<'f> = OtFrame<'f, SLOTS>;
pub type Words<'f> = PrimitiveArena<'f, u32>;

/// Each block's center and half extents.
const BLOCKS: [(Vector, Vector); 2] =
    [(vector!(92, -14, 0), vector!(22, 14, 30)), (vector!(-70, -42, -62), vector!(13, 42, 13))];
const TILES: usize = 6;
const TILE: i16 = 50;

pub fn colliders() -> [Shape<'static>; 3] {
    let [a, b] = BLOCKS.map(|(center, half)| Shape::cuboid(center, half));
    [Shape::floor(Fx::ZERO), a, b]
}

pub fn draw<'f>(
    projector: &Projector<'_>,
    is_day: bool,
    frame: &mut Frame<'f>,
    words: &mut Words<'f>,
) {
    let [high, low, dark, light] = if is_day {
        [0x5890E0, 0xB0D0F0, 0x807858, 0x988C68]
    } else {
        [0x04040E, 0x181830, 0x202430, 0x2C3040]
    }
    .map(Color::hex);
    draw_floor(projector, [dark, light], frame, words);
    // Added later, so drawn sooner.

    frame.add_words(
        SLOTS,
        words,
        command::shaded_quad([(0, 0), (320, 0), (0, 240), (320, 240)], [high, high, low, low]),
    );
    BLOCKS.into_iter().for_each(|(center, half)| draw_block(center, half, projector, frame, words));
}

fn on_screen(corners: [Option<ScreenPoint>; 4]) -> Option<[(i16, i16); 4]> {
    let [a, b, c, d] = corners.map(|corner| corner.map(|point| (point.x, point.y)));
    Some([a?, b?, c?, d?])
}

/// Nothing is ever under the floor, so it all goes in the farthest slot.
fn draw_floor<'f>(
    projector: &Projector<'_>,
    colors: [Color; 2],
    frame: &mut Frame<'f>,
    words: &mut Words<'f>,
) {
    let along = |index: usize| (index as i16 - TILES as i16 / 2) * TILE;
    let row = |z| {
        core::array::from_fn::<_, { TILES + 1 }, _>(|x| {
            projector.project((along(x), 0, along(z)).into())
        })
    };
    let mut near = row(0);
    for z in 1..=TILES {
        let far = row(z);
        for x in 0..TILES {
            if let Some(corners) = on_screen([far[x], far[x + 1], near[x], near[x + 1]]) {
                frame.add_words(SLOTS, words, command::quad(corners, colors[(x + z) % 2]));
            }
        }
        near = far;
    }
}

fn draw_block<'f>(
    center: Vector,
    half: Vector,
    projector: &Projector<'_>,
    frame: &mut Frame<'f>,
    words: &mut Words<'f>,
) {
    // A corner's number has a bit for each axis on which it is at the high end.
    let corners: [_; 8] = core::array::from_fn(|corner| {
        let side = |bit: usize, half: Fx| if corner >> bit & 1 == 0 { -half } else { half };
        projector.project(center + Vector::new(side(0, half.x), side(1, half.y), side(2, half.z)))
    });
    let faces = [
        ([4, 5, 0, 1], 0x70605C),
        ([0, 1, 2, 3], 0x584844),
        ([5, 4, 7, 6], 0x383038),
        ([1, 5, 3, 7], 0x483C3C),
        ([4, 0, 6, 2], 0x403840),
    ];
    let slot = projector.project(center).map_or(0, |point| point.slot);
    for (face, tint) in faces {
        let Some(quad @ [a, b, c, _]) = on_screen(face.map(|corner| corners[corner])) else {
            continue;
        };
        let faces_us = i32::from(b.0 - a.0) * i32::from(c.1 - a.1)
            > i32::from(b.1 - a.1) * i32::from(c.0 - a.0);
        if faces_us {
            let bricks = presets::sprites::BRICKS;
            frame.add_words(
                slot,
                words,
                command::textured_quad(quad, presets::TEXTURE, bricks, Color::hex(tint)),
            );
        }
    }
}
