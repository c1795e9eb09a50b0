//! A particle's picture, square and with its color multiplied by its alpha.

use glam::{Vec2, Vec3, Vec4};
use image::{Rgba, Rgba32FImage, RgbaImage, buffer::ConvertBuffer, imageops};

/// No more detail than this can reach the console's texture.
const WORKING_SIDE: u32 = 128;
/// Fainter than this, a texel rounds to nothing in five bits.
const FAINTEST: f32 = 1.0 / 62.0;

#[derive(Clone, Debug)]
pub struct Picture(Rgba32FImage);

impl Picture {
    /// The stand-in for a texture that is missing.
    pub fn soft_spot() -> Self {
        Self::from_fn(32, |place| Vec4::splat((1.1 - 2.2 * place.length()).clamp(0.0, 1.0)))
    }

    /// `image` stretched to a square, or with `keep_aspect` set in the middle of one.
    pub fn new(image: &RgbaImage, keep_aspect: bool) -> Self {
        let (width, height) = image.dimensions();
        let longer = width.max(height);
        let side = longer.min(WORKING_SIDE);
        let shrunk = |length: u32| if keep_aspect { (length * side / longer).max(1) } else { side };
        let (width, height) = (shrunk(width), shrunk(height));
        let resized: Rgba32FImage =
            imageops::resize(image, width, height, imageops::Triangle).convert();
        let mut square = Rgba32FImage::new(side, side);
        imageops::replace(
            &mut square,
            &resized,
            ((side - width) / 2).into(),
            ((side - height) / 2).into(),
        );
        Self(square)
    }

    fn from_fn(side: u32, texel: impl Fn(Vec2) -> Vec4) -> Self {
        Self(Rgba32FImage::from_fn(side, side, |x, y| Rgba(texel(place(x, y, side)).to_array())))
    }

    pub fn side(&self) -> u32 {
        self.0.width()
    }

    /// The texel at a place from -0.5 to 0.5 on each axis.
    pub fn at(&self, place: Vec2) -> Vec4 {
        let [x, y] = ((place + 0.5) * self.side() as f32).to_array().map(|part| part as u32);
        self.texel(x, y)
    }

    /// Nothing, beyond the edge.
    pub fn texel(&self, x: u32, y: u32) -> Vec4 {
        self.0.get_pixel_checked(x, y).map_or(Vec4::ZERO, |texel| texel.0.into())
    }

    fn texels(&self) -> impl Iterator<Item = (Vec2, Vec4)> {
        self.0.enumerate_pixels().map(|(x, y, texel)| (place(x, y, self.side()), texel.0.into()))
    }

    pub fn map(&self, change: impl Fn(Vec4) -> Vec4) -> Self {
        Self::from_fn(self.side(), |place| change(self.at(place)))
    }

    pub fn resized(&self, side: u32) -> Self {
        Self(imageops::resize(&self.0, side, side, imageops::Triangle))
    }

    /// The smallest central square that has all that can be seen, and its share of the side. The
    /// GPU spends as long on a hole as on any other texel.
    pub fn trimmed(&self, strength: impl Fn(Vec4) -> f32) -> (Self, f32) {
        let peak = self.texels().map(|(_, texel)| strength(texel)).fold(0.0, f32::max);
        let seen = self.texels().filter(|&(_, texel)| strength(texel) >= peak * FAINTEST);
        let reach = seen.map(|(place, _)| place.abs().max_element()).fold(0.0, f32::max);
        let margin = ((0.5 - reach) * self.side() as f32) as u32;
        let side = (self.side() - 2 * margin).max(1);
        let middle = Rgba32FImage::from_fn(side, side, |x, y| {
            Rgba(self.texel(x + margin, y + margin).into())
        });
        (Self(middle), side as f32 / self.side() as f32)
    }

    /// Its color where it is not transparent.
    pub fn mean_color(&self) -> Vec3 {
        let sum: Vec4 = self.texels().map(|(_, texel)| texel).sum();
        sum.truncate() / sum.w.max(f32::EPSILON)
    }

    /// All the light that it gives once multiplied by `boost`, with no texel brighter than white.
    pub fn light(&self, boost: f32) -> f32 {
        let light = |(_, texel): (_, Vec4)| (texel.truncate().max_element() * boost).min(1.0);
        self.texels().map(light).sum::<f32>().max(f32::EPSILON)
    }

    /// The mean alpha of what it covers: 1 for a cut-out, and a half for a soft spot.
    pub fn solidity(&self) -> f32 {
        let sum = |power| self.texels().map(|(_, texel)| texel.w.powi(power)).sum::<f32>();
        sum(2) / sum(1).max(f32::EPSILON)
    }

    /// Whether it looks the same at any angle.
    pub fn is_round(&self) -> bool {
        let smooth = self.resized(32);
        let total: f32 = smooth.texels().map(|(_, texel)| texel.truncate().element_sum()).sum();
        [0.7, 1.9].map(Vec2::from_angle).into_iter().all(|turn| {
            let difference = |(place, texel): (Vec2, Vec4)| {
                let turned = turn.rotate(place);
                let other = if turned.length() < 0.5 { smooth.at(turned) } else { Vec4::ZERO };
                (texel - other).truncate().abs().element_sum()
            };
            smooth.texels().map(difference).sum::<f32>() <= 0.11 * total
        })
    }
}

/// The middle of a texel, from -0.5 to 0.5.
fn place(x: u32, y: u32, side: u32) -> Vec2 {
    (Vec2::new(x as f32, y as f32) + 0.5) / side as f32 - 0.5
}
