//! Over ten thousand moving particles on the screen, with a new picture in every frame. Left and right
//! turn the camera, L1 rewinds, and down thins them out.
//!
//! A stored particle costs seven loads to move and seven to draw, and each load is six cycles or more.
//! These are not stored: each is three loads from a small table, and the GTE does the rest.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use core::fmt::Write;
use pfx_runtime::{Buttons, Console, FrameMemory, SwapChain, static_mut, text};
use psx_particles::{
    Angle, Blend, Camera, Color, Effect, Fx, Look, Material, Moment, Rotation, Stateless3d, Vector,
    View, fx, vector,
};

pfx_runtime::entry!(record);

type Memory = FrameMemory<64, u32, 24_000>;

const JET: Effect = Effect::new("jet")
    .rate(fx!(1464))
    .lifetime(fx!(2.5), fx!(2.5))
    .speed(fx!(170), fx!(400))
    .gravity(vector!(0, 150))
    .drag(fx!(1.1))
    .look(Look::Dot)
    .blend(Blend::Add);

const COLORS: [[Color; 4]; 3] = [
    [Color::hex(0xFFE0A0), Color::hex(0xFF9020), Color::hex(0xE04010), Color::hex(0xA02008)],
    [Color::hex(0xC0F0FF), Color::hex(0x40B0FF), Color::hex(0x2060F0), Color::hex(0x2030B0)],
    [Color::hex(0xFFD0FF), Color::hex(0xF060D0), Color::hex(0xA030E0), Color::hex(0x7018A0)],
];

fn record(Console { display, mut pad, .. }: Console) {
    let jets =
        static_mut!([(Stateless3d, Vector); 3] = [const { (Stateless3d::EMPTY, Vector::ZERO) }; 3]);
    for (index, (jet, place)) in jets.iter_mut().enumerate() {
        let turn = Rotation::about_y(Angle::degrees(120 * index as i32));
        let effect =
            JET.cone(turn.apply(vector!(0.3, -4)), fx!(36)).color_over_life(&COLORS[index]);
        jet.set(&effect, Material::new()).unwrap();
        *place = turn.apply(vector!(85, 0));
    }

    let mode = display.mode();
    let mut screen =
        SwapChain::new(display, static_mut!([Memory; 2] = [const { Memory::new(0) }; 2]));
    let (mut time, mut orbit, mut share, mut shown) = (fx!(3), Angle(0), Fx::ONE, 0);
    loop {
        pad.poll();
        let (tick, (right, down)) = (Fx::ONE / i32::from(mode.hz()), pad.direction());
        time =
            (time + if pad.held(Buttons::L1) { -tick } else { tick }).clamp(Fx::ZERO, fx!(32_000));
        share = (share - tick * i32::from(down)).clamp(Fx::ZERO, Fx::ONE);
        orbit.0 = orbit.0.wrapping_add_signed(60 + 300 * right);

        let eye = Rotation::about_y(orbit).apply(vector!(0, -190, -380));
        let view = View::through(Camera::look_at(eye, vector!(0, -62, 0)).focal(340).far(fx!(900)));
        let mut line = text::Line::<32>::new();
        let _ = write!(
            line,
            "{shown} particles  CPU {}%",
            screen.busy_cycles() / (mode.frame_cycles() / 100)
        );
        shown = screen.present(|frame, words| {
            text::draw(frame, words, 0, (12, 224), &line);
            let draw = |(jet, place): &(Stateless3d, Vector)| {
                jet.draw(Moment::at(time).position(*place).share(share), &view, frame, words).drawn
            };
            jets.iter().map(draw).sum()
        });
    }
}
