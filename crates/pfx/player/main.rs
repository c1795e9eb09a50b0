//! The console program of `pfx preview`. It waits for the host to put an effect file in its RAM, and
//! then plays that and measures each frame.

#![cfg_attr(target_os = "psx", no_std, no_main)]

mod stage;

use core::{hint::black_box, mem::MaybeUninit};
use pfx_runtime::{Console, Display, Stopwatch, static_mut, text};
use psx_particles::{
    Camera, Color, Counts, Drawn, Effect, EffectFile, EffectMemory, Fx, Material, OrderingTable,
    OtFrame, PrimitiveArena, Projection, Stateless, Texture, TextureDepth, Vector, View, fx,
    gpu::{Tim, command},
    presets, vector,
};
use stage::{
    BLOCK_BYTES, EFFECT_BYTES, FILE_AT, MAGIC, MESSAGE_AT, Report, STATELESS_EFFECTS, SYSTEM_BYTES,
    Setup, Stage,
};

pfx_runtime::entry!(player);

const SLOTS: usize = 512;
const WORDS: usize = 70_000;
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
    // An effect may name another page: the presets', or one of the game's, which then shows as white.
    for page in effects.as_slice().iter().filter_map(|effect| effect.texture) {
        display.upload((page.palette % 64 * 16, page.palette / 64), (1, 33), [0xFFFF; 33]);
    }
    display.upload_tim(&Tim::parse(presets::SHEET).unwrap());
    let texture = file.tim().map(|tim| display.upload_tim(&tim));
    let texture = texture.unwrap_or_else(|| {
        // The game's own texture is not known, so its sprites show as white squares.
        display.upload((640, 0), (64, 256), core::iter::repeat(0));
        display.upload((640, 256), (16, 1), [0xFFFF]);
        Texture::new((640, 0), TextureDepth::Four, (640, 256))
    });
    display.set_background(setup.background);

    let memory =
        static_mut!([MaybeUninit<u8>; SYSTEM_BYTES] = [MaybeUninit::zeroed(); SYSTEM_BYTES]);
    let mut show =
        Show { display, block, words: static_mut!([u32; WORDS] = [0; WORDS]), floor: None };
    if setup.dimensions == 2 {
        let scroll = setup.center - vector!(160, 120);
        let top =
            setup.floor.map(|floor| floor.saturating_sub(scroll.y).to_num::<i16>().clamp(0, 240));
        show.floor = top.map(|top| [(0, top), (320, top), (0, 240), (320, 240)]);
        show.start::<2>(memory, effect, texture, &setup, &View::flat(scroll, 256));
    } else {
        let eye = setup.center + vector!(0, -0.26, -0.966) * setup.distance;
        let view = View::through(Camera::look_at(eye, setup.center).far(setup.far));
        show.floor = setup.floor.and_then(|floor| floor_corners(&view, &setup, floor));
        show.start::<3>(memory, effect, texture, &setup, &view);
    }
}

fn floor_corners(view: &View<'_, Camera>, setup: &Setup, floor: Fx) -> Option<[(i16, i16); 4]> {
    let middle = Vector::new(setup.center.x, floor, setup.center.z);
    let corners = [vector!(-1, 0, 1), vector!(1, 0, 1), vector!(-1, 0, -1), vector!(1, 0, -1)];
    let [a, b, c, d] = view.with_projector(SLOTS, |projector| {
        corners.map(|corner| projector.project(middle + corner * (setup.distance * fx!(0.35))))
    });
    Some([a?, b?, c?, d?].map(|point| (point.x, point.y)))
}

/// Makes a frame, given its number. It returns what it drew, the cycles that took, and its counts.
type Act<'a> = dyn for<'f> FnMut(
        u32,
        &mut OtFrame<'f, SLOTS>,
        &mut PrimitiveArena<'f, u32>,
    ) -> (Drawn, u32, Counts)
    + 'a;

struct Show {
    display: Display,
    block: &'static mut [u8],
    words: &'static mut [u32],
    floor: Option<[(i16, i16); 4]>,
}

impl Show {
    #[inline(never)]
    fn start<'a, const D: usize>(
        &mut self,
        memory: &'a mut [MaybeUninit<u8>],
        effect: &'a Effect<'a>,
        texture: Texture,
        setup: &Setup,
        view: &View<'_, impl Projection<D> + Copy>,
    ) {
        if setup.stateless {
            let it =
                Stateless::<D, STATELESS_EFFECTS>::new(effect, Material::new().texture(texture))
                    .unwrap();
            let clock = stage::stateless_clock(it.end());
            return self.play(&mut |frames, frame, words| {
                let (time, cpu) = (clock(setup.skip + frames), Stopwatch::start());
                let drawn = it.draw(time, view, frame, words);
                let (cycles, mut counts) = (cpu.cycles(), Counts::default());
                counts.live = drawn.drawn + drawn.culled + drawn.dropped;
                (drawn, cycles, counts)
            });
        }
        let stage = &mut Stage::<D>::new(memory, effect, texture, setup).unwrap();
        for _ in 0..setup.skip {
            stage.direct();
            stage.step();
        }
        self.play(&mut |_, frame, words| {
            stage.direct();
            let cpu = Stopwatch::start();
            let view = view.between_ticks(stage.step()).shake(stage.system.shake());
            let drawn = stage.system.draw(&view, frame, words);
            (drawn, cpu.cycles(), stage.system.counts())
        });
    }

    #[inline(never)]
    fn play(&mut self, act: &mut Act<'_>) {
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

            let (drawn, cpu_cycles, counts) = act(frames, &mut frame, &mut words);
            let report = Report {
                frames,
                particles: counts.live as u32,
                cpu_cycles,
                gpu_cycles: send(&frame).saturating_sub(other_cycles),
                words: drawn.words as u32,
                dma_cycles: (13 * (frame.nodes().count() - other_nodes) + drawn.words) as u32,
                unborn: counts.dropped as u32,
                filled: (counts.peak != 0 && counts.peak == counts.capacity).into(),
                undrawn: drawn.dropped as u32,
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
