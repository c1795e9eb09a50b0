//! Setting brightness by eye: the source and the import are both painted, small, and compared.
//!
//! No formula would do. Half as many particles need twice the light where they pile up, no more where
//! each is seen alone, and far less where they used to hide one another.

use super::{
    Appearance, Brightness,
    shading::{KEYS, Shading},
};
use crate::import::{
    crowd::{Crowd, Member},
    numbers::{SCREEN, scattered},
};
use glam::{FloatExt, Vec2, Vec3, Vec4};

/// About how many cells the source's particles touch in one picture, which bounds the work.
const CELLS_TOUCHED: f32 = 150_000.0;
/// The GPU rounds each particle's light down to five bits.
const ROUNDING_LOSS: f32 = 0.5 / 31.0;
/// A burnt-out source cannot be matched, and more gain than this would only wash out its colors.
const MOST_LIGHT: f32 = 4.0;
/// The most that a particle is raised to if it is seen alone. A brighter one shows as a disc that
/// flashes on and off, however bright the crowd that it stands for was.
const LONE_LIGHT: f32 = 0.4;
/// This many layers are a pile.
const PILE: f32 = 3.0;

/// What the pictures of the source show.
struct Source {
    glare: f32,
    /// How much of its light shows at each key of life.
    unhidden: [f32; KEYS],
    /// How many particles deep it is, where there is one.
    layers: f32,
}

/// The sums over the particles at one place.
#[derive(Clone, Copy, Default)]
struct Cell {
    light: Vec3,
    layers: f32,
    cover: f32,
    /// The negative logarithm of how much shows through them all.
    depth: f32,
}

impl Cell {
    /// The share of `light` that is seen. The editors keep particles in no lasting order, so each
    /// hides the others alike.
    fn showing(&self) -> f32 {
        if self.cover > 1e-4 { -(-self.depth).exp_m1() / self.cover } else { 1.0 }
    }
}

pub struct Exposure<'a> {
    appearance: &'a Appearance,
    crowd: &'a Crowd,
    /// The top left of the pictures and the side of a cell, in the editor's pixels.
    corner: Vec2,
    cell: f32,
    columns: usize,
    rows: usize,
}

impl<'a> Exposure<'a> {
    /// For a screen about `center`, at `scale`.
    pub fn new(appearance: &'a Appearance, crowd: &'a Crowd, center: Vec2, scale: f32) -> Self {
        let view = SCREEN / scale;
        let area = |moment: &Vec<Member>| -> f32 {
            moment.iter().map(|member| appearance.side(member.life).min(view.x).powi(2)).sum()
        };
        let most = crowd.moments.iter().map(area).fold(0.0, f32::max);
        let cell = (most / CELLS_TOUCHED).sqrt().max(2.0 / scale);
        let [columns, rows] = (view / cell).ceil().to_array().map(|cells| cells as usize);
        Self { appearance, crowd, corner: center - view / 2.0, cell, columns, rows }
    }

    /// The brightness at which `share` of the source's particles, `growth` times as wide, look most
    /// like all of them.
    pub fn brightness(&self, share: f32, growth: f32) -> Brightness {
        if !self.appearance.ink.is_soft() {
            return Brightness::PLAIN;
        }
        let Source { glare: wanted, unhidden, layers } = self.paint_source();
        if wanted == 0.0 {
            return Brightness::PLAIN;
        }
        if !self.appearance.ink.sums() {
            // Each stands for some of the layers that were cut. For all of them it would show as a slab.
            let gain = (1.0 / (share * growth.powi(2))).min(layers).sqrt().clamp(1.0, 2.0);
            return Brightness { gain: if gain < 1.15 { 1.0 } else { gain }, ..Brightness::PLAIN };
        }
        let piling = ((layers - 1.0) * share * growth.powi(2) / PILE).clamp(0.0, 1.0);
        let with = |gain| Brightness { gain, falls_short: false, unhidden, piling };
        let light =
            |key: usize| self.appearance.ink.light(key as f32 / (KEYS - 1) as f32) * unhidden[key];
        let peak = (0..KEYS).map(light).fold(Vec3::ZERO, Vec3::max).max_element();
        let most = (LONE_LIGHT.lerp(MOST_LIGHT, piling.powi(3)) / peak).clamp(1.0, 3.0 / share);
        let (mut low, mut high) = (0.5f32, most);
        for _ in 0..7 {
            let gain = (low * high).sqrt();
            if self.paint_import(&with(gain), share, growth) < wanted {
                low = gain;
            } else {
                high = gain;
            }
        }
        let gain = if (0.9..1.15).contains(&high) { 1.0 } else { low };
        let falls_short =
            piling > 0.0 && self.paint_import(&with(gain), share, growth) < wanted / 8.0;
        Brightness { falls_short, ..with(gain) }
    }

