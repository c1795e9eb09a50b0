//! Draws through a random view into a game's own table, and checks the chain.

use super::Values;
use crate::{
    Hash,
    chain::{self, ROOM},
};
use psx_particles::{
    Camera, Color, DrawMode, Drawn, Fx, Order, Projection, Target, Vector, View, fx,
};

fn light(place: Vector) -> Color {
    Color::rgb(place.x.to_bits().to_be_bytes()[1], 255, 90)
}

/// A view for systems of `D` dimensions.
pub trait RandomView<const D: usize> {
    /// Its projection.
    type Kind: Projection<D>;
    /// A random one.
    fn view(values: &mut Values<'_>) -> View<'static, Self::Kind>;
}

/// Has a [`RandomView`] for each dimension.
pub struct Views;

impl RandomView<2> for Views {
    type Kind = psx_particles::Flat;

    fn view(values: &mut Values<'_>) -> View<'static, Self::Kind> {
        View::flat(values.any_vector() - Vector::from((160, 120)), values.below(30) as usize)
    }
}

impl RandomView<3> for Views {
    type Kind = Camera;

    fn view(values: &mut Values<'_>) -> View<'static, Camera> {
        let eye = values.any_vector() - Vector::from((0, 0, 200));
        let looking = Camera::look_at(eye, Vector::ZERO);
        let mut camera = match values.below(8) {
            0 => Camera::new(eye, values.angle(), values.angle(), values.angle()),
            1 => Camera::from_matrix(looking.rotation, [9, -9, values.pick([300, i32::MAX])]),
            _ => looking,
        };
        camera.focal = values.pick([256, 256, 256, 90, 0, u16::MAX]);
        camera.far = values.pick([fx!(2000), fx!(2000), fx!(300), Fx::MAX, Fx::MIN]);
        camera.fade_from = values.pick([None, None, Some(fx!(180))]);
        camera.depth_shift = values.pick([None, Some(3), Some(4), Some(255)]);
        View::through(camera)
    }
}

/// Has `draw` draw up to `most` particles.
pub(super) fn check<const D: usize>(
    most: usize,
    values: &mut Values<'_>,
    hash: &mut Hash,
    draw: impl FnOnce(&View<'_, <Views as RandomView<D>>::Kind>, &mut Target<'_>) -> Drawn,
) where
    Views: RandomView<D>,
{
    let mut view = <Views as RandomView<D>>::view(values).shake(values.pick([
        (0, 0),
        (3, -2),
        (3, -2),
        (i16::MIN, i16::MAX),
    ]));
    for _ in 0..3 {
        view = match values.below(10) {
            0 | 1 => view.between_ticks(values.number(Fx::MIN, Fx::MAX) / 128),
            2 | 3 => view.keep_mode(DrawMode(0x20A)),
            4 => view.light(&light),
            5 => view.offset(values.any_vector()),
            6 => view.viewport(
                values.pick([(-160, -120), (0, 0), (i16::MIN, 1000)]),
                values.pick([(160, 240), (0, 0), (u16::MAX, u16::MAX)]),
            ),
            _ => view,
        };
    }

    let (room, order) =
        (values.pick([ROOM, ROOM, ROOM, 90, 17, 0]), values.pick([Order::Reverse, Order::Forward]));
    let drawn = chain::check(room, order, hash, |target| draw(&view, target));
    assert!(drawn.drawn + drawn.culled + drawn.dropped <= most, "{drawn:?} of {most}");
}
