//! Reading curves by their keys.

use super::looks::{OverLife, blend, multiply};
use crate::{
    effect::{Curves, Key},
    math::{
        Color, Fx,
        scalar::{self, ONE},
    },
};

/// Multiplies what an effect's even lists give by its curves, at `life` from 0 to 1.
pub type ApplyCurves = fn(&Curves<'_>, i32, &mut OverLife);

/// The keys on each side of `life`, and how far it is from the first to the second.
fn neighbours<T: Copy>(keys: &[Key<T>], life: i32) -> Option<(T, T, i32)> {
    let later = keys.iter().position(|key| key.life.to_bits() > life).unwrap_or(keys.len());
    let (a, b) = (keys.get(later.saturating_sub(1))?, keys.get(later).or(keys.last())?);
    Some((a.value, b.value, scalar::ratio(life - a.life.to_bits(), (b.life - a.life).to_bits())))
}

/// A curve's value at `life`, unless it has no keys.
#[inline(never)]
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn factor(keys: &[Key<Fx>], life: i32) -> Option<i32> {
    neighbours(keys, life).map(|(a, b, share)| scalar::lerp(a.to_bits(), b.to_bits(), share))
}

/// The one [`ApplyCurves`].
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn apply(curves: &Curves<'_>, life: i32, over: &mut OverLife) {
    let factor = |keys| factor(keys, life).unwrap_or(ONE);
    over.growth = scalar::mul_saturating(over.growth, factor(curves.size)).min(16 * ONE);
    (over.sides, over.opacity) =
        ([factor(curves.width), factor(curves.height)], factor(curves.opacity));
    let color =
        neighbours(curves.color, life).map_or(Color::WHITE, |(a, b, share)| blend(a, b, share));
    over.tint = blend(Color::BLACK, multiply(over.tint, color), over.opacity);
}
