//! What particles look like: blend, color, size, rotation and texture.

mod exposure;
mod ink;
mod ramp;
mod shading;
mod size;
mod turning;
mod variety;

pub use exposure::Exposure;
pub use shading::Brightness;
pub use size::WIDEST;

use super::{
    Blending,
    design::Design,
    draft::Draft,
    numbers::{byte, color, fixed},
    report::Report,
    texture::{Picture, Texture},
};
use glam::{Vec3, Vec4};
use image::{Rgba, RgbaImage};
use ink::Ink;
use psx_particles::{Blend, Frames, Key, Look, SoftAlpha, Sprite};
use shading::Shading;
use size::Size;
use turning::Turning;
use variety::Variety;

/// At 8 bits a texel, a larger picture does not fit the GPU's texture cache.
const MAX_TEXTURE_SIDE: u32 = 32;

#[derive(Clone, Debug)]
pub struct Appearance {
    ink: Ink,
    size: Size,
    turning: Turning,
    variety: Variety,
    stamp: Picture,
}

impl Appearance {
    /// `life` is the mean lifetime.
    pub fn new(
        design: &Design,
        texture: &Texture,
        life: f32,
        blending: Option<Blending>,
        report: &mut Report,
    ) -> Self {
        let mut size = Size::new(design.size);
        let area = move |life| size.at(life).powi(2);
        let ink = Ink::new(design, &texture.picture, area, blending, report);
        let variety = Variety::new(&ink, |life| area(life) * ink.alpha.mean(life), report);
        let strength =
            |texel: Vec4| if ink.sums() { texel.truncate().max_element() } else { texel.w };
        let (stamp, kept) = ink.stamp(&texture.picture).trimmed(strength);
        if kept < 0.9 {
            report.change("The texture's empty margin was cut off, and sizes cut to match.");
        }
        size.span = texture.span * kept;
        let turning = Turning::new(design, life, &stamp, report);
        Self { ink, size, turning, variety, stamp }
    }

    /// The side of a middling particle at `life`, in the editor's pixels.
    pub fn side(&self, life: f32) -> f32 {
        self.size.at(life)
    }

    pub fn greatest_side(&self) -> f32 {
        self.size.greatest()
    }

    /// How much a particle adds to the picture at `life`.
    pub fn presence(&self, life: f32) -> f32 {
        let strength = match self.ink.blending {
            Blending::Add | Blending::Subtract => self.ink.light(life).max_element(),
            Blending::Alpha => self.ink.alpha.mean(life),
            Blending::Average | Blending::Opaque => 1.0,
        };
        strength * (self.side(life) * self.ink.shrink(life)).powi(2)
    }

    /// Whether its colors or its texture leave nothing to see.
    pub fn is_invisible(&self) -> bool {
        self.ink.is_soft() && self.usual_side() == 0.0
            || self.ink.sums() && self.stamp.light(1.0) < 0.01
    }

    /// The side of the particles that show most.
    pub fn usual_side(&self) -> f32 {
        ramp::over_life(|life| self.presence(life), |life| self.side(life))
    }

    fn texture_side(&self, scale: f32) -> u32 {
        ((self.usual_side() * scale) as u32).clamp(16, MAX_TEXTURE_SIDE).next_power_of_two()
    }

    /// `scale` takes sizes from the editor's pixels to the screen's.
    pub fn apply(&self, scale: f32, brightness: &Brightness, draft: &mut Draft) {
        self.size.apply(scale, |life| self.ink.shrink(life), draft);
        self.turning.apply(draft);
        let side = self.texture_side(scale) as u8;
        let frames = match self.variety.frames.len() {
            1 => Frames::Still,
            count => Frames::Random(count as u8),
        };
        draft.base.look = Look::Quad(Sprite::new(0, 0, side, side).frames(frames));
        draft.base.blend = match self.ink.blending {
            Blending::Add | Blending::Alpha => Blend::Add,
            Blending::Subtract => Blend::Subtract,
            Blending::Average => Blend::Average,
            Blending::Opaque => Blend::Opaque,
        };

        if self.ink.blending == Blending::Alpha {
            let opacity = |life| [1.0 - (1.0 - self.ink.alpha.mean(life)).powf(brightness.gain)];
            let steps = ramp::fewest(ramp::keys(shading::KEYS).map(opacity).collect(), 0.02);
            let lives = ramp::keys(steps.len().max(2));
            draft.opacity =
                lives.zip(steps).map(|(life, [it])| Key::new(fixed(life), fixed(it))).collect();
            draft.base.soft_alpha = Some(SoftAlpha::Mask);
        }

        let tints = Shading::new(self, brightness).tints.map(|tint| tint.to_array());
        let tints = ramp::fewest(tints.into(), 0.02);
        let mut ends = self.variety.ends;
        match tints[..] {
            [tint] => ends = ends.map(|end| end * Vec3::from(tint)),
            _ => draft.color_over_life = tints.into_iter().map(|it| color(it.into())).collect(),
        }
        draft.base.color = (color(ends[0]), color(ends[1]));
    }

    /// The texture, with its frames side by side.
    pub fn image(&self, scale: f32, brightness: &Brightness) -> RgbaImage {
        let (side, boost) = (self.texture_side(scale), Shading::new(self, brightness).boost);
        // A quad stops short of its texture's last row and column.
        let stamp = self.stamp.resized(side - 1);
        RgbaImage::from_fn(side * self.variety.frames.len() as u32, side, |x, y| {
            let texel = stamp.texel(x % side, y);
            let light = (texel.truncate() * boost * self.variety.frames[(x / side) as usize])
                .min(Vec3::ONE);
            let (color, alpha) = match self.ink.blending {
                Blending::Add | Blending::Subtract => {
                    (light / light.max_element(), light.max_element())
                }
                Blending::Average => (light / texel.w, if texel.w < 0.4 { 0.0 } else { 0.5 }),
                Blending::Opaque => (light / texel.w, texel.w.round()),
                Blending::Alpha => (light / texel.w, texel.w),
            };
            Rgba(if byte(alpha) == 0 { [0; 4] } else { color.extend(alpha).to_array().map(byte) })
        })
    }
}
