//! All about drawing a stream that does not depend on the view.

use super::{looks, program::Program};
use crate::{
    effect::{Geometry, Look, Material, SoftAlpha, TrailLook},
    gpu::{Blend, Frames, Sprite, Texture},
    kernel::data::{Style, Words, draw_flags::*},
    math::{
        Color,
        scalar::{self, ONE},
    },
};

/// The page and blend bits of the draw mode that a packet needs to be in force, with the command's opcode; or
/// one of two other values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode(pub u32);

impl Mode {
    /// It needs none: it is flat and opaque.
    pub const ANY: Self = Self(0);
    /// It sets its own, as a textured polygon does.
    pub const OWN: Self = Self(1);

    #[inline(always)]
    pub fn is_command(self) -> bool {
        (self.0 as i32) < 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Dress {
    pub style: Style,
    /// Those of its heads and of its trails.
    pub modes: [Mode; 2],
    pub depth_bias: i32,
    /// It is the same for two streams only if their heads have the same kernels, mode and depth bias.
    pub kind: u32,
    /// How many pixels from its middle a particle may reach, whatever its size in units.
    pub margin: i32,
    /// How many frames a looping sprite shows in a second, or zero.
    pub frame_rate: u8,
    pub is_lit: bool,
    /// Whether it takes its look's second kernels: those for opaque dots, rects of one size, sprites with a size
    /// word or with frames, quads whose frames have no [`frame_bits`](Style::frame_bits), streaks that are not shaded, or geometry with a texture.
    pub is_special: bool,
}

/// A size as [`Style::size_factor`] and [`Style::size_bits`]. Times what the GTE's divide gives, it fits a
/// word.
pub fn size_factor(greatest: i32) -> (i32, i32) {
    let excess = 18u32.saturating_sub(scalar::leading_zeros(greatest as u32 | 1)).max(1);
    ((greatest >> excess).max(1), 16 - excess as i32)
}

impl Dress {
    pub const NONE: Self = Self {
        style: Style::ZERO,
        modes: [Mode::ANY; 2],
        depth_bias: 0,
        kind: 0,
        margin: 0,
        frame_rate: 0,
        is_lit: false,
        is_special: false,
    };

    /// With a sprite that is `given` in place of the effect's own.
    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub fn new<const D: usize>(
        program: &Program<'_>,
        material: &Material,
        given: Option<Sprite>,
    ) -> Self {
        let effect = program.effect;
        let blend = if effect.soft_alpha.is_some() {
            Blend::Add
        } else {
            material.blend.unwrap_or(effect.blend)
        };
        let ((least, most), texture) =
            (effect.screen_size, effect.texture.unwrap_or(material.texture));
        let (mode, is_blended) =
            (Mode(0xE1 << 24 | u32::from(texture.page_with(blend))), blend != Blend::Opaque);
        let flag = |is_set: bool, flag: u32| if is_set { flag } else { 0 };
        let (shape, has_ribbon) =
            (effect.shape(), effect.trail != 0 && effect.trail_look == TrailLook::Ribbon);
        let mut dress = Self {
            style: Style {
                flags: flag(is_blended, BLENDED)
                    | flag(blend.hides_black(), SHADED)
                    | flag(program.has_records(), RECORDS | UNUSUAL)
                    | flag(effect.local || material.lit, UNUSUAL)
                    | flag(shape.is_some(), FIGURE)
                    | flag((least, most) != (1, 255), LIMITED)
                    | flag(effect.soft_alpha.is_some(), SOFT)
                    | flag(effect.palettes != 1, PALETTES)
                    // A ribbon leaves sizes in the table, which a tint clears for a look that has none.
                    | flag(has_ribbon && !matches!(effect.look, Look::Hidden), TINTED),
                life_shift: program.lifetimes.life_shift(),
                size: program.streak_ticks as u32,
                sides: u32::from(most) << 16 | u32::from(least),
                tint: Color::WHITE.word(),
                mask_palette: flag(
                    effect.soft_alpha == Some(SoftAlpha::Mask),
                    u32::from(effect.palettes) << 22,
                ),
                trail_fall: (1 << 16) / (u32::from(effect.trail).max(2) - 1),
                records: program.records,
                ..Style::ZERO
            },
            modes: [if is_blended { mode } else { Mode::ANY }; 2],
            depth_bias: i32::from(effect.depth_bias) + i32::from(material.depth_bias),
            margin: least.into(),
            is_lit: material.lit,
            ..Self::NONE
        };
        if let Some(sprite) = effect.trail_sprite {
            (dress.style.trail_texels, dress.modes[1]) = (texels(sprite, texture, mode), Mode::OWN);
        }
        let opcode = match effect.look {
            Look::Hidden | Look::Dot => {
                dress.is_special = !is_blended;
                0x68
            }
            Look::Rect if shape.is_some() => 0x28,
            Look::Rect
                if program.sizes.is_one
                    && effect.color.0 == effect.color.1
                    && dress.style.flags & (BLENDED | RECORDS | flag(D == 3, LIMITED)) == 0 =>
            {
                dress.is_special = true;
                0x60 ^ looks::size_byte::<D>(effect, program.sizes.greatest, program.sizes.greatest)
            }
            Look::Rect => 0x60,
            Look::Streak(_) => {
                dress.is_special = !blend.hides_black();
                0x40 | flag(blend.hides_black(), 0x10)
            }
            Look::Sprite(own) | Look::Quad(own) => {
                let sprite = given.map_or(own, |given| with_frames_of(given, own));
                dress.show(sprite, texture, mode);
                if let Look::Sprite(_) = effect.look {
                    (dress.modes[0], dress.is_special) =
                        (mode, sprite.words() == 4 || dress.style.flags & FRAMES != 0);
                    dress.style.size =
                        u32::from(sprite.shown_size().1) << 16 | u32::from(sprite.shown_size().0);
                    sprite.opcode()
                } else {
                    (dress.modes[0], dress.is_special) =
                        (Mode::OWN, dress.style.frame_bits == 0 || shape.is_some());
                    0x2C
                }
            }
        };
        dress.style.command = opcode << 24 | blend.command_bit();
        match shape {
            Some(Geometry::Ring(_) | Geometry::Beam(_) | Geometry::Swing { .. }) => {
                dress.style.command |= 0x10 << 24
            }
            Some(Geometry::Shards) => {
                (dress.style.command, dress.modes[0]) = (blend.command_bit(), Mode::OWN);
                dress.style.mask_palette = u32::from(blend.mode_bits()) << 16;
            }
            Some(Geometry::Flash) => dress.modes[0] = dress.modes[1],
            _ => {}
        }
        let look =
            2 * effect.look_feature().map_or(0, |it| it as u32) + u32::from(dress.is_special);
        let (mode, bias) = (dress.modes[0].0, dress.depth_bias);
        dress.kind = (bias as u32) << 20 | (mode >> 31 << 12 | mode & 0xFFF) << 7 | look;
        dress.style.flags |= flag(bias << 20 >> 20 != bias, UNUSUAL);
        dress.set_scale::<D>(program, ONE);
        dress
    }

    /// Has all sizes be so many times larger.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn set_scale<const D: usize>(&mut self, program: &Program<'_>, scale: i32) {
        let (style, greatest) =
            (&mut self.style, scalar::mul_saturating(program.sizes.greatest, scale));
        (style.size_factor, style.size_bits) =
            if D == 2 { (scale >> 8, 0) } else { size_factor(greatest) };
        style.flags |= if D == 2 && scale != ONE { LIMITED } else { 0 };
        if self.is_special && matches!(program.effect.look, Look::Rect) {
            let side = looks::size_byte::<D>(program.effect, greatest, greatest);
            style.size = if D == 2 { side << 16 | side } else { greatest as u32 };
        }
    }

    #[inline(always)]
    fn show(&mut self, sprite: Sprite, texture: Texture, mode: Mode) {
        let ((width, height), style) = (sprite.shown_size(), &mut self.style);
        let (width, height) = (u32::from(width), u32::from(height));
        [style.texel, style.far_texel] = texels(sprite, texture, mode);
        style.frames = width << 8 | u32::from(sprite.frames.count());
        style.flags |= HALVED | if sprite.frames.is_random() { RANDOM_FRAMES } else { 0 };
        match sprite.frames {
            Frames::Patch(_) => {
                // Textured rects are safest from an even u, so a patch's frames are two texels apart.
                let (across, down) =
                    (u32::from(sprite.size.0) - width, u32::from(sprite.size.1) - height);
                style.frames = (down + 1) << 16 | 2 << 8 | (across / 2 + 1);
                style.flags |= FRAMES | PATCHES;
            }
            _ if sprite.frames.count() == 1 => style.frame_bits = 1,
            Frames::Loop { per_second, .. } => {
                (style.flags, self.frame_rate) = (style.flags | FRAMES | UNUSUAL, per_second)
            }
            frames => {
                let all = width * u32::from(frames.count());
                style.flags |= FRAMES;
                if all & all.wrapping_sub(1) == 0 && !frames.is_random() {
                    style.frame_bits =
                        (all - width) << 8 | (style.life_shift + scalar::leading_zeros(all) - 24);
                }
            }
        }
        self.margin = self.margin.max(width.max(height) as i32);
    }

    #[inline]
    pub fn set_tint(&mut self, tint: Color) {
        self.style.tint = tint.word();
        self.style.flags |= if tint == Color::WHITE { 0 } else { TINTED };
    }
}

/// [`Style::texel`] and [`Style::far_texel`].
#[inline(never)]
fn texels(sprite: Sprite, texture: Texture, mode: Mode) -> [u32; 2] {
    let (u, v) = (
        texture.origin.0.wrapping_add(sprite.corner.0),
        texture.origin.1.wrapping_add(sprite.corner.1),
    );
    let (palette, (width, height)) = (u32::from(texture.palette), sprite.shown_size());
    let far = (u32::from(height) << 8 | u32::from(width)) - 0x101;
    [palette << 16 | u32::from(v) << 8 | u32::from(u), mode.0.wrapping_sub(palette) << 16 | far]
}

/// A block's texture is given as a still picture, and the effect says how large a patch to show.
fn with_frames_of(given: Sprite, own: Sprite) -> Sprite {
    match (given.frames, own.frames) {
        (Frames::Still, Frames::Patch(side)) => {
            given.frames(Frames::Patch(side.min(given.size.0).min(given.size.1)))
        }
        _ => given,
    }
}
