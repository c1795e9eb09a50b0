//! The keys of forces.

use super::{Kind::*, *};

const PLACE: Scale = scale("units", [-16_000.0, 16_000.0], [-100.0, 100.0]);
const REACH: Scale = scale("units", [0.0, MOST], [1.0, 200.0]);
const SWIRLING: Kind = Range(scale("units/s²", [-4000.0, 4000.0], [-400.0, 400.0]));

const STRENGTH: Field = field("strength", Number(PUSH), "200", "The greatest force.").required();
const RADIUS: Field =
    field("radius", Number(REACH), "40", "The distance over which it acts most.").required();
const CENTER: Field = field("center", Vector(PLACE), "[0, 0]", "From the emitter.");
const AXIS: Field =
    field("axis", Vector(DIRECTION), "[0, -1]", "Of any length. In 2D it is out of the picture.");
const HALF: Field = field("half", Vector(REACH), "[40, 40, 40]", "Its half extents.").required();

const SHAPE: Kind = Choice(&[
    field("floor", Number(PLACE), "40", "Level ground at this y."),
    field(
        "plane",
        Table(&[
            Field { key: "point", ..CENTER },
            field("normal", Vector(DIRECTION), "[0, -1]", "Out of it.").required(),
        ]),
        "{}",
        "A flat wall.",
    ),
    field("sphere", Table(&[CENTER, Field { help: "Of the sphere.", ..RADIUS }]), "{}", "A ball."),
    field("box", Table(&[CENTER, HALF]), "{}", "A solid box."),
    field("room", Table(&[CENTER, HALF]), "{}", "The inside of a box."),
]);

pub const FORCE: Field = field(
    "force",
    Choice(&[
        field(
            "gravity",
            Vector(PUSH),
            "[0, 100]",
            "A pull that turns with the emitter, whatever the mass.",
        ),
        field("drag", Number(DRAG), "1", "More drag."),
        field("wind", Vector(PUSH), "[40, 0]", "A steady push."),
        field(
            "attractor",
            Table(&[STRENGTH, RADIUS, CENTER]),
            r#"{"center": [0, -50]}"#,
            "Pulls to a point, and more weakly beyond the radius.",
        ),
        field(
            "vortex",
            Table(&[
                STRENGTH,
                RADIUS,
                CENTER,
                AXIS,
                field("pull", Number(PUSH), "0", "Towards the axis."),
            ]),
            "{}",
            "Pushes round an axis.",
        ),
        field(
            "explosion",
            Table(&[STRENGTH, RADIUS, CENTER]),
            "{}",
            "Pushes from a point, falling to nothing at the radius.",
        ),
        field(
            "buoyancy",
            Table(&[
                field("surface", Number(PLACE), "20", "The y of the water.").required(),
                field(
                    "depth",
                    Number(REACH),
                    "10",
                    "How far under it a particle is wholly lifted.",
                )
                .required(),
                field("lift", Number(PUSH), "400", "Upwards.").required(),
                field("drag", Number(DRAG), "0", "Under water."),
            ]),
            "{}",
            "Floats particles in water.",
        ),
        field(
            "dipole",
            Table(&[STRENGTH, RADIUS, CENTER, AXIS]),
            "{}",
            "Pushes along a magnet's field.",
        ),
        field(
            "turbulence",
            Table(&[
                STRENGTH,
                field(
                    "size",
                    Number(scale("units", [1.0, MOST], [1.0, 300.0])),
                    "80",
                    "The distance in which its pattern repeats.",
                )
                .required(),
                field(
                    "speed",
                    Number(scale("1/s", [-MOST, MOST], [0.0, 4.0])),
                    "0",
                    "How fast the pattern changes.",
                ),
            ]),
            "{}",
            "Swirls at random.",
        ),
        field(
            "speed_limit",
            Number(scale("units/s", [0.0, MOST], [0.0, 400.0])),
            "100",
            "Holds speed to this.",
        ),
        field(
            "surface",
            Table(&[
                field("shape", SHAPE, r#"{"sphere": {"radius": 40}}"#, "What it pulls to.")
                    .required(),
                STRENGTH,
            ]),
            "{}",
            "Pulls to a shape's surface.",
        ),
        field("target", Table(&[STRENGTH, RADIUS]), "{}", "An attractor at the emitter's target."),
        field(
            "swirl",
            Table(&[
                AXIS,
                field("radial", SWIRLING, "0", "Away from the axis."),
                field("tangential", SWIRLING, "0", "Round it."),
            ]),
            r#"{"tangential": [50, 100]}"#,
            "Each particle has its own push from an axis, and round it.",
        ),
        field(
            "orbit",
            Table(&[
                field(
                    "turning",
                    Range(scale("°/s", [-1000.0, 1000.0], [-500.0, 500.0])),
                    "[120, 200]",
                    "At birth.",
                )
                .required(),
                AXIS,
                field(
                    "end_turning",
                    Number(scale("×", [-1.0, 2.0], [-1.0, 2.0])),
                    "1",
                    "What that has been multiplied by at death.",
                ),
                field(
                    "end_radius",
                    Range(LENGTH),
                    "[0, 10]",
                    "Its distance from the axis at death. With none it keeps its distance.",
                )
                .optional(),
            ]),
            "{}",
            "Carries each particle round an axis.",
        ),
    ]),
    r#"{"wind": [40, 0]}"#,
    "A force.",
);
