//! A system's colliders.

use crate::{
    compile::Reaction,
    effect::{Form, Response, Shape},
    handle::{ColliderId, Scope},
    kernel::{
        ColliderKernel,
        data::{WORLD, Zone},
    },
    macros::setters,
};

/// A shape that particles hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Collider<'a> {
    /// Its shape.
    pub shape: Shape<'a>,
    /// What every particle does there, in place of its effect's own response.
    pub response: Option<Response>,
    /// Which particles hit it.
    pub scope: Scope,
}

impl<'a> Collider<'a> {
    /// A collider for every particle, each responding as its effect says.
    pub const fn new(shape: Shape<'a>) -> Self {
        Self { shape, response: None, scope: Scope::ALL }
    }

    setters! {
        response(response: Response) = Some(response);
        scope(scope: Scope) = scope;
    }
}

impl<'a> From<Shape<'a>> for Collider<'a> {
    fn from(shape: Shape<'a>) -> Self {
        Self::new(shape)
    }
}

/// What finds the particles that may have met a collider.
#[derive(Clone, Copy)]
pub enum Near {
    /// There is no code for it, so any may have.
    Any,
    /// A kernel that marks them.
    Solid(ColliderKernel),
    /// One that can also bounce them.
    Enclosure(ColliderKernel),
    /// The game's own function.
    Custom,
}

#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub id: ColliderId,
    pub shape: Shape<'a>,
    pub zone: Zone,
    pub near: Near,
    pub reaction: Option<Reaction>,
    pub scope: Scope,
}

impl Zone {
    pub fn of(shape: &Shape<'_>) -> Self {
        let form = match shape.form {
            Form::Plane { normal } => normal.bits().map(|part| part << 14),
            Form::Sphere { radius } => [radius.to_bits(); 3],
            Form::Box { half } | Form::Room { half } => half.bits(),
            Form::Custom { .. } => [0; 3],
        };
        Self { center: shape.center.bits().map(|part| part + WORLD), shape: form }
    }
}
