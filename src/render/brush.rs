//! What a stream's particles share when they are drawn.

use super::{
    Light,
    lens::{Bounds, Lens},
    sink::Mode,
    view::Common,
};
use crate::{
    Blend, DrawMode, Frames, Look, Material, Sprite, Texture, TrailLook,
    math::{Raw, scalar::{self, ONE}},
    system::Source,
};

pub struct Brush<'b, const D: usize> {
    pub lens: &'b Lens,
    /// What to add to positions. In 3D its low five bits are the input, slot and size shifts, which
    /// saves the assembly three registers and moves nothing by as much as a thousandth of a unit.
    pub shift: Raw<D>,
    /// The share of a tick to go back by, with 30 fractional bits.
    pub back: i32,
    /// The effect's look, with the stream's own sprite if it has one.
    pub look: Look,
    pub has_trail: bool,
    pub blend: Blend,
    /// What flat primitives and sprites need of the draw mode.
    pub flat_mode: Mode,
    pub sprite_mode: Mode,
    pub texture: Texture,
    pub slot_bias: i32,
    /// Whether projecting gives a rect's top left corner and not its centre.
    pub at_corner: bool,
    /// The greatest side that `bounds` allows for.
    pub margin: i32,
    pub bounds: Bounds,
    /// The depth at which the largest particle has that side.
    #[cfg_attr(not(target_os = "psx"), expect(dead_code))]
    pub margin_depth: i32,
    /// From the GTE's size to pixels.
    pub size_shift: u32,
    pub light: Option<&'b Light<'b>>,
    /// Where in the world the stream's positions are drawn from, for the light.
    pub world_shift: Raw<D>,
}

impl<'b, const D: usize> Brush<'b, D> {
    /// Also sets the GTE up for the stream. Returns `None` if none of it can be in sight.
    #[inline(always)]
    pub fn new<A>(view: &Common<'b>, lens: &'b mut Lens, source: &Source<'_, '_, D, A>, material: &Material) -> Option<Self> {
        let Source { program, stream, .. } = *source;
        let (effect, looks) = (program.effect, &program.looks);
        let back = (ONE - view.fraction.to_bits().clamp(0, ONE)) << 14;
        let mut origin = stream.origin();
        if stream.local && back != 0 {
            origin = origin - stream.nozzle.velocity.map(|part| scalar::high(part, back) << 2);
        }
        let mut shift = lens.shift(origin)?;

        let look = match (effect.look, stream.sprite) {
            (Look::Sprite(own), Some(given)) => Look::Sprite(with_frames_of(given, own)),
            (Look::Quad(own), Some(given)) => Look::Quad(with_frames_of(given, own)),
            (look, _) => look,
        };
        let has_trail = effect.trail != 0 && effect.trail_look != TrailLook::Hidden;
        let (most, mut framing) = (i32::from(effect.screen_size.1), lens.framing);
        let (mut margin, mut at_corner, mut margin_depth, mut size_shift) = (0, true, 0, 0);
        // How far to move the picture, in pixels, so that the corner and not the centre comes out.
        let mut nudge = [0; 2];
        match look {
            Look::Hidden | Look::Dot | Look::Streak(_) if !has_trail => {}
            Look::Sprite(sprite) if !has_trail => {
                let (width, height) = sprite.shown_size();
                (margin, nudge) = (width.max(height).into(), [width, height].map(|side| i32::from(side / 2)));
            }
            _ if D == 2 => {
                (margin, at_corner) = (looks.largest_pixels, looks.uniform_rects);
                nudge = [if at_corner { margin / 2 } else { 0 }; 2];
            }
            _ => {
                let depth = &lens.depth;
                // A particle seen at twice its size, or more, is left to the plain code.
                (margin, at_corner) = ((2 * looks.largest_pixels + 2).min(most), looks.uniform_rects);
                let size = looks.largest >> depth.input_shift;
                margin_depth = ((size as u32 + 1).saturating_mul(depth.focal as u32) / (margin as u32 - 1).max(1)).min(0xFFFF) as i32 + 1;
                let dropped_bits = looks.largest_excess.max(depth.input_shift.saturating_sub(14));
                size_shift = depth.input_shift + 16 - dropped_bits;
                framing.size_factor = (looks.largest >> dropped_bits).max(1) as i16;
                framing.size_offset = (1 << size_shift) - 1;
                if at_corner {
                    framing.translation[0] -= size / 2;
                    framing.translation[1] -= size / 2;
                }
            }
        }
        if D == 2 {
            shift = shift - Raw(nudge).resize().map(|pixels| pixels << 16);
        } else {
            framing.centre = [0, 1].map(|axis| framing.centre[axis] - (nudge[axis] << 16));
            let packed = Raw([lens.depth.input_shift, lens.depth.slot_shift, size_shift].map(|bits| bits as i32));
            shift = shift.zip(packed.resize(), |part, bits| part & !31 | bits);
            lens.gte.as_mut()?.frame(&framing);
        }

        let blend = material.blend.unwrap_or(effect.blend);
        let sprite_mode = Mode::Needs(view.keep_mode.unwrap_or(DrawMode::DEFAULT).with(material.texture, blend).word());
        Some(Self {
            shift,
            back,
            look,
            has_trail,
            blend,
            flat_mode: if matches!(blend, Blend::Opaque) { Mode::Any } else { sprite_mode },
            sprite_mode,
            texture: material.texture,
            slot_bias: lens.slot + i32::from(effect.depth_bias) + i32::from(material.depth_bias),
            at_corner,
            margin,
            bounds: lens.bounds.widened(margin, if at_corner { 0 } else { margin }),
            margin_depth,
            size_shift,
            light: view.light.filter(|_| material.lit),
            world_shift: origin + Raw::of(view.offset),
            lens,
        })
    }

    /// The slot for a depth in the GTE's units, before it is held within the table.
    #[inline(always)]
    pub fn slot(&self, z: i32) -> i32 {
        if D == 2 { self.slot_bias } else { (z >> self.lens.depth.slot_shift) + self.slot_bias }
    }

    /// The top left texel of a sprite's first frame.
    #[inline(always)]
    pub fn first_texel(&self, sprite: Sprite) -> u32 {
        let ((left, top), (u, v)) = (self.texture.origin, sprite.corner);
        u32::from(left.wrapping_add(u)) | u32::from(top.wrapping_add(v)) << 8
    }

    /// The first word of a primitive.
    #[inline(always)]
    pub fn command(&self, opcode: u32, color: u32) -> u32 {
        opcode << 24 | self.blend.command_bit() | color & 0xFF_FFFF
    }
}

/// A block's texture is given as a still picture, and the effect says how large a patch to show.
fn with_frames_of(given: Sprite, own: Sprite) -> Sprite {
    match (given.frames, own.frames) {
        (Frames::Still, Frames::Patch(side)) => given.frames(Frames::Patch(side.min(given.size.0).min(given.size.1))),
        _ => given,
    }
}
