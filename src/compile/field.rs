//! Forces that differ from place to place, as their kernels take them.

use super::plan::Plan;
use crate::{
    effect::{Force, Form},
    kernel::data::{Field, LOG_BITS, Motion, WORLD, Words},
    math::{
        Fx, Raw, Vector,
        scalar::{self, ONE},
        tables::HALF_LOG,
    },
};

/// The log of a magnitude, which for zero is low enough to make nothing of anything.
#[inline(never)]
pub fn log(value: i32) -> i32 {
    if value == 0 {
        return -64 << LOG_BITS;
    }
    let zeros = scalar::leading_zeros(value.unsigned_abs());
    let fraction = HALF_LOG[(value.unsigned_abs() << zeros >> 22) as usize % 512];
    ((31 - zeros as i32) << LOG_BITS) + 2 * i32::from(fraction)
}

/// Sets a motion's gains, for forces that act over `1 / hz` seconds. An impulse has a `hz` of one.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn set_gains(motion: &mut Motion, plan: &Plan, tick_hz: u32, hz: u32) {
    let per_second = scalar::divide(plan.lightness << 10, hz);
    // A drag multiplies a step, and not the velocity that it stands for.
    motion.log_drag_gain = log(per_second) - (26 << LOG_BITS);
    motion.log_gain =
        log(scalar::mul(scalar::divide(per_second, tick_hz), plan.stretch)) - (26 << LOG_BITS);
}

/// `force`, with its places counted from the emitter if it `is_own`, and otherwise from the world's origin.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn prepare<const D: usize>(force: &Force<'_>, is_own: bool, hz: u32) -> Field {
    let mut field = Field { anchor: if is_own { 0 } else { 12 }, ..Field::ZERO };
    let none = Fx::ZERO;
    let (center, mut strengths, radius) = match *force {
        Force::Attractor { center, strength, radius }
        | Force::Explosion { center, strength, radius } => (center, [strength, none], radius),
        Force::Target { strength, radius } => {
            field.anchor = 24;
            (Vector::ZERO, [strength, none], radius)
        }
        Force::Vortex { center, strength, pull, radius, .. } => (center, [strength, pull], radius),
        Force::Dipole { center, strength, radius, .. } => (center, [strength, none], radius),
        Force::Buoyancy { surface, depth, lift, drag } => {
            field.extras[0] = depth.to_bits();
            (Vector::new(none, surface, none), [lift, drag], none)
        }
        Force::Turbulence { strength, size, speed } => {
            let frequency = scalar::quotient(1 << 46, size.to_bits() as u32) as i32;
            let turns = (speed.to_bits() / hz.max(1) as i32) << 14;
            field.extras[0] = frequency;
            field.extras[1] =
                turns + scalar::divide((speed.to_bits() % hz.max(1) as i32) << 14, hz);
            (Vector::ZERO, [strength, none], none)
        }
        Force::Surface { shape, strength } => (
            shape.center,
            [strength, none],
            if let Form::Sphere { radius } = shape.form { radius } else { none },
        ),
        _ => return field,
    };
    if let Force::Vortex { axis, .. } | Force::Dipole { axis, .. } = *force {
        let unit = Raw::<D>::of(axis).polar().1;
        field.axis = unit.map(|part| (part + 2) >> 2).resize().0;
        field.extras[0] = unit.get(0) | unit.get(2);
        // The kernel takes an upright vortex to be about +y.
        if D == 3
            && matches!(force, Force::Vortex { .. })
            && (field.extras[0], unit.get(1)) == (0, -ONE)
        {
            strengths[0] = strengths[0].saturating_neg();
        }
    }
    field.center = center.bits().map(|part| part + WORLD);
    for (which, strength) in strengths.into_iter().enumerate() {
        (field.log_strengths[which], field.signs[which]) =
            (log(strength.to_bits()), strength.to_bits() >> 31);
    }
    Field { log_radius: log(radius.to_bits()), ..field }
}

/// [`prepare`], for a swirl or an orbit.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn prepare_about<const D: usize>(force: &Force<'_>, is_own: bool, hz: u32) -> Field {
    /// The radians in a degree, with 28 fractional bits.
    const RADIANS: i32 = 4_685_083;
    let mut field =
        Field { anchor: if is_own { 0 } else { 12 }, center: [WORLD; 3], ..Field::ZERO };
    let bits = |(least, most): (Fx, Fx)| [least.to_bits(), most.to_bits()];
    let (axis, mut ranges, turning) = match *force {
        Force::Swirl { axis, radial, tangential } => (axis, [bits(radial), bits(tangential)], 1),
        Force::Orbit { axis, turning, end_turning, end_radius } => {
            field.signs[0] = end_turning.to_bits() - ONE;
            let turning = bits(turning)
                .map(|degrees| scalar::mul_saturating(scalar::divide(degrees, hz), RADIANS));
            (axis, [turning, end_radius.map_or([-1; 2], bits)], 0)
        }
        _ => return field,
    };
    let unit = Raw::<3>::of(axis).polar().1;
    field.axis = unit.map(|part| (part + 2) >> 2).0;
    field.extras[0] = unit.get(0) | unit.get(2);
    // The kernels take an upright axis to be +y.
    if D == 3 && (field.extras[0], unit.get(1)) == (0, -ONE) {
        ranges[turning] = ranges[turning].map(|it| -it);
    }
    let [[a, b], [c, d]] = ranges;
    field.extras = [field.extras[0], a, b - a, c, d - c];
    field
}