    fn paint_source(&self) -> Source {
        let (ink, weight) = (&self.appearance.ink, self.crowd.weight);
        let (mut total, mut layers, mut shown, mut sent) = (0.0, 0.0, [0.0; KEYS], [0.0; KEYS]);
        for moment in &self.crowd.moments {
            let mut cells = vec![Cell::default(); self.columns * self.rows];
            for (index, member) in moment.iter().enumerate() {
                let (light, cover) = (ink.light(member.life), ink.cover(member.life));
                self.stamp(index, member, 1.0, |at, texel| {
                    let cell = &mut cells[at];
                    cell.light += weight * light * texel.truncate();
                    cell.layers += weight * texel.w;
                    cell.cover += weight * cover * texel.w;
                    cell.depth -= weight * (-(cover * texel.w).min(0.99)).ln_1p();
                });
            }
            total += glare(cells.iter().map(|cell| cell.light * cell.showing()));
            for (index, member) in moment.iter().enumerate() {
                let key = (member.life * (KEYS - 1) as f32).round() as usize;
                self.stamp(index, member, 1.0, |at, texel| {
                    layers += texel.w * cells[at].layers;
                    shown[key] += texel.w * cells[at].showing();
                    sent[key] += texel.w;
                });
            }
        }
        let all = sent.iter().sum::<f32>().max(1e-6);
        let overall = shown.iter().sum::<f32>() / all;
        let unhidden = |key: usize| if sent[key] > 1.0 { shown[key] / sent[key] } else { overall };
        Source { glare: total, unhidden: std::array::from_fn(unhidden), layers: layers / all }
    }

    fn paint_import(&self, brightness: &Brightness, share: f32, growth: f32) -> f32 {
        let shading = Shading::new(self.appearance, brightness);
        let kept = share * self.crowd.weight;
        let picture = |(number, moment): (usize, &Vec<Member>)| {
            let mut cells = vec![Vec3::ZERO; self.columns * self.rows];
            let is_kept = |&(index, _): &(usize, _)| scattered(index + 97 * number)[0] < kept;
            for (index, member) in moment.iter().enumerate().filter(is_kept) {
                let tint = shading.tint(member.life) * self.appearance.variety.mean;
                self.stamp(index, member, growth, |cell, texel| {
                    let light = (texel.truncate() * shading.boost).min(Vec3::ONE) * tint;
                    cells[cell] += (light - ROUNDING_LOSS).max(Vec3::ZERO);
                });
            }
            glare(cells.into_iter())
        };
        self.crowd.moments.iter().enumerate().map(picture).sum()
    }

    /// Calls `touch` with each cell that a particle covers, and the texel there.
    fn stamp(
        &self,
        index: usize,
        member: &Member,
        growth: f32,
        mut touch: impl FnMut(usize, Vec4),
    ) {
        let Appearance { size, stamp, .. } = self.appearance;
        let side = growth * size.at(member.life) * size.variety.at(scattered(index)[1]) / self.cell;
        let center = (member.position - self.corner) / self.cell;
        let covered = |center: f32, cells: usize| {
            (center - side / 2.0).ceil() as usize..cells.min((center + side / 2.0).ceil() as usize)
        };
        for row in covered(center.y, self.rows) {
            for column in covered(center.x, self.columns) {
                let place = (Vec2::new(column as f32, row as f32) - center) / side;
                touch(row * self.columns + column, stamp.at(place));
            }
        }
    }
}

/// How bright a picture strikes the eye. The cube lets its bright parts decide, so that a few lone
/// sparks are not made to give the light of many.
fn glare(cells: impl Iterator<Item = Vec3>) -> f32 {
    cells.map(|light| light.min(Vec3::ONE).element_sum().powi(3)).sum()
}
