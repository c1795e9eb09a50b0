//! What is playing, and where it is seen from.

use super::profile::Profile;
use crate::preview::{
    Options, framing,
    model::{Canvas, Model},
    stage::{HZ, MOST, Report, Setup, TARGET},
    survey::seconds_to_settle,
};
use anyhow::Result;
use glam::{Vec2, Vec3};
use image::{RgbImage, imageops};
use pfx_build::{Compiled, input};
use psx_particles::{Fx, Vector};
use serde::{Deserialize, Serialize};

/// The distance at which a unit is a pixel.
const FOCAL: f32 = 256.0;
const MIDDLE: Vec2 = Vec2::new(160.0, 120.0);
/// The least and the most of the timeline, in seconds.
const LENGTHS: [f32; 2] = [1.0, 15.0];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Backdrop {
    /// The file's color, or one that suits the effect.
    Plain,
    Dark,
    Daylight,
    Picture,
}

/// A number from the page. Within a tagged enum a plain `f32` cannot be read, if another crate has asked `serde_json` for exact numbers.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(from = "serde_json::Number")]
pub struct Float(pub f32);

impl From<serde_json::Number> for Float {
    fn from(number: serde_json::Number) -> Self {
        Self(number.as_f64().unwrap_or(0.0).clamp(-1e5, 1e5) as f32)
    }
}

/// What the artist chooses of the view. None of it is in the file.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Choices {
    pub dimensions: u32,
    pub tick_rate: u32,
    pub floor: Option<Float>,
    pub backdrop: Backdrop,
}

pub fn fixed(point: Vec3) -> Vector {
    let [x, y, z] = point.clamp_length_max(16_000.0).to_array().map(Fx::saturating_from_num);
    Vector::new(x, y, z)
}

fn float(Vector { x, y, z }: Vector) -> Vec3 {
    [x, y, z].map(Fx::to_num).into()
}

pub struct Viewer {
    /// The last file that had no mistake.
    pub compiled: Compiled,
    pub setup: Setup,
    pub model: Model,
    pub profile: Option<Profile>,
    pub emitter: Vec3,
    pub target: Vec3,
    /// The frames on the timeline.
    pub length: u32,
    /// The camera's turn about the middle and its height above, in radians.
    angles: Vec2,
    backdrop: Backdrop,
    dropped: Option<RgbImage>,
    scenery: Option<RgbImage>,
}

impl Viewer {
    /// Shows the effect with this name as `pfx preview` would.
    pub fn fitted(compiled: Compiled, name: &str, dimensions: Option<u32>) -> Result<Self> {
        let options = Options { effect: Some(name.into()), dimensions, ..Options::default() };
        let setup = Setup { skip: 0, ..framing::plan(&compiled, &options)?.setup };
        let model = Model::new(&compiled, &setup)?;
        let (emitter, target, angles) = (Vec3::ZERO, float(TARGET), Vec2::new(0.0, 0.263));
        let mut it = Self {
            compiled,
            setup,
            model,
            profile: None,
            emitter,
            target,
            length: 1,
            angles,
            backdrop: Backdrop::Plain,
            dropped: None,
            scenery: None,
        };
        it.measure();
        Ok(it)
    }

    /// Frames what it has afresh, and keeps the backdrop.
    pub fn refit(&mut self, dimensions: Option<u32>) -> Result<()> {
        let fresh = Self::fitted(self.compiled.clone(), &self.name(), dimensions)?;
        *self = Self {
            backdrop: self.backdrop,
            dropped: self.dropped.take(),
            scenery: self.scenery.take(),
            ..fresh
        };
        Ok(())
    }

    pub fn name(&self) -> String {
        self.compiled.with_effects(|all| all.as_slice()[self.setup.effect as usize].name.into())
    }

    /// Plays an effect of another file from the same place. If that is refused, the old one plays on.
    pub fn load(&mut self, compiled: Compiled, name: &str) -> Result<()> {
        let effect = compiled
            .with_effects(|all| all.as_slice().iter().position(|it| it.name == name))
            .unwrap_or(0) as u32;
        if effect != self.setup.effect || compiled.bytes != self.compiled.bytes {
            let setup = Setup { effect, particles: MOST.particles as u32, ..self.setup };
            (self.model, self.setup, self.compiled) =
                (Model::new(&compiled, &setup)?, setup, compiled);
            self.measure();
        }
        Ok(())
    }

    fn measure(&mut self) {
        let seconds = self.compiled.with_effects(|all| {
            let effect = all.as_slice()[self.setup.effect as usize];
            let is_endless = crate::preview::stage::any(effect, &|it| {
                it.looping || it.duration.is_none() && (it.rate != 0 || it.rate_per_unit != 0)
            });
            let emits = effect.duration.unwrap_or_default().to_num::<f32>();
            if is_endless {
                (2.0 * seconds_to_settle(effect)).max(4.0)
            } else {
                emits + seconds_to_settle(effect) - 0.7
            }
        });
        (self.length, self.profile) =
            ((HZ as f32 * seconds.clamp(LENGTHS[0], LENGTHS[1])) as u32, None);
    }

    pub fn choices(&self) -> Choices {
        let Setup { dimensions, tick_rate, floor, .. } = self.setup;
        Choices {
            dimensions,
            tick_rate,
            floor: floor.map(|it| Float(it.to_num())),
            backdrop: self.backdrop,
        }
    }

