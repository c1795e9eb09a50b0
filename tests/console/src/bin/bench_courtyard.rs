//! The courtyard and its parts, in a program that may add any effect at run time.

#![cfg_attr(target_os = "psx", no_std, no_main)]

#[path = "../../../../examples/courtyard/scene.rs"]
mod scene;

use console_tests::stage::{Stage, report};
use core::hint::black_box;
use pfx_runtime::{Console, static_mut};
use psx_particles::{
    Blend, Effect, LayerId, Look, Response, Scope, Shape, TickRate, Vector, View, fx,
    presets::sprites, vector,
};
use scene::{Courtyard, FADE, System};

pfx_runtime::entry!(bench);

const BULK: Effect = Effect::new("bulk")
    .rate(fx!(1000))
    .cone(Vector::UP, fx!(35))
    .speed(fx!(90), fx!(200))
    .gravity(vector!(0, 380))
    .drag(fx!(0.4))
    .lifetime(fx!(0.9), fx!(1.1))
    .response(Response::Bounce { bounce: fx!(0.5), friction: fx!(0.2) })
    .look(Look::Sprite(sprites::SMALL_GLOW))
    .blend(Blend::Add)
    .color_over_life(FADE);

fn bench(Console { display, .. }: Console) {
    let (mut stage, view) = (Stage::new(display), View::through(scene::camera()));
    let system = static_mut!(System = System::new(TickRate::NTSC, 7));
    system.set_material(LayerId::MAIN, stage.material).unwrap();
    system.add_collider(Shape::floor(fx!(0))).unwrap();
    let courtyard =
        Courtyard(scene::EFFECTS.map(|effect| system.add_effect(black_box(effect)).unwrap()));
    let bulk = system.add_effect(black_box(&BULK)).unwrap();
    let mut run = |start: &dyn Fn(&mut System), fights: bool| {
        system.clear(Scope::ALL);
        start(system);
        stage.run(system, 150, |system, frame| {
            if fights {
                courtyard.fight(system, frame);
            }
            system.step();
            view
        })
    };

    let whole = run(&|system| courtyard.start(system), true);
    assert!(whole.live.abs_diff(330) < 10 && whole.drawn > 300, "{whole:?}");
    report("courtyard", "", whole.mean);
    report("courtyard", "_worst", whole.worst);
    for (name, place) in [("brazier", vector!(0, -30, 0)), ("near", vector!(0, -85, -300))] {
        report("scene_", name, run(&|system| courtyard.light(system, place, 1), false).mean);
    }
    let hidden = run(&|system| courtyard.light(system, vector!(-150, -30, -900), 6), false);
    assert!(hidden.live > 100 && hidden.drawn == 0, "{hidden:?}");
    report("scene_", "hidden", hidden.draw);
    report(
        "scene_",
        "bulk",
        run(&|system| _ = system.play(bulk, (0, -10, 0)).unwrap(), false).mean,
    );
}
