//! Projecting a game's own points.

use super::{Camera, View, canvas};
use crate::{
    gte::Gte,
    kernel::data::{BIAS, Canvas, SCREEN_LIMIT, WORLD, draw_flags::BLIND},
    math::{Raw, Vector},
};

/// Projects a game's own points just as particles are, for a game that has no 3D code of its own.
pub struct Projector<'p>(&'p Canvas, Option<&'p Gte<'p>>);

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
        let canvas = &mut canvas::blank();
        canvas::focus::<3>(canvas, &self.common.sight, slots, canvas::FINEST);
        canvas::with_gte::<3, R>(canvas, &self.common.sight, |canvas, gte| {
            work(&Projector(canvas, gte.map(Gte::widen)))
        })
    }
}

impl Projector<'_> {
    /// Where `point` is, unless it is too near, too far or beyond the GPU's coordinates.
    pub fn project(&self, point: Vector) -> Option<ScreenPoint> {
        let Canvas { shift, depths: [near, count], flags, .. } = *self.0;
        let shifted = Raw::of(point).clamp_to_world().map(|part| part + WORLD) + Raw(shift);
        let input = shifted.map(|part| (part as u32).wrapping_shr(shift[0] as u32) as i32);
        if input.spread() >= 2 * BIAS as u32 || flags & BLIND != 0 {
            return None;
        }
        let point = self.1?.project(input.0.map(|part| part as i16));
        let is_reachable =
            [point.x, point.y].iter().all(|part| i32::from(*part).abs() <= SCREEN_LIMIT);
        let slot = u32::from(point.z).wrapping_shr(shift[1] as u32) as usize;
        (is_reachable && u32::from(point.z).wrapping_sub(near) < count).then_some(ScreenPoint {
            x: point.x,
            y: point.y,
            slot,
        })
    }
}

impl core::fmt::Debug for Projector<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Projector").finish_non_exhaustive()
    }
}
