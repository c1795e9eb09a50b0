//! Every look that the console has a drawing loop for, in each way that the loop can run. Random scenes
//! could miss one.

use crate::{Hash, chain};
use psx_particles::{
    Arrays, Blend, Camera, Color, DrawMode, Effect, Frames, Look, Order, ParticleSystem,
    Projection, Sprite, TickRate, Vector, View, fx, vector,
};

const BASE: Effect = Effect::new("looks")
    .rate(fx!(60))
    .lifetime(fx!(0.4), fx!(0.7))
    .speed(fx!(30), fx!(450))
    .size(fx!(4), fx!(4))
    .angle(fx!(0), fx!(360))
    .spin(fx!(-200), fx!(200))
    .color_over_life(&[Color::WHITE, Color::hex(0x402010)]);

const LOOKS: usize = 11;

/// The hash of each look, in 2D and in 3D.
pub fn hashes() -> [[u32; LOOKS]; 2] {
    let camera = Camera::look_at(vector!(0, 0, -260), Vector::ZERO).depth_shift(5);
    [
        looks().map(|look| hash_of::<2>(look, View::flat((-160, -120), 3))),
        looks().map(|look| hash_of::<3>(look, View::through(camera))),
    ]
}

fn looks() -> [Look; LOOKS] {
    let [still, flipbook, random] =
        [Frames::Still, Frames::OverLife(5), Frames::Random(5)].map(|frames| {
            let sprite = |side| Sprite::new(16, 32, side, side).frames(frames);
            [Look::Sprite(sprite(8)), Look::Sprite(sprite(6)), Look::Quad(sprite(8))]
        });
    let mut looks = [Look::Dot, Look::Rect].into_iter().chain(still).chain(flipbook).chain(random);
    core::array::from_fn(|_| looks.next().unwrap())
}

fn hash_of<const D: usize>(look: Look, view: View<'_, impl Projection<D> + Copy>) -> u32 {
    let (mut hash, plain) = (Hash::default(), BASE.look(look));
    let mut culled = 0;
    for effect in
        [plain, plain.color(Color::WHITE, Color::hex(0x4080C0)), plain.size(fx!(2), fx!(9))]
    {
        for effect in [effect, effect.blend(Blend::Add)] {
            let mut system =
                ParticleSystem::<D, Arrays<D, 48, 1, 1, 1, 0, ()>>::new(TickRate::NTSC, 3);
            let id = system.add_effect(&effect).unwrap();
            system.play(id, Vector::ZERO).unwrap();
            (0..40).for_each(|_| system.step());
            for view in [view, view.between_ticks(fx!(0.4))] {
                for (view, order) in
                    [(view, Order::Reverse), (view.keep_mode(DrawMode(0x20A)), Order::Forward)]
                {
                    let drawn = chain::check(chain::ROOM, order, &mut hash, |target| {
                        system.draw_into(&view, target)
                    });
                    assert!(drawn.drawn >= 20 && drawn.dropped == 0, "{look:?}: {drawn:?}");
                    culled += drawn.culled;
                }
            }
        }
    }
    assert!(culled > 0, "{look:?} never left the screen");
    hash.0
}
