//! An emitter as its editor describes it, whichever format it came in.
//!
//! Lengths are the editor's pixels with y down, angles are degrees clockwise from the right, and
//! times are seconds.

use glam::Vec2;

/// A value that each particle draws evenly from `mean - variance` to `mean + variance`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Varied {
    pub mean: f32,
    /// Never negative.
    pub variance: f32,
}

impl Varied {
    pub fn new(mean: f32, variance: f32) -> Self {
        Self { mean, variance: variance.abs() }
    }

    /// The value `share` of the way from the least to the greatest.
    pub fn at(self, share: f32) -> f32 {
        self.mean + self.variance * (2.0 * share - 1.0)
    }

    pub fn least(self) -> f32 {
        self.at(0.0)
    }

    pub fn most(self) -> f32 {
        self.at(1.0)
    }

    pub fn times(self, factor: f32) -> Self {
        Self::new(self.mean * factor, self.variance * factor)
    }

    /// With about the scatter of adding an independent variance.
    pub fn widened(self, variance: f32) -> Self {
        Self::new(self.mean, self.variance.hypot(variance))
    }
}

/// A value that moves in a straight line over a particle's life.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub start: Varied,
    /// `None` keeps each particle's own start.
    pub end: Option<Varied>,
}

impl Change {
    pub fn mean_end(self) -> f32 {
        self.end.unwrap_or(self.start).mean
    }

    /// Its first part, up to `life` from 0 to 1.
    pub fn until(self, life: f32) -> Self {
        let between = |end: Varied| {
            let start = self.start.times(1.0 - life);
            Varied::new(start.mean + end.mean * life, start.variance + end.variance * life)
        };
        Self { end: self.end.map(between), ..self }
    }
}

/// Particles that are thrown and then pushed about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GravityMode {
    /// Half extents of the box that they are born in.
    pub birthplace: Vec2,
    pub speed: Varied,
    pub gravity: Vec2,
    /// Acceleration away from the emitter.
    pub radial: Varied,
    /// Acceleration clockwise about it.
    pub tangential: Varied,
    /// If each is turned to the way it leaves, by how many degrees more.
    pub facing: Option<f32>,
}

/// Particles on a spiral about the emitter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RadiusMode {
    pub radius: Change,
    /// Degrees a second.
    pub turn: Varied,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Gravity(GravityMode),
    Radius(RadiusMode),
}

/// What a pair of OpenGL blend factors does to the picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Adds light.
    Add,
    /// Paints over it, by alpha.
    Cover,
    /// Filters it, as colored glass does.
    Multiply,
    /// Darkens it, whatever the particle's color.
    Shadow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mixing {
    pub operation: Operation,
    /// Whether a particle's alpha dims its own color.
    pub fades: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Design {
    /// The most particles alive at once.
    pub count: f32,
    /// Births tried in a second, where the file gives that.
    pub rate: Option<f32>,
    pub duration: Option<f32>,
    pub lifetime: Varied,
    /// Whether particles move with the emitter.
    pub local: bool,
    /// Where particles head, or in radius mode on which side they start.
    pub angle: Varied,
    pub mode: Mode,
    pub size: Change,
    pub rotation: Change,
    /// Red, green, blue and alpha, each 0 to 1.
    pub color: [Change; 4],
    pub mixing: Mixing,
    /// Whether size is the texture's width, where otherwise it is stretched to a square.
    pub keeps_aspect: bool,
}

impl Design {
    /// Whether [`flip_y`](Self::flip_y) would change which way it goes.
    pub fn has_an_up(&self) -> bool {
        let is_aimed =
            self.angle.variance < 180.0 && self.angle.mean.to_radians().sin().abs() > 0.1;
        match self.mode {
            Mode::Gravity(mode) => mode.gravity.y != 0.0 || is_aimed && mode.speed.mean != 0.0,
            Mode::Radius(_) => is_aimed,
        }
    }

    /// Turns the motion upside down. Textures stay upright.
    pub fn flip_y(&mut self) {
        self.angle.mean = -self.angle.mean;
        match &mut self.mode {
            Mode::Gravity(mode) => {
                mode.gravity.y = -mode.gravity.y;
                mode.tangential.mean = -mode.tangential.mean;
            }
            Mode::Radius(mode) => mode.turn.mean = -mode.turn.mean,
        }
    }
}