    pub fn choose(&mut self, choices: Choices) -> Result<()> {
        anyhow::ensure!(
            matches!(choices.dimensions, 2 | 3) && (20..=60).contains(&choices.tick_rate),
            "a view has 2 or 3 dimensions, and 20 to 60 ticks a second"
        );
        anyhow::ensure!(
            choices.floor.is_none_or(|it| it.0.abs() <= 16_000.0),
            "a floor is within ±16,000"
        );
        if choices.dimensions != self.setup.dimensions {
            self.refit(Some(choices.dimensions))?;
        }
        (self.setup.tick_rate, self.setup.floor, self.backdrop) =
            (choices.tick_rate, choices.floor.map(|it| Fx::from_num(it.0)), choices.backdrop);
        let sky = |top: [f32; 3], bottom: [f32; 3]| {
            RgbImage::from_fn(320, 240, |_, y| {
                Vec3::from(top)
                    .lerp(bottom.into(), y as f32 / 239.0)
                    .to_array()
                    .map(|it| it as u8)
                    .into()
            })
        };
        self.scenery = match self.backdrop {
            Backdrop::Plain => None,
            Backdrop::Dark => Some(sky([0.0, 0.0, 8.0], [16.0, 16.0, 32.0])),
            Backdrop::Daylight => Some(sky([72.0, 128.0, 216.0], [200.0, 216.0, 224.0])),
            Backdrop::Picture => self.dropped.clone(),
        };
        self.profile = None;
        self.rewind()
    }

    /// Has an image be the backdrop.
    pub fn drop_picture(&mut self, bytes: &[u8]) -> Result<()> {
        let picture = image::DynamicImage::from(
            input::decode_image(bytes, 4096).map_err(anyhow::Error::msg)?,
        );
        self.dropped =
            Some(picture.resize_to_fill(320, 240, imageops::FilterType::Triangle).to_rgb8());
        self.choose(Choices { backdrop: Backdrop::Picture, ..self.choices() })
    }

    pub fn rewind(&mut self) -> Result<()> {
        self.model = Model::new(&self.compiled, &self.setup)?;
        Ok(())
    }

    /// Draws a frame of the timeline, from 0, on the model's GPU.
    pub fn show(&mut self, frame: u32) -> Result<Report> {
        let steps = frame.min(self.length - 1) + 1;
        if self.model.frames > steps {
            self.rewind()?;
        }
        self.model.steer(fixed(self.emitter), fixed(self.target));
        (self.model.frames..steps).for_each(|_| self.model.step());
        let eye = self.eye();
        Ok(self.model.draw(
            &self.setup,
            eye,
            self.scenery.as_ref().map_or(Canvas::Plain, Canvas::Picture),
        ))
    }

    /// Turns the camera by a drag of so many pixels, or moves it if `pans`. `zoom` multiplies its distance.
    pub fn orbit(&mut self, drag: Vec2, pans: bool, zoom: f32) {
        if pans || self.setup.dimensions == 2 {
            let center = float(self.setup.center);
            self.setup.center = fixed(self.unproject(MIDDLE - drag, center).round());
        } else {
            self.angles = Vec2::new(
                self.angles.x + drag.x / 80.0,
                (self.angles.y + drag.y / 80.0).clamp(-1.5, 1.5),
            );
        }
        let distance = (self.setup.distance.to_num::<f32>() * zoom).clamp(16.0, 7000.0);
        let depth = (self.setup.far - self.setup.distance).to_num::<f32>().clamp(distance, 8000.0);
        (self.setup.distance, self.setup.far, self.profile) =
            (Fx::from_num(distance), Fx::from_num(distance + depth), None);
    }

    /// The camera's right, down and ahead.
    pub fn axes(&self) -> [Vec3; 3] {
        let ((sin, cos), (rise, run)) = (self.angles.x.sin_cos(), self.angles.y.sin_cos());
        let (right, ahead) = (Vec3::new(cos, 0.0, -sin), Vec3::new(sin * run, rise, cos * run));
        if self.setup.dimensions == 2 { Vec3::AXES } else { [right, ahead.cross(right), ahead] }
    }

    pub fn eye(&self) -> Vector {
        fixed(float(self.setup.center) - self.axes()[2] * self.setup.distance.to_num::<f32>())
    }

    /// The units in a pixel at this point.
    pub fn scale(&self, point: Vec3) -> f32 {
        if self.setup.dimensions == 2 {
            1.0
        } else {
            (point - float(self.eye())).dot(self.axes()[2]) / FOCAL
        }
    }

    /// The pixel of a point, unless it is behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Vec2> {
        let (offset, [right, down, _], scale) =
            (point - float(self.setup.center), self.axes(), self.scale(point));
        (scale > 0.01).then(|| MIDDLE + Vec2::new(offset.dot(right), offset.dot(down)) / scale)
    }

    /// The point at a pixel that is as deep as `like`.
    pub fn unproject(&self, pixel: Vec2, like: Vec3) -> Vec3 {
        let (way, [right, down, _]) =
            ((pixel - self.project(like).unwrap_or(MIDDLE)) * self.scale(like), self.axes());
        like + right * way.x + down * way.y
    }
}
