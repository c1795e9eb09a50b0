//! What a stateless effect costs to draw, for each look.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use console_tests::{Meter, fountains};
use core::hint::black_box;
use pfx_runtime::{Console, Display, static_mut};
use psx_particles::{
    Blend, Color, Effect, Fx, Look, Material, Moment, OrderingTable, PrimitiveArena, Projection,
    Region, Stateless, Vector, View, fx, gpu::Tim, presets, vector,
};

pfx_runtime::entry!(bench);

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
        let material = Material::new().texture(presets::TEXTURE);
        let stateless = Stateless::<D>::new(black_box(&effect), material).unwrap();
        let mut meter = Meter::default();
        for tick in 0..30 {
            let mut moment = moment.position(vector!(0, 40));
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
}

fn cases<const D: usize>(bench: &mut Bench, view: View<'_, impl Projection<D>>) {
    // The system's fountain, with drag too.
    let few = fountains::effects()[1].rate(fx!(1024)).drag(fx!(0.5)).look(Look::Dot);
    let (many, now) = (few.rate(fx!(10_000)), Moment::at(fx!(5)));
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
}

fn bench(Console { mut display, .. }: Console) {
    display.upload_tim(&Tim::parse(presets::SHEET).unwrap());
    let words = static_mut!([u32; 50_000] = [0; 50_000]);
    let mut bench = Bench { display, table: OrderingTable::new(), words };
    cases(&mut bench, fountains::flat_view());
    cases(&mut bench, fountains::solid_view());
}
