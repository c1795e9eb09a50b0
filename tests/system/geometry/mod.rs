//! Geometry, by its pixels.

mod cards;
mod passes;
mod strips;

use crate::{packets::*, support::*};
use psx_particles::*;

const SQUARE: Effect = STILL.size(fx!(40), fx!(40));
const PICTURE: Look = Look::Quad(Sprite::new(16, 32, 16, 16));

fn middle() -> Place<'static> {
    Place::at((160, 120))
}

/// One particle after so many ticks, in 2D and as a camera sees it from the front.
fn both(effect: Effect<'static>, place: Place<'static>, ticks: u8) -> [Vec<Primitive>; 2] {
    [
        one::<2>(effect, place, ticks, View::flat((0, 0), 5)),
        one::<3>(effect, place, ticks, View::through(LIKE_FLAT)),
    ]
}

fn one<const D: usize>(
    effect: Effect<'static>,
    place: Place<'static>,
    ticks: u8,
    view: View<'_, impl Projection<D>>,
) -> Vec<Primitive> {
    let (mut system, effect) = system::<D>(60, effect);
    assert_eq!(system.burst(effect, place, 1), 1);
    steps(&mut system, ticks);
    primitives(&system, &view)
}

fn card(card: Card) -> Effect<'static> {
    SQUARE.geometry(leak(Geometry::Card(card)))
}
