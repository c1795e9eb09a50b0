//! A view made ready for one draw: from the world to pixels and depth slots.
//!
//! The GTE takes 16-bit inputs, so positions are taken relative to the camera and scaled so that the
//! farthest corner of the view just fits in ±2^14. They go in with 2^14 added, which lets one test of
//! their high bits find those that do not fit, and the translation takes it off again.

use super::{Camera, Projection, View, Viewport, view::Common};
use crate::{
    gpu::{Blend, Texture},
    gte::{Framing, Gte, Transform},
    math::{Raw, Vector, scalar::ONE},
};

/// What is added to each input, and so half their range.
pub const BIAS: i32 = 1 << 14;
/// Beyond this the GTE saturates, and the GPU wraps.
const SCREEN_LIMIT: i32 = 1022;

/// A range of pixels, both ends included.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    pub least: [i32; 2],
    pub most: [i32; 2],
}

impl Bounds {
    pub const REACHABLE: Self = Self { least: [-SCREEN_LIMIT; 2], most: [SCREEN_LIMIT; 2] };

    /// Wider by `before` at the left and top, and by `after` at the right and bottom.
    #[inline(always)]
    pub fn widened(self, before: i32, after: i32) -> Self {
        let (least, most) = (self.least, self.most);
        Self {
            least: [(least[0] - before).max(-SCREEN_LIMIT), (least[1] - before).max(-SCREEN_LIMIT)],
            most: [(most[0] + after).min(SCREEN_LIMIT), (most[1] + after).min(SCREEN_LIMIT)],
        }
    }

    /// Whether nothing that is centered where coordinates end can reach into it.
    #[inline(always)]
    pub fn is_central(&self) -> bool {
        self.least[0].min(self.least[1]) > 256 - SCREEN_LIMIT
            && self.most[0].max(self.most[1]) < SCREEN_LIMIT - 256
    }

    /// A bit for each side that the point is beyond.
    #[inline(always)]
    pub fn sides(&self, x: i32, y: i32) -> u32 {
        let beyond = |a: i32, b: i32| (a - b) as u32 >> 31;
        beyond(x, self.least[0])
            | beyond(self.most[0], x) << 1
            | beyond(y, self.least[1]) << 2
            | beyond(self.most[1], y) << 3
    }
}

pub struct Lens<'l> {
    pub view: &'l Common<'l>,
    pub bounds: Bounds,
    /// Where the view's origin is in the world, and how many pixels that is from the GPU's.
    from: Raw<3>,
    pixels: [i32; 2],
    /// [`shift`](Self::shift) for the world's own origin.
    pub world_shift: Option<Raw<3>>,
    /// The share of a tick to go back by, with 30 fractional bits.
    pub back: i32,
    /// The part of a mode command that is the same for all.
    pub mode_flags: u32,
    /// In 2D, the view's slot.
    pub slot: i32,
    pub depth: Depth,
    pub framing: Framing,
    /// At least the length of the rotation's longest row, in 16ths.
    pub stretch: i32,
    /// The pixels from the center to the viewport's left, right, top and bottom, held to 0 to 16,384.
    pub rooms: [i32; 4],
}

/// Depths are in the GTE's scaled units.
#[derive(Clone, Copy, Debug, Default)]
pub struct Depth {
    /// From 16 fractional bits to those units.
    pub input_shift: u32,
    /// From those units to slots.
    pub slot_shift: u32,
    pub focal: i32,
    pub near: i32,
    pub far: i32,
    pub fade_from: i32,
}

impl<'l> Lens<'l> {
    /// A lens that knows its viewport, and nothing yet of its projection.
    #[inline(always)]
    pub fn of_screen(common: &'l Common<'l>) -> Self {
        let Viewport { corner: (left, top), size: (width, height) } = common.viewport;
        let (left, top, width, height) =
            (i32::from(left), i32::from(top), i32::from(width), i32::from(height));
        Lens {
            view: common,
            bounds: Bounds { least: [left, top], most: [left + width - 1, top + height - 1] },
            from: Raw::ZERO,
            pixels: [0; 2],
            world_shift: None,
            back: (ONE - common.fraction.to_bits().clamp(0, ONE)) << 14,
            mode_flags: common.mode.with(Texture::default(), Blend::Opaque).word(),
            slot: 0,
            depth: Depth::default(),
            framing: Framing::default(),
            stretch: 0,
            rooms: [0; 4],
        }
    }

