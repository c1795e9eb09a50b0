//! Finding a stream for an emitter or a burst.

use super::{
    births::Launcher,
    cargo::Label,
    crowding,
    emitter::{Emitter, Tag, Triggered},
    linked::Code,
    loaded::{self, Loaded},
    schedule::Schedule,
    tick::Engine,
};
use crate::{
    birth::Batch,
    compile::{Aim, Pose, Program},
    effect::Mesh,
    error::{Error, Item},
    feature::Feature,
    gpu::Sprite,
    handle::{EffectId, Scene},
    math::{Color, Raw, Vector, mix, scalar},
    memory,
};

/// What may differ between bursts that share a stream.
#[derive(Clone, Copy)]
pub struct Shot<const D: usize> {
    /// Within the world.
    pub position: Raw<D>,
    pub aim: Option<Vector>,
    pub seed: u32,
}

/// A [`Place`](crate::Place), as the engine takes it.
#[derive(Clone, Copy)]
pub struct Site<'a, const D: usize> {
    /// Within the world.
    pub position: Raw<D>,
    pub aim: Option<Vector>,
    pub seed: Option<u32>,
    pub label: Label,
    pub velocity: Raw<D>,
    pub target: Option<Vector>,
    pub pose: Option<Pose>,
    pub mesh: Option<&'a Mesh<'a>>,
    /// The id of the emitter that it descends from, or zero.
    pub family: u32,
    /// That one's [pace](crate::stream::Stream::pace).
    pub pace: u16,
    pub sprite: Option<Sprite>,
    pub tint: Color,
    pub scene: Scene,
}

impl<const D: usize> Site<'_, D> {
    /// The target that a stream of `loaded` is to have. Those that have no use for one all have the same.
    #[inline(always)]
    fn target_for(&self, loaded: &Loaded<'_, D>) -> Raw<D> {
        if loaded.uses_target {
            self.target.map_or(self.position, |it| Raw::of(it).clamp_to_world())
        } else {
            Raw::ZERO
        }
    }

    /// Whether a burst here can go in this stream of its effect.
    #[inline(never)]
    fn may_join(&self, it: &Emitter<'_, D>, loaded: &Loaded<'_, D>) -> bool {
        let (stream, program) = (&it.stream, &loaded.program);
        (it.tag.family, it.tag.handle) == (self.family, 0)
            && stream.particles.len() != 0
            && it.holds_only_particles()
            && it.is_dressed_as(self.scene, self.tint, &self.sprite)
            && (!program.is_anchored
                || (!stream.is_gathered
                    && stream.position() == self.position
                    && stream.target == self.target_for(loaded)))
            && (!program.passes_on_aim || it.tag.aim == self.aim)
            && ((!stream.is_posed && self.pose.is_none())
                || program.sees_alike(&stream.pose, self.pose.as_ref().unwrap_or(&Pose::NONE)))
    }
}

