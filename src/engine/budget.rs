//! Thinning births, with distance and to keep within a budget.

use super::{
    cost::{self, Cost, Price},
    tick::Engine,
};
use crate::{
    birth::Batch,
    effect::Priority,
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
    /// Births that have been left out.
    pub thinned: usize,
}

impl Spending {
    pub const UNLIMITED: Self =
        Self { budget: None, tick: None, spent: Cost::new(0, 0), thinned: 0 };
}

impl<const D: usize> Engine<'_, '_, D> {
    /// What the next tick and draw will cost with no births.
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn standing_cost(&mut self, has_fill: bool) -> Cost {
        let mut total = Cost::new(cost::FRAME + product(cost::IDLE, self.state.used as u32), 0);
        for emitter in
            self.emitters.iter().take(self.state.used).filter(|it| it.stream.particles.len() != 0)
        {
            if let Some(Some(loaded)) = self.effects.get_mut(emitter.tag.effect.index()) {
                if loaded.price.stream == 0 {
                    loaded.price = Price::of(loaded);
                }
                let fill = if has_fill { emitter.fill(loaded, &self.state.eyes) } else { 0 };
                total.cycles += loaded.price.stream;
                total.add(
                    Cost::new(loaded.price.particle, fill),
                    emitter.stream.particles.len() as u32,
                );
            }
        }
        total
    }

    /// How many of a stream's `wanted` births the budget allows.
    #[cfg_attr(target_os = "psx", optimize(size))]
    fn afford(&mut self, index: usize, wanted: u32, budget: Cost) -> u32 {
        let (now, has_fill) = (self.state.world.clock.ticks, budget.fill != u32::MAX);
        if self.state.spending.tick != Some(now) {
            (self.state.spending.tick, self.state.spending.spent) =
                (Some(now), self.standing_cost(has_fill));
        }
        let Some((emitter, loaded, state)) = self.at(index) else { return 0 };
        if loaded.price.stream == 0 {
            loaded.price = Price::of(loaded);
        }
        let (price, priority, spent) =
            (loaded.price, loaded.program.effect.priority, state.spending.spent);
        let each = Cost::new(
            price.particle + price.birth,
            if has_fill { emitter.fill(loaded, &state.eyes) } else { 0 },
        );
        let overhead = cost::LITTER
            + if emitter.stream.particles.len() == 0 { price.stream + 2 * cost::LITTER } else { 0 };
        let twentieths = [16, 19, 20, 20][priority as usize];
        let fitting = |budget: u32, spent: u32, each: u32| {
            over(product(over(budget, 20), twentieths).saturating_sub(spent), each)
        };
        let fit = fitting(budget.cycles, spent.cycles.saturating_add(overhead), each.cycles)
            .min(fitting(budget.fill, spent.fill, each.fill));
        let count = if priority == Priority::Essential || fit / 16 >= wanted {
            wanted
        } else {
            // What is left is shared with the emitters that are yet to have their turn, so that all are thinned alike.
            let later = self.emitters.get(index + 1..self.state.used).unwrap_or_default();
            let others = later.iter().filter(|it| it.due == now && !it.is_idle()).count() as u32;
            wanted.min(over(fit + others, others + 1))
        };
        let spent = &mut self.state.spending.spent;
        spent.cycles =
            spent.cycles.saturating_add(if count == 0 { cost::LITTER } else { overhead });
        spent.add(each, count);
        count
    }
}

/// The one [`Thin`].
#[cfg_attr(target_os = "psx", optimize(size))]
pub fn thin<const D: usize>(engine: &mut Engine<'_, '_, D>, index: usize, batch: &mut Batch) {
    let Some((emitter, loaded, state)) = engine.at(index).filter(|_| batch.count != 0) else {
        return;
    };
    let (range, mut count) = (u32::from(loaded.program.effect.sleep_range()), batch.count);
    if range != 0
        && let Some(distance) =
            state.eyes.distance(emitter.stream.position()).filter(|distance| 2 * distance > range)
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
