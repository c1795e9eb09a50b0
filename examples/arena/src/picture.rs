//! Draws all but the effects.

use crate::{
    models::{BOSS, FACES, HERO, TORCHES, WOOD},
    rules::{CRATE, Fight, HEALTH, Level},
};
use pfx_runtime::text;
use psx_particles::{
    Camera, Color, Fx, OtFrame, PrimitiveArena, Projector, Rotation, ScreenPoint, Vector, View,
    gpu::command,
    presets::{TEXTURE, sprites::BRICKS},
    vector,
};

pub const SLOTS: usize = 256;
const TILES: usize = 14;
const TILE: i16 = 50;
/// The row at which the camera sees the ground end.
const HORIZON: i16 = 92;

struct Picture<'p, 'f> {
    projector: &'p Projector<'p>,
    frame: &'p mut OtFrame<'f, SLOTS>,
    words: &'p mut PrimitiveArena<'f, u32>,
    /// In eighths.
    light: u16,
}

/// `share` is the percentage of a frame that the effects take.
pub fn draw<'f>(
    fight: &Fight,
    share: u32,
    view: &View<'_, Camera>,
    frame: &mut OtFrame<'f, SLOTS>,
    words: &mut PrimitiveArena<'f, u32>,
) {
    let (colors, light) = match fight.level {
        Level::Night => ([0x040410, 0x20203C, 0x1C202C, 0x282C3C], 4),
        Level::Day => ([0x4880D8, 0xB0D0F0, 0x787450, 0x908860], 8),
    };
    view.with_projector(SLOTS, |projector| {
        let mut picture = Picture { projector, frame, words, light };
        picture.land(colors.map(Color::hex));
        picture.solids(fight);
        picture.panel(fight, share);
    });
}

fn on_screen(corners: [Option<ScreenPoint>; 4]) -> Option<[(i16, i16); 4]> {
    let [a, b, c, d] = corners.map(|corner| corner.map(|point| (point.x, point.y)));
    Some([a?, b?, c?, d?])
}

impl Picture<'_, '_> {
    /// Nothing is ever behind it, so it all goes in the farthest slot. What is added there later is drawn sooner.
    fn land(&mut self, [zenith, haze, ground, tile]: [Color; 4]) {
        let along = |index: usize| (index as i16 - TILES as i16 / 2) * TILE;
        let row = |z| {
            core::array::from_fn::<_, { TILES + 1 }, _>(|x| {
                self.projector.project((along(x), 0, along(z)).into())
            })
        };
        let mut near = row(0);
        for z in 1..=TILES {
            let far = row(z);
            for corners in (z % 2..TILES)
                .step_by(2)
                .filter_map(|x| on_screen([far[x], far[x + 1], near[x], near[x + 1]]))
            {
                self.frame.add_words(SLOTS, self.words, command::quad(corners, tile));
            }
            near = far;
        }
        self.frame.add_words(SLOTS, self.words, command::rect((0, HORIZON), (320, 240), ground));
        self.frame.add_words(
            SLOTS,
            self.words,
            command::shaded_quad(
                [(0, 0), (320, 0), (0, HORIZON), (320, HORIZON)],
                [zenith, zenith, haze, haze],
            ),
        );
    }

    fn solids(&mut self, fight: &Fight) {
        let facing = fight.facing();
        for torch in TORCHES {
            self.block(
                Vector { y: torch.y / 2 + Fx::ONE * 4, ..torch },
                vector!(9, 44, 9),
                Rotation::IDENTITY,
                Color::hex(0xC8B8A8),
                true,
            );
        }
        if fight.has_crate {
            self.block(CRATE, vector!(16, 16, 16), Rotation::IDENTITY, WOOD, true);
        }
        for &(middle, half, color) in HERO {
            self.block(fight.near_hero(middle), half, facing, Color::hex(color), false);
        }
        let [hilt, tip] = fight.blade();
        self.block(
            (hilt + tip) * (Fx::ONE / 2),
            vector!(2, 1, 28),
            fight.sword(),
            Color::WHITE,
            false,
        );
        for (index, &(middle, half, color)) in BOSS.iter().enumerate().filter(|_| fight.health != 0)
        {
            let raised =
                if index + 2 < BOSS.len() { Vector::ZERO } else { Vector::UP * fight.menace() };
            self.block(facing.apply(middle + raised), half, facing, Color::hex(color), true);
        }
    }

    fn block(
        &mut self,
        middle: Vector,
        half: Vector,
        rotation: Rotation,
        color: Color,
        is_brick: bool,
    ) {
        let Some(ScreenPoint { slot, x: -200..520, .. }) = self.projector.project(middle) else {
            return;
        };
        let axes = [
            Vector { x: half.x, ..Vector::ZERO },
            Vector { y: half.y, ..Vector::ZERO },
            Vector { z: half.z, ..Vector::ZERO },
        ]
        .map(|axis| rotation.apply(axis));
        let corners: [_; 8] = core::array::from_fn(|corner| {
            self.projector.project((0..3).fold(middle, |sum, axis| {
                if corner >> axis & 1 == 0 { sum - axes[axis] } else { sum + axes[axis] }
            }))
        });
        for (face, eighths) in FACES {
            let Some(quad @ [a, b, c, _]) =
                on_screen(face.map(|corner| corners[usize::from(corner)]))
            else {
                continue;
            };
            // A texture is as it is under half a tint.
            let [red, green, blue] = [color.r, color.g, color.b].map(|it| {
                ((u16::from(it) * eighths * (self.light + 4)) >> (7 + u16::from(is_brick))) as u8
            });
            let (tint, faces_us) = (
                Color::rgb(red, green, blue),
                i32::from(b.0 - a.0) * i32::from(c.1 - a.1)
                    > i32::from(b.1 - a.1) * i32::from(c.0 - a.0),
            );
            match (faces_us, is_brick) {
                (true, true) => {
                    _ = self.frame.add_words(
                        slot,
                        self.words,
                        command::textured_quad(quad, TEXTURE, BRICKS, tint),
                    )
                }
                (true, false) => {
                    _ = self.frame.add_words(slot, self.words, command::quad(quad, tint))
                }
                (false, _) => {}
            }
        }
    }

    fn panel(&mut self, fight: &Fight, share: u32) {
        for (health, color) in [(fight.health, 0xD03028), (HEALTH, 0x301010)] {
            self.frame.add_words(
                0,
                self.words,
                command::rect((16, 16), (10 * health as u16, 5), Color::hex(color)),
            );
        }
        let mut line = *b"EFFECTS 00%";
        (line[8], line[9]) = (b'0' + (share / 10).min(9) as u8, b'0' + (share % 10) as u8);
        text::draw(self.frame, self.words, 0, (238, 15), str::from_utf8(&line).unwrap_or_default());
        if fight.is_paused {
            text::draw(self.frame, self.words, 0, (142, 110), "PAUSED");
        }
    }
}