impl<'a, const D: usize> Engine<'_, 'a, D> {
    /// Runs `work` with a site whose aim has become its rotation, if the effect has a shape that must face that way.
    #[inline(always)]
    fn facing<R>(
        &mut self,
        effect: EffectId,
        site: &Site<'a, D>,
        work: impl FnOnce(&mut Self, &Site<'a, D>) -> R,
    ) -> R {
        let turned;
        let site = match (
            site.aim,
            self.effects.get(effect.index()),
            self.state.world.linked.get(Feature::Transform),
        ) {
            (Some(aim), Some(Some(loaded)), Code::Transform(posing))
                if loaded.program.faces_aim =>
            {
                turned = Site { pose: Some((posing.towards)(aim, site.pose)), ..*site };
                &turned
            }
            _ => site,
        };
        work(self, site)
    }

    /// Starts an emitter, and returns its index. With no `handle` it has its own.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    pub fn start(
        &mut self,
        effect: EffectId,
        site: &Site<'a, D>,
        handle: Option<u32>,
    ) -> Result<usize, Error> {
        let index = self.facing(effect, site, |engine, site| {
            engine.open(effect, site, true).inspect(|&index| engine.point(index, site))
        })?;
        let (emitter, loaded, state) = self.at(index).ok_or(Error::Unknown(Item::Effect))?;
        let (clock, program, tag) = (&state.world.clock, &loaded.program, &mut emitter.tag);
        (tag.handle, tag.family) = handle.map_or((tag.id, tag.id), |handle| (handle, site.family));
        emitter.set_motion(Raw::ZERO, Raw::ZERO, program);
        (emitter.due, emitter.started, emitter.schedule) =
            (clock.ticks, clock.ticks, Some(Schedule::new(program.effect, clock)));
        emitter.waiting_parts = ((1u32 << program.effect.parts.len()) - 1) as u8;
        state.quake.add(program, clock);
        Ok(index)
    }

    /// Emits `count` particles with no emitter, and starts the effect's parts. Returns how many fitted.
    #[inline(never)]
    pub fn burst(
        &mut self,
        effect: EffectId,
        site: &Site<'a, D>,
        count: u32,
        launcher: Option<Launcher<'_, D>>,
    ) -> usize {
        self.state.world.linked.hooks.make_way = Some(crowding::make_way);
        let Some(Some(loaded)) = self.effects.get(effect.index()) else { return 0 };
        let (layer, has_parts) = (loaded.layer, !loaded.program.effect.parts.is_empty());
        let found = if has_parts {
            self.start_without_births(effect, site)
        } else if count == 0 {
            None
        } else {
            self.state.quake.add(&loaded.program, &self.state.world.clock);
            self.facing(effect, site, |engine, site| {
                let shared = engine
                    .effects
                    .get(effect.index())?
                    .as_ref()
                    .and_then(|loaded| engine.find_shared(loaded, site));
                shared
                    .or_else(|| engine.open(effect, site, false).ok())
                    .inspect(|&index| engine.point(index, site))
            })
        };
        let Some((index, (emitter, loaded, state))) =
            found.and_then(|index| Some((index, self.at(index)?)))
        else {
            self.state.ledger.count_dropped(Some(layer), count as usize);
            self.log.label(None, site.label);
            return 0;
        };
        loaded.last_burst = index;
        let (program, clock) = (&loaded.program, &state.world.clock);
        let velocity = if program.effect.inherit == 0 {
            Raw::ZERO
        } else {
            site.velocity.map(|part| scalar::divide(part, clock.hz))
        };
        emitter.set_motion(Raw::ZERO, velocity, program);
        if launcher.is_some() {
            emitter.stream.disturb(clock.ticks, program.longest_life());
        }
        self.emit(index, Batch::at_once(count), launcher)
    }

    /// Starts an emitter that has no handle, and only its parts to see to.
    #[cold]
    #[inline(never)]
    fn start_without_births(&mut self, effect: EffectId, site: &Site<'a, D>) -> Option<usize> {
        let index = self.start(effect, site, Some(0)).ok()?;
        self.emitters.get_mut(index)?.schedule = None;
        Some(index)
    }

    /// A stream of bursts that one at `site` can join.
    #[inline(always)]
    fn find_shared(&self, loaded: &Loaded<'a, D>, site: &Site<'a, D>) -> Option<usize> {
        let id = loaded.id;
        self.emitters
            .iter()
            .take(self.state.used)
            .position(|it| it.tag.effect == id && site.may_join(it, loaded))
    }

    /// Makes a free stream one of `effect`, and returns its index.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn open(
        &mut self,
        effect: EffectId,
        site: &Site<'a, D>,
        is_emitter: bool,
    ) -> Result<usize, Error> {
        site.sprite.as_ref().map(Sprite::check).transpose()?;
        self.state.world.linked.require(site.pose.map(|_| Feature::Transform))?;
        let index = self.emitters.iter().position(Emitter::is_free).or_else(|| {
            self.release_fallen(false);
            let idle = self.emitters.iter().position(Emitter::is_idle);
            idle.or_else(|| self.state.world.linked.hooks.make_way?(self))
        });
        let index = index.ok_or(Error::Full(Item::Emitter))?;
        let (Some(emitter), Some(Some(loaded))) =
            (self.emitters.get_mut(index), self.effects.get_mut(effect.index()))
        else {
            return Err(Error::Unknown(Item::Effect));
        };
        let (world, layer, scene) = (&mut self.state.world, loaded.layer, site.scene);
        // A game's bursts come and go, and often find their stream as they left it.
        if (emitter.revision, emitter.tag.effect) != (world.revision, effect)
            || !emitter.is_dressed_as(scene, site.tint, &site.sprite)
        {
            loaded.plan(world, scene);
            memory::copy(&mut emitter.stream, &loaded.template);
            emitter.outfit = loaded.outfit;
            if site.sprite.is_some() {
                let material = &self.state.ledger.layer(layer).material;
                loaded::dress(
                    (&mut emitter.stream, &mut emitter.outfit),
                    &loaded.program,
                    world,
                    material,
                    site.sprite,
                );
            }
            emitter.stream.dress.set_tint(site.tint);
            (emitter.revision, emitter.sprite, emitter.tint) =
                (world.revision, site.sprite, site.tint);
        }
        emitter.tag = Tag {
            id: world.new_id(),
            handle: 0,
            family: 0,
            index,
            effect: loaded.id,
            layer,
            scene,
            aim: None,
        };
        (emitter.is_stopped, emitter.credit, emitter.offset, emitter.owed) =
            (false, 0, Raw::ZERO, 0);
        (emitter.rate_scale, emitter.price.stream, emitter.range) = (scalar::ONE, 0, None);
        emitter.is_common = !is_emitter
            && !loaded.is_particular
            && site.tint == Color::WHITE
            && site.sprite.is_none();
        // A burst has no emitter to follow.
        emitter.stream.set_local(is_emitter && loaded.program.effect.local);
        (emitter.serial, emitter.triggered, emitter.is_moving) = (0, Triggered::NONE, false);
        let stream = &mut emitter.stream;
        (stream.velocity, stream.outline.strays_until, stream.ahead, stream.lead) =
            (Raw::ZERO, world.clock.ticks, 0, 0);
        self.state.used = self.state.used.max(index + 1);
        self.state.peaks.streams = self.state.peaks.streams.max(index + 1);
        Ok(index)
    }

    /// Has a stream's next births be as `site` says.
    #[inline(never)]
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn point(&mut self, index: usize, site: &Site<'a, D>) {
        self.log.label(Some(index), site.label);
        let Some((emitter, loaded, state)) = self.at(index) else { return };
        // A pose aims the cone itself.
        let is_posed =
            site.pose.is_some() && state.world.linked.require(Feature::Transform).is_ok();
        let (now, position) = (state.world.clock.ticks, site.position);
        // Two unseeded bursts at one place and time must not be the same, so they go on counting.
        let here_and_now = || mix(now, position.digest());
        let seed = site.seed.inspect(|_| emitter.serial = 0).unwrap_or_else(here_and_now);
        emitter.shoot(
            &Shot { position, aim: site.aim.filter(|_| !is_posed), seed },
            &loaded.program,
            now,
        );
        if loaded.uses_target {
            emitter.stream.aim_at(site.target_for(loaded));
        }
        emitter.stream.set_pace(site.pace, emitter.stream.ahead);
        (emitter.destination, emitter.home, emitter.mesh) =
            (site.position, site.position, site.mesh);
        (emitter.tag.family, emitter.tag.aim) = (site.family, site.aim);
        emitter.is_common &= site.pose.is_none() && site.mesh.is_none();
        if let &Code::Transform(posing) = state.world.linked.get(Feature::Transform)
            && (site.pose.is_some() || emitter.stream.is_posed)
        {
            (posing.set)(self, index, site.pose.as_ref().unwrap_or(&Pose::NONE));
        }
    }
}

impl<const D: usize> Emitter<'_, D> {
    /// Has its next births be as `shot` says, if it has no pose.
    #[inline(never)]
    pub fn shoot(&mut self, shot: &Shot<D>, program: &Program<'_>, now: u32) {
        self.jump(shot.position, program, now);
        self.tag.aim = shot.aim;
        match shot.aim {
            Some(aim) => Aim::towards(Raw::<D>::of(aim)).apply(&mut self.stream.source),
            None => program.aim.apply(&mut self.stream.source),
        }
        self.stream.source.key = mix(program.key, shot.seed);
    }
}
