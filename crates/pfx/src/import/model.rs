//! A design in the engine's terms, before its scale and count are chosen.

use super::{
    Blending,
    crowd::Crowd,
    design::Design,
    draft::Draft,
    emission::Emission,
    look::{Appearance, Brightness},
    motion::Motion,
    numbers::SCREEN,
    report::Report,
    texture::Texture,
};
use anyhow::Result;
use glam::Vec2;

/// The editors' stage is commonly 480 lines, which this makes the screen's 240.
const USUAL_SCALE: f32 = 0.5;
/// What is still too large at this scale overran the editor's stage too.
const LEAST_SCALE: f32 = 0.3;
/// An emitter this wide is meant to span the screen, as for rain.
const SPANNING_WIDTH: f32 = 300.0;
/// Particles smaller than this on screen have no shape left.
const SMALL_SIDE: f32 = 6.0;
/// A burst that is cut to this many or fewer is spread evenly.
const FEW: u16 = 64;

/// How large the effect is, and how many particles it has.
#[derive(Clone, Copy, Debug)]
pub struct Fit {
    pub scale: f32,
    pub limit: u16,
    /// A further factor for the particles' sizes.
    pub growth: f32,
}

impl Fit {
    /// Screen pixels for each of the editor's, in a particle's size.
    pub fn size_scale(self) -> f32 {
        self.scale * self.growth
    }
}

pub struct Model {
    pub emission: Emission,
    pub motion: Motion,
    pub appearance: Appearance,
    pub crowd: Crowd,
    /// The corners of what shows, in the editor's pixels.
    bounds: (Vec2, Vec2),
    /// What was changed to get this far.
    pub report: Report,
    local: bool,
}

impl Model {
    pub fn new(design: &Design, texture: &Texture, blending: Option<Blending>) -> Result<Self> {
        let mut report = Report::default();
        let emission = Emission::new(design, &mut report);
        let motion = Motion::new(design);
        if motion.is_too_quick() {
            report.change("Turning is held to 1,000 degrees a second.");
        }
        let appearance =
            Appearance::new(design, texture, emission.lifetime.mean, blending, &mut report);
        let crowd = Crowd::gather(&emission, &motion)?;
        let bounds = crowd.bounds(&appearance, 0.02, |life| appearance.presence(life));
        Ok(Self { emission, motion, appearance, crowd, bounds, report, local: design.local })
    }

    /// The middle of what shows, in the editor's pixels.
    pub fn center(&self) -> Vec2 {
        self.bounds.0.midpoint(self.bounds.1)
    }

    pub fn spans_screen(&self) -> bool {
        self.motion.box_width() >= SPANNING_WIDTH
    }

    /// The scale that suits the screen, whatever the cost.
    pub fn natural_scale(&self) -> f32 {
        if self.spans_screen() {
            return (SCREEN.x / self.motion.box_width()).clamp(LEAST_SCALE, 1.0);
        }
        let legible = SMALL_SIDE / self.appearance.usual_side().max(1e-3);
        let whole = (SCREEN / (self.bounds.1 - self.bounds.0).max(Vec2::ONE)).min_element();
        whole.clamp(legible.clamp(LEAST_SCALE, USUAL_SCALE), legible.clamp(USUAL_SCALE, 1.0))
    }

    /// The motion of a burst that is cut to a few particles, where spreading them evenly helps.
    pub fn even_motion(&self, limit: u16) -> Option<Motion> {
        let is_few = (3..=FEW).contains(&limit) && self.emission.share(limit) < 1.0;
        let motion = || self.motion.evenly_fanned(limit, self.appearance.usual_side());
        (is_few && self.emission.is_burst()).then(motion).flatten()
    }

    pub fn draft(&self, name: &str, fit: Fit, brightness: &Brightness) -> Draft {
        let Fit { scale, limit, .. } = fit;
        let mut draft = Draft::new(name);
        draft.base.local = self.local;
        self.emission.apply(limit, &mut draft);
        self.even_motion(limit).as_ref().unwrap_or(&self.motion).apply(scale, &mut draft);
        self.appearance.apply(fit.size_scale(), brightness, &mut draft);
        draft
    }
}
