//! The outlines of an effect's region, cone and forces in the view, and the points by which they are dragged.

use super::{
    toml::{Path, number},
    tree::vector,
    viewer::Viewer,
};
use glam::{Vec2, Vec3};
use serde_json::{Value, json};
use std::f32::consts::TAU;

/// The pixels from the emitter to the end of its cone.
const CONE: f32 = 56.0;
/// The units of arrow for each of a steady pull.
const PULL: f32 = 0.2;

/// What a handle's offset from its origin stands for.
#[derive(Clone, Copy)]
enum Measure {
    /// A vector, at so many units for each of its own.
    Vector(f32),
    HalfExtents,
    Length,
    Direction,
    /// The angle from this axis.
    Spread(Vec3),
}

struct Handle {
    label: String,
    /// From the effect's table. The emitter's and the target's are empty.
    path: Path,
    origin: Vec3,
    offset: Vec3,
    measure: Measure,
}

/// What a drag changes.
pub enum Dragged {
    Emitter(Vec3),
    Target(Vec3),
    Value(Path, Value),
}

pub struct Outlines<'v> {
    viewer: &'v Viewer,
    lines: Vec<Vec<Vec3>>,
    handles: Vec<Handle>,
}

impl<'v> Outlines<'v> {
    /// For an effect that plays `offset` from the emitter.
    pub fn of(viewer: &'v Viewer, effect: &Value, offset: Vec3) -> Self {
        let (mut it, origin) =
            (Self { viewer, lines: Vec::new(), handles: Vec::new() }, viewer.emitter + offset);
        it.handle("emitter", json!([]), Vec3::ZERO, viewer.emitter, Measure::Vector(1.0));
        if viewer.model.aims() {
            it.handle("target", json!([]), Vec3::ZERO, viewer.target, Measure::Vector(1.0));
        }
        effect["region"]
            .as_object()
            .into_iter()
            .flatten()
            .for_each(|(kind, details)| it.region(origin, kind, details));
        if effect["heading"].is_null() && effect["speed"] != 0 {
            it.cone(origin, effect);
        }
        it.arrow("gravity", json!(["gravity"]), origin, &effect["gravity"]);
        for (index, force) in effect["forces"].as_array().into_iter().flatten().enumerate() {
            force
                .as_object()
                .into_iter()
                .flatten()
                .for_each(|(kind, details)| it.force(origin, (index, kind), details));
        }
        it
    }

    fn handle(&mut self, label: &str, path: Value, origin: Vec3, offset: Vec3, measure: Measure) {
        self.handles.push(Handle {
            label: label.into(),
            path: path.as_array().cloned().unwrap_or_default(),
            origin,
            offset,
            measure,
        });
    }

    fn circle(&mut self, center: Vec3, [u, v]: [Vec3; 2], radius: f32) {
        let point = |step: u8| (f32::from(step) * TAU / 32.0).sin_cos();
        self.lines.push(
            (0..=32).map(point).map(|(sin, cos)| center + (u * cos + v * sin) * radius).collect(),
        );
    }

    /// A circle with a handle for its radius. One that is flat lies on the ground in 3D.
    fn round(&mut self, label: &str, path: Value, center: Vec3, radius: &Value, is_flat: bool) {
        let (Some(radius), [right, down, _]) =
            (radius.as_f64().map(|it| it as f32), self.viewer.axes())
        else {
            return;
        };
        self.circle(
            center,
            if is_flat && self.viewer.setup.dimensions == 3 {
                [Vec3::X, Vec3::Z]
            } else {
                [right, down]
            },
            radius,
        );
        self.handle(label, path, center, right * radius, Measure::Length);
    }

    fn arrow(&mut self, label: &str, path: Value, origin: Vec3, value: &Value) {
        if vector(value) != Vec3::ZERO {
            self.lines.push(vec![origin, origin + vector(value) * PULL]);
            self.handle(label, path, origin, vector(value) * PULL, Measure::Vector(PULL));
        }
    }