    /// The viewport's top left, shaken.
    #[inline(always)]
    pub fn corner(&self) -> [i32; 2] {
        let ([left, top], (x, y)) = (self.bounds.least, self.view.shake);
        [left + i32::from(x), top + i32::from(y)]
    }

    /// Sets the depths for `camera`, in units with at most `finest` fractional bits, and returns what the
    /// GTE needs.
    #[inline(always)]
    pub fn focus(&mut self, camera: &Camera, slots: usize, finest: u32) -> Transform {
        let (Common { viewport, center, shake, .. }, [left, top]) = (self.view, self.bounds.least);
        let middle = (left + i32::from(viewport.size.0 / 2), top + i32::from(viewport.size.1 / 2));
        let (x, y) = center.map_or(middle, |(x, y)| (x.into(), y.into()));
        let center =
            [x + i32::from(shake.0), y + i32::from(shake.1)].map(|it| it.clamp(-4096, 4096));
        let transform;
        (self.depth, transform) = perspective(camera, &self.bounds, center, slots, finest);
        transform
    }

    /// Runs `work` with the lens for `view` and a table of `slots`, and in 3D with the GTE.
    #[inline(always)]
    pub fn with<const D: usize, R>(
        view: &View<'_, impl Projection<D>>,
        slots: usize,
        work: impl FnOnce(&Lens<'_>, Option<&Gte<'_>>) -> R,
    ) -> R {
        let mut lens = Lens::of_screen(&view.common);
        match view.projection.split() {
            Err((scroll, slot)) => {
                (lens.from, lens.slot, lens.pixels) = (Raw::of(scroll), slot.into(), lens.corner());
                lens.world_shift = lens.shift(Raw::<D>::ZERO).map(Raw::resize);
                work(&lens, None)
            }
            Ok(camera) => {
                let transform = lens.focus(camera, slots, 6);
                (lens.from, lens.framing) = (Raw::of(camera.position), transform.framing);
                lens.world_shift = lens.shift(Raw::<D>::ZERO).map(Raw::resize);
                lens.prepare_to_hide(camera);
                Gte::lend(
                    &transform,
                    #[inline(always)]
                    |gte| work(&lens, Some(gte)),
                )
            }
        }
    }

    /// What to add to positions that count from `origin` before [`project`](Self::project), or `None` if
    /// all of them are out of sight. Within this limit no sum can wrap round into view.
    #[inline(always)]
    pub fn shift<const D: usize>(&self, origin: Raw<D>) -> Option<Raw<D>> {
        let (offset, from, pixels) = (
            Raw::<D>::of(self.view.offset),
            self.from.resize::<D>(),
            Raw(self.pixels).resize::<D>(),
        );
        // The sum may not fit 32 bits, so its whole part is tested apart.
        let whole = |vector: Raw<D>| vector.map(|part| part >> 16);
        let fits = (whole(origin) + whole(offset) - whole(from) + pixels)
            .map(|part| i32::from(part.unsigned_abs() >= 32_000))
            .is_zero();
        let bias = if D == 2 { 0 } else { BIAS << self.depth.input_shift };
        fits.then(|| origin + offset - from + pixels.map(|part| (part << 16).wrapping_add(bias)))
    }

    /// Where a shifted position is on the screen, unless it is out of the range of depths.
    #[inline(always)]
    fn project(&self, gte: &Gte<'_>, shifted: Raw<3>) -> Option<Point> {
        let input = shifted.map(|part| (part as u32 >> self.depth.input_shift) as i32);
        if input.get(0) | input.get(1) | input.get(2) >= 2 * BIAS {
            return None;
        }
        let point = gte.project([input.get(0) as i16, input.get(1) as i16, input.get(2) as i16]);
        let z = i32::from(point.z);
        (z >= self.depth.near && z <= self.depth.far).then_some(Point {
            x: point.x.into(),
            y: point.y.into(),
            z,
        })
    }
}

