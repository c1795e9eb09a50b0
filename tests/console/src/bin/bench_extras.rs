//! What each small thing adds to drawing a quad, and a tint or a fade to the other looks.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use console_tests::Meter;
use core::hint::black_box;
use psx_particles::{
    Blend, Camera, Color, Effect, Frames, Look, OrderingTable, Place, PrimitiveArena, System3d,
    TickRate, Vector, View, fx, presets::sprites, vector,
};

pfx_runtime::entry!(bench);

const QUADS: Effect = Effect::new("quads")
    .look(Look::Quad(sprites::GLOW))
    .blend(Blend::Add)
    .size(fx!(6), fx!(10))
    .angle(fx!(0), fx!(360))
    .spin(fx!(-90), fx!(90));

/// Draws a burst of 256 in a view.
#[inline(never)]
fn draw((look, name): (&str, &str), effect: Effect<'_>, place: Place<'_>, view: View<'_, Camera>) {
    let mut system = System3d::<256, 1>::new(TickRate::NTSC, 1);
    let (effect, mut meter) = (system.add_effect(black_box(&effect)).unwrap(), Meter::default());
    system.burst(effect, place, 256);
    let (mut table, mut words) = (OrderingTable::<512>::new(), [0; 4000]);
    for _ in 0..30 {
        system.step();
        let (mut frame, mut words) = (table.frame(), PrimitiveArena::new(&mut words));
        let drawn = meter.time(|| system.draw(black_box(&view), &mut frame, &mut words));
        assert_eq!(drawn.drawn, 256, "{look} {name}");
        meter.count(256);
    }
    meter.report(look, name);
}

fn bench(_: pfx_runtime::Console) {
    let camera = Camera::look_at(vector!(0, 0, -300), Vector::ZERO).far(fx!(1000));
    let (place, view) = (Place::at(Vector::ZERO), View::through(camera));
    let framed = |frames| QUADS.look(Look::Quad(sprites::PUFF.frames(frames)));
    for (look, effect) in [
        ("quad", QUADS),
        ("dot", Effect::new("dots").look(Look::Dot)),
        ("rect", Effect::new("rects").look(Look::Rect)),
        (
            "sprite",
            Effect::new("sprites").look(Look::Sprite(sprites::SMALL_GLOW)).blend(Blend::Add),
        ),
        ("streak", Effect::new("streaks").look(Look::Streak(fx!(0.05))).blend(Blend::Add)),
    ] {
        draw((look, "plain"), effect, place, view);
        draw((look, "tinted"), effect, place.tint(Color::hex(0xC0FFC0)), view);
        draw((look, "fading"), effect, place, View::through(camera.fade_from(fx!(100))));
    }
    let quad = |name, effect, place, view| draw(("quad", name), effect, place, view);
    quad("given_sprite", QUADS, place.sprite(sprites::RING), view);
    quad("looping", framed(Frames::Loop { count: 4, per_second: 12 }), place, view);
    quad("patches", framed(Frames::Patch(4)), place, view);
    quad("narrow_spin", QUADS.angle(fx!(0), fx!(20)), place, view);
    quad("near", QUADS, Place::at((0, 0, -190)), view);
    quad("between_ticks", QUADS, place, view.between_ticks(fx!(0.75)));
}
