//! All about drawing an effect that does not depend on the view, worked out when it is added.

use super::{Material, Source, looks::Looks};
use crate::{Blend, Color, Effect, Frames, Look, Sprite, Texture, TrailLook};

/// The console's drawing loops. `Rich` ones look up the variant and the frame, `Random` ones take the
/// frame from the seed, and `Blended` ones set the draw mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loop {
    Rect,
    RichRect,
    BlendedRect,
    SizedRect,
    BlendedSizedRect,
    Dot,
    BlendedDot,
    Sprite,
    RichSprite,
    OddSprite,
    Quad,
    FlipQuad,
    RandomSprite,
    RandomOddSprite,
    RandomQuad,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(target_os = "psx"), allow(dead_code))]
pub struct Style {
    /// The effect's look, with the stream's own sprite if it has one.
    pub look: Look,
    pub blend: Blend,
    pub texture: Texture,
    pub has_trail: bool,
    pub lit: bool,
    pub tint: Color,
    /// Whether it is lit or tinted.
    pub is_shaded: bool,
    /// Whether its size on the screen changes with depth.
    pub scales: bool,
    /// Whether projecting gives its top left corner and not its center.
    pub at_corner: bool,
    /// The loop that draws it, if any can, and the words of each command.
    pub quick: Option<Loop>,
    pub words: u8,
    pub depth_bias: i32,
    /// The greatest side that culling allows for without looking at the particle.
    pub margin: i32,
    /// How far the corner is from the center, in pixels with 16 fractional bits, if that never changes.
    pub nudge: [i32; 2],
    /// The page and blend bits of its draw mode.
    pub mode: u32,
    /// The opcode and blend bit, in place.
    pub command: u32,
    /// The size word; or for a look that has many sizes, the least side.
    pub size: u32,
    /// The first frame's top left texel, with the palette.
    pub texel: u32,
    /// What a quad adds to that for its top right; and in bits 8 to 15, for its bottom edge.
    pub far_texel: u32,
}

impl Style {
    pub const BLANK: Self = Self {
        look: Look::Hidden,
        blend: Blend::Opaque,
        texture: Material::new().texture,
        has_trail: false,
        lit: false,
        tint: Color::WHITE,
        is_shaded: false,
        scales: false,
        at_corner: true,
        quick: None,
        words: 0,
        depth_bias: 0,
        margin: 0,
        nudge: [0; 2],
        mode: 0,
        command: 0,
        size: 0,
        texel: 0,
        far_texel: 0,
    };

    #[inline(never)]
    pub fn new(
        effect: &Effect<'_>,
        looks: &Looks,
        is_flat: bool,
        material: &Material,
        given: Option<Sprite>,
    ) -> Self {
        let look = match (effect.look, given) {
            (Look::Sprite(own), Some(given)) => Look::Sprite(with_frames_of(given, own)),
            (Look::Quad(own), Some(given)) => Look::Quad(with_frames_of(given, own)),
            (look, _) => look,
        };
        let (blend, texture) = (material.blend.unwrap_or(effect.blend), material.texture);
        let (opcode, words) = match look {
            Look::Sprite(sprite) => (sprite.opcode(), sprite.words() as u8),
            Look::Quad(_) => (0x2C, 9),
            Look::Rect => (0x60, 3),
            _ => (0x68, 2),
        };
        let mut style = Self {
            look,
            blend,
            texture,
            has_trail: effect.trail != 0 && effect.trail_look != TrailLook::Hidden,
            lit: material.lit,
            is_shaded: material.lit,
            words,
            depth_bias: i32::from(effect.depth_bias) + i32::from(material.depth_bias),
            mode: texture.page_with(blend).into(),
            command: opcode << 24 | blend.command_bit(),
            size: effect.screen_size.0.into(),
            ..Self::BLANK
        };
        style.measure(effect, looks, is_flat);
        let fits_page = look.sprite().is_none_or(|sprite| style.place(sprite));
        if fits_page && given.is_none() && effect.trail == 0 && effect.initializer.is_none() {
            style.quick = style.choose_loop(looks);
        }
        style
    }

