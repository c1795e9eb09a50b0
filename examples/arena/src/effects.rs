//! Turns what happens in the fight into effects.

use crate::{
    models::{self, TORCHES},
    rules::{CRATE, Event, Fight, Level},
};
use core::mem::MaybeUninit;
use pfx_runtime::static_mut;
use psx_particles::{
    Angle, Camera, Cost, EffectFile, EffectId, EffectMemory, EmitterId, Error, Feature, FileId, Fx,
    Kit, LayerId, Material, Place, Rotation, Scope, Shape, System3d, Texture, TickRate, Vector,
    View, fx, vector,
};

const FIGHT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/fight.pfx"));
const NIGHT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/night.pfx"));
const DAY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/day.pfx"));

/// Only the code that the three files and the floor need is linked.
const KIT: Kit<3, 0> = Kit::new([])
    .with_all(include!(concat!(env!("OUT_DIR"), "/fight.features.rs")))
    .with_all(include!(concat!(env!("OUT_DIR"), "/night.features.rs")))
    .with_all(include!(concat!(env!("OUT_DIR"), "/day.features.rs")))
    .with(Feature::Floor);

/// The fight's effects stay loaded, with one level's.
type Files = EffectMemory<
    {
        let (night, day) = (EffectFile::memory_for(NIGHT), EffectFile::memory_for(DAY));
        EffectFile::memory_for(FIGHT) + if night > day { night } else { day }
    },
>;

/// Particles, effects, streams, events, and spare words for the shards.
type System = System3d<'static, 480, 30, 44, 0, 110>;

/// All the memory that the effects take, but for their packets.
pub const BYTES: usize = size_of::<System>() + size_of::<Files>();

/// An effect that plays while something is so.
struct Held {
    effect: EffectId,
    emitter: Option<EmitterId>,
}

impl Held {
    /// Has it play at `place`, or with none stops it. Returns its emitter.
    fn put(&mut self, system: &mut System, place: Option<Place<'static>>) -> Option<EmitterId> {
        match (self.emitter, place) {
            (None, Some(place)) => self.emitter = system.play(self.effect, place).ok(),
            (Some(emitter), Some(place)) => system.move_to(emitter, place.position),
            (_, None) => self.emitter.take().into_iter().for_each(|emitter| system.stop(emitter)),
        }
        self.emitter
    }
}

pub struct Effects {
    pub system: &'static mut System,
    level: Option<FileId>,
    weather: Option<EmitterId>,
    hit: EffectId,
    blast: EffectId,
    shockwave: EffectId,
    shatter: EffectId,
    lightning: EffectId,
    slash: Held,
    fireball: Held,
    aura: Held,
}

impl Effects {
    pub fn load(texture: Texture) -> Result<Self, Error> {
        let system = System::bare_in(
            static_mut!(MaybeUninit<System> = MaybeUninit::uninit()),
            TickRate::HZ_30,
            1,
        );
        system.add_kit(&KIT)?;
        system.set_material(LayerId::MAIN, Material::new().texture(texture))?;
        system.add_collider(Shape::floor(Fx::ZERO))?;
        system.set_budget(Some(Cost::new(195_000, u32::MAX)));
        system.set_file_memory(static_mut!(Files = Files::new()))?;
        let file = system.load(&EffectFile::parse(FIGHT)?)?;
        let named = |name| system.effect_in(file, name);
        let held = |name| named(name).map(|effect| Held { effect, emitter: None });
        Ok(Self {
            level: None,
            weather: None,
            hit: named("hit")?,
            blast: named("big blast")?,
            shockwave: named("shockwave")?,
            shatter: named("shatter")?,
            lightning: named("lightning")?,
            slash: held("slash")?,
            fireball: held("fireball")?,
            aura: held("aura")?,
            system,
        })
    }

    /// Replaces the last level's effects with this one's.
    pub fn enter(&mut self, level: Level) -> Result<FileId, Error> {
        let system = &mut *self.system;
        system.clear(Scope::ALL);
        self.level.take().into_iter().for_each(|file| system.unload(file));
        let file =
            *self.level.insert(system.load(&EffectFile::parse(if level == Level::Night {
                NIGHT
            } else {
                DAY
            })?)?);
        Ok(file)
    }

    /// Starts the torches and the weather of a level's file.
    pub fn light(&mut self, file: FileId) -> Result<(), Error> {
        let system = &mut *self.system;
        let (torch, weather) =
            (system.effect_in(file, "torch")?, system.effect_in(file, "weather")?);
        for place in TORCHES {
            system.play(torch, place)?;
            // So that their births do not all fall in one tick.
            system.step();
        }
        self.weather = Some(system.play(weather, vector!(0, -170, -150))?);
        Ok(())
    }

    /// If no stream is free an effect is left out, and the fight goes on.
    pub fn show(&mut self, event: Event) {
        let (effect, place) = match event {
            Event::Hit { at, normal, blow } => (
                self.hit,
                Place::at(at)
                    .rotation(Rotation::towards(normal))
                    .scale([fx!(0.6), fx!(0.9), fx!(1.5)][blow as usize % 3]),
            ),
            Event::Exploded(at) => (self.blast, Place::at(at)),
            Event::Stomped => (self.shockwave, Place::at(Vector::ZERO)),
            Event::Shattered => (self.shatter, Place::at(CRATE).mesh(&models::CRATE)),
            Event::Struck { from, to } => (self.lightning, Place::at(from).target(to)),
        };
        _ = self.system.play(effect, place);
    }

    /// Returns the screen's shake.
    pub fn step(&mut self, fight: &Fight, view: View<'_, Camera>) -> (i16, i16) {
        if fight.is_paused {
            return (0, 0);
        }
        let system = &mut *self.system;
        let blade = fight.is_swinging().then(|| fight.blade());
        if let (Some(slash), Some([_, tip])) =
            (self.slash.put(system, blade.map(|[hilt, _]| Place::at(hilt))), blade)
        {
            system.set_target(slash, tip);
        }
        self.fireball.put(system, fight.fireball.map(Place::at));
        if let (Some(aura), Some(age)) = (
            self.aura.put(system, fight.aura.map(|_| Place::at(fight.near_hero(Vector::ZERO)))),
            fight.aura,
        ) {
            system.set_rotation_and_scale(
                aura,
                Rotation::about_y(Angle((age * 900) as u16)),
                fx!(0.5) + fx!(0.01) * age.min(60) as i32,
            );
        }
        self.weather
            .into_iter()
            .for_each(|weather| system.teleport(weather, fight.near_hero(vector!(20, -170, 90))));
        system.watch(&[view]);
        system.step();
        system.shake()
    }
}
