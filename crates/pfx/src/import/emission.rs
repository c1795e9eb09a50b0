//! How many particles are born, when, and for how long.

use super::{
    design::{Design, Varied},
    draft::Draft,
    numbers::{HZ, fixed},
    report::Report,
};
use psx_particles::Fx;

const LONGEST_LIFE: f32 = 30.0;
const SHORTEST_LIFE: f32 = 2.0 / HZ;
const LONGEST_DURATION: f32 = 3600.0;
/// Births a second that can take a quarter of each frame by themselves.
const RUSH: f32 = 100.0 * HZ;
const SHORTEST_RUSH: f32 = 4.0 / HZ;

#[derive(Clone, Copy, Debug)]
pub struct Emission {
    /// Births a second, while there is room.
    rate: f32,
    /// The most that can be alive at once.
    limit: f32,
    pub duration: Option<f32>,
    /// Within the engine's range.
    pub lifetime: Varied,
}

impl Emission {
    pub fn new(design: &Design, report: &mut Report) -> Self {
        let (least, most) = (design.lifetime.least(), design.lifetime.most());
        // A particle that draws a lifetime below zero is never seen, and gives its place up at once.
        let survivors = if least < 0.0 { most / (most - least) } else { 1.0 };
        let [least_kept, most_kept] =
            [least, most].map(|life| life.clamp(SHORTEST_LIFE, LONGEST_LIFE));
        if least < 0.0 {
            report.change(format!(
                "The lifespan's variance exceeds it: only the {:.0}% of particles that would live \
                 are born.",
                survivors * 100.0
            ));
        }
        if most > LONGEST_LIFE {
            report.change(format!("Lifetimes of up to {most} s are held to {LONGEST_LIFE} s."));
        }
        if design.duration.is_some_and(|seconds| seconds > LONGEST_DURATION) {
            report.change("A duration of over an hour became endless.");
        }

        let tried =
            design.rate.unwrap_or(design.count / design.lifetime.mean.clamp(0.0, LONGEST_LIFE));
        let duration = design.duration.filter(|&seconds| seconds <= LONGEST_DURATION);
        let mut duration = duration.map(|seconds| (seconds * HZ).round().max(1.0) / HZ);
        let life = (least_kept + most_kept) / 2.0;
        let mut rate = (tried * survivors).min(design.count * HZ);
        // The frame in which such an emitter filled would be its dearest by far.
        let ample = design.count / life.min(0.4) * 2.0;
        if rate > ample && duration.is_none_or(|seconds| seconds >= design.count / ample) {
            rate = ample;
            report.change("The first particles are born over several frames, not all at once.");
        }
        if let Some(seconds) = duration.as_mut().filter(|seconds| **seconds < SHORTEST_RUSH)
            && rate > RUSH
            && life > 4.0 * SHORTEST_RUSH
        {
            rate = (rate * *seconds).min(design.count) / SHORTEST_RUSH;
            *seconds = SHORTEST_RUSH;
            report.change("The burst is spread over four frames, since births are dear.");
        }
        let busy = duration.map_or(most_kept, |seconds| seconds.min(most_kept));
        Self {
            rate,
            limit: design.count.min(rate * busy).max(1.0),
            duration,
            lifetime: Varied::new(life, (most_kept - least_kept) / 2.0),
        }
    }

    /// The most particles that the source has alive.
    pub fn limit(&self) -> u32 {
        self.limit.round() as u32
    }

    /// The share of the source's particles that is left when `limit` of them can be alive.
    pub fn share(&self, limit: u16) -> f32 {
        f32::from(limit) / self.limit() as f32
    }

    /// Whether it has stopped before its first particles are gone.
    pub fn is_burst(&self) -> bool {
        self.duration.is_some_and(|seconds| seconds <= self.lifetime.mean)
    }

    /// The births in a second once it is full.
    fn steady_rate(&self) -> f32 {
        if self.is_burst() { self.rate } else { self.rate.min(self.limit / self.lifetime.mean) }
    }

    /// `design`, with the same births, but with every life ended after `seconds`.
    pub fn shorten(&self, design: &Design, seconds: f32) -> Design {
        let lived = seconds / self.lifetime.mean;
        Design {
            rate: Some(self.steady_rate()),
            lifetime: Varied::new(seconds, 0.0),
            size: design.size.until(lived),
            rotation: design.rotation.until(lived),
            color: design.color.map(|channel| channel.until(lived)),
            ..design.clone()
        }
    }

    /// Emits so that at most `limit` particles are alive.
    pub fn apply(&self, limit: u16, draft: &mut Draft) {
        let effect = &mut draft.base;
        // Births stop while it is full, and among few particles such a pause shows as a gap. So a cut
        // leaves room for the count to wander, as it does when lifetimes vary.
        let wander = (self.lifetime.variance / self.lifetime.mean / f32::from(limit) / 3.0).sqrt();
        let room = if self.share(limit) < 1.0 && !self.is_burst() { wander.min(0.1) } else { 0.0 };
        effect.rate = fixed((self.rate * self.share(limit) * (1.0 - room)).max(0.001));
        effect.limit = Some(limit);
        effect.duration = self.duration.map(fixed);
        let longest = Fx::from_num(LONGEST_LIFE);
        effect.lifetime =
            (fixed(self.lifetime.least()).min(longest), fixed(self.lifetime.most()).min(longest));
    }
}
