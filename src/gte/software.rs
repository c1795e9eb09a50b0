//! RTPS in plain Rust.

use super::{Projected, Transform};

/// The table that the GTE starts its divide from.
const fn seed(index: u32) -> u32 {
    (0x4_0000 / (index + 0x100)).div_ceil(2).saturating_sub(0x101)
}

/// `focal / z` with 16 fractional bits, by the GTE's one Newton step. It saturates just under 2.
fn divide(focal: u16, z: u16) -> i64 {
    if u32::from(focal) >= 2 * u32::from(z) {
        return 0x1_FFFF;
    }
    let shift = z.leading_zeros();
    let (numerator, denominator) = (i64::from(focal) << shift, u32::from(z) << shift);
    let guess = seed((denominator - 0x7FC0) >> 7) + 0x101;
    let error = (0x200_0080 - denominator * guess) >> 8;
    let reciprocal = (0x80 + error * guess) >> 8;
    ((numerator * i64::from(reciprocal) + 0x8000) >> 16).min(0x1_FFFF)
}

/// MVMVA: a point, rotated and then moved.
pub fn to_view(transform: &Transform, point: [i16; 3]) -> [i32; 3] {
    [0, 1, 2].map(|row| {
        let cells = transform.rotation.0[row].into_iter().zip(point);
        let products = cells.map(|(a, b)| i64::from(i32::from(a) * i32::from(b)));
        let sum = (i64::from(transform.framing.translation[row]) << 12) + products.sum::<i64>();
        // The accumulator has 44 bits, so the result wraps at 32.
        (sum >> 12) as i32
    })
}

/// MVMVA: a direction, rotated. Each part saturates at 16 bits.
#[cfg(not(target_os = "psx"))]
pub fn rotate(&rotation: &crate::math::Rotation, direction: [i16; 3]) -> [i32; 3] {
    to_view(&Transform { rotation, ..Transform::default() }, direction)
        .map(|part| part.clamp(-0x8000, 0x7FFF))
}

/// The GTE's perspective transform of one point.
pub fn rtps(transform: &Transform, point: [i16; 3]) -> Projected {
    let (framing, [x, y, z]) = (&transform.framing, to_view(transform, point));
    let z = z.clamp(0, 0xFFFF) as u16;
    let scale = divide(transform.focal, z);
    let screen = |view: i32, center: i32| {
        let view = i64::from(view.clamp(-0x8000, 0x7FFF));
        ((scale * view + i64::from(center)) >> 16).clamp(-0x400, 0x3FF) as i16
    };
    let size = (scale * i64::from(framing.size_factor) + i64::from(framing.size_offset)) as i32;
    Projected { x: screen(x, framing.center[0]), y: screen(y, framing.center[1]), z, size }
}

/// What stands in for the coprocessor on other machines.
#[cfg(not(target_os = "psx"))]
#[derive(Debug)]
pub struct Gte<'t>(core::cell::Cell<Transform>, &'t Transform, core::cell::Cell<Transform>);

#[cfg(not(target_os = "psx"))]
impl<'t> Gte<'t> {
    /// Loads `transform`, and runs `work`.
    pub fn lend<R>(transform: &'t Transform, work: impl FnOnce(&Self) -> R) -> R {
        work(&Self((*transform).into(), transform, Default::default()))
    }

    /// [`lend`](Self::lend), for `work` that needs only [`to_view`](Self::to_view).
    pub(crate) fn lend_to_view<R>(
        transform: &'t Transform,
        work: impl FnOnce(&mut Self) -> R,
    ) -> R {
        let framing =
            super::Framing { translation: transform.framing.translation, ..Default::default() };
        let part = Transform { rotation: transform.rotation, focal: 0, framing };
        work(&mut Self(part.into(), transform, Default::default()))
    }

    /// Borrows the rest of it.
    pub(crate) fn widen(&mut self) -> &Self {
        self.load();
        self
    }

    /// Stands for the game's state being put back.
    pub fn give_back(&self) {
        self.0.take();
    }

    /// Loads the transform that it was lent with.
    pub fn load(&self) {
        self.0.set(*self.1);
    }

    /// Changes the registers in `framing`.
    pub fn frame(&self, framing: &super::Framing) {
        self.0.set(Transform { framing: *framing, ..self.0.get() });
    }

    /// Changes the rotation.
    pub fn turn(&self, rotation: &crate::math::Rotation) {
        self.0.set(Transform { rotation: *rotation, ..self.0.get() });
    }

    /// Changes DQA.
    pub fn set_size_factor(&self, size_factor: i16) {
        self.frame(&super::Framing { size_factor, ..self.0.get().framing });
    }

    pub(crate) fn view(&self) -> &Transform {
        self.1
    }

    pub(crate) fn keep_view(&self) {
        self.2.set(*self.1);
    }

    /// The light matrix and BK.
    pub(crate) fn kept(&self) -> Transform {
        self.2.get()
    }

    pub(crate) fn shift(&self, translation: [i32; 3]) {
        self.frame(&super::Framing { translation, ..self.0.get().framing });
    }

    pub(crate) fn rotate(&self, direction: [u32; 2]) -> [u32; 2] {
        super::Axes::packed(rotate(&self.0.get().rotation, super::Axes::unpacked(direction)))
    }

    /// Its control registers.
    pub fn transform(&self) -> Transform {
        self.0.get()
    }

    /// A point in the camera's space.
    pub fn to_view(&self, point: [i16; 3]) -> [i32; 3] {
        to_view(&self.0.get(), point)
    }

    /// RTPS.
    pub fn project(&self, point: [i16; 3]) -> Projected {
        rtps(&self.0.get(), point)
    }
}
