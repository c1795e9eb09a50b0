//! Which of the GPU's blends stands in for the source's, and what a particle puts down under it.

use super::ramp::{self, Ramp};
use crate::import::{
    Blending,
    design::{Design, Mixing, Operation},
    report::Report,
    texture::Picture,
};
use glam::{Vec3, Vec4};

/// How bright a background is taken to be, where paint that covers it must be subtracted.
const BACKGROUND: f32 = 0.7;

#[derive(Clone, Debug)]
pub struct Ink {
    pub blending: Blending,
    mixing: Mixing,
    /// Red, green and blue.
    pub channels: [Ramp; 3],
    pub alpha: Ramp,
    /// The color of the source's texture.
    texture_color: Vec3,
}

impl Ink {
    /// `area` says how much of the screen a particle takes at each place in life.
    pub fn new(
        design: &Design,
        picture: &Picture,
        area: impl Fn(f32) -> f32,
        chosen: Option<Blending>,
        report: &mut Report,
    ) -> Self {
        let [red, green, blue, alpha] = design.color.map(|change| Ramp::new(change, 1.0));
        let mut ink = Self {
            blending: Blending::Add,
            mixing: design.mixing,
            channels: [red, green, blue],
            alpha,
            texture_color: picture.mean_color(),
        };
        ink.blending = chosen.unwrap_or_else(|| ink.nearest_blending(picture, area));
        if (design.mixing.operation, ink.blending) != (Operation::Add, Blending::Add) {
            ink.explain(report);
        }
        ink
    }

    fn nearest_blending(&self, picture: &Picture, area: impl Fn(f32) -> f32) -> Blending {
        match self.mixing.operation {
            Operation::Add => return Blending::Add,
            Operation::Multiply | Operation::Shadow => return Blending::Subtract,
            Operation::Cover => {}
        }
        // The solid blends keep dark colors and never burn out, but have no soft edges or fades.
        let [start, end] = [0.0, 1.0].map(|life| self.alpha.mean(life));
        let is_solid = picture.solidity() >= 0.8 && start.min(end) >= 0.5 * start.max(end);
        match ramp::over_life(area, |life| self.alpha.mean(life)) {
            0.75.. if is_solid => Blending::Opaque,
            0.3.. if is_solid => Blending::Average,
            _ => Blending::Alpha,
        }
    }

    fn explain(&self, report: &mut Report) {
        let from = match self.mixing.operation {
            Operation::Add => "Additive blending",
            Operation::Cover => "Alpha blending",
            Operation::Multiply | Operation::Shadow => "Darkening by a factor",
        };
        let to = match self.blending {
            Blending::Add => "add: it lights what is behind it, and does not hide it",
            Blending::Subtract => "subtract: it shows only on a background that is not black",
            Blending::Average => "average: half see-through, with hard edges",
            Blending::Opaque => "opaque, with hard edges",
            Blending::Alpha => "alpha, which the GPU draws in two passes",
        };
        report.change(format!("{from} became {to}. See --blend."));
        if ramp::keys(2).any(|life| self.shrink(life) < 0.95) {
            report.change("Particles shrink where they faded.");
        }
    }

    pub fn color(&self, life: f32) -> Vec3 {
        self.channels.map(|channel| channel.mean(life)).into()
    }

    /// Alpha as a share of its greatest.
    fn fade(&self, life: f32) -> f32 {
        self.alpha.mean(life) / self.alpha.mean(0.0).max(self.alpha.mean(1.0)).max(1e-6)
    }

    /// Whether overlapping particles sum, so that brightness can make up for number.
    pub fn sums(&self) -> bool {
        matches!(self.blending, Blending::Add | Blending::Subtract)
    }

    /// Whether it can fade, and have soft edges.
    pub fn is_soft(&self) -> bool {
        self.sums() || self.blending == Blending::Alpha
    }

    /// Whether alpha dims [`light`](Self::light).
    pub fn fades(&self) -> bool {
        self.blending == Blending::Subtract || (self.sums() && self.mixing.fades)
    }

    /// Whether [`light`](Self::light) is the source's color, and not what that takes away.
    pub fn keeps_color(&self) -> bool {
        self.blending != Blending::Subtract
    }

    /// What multiplies the [`stamp`](Self::stamp) of a middling particle.
    pub fn light(&self, life: f32) -> Vec3 {
        let color = match self.mixing.operation {
            _ if self.keeps_color() => self.color(life),
            _ if self.darkness_is_in_texture() => Vec3::splat(BACKGROUND),
            Operation::Shadow => Vec3::splat(BACKGROUND),
            Operation::Add => self.color(life),
            Operation::Multiply => BACKGROUND * (1.0 - self.color(life) * self.texture_color),
            Operation::Cover => {
                (BACKGROUND - self.color(life) * self.texture_color).max(Vec3::splat(0.1))
            }
        };
        color * if self.fades() { self.alpha.mean(life) } else { 1.0 }
    }

    /// As with a dark shape on white, which needs no alpha to be multiplied.
    fn darkness_is_in_texture(&self) -> bool {
        self.mixing.operation == Operation::Multiply
            && ramp::keys(2).all(|life| self.color(life).min_element() > 0.9)
    }

    /// How much the source's particle hides of those behind it.
    pub fn cover(&self, life: f32) -> f32 {
        if self.mixing.operation == Operation::Add { 0.0 } else { self.alpha.mean(life) }
    }

    /// The most that [`light`](Self::light) may be multiplied by. However many layers of paint there
    /// are, they are no stronger than the paint itself.
    pub fn most_gain(&self, life: f32) -> f32 {
        1.0 / self.cover(life).max(1e-3)
    }

    /// The factor for size that stands in for a fade, under a blend that has none.
    pub fn shrink(&self, life: f32) -> f32 {
        if self.is_soft() { 1.0 } else { (2.0 * self.fade(life)).min(1.0).sqrt() }
    }

    /// The picture as this blend needs it.
    pub fn stamp(&self, picture: &Picture) -> Picture {
        picture.map(|texel| match self.mixing.operation {
            _ if self.keeps_color() => texel,
            Operation::Add => texel,
            _ if self.darkness_is_in_texture() => (texel.w - texel.truncate()).extend(texel.w),
            _ => Vec4::splat(texel.w),
        })
    }
}
