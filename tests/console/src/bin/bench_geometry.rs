//! What a step and a draw cost together, for each geometry.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use console_tests::{Meter, fountains};
use core::hint::black_box;
use pfx_runtime::{Console, Display, static_mut};
use psx_particles::{
    Angle, Arrays, Beam, Blend, Card, Color, Effect, Facing, Force, Geometry, LayerId, Look,
    Material, OrderingTable, ParticleSystem, Place, PrimitiveArena, Projection, Region, Ring,
    Rotation, Shape, SoftAlpha, TickRate, Vector, View, fx,
    gpu::Tim,
    keys,
    presets::{self, sprites},
    vector,
};

pfx_runtime::entry!(bench);

const FLOW: Effect = Effect::new("flow")
    .rate(fx!(64))
    .lifetime(fx!(0.8), fx!(1.2))
    .cone(Vector::UP, fx!(35))
    .speed(fx!(50), fx!(150))
    .gravity(vector!(0, 300))
    .size(fx!(6), fx!(10))
    .angle(fx!(0), fx!(360))
    .spin(fx!(-200), fx!(200))
    .look(Look::Quad(sprites::BRICKS))
    .blend(Blend::Add)
    .color_over_life(&[Color::WHITE, Color::BLACK]);
const FEW: Effect =
    FLOW.rate(fx!(2)).lifetime(fx!(1), fx!(1)).speed(fx!(0), fx!(9)).gravity(Vector::ZERO);
const RING: Geometry = Geometry::Ring(
    Ring::new(24).inner(keys![0 => 1, 1 => 4]).outer(keys![0 => 2, 1 => 5]).height(keys![0 => 1]),
);
const SWING: Geometry = Geometry::Swing { hilt: Color::BLACK };
const ORBIT: Force = Force::Orbit {
    axis: Vector::UP,
    turning: (fx!(90), fx!(200)),
    end_turning: fx!(2),
    end_radius: Some((fx!(5), fx!(30))),
};
const SWIRL: Force =
    Force::Swirl { axis: Vector::UP, radial: (fx!(-90), fx!(0)), tangential: (fx!(50), fx!(90)) };

/// Each is played by four emitters. The figure is for a particle, or for each of so many segments.
const CASES: &[(&str, Effect, usize)] = &[
    (
        "cards_in_plane",
        FLOW.geometry(&Geometry::Card(
            Card::new(Facing::Plane(vector!(0, -1, -1)))
                .proportions(fx!(1), fx!(2))
                .pivot(fx!(0), fx!(1)),
        )),
        1,
    ),
    ("cards_on_axis", FLOW.geometry(&Geometry::Card(Card::new(Facing::Axis(Vector::UP)))), 1),
    ("cards_tumbling", FLOW.geometry(&Geometry::Card(Card::new(Facing::Tumbling))), 1),
    ("cards_stretched", FLOW.geometry(&Geometry::Card(Card::new(Facing::Velocity(fx!(0.05))))), 1),
    ("rings", FEW.geometry(&RING).look(Look::Rect), 24),
    ("textured_rings", FEW.geometry(&RING), 24),
    ("beams", FEW.geometry(&Geometry::Beam(Beam::new(24).scroll(fx!(3)))), 24),
    (
        "lightning",
        FEW.geometry(&Geometry::Beam(Beam::new(18).jitter(fx!(9)).flicker(20).forks(2))),
        30,
    ),
    ("swings", FEW.geometry(&SWING).lifetime(fx!(0.25), fx!(0.25)), 4),
    ("decals", FLOW.geometry(&Geometry::Decal).region(Region::Disc(fx!(40))), 1),
    ("shards", FLOW.geometry(&Geometry::Shards).blend(Blend::Opaque).limit(300), 1),
    ("soft_alpha", FLOW.soft_alpha(SoftAlpha::Brightness), 1),
    ("palettes", FLOW.palettes(4), 1),
    ("orbits", FLOW.look(Look::Dot).region(Region::Ring(fx!(20))).forces(&[ORBIT]), 1),
    ("swirls", FLOW.look(Look::Dot).forces(&[SWIRL]), 1),
    ("flashes", FEW.geometry(&Geometry::Flash), 1),
];

#[inline(never)]
fn run<const D: usize>(
    display: &mut Display,
    words: &mut [u32],
    view: &View<'_, impl Projection<D>>,
) {
    let mut system = ParticleSystem::<D, Arrays<D, 400, 1, 4, 0, 3300, ()>>::new(TickRate::NTSC, 1);
    let mut table = OrderingTable::<512>::new();
    for (name, effect, segments) in black_box(CASES) {
        system.reset(1);
        system.set_material(LayerId::MAIN, Material::new().texture(presets::TEXTURE)).unwrap();
        if *name == "shards" {
            system.add_collider(Shape::floor(fountains::FLOOR)).unwrap();
        }
        let id = system.add_effect(effect).unwrap();
        let emitters = [-75, -25, 25, 75].map(|x| {
            (
                system.play(id, Place::at((x, 40, x / 2)).target(vector!(0, 150))).unwrap(),
                Vector::from((x, 40, x / 2)),
            )
        });
        let mut meter = Meter::default();
        for tick in 0..110 {
            for (emitter, hilt) in emitters.into_iter().filter(|_| *name == "swings") {
                system.set_target(
                    emitter,
                    hilt + Rotation::about_z(Angle((tick * 2000u32) as u16)).apply(vector!(60, 0)),
                );
            }
            if tick < 80 {
                system.step();
                continue;
            }
            let (mut frame, mut words) = (table.frame(), PrimitiveArena::new(words));
            let drawn = meter.time(|| {
                system.step();
                system.draw(black_box(view), &mut frame, &mut words)
            });
            let live = system.counts().live;
            assert!(drawn.dropped == 0 && drawn.drawn * 10 >= live * 9, "{name}: {drawn:?}");
            meter.count_drawing(display, &frame);
            // A swing has its segments between its particles.
            meter.count((live - if *name == "swings" { emitters.len() } else { 0 }) * segments);
        }
        meter.report(if D == 2 { "system2d" } else { "system3d" }, name);
    }
}

fn bench(Console { mut display, .. }: Console) {
    display.upload_tim(&Tim::parse(presets::SHEET).unwrap());
    let words = static_mut!([u32; 12_000] = [0; 12_000]);
    run(&mut display, words, &fountains::flat_view());
    run(&mut display, words, &fountains::solid_view());
}
