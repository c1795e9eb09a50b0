//! Rain, snow, stars, a fountain and fireworks, none of which stores a particle. Left and right pick one,
//! and L1 rewinds. Left alone, it tours them.
//!
//! Weather wraps in a box that follows the camera, so a few thousand particles fill a world of any size.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use core::fmt::Write;
use pfx_runtime::{Buttons, Console, FrameMemory, SwapChain, static_mut, text};
use psx_particles::{
    Blend, Camera, Color, Effect, Fx, Look, Material, Moment, Region, Stateless3d, SubEmitter,
    Trigger, Vector, View, fx, gpu::Tim, presets, vector,
};

pfx_runtime::entry!(tour);

type Memory = FrameMemory<64, u32, 24_000>;

const TOUR_SECONDS: Fx = fx!(4);
const BOX: Vector = vector!(170, 130, 130);
const WEATHER: Effect = Effect::new("weather").region(Region::Box(BOX)).wrap(BOX).blend(Blend::Add);
const FADE_IN_AND_OUT: &[Color] =
    &[Color::BLACK, Color::WHITE, Color::WHITE, Color::WHITE, Color::WHITE, Color::BLACK];

const RAIN: Effect = WEATHER
    .name("rain")
    .rate(fx!(2000))
    .cone(vector!(1, 7), fx!(1.5))
    .speed(fx!(330), fx!(430))
    .lifetime(fx!(0.8), fx!(0.8))
    .look(Look::Streak(fx!(0.05)))
    .color(Color::hex(0x283850), Color::hex(0x607898));

const SNOW: Effect = WEATHER
    .name("snow")
    .rate(fx!(500))
    .speed(fx!(5), fx!(24))
    .gravity(vector!(4, 14))
    .drag(fx!(0.4))
    .lifetime(fx!(6), fx!(6))
    .size(fx!(0.9), fx!(0.9))
    .screen_size(1, 3)
    .color(Color::hex(0xB0C0E0), Color::hex(0xB0C0E0))
    .color_over_life(FADE_IN_AND_OUT);

const STARS: Effect = WEATHER
    .name("stars")
    .rate(fx!(1000))
    .cone(vector!(0, 0, -1), fx!(0))
    .speed(fx!(40), fx!(120))
    .lifetime(fx!(2), fx!(4))
    .look(Look::Dot)
    .color(Color::hex(0x7098FF), Color::hex(0xFFE0B0))
    .color_over_life(FADE_IN_AND_OUT);

const FOUNTAIN: Effect = presets::FOUNTAIN
    .rate(fx!(1500))
    .cone(Vector::UP, fx!(16))
    .speed(fx!(250), fx!(320))
    .look(Look::Sprite(presets::sprites::TWINKLE))
    .color(Color::hex(0x183870), Color::hex(0x486880));

const SHELL: Effect = Effect::new("shell")
    .speed(fx!(105), fx!(115))
    .drag(fx!(1.8))
    .gravity(vector!(0, 30))
    .lifetime(fx!(1.5), fx!(1.5))
    .look(Look::Dot)
    .blend(Blend::Add)
    .color_over_life(&[Color::WHITE, Color::hex(0xFFC040), Color::hex(0xFF4040), Color::BLACK]);

const HEART: Effect = SHELL.name("heart").speed(fx!(10), fx!(60)).color_over_life(&[
    Color::WHITE,
    Color::hex(0x60C0FF),
    Color::hex(0x4060FF),
    Color::BLACK,
]);

const FIREWORKS: Effect = Effect::new("fireworks")
    .rate(fx!(2.5))
    .cone(Vector::UP, fx!(38))
    .speed(fx!(170), fx!(250))
    .gravity(vector!(0, 130))
    .lifetime(fx!(0.8), fx!(1.1))
    .look(Look::Streak(fx!(0.2)))
    .blend(Blend::Add)
    .sub_emitters(&[
        SubEmitter::new(Trigger::Death, &SHELL, 900),
        SubEmitter::new(Trigger::Death, &HEART, 400),
    ]);

const EFFECTS: [&Effect; 5] = [&RAIN, &SNOW, &STARS, &FOUNTAIN, &FIREWORKS];

fn tour(Console { mut display, mut pad, .. }: Console) {
    let material =
        Material::new().texture(display.upload_tim(&Tim::parse(presets::SHEET).unwrap()));
    let effects = static_mut!([Stateless3d<3>; 5] = [Stateless3d::EMPTY; 5]);
    for (tables, effect) in effects.iter_mut().zip(EFFECTS) {
        tables.set(effect, material).unwrap();
    }

    let mode = display.mode();
    let mut screen =
        SwapChain::new(display, static_mut!([Memory; 2] = [const { Memory::new(0) }; 2]));
    let (mut current, mut time, mut touring, mut shown) = (0, Fx::ZERO, true, 0);
    loop {
        pad.poll();
        touring &= pad.buttons() == Buttons::NONE;
        let tick = Fx::ONE / i32::from(mode.hz());
        time = (time + if pad.held(Buttons::L1) { -tick } else { tick }).clamp(fx!(-10), fx!(2000));
        if pad.pressed(Buttons::RIGHT) || (touring && time >= TOUR_SECONDS) {
            (current, time) = ((current + 1) % EFFECTS.len(), Fx::ZERO);
        } else if pad.pressed(Buttons::LEFT) {
            (current, time) = ((current + EFFECTS.len() - 1) % EFFECTS.len(), Fx::ZERO);
        }

        // Starting late shows it as it is once it has been running a while.
        let (moment, is_weather) = (Moment::at(time + fx!(10)), EFFECTS[current].wrap.is_some());
        let eye =
            vector!(0, -80, -270) + if is_weather { vector!(8, 0) * time } else { Vector::ZERO };
        let view = View::through(Camera::look_at(eye, eye + vector!(0, 0, 1)).far(fx!(600)));
        let moment = moment.wrap_about(eye + vector!(0, 0, 170)).position(vector!(0, 20));

        let (mut line, share) =
            (text::Line::<48>::new(), screen.busy_cycles() / (mode.frame_cycles() / 100));
        let _ = write!(line, "{:<11}{shown} on screen  CPU {share}%", EFFECTS[current].name);
        shown = screen.present(|frame, words| {
            text::draw(frame, words, 0, (12, 224), &line);
            effects[current].draw(moment, &view, frame, words).drawn
        });
    }
}
