//! Which effects have a closed form.

use crate::{
    effect::{Effect, Force, Region, Trigger},
    error::{Error, require},
};

/// Beyond this a draw would take seconds.
const MAX_PARTICLES: u32 = 100_000;

fn needs_history(condition: bool, reason: &'static str) -> Result<(), Error> {
    if condition { Err(Error::NeedsHistory(reason)) } else { Ok(()) }
}

impl Effect<'_> {
    pub(super) fn check_stateless(&self) -> Result<(), Error> {
        needs_history(
            self.rate_per_unit != 0,
            "rate_per_unit depends on where the emitter has been",
        )?;
        let burst = self.bursts.iter().fold(self.burst, |most, burst| most.max(burst.count));
        require!(burst != 0 || self.rate != 0, "a stateless effect", "given a rate or a burst");
        self.check_closed_form(self.rate.to_num(), burst)
    }

    /// `rate` and `burst` are the most that are born in a second and at once.
    fn check_closed_form(&self, rate: u32, burst: u16) -> Result<(), Error> {
        let varies = |force: &Force<'_>| force.is_field() || matches!(force, Force::SpeedLimit(_));
        needs_history(
            self.forces.iter().any(varies),
            "forces other than gravity, wind and drag depend on where a particle has been",
        )?;
        needs_history(self.initializer.is_some(), "what an initializer sets has to be stored")?;
        needs_history(self.kill_rule.is_some(), "what a kill_rule has killed has to be stored")?;
        needs_history(self.trail != 0, "a trail is stored positions; a streak needs none")?;
        needs_history(self.reports_events, "reports_events needs a step for events to happen in")?;
        needs_history(
            self.region == Region::Mesh,
            "a mesh is given only when an effect is played",
        )?;
        let is_plain = self.shape().is_none()
            && self.soft_alpha.is_none()
            && self.palettes == 1
            && self.parts.is_empty();
        require!(
            is_plain,
            "a stateless effect",
            "free of geometry, widths, heights, soft alpha, palettes and parts"
        );
        for sub in self.sub_emitters {
            needs_history(sub.on == Trigger::Hit, "sub_emitters on a hit need colliders")?;
            needs_history(
                self.wrap.or(sub.effect.wrap).is_some(),
                "with sub_emitters, wrap depends on where its box has been",
            )?;
            needs_history(
                burst > u16::from(sub.cap) || rate > 60 * u32::from(sub.cap),
                "more particles would set a sub-emitter off than its cap allows",
            )?;
            sub.effect.check_closed_form(rate.min(0xFFFF) * u32::from(sub.count), sub.count)?;
        }
        Ok(())
    }
}

/// `most` is how many of `effect` can be alive, and `others` how many of the parts before it.
pub fn count(effect: &Effect<'_>, most: u32, others: usize) -> Result<(), Error> {
    needs_history(
        effect.limit.is_some_and(|limit| most > u32::from(limit)),
        "it can reach its limit, and then births depend on which particles are alive",
    )?;
    let all = most.saturating_add(others as u32);
    require!(all <= MAX_PARTICLES, "a stateless effect's particles", "at most 100,000 at once");
    Ok(())
}
