//! Thinning births, with distance and to keep within a budget.

use super::{
    cost::{self, Cost},
    tick::Engine,
};
use crate::{
    birth::Batch,
    effect::Priority,
    handle::EffectId,
    math::scalar::{over, product},
};

/// Takes births out of a stream's batch.
pub type Thin<const D: usize> = fn(&mut Engine<'_, '_, D>, usize, &mut Batch);

#[derive(Clone, Copy, Debug)]
pub struct Spending {
    pub budget: Option<Cost>,
    /// The tick that is reckoned, and what it comes to so far.
    tick: Option<u32>,
    spent: Cost,
    /// The emitters that are yet to give birth in it.
    due: u32,
    /// Births that have been left out.
    pub thinned: usize,
}

impl Spending {
    pub const UNLIMITED: Self =
        Self { budget: None, tick: None, spent: Cost::new(0, 0), due: 0, thinned: 0 };
}

impl<const D: usize> Engine<'_, '_, D> {
    /// Reckons what the next tick and draw will cost with no births, and how many emitters are due.
    #[inline(never)]
    fn reckon(&mut self, has_fill: bool) {
        let (now, state) = (self.state.world.clock.ticks, &mut *self.state);
        let (mut total, mut due) = (Cost::new(cost::FRAME, 0), 0);
        for emitter in self.emitters.iter_mut().take(state.used) {
            let count = emitter.stream.particles.len() as u32;
            (total.cycles, due) = (total.cycles + cost::IDLE, due + u32::from(emitter.due == now));
            if emitter.waiting_parts != 0 && emitter.due == now {
                total.cycles += cost::LITTER;
            }
            if count == 0 {
                continue;
            }
            if emitter.price.stream == 0 || has_fill {
                let Some(Some(loaded)) = self.effects.get_mut(emitter.tag.effect.index()) else {
                    continue;
                };
                emitter.price = loaded.price(emitter.stream.is_posed);
                total.add(
                    Cost::new(0, if has_fill { emitter.fill(loaded, &state.eyes) } else { 0 }),
                    count,
                );
            }
            total.cycles = total
                .cycles
                .saturating_add(emitter.price.stream + emitter.price.particle.wrapping_mul(count));
        }
        (state.spending.tick, state.spending.spent, state.spending.due) = (Some(now), total, due);
    }

    /// How many of a stream's `wanted` births the budget allows.
    #[inline(always)]
    fn afford(&mut self, index: usize, wanted: u32, budget: Cost) -> u32 {
        let (now, has_fill) = (self.state.world.clock.ticks, budget.fill != u32::MAX);
        if self.state.spending.tick != Some(now) {
            self.reckon(has_fill);
        }
        let Some((emitter, loaded, state)) = self.at(index) else { return 0 };
        let (price, priority, Spending { spent, due, .. }) =
            (loaded.price(emitter.stream.is_posed), loaded.program.effect.priority, state.spending);
        let each = Cost::new(
            price.particle + price.birth,
            if has_fill { emitter.fill(loaded, &state.eyes) } else { 0 },
        );
        let is_empty = emitter.stream.particles.len() == 0;
        let setup = cost::LITTER + if is_empty && emitter.serial == 0 { cost::OPENING } else { 0 };
        let overhead = setup + if is_empty { price.stream } else { 0 };
        let fitting = |budget: u32, spent: u32, each: u32| {
            over(allowed(budget, priority).saturating_sub(spent), each)
        };
        let mut fit = fitting(budget.cycles, spent.cycles.saturating_add(overhead), each.cycles);
        if has_fill {
            fit = fit.min(fitting(budget.fill, spent.fill, each.fill));
        }
        // What is left is shared with the emitters that are yet to have their turn, so that all are thinned alike.
        let others = due.saturating_sub(1);
        let count = if priority == Priority::Essential || fit / 16 >= wanted {
            wanted
        } else {
            wanted.min(over(fit + others, others + 1))
        };
        state.spending.due = others;
        let spent = &mut self.state.spending.spent;
        spent.cycles = spent.cycles.saturating_add(if count == 0 {
            setup - cost::LITTER / 2
        } else {
            overhead
        });
        spent.add(each, count);
        count
    }
}

/// How much of a budget births of this priority may fill.
#[inline(always)]
fn allowed(budget: u32, priority: Priority) -> u32 {
    match priority {
        Priority::Low => budget - (budget >> 3) - (budget >> 4) - (budget >> 6),
        Priority::Normal => budget - (budget >> 4) + (budget >> 6),
        _ => budget,
    }
}

/// Whether there are cycles to set a stream up for an effect, and for its first particle. If not, its burst counts as thinned.
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn admits<const D: usize>(engine: &mut Engine<'_, '_, D>, effect: EffectId) -> bool {
    let Some(budget) = engine.state.spending.budget else { return true };
    if engine.state.spending.tick != Some(engine.state.world.clock.ticks) {
        engine.reckon(budget.fill != u32::MAX);
    }
    let Some(Some(loaded)) = engine.effects.get_mut(effect.index()) else { return true };
    let (price, effect, spending) =
        (loaded.price(false), loaded.program.effect, &mut engine.state.spending);
    let least = cost::OPENING + cost::LITTER + price.stream + price.birth + price.particle;
    let fits = effect.priority == Priority::Essential
        || spending.spent.cycles.saturating_add(least) <= allowed(budget.cycles, effect.priority);
    if !fits {
        spending.thinned = spending.thinned.saturating_add(effect.burst.into());
    }
    fits
}

/// The one [`Thin`].
pub fn thin<const D: usize>(engine: &mut Engine<'_, '_, D>, index: usize, batch: &mut Batch) {
    let Some((emitter, loaded, state)) = engine.at(index).filter(|_| batch.count != 0) else {
        return;
    };
    let (range, mut count) = (u32::from(loaded.program.effect.sleep_range()), batch.count);
    if range != 0
        && let Some(distance) =
            state.eyes.distance(&emitter.stream).filter(|distance| 2 * distance > range)
    {
        // In 256ths. A lone birth is made first, and owed for afterwards.
        let earned = product(count.min(0xFFFF), 448 - over(384 * distance.min(range), range)) + 255
            - u32::from(emitter.owed);
        (count, emitter.owed) = (earned / 256, !earned as u8);
    }
    if let Some(budget) = state.spending.budget.filter(|_| count != 0) {
        count = engine.afford(index, count, budget);
    }
    if count != batch.count {
        let thinned = &mut engine.state.spending.thinned;
        *thinned = thinned.saturating_add((batch.count - count) as usize);
        // Those that are left are still spread over the tick.
        (batch.interval, batch.count) =
            (product(batch.interval as u32, over(batch.count, count)) as i32, count);
    }
}
