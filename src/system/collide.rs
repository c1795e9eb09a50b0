//! What a particle does where its path meets a surface.

use super::{
    overlap::{Overlap, SKIN},
    plan::Plan,
    slots::Contact,
};
use crate::{
    Response,
    math::{
        Raw,
        scalar::{self, ONE},
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReactionKind {
    Ignore,
    Bounce,
    Stick,
    Kill,
}

/// A [`Response`] in ticks.
#[derive(Clone, Copy, Debug)]
pub struct Reaction {
    pub kind: ReactionKind,
    pub bounce: i32,
    /// The share of the speed along the surface that a bounce leaves.
    pub keep: i32,
    /// What [`scalar::damp`] takes in each tick of sliding, or zero.
    pub slide: i32,
}

impl Reaction {
    pub fn new(response: Response, hz: u32) -> Self {
        let (kind, bounce, friction) = match response {
            Response::Ignore => (ReactionKind::Ignore, 0, 0),
            Response::Bounce { bounce, friction } => {
                (ReactionKind::Bounce, bounce.to_bits(), friction.to_bits())
            }
            Response::Stick => (ReactionKind::Stick, 0, 0),
            Response::Kill => (ReactionKind::Kill, 0, 0),
        };
        Self { kind, bounce, keep: ONE - friction, slide: scalar::loss_per_tick(12 * friction, hz) }
    }

    #[inline(always)]
    fn slid<const D: usize>(&self, step: Raw<D>) -> Raw<D> {
        if self.slide == 0 { step } else { step.map(|part| scalar::damp(part, self.slide)) }
    }

    /// What happens to a particle that moved `approach` into a surface in a tick, of which `depth` was
    /// past it. Gravity pulls it in by `pull` a tick, and `slow` is the resting speed there.
    #[inline(always)]
    fn outcome(
        &self,
        depth: i32,
        approach: i32,
        (pull, slow): (i32, i32),
        before: Contact,
    ) -> Outcome {
        if approach <= 0 {
            return Outcome::Leave;
        }
        // One that was touching and has been pressed straight back is held there by some force.
        let pressed = before != Contact::Free && depth >= approach - (approach >> 6) - 2 * SKIN;
        if approach <= slow || pressed {
            return Outcome::Rest;
        }
        // Its speed as it met the surface, and not at the end of the tick. That keeps the height of
        // a bounce the same at every tick rate.
        let past = depth.min(approach) as u32 / (approach as u32 / 256 + 1);
        let met = approach + scalar::times(pull, (128 - past as i32) << 8);
        match scalar::high(met << 2, self.bounce << 14 | 1) {
            out if out + pull.max(0) <= slow => Outcome::Land,
            out => Outcome::Bounce(out + (pull >> 1)),
        }
    }
}

enum Outcome {
    /// It was on its way out already.
    Leave,
    /// It was already lying there, or as good as.
    Rest,
    /// It hit too softly to leave again.
    Land,
    /// It hit, and leaves with this step along the normal.
    Bounce(i32),
}

/// A particle in the middle of colliding, in the world's space.
#[derive(Clone, Copy, Debug)]
pub struct Body<const D: usize> {
    pub position: Raw<D>,
    pub step: Raw<D>,
    pub contact: Contact,
}

impl<const D: usize> Body<D> {
    /// Moves it out of `overlap`, which ends the path that began at `from`. Returns whether that
    /// counts as a hit. `before` is its contact in the last tick.
    #[inline(always)]
    pub fn respond(
        &mut self,
        from: Raw<D>,
        overlap: Overlap<D>,
        reaction: &Reaction,
        plan: &Plan<D>,
        before: Contact,
    ) -> bool {
        match overlap.square_face() {
            Some((axis, inward)) if reaction.kind == ReactionKind::Bounce => {
                let pull = plan.gravity.get(axis) * inward;
                self.bounce_square(
                    (axis, inward),
                    overlap.depth,
                    (pull, plan.resting_speed(pull)),
                    reaction,
                    before,
                )
            }
            _ => self.respond_in_general(from, overlap, reaction, plan, before),
        }
    }

    #[inline(never)]
    fn respond_in_general(
        &mut self,
        from: Raw<D>,
        overlap: Overlap<D>,
        reaction: &Reaction,
        plan: &Plan<D>,
        before: Contact,
    ) -> bool {
        let Overlap { normal, depth } = overlap;
        let skin = if overlap.square_face().is_some() { 0 } else { SKIN };
        let approach = self.step.dot(normal).saturating_neg();
        if reaction.kind != ReactionKind::Bounce {
            let position = overlap.crossing(from, self.position);
            *self = Self { position, step: Raw::ZERO, contact: Contact::Stuck };
            return true;
        }

        self.position = self.position + normal.scale(depth.saturating_add(skin));
        let along = self.step + normal.scale(approach.max(0));
        let pull = -plan.gravity.dot(normal);
        let outcome = reaction.outcome(depth, approach, (pull, plan.resting_speed(pull)), before);
        self.leave(outcome, along, reaction, |out| normal.scale(out))
    }

    /// [`respond`](Self::respond) for a bounce on a face across `axis`, with no dot products.
    /// `inward` is 1 or -1, and `forces` the pull into the face and the resting speed there.
    #[inline(always)]
    pub fn bounce_square(
        &mut self,
        (axis, inward): (usize, i32),
        depth: i32,
        forces: (i32, i32),
        reaction: &Reaction,
        before: Contact,
    ) -> bool {
        let signed = |length: i32| if inward < 0 { -length } else { length };
        let approach = signed(self.step.get(axis));
        self.position = self.position - Raw::along(axis, signed(depth));
        let along = self.step - Raw::along(axis, signed(approach.max(0)));
        let outcome = reaction.outcome(depth, approach, forces, before);
        self.leave(outcome, along, reaction, |out| Raw::along(axis, -signed(out)))
    }

    #[inline(always)]
    fn leave(
        &mut self,
        outcome: Outcome,
        along: Raw<D>,
        reaction: &Reaction,
        outward: impl Fn(i32) -> Raw<D>,
    ) -> bool {
        let rubbed = || along.map(|part| scalar::part(part, reaction.keep));
        (self.step, self.contact) = match outcome {
            Outcome::Leave => (along, Contact::Bounced),
            Outcome::Rest => (reaction.slid(along), Contact::Resting),
            Outcome::Land => (rubbed(), Contact::Resting),
            Outcome::Bounce(out) => (rubbed() + outward(out), Contact::Bounced),
        };
        matches!(outcome, Outcome::Land | Outcome::Bounce(_))
    }
}
