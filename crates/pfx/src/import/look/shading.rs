//! Brightness, as tints and a texture. No tint is brighter than white, so more light than that
//! has to come from the soft edge of the texture.

use super::Appearance;
use glam::Vec3;

/// The keys of color over life.
pub const KEYS: usize = 5;
/// Beyond this a soft texture begins to look like a flat disc.
const MOST_BOOST: f32 = 2.0;
const MOST_LAYERS: f32 = 3.0;

/// How brightly the particles that are left must be drawn.
#[derive(Clone, Copy, Debug)]
pub struct Brightness {
    pub gain: f32,
    /// Whether the whole is still far fainter than the source.
    pub falls_short: bool,
    /// At each key of life, the share of the source's light that other particles did not hide.
    pub(super) unhidden: [f32; KEYS],
    /// How much the particles that are left lie on one another, from 0 to 1.
    pub(super) piling: f32,
}

impl Brightness {
    pub const PLAIN: Self =
        Self { gain: 1.0, falls_short: false, unhidden: [1.0; KEYS], piling: 0.0 };
}

pub struct Shading {
    pub tints: [Vec3; KEYS],
    /// What the texture is multiplied by.
    pub boost: f32,
}

impl Shading {
    pub fn new(
        Appearance { ink, variety, stamp, .. }: &Appearance,
        brightness: &Brightness,
    ) -> Self {
        let wanted: [Vec3; KEYS] = std::array::from_fn(|key| {
            let life = key as f32 / (KEYS - 1) as f32;
            let gain = if ink.sums() {
                (brightness.gain * brightness.unhidden[key]).min(ink.most_gain(life))
            } else {
                1.0
            };
            ink.light(life) * gain / variety.mean
        });
        let peak = wanted.into_iter().fold(Vec3::ONE, Vec3::max).max_element();
        // Many layers of soft paint are solid nearly to their edge, which a sum of dim ones is not.
        let layers = KEYS as f32 / brightness.unhidden.iter().sum::<f32>();
        let boost = peak.min(MOST_BOOST).max(layers.min(MOST_LAYERS));
        // A little excess is not worth changing the texture for.
        let boost = if boost > 1.1 && ink.sums() { boost } else { 1.0 };
        let gained = stamp.light(boost) / stamp.light(1.0);
        let tint = |wanted: Vec3| {
            // Dimming all channels alike keeps the hue of a particle that is seen alone. Clipping each
            // lets a pile of them burn to white, as the source's did.
            let tint = wanted / gained;
            let excess = tint.max_element().max(1.0);
            (tint / excess.powf(1.0 - brightness.piling / 2.0)).min(Vec3::ONE)
        };
        Self { tints: wanted.map(tint), boost }
    }

    /// At `life`, from 0 to 1.
    pub fn tint(&self, life: f32) -> Vec3 {
        let place = life * (KEYS - 1) as f32;
        let key = (place as usize).min(KEYS - 2);
        self.tints[key].lerp(self.tints[key + 1], place - key as f32)
    }
}