    /// That of a stream with a sprite or a tint of its own.
    #[inline(never)]
    pub fn of_stream<const D: usize, A>(
        source: &Source<'_, '_, D, A>,
        material: &Material,
    ) -> Self {
        let (program, sprite, tint) = (source.program, source.stream.sprite, source.stream.tint);
        let style = match sprite {
            Some(_) => Self::new(program.effect, &program.looks, D == 2, material, sprite),
            None => program.looks.style,
        };
        tint.map_or(style, |tint| Self { tint, is_shaded: true, quick: None, ..style })
    }

    fn measure(&mut self, effect: &Effect<'_>, looks: &Looks, is_flat: bool) {
        let (width, height) = match self.look {
            Look::Hidden | Look::Dot | Look::Streak(_) if !self.has_trail => return,
            Look::Sprite(sprite) if !self.has_trail => {
                (sprite.shown_size().0.into(), sprite.shown_size().1.into())
            }
            _ if is_flat && looks.uniform_rects => (looks.largest_pixels, looks.largest_pixels),
            _ => {
                // A particle seen at twice its size, or more, is left to the plain code.
                let seen =
                    if is_flat { looks.largest_pixels } else { 2 * looks.largest_pixels + 2 };
                (self.margin, self.scales, self.at_corner) =
                    (seen.min(effect.screen_size.1.into()), !is_flat, looks.uniform_rects);
                return;
            }
        };
        (self.margin, self.size) = (width.max(height), (height << 16 | width) as u32);
        self.nudge = [(width / 2) << 16, (height / 2) << 16];
    }

    /// Returns whether all of the sprite's frames are within the texture's page.
    fn place(&mut self, sprite: Sprite) -> bool {
        let (u, v) = (
            self.texture.origin.0.wrapping_add(sprite.corner.0),
            self.texture.origin.1.wrapping_add(sprite.corner.1),
        );
        let (palette, (width, height)) = (u32::from(self.texture.palette), sprite.shown_size());
        self.texel = palette << 16 | u32::from(v) << 8 | u32::from(u);
        self.far_texel = self.mode.wrapping_sub(palette) << 16
            | u32::from(height - 1) << 8
            | u32::from(width - 1);
        u32::from(u) + u32::from(sprite.size.0) * u32::from(sprite.frames.count()) <= 256
            && u32::from(v) + u32::from(sprite.size.1) <= 256
    }

    fn choose_loop(&self, looks: &Looks) -> Option<Loop> {
        let frames = self.look.sprite().map_or(Frames::Still, |sprite| sprite.frames);
        let (blended, random) = (self.blend != Blend::Opaque, matches!(frames, Frames::Random(_)));
        Some(match self.look {
            _ if matches!(frames, Frames::Loop { .. } | Frames::Patch(_)) => return None,
            Look::Quad(_) if !looks.turning.is_timeless => return None,
            Look::Dot if blended => Loop::BlendedDot,
            Look::Dot => Loop::Dot,
            Look::Rect => match (looks.sized, blended) {
                (true, true) => Loop::BlendedSizedRect,
                (true, false) => Loop::SizedRect,
                (false, true) => Loop::BlendedRect,
                (false, false) if looks.varied => Loop::RichRect,
                (false, false) => Loop::Rect,
            },
            Look::Sprite(_) if random && self.words == 4 => Loop::RandomOddSprite,
            Look::Sprite(_) if random => Loop::RandomSprite,
            Look::Sprite(_) if self.words == 4 => Loop::OddSprite,
            Look::Sprite(_) if looks.varied || frames.count() > 1 => Loop::RichSprite,
            Look::Sprite(_) => Loop::Sprite,
            Look::Quad(_) if random => Loop::RandomQuad,
            Look::Quad(_) if frames.count() > 1 => Loop::FlipQuad,
            Look::Quad(_) => Loop::Quad,
            _ => return None,
        })
    }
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