/// A projected position.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

#[inline(always)]
fn perspective(
    camera: &Camera,
    bounds: &Bounds,
    center: [i32; 2],
    slots: usize,
    finest: u32,
) -> (Depth, Transform) {
    let focal = i32::from(camera.focal).clamp(1, 4096);
    let far = (camera.far.to_bits() >> 16).clamp(1, 32_767);
    // At least the distance to the view's farthest corner over its depth, in 16ths.
    let [a, b] = [0, 1].map(|axis| {
        (center[axis] - bounds.least[axis]).abs().max((bounds.most[axis] - center[axis]).abs())
    });
    let side = a.max(b) + a.min(b) / 2;
    let stretch = 16 * (side.max(focal) + side.min(focal) * 7 / 16) / focal + 1;
    let (reach, mut fine) = (far.saturating_mul(stretch) / 16, 0);
    while fine < finest && reach <= BIAS >> (fine + 1) {
        fine += 1;
    }

    let (input_shift, slots) = (16 - fine, slots as i32);
    let mut slot_shift = camera.depth_shift.map_or(0, |bits| u32::from(bits).min(15));
    while camera.depth_shift.is_none() && far >> slot_shift >= slots.max(1) {
        slot_shift += 1;
    }
    let scaled = |depth: crate::math::Fx| depth.to_bits().max(0) >> input_shift;
    let far = scaled(camera.far);
    let depth = Depth {
        input_shift,
        slot_shift: slot_shift + fine,
        focal,
        // Any nearer, and the divide saturates.
        near: scaled(camera.near).max(focal / 2 + 1),
        far,
        fade_from: camera.fade_from.map_or(far, scaled).min(far),
    };
    let translation = Raw::<3>::from_fn(|row| {
        let [a, b, c] = camera.rotation.0[row].map(i32::from);
        (Raw::<3>::of(camera.residual).get(row) >> input_shift) - (a + b + c) * (BIAS >> 12)
    });
    // Sizes round up, by taking one off here and adding a pixel later. Half a pixel more makes the GTE round to the nearest.
    let center = center.map(|pixel| (pixel << 16) + 0x8000);
    let framing = Framing { translation: translation.0, center, size_factor: 0, size_offset: -1 };
    (depth, Transform { rotation: camera.rotation, focal: focal as u16, framing })
}

/// Projects a game's own points just as particles are, for a game that has no 3D code of its own.
pub struct Projector<'p>(&'p Lens<'p>, Option<&'p Gte<'p>>);

/// Where a point is on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct ScreenPoint {
    /// In pixels.
    pub x: i16,
    /// In pixels.
    pub y: i16,
    /// The depth slot of a particle there with no bias.
    pub slot: usize,
}

impl View<'_, Camera> {
    /// Runs `work` with a projector for this view and a table of `slots`. On the console that borrows the
    /// GTE, and then puts it back as it was.
    pub fn with_projector<R>(&self, slots: usize, work: impl FnOnce(&Projector<'_>) -> R) -> R {
        Lens::with(self, slots, |lens, gte| work(&Projector(lens, gte)))
    }
}

impl Projector<'_> {
    /// Where `point` is, unless it is too near, too far or beyond the GPU's coordinates.
    pub fn project(&self, point: Vector) -> Option<ScreenPoint> {
        let Point { x, y, z, .. } =
            self.0.project(self.1?, Raw::of(point).clamp_to_world() + self.0.world_shift?)?;
        let slot = (z >> self.0.depth.slot_shift) as usize;
        (Bounds::REACHABLE.sides(x, y) == 0).then_some(ScreenPoint {
            x: x as i16,
            y: y as i16,
            slot,
        })
    }
}

impl core::fmt::Debug for Projector<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Projector").finish_non_exhaustive()
    }
}
