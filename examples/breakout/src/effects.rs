//! Turns what happens in the game into particles and screen shake.

use crate::rules::{BOTTOM, Brick, Event, Game, LEFT, Phase, RIGHT, TOP};
use pfx_runtime::{Display, static_mut};
use psx_particles::{
    Block, EffectFile, EffectId, EffectMemory, EmitterId, Error, Feature, Kit, LayerId, Material,
    Place, ShakeState, Shape, Sprite, System2d, Texture, TickRate, Vector, vector,
};

const FILE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/effects.pfx"));
/// Only the code that the file's effects and the walls need is linked.
const KIT: Kit<2, 0> = Kit::new([])
    .with_all(include!(concat!(env!("OUT_DIR"), "/effects.features.rs")))
    .with(Feature::Room);
const BRICK_SIZE: (u8, u8) = (22, 10);

type Loaded = EffectMemory<{ EffectFile::memory_for(FILE) }>;
/// Particles, effects, streams, events, and spare words for the trails.
type System = System2d<'static, 600, 10, 16, 0, 1100>;

pub struct Effects {
    pub system: &'static mut System,
    pub shake: ShakeState,
    pub texture: Texture,
    /// All of `bricks.png`.
    bricks: Sprite,
    debris: EffectId,
    sparks: EffectId,
    flash: EffectId,
    blast: EffectId,
    rockets: EffectId,
    tail: EmitterId,
}

impl Effects {
    pub fn load(display: &mut Display) -> Result<Self, Error> {
        let file = EffectFile::parse(FILE)?;
        let effects = file.load(static_mut!(Loaded = Loaded::new()))?;
        let texture = display.upload_tim(&file.tim().expect("the effects have sprites"));
        let bricks = effects.named("debris")?.look.sprite().expect("debris is textured");

        // The rules count frames, so on PAL the particles slow down with them.
        let system = static_mut!(System = System::bare(TickRate::NTSC, 1));
        system.add_kit(&KIT)?;
        system.set_material(LayerId::MAIN, Material::new().texture(texture))?;
        let center = ((LEFT + RIGHT) / 2, (TOP + BOTTOM) / 2);
        let half = ((RIGHT - LEFT) / 2, (BOTTOM - TOP) / 2);
        system.add_collider(Shape::room(center.into(), half.into()))?;

        let mut add = |name| system.add_effect(effects.named(name)?);
        let (debris, sparks, flash) = (add("debris")?, add("sparks")?, add("flash")?);
        let (blast, rockets, tail) = (add("blast")?, add("rockets")?, add("tail")?);
        let (tail, shake) = (system.play(tail, Vector::ZERO)?, ShakeState::new());
        Ok(Self { system, shake, texture, bricks, debris, sparks, flash, blast, rockets, tail })
    }

    /// A brick's size and picture.
    pub fn block(&self, brick: Brick) -> Block {
        let index = match brick {
            Brick::Plain(color) => color,
            Brick::Steel => 6,
            Brick::Cracked => 7,
            Brick::Bomb => 8,
        };
        let (width, height) = BRICK_SIZE;
        let half = (i16::from(width / 2), i16::from(height / 2)).into();
        Block::new(half, self.bricks.part((0, index * height), BRICK_SIZE))
    }

    pub fn show(&mut self, event: Event) {
        match event {
            Event::Bounced { ball, away } => {
                self.system.burst(self.sparks, Place::at(ball).aim(away), 10);
                self.shake.trigger(1, 4);
            }
            Event::Chipped { center, face } => {
                self.system.chip_block(self.debris, center, &self.block(Brick::Steel), face, 5);
                self.system.burst(self.sparks, Place::at(center).aim(Vector::DOWN), 20);
                self.shake.trigger(2, 6);
            }
            Event::Broke { center, brick } => {
                self.system.break_block(self.debris, center, &self.block(brick), 4);
                if brick == Brick::Bomb {
                    self.system.burst(self.blast, center, 1);
                    self.shake.trigger(7, 24);
                } else {
                    self.system.burst(self.flash, center, 1);
                    self.shake.trigger(2, 8);
                }
            }
            Event::Lost { x } => {
                self.system.burst(self.blast, (x, BOTTOM - 6), 1);
                self.shake.trigger(8, 30);
            }
            Event::Cleared => {
                // With no stream free there is no party, and the game goes on.
                let _ = self.system.play(self.rockets, vector!(160, 236));
            }
        }
    }

    pub fn step(&mut self, game: &Game) {
        if game.phase == Phase::Playing {
            self.system.move_to(self.tail, game.ball);
        } else {
            // A new ball must not draw a tail from where the last one ended.
            self.system.teleport(self.tail, game.ball);
        }
        self.system.step();
        self.shake.tick();
    }
}
