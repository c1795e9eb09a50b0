//! The console program of `pfx preview`. It waits for the host to put an effect file in its RAM, and
//! then plays that and measures each frame.

#![cfg_attr(target_os = "psx", no_std, no_main)]

mod stage;

use core::{hint::black_box, mem::MaybeUninit};
use pfx_runtime::{Console, Display, Stopwatch, static_mut, text};
use psx_particles::{
    Camera, Color, EffectFile, EffectMemory, Fx, OrderingTable, OtFrame, PrimitiveArena,
    Projection, Vector, View, fx, gpu::command, vector,
};
use stage::{BLOCK_BYTES, EFFECT_BYTES, FILE_AT, MAGIC, MESSAGE_AT, Report, Setup, Stage};

pfx_runtime::entry!(player);

const SLOTS: usize = 512;
const WORDS: usize = 90_000;
const SYSTEM_BYTES: usize = 640 << 10;
const FLOOR_COLOR: Color = Color::hex(0x303040);

fn player(Console { mut display, .. }: Console) {
    let block = static_mut!(
        [u8; BLOCK_BYTES] = {
            let mut block = [0; BLOCK_BYTES];
            *block.first_chunk_mut().unwrap() = MAGIC;
            block
        }
    );
    while Setup::read(black_box(block)).dimensions == 0 {
        display.flip();
    }
    let setup = Setup::read(block);
    let (block, file) = black_box(block).split_at_mut(FILE_AT);
    let file = EffectFile::parse(file).unwrap();
    let effects = file.load(static_mut!(EffectMemory<EFFECT_BYTES> = EffectMemory::new())).unwrap();
    let effect = effects.as_slice()[setup.effect as usize];
    let texture = file.texture().map(|tim| display.upload_tim(&tim));
    let texture = texture.unwrap_or_else(|| {
        // The game's own texture is not known, so its sprites show as white squares.
        display.upload((640, 0), (64, 256), core::iter::repeat(0));
        display.upload((640, 256), (16, 1), [0xFFFF]);
        psx_particles::Texture::new((640, 0), psx_particles::TextureDepth::Four, (640, 256))
    });
    display.set_background(setup.background);

    let memory =
        static_mut!([MaybeUninit<u8>; SYSTEM_BYTES] = [MaybeUninit::zeroed(); SYSTEM_BYTES]);
    let mut show =
        Show { display, block, words: static_mut!([u32; WORDS] = [0; WORDS]), floor: None };
    if setup.dimensions == 2 {
        let scroll = setup.centre - vector!(160, 120);
        let top =
            setup.floor.map(|floor| floor.saturating_sub(scroll.y).to_num::<i16>().clamp(0, 240));
        show.floor = top.map(|top| [(0, top), (320, top), (0, 240), (320, 240)]);
        let stage = &mut Stage::<2>::new(memory, effect, texture, &setup).unwrap();
        show.play(stage, &View::flat(scroll, 256), setup.skip);
    } else {
        let eye = setup.centre + vector!(0, -0.26, -0.966) * setup.distance;
        let view = View::through(
            Camera::look_at(eye, setup.centre).far(setup.distance.saturating_mul_int(2)),
        );
        show.floor = setup.floor.and_then(|floor| floor_corners(&view, &setup, floor));
        show.play(
            &mut Stage::<3>::new(memory, effect, texture, &setup).unwrap(),
            &view,
            setup.skip,
        );
    }
}

fn floor_corners(view: &View<'_, Camera>, setup: &Setup, floor: Fx) -> Option<[(i16, i16); 4]> {
    let middle = Vector::new(setup.centre.x, floor, setup.centre.z);
    let corners = [vector!(-1, 0, 1), vector!(1, 0, 1), vector!(-1, 0, -1), vector!(1, 0, -1)];
    let [a, b, c, d] = view.with_projector(SLOTS, |projector| {
        corners.map(|corner| projector.project(middle + corner * (setup.distance * fx!(0.35))))
    });
    Some([a?, b?, c?, d?].map(|point| (point.x, point.y)))
}

struct Show {
    display: Display,
    block: &'static mut [u8],
    words: &'static mut [u32],
    floor: Option<[(i16, i16); 4]>,
}

impl Show {
    #[inline(never)]
    fn play<const D: usize>(
        &mut self,
        stage: &mut Stage<'_, D>,
        view: &View<'_, impl Projection<D>>,
        skip: u32,
    ) {
        for _ in 0..skip {
            stage.direct();
            stage.system.step();
        }
        let (mut table, mut without) = (OrderingTable::<SLOTS>::new(), None);
        for frames in 1.. {
            let (mut frame, mut words) = (table.frame(), PrimitiveArena::new(&mut *self.words));
            if let Some(corners) = self.floor {
                frame.add_words(SLOTS, &mut words, command::quad(corners, FLOOR_COLOR));
            }
            message(&self.block[MESSAGE_AT..], &mut frame, &mut words);
            let mut send = |frame: &OtFrame<'_, SLOTS>| {
                let gpu = Stopwatch::start();
                self.display.draw(frame);
                gpu.cycles()
            };
            // What the clear, the floor and the message take is not the effect's.
            let (other_cycles, other_nodes) =
                *without.get_or_insert_with(|| (send(&frame), frame.nodes().count()));

            stage.direct();
            let cpu = Stopwatch::start();
            stage.system.step();
            let drawn = stage.system.draw(view, &mut frame, &mut words);
            let (cpu_cycles, counts) = (cpu.cycles(), stage.system.counts());
            let report = Report {
                frames,
                particles: counts.live as u32,
                cpu_cycles,
                gpu_cycles: send(&frame).saturating_sub(other_cycles),
                words: drawn.words as u32,
                dma_cycles: (13 * (frame.nodes().count() - other_nodes) + drawn.words) as u32,
                dropped: (counts.dropped + drawn.dropped) as u32,
            };
            self.display.flip();
            report.raise(black_box(self.block));
        }
    }
}

/// Shows the host's message, if there is one, on a red band.
fn message<'f>(bytes: &[u8], frame: &mut OtFrame<'f, SLOTS>, words: &mut PrimitiveArena<'f, u32>) {
    let bytes = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    let mut height = 0;
    for line in str::from_utf8(bytes).unwrap_or_default().lines() {
        text::draw(frame, words, 0, (8, 8 + height), line);
        height += 10;
    }
    if height != 0 {
        frame.add_words(
            0,
            words,
            command::rect((0, 0), (320, height as u16 + 14), Color::hex(0x800010)),
        );
    }
}
