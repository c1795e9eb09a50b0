//! Changing level: removing effects, loading and unloading files, and starting again.

#![allow(unsafe_code)]

use super::{effects::add_all, files::Files, memory::Storage, particle_system::ParticleSystem};
use crate::{
    engine::{
        Engine, Loaded, budget::Spending, events::Tally, layers::Ledger, shake::Quake, sleep::Eyes,
        tick::Peaks,
    },
    error::{Error, Item, require},
    file::{EffectFile, EffectMemory, MAX_EFFECTS},
    handle::{EffectId, FileId, LayerId, Scene, Scope},
};

impl<'a, const D: usize, A: Copy + 'a, M: Storage<'a, D, A> + ?Sized> ParticleSystem<'a, D, M, A> {
    /// Removes an effect with its emitters and particles, and those of its sub-emitters' and parts' effects that nothing
    /// else needs. That frees their places and their spare words. Its handle is then harmless.
    pub fn remove_effect(&mut self, effect: EffectId) {
        self.remove_effects(&|loaded| loaded.id == effect);
    }

    /// Gives the system the memory that it [`load`](Self::load)s files into, and uses again for as long as it
    /// lasts. Each file takes its [`memory_needed`](EffectFile::memory_needed), in one piece.
    ///
    /// # Errors
    ///
    /// If any file is loaded.
    pub fn set_file_memory<const BYTES: usize>(
        &mut self,
        memory: &'a mut EffectMemory<BYTES>,
    ) -> Result<(), Error> {
        require!(self.counts().files.used == 0, "file memory", "set while no file is loaded");
        self.files = Files::new(&mut memory.0);
        Ok(())
    }

    /// [`load_to`](Self::load_to) the main layer.
    pub fn load(&mut self, file: &EffectFile<'_>) -> Result<FileId, Error> {
        self.load_to(LayerId::MAIN, file)
    }

    /// Unpacks a file into the system's [own memory](Self::set_file_memory), and adds all its effects to `layer`.
    /// [`effect_in`](Self::effect_in) finds them.
    ///
    /// # Errors
    ///
    /// As for [`EffectFile::load`] and [`add_effect_to`](Self::add_effect_to), or if 8 files are loaded.
    pub fn load_to(&mut self, layer: LayerId, file: &EffectFile<'_>) -> Result<FileId, Error> {
        let id = FileId(self.state.world.new_id());
        let memory = self.files.take(id, file.memory_needed())?;
        let added = file.load_into(memory).and_then(|effects| {
            let (effects, ids) = (effects.as_slice(), &mut [EffectId(0); MAX_EFFECTS]);
            effects.iter().try_for_each(|effect| self.state.world.linked.require_effect(effect))?;
            let home =
                (layer, Some(id), (|a, b| core::ptr::addr_eq(a, b)) as super::effects::Likeness);
            add_all(&mut self.state, self.memory.parts_mut(), home, effects, ids)
        });
        match added {
            Ok(()) => self.files.note_peaks(),
            // SAFETY: none of its effects was kept.
            Err(_) => unsafe { self.files.free(Some(id)) },
        }
        added.map(|()| id)
    }

    /// The effect of a loaded file that has this name, in any ASCII case.
    ///
    /// # Errors
    ///
    /// [`Error::Unknown`] if there is none.
    pub fn effect_in(&self, file: FileId, name: &str) -> Result<EffectId, Error> {
        let mut effects = self.memory.parts().effects.iter().flatten();
        let found = effects
            .find(|it| it.file == Some(file) && it.program.effect.name.eq_ignore_ascii_case(name));
        found.map(|loaded| loaded.id).ok_or(Error::Unknown(Item::Effect))
    }

