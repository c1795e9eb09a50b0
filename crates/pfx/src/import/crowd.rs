//! Where the source's particles are at a few moments, with none cut.

use super::{
    draft::Draft,
    emission::Emission,
    look::Appearance,
    motion::Motion,
    numbers::{HZ, middles},
    rehearsal::{self, CAPACITY},
};
use anyhow::Result;
use glam::Vec2;
use psx_particles::Effect;

const MOMENTS: usize = 8;
/// Small enough that nothing reaches a limit of the engine.
const SCALE: f32 = 0.25;

#[derive(Clone, Copy, Debug)]
pub struct Member {
    /// In the editor's pixels.
    pub position: Vec2,
    /// From 0 to 1.
    pub life: f32,
}

pub struct Crowd {
    pub moments: Vec<Vec<Member>>,
    /// How many of the source's particles each member stands for.
    pub weight: f32,
}

impl Crowd {
    pub fn gather(emission: &Emission, motion: &Motion) -> Result<Self> {
        let limit = emission.limit().min(CAPACITY.into()) as u16;
        let mut draft = Draft::new("crowd");
        emission.apply(limit, &mut draft);
        motion.apply(SCALE, &mut draft);
        draft.with_effect(|effect| Self::watch(effect, emission, limit))
    }

    fn watch(effect: &Effect<'_>, emission: &Emission, limit: u16) -> Result<Self> {
        let mut system = rehearsal::start(effect, 1)?;

        let longest = emission.lifetime.most();
        let (from, to) = match emission.duration {
            Some(seconds) if seconds < 2.0 * longest => (0.0, seconds + emission.lifetime.mean),
            _ => (longest, 2.0 * longest),
        };
        let mut ticks = 0;
        let moment = |share: f32| {
            while ticks <= ((from + (to - from) * share) * HZ) as u32 {
                system.step();
                ticks += 1;
            }
            let members = system.particles().map(|particle| {
                let position = rehearsal::position(&particle) / SCALE;
                Member { position, life: particle.life().to_num::<f32>().clamp(0.0, 1.0) }
            });
            members.collect()
        };
        Ok(Self {
            moments: middles(MOMENTS).map(moment).collect(),
            weight: 1.0 / emission.share(limit),
        })
    }

    /// The least and greatest corners of a box that leaves out `strays` of them at each side, by a
    /// `weight` for each place in life.
    pub fn bounds(
        &self,
        appearance: &Appearance,
        strays: f32,
        weight: impl Fn(f32) -> f32,
    ) -> (Vec2, Vec2) {
        let edge = |outward: Vec2| {
            let reach = |member: &Member| {
                let reach = member.position.dot(outward) + 0.4 * appearance.side(member.life);
                (reach, weight(member.life))
            };
            let mut reaches: Vec<_> = self.moments.iter().flatten().map(reach).collect();
            reaches.sort_by(|a, b| b.0.total_cmp(&a.0));
            let mut spare = strays * reaches.iter().map(|(_, presence)| presence).sum::<f32>();
            let last = reaches.into_iter().find(|(_, presence)| {
                spare -= presence;
                spare < 0.0
            });
            last.map_or(0.0, |(reach, _)| reach)
        };
        (-Vec2::new(edge(-Vec2::X), edge(-Vec2::Y)), Vec2::new(edge(Vec2::X), edge(Vec2::Y)))
    }
}
