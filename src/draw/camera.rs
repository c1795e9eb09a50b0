//! Where a 3D view is seen from.

use crate::{
    gpu::command::xy,
    kernel::data::{Sight, Words},
    macros::setters,
    math::{Angle, Fx, Raw, Rotation, Vector, fx, scalar},
};

/// A perspective camera. It looks along its own z, with y down.
///
/// ```
/// use psx_particles::{Camera, Vector, View, vector};
///
/// let view = View::through(Camera::look_at(vector!(0, 0, -512), Vector::ZERO));
/// let point = view.with_projector(256, |projector| projector.project(vector!(100, -50, 0))).unwrap();
/// assert_eq!((point.x, point.y), (160 + 50, 120 - 25));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[repr(C)] // That aligns the rotation, which is then copied in words.
pub struct Camera {
    /// From the world's axes to the camera's.
    pub rotation: Rotation,
    /// Where it is, in units.
    pub position: Vector,
    /// What a game's matrix adds after the rotation that `position` does not account for.
    pub(crate) residual: Vector,
    /// The distance in units at which a unit is a pixel: the GTE's H. It is 256 unless set.
    pub focal: u16,
    /// Nothing nearer is drawn. The GTE's divide sets a limit of its own, which rises with `far`:
    /// at the default field of view, between `focal * far / 23,000` and twice that.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub near: Fx,
    /// Nothing farther is drawn. It is 2,000 unless set. The less it is, the finer positions are. Nothing
    /// over 16,384 units away along any axis is drawn, whatever it is.
    #[cfg_attr(feature = "defmt", defmt(Display2Format))]
    pub far: Fx,
    /// The depth from which colors fade, to black at `far`.
    #[cfg_attr(feature = "defmt", defmt(Debug2Format))]
    pub fade_from: Option<Fx>,
    /// A particle's slot is its depth in units shifted right by this, as a game's own polygons usually
    /// are. Unless it is set, it is the least that fits `far` in the table.
    pub depth_shift: Option<u8>,
}

impl Camera {
    pub(crate) const fn with(rotation: Rotation, position: Vector) -> Self {
        let (residual, near, far) = (Vector::ZERO, Fx::ZERO, fx!(2000));
        Self {
            rotation,
            position,
            residual,
            focal: 256,
            near,
            far,
            fade_from: None,
            depth_shift: None,
        }
    }

    /// At `position`, turned right by `yaw`, then down by `pitch`, then clockwise by `roll`. With all
    /// three zero it looks along z.
    pub const fn new(position: Vector, yaw: Angle, pitch: Angle, roll: Angle) -> Self {
        let (yaw, roll) = (Rotation::about_y(yaw).inverse(), Rotation::about_z(roll).inverse());
        Self::with(yaw.then(Rotation::about_x(pitch)).then(roll), position)
    }

    /// At `position` and level, with `target` in the middle of the picture.
    pub fn look_at(position: Vector, target: Vector) -> Self {
        let or = |vector: Raw<3>, axis| {
            if vector.is_zero() { Raw::along(axis, scalar::ONE) } else { vector.polar().1 }
        };
        let ahead = or(Raw::of(target - position), 2);
        let right = or(Raw([ahead.get(2), 0, -ahead.get(0)]), 0);
        let rows = [right, ahead.cross(right), ahead]
            .map(|row| row.0.map(|part| ((part + 8) >> 4) as i16));
        Self::with(Rotation(rows), position)
    }

    /// From the game's own world-to-view matrix, an SDK's `MATRIX`: a point is rotated, and then moved by
    /// `translation` in whole units. Rows may be scaled, as for an aspect ratio.
    pub fn from_matrix(rotation: Rotation, translation: [i32; 3]) -> Self {
        let translation = Raw(translation.map(|part| part.clamp(-0x7FFF, 0x7FFF) << 16));
        // Any point near the eye will do, since the residual makes up the difference exactly.
        let eye = (0..3).fold(Vector::ZERO, |eye, index| {
            let mut row = rotation.row(index);
            if square(&rotation.0[index]).abs_diff(1 << 24) > 1 << 14 {
                row = row.scale(((1 << 28) / (row.dot(row) >> 4).max(1)).min(1 << 24));
            }
            eye - row.vector() * Fx::from_bits(translation.get(index))
        });
        Self { residual: rotation.apply(eye) + translation.vector(), ..Self::with(rotation, eye) }
    }

    /// One that gives the same picture, but whose depths are longer by up to two, so that a shift takes them to those slots.
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub(super) fn with_slots_per_unit(mut self, slots_per_unit: Fx) -> Self {
        let share = slots_per_unit.to_bits().clamp(4, scalar::ONE);
        let shift = scalar::leading_zeros(share as u32) - 15;
        let stretch = share << shift;
        // H is a whole number, so the other two rows make up for its rounding.
        let exact = i32::from(self.focal.clamp(1, 2048)) * stretch;
        let focal = (exact + scalar::ONE / 2) >> 16;
        let across = scalar::divide(exact, focal as u32);
        let residual = [&mut self.residual.x, &mut self.residual.y, &mut self.residual.z];
        for ((row, part), factor) in
            self.rotation.0.iter_mut().zip(residual).zip([across, across, stretch])
        {
            *row = row.map(|cell| scalar::mul(cell.into(), factor).clamp(-0x7FFF, 0x7FFF) as i16);
            *part = Fx::from_bits(scalar::mul_saturating(part.to_bits(), factor));
        }
        let longer = |depth: Fx| Fx::from_bits(scalar::mul_saturating(depth.to_bits(), stretch));
        (self.near, self.far, self.fade_from) =
            (longer(self.near), longer(self.far), self.fade_from.map(longer));
        self.focal(focal as u16).depth_shift(shift as u8)
    }

    /// The fields of a view that it fills in.
    #[inline(always)]
    pub(crate) const fn sight(&self) -> Sight {
        let [[a, b, c], [d, e, f], [g, h, i]] = self.rotation.0;
        Sight {
            eye: self.position.bits(),
            slot: if let Some(bits) = self.depth_shift { held(bits as i32, 0, 15) } else { -1 },
            rotation: [xy((a, b)), xy((c, d)), xy((e, f)), xy((g, h)), xy((i, 0))],
            residual: self.residual.bits(),
            focal: held(self.focal as i32, 1, 4096),
            near: held(self.near.to_bits(), 0, i32::MAX),
            far: held(self.far.to_bits(), 0, i32::MAX),
            fade_from: if let Some(depth) = self.fade_from {
                held(depth.to_bits(), 0, i32::MAX)
            } else {
                i32::MAX
            },
            ..Sight::ZERO
        }
    }

    setters! {
        focal(distance: u16) = distance;
        near(depth: Fx) = depth;
        far(depth: Fx) = depth;
        fade_from(depth: Fx) = Some(depth);
        depth_shift(bits: u8) = Some(bits);
    }
}

/// The square of a row's length, with 24 fractional bits.
#[inline(never)]
pub(super) fn square(&[x, y, z]: &[i16; 3]) -> u32 {
    [x, y, z].map(|cell| i32::from(cell).pow(2) as u32).iter().sum()
}

/// `clamp`, for a `const fn`.
#[inline(always)]
pub(super) const fn held(value: i32, least: i32, most: i32) -> i32 {
    if value < least {
        least
    } else if value > most {
        most
    } else {
        value
    }
}
