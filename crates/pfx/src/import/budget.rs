//! The most particles, at the largest scale, that a share of a frame pays for.

use super::{
    cost::Cost,
    look::Brightness,
    model::{Fit, Model},
    rehearsal::CAPACITY,
};
use anyhow::{Result, ensure};
use glam::Vec2;

/// The share of the budget that is spent. The rest is for the estimate's error and for luck.
const SPENT: f32 = 0.95;
/// With fewer particles than this, or than a third of its own, an effect falls apart into blobs.
const ENOUGH: u32 = 72;
/// Fill falls with the square of the scale, so a smaller effect is the cheapest way to keep its look.
const SHRINKS: [f32; 4] = [1.0, 0.85, 0.72, 0.6];

/// The most that particles are enlarged, to fill the gaps between the few that the CPU can move.
const MOST_GROWTH: f32 = 1.35;

/// With `may_shrink`, the scale may come out smaller than `scale`.
pub fn fit(
    model: &Model,
    name: &str,
    scale: f32,
    may_shrink: bool,
    budget: f32,
) -> Result<(Fit, Cost)> {
    let middle = |strays| {
        let (least, most) = model.crowd.bounds(&model.appearance, strays, |_| 1.0);
        least.midpoint(most)
    };
    let centers = [Vec2::ZERO, model.center(), middle(0.02), middle(0.4)];
    let search = Search { model, name, centers, allowed: budget * SPENT };
    let enough = (model.emission.limit() / 3).clamp(1, ENOUGH);
    let (mut fit, mut cost) = search.most_at(scale)?;
    for shrink in SHRINKS.into_iter().skip(1).filter(|_| may_shrink) {
        let is_enough = u32::from(fit.limit) >= enough && cost.gpu <= search.allowed;
        if is_enough || cost.cpu > cost.gpu {
            break;
        }
        (fit, cost) = search.most_at((scale * shrink * 100.0).round() / 100.0)?;
    }
    ensure!(
        cost.greater() <= budget,
        "one particle takes {:.1}% of a frame, which is over the budget. Raise --budget or lower --scale",
        100.0 * cost.greater()
    );
    search.grown(fit, cost)
}

struct Search<'a> {
    model: &'a Model,
    name: &'a str,
    /// Where a game is likely to have the middle of its screen, in the editor's pixels.
    centers: [Vec2; 4],
    allowed: f32,
}

impl Search<'_> {
    fn cost(&self, fit: Fit) -> Result<Cost> {
        let draft = self.model.draft(self.name, fit, &Brightness::PLAIN);
        draft.with_effect(|effect| Cost::of(effect, &self.centers.map(|center| center * fit.scale)))
    }

    /// Spends on size the GPU time that a cut for the CPU's sake has left over.
    fn grown(&self, fit: Fit, cost: Cost) -> Result<(Fit, Cost)> {
        let wanted = self.model.emission.share(fit.limit).powf(-0.25).min(MOST_GROWTH);
        // Fill grows as the square, and the rest of the GPU's work not at all.
        let growth = (wanted.min((self.allowed / cost.gpu).sqrt()) * 20.0).floor() / 20.0;
        if growth < 1.1 {
            return Ok((fit, cost));
        }
        let larger = Fit { growth, ..fit };
        let dearer = self.cost(larger)?;
        Ok(if dearer.gpu <= self.allowed { (larger, dearer) } else { (fit, cost) })
    }

    /// The most particles that are allowed at `scale`, and at least one.
    fn most_at(&self, scale: f32) -> Result<(Fit, Cost)> {
        let mut over = self.model.emission.limit().min(CAPACITY.into()) as u16 + 1;
        let (mut limit, mut best) = ((over - 1).min(400), None::<(Fit, Cost)>);
        loop {
            let fit = Fit { scale, limit, growth: 1.0 };
            let cost = self.cost(fit)?;
            let room = self.allowed / cost.greater();
            if room >= 1.0 || limit == 1 {
                best = Some((fit, cost));
            } else {
                over = limit;
            }
            let under = best.map_or(0, |(fit, _)| fit.limit);
            if let Some(best) =
                best.filter(|_| over - under <= 1 + under / 50 || (1.0..1.02).contains(&room))
            {
                return Ok(best);
            }
            // Cost is nearly in proportion to count.
            limit = ((f32::from(limit) * room * 0.995) as u16).clamp(under + 1, over - 1);
        }
    }
}
