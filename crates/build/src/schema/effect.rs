//! The keys of an effect.

use super::{
    Kind::*,
    force::FORCE,
    geometry::{CURVES, GEOMETRY},
    *,
};
use crate::words::{BLENDS, PRIORITIES, SOFT_ALPHAS, TRAIL_LOOKS, TRIGGERS};

/// The heading that the editor gives each run of keys, with the run's first.
pub const GROUPS: [(&str, &str); 7] = [
    ("Emission", "burst"),
    ("Birth", "region"),
    ("Motion", "mass"),
    ("Look", "look"),
    ("Size and color", "size"),
    ("Children", "parts"),
    ("In the game", "priority"),
];

fn look(effect: &Value) -> &str {
    match &effect["look"] {
        Value::Null if effect["sprite"].is_null() => "rect",
        Value::Null => "quad",
        look => look.as_str().unwrap_or("streak"),
    }
}

fn is_textured(effect: &Value) -> bool {
    matches!(look(effect), "sprite" | "quad")
}

fn has_png(effect: &Value) -> bool {
    effect["sprite"]
        .as_str()
        .or(effect["sprite"]["image"].as_str())
        .is_some_and(|it| it.contains('.'))
}

fn has_trail(effect: &Value) -> bool {
    effect["trail"].as_f64().is_some_and(|it| it != 0.0)
}

fn has_ribbon(effect: &Value) -> bool {
    has_trail(effect) && effect["trail_look"] == "ribbon"
}

/// A swing follows its blade in each tick.
fn is_born(effect: &Value) -> bool {
    effect["geometry"]["swing"].is_null()
}

fn moves(effect: &Value) -> bool {
    is_born(effect) && effect["geometry"] != "decal"
}

fn has_size(effect: &Value) -> bool {
    is_born(effect) && (matches!(look(effect), "rect" | "quad") || has_ribbon(effect))
}

fn turns(effect: &Value) -> bool {
    look(effect) == "quad" || !effect["geometry"].is_null()
}

const RATE: Scale = scale("1/s", [0.0, MOST], [0.0, 200.0]);
const STEPS: Field = field(
    "count",
    Number(whole("", [0.0, 65_535.0], [0.0, 32.0])),
    "0",
    "How many places. At 0 there is one for each particle that is born together.",
);
const POINTS: Kind = List(&field("point", Vector(OFFSET), "[0, 0]", "From the emitter."));

const REGION: Kind = Choice(&[
    word("point", "At the emitter."),
    word("mesh", "On each polygon in turn of the mesh that the game gives."),
    field("points", POINTS, "[[-20, 0], [20, 0]]", "At each point in turn."),
    field("polyline", POINTS, "[[-20, 0], [20, 0]]", "Along the line through the points."),
    field("box", Vector(LENGTH), "[20, 20, 20]", "Inside a box with these half extents."),
    field("disc", Number(LENGTH), "10", "Inside a disc of this radius, which in 3D lies flat."),
    field("ring", Number(LENGTH), "20", "On the edge of such a disc."),
    field("ball", Number(LENGTH), "20", "Inside a ball of this radius."),
    field("shell", Number(LENGTH), "20", "On the surface of such a ball."),
    field(
        "even_ring",
        Table(&[field("radius", Number(LENGTH), "20", "Of the ring.").required(), STEPS]),
        "{}",
        "At even steps round a ring, in turn.",
    ),
    field(
        "even_line",
        Table(&[
            field("half", Vector(OFFSET), "[40, 0]", "From the emitter to the last place.")
                .required(),
            STEPS,
        ]),
        "{}",
        "At even steps along a line, in turn.",
    ),
    field(
        "arc",
        Table(&[
            field("radius", Range(LENGTH), "[10, 30]", "From the emitter.").required(),
            field(
                "angle",
                Range(scale("°", [-720.0, 720.0], [-360.0, 360.0])),
                "[0, 360]",
                "From +x.",
            ),
        ]),
        "{}",
        "In part of a disc.",
    ),
]);

