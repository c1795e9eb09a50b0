//! What a stateless effect costs to draw, for each look, and what a system takes for the same effect.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use console_tests::{Meter, fountains};
use core::hint::black_box;
use pfx_runtime::{Console, Display, Stopwatch, static_mut};
use psx_particles::{
    Arrays, Blend, Color, Effect, Fx, Heading, LayerId, Look, Material, Moment, OrderingTable,
    ParticleSystem, PrimitiveArena, Projection, Region, Stateless, SubEmitter, TickRate, Trigger,
    Vector, View, fx, gpu::Tim, presets, vector,
};

pfx_runtime::entry!(bench);

const MATERIAL: Material = Material::new().texture(presets::TEXTURE);

struct Bench {
    display: Display,
    table: OrderingTable<512>,
    words: &'static mut [u32],
}

impl Bench {
    #[inline(never)]
    fn run<const D: usize>(
        &mut self,
        name: &str,
        effect: Effect<'_>,
        moment: Moment,
        view: &View<'_, impl Projection<D>>,
    ) {
        let stateless = Stateless::<D, 2>::new(black_box(&effect), MATERIAL).unwrap();
        let mut meter = Meter::default();
        for tick in 0..30 {
            let mut moment = moment;
            moment.time += Fx::ONE * tick / 60;
            let (mut frame, mut words) = (self.table.frame(), PrimitiveArena::new(self.words));
            let drawn = meter.time(|| {
                stateless.draw(black_box(moment), black_box(view), &mut frame, &mut words)
            });
            let all = drawn.drawn + drawn.culled;
            assert!(drawn.dropped == 0 && drawn.drawn * 10 >= all * 9, "{name}: {drawn:?}");
            meter.count_drawing(&mut self.display, &frame);
            meter.count(all);
        }
        meter.report(if D == 2 { "stateless2d" } else { "stateless3d" }, name);
    }

    /// The same effect at the same times, stepped and drawn by a system.
    #[inline(never)]
    fn step<const D: usize>(
        &mut self,
        name: &str,
        effect: Effect<'_>,
        position: Vector,
        view: &View<'_, impl Projection<D>>,
    ) {
        let mut system =
            ParticleSystem::<D, Arrays<D, 512, 2, 4, 0, 0, ()>>::new(TickRate::NTSC, 1);
        system.set_material(LayerId::MAIN, MATERIAL).unwrap();
        let id = system.add_effect(black_box(&effect)).unwrap();
        system.play(id, position).unwrap();
        (0..299).for_each(|_| system.step());
        let mut meter = Meter::default();
        for _ in 0..30 {
            let (mut frame, mut words) = (self.table.frame(), PrimitiveArena::new(self.words));
            meter.time(|| {
                system.step();
                system.draw(black_box(view), &mut frame, &mut words)
            });
            meter.count(system.counts().live);
        }
        meter.report(if D == 2 { "stepped2d" } else { "stepped3d" }, name);
    }
}

fn cases<const D: usize>(bench: &mut Bench, view: View<'_, impl Projection<D>>) {
    // The system's fountain, with drag too.
    let few = fountains::effects()[1].rate(fx!(1024)).drag(fx!(0.5)).look(Look::Dot);
    let (many, now) = (few.rate(fx!(10_000)), Moment::at(fx!(5)).position((0, 40)));
    let weather = many.region(Region::Box(vector!(60, 60, 60))).wrap(vector!(60, 60, 60));
    let sprite = presets::sprites::SMALL_GLOW;
    let quads = few.look(Look::Quad(sprite)).angle(fx!(0), fx!(360)).spin(fx!(-200), fx!(200));
    for (name, effect, moment) in [
        ("frame", many, now),
        ("frame_1024", few, now),
        ("frame_128", few.rate(fx!(128)), now),
        ("wrapped", weather, now.wrap_about(Vector::DOWN * fx!(70))),
        (
            "wrapped_varied",
            weather.color(Color::NEUTRAL, Color::WHITE),
            now.wrap_about(Vector::DOWN * fx!(70)),
        ),
        ("varied", many.color(Color::NEUTRAL, Color::WHITE), now),
        ("varied_1024", few.color(Color::NEUTRAL, Color::WHITE), now),
        ("thinned", many, now.share(fx!(0.4))),
        ("rects", many.look(Look::Rect), now),
        ("sprites", many.look(Look::Sprite(sprite)).blend(Blend::Add), now),
        ("sorted", few, now.sorted()),
        ("streaks", many.look(Look::Streak(fx!(0.05))).blend(Blend::Add), now),
        ("quads", quads.size(fx!(6), fx!(10)).blend(Blend::Add), now),
    ] {
        if D == 3 || matches!(name, "frame" | "rects" | "sprites") {
            bench.run(name, effect, moment, &view);
        }
    }
    // The fewest particles at which it must be no dearer than the system.
    let plain = few.rate(fx!(256));
    let varied = plain.color(Color::NEUTRAL, Color::WHITE).blend(Blend::Add);
    let slow = varied
        .rate(fx!(64))
        .lifetime(fx!(3), fx!(5))
        .gravity(vector!(0, 40))
        .speed(fx!(20), fx!(50));
    let burst = plain.rate(fx!(0)).look(Look::Rect);
    let sparks = burst.lifetime(fx!(0.5), fx!(0.7)).speed(fx!(10), fx!(40));
    let (crackles, shells) = (
        [SubEmitter::new(Trigger::Death, &sparks, 4)],
        [SubEmitter::new(Trigger::Death, &sparks, 50)],
    );
    for (name, effect) in [
        ("dots_256", plain),
        ("slow_256", slow),
        ("thick_256", slow.drag(fx!(8))),
        ("rects_256", plain.look(Look::Rect)),
        ("sprites_256", varied.look(Look::Sprite(sprite))),
        ("streaks_256", varied.look(Look::Streak(fx!(0.05)))),
        ("quads_256", quads.rate(fx!(256)).size(fx!(6), fx!(10)).blend(Blend::Add)),
        ("burst_256", burst.burst(256).duration(fx!(1)).looping()),
        ("shells_256", plain.rate(fx!(8.3)).sub_emitters(&shells)),
        ("crackles_256", plain.rate(fx!(76)).sub_emitters(&crackles)),
        ("fountain", presets::FOUNTAIN),
    ] {
        // The fountain is taller than the others.
        let now = if name == "fountain" { now.position((0, 85)) } else { now };
        bench.run(name, effect, now, &view);
        bench.step(name, effect, now.position, &view);
    }
}

fn bench(Console { mut display, .. }: Console) {
    display.upload_tim(&Tim::parse(presets::SHEET).unwrap());
    let words = static_mut!([u32; 50_000] = [0; 50_000]);
    let mut bench = Bench { display, table: OrderingTable::new(), words };
    cases(&mut bench, fountains::flat_view());
    cases(&mut bench, fountains::solid_view());

    // The second has the dearest region and heading, and enough particles to need blur.
    let hardest =
        presets::FOUNTAIN.rate(fx!(5000)).look(Look::Dot).drag(fx!(1)).jitter(vector!(9, 9, 9));
    let hardest = hardest.region(Region::Ball(fx!(9))).heading(Heading::FromPoint(Vector::ZERO));
    let stateless = static_mut!(Stateless<3> = Stateless::EMPTY);
    for (name, effect) in [("stateless", presets::FOUNTAIN), ("stateless_most", hardest)] {
        let start = Stopwatch::start();
        stateless.set(black_box(&effect), MATERIAL).unwrap();
        defmt::println!("figure setup_{=str} {=u32}", name, start.cycles());
    }
}
