use pfx_runtime::{Display, FrameMemory, SwapChain};
use psx_particles::RectFlat;

type Screen = SwapChain<4, RectFlat, 8>;

fn link_a_local(screen: &mut Screen) {
    let mut rect = RectFlat::EMPTY;
    screen.present(|frame, _| frame.add(0, &mut rect));
}

fn keep_a_packet(screen: &mut Screen) {
    let _kept = screen.present(|_, rects| rects.push(RectFlat::EMPTY));
}

fn lend_memory_and_forget(display: Display, memory: &mut [FrameMemory<4, RectFlat, 8>; 2]) {
    std::mem::forget(SwapChain::new(display, memory));
}

fn main() {}
