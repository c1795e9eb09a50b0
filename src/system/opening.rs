//! Finding a stream for an emitter or a burst.

use super::{
    births::Launcher,
    emitter::{Emitter, Tag, Triggered},
    engine::Engine,
    loaded,
    place::Place,
    schedule::Schedule,
};
use crate::{
    birth::Batch,
    compile::Aim,
    error::{Error, Item},
    gpu::Sprite,
    handle::{EffectId, Scene},
    math::{Raw, mix, scalar},
};

impl<'a, const D: usize, A: Copy> Engine<'_, 'a, D, A> {
    /// Starts an emitter, and returns its id.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn start(&mut self, effect: EffectId, place: &Place<'a, A>) -> Result<u32, Error> {
        let index =
            self.open(effect, place, place.scene.unwrap_or(self.state.world.scene), true)?;
        self.point(index, place, 0);
        let (Some(emitter), Some(Some(loaded))) =
            (self.emitters.get_mut(index), self.effects.get(effect.index()))
        else {
            return Err(Error::Unknown(Item::Effect));
        };
        let clock = &self.state.world.clock;
        emitter.set_motion(Raw::ZERO, Raw::ZERO, &loaded.program);
        (emitter.tag.family, emitter.due) = (emitter.tag.id, clock.ticks);
        emitter.schedule = Some(Schedule::new(loaded.program.effect, clock));
        Ok(emitter.tag.id)
    }

    /// Emits `count` particles with no emitter, as descendants of `family`. Returns how many fitted.
    #[inline(never)]
    pub fn burst(
        &mut self,
        (effect, family): (EffectId, u32),
        place: &Place<'a, A>,
        count: u32,
        launcher: Option<Launcher<'_, D>>,
    ) -> usize {
        let Some(Some(loaded)) = self.effects.get(effect.index()).filter(|_| count != 0) else {
            return 0;
        };
        let (scene, layer) = (place.scene.unwrap_or(self.state.world.scene), loaded.layer);
        let is_shared = |it: &Emitter<'a, D, A>| {
            it.tag.effect.index() == effect.index()
                && it.tag.family == family
                && it.tag.scene == scene
                && it.stream.particles.len() != 0
                && it.tag.id != family
                && (it.tint, it.sprite) == (place.tint, place.sprite)
                && (!loaded.program.is_anchored
                    || (!it.stream.is_gathered
                        && it.stream.position == Raw::of(place.position).clamp_to_world()))
                && (it.tag.aim == place.aim || !loaded.program.passes_on_aim)
        };
        let shared = self.emitters.iter().take(self.state.used).position(is_shared);
        let Some(index) = shared.or_else(|| self.open(effect, place, scene, false).ok()) else {
            self.state.ledger.count_births(layer, 0, count as usize);
            return 0;
        };
        self.point(index, place, family);
        if let (Some(emitter), Some(Some(loaded))) =
            (self.emitters.get_mut(index), self.effects.get(effect.index()))
        {
            let (program, clock) = (&loaded.program, &self.state.world.clock);
            let velocity =
                if program.effect.inherit == 0 { Raw::ZERO } else { Raw::of(place.velocity) };
            emitter.set_motion(
                Raw::ZERO,
                velocity.map(|part| if part == 0 { 0 } else { scalar::divide(part, clock.hz) }),
                program,
            );
            if launcher.is_some() {
                emitter.stream.disturb(clock.ticks, program.longest_life());
            }
        }
        self.emit(index, Batch::at_once(count), launcher)
    }

    /// Makes a free stream one of `effect`, and returns its index.
    #[inline(never)]
    fn open(
        &mut self,
        effect: EffectId,
        place: &Place<'a, A>,
        scene: Scene,
        is_emitter: bool,
    ) -> Result<usize, Error> {
        place.sprite.as_ref().map(Sprite::check).transpose()?;
        let index = self
            .emitters
            .iter()
            .position(Emitter::is_idle)
            .or_else(|| self.make_way())
            .ok_or(Error::Full(Item::Emitter))?;
        let (Some(emitter), Some(Some(loaded))) =
            (self.emitters.get_mut(index), self.effects.get_mut(effect.index()))
        else {
            return Err(Error::Unknown(Item::Effect));
        };
        let (world, layer) = (&mut self.state.world, loaded.layer);
        // A game's bursts come and go, and often find their stream as they left it.
        let was = (emitter.revision, emitter.tag.effect, emitter.tag.scene, emitter.tint);
        if was != (world.revision, effect, scene, place.tint) || emitter.sprite != place.sprite {
            loaded.plan(world, scene);
            // An assignment would link `memmove`.
            core::slice::from_mut(&mut emitter.stream)
                .copy_from_slice(core::slice::from_ref(&loaded.template));
            if place.sprite.is_some() {
                let material = &self.state.ledger.layer(layer).material;
                loaded::dress(&mut emitter.stream, &loaded.program, world, material, place.sprite);
            }
            emitter.stream.dress.set_tint(place.tint);
            (emitter.revision, emitter.sprite, emitter.tint) =
                (world.revision, place.sprite, place.tint);
        }
        emitter.tag = Tag {
            id: world.new_id(),
            family: 0,
            lead: 0,
            index,
            effect: loaded.id,
            layer,
            scene,
            aim: None,
        };
        (emitter.is_stopped, emitter.credit) = (false, 0);
        // A burst has no emitter to follow.
        emitter.stream.set_local(is_emitter && loaded.program.effect.local);
        (emitter.serial, emitter.triggered, emitter.is_moving) = (0, Triggered::NONE, false);
        (emitter.stream.velocity, emitter.stream.strays_until) = (Raw::ZERO, world.clock.ticks);
        self.state.used = self.state.used.max(index + 1);
        self.state.peaks.streams = self.state.peaks.streams.max(index + 1);
        Ok(index)
    }

    /// Has a stream's next births be as `place` says.
    #[inline(never)]
    fn point(&mut self, index: usize, place: &Place<'a, A>, family: u32) {
        let Some(emitter) = self.emitters.get_mut(index) else { return };
        let Some(Some(loaded)) = self.effects.get(emitter.tag.effect.index()) else { return };
        let (position, program, now) = (
            Raw::of(place.position).clamp_to_world(),
            &loaded.program,
            self.state.world.clock.ticks,
        );
        emitter.jump(position, program, now);
        let source = &mut emitter.stream.source;
        place.aim.map_or(program.aim, |aim| Aim::towards(Raw::<D>::of(aim))).apply(source);
        emitter.tag.aim = place.aim;
        let here_and_now = || position.0.iter().fold(now, |seed, &part| mix(seed, part as u32));
        source.key = mix(program.key, place.seed.unwrap_or_else(here_and_now));
        // Two unseeded bursts at one place and time must not be the same.
        if place.seed.is_some() {
            emitter.serial = 0;
        }
        (emitter.target, emitter.attributes, emitter.tag.family) =
            (position, place.attributes, family);
    }
}
