//! Finding the streams that are wholly out of sight.

use super::camera::Camera;
use super::projection::{BIAS, Bounds, Lens};
use crate::{gte::Gte, math::Raw};

impl Lens<'_> {
    /// Works out what only [`hides`](Self::hides) needs, once the lens is focused.
    #[inline(always)]
    pub(super) fn prepare_to_hide(&mut self, camera: &Camera) {
        let rows = camera.rotation.0.map(|row| Raw(row.map(i32::from)).length_at_most());
        self.stretch = (rows[0].max(rows[1]).max(rows[2]) >> 8) as i32 + 1;
        let ([x, y], Bounds { least, most }) =
            (self.framing.center.map(|part| part >> 16), self.bounds);
        self.rooms = [x - least[0], most[0] - x, y - least[1], most[1] - y]
            .map(|room| room.clamp(0, 1 << 14));
    }

    /// Whether nothing can be seen that is within `reach` whole units and then `margin` pixels of a shifted
    /// position.
    #[inline(always)]
    pub fn hides<const D: usize>(
        &self,
        gte: Option<&Gte<'_>>,
        shifted: Raw<D>,
        reach: u32,
        margin: i32,
    ) -> bool {
        let Some(gte) = gte.filter(|_| D == 3) else {
            let (least, most) = (self.bounds.least, self.bounds.most);
            let (margin, pixel) = (margin + reach as i32, shifted.map(|part| part >> 16));
            let is_beyond = |axis| {
                pixel.get(axis) + margin < least[axis] || pixel.get(axis) - margin > most[axis]
            };
            return is_beyond(0) || is_beyond(1);
        };
        let depth = &self.depth;
        let reach = (reach << (16 - depth.input_shift)) as i32;
        let input = shifted.map(|part| part >> depth.input_shift);
        if (input.get(0) | input.get(1) | input.get(2)) as u32 >= 2 * BIAS as u32 {
            let offset = shifted
                .map(|part| part.wrapping_sub(BIAS << depth.input_shift) >> depth.input_shift);
            return offset.0.iter().any(|part| part.abs() - reach > BIAS);
        }
        let [x, y, z] = gte.to_view(input.resize().0.map(|part| part as i16));
        let radius = ((reach * self.stretch) >> 4) + 2;
        if z + radius < depth.near {
            return true;
        }
        let gaps = [x.abs() - radius, y.abs() - radius];
        z - radius > depth.far
            || (gaps[0].max(gaps[1]) > 0 && self.is_beside([x, y], gaps, z + radius, margin))
    }

    /// Whether what is at least `gaps` from the view's axis, on the side of `place`, is out of the picture.
    #[inline(always)]
    fn is_beside(&self, place: [i32; 2], gaps: [i32; 2], farthest: i32, margin: i32) -> bool {
        // Only the axis with the greater gap is tried, which is nearly always the one.
        let axis = usize::from(gaps[1] > gaps[0]);
        let room = self.rooms[2 * axis + usize::from(place[axis] >= 0)] + margin;
        gaps[axis].min(1 << 18) * self.depth.focal > room * farthest.min(1 << 15)
    }
}
