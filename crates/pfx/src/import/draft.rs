//! An effect that owns its lists.

use psx_particles::{Color, Effect, Force, Fx, Region, Vector};

/// Where particles are born, if that takes a list.
#[derive(Clone, Debug)]
pub enum Places {
    Points(Vec<Vector>),
    Polyline(Vec<Vector>),
}

#[derive(Clone, Debug)]
pub struct Draft {
    /// All but the name and the lists. The name matters, since it seeds the particles.
    pub base: Effect<'static>,
    pub name: String,
    pub places: Option<Places>,
    pub forces: Vec<Force<'static>>,
    pub size_over_life: Vec<Fx>,
    pub color_over_life: Vec<Color>,
}

impl Draft {
    pub fn new(name: &str) -> Self {
        Self {
            base: Effect::new(""),
            name: name.into(),
            places: None,
            forces: Vec::new(),
            size_over_life: Vec::new(),
            color_over_life: Vec::new(),
        }
    }

    pub fn effect(&self) -> Effect<'_> {
        let region = match &self.places {
            Some(Places::Points(points)) => Region::Points(points),
            Some(Places::Polyline(points)) => Region::Polyline(points),
            None => self.base.region,
        };
        let effect = self.base.name(&self.name).region(region).forces(&self.forces);
        effect.size_over_life(&self.size_over_life).color_over_life(&self.color_over_life)
    }
}