    fn region(&mut self, origin: Vec3, kind: &str, details: &Value) {
        match kind {
            "box" => {
                let corner = |bits: usize| {
                    origin
                        + vector(details)
                            * Vec3::from(
                                [1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }),
                            )
                };
                self.lines.extend(
                    (0..8).flat_map(|bits| {
                        [1, 2, 4].map(|bit| vec![corner(bits), corner(bits | bit)])
                    }),
                );
                self.handle(
                    "region",
                    json!(["region", kind]),
                    origin,
                    vector(details),
                    Measure::HalfExtents,
                );
            }
            "points" | "polyline" => {
                let points =
                    Vec::from_iter(details.as_array().into_iter().flatten().take(64).map(vector));
                self.lines.extend(
                    (kind == "polyline").then(|| points.iter().map(|&it| origin + it).collect()),
                );
                points.into_iter().enumerate().for_each(|(index, it)| {
                    self.handle(
                        "point",
                        json!(["region", kind, index]),
                        origin,
                        it,
                        Measure::Vector(1.0),
                    )
                });
            }
            "even_line" => {
                self.lines.push(vec![
                    origin - vector(&details["half"]),
                    origin + vector(&details["half"]),
                ]);
                self.handle(
                    "region",
                    json!(["region", kind, "half"]),
                    origin,
                    vector(&details["half"]),
                    Measure::Vector(1.0),
                );
            }
            "arc" if details["radius"].is_array() => (0..2).for_each(|end| {
                self.round(
                    "region",
                    json!(["region", kind, "radius", end]),
                    origin,
                    &details["radius"][end],
                    true,
                )
            }),
            "arc" | "even_ring" => self.round(
                "region",
                json!(["region", kind, "radius"]),
                origin,
                &details["radius"],
                true,
            ),
            _ => self.round(
                "region",
                json!(["region", kind]),
                origin,
                details,
                matches!(kind, "disc" | "ring"),
            ),
        }
    }

    fn cone(&mut self, origin: Vec3, effect: &Value) {
        let axis = vector(&effect["direction"]).normalize_or(Vec3::NEG_Y);
        let (length, side) = (
            CONE * self.viewer.scale(origin),
            self.viewer.axes()[2].cross(axis).normalize_or(Vec3::X),
        );
        let (sin, cos) = (effect["spread"].as_f64().unwrap_or(180.0) as f32).to_radians().sin_cos();
        let edge = |way: f32| (axis * cos + side * sin * way) * length * 0.8;
        self.lines.extend([
            vec![origin + edge(-1.0), origin, origin + edge(1.0)],
            vec![origin, origin + axis * length],
        ]);
        if self.viewer.setup.dimensions == 3 {
            self.circle(origin + edge(0.0), [side, axis.cross(side)], sin * length * 0.8);
        }
        self.handle("direction", json!(["direction"]), origin, axis * length, Measure::Direction);
        self.handle("spread", json!(["spread"]), origin, edge(1.0), Measure::Spread(axis));
    }

    fn force(&mut self, origin: Vec3, (index, kind): (usize, &str), details: &Value) {
        let path = |key: &str| json!(["forces", index, kind, key]);
        match kind {
            "gravity" | "wind" => self.arrow(kind, json!(["forces", index, kind]), origin, details),
            "target" => {
                self.round("radius", path("radius"), self.viewer.target, &details["radius"], false)
            }
            _ if details["radius"].is_number() => {
                self.round(
                    "radius",
                    path("radius"),
                    origin + vector(&details["center"]),
                    &details["radius"],
                    false,
                );
                self.handle(
                    kind,
                    path("center"),
                    origin,
                    vector(&details["center"]),
                    Measure::Vector(1.0),
                );
            }
            _ => {}
        }
    }

    /// The lines and the handles, in pixels.
    pub fn on_screen(&self) -> Value {
        let pixel = |point: &Vec3| {
            self.viewer
                .project(*point)
                .map(|it| [it.x, it.y].map(|part| f64::from(part * 4.0).round() / 4.0))
        };
        let lines =
            self.lines.iter().filter_map(|line| line.iter().map(pixel).collect::<Option<Vec<_>>>());
        let handles = self
            .handles
            .iter()
            .map(|it| json!({ "label": it.label, "at": pixel(&(it.origin + it.offset)) }));
        json!({ "lines": Vec::from_iter(lines), "handles": Vec::from_iter(handles) })
    }

    /// What comes of dragging one of those handles to a pixel.
    pub fn drag(&self, index: usize, pixel: Vec2) -> Option<Dragged> {
        let Handle { label, path, origin, offset, measure } = self.handles.get(index)?;
        let offset = self.viewer.unproject(pixel, origin + offset) - origin;
        let rounded = |value: f32, steps: f64| number((f64::from(value) * steps).round() / steps);
        let parts =
            |value: Vec3, steps| Value::from_iter(value.to_array().map(|it| rounded(it, steps)));
        Some(match measure {
            _ if path.is_empty() && label == "emitter" => Dragged::Emitter(offset),
            _ if path.is_empty() => Dragged::Target(offset),
            Measure::Vector(scale) => Dragged::Value(path.clone(), parts(offset / scale, 1.0)),
            Measure::HalfExtents => Dragged::Value(path.clone(), parts(offset.abs(), 1.0)),
            Measure::Length => Dragged::Value(path.clone(), rounded(offset.length().max(1.0), 1.0)),
            Measure::Direction => {
                Dragged::Value(path.clone(), parts(offset.try_normalize()?, 100.0))
            }
            Measure::Spread(axis) => Dragged::Value(
                path.clone(),
                rounded(axis.angle_between(offset.try_normalize()?).to_degrees(), 1.0),
            ),
        })
    }
}
