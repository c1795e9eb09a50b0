//! All of the runtime with nothing formatted. The first button pressed picks what it does.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use core::hint::black_box;
use pfx_runtime::{Buttons, Console, FrameMemory, SwapChain, static_mut, text};

pfx_runtime::entry!(probe, panic = literal);

type Memory = FrameMemory<2, u32, 100>;

fn probe(Console { display, mut pad, .. }: Console) {
    let mut screen =
        SwapChain::new(display, static_mut!([Memory; 2] = [const { Memory::new(0) }; 2]));
    loop {
        screen.present(|frame, words| text::draw(frame, words, 0, (16, 16), black_box("Small")));
        pad.poll();
        match pad.buttons() {
            Buttons::CIRCLE => panic!("a literal message"),
            Buttons::CROSS => pfx_runtime::exit([1, 2][black_box(2)]),
            Buttons::SQUARE => pfx_runtime::exit(black_box(None).expect("formatted by core")),
            Buttons::TRIANGLE => pfx_runtime::exit(black_box(&[1, 2][..black_box(3)])[0]),
            Buttons::UP => panic!("the answer is not {}", black_box(41)),
            Buttons::DOWN => pfx_runtime::exit(u8::try_from(black_box(256)).unwrap()),
            _ => {}
        }
    }
}
