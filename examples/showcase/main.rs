//! Every preset in a small 3D scene. Left and right pick an effect, up and down tilt the camera, L1 and
//! R1 orbit it, cross plays
//! the effect again, and triangle changes night for day. Left alone, it tours them.
//!
//! The console has no depth buffer. Particles pass behind the blocks because both go into one ordering
//! table, each in the slot for its depth.

#![cfg_attr(target_os = "psx", no_std, no_main)]

mod scenery;
mod staging;

use core::fmt::Write;
use pfx_runtime::{Buttons, Console, FrameMemory, SwapChain, static_mut, text};
use psx_particles::{
    Angle, Block, Camera, EffectId, EmitterId, LayerId, Material, Scope, System3d, TickRate,
    Vector, View, fx, gpu::Tim, presets, vector,
};
use scenery::SLOTS;

pfx_runtime::entry!(showcase);

type Memory = FrameMemory<SLOTS, u32, 12_000>;
type System = System3d<'static, 900, 72, 16, 0, 2400>;

const TOUR_FRAMES: u32 = 210;
const IDLE_FRAMES: u32 = 600;
const BLOCK: Block = Block::new(vector!(16, 16, 16), presets::sprites::BRICKS);

struct Show {
    system: &'static mut System,
    effects: [EffectId; presets::ALL.len()],
    current: usize,
    emitter: Option<EmitterId>,
    /// Frames since it was chosen.
    age: u32,
    /// Frames since it last started.
    played: u32,
}

impl Show {
    fn name(&self) -> &'static str {
        presets::ALL[self.current].name
    }

    fn choose(&mut self, index: usize) {
        (self.current, self.age) = (index % self.effects.len(), 0);
        self.system.clear(Scope::ALL);
        self.play();
    }

    fn play(&mut self) {
        let (effect, place) = (self.effects[self.current], staging::place(self.name()));
        (self.emitter, self.played) = (None, 0);
        if self.name() == "block break" {
            self.system.break_block(effect, place, &BLOCK, 4);
        } else {
            self.emitter = self.system.play(effect, place).ok();
        }
    }

    fn step(&mut self) {
        if let Some(emitter) = self.emitter {
            let name = self.name();
            staging::steer(self.system, emitter, name, self.played);
        }
        (self.age, self.played) = (self.age + 1, self.played + 1);
        self.system.step();
        if self.system.counts().live == 0
            && self.emitter.is_none_or(|emitter| self.system.is_finished(emitter))
        {
            self.play();
        }
    }
}

fn camera(orbit: Angle, height: i16) -> Camera {
    let (sin, cos) = orbit.sin_cos();
    let eye = Vector::new(fx!(250.0 / 4096.0) * sin, (-height).into(), fx!(-250.0 / 4096.0) * cos);
    Camera::look_at(eye, vector!(0, -52, 0)).far(fx!(700))
}

fn showcase(Console { mut display, mut pad, .. }: Console) {
    let mode = display.mode();
    let system = static_mut!(System = System::new(TickRate::NTSC, 1));
    system.set_tick_rate(mode.tick_rate()).unwrap();
    let texture = display.upload_tim(&Tim::parse(presets::SHEET).unwrap());
    system.set_material(LayerId::MAIN, Material::new().texture(texture)).unwrap();
    for shape in scenery::colliders() {
        system.add_collider(shape).unwrap();
    }
    let effects = core::array::from_fn(|index| system.add_effect(presets::ALL[index]).unwrap());
    let mut show = Show { system, effects, current: 0, emitter: None, age: 0, played: 0 };
    show.choose(0);

    let mut screen =
        SwapChain::new(display, static_mut!([Memory; 2] = [const { Memory::new(0) }; 2]));
    let mut is_day = false;
    let (mut orbit, mut sway, mut height, mut idle) =
        (Angle::degrees(-4), Angle(0), 110, IDLE_FRAMES);
    loop {
        pad.poll();
        idle = if pad.buttons() == Buttons::NONE { idle.saturating_add(1) } else { 0 };
        is_day ^= pad.pressed(Buttons::TRIANGLE);
        let touring = idle >= IDLE_FRAMES;
        if pad.pressed(Buttons::RIGHT) || (touring && show.age >= TOUR_FRAMES) {
            show.choose(show.current + 1);
        } else if pad.pressed(Buttons::LEFT) {
            show.choose(show.current + effects.len() - 1);
        } else if pad.pressed(Buttons::CROSS) {
            show.choose(show.current);
        }
        sway.0 = sway.0.wrapping_add(if touring { 70 } else { 0 });
        let drift = if touring { (sway.sin_cos().1 / 150) as i16 } else { 0 };
        let turn =
            300 * (i16::from(pad.held(Buttons::R1)) - i16::from(pad.held(Buttons::L1))) + drift;
        (orbit, height) = (
            Angle(orbit.0.wrapping_add_signed(turn)),
            (height - 2 * pad.direction().1).clamp(30, 220),
        );
        show.step();

        let mut line = text::Line::<48>::new();
        let share = screen.busy_cycles() / (mode.frame_cycles() / 100);
        let _ = write!(line, "{:<14}{}  CPU {share}%", show.name(), show.system.counts());
        let view = View::through(camera(orbit, height)).shake(show.system.shake());
        screen.present(|frame, words| {
            text::draw(frame, words, 0, (16, 218), &line);
            view.with_projector(SLOTS, |projector| scenery::draw(projector, is_day, frame, words));
            show.system.draw(&view, frame, words);
        });
    }
}
