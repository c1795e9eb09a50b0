//! An effect that owns its lists.

use psx_particles::{Color, Curves, Effect, Force, Fx, Key, Region, Vector};

#[derive(Clone, Debug)]
pub struct Draft {
    /// All but the name and the lists. The name matters, since it seeds the particles.
    pub base: Effect<'static>,
    pub name: String,
    /// Where particles are born, unless there are none.
    pub points: Vec<Vector>,
    pub forces: Vec<Force<'static>>,
    pub size_over_life: Vec<Fx>,
    pub color_over_life: Vec<Color>,
    pub opacity: Vec<Key<Fx>>,
}

impl Draft {
    pub fn new(name: &str) -> Self {
        Self {
            base: Effect::new(""),
            name: name.into(),
            points: Vec::new(),
            forces: Vec::new(),
            size_over_life: Vec::new(),
            color_over_life: Vec::new(),
            opacity: Vec::new(),
        }
    }

    /// Runs `work` with it as an effect.
    pub fn with_effect<R>(&self, work: impl FnOnce(&Effect<'_>) -> R) -> R {
        let region =
            if self.points.is_empty() { self.base.region } else { Region::Points(&self.points) };
        let curves = Curves::new().opacity(&self.opacity);
        let mut effect = self.base.name(&self.name).region(region).forces(&self.forces);
        effect.curves = (!self.opacity.is_empty()).then_some(&curves);
        work(&effect.size_over_life(&self.size_over_life).color_over_life(&self.color_over_life))
    }
}
