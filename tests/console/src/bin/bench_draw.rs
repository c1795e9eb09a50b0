//! What a step and a draw cost together, for each look.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use console_tests::{Meter, fountains};
use core::hint::black_box;
use pfx_runtime::{Console, Display, static_mut};
use psx_particles::{
    Arrays, Blend, Color, Effect, Frames, LayerId, Look, Material, OrderingTable, ParticleSystem,
    PrimitiveArena, Projection, Shape, TickRate, TrailLook, Vector, View, fx, gpu::Tim, presets,
};

pfx_runtime::entry!(bench);

struct Bench {
    display: Display,
    table: OrderingTable<512>,
    words: &'static mut [u32],
}

/// How a case differs from the plain fountains.
#[derive(Clone, Copy)]
struct Case {
    name: &'static str,
    dress: fn(Effect<'static>) -> Effect<'static>,
    floor: bool,
    lit: bool,
}

impl Bench {
    #[inline(never)]
    fn run<const D: usize>(&mut self, case: Case, view: &View<'_, impl Projection<D>>) {
        let effects = fountains::effects()
            .map(|effect| (case.dress)(effect).drag(if case.floor { fx!(0.5) } else { fx!(0) }));
        let mut system = ParticleSystem::<D, Arrays<D, 1100, 8, 16, 16, 32_000, ()>>::new(
            black_box(TickRate::NTSC),
            black_box(1),
        );
        let mut material = Material::new().texture(presets::TEXTURE);
        material.lit = case.lit;
        system.set_material(LayerId::MAIN, material).unwrap();
        if case.floor {
            system.add_collider(Shape::floor(fountains::FLOOR)).unwrap();
        }
        fountains::start(&mut system, black_box(&effects));

        let mut meter = Meter::default();
        for _ in 0..30 {
            let (mut frame, mut words) = (self.table.frame(), PrimitiveArena::new(self.words));
            let drawn = meter.time(|| {
                system.step();
                system.draw(black_box(view), &mut frame, &mut words)
            });
            let live = system.counts().live;
            assert!(drawn.dropped == 0 && drawn.drawn * 10 >= live * 9, "{}: {drawn:?}", case.name);
            meter.count_drawing(&mut self.display, &frame);
            meter.count(live);
        }
        meter.report(if D == 2 { "system2d" } else { "system3d" }, case.name);
    }
}

fn dusk(place: Vector) -> Color {
    if place.x < 0 { Color::NEUTRAL } else { Color::WHITE }
}

fn cases<const D: usize>(bench: &mut Bench, view: View<'_, impl Projection<D> + Copy>) {
    let case = |name, dress| Case { name, dress, floor: false, lit: false };
    let rects = case(if D == 2 { "frame" } else { "rects" }, |effect| effect);
    bench.run(rects, &view);
    bench.run(
        Case {
            floor: true,
            ..case("sprites", |effect| {
                effect.look(Look::Sprite(presets::sprites::SMALL_GLOW)).blend(Blend::Add)
            })
        },
        &view,
    );
    let quads = case("quads", |effect| {
        let turning =
            effect.angle(fx!(0), fx!(360)).spin(fx!(-200), fx!(200)).size(fx!(6), fx!(10));
        turning.look(Look::Quad(presets::sprites::SMALL_GLOW)).blend(Blend::Add)
    });
    bench.run(Case { floor: true, ..quads }, &view);
    let random_frames = case("random_frames", |effect| {
        let sprite = presets::sprites::TWINKLE.frames(Frames::Random(4));
        effect.look(Look::Sprite(sprite)).blend(Blend::Add)
    });
    bench.run(Case { floor: true, ..random_frames }, &view);
    bench.run(case("dots", |effect| effect.look(Look::Dot)), &view);
    bench.run(case("sized_rects", |effect| effect.size(fx!(1), fx!(5))), &view);
    bench.run(Case { name: "rects_between_ticks", ..rects }, &view.between_ticks(fx!(0.5)));
    bench.run(Case { name: "rects_lit", lit: true, ..rects }, &view.light(&dusk));
    bench.run(
        case("streaks", |effect| effect.look(Look::Streak(fx!(0.05))).blend(Blend::Add)),
        &view,
    );
    bench.run(
        case("trails", |effect| effect.look(Look::Hidden).trail(5).limit(275).blend(Blend::Add)),
        &view,
    );
    bench.run(
        case("ribbons", |effect| {
            effect.look(Look::Hidden).trail(5).limit(275).trail_look(TrailLook::Ribbon)
        }),
        &view,
    );
}

fn bench(Console { mut display, .. }: Console) {
    display.upload_tim(&Tim::parse(presets::SHEET).unwrap());
    let mut bench = Bench {
        display,
        table: OrderingTable::new(),
        words: static_mut!([u32; 30_000] = [0; 30_000]),
    };
    cases(&mut bench, fountains::flat_view());
    cases(&mut bench, fountains::solid_view());
}