    /// An effect's name, if the system has it.
    pub fn effect_name<'s>(&'s self, effect: EffectId) -> Option<&'s str>
    where
        'a: 's,
    {
        let loaded = self.memory.parts().effects.get(effect.index())?.as_ref()?;
        (loaded.id == effect).then_some(loaded.program.effect.name)
    }

    /// Removes all of a file's effects, and frees its memory. Other effects play on.
    pub fn unload(&mut self, file: FileId) {
        self.remove_effects(&|loaded| loaded.file == Some(file));
        // SAFETY: only a file's own effects can be parents of its others, so all of them are gone.
        unsafe { self.files.free(Some(file)) };
    }

    /// Makes it as new, in place, with this `seed`. It keeps its tick rate, its code and its memory for files. Every
    /// handle from before is harmless.
    pub fn reset(&mut self, seed: u32) {
        self.clear(Scope::ALL);
        self.remove_effects(&|_| true);
        // SAFETY: every effect is gone.
        unsafe { self.files.free(None) };
        let state = &mut self.state;
        let resets = state.ledger.resets.wrapping_add(1);
        state.ledger = Ledger::new(state.ledger.capacity);
        (state.ledger.resets, state.tally, state.peaks) = (resets, Tally::NEW, Peaks::NONE);
        (state.used, state.fraction, state.stopped_weather) = (0, 0, None);
        (state.quake, state.eyes, state.spending) = (Quake::NONE, Eyes::NONE, Spending::UNLIMITED);
        state.anchors.clear();
        let world = &mut state.world;
        (world.seed, world.scene, world.clock.ticks) = (seed, Scene(0), 0);
        world.forces.clear();
        world.colliders.clear();
        world.revise();
    }

    #[cfg_attr(target_os = "psx", optimize(size))]
    #[inline(never)]
    pub(super) fn remove_effects(&mut self, is_doomed: &dyn Fn(&Loaded<'a, D>) -> bool) {
        let counts = self.counts();
        (self.state.peaks.effects, self.state.peaks.spare) =
            (counts.effects.peak, counts.spare.peak);
        self.state.removals = self.state.removals.wrapping_add(1);
        self.run(|engine| {
            for index in 0..engine.effects.len() {
                if let Some(Some(loaded)) =
                    engine.effects.get_mut(index).filter(|it| it.as_ref().is_some_and(is_doomed))
                {
                    // If a parent still needs it, it stays under a new handle.
                    (loaded.is_wanted, loaded.id) =
                        (false, EffectId::new(index, engine.state.removals));
                    engine.clear(&|tag| {
                        tag.effect.index() == index && (tag.family == 0 || tag.family == tag.id)
                    });
                }
            }
            loop {
                let effects = engine.effects.iter().flatten();
                let has_parent = |index| {
                    effects.clone().any(|it| it.children().any(|child| child.index() == index))
                };
                let Some(orphan) =
                    effects.clone().find(|it| !it.is_wanted && !has_parent(it.id.index()))
                else {
                    break;
                };
                let (index, start, words) =
                    (orphan.id.index(), orphan.program.records.start, orphan.spare_words);
                engine.clear(&|tag| tag.effect.index() == index);
                engine.effects.iter_mut().skip(index).take(1).for_each(|place| *place = None);
                engine.close_gap(start, words);
            }
            // No idle stream is used again as it is.
            engine.state.world.revise();
        });
    }
}

impl<const D: usize> Engine<'_, '_, D> {
    /// Moves the records that follow byte `start` of the spare ones down by so many `words`.
    fn close_gap(&mut self, start: u32, words: usize) {
        if let Some(later) = self
            .spare
            .get_mut(start as usize / 4..self.state.spare_used)
            .filter(|it| it.len() >= words)
        {
            later.copy_within(words.., 0);
        }
        self.state.spare_used -= words;
        let lower =
            |own: &mut u32| *own -= if *own > start { (4 * words as u32).min(*own) } else { 0 };
        for loaded in self.effects.iter_mut().flatten() {
            lower(&mut loaded.program.records.start);
            lower(&mut loaded.template.dress.style.records.start);
        }
        self.emitters
            .iter_mut()
            .for_each(|emitter| lower(&mut emitter.stream.dress.style.records.start));
    }
}
