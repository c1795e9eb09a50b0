//! Exercises the runtime and `pfx run`. The first button pressed picks what it does.

#![cfg_attr(target_os = "psx", no_std, no_main)]

use core::hint::black_box;
use pfx_runtime::{
    Buttons, Console, FrameMemory, Stopwatch, SwapChain, VideoMode, static_mut, text,
};
use psx_particles::{Color, gpu::command};

pfx_runtime::entry!(probe);

type Memory = FrameMemory<2, u32, 1000>;
type Screen = SwapChain<2, u32, 1000>;

fn probe(Console { display, mut pad, .. }: Console) {
    let label = if display.mode() == VideoMode::Pal { "PAL" } else { "NTSC" };
    let mut screen =
        SwapChain::new(display, static_mut!([Memory; 2] = [const { Memory::new(0) }; 2]));
    screen.display().set_background(Color::hex(0x000040));
    loop {
        screen.present(|frame, words| {
            text::draw(frame, words, 0, (16, 16), label);
            text::draw(frame, words, 0, (16, 32), "The quick brown fox jumps over the lazy dog.");
            text::draw(frame, words, 0, (16, 48), "0123456789 !\"#$%&'()*+,-/:;<=>?@[\\]^_");
        });
        pad.poll();
        match pad.buttons() {
            Buttons::NONE => {}
            Buttons::CROSS => pfx_runtime::exit(42),
            Buttons::CIRCLE => panic!("the answer is not {}", black_box(41)),
            Buttons::SQUARE => load_misaligned(),
            Buttons::TRIANGLE => spin_for_ever(),
            Buttons::UP => return (0..3000).for_each(|line| defmt::println!("line {=u32}", line)),
            Buttons::DOWN => return time_frames(&mut screen),
            Buttons::LEFT => return overlap(&mut screen),
            Buttons::RIGHT => return dirty_start(),
            Buttons::SELECT => return half_rate(&mut screen),
            Buttons::L1 => return copy_and_fill(),
            Buttons::R1 => pfx_runtime::exit(black_box(u8::try_from(black_box(256))).unwrap()),
            Buttons::R2 => panic!("{:*<300}", black_box("long")),
            other => defmt::info!("buttons {=u16:#06x}", other.0),
        }
    }
}

#[inline(never)]
#[allow(unsafe_code)]
fn load_misaligned() {
    // SAFETY: none. The test wants the CPU to trap.
    unsafe { black_box(0x8001_0001 as *const u32).read_volatile() };
}

#[inline(never)]
fn spin_for_ever() {
    while black_box(true) {}
}

fn time_frames(screen: &mut Screen) {
    for mode in [VideoMode::Ntsc, VideoMode::Pal] {
        screen.display().set_mode(mode);
        (0..3).for_each(|_| screen.present(|_, _| {}));
        let stopwatch = Stopwatch::start();
        (0..20).for_each(|_| screen.present(|_, _| {}));
        defmt::println!("{=u32}", stopwatch.cycles() / 20);
    }
    burn(VideoMode::Pal.frame_cycles() * 5 / 2);
    screen.present(|_, _| {});
}

/// Pictures that take no time and a frame and a half, and then one that is a frame late.
fn half_rate(screen: &mut Screen) {
    let frame = VideoMode::Ntsc.frame_cycles();
    screen.display().set_frames_per_picture(2);
    screen.present(|_, _| {});
    let stopwatch = Stopwatch::start();
    (0..20).for_each(|index| screen.present(|_, _| burn(index % 2 * frame * 3 / 2)));
    defmt::println!("{=u32}", stopwatch.cycles() / 20);
    defmt::println!("{=u32}", screen.missed_frames());
    screen.present(|_, _| burn(frame * 5 / 2));
}

/// Keeps the GPU and the CPU each busy for most of every frame.
fn overlap(screen: &mut Screen) {
    let cover = command::rect((0, 0), (320, 240), Color::WHITE);
    for _ in 0..20 {
        screen.present(|frame, words| {
            (0..10).for_each(|_| assert!(frame.add_words(0, words, cover)))
        });
        burn(400_000);
    }
    screen.present(|frame, words| (0..10).for_each(|_| assert!(frame.add_words(0, words, cover))));
    let stopwatch = Stopwatch::start();
    screen.display().upload((512, 0), (1, 1), []);
    defmt::println!("{=u32}", stopwatch.cycles());
}

fn burn(cycles: u32) {
    let stopwatch = Stopwatch::start();
    while stopwatch.cycles() < cycles {}
}

/// `memcpy` and `memset`, at every alignment and with every length of head, middle and tail.
fn copy_and_fill() {
    let source: [u8; 64] = core::array::from_fn(|index| index as u8 + 1);
    for (to, from, len) in (0..16 * 52).map(|case| (4 + case % 4, case / 4 % 4, case / 16)) {
        let (mut copied, mut filled) = ([0; 64], [0; 64]);
        black_box(&mut copied[to..to + len]).copy_from_slice(black_box(&source[from..from + len]));
        black_box(&mut filled[to..to + len]).fill(black_box(0xA5));
        for at in 0..64 {
            let inside = (to..to + len).contains(&at);
            let expected = if inside { (source[at - to + from], 0xA5) } else { (0, 0) };
            assert_eq!((copied[at], filled[at]), expected, "{len} bytes from {from} to {to}");
        }
    }
}

/// The test fills RAM with junk first, as a console's would be.
fn dirty_start() {
    let zeros = static_mut!([u32; 1001] = [0; 1001]);
    assert!(black_box(zeros).iter().all(|&word| word == 0));
}