const HEADING: Kind = Choice(&[
    field("from_point", Vector(OFFSET), "[0, 10]", "Away from this point."),
    field(
        "from_line",
        Table(&[
            field("point", Vector(OFFSET), "[0, 0]", "A point of the line."),
            field("direction", Vector(DIRECTION), "[0, -1]", "Along the line.").required(),
        ]),
        "{}",
        "Straight out from a line.",
    ),
]);

const RESPONSE: Kind = Choice(&[
    field(
        "bounce",
        Table(&[
            field(
                "bounce",
                Number(SHARE),
                "0.5",
                "The share of its speed into the surface that it leaves with.",
            ),
            field(
                "friction",
                Number(SHARE),
                "0.25",
                "The share of its speed along the surface that a bounce takes.",
            ),
        ]),
        "{}",
        "It bounces.",
    )
    .bare(),
    word("bounce", "It bounces, by the defaults."),
    word("ignore", "It passes through."),
    word("stick", "It stays where it hits."),
    word("kill", "It dies."),
]);

const LOOK: Kind = Choice(&[
    word("rect", "A square of plain color."),
    word("dot", "One pixel."),
    word("sprite", "A picture, pixel for pixel."),
    word("quad", "A picture that scales and turns."),
    word("hidden", "Nothing."),
    field(
        "streak",
        Number(scale("s", [0.0, 1.0], [0.0, 0.3])),
        "0.06",
        "A line back to where it was so long ago.",
    ),
]);

const TEXELS: Scale = whole("texels", [0.0, 255.0], [0.0, 255.0]);

fn is_cut(sprite: &Value) -> bool {
    sprite["image"].as_str().is_none_or(|it| it.contains('.'))
}

