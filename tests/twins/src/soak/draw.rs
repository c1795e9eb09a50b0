//! Draws through a random view into a game's own table, and checks the chain.

use super::Values;
use crate::Hash;
use psx_particles::{
    Camera, Color, DrawMode, Drawn, Fx, Order, Projection, Target, Vector, View, fx,
    gpu::MAX_NODE_WORDS,
};

const SLOTS: usize = 24;
pub(super) const GUARD: u32 = 0xDEAD_BEEF;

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

    let (mut table, mut buffer) = ([0xFF_FFFF; SLOTS], [GUARD; 700]);
    let (room, order) =
        (values.pick([699, 699, 699, 90, 17, 0]), values.pick([Order::Reverse, Order::Forward]));
    let drawn = draw(&view, &mut Target::new(&mut table, order, &mut buffer[..room]));
    assert!(buffer[room..].iter().all(|&word| word == GUARD), "it wrote past its buffer");
    assert!(
        drawn.drawn + drawn.culled + drawn.dropped <= most && drawn.words <= room,
        "{drawn:?} of {most}"
    );
    let Drawn { drawn, culled, dropped, words, .. } = drawn;
    hash.add([drawn, culled, dropped, words].map(|count| count as u32));

    let start = if cfg!(target_os = "psx") {
        buffer.as_ptr().addr() as u32 & 0xFF_FFFF
    } else {
        Target::HOST_ADDRESS
    };
    let mut visited = 0;
    for (slot, mut link) in (0..).zip(table) {
        while link != 0xFF_FFFF {
            let (header, rest) =
                buffer[..words][(link - start) as usize / 4..].split_first().unwrap();
            let payload = &rest[..(header >> 24) as usize];
            visited += 1 + payload.len();
            assert!(
                (1..=MAX_NODE_WORDS).contains(&payload.len()) && visited <= words,
                "the chain is broken"
            );
            hash.add([slot].into_iter().chain(payload.iter().copied()));
            link = header & 0xFF_FFFF;
        }
    }
}
