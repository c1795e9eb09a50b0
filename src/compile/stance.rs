//! How an effect's cards stand.

use super::program::Program;
use crate::{
    effect::{Facing, Geometry},
    gte::Axes,
    kernel::data::turning,
    math::{Raw, Rotation},
};

#[derive(Clone, Copy, Debug)]
pub struct Stance {
    /// Those that its [`turning`] is among, in the emitter's own.
    pub(crate) axes: Axes,
    pub turning: u32,
    /// As a [`Figure`](crate::kernel::data::Figure) has it.
    pub pivot: u32,
    /// The farthest that a corner is from its particle, in 16ths of its greatest half side.
    pub reach: i32,
}

impl Stance {
    pub const SQUARE: Self =
        Self { axes: Axes::IDENTITY, turning: turning::IN_VIEW, pivot: 0, reach: 23 };
}

/// Fills in a card's pivot.
#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
pub fn pin(Program { effect, stance, .. }: &mut Program<'_>) {
    if let Some(Geometry::Card(card)) = effect.shape() {
        let [across, down] = [card.pivot.0, card.pivot.1].map(|it| -it.to_bits() >> 4);
        stance.pivot = (down << 16 | across & 0xFFFF) as u32;
        stance.reach += (across.abs() + down.abs() + 255) >> 8;
    }
}

/// Fills in all of its stance.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn stand<const D: usize>(program: &mut Program<'_>) {
    pin(program);
    let Some(Geometry::Card(card)) = program.effect.shape() else { return };
    let (own, turning) = match card.facing {
        Facing::Plane(_) if D == 2 => (None, turning::IN_PLANE),
        Facing::Plane(way) => (Some(way), turning::IN_PLANE),
        Facing::Axis(way) => (Some(way), turning::ABOUT_HEIGHT),
        Facing::Upright(way) => (Some(way), turning::NOT_AT_ALL),
        Facing::Tumbling => (None, turning::TUMBLING),
        _ => return,
    };
    let [x, y, z] = own
        .map_or(Rotation::IDENTITY, Rotation::towards)
        .inverse()
        .0
        .map(|axis| Raw(axis.map(i32::from)));
    let axes = match turning {
        turning::IN_PLANE if D == 3 => [x, -z, y],
        turning::ABOUT_HEIGHT | turning::NOT_AT_ALL => [x, z, y],
        _ => [x, y, z],
    };
    (program.stance.axes, program.stance.turning) = (Axes::new(axes.map(|axis| axis.0)), turning);
}
