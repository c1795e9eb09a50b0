//! Giving a system its effects.

use super::{
    memory::{PartsMut, Storage},
    particle_system::ParticleSystem,
};
use crate::{
    compile::record_words,
    effect::Effect,
    engine::{Loaded, State, loaded::Children},
    error::{Error, Item},
    handle::{EffectId, FileId, LayerId},
    kit::Kit,
};

/// Whether two effects may share one place in a system.
pub type Likeness = fn(&Effect<'_>, &Effect<'_>) -> bool;
/// Where effects are added: a layer, the file that they are from, and what tells if one is there already.
pub type Home = (LayerId, Option<FileId>, Likeness);

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    /// [`add_kit_to`](Self::add_kit_to) the main layer.
    pub fn add_kit<const N: usize>(&mut self, kit: &Kit<'a, D, N>) -> Result<[EffectId; N], Error> {
        self.add_kit_to(LayerId::MAIN, kit)
    }

    /// Gives the system a kit's code, and adds its effects to `layer`. Each of them takes one of the system's
    /// `EFFECTS`, and so does each of their sub-emitters and parts.
    ///
    /// # Errors
    ///
    /// If there is no room for the effects or their spare words. The system then has the code all the same.
    pub fn add_kit_to<const N: usize>(
        &mut self,
        layer: LayerId,
        kit: &Kit<'a, D, N>,
    ) -> Result<[EffectId; N], Error> {
        let mut ids = [EffectId(0); N];
        self.state.world.linked.merge(&kit.linked);
        add_all(
            &mut self.state,
            self.memory.parts_mut(),
            (layer, None, |_, _| false),
            &kit.effects,
            &mut ids,
        )
        .map(|()| ids)
    }

    /// [`add_effect_to`](Self::add_effect_to) the main layer.
    pub fn add_effect(&mut self, effect: &'a Effect<'a>) -> Result<EffectId, Error> {
        self.add_effect_to(LayerId::MAIN, effect)
    }

    /// Converts `effect` and its sub-emitters' effects to ticks, in `layer`. An equal effect that the
    /// layer has already is not added again. It builds tables, so do it while loading.
    ///
    /// # Errors
    ///
    /// If a value is out of range, the system has no code for something that the effect needs, or there
    /// is no room for the effects or their spare words.
    pub fn add_effect_to(
        &mut self,
        layer: LayerId,
        effect: &'a Effect<'a>,
    ) -> Result<EffectId, Error> {
        effect.check()?;
        self.state.world.linked.require_effect(effect)?;
        let mut id = [EffectId(0)];
        add_all(
            &mut self.state,
            self.memory.parts_mut(),
            (layer, None, |a, b| a == b),
            &[effect],
            &mut id,
        )
        .map(|()| id[0])
    }

    /// The spare words that `effect` takes in a layer of `capacity`, not counting its sub-emitters.
    ///
    /// With a trail or an initializer, each particle that it may have at once takes a word, two more
    /// for an initializer, and `D` for each position of a trail. A [`limit`](Effect::limit) lowers it.
    pub const fn spare_needed(effect: &Effect<'_>, capacity: usize) -> usize {
        spare_needed::<D>(effect, capacity)
    }

    /// The first effect that was added with this name, in any ASCII case.
    pub fn effect_named(&self, name: &str) -> Option<EffectId> {
        let is_named =
            |loaded: &Loaded<'a, D>| loaded.program.effect.name.eq_ignore_ascii_case(name);
        let mut effects = self.memory.parts().effects.iter();
        effects.find_map(|place| Some(place.as_ref().filter(|it| is_named(it))?.id))
    }
}

const fn spare_needed<const D: usize>(effect: &Effect<'_>, capacity: usize) -> usize {
    record_words::<D>(effect)
        * match effect.limit {
            Some(limit) if (limit as usize) < capacity => limit as usize,
            _ => capacity,
        }
}

/// Adds all of `effects`, or none.
#[cfg_attr(target_os = "psx", optimize(size))]
#[inline(never)]
pub fn add_all<'a, const D: usize, A>(
    state: &mut State<'a, D>,
    PartsMut { slots, effects: places, spare, .. }: PartsMut<'_, 'a, D, A>,
    home: Home,
    effects: &[&'a Effect<'a>],
    ids: &mut [EffectId],
) -> Result<(), Error> {
    state.ledger.check(home.0)?;
    state.ledger.link(slots);
    let spare_used = state.spare_used;
    // A bit for each place that this call has filled.
    let mut filled = [0u32; 8];
    let mut result = effects.iter().zip(&mut *ids).try_for_each(|(effect, id)| {
        add(state, (places, &mut filled), home, effect).map(|new| *id = new)
    });
    if result.is_ok() && state.spare_used > spare.len() {
        result = Err(Error::NoSpare { needed: state.spare_used });
    }
    for (index, place) in places.iter_mut().enumerate() {
        match place {
            Some(loaded) if result.is_ok() => {
                loaded.is_wanted |= ids.iter().take(effects.len()).any(|id| id.index() == index)
            }
            _ if filled[index / 32 % 8] >> (index % 32) & 1 != 0 => *place = None,
            _ => {}
        }
    }
    result.inspect_err(|_| state.spare_used = spare_used)
}

#[cfg_attr(target_os = "psx", optimize(size))]
fn add<'a, const D: usize>(
    state: &mut State<'a, D>,
    (places, filled): (&mut [Option<Loaded<'a, D>>], &mut [u32; 8]),
    home @ (layer, file, are_alike): Home,
    effect: &'a Effect<'a>,
) -> Result<EffectId, Error> {
    let is_same = |it: &&Loaded<'a, D>| {
        (it.layer, it.file) == (layer, file) && are_alike(it.program.effect, effect)
    };
    if let Some(loaded) = places.iter().flatten().find(is_same) {
        return Ok(loaded.id);
    }
    let mut children: Children = [EffectId(0); _];
    for (child, sub) in children.iter_mut().zip(effect.children()) {
        *child = add(state, (places, filled), home, sub)?;
    }
    let (index, place) = places
        .iter_mut()
        .enumerate()
        .find(|(_, place)| place.is_none())
        .ok_or(Error::Full(Item::Effect))?;
    filled[index / 32 % 8] |= 1 << (index % 32);
    let room = state.ledger.layer(layer);
    let loaded = Loaded::blank_in(
        place,
        (EffectId::new(index, state.removals), effect),
        (layer, file),
        children,
    );
    loaded.compile(&state.world, &room.material, state.spare_used);
    loaded.spare_words = spare_needed::<D>(effect, room.capacity);
    state.world.has_fields |= loaded.pushers.iter().any(|it| it.push.is_some());
    state.spare_used += loaded.spare_words;
    Ok(loaded.id)
}
