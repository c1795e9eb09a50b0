//! The smallest program with a particle system: one effect of plain rects, named in a [`Kit`] so that nothing else
//! is linked.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use pfx_runtime::{Console, FrameMemory, SwapChain, static_mut};
use psx_particles::{Camera, Color, Effect, Kit, System3d, TickRate, Vector, View, fx, vector};

pfx_runtime::entry!(game, panic = literal);

const SPARKS: Effect = Effect::new("sparks")
    .rate(fx!(200))
    .cone(Vector::UP, fx!(25))
    .speed(fx!(150), fx!(230))
    .gravity(vector!(0, 300))
    .color_over_life(&[Color::WHITE, Color::hex(0xFF8000), Color::hex(0x400000)]);
const KIT: Kit<3, 1> = Kit::new([&SPARKS]);

type System = System3d<'static, 256, 1, 1, 0>;
type Memory = FrameMemory<256, u32, 3100>;

fn game(Console { display, .. }: Console) {
    let system = static_mut!(System = System::bare(TickRate::NTSC, 1));
    let playing = system.add_kit(&KIT).and_then(|[sparks]| system.play(sparks, (0, 50, 0)));
    assert!(playing.is_ok(), "the system is too small");

    let view = View::through(Camera::look_at(vector!(0, -40, -250), Vector::ZERO));
    let mut screen =
        SwapChain::new(display, static_mut!([Memory; 2] = [const { Memory::new(0) }; 2]));
    loop {
        system.step();
        screen.present(|frame, words| _ = system.draw(&view, frame, words));
    }
}