const SPRITE: Kind = Short(&[
    field("image", Image, r#""glow""#, "A PNG beside the file, or one of the presets' sprites. With none it is in the game's own texture.").optional(),
    field("corner", Pair(TEXELS), "[0, 0]", "The top left of its part of the image.").when(is_cut),
    field("size", Pair(TEXELS), "[8, 8]", "The width and height of one frame.").optional().when(is_cut),
]);

const FRAME_COUNT: Kind = Number(whole("frames", [1.0, 32.0], [1.0, 16.0]));

const FRAMES: Kind = Choice(&[
    word("still", "One picture."),
    field("over_life", FRAME_COUNT, "2", "So many frames, side by side, from birth to death."),
    field(
        "loop",
        Table(&[
            field("count", FRAME_COUNT, "2", "They lie side by side.").required(),
            field(
                "per_second",
                Number(whole("1/s", [0.0, 255.0], [1.0, 60.0])),
                "12",
                "How fast they go by.",
            )
            .required(),
        ]),
        "{}",
        "Frames that repeat.",
    ),
    field("random", FRAME_COUNT, "2", "Each particle keeps one of so many frames."),
    field("patch", Number(TEXELS), "4", "Each shows a random square of this side."),
]);

const PALETTES: Kind = Choice(&[
    field(
        "images",
        List(&field("image", Image, r#""""#, "A recolored copy of the sprite's PNG.")),
        "[]",
        "For a PNG.",
    )
    .bare(),
    field(
        "count",
        Number(whole("", [1.0, 32.0], [1.0, 32.0])),
        "2",
        "For the game's own texture: rows of VRAM.",
    )
    .bare(),
]);

const PAGE: Kind = Table(&[
    field(
        "bits",
        Number(whole("bits", [4.0, 15.0], [4.0, 15.0])),
        "4",
        "4, 8 or 15 for each texel.",
    )
    .required(),
    field("position", Pair(VRAM), "[896, 256]", "Its top left in VRAM.").required(),
    field("palette_position", Pair(VRAM), "[896, 288]", "The same for its palette.").optional(),
]);

const CHILD: Field = field("effect", Effect, r#""""#, "Another effect of this file.").required();

const PART: Field = field(
    "part",
    Short(&[
        CHILD,
        field("delay", Number(DELAY), "0", "Before it starts."),
        field("offset", Vector(OFFSET), "[0, 0]", "From the emitter."),
    ]),
    "{}",
    "An effect that plays with this one.",
);

const SUB_EMITTER: Field = field(
    "sub_emitter",
    Table(&[
        field("on", Words(|| words(TRIGGERS)), r#""death""#, "What sets it off.").required(),
        CHILD,
        field("count", Number(COUNT), "4", "How many are born each time.").required(),
        field(
            "cap",
            Number(whole("", [1.0, 32.0], [1.0, 32.0])),
            "8",
            "The most times that it goes off in a tick.",
        ),
        field(
            "min_speed",
            Number(scale("units/s", [0.0, MOST], [0.0, 200.0])),
            "0",
            "The least speed into a surface that counts as a hit.",
        ),
    ]),
    "{}",
    "An effect that a particle sets off.",
);

const BURST: Field = field(
    "burst",
    Table(&[
        field("time", Number(DELAY), "0.5", "After the emitter starts.").required(),
        field("count", Number(COUNT), "20", "How many are born.").required(),
    ]),
    "{}",
    "A burst at a chosen time.",
);

pub static EFFECT: Kind = Table(&[
    field("burst", Number(COUNT), "0", "Born when the emitter starts, and at each loop.")
        .when(is_born),
    field("rate", Number(RATE), "0", "Particles born each second.").when(is_born),
    field("bursts", List(&BURST), "[]", "More bursts, at chosen times.").when(is_born),
    field(
        "rate_per_unit",
        Number(scale("1/unit", [0.0, MOST], [0.0, 2.0])),
        "0",
        "Born for each unit that the emitter moves.",
    )
    .when(is_born),
    field(
        "duration",
        Number(scale("s", [0.0, 3600.0], [0.05, 5.0])),
        "1",
        "How long the emitter runs. With none, a rate goes on until it is stopped.",
    )
    .optional(),
    field("looping", Flag, "false", "It starts again when the duration is up.")
        .when(|it| !it["duration"].is_null()),
    field(
        "limit",
        Number(whole("particles", [1.0, 65_535.0], [1.0, 500.0])),
        "100",
        "The most that are alive at once.",
    )
    .optional(),
    field("local", Flag, "false", "Its particles move with the emitter.").when(moves),
    field("region", REGION, r#""point""#, "Where particles are born.").when(is_born),
    field(
        "direction",
        Vector(DIRECTION),
        "[0, -1]",
        "The axis of the cone that they leave in. y points down.",
    )
    .when(|it| it["heading"].is_null()),
    field(
        "spread",
        Number(scale("°", [0.0, 180.0], [0.0, 180.0])),
        "180",
        "From the cone's axis to its side.",
    )
    .when(|it| it["heading"].is_null()),
    field(
        "heading",
        HEADING,
        r#"{"from_point": [0, 10]}"#,
        "Which way they leave, in place of the cone.",
    )
    .optional(),
    field(
        "speed",
        Range(scale("units/s", [-16_000.0, 16_000.0], [0.0, 400.0])),
        "[20, 60]",
        "At birth.",
    ),
    field("lifetime", Range(scale("s", [0.0, 30.0], [0.05, 4.0])), "1", "From birth to death."),
    field(
        "jitter",
        Vector(scale("units/s", [0.0, 16_000.0], [0.0, 100.0])),
        "[0, 0]",
        "The most random velocity on each axis.",
    )
    .when(moves),
    field(
        "inherit",
        Number(scale("", [-4.0, 4.0], [-1.0, 1.0])),
        "0",
        "The share of the emitter's velocity that they take.",
    )
    .when(moves),
    field(
        "mass",
        Number(scale("", [0.0625, 1024.0], [0.1, 10.0])),
        "1",
        "What forces are divided by.",
    ),
    field("gravity", Vector(PUSH), "[0, 0]", "A steady pull. y points down.").when(moves),
    field("drag", Number(DRAG), "0", "How fast speed dies away.").when(moves),
    field("forces", List(&FORCE), "[]", "Their places count from the emitter.").when(moves),
    field("response", RESPONSE, r#""bounce""#, "What a particle does at a floor or a wall."),
    field(
        "wrap",
        Vector(LENGTH),
        "[160, 120, 160]",
        "Half extents of a box that particles wrap round in, for weather.",
    )
    .optional(),
    field("look", LOOK, r#""rect""#, "What is drawn."),
    field("sprite", SPRITE, r#""glow""#, "Its picture.").required().when(is_textured),
    field(
        "frames",
        FRAMES,
        r#""still""#,
        "How the picture changes. Left out, one of the presets' has its own.",
    )
    .optional()
    .when(is_textured),
    field(
        "blend",
        Words(|| words(BLENDS)),
        r#""opaque""#,
        "How it mixes with the picture. Add is light, subtract is shadow, and alpha is paint, which is drawn twice.",
    ),
    field(
        "soft_alpha",
        Words(|| words(SOFT_ALPHAS)),
        r#""brightness""#,
        "Where its opacity comes from: its colors, or the PNG's alpha.",
    )
    .optional()
    .when(|it| it["blend"] == "alpha"),
    field(
        "geometry",
        GEOMETRY,
        r#"{"card": {}}"#,
        "Its shape, if not a square that faces the camera.",
    )
    .optional()
    .when(|it| matches!(look(it), "rect" | "quad")),
    field("palettes", PALETTES, "[]", "More palettes, which it goes through over its life.")
        .optional()
        .when(|it| has_png(it) || it["sprite"].is_object()),
    field(
        "texture_page",
        PAGE,
        r#"{"palette_position": [896, 288]}"#,
        "The texture that its sprite is in, if not its layer's.",
    )
    .optional()
    .when(|it| is_textured(it) && !has_png(it)),
    field(
        "trail",
        Number(whole("ticks", [0.0, 512.0], [0.0, 20.0])),
        "0",
        "How many positions each remembers: 0, or 2 or more. Give it a limit too.",
    ),
    field("trail_look", Words(|| words(TRAIL_LOOKS)), r#""line""#, "How those are drawn.")
        .when(has_trail),
    field("trail_sprite", SPRITE, r#""band""#, "A picture to stretch along the ribbon.")
        .optional()
        .when(has_ribbon),
    field("size", Range(scale("units", [0.0, 1024.0], [0.0, 100.0])), "2", "The side of each.")
        .when(has_size),
    field(
        "size_over_life",
        Steps(&Number(FACTOR)),
        "[1, 0]",
        "Factors for the size, at even steps from birth to death.",
    )
    .optional()
    .when(has_size),
    field(
        "color",
        Colors,
        r##""#ffffff""##,
        "Each draws its own, between the two. White leaves a picture as it is.",
    ),
    field(
        "color_over_life",
        Steps(&Color),
        r##"["#ffffff", "#ff8020", "#000000"]"##,
        "Colors that multiply it, at even steps from birth to death.",
    )
    .optional(),
    field("curves", CURVES, "{}", "More that changes over life, by keys at chosen times."),
    field("angle", Range(scale("°", [-360.0, 360.0], [0.0, 360.0])), "0", "At birth, clockwise.")
        .when(turns),
    field(
        "spin",
        Range(scale("°/s", [-3000.0, 3000.0], [-720.0, 720.0])),
        "0",
        "How fast it turns.",
    )
    .when(turns),
    field(
        "screen_size",
        Range(whole("pixels", [1.0, 255.0], [1.0, 255.0])),
        "[1, 255]",
        "The least and greatest side on the screen.",
    )
    .when(has_size),
    field("parts", List(&PART), "[]", "Effects that play with this one, through its handle."),
    field("sub_emitters", List(&SUB_EMITTER), "[]", "Effects that its particles set off."),
    field(
        "priority",
        Words(|| words(PRIORITIES)),
        r#""normal""#,
        "Which births a budget thins first. Essential ones never are.",
    ),
    field(
        "range",
        Number(whole("units", [0.0, 65_535.0], [0.0, 4000.0])),
        "0",
        "The distance at which it sleeps, or 0 for none.",
    ),
    field(
        "shake",
        Number(whole("pixels", [0.0, 255.0], [0.0, 16.0])),
        "0",
        "The screen's shake when it plays.",
    ),
    field(
        "depth_bias",
        Number(whole("slots", [-32_768.0, MOST], [-16.0, 16.0])),
        "0",
        "Less draws it in front.",
    ),
    field("reports_events", Flag, "false", "The game is told of its births, deaths and hits."),
]);
