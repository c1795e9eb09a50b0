//! The keys of geometry and of curves.

use super::{Kind::*, *};

const FACTORS: Kind = Keys(&Number(FACTOR));

pub const CURVES: Kind = Table(&[
    field("size", FACTORS, "[[0, 0.3], [0.2, 1], [1, 0.6]]", "Factors for the size.").optional(),
    field(
        "width",
        FACTORS,
        "[[0, 1], [1, 0.5]]",
        "The same for the width alone, of a quad, a card or a decal.",
    )
    .optional(),
    field("height", FACTORS, "[[0, 1], [1, 2]]", "The same for the height.").optional(),
    field(
        "color",
        Keys(&Color),
        r##"[[0, "#ffffff"], [0.3, "#ff8020"], [1, "#000000"]]"##,
        "Colors that multiply the particle's.",
    )
    .optional(),
    field(
        "opacity",
        Keys(&Number(SHARE)),
        "[[0.6, 1], [1, 0]]",
        "It dims the color, and under the blend alpha lets the picture show.",
    )
    .optional(),
]);

const FACING: Kind = Choice(&[
    word("camera", "Towards the camera."),
    word("tumbling", "End over end, at its spin."),
    field("plane", Vector(DIRECTION), "[0, -1]", "In the plane that has this normal."),
    field(
        "axis",
        Vector(DIRECTION),
        "[0, -1]",
        "With its height along this axis, turning about it.",
    ),
    field(
        "upright",
        Vector(DIRECTION),
        "[0, -1]",
        "With its height along this axis, facing the camera.",
    ),
    field(
        "velocity",
        Number(scale("s", [0.0, 1.0], [0.0, 0.3])),
        "0.06",
        "Along its velocity, and longer by the way that it goes in this time.",
    ),
]);

pub const GEOMETRY: Kind = Choice(&[
    field(
        "card",
        Table(&[
            field("facing", FACING, r#""camera""#, "Which way it lies."),
            field(
                "proportions",
                Pair(FACTOR),
                "[1, 1]",
                "Its width and height, as factors for the size.",
            ),
            field(
                "pivot",
                Pair(scale("", [-4.0, 4.0], [-1.0, 1.0])),
                "[0, 0]",
                "The point that is at the particle, from -1 at its left and top to 1.",
            ),
        ]),
        "{}",
        "A quad that has a direction in the world.",
    ),
    field(
        "ring",
        Table(&[
            field(
                "segments",
                Number(whole("", [3.0, 32.0], [3.0, 32.0])),
                "16",
                "How many quads go round it.",
            )
            .required(),
            field(
                "inner",
                FACTORS,
                "[[0, 0], [1, 0.9]]",
                "Its inner radius, as factors for the size. With none it is 0.",
            )
            .optional(),
            field("outer", FACTORS, "[[0, 0.2], [1, 1]]", "Its outer radius. With none it is 1.")
                .optional(),
            field(
                "height",
                FACTORS,
                "[[0, 0.3], [1, 0]]",
                "How far the outer circle is above the inner.",
            )
            .optional(),
            field(
                "edges",
                Colors,
                r##""#ffffff""##,
                "Multiply the color at the inner circle, and at the outer.",
            ),
            field(
                "sprite_span",
                Number(whole("segments", [1.0, 32.0], [1.0, 32.0])),
                "1",
                "How many share one copy of the sprite.",
            ),
        ]),
        "{}",
        "A ring, disc, cone or cylinder.",
    ),
    field(
        "beam",
        Table(&[
            field(
                "segments",
                Number(whole("", [1.0, 31.0], [1.0, 31.0])),
                "10",
                "How many quads lie along it.",
            )
            .required(),
            field(
                "scroll",
                Number(scale("segments/s", [-1000.0, 1000.0], [-20.0, 20.0])),
                "0",
                "How fast its sprites move towards the target.",
            ),
            field(
                "jitter",
                Number(scale("units", [0.0, 1024.0], [0.0, 40.0])),
                "0",
                "How far its joints stray. That makes it lightning.",
            ),
            field(
                "flicker",
                Number(whole("1/s", [0.0, 255.0], [0.0, 60.0])),
                "0",
                "How often they stray afresh.",
            ),
            field(
                "forks",
                Number(whole("", [0.0, 4.0], [0.0, 4.0])),
                "0",
                "How many branches leave it.",
            ),
        ]),
        "{}",
        "A band from the particle to the emitter's target.",
    ),
    field(
        "swing",
        Table(&[field(
            "hilt",
            Color,
            r##""#000000""##,
            "Multiplies the color at the emitter's end.",
        )]),
        "{}",
        "The sheet that a blade sweeps, from the emitter to its target.",
    ),
    word("decal", "A square that stays where it is born, on the surface."),
    word("shards", "The polygons of the game's mesh, tumbling. With no mesh they are triangles."),
    word("flash", "The whole screen."),
]);
