//! The console program of `pfx preview`. It waits for the host to put an effect file in its RAM, and
//! then plays that and measures each frame.

#![cfg_attr(target_os = "psx", no_std, no_main)]

mod stage;

use core::{hint::black_box, mem::MaybeUninit};
use pfx_runtime::{Console, Display, Stopwatch, static_mut, text};
use psx_particles::{
    Color, Counts, Drawn, Effect, EffectFile, EffectMemory, Material, OrderingTable, OtFrame,
    PrimitiveArena, Projection, Stateless, Texture, View, gpu::command,
};
use stage::{
    BLOCK_BYTES, EFFECT_BYTES, FILE_AT, FLOOR_COLOR, MAGIC, MESSAGE_AT, Report, SLOTS,
    STATELESS_EFFECTS, SYSTEM_BYTES, Setup, Stage, WORDS,
};

pfx_runtime::entry!(player);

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
    let texture = stage::upload(&file, effects.as_slice(), &mut |corner, size, words| {
        display.upload(corner, size, words)
    });
    display.set_background(setup.background);

    let memory =
        static_mut!([MaybeUninit<u8>; SYSTEM_BYTES] = [MaybeUninit::zeroed(); SYSTEM_BYTES]);
    let view = setup.solid_view(setup.eye());
    let mut show = Show {
        display,
        block,
        words: static_mut!([u32; WORDS] = [0; WORDS]),
        floor: setup.floor_corners(&view),
    };
    if setup.dimensions == 2 {
        show.start::<2>(memory, effect, texture, &setup, &setup.flat_view());
    } else {
        show.start::<3>(memory, effect, texture, &setup, &view);
    }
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
            let gpu_cycles = send(&frame).saturating_sub(other_cycles);
            let report = Report {
                frames,
                cpu_cycles,
                gpu_cycles,
                ..Report::of(&drawn, &counts, frame.nodes().count() - other_nodes)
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
