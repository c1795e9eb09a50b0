//! From effects to TOML that reads back as the same effects.

use crate::{Dimensions, Preview, diagnostic::printable, read::VERSION, words};
use psx_particles::{
    Beam, Burst, Card, Color, Effect, Error, Facing, Force, Frames, Fx, Geometry, Heading, Key,
    Look, Part, Priority, Region, Response, Ring, Shape, SoftAlpha, Sprite, SubEmitter, Texture,
    Vector,
    foreign::{self, Form},
};
use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

/// An effect file to be written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document<'a> {
    /// Its effects, the main one first. Those of their sub-emitters and parts are written too.
    pub effects: Vec<&'a Effect<'a>>,
    /// Lines for the top of the file.
    pub comments: Vec<String>,
    /// The PNG that its sprites are in. Without one they are in the presets' sheet if it has them all,
    /// and otherwise in the game's own texture.
    pub image: Option<String>,
    /// Its `[preview]` table.
    pub preview: Preview,
}

impl<'a> Document<'a> {
    /// A file of `effect` and all that it sets off.
    pub fn new(effect: &'a Effect<'a>) -> Self {
        Self {
            effects: vec![effect],
            comments: Vec::new(),
            image: None,
            preview: Preview::default(),
        }
    }

    /// The file's text. It leaves out what is at its default.
    ///
    /// # Errors
    ///
    /// If an effect is out of range or has a game's own code, or two differ and have one name.
    pub fn to_toml(&self) -> Result<String, Error> {
        // What cannot be compiled cannot be written.
        foreign::encode(&self.effects, None, &mut vec![0; 4 << 20])?;
        let (mut all, mut queue) = (Vec::<&Effect<'_>>::new(), self.effects.clone());
        while !queue.is_empty() {
            let effect = queue.remove(0);
            match all.iter().find(|other| other.name.eq_ignore_ascii_case(effect.name)) {
                Some(other) if *other == effect => continue,
                Some(_) => {
                    return Err(Error::OutOfRange { name: "name", allowed: "unique in a file" });
                }
                None => all.push(effect),
            }
            queue.extend(foreign::children(effect));
        }
        let mut sprites = all
            .iter()
            .filter(|it| it.texture.is_none())
            .flat_map(|it| [it.look.sprite(), it.trail_sprite])
            .flatten();
        let needs_palettes = all.iter().any(|it| {
            it.texture.is_none() && (it.palettes != 1 || it.soft_alpha == Some(SoftAlpha::Mask))
        });
        let in_sheet = self.image.is_none()
            && !needs_palettes
            && sprites.all(|sprite| built_in(sprite).is_some());

        let comments = self.comments.iter().map(|line| format!("# {}", printable(line)));
        let mut lines: Vec<_> = comments.map(|line| line.trim_end().to_owned()).collect();
        lines.push(format!("version = {VERSION}"));
        for effect in all {
            let name = TomlKeyBuilder::new(effect.name).as_default().to_toml_key();
            lines.push(format!("\n[effect.{name}]"));
            lines.extend(
                self.keys(effect, in_sheet).into_iter().map(|(key, it)| format!("{key} = {it}")),
            );
        }
        if self.preview != Preview::default() {
            let Preview { dimensions, floor, background, tick_rate, distance } = self.preview;
            let count = |it| if it == Dimensions::Two { 2 } else { 3 };
            lines.push("\n[preview]".into());
            lines.extend(dimensions.map(|it| format!("dimensions = {}", count(it))));
            lines.extend(floor.map(|it| format!("floor = {}", it.toml())));
            lines.extend(tick_rate.map(|it| format!("tick_rate = {}", it.hz())));
            lines.extend(distance.map(|it| format!("distance = {}", it.toml())));
            lines.extend(background.map(|it| format!("background = {}", it.toml())));
        }
        Ok(lines.join("\n") + "\n")
    }

    fn keys(&self, effect: &Effect<'_>, in_sheet: bool) -> Vec<(&'static str, String)> {
        let (mut keys, default) = (Vec::new(), Effect::new(""));
        macro_rules! fields {
            ($($field:ident),*) => {$(if effect.$field != default.$field {
                keys.push((stringify!($field), effect.$field.toml()));
            })*};
        }
        fields!(
            burst,
            bursts,
            rate,
            rate_per_unit,
            duration,
            looping,
            limit,
            local,
            priority,
            range,
            shake,
            region
        );
        match effect.heading {
            _ if effect.heading == default.heading => {}
            Heading::Cone { direction, spread } => {
                keys.extend([("direction", direction.toml()), ("spread", spread.toml())]);
            }
            Heading::FromPoint(point) => keys.push(("heading", one("from_point", point))),
            Heading::FromLine { point, direction } => {
                keys.push(("heading", one("from_line", table!(point, direction))));
            }
            _ => unreachable!("{NEWER}"),
        }
        fields!(
            speed, jitter, inherit, lifetime, mass, gravity, drag, forces, response, wrap, look
        );
        let image = self.image.as_deref().filter(|_| effect.texture.is_none());
        // Its text, and the frames that this stands for.
        let picture = |sprite @ Sprite { corner, size, .. }: Sprite| {
            let (corner, size) = (&[corner.0, corner.1][..], &[size.0, size.1][..]);
            match (image, built_in(sprite).filter(|_| in_sheet && effect.texture.is_none())) {
                (_, Some((name, usual))) => (name.toml(), usual.frames),
                (Some(image), _) => (table!(image, corner, size), Frames::Still),
                _ => (table!(corner, size), Frames::Still),
            }
        };
        if let Some(sprite) = effect.look.sprite() {
            let (text, usual) = picture(sprite);
            keys.push(("sprite", text));
            keys.extend((sprite.frames != usual).then(|| ("frames", sprite.frames.toml())));
        }
        keys.extend(effect.texture.map(|texture| ("texture_page", texture.toml())));
        fields!(palettes, geometry);
        let blend = if effect.soft_alpha.is_some() {
            (psx_particles::Blend::Add, true)
        } else {
            (effect.blend, false)
        };
        keys.extend(
            (blend.0 != default.blend)
                .then(|| ("blend", words::of(words::BLENDS, &blend).expect(NEWER).toml())),
        );
        if let Some(opacity) =
            effect.soft_alpha.filter(|&it| (it == SoftAlpha::Mask) != image.is_some())
        {
            keys.push(("soft_alpha", words::of(words::SOFT_ALPHAS, &opacity).expect(NEWER).toml()));
        }
        // A quad that leaves it out gets a warning.
        if matches!(effect.look, Look::Quad(_)) && effect.geometry.is_none() {
            keys.push(("size", effect.size.toml()));
        } else {
            fields!(size);
        }
        fields!(size_over_life, color, color_over_life, angle, spin, trail, trail_look);
        keys.extend(effect.trail_sprite.map(|sprite| ("trail_sprite", picture(sprite).0)));
        if let Some(curves) = effect.curves {
            let factors = [
                ("curves.size", curves.size),
                ("curves.width", curves.width),
                ("curves.height", curves.height),
                ("curves.opacity", curves.opacity),
            ];
            keys.extend(
                factors
                    .into_iter()
                    .filter(|(_, it)| !it.is_empty())
                    .map(|(key, it)| (key, it.toml())),
            );
            keys.extend((!curves.color.is_empty()).then(|| ("curves.color", curves.color.toml())));
        }
        fields!(screen_size, depth_bias, reports_events, sub_emitters, parts);
        keys
    }
}

const NEWER: &str = "the library has a choice that the writer lacks";

fn built_in(sprite: Sprite) -> Option<(&'static str, Sprite)> {
    let fits = |it: &Sprite| (it.corner, it.size) == (sprite.corner, sprite.size);
    words::SPRITES.iter().copied().find(|(_, it)| fits(it))
}

/// A value as TOML. A `String` is TOML already, and a `&str` is text to be quoted.
trait Toml {
    fn toml(&self) -> String;
}

/// An inline table whose keys are the names of these variables.
macro_rules! table {
    ($($key:ident),*) => {
        format!("{{ {} }}", [$(format!("{} = {}", stringify!($key), $key.toml())),*].join(", "))
    };
}
use table;

/// [`table!`], with more keys that are left out if they are at their defaults.
macro_rules! given {
    ($($key:ident),*; $($optional:ident = $default:expr),*) => {{
        let keys = [
            $(Some(format!("{} = {}", stringify!($key), $key.toml())),)*
            $(($optional != $default).then(|| format!("{} = {}", stringify!($optional), $optional.toml())),)*
        ];
        format!("{{ {} }}", keys.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }};
}

fn one(key: &str, value: impl Toml) -> String {
    format!("{{ {key} = {} }}", value.toml())
}

macro_rules! toml {
    ($($($type:ty),+: |$it:pat_param| $text:expr;)*) => {$($(
        impl Toml for $type {
            fn toml(&self) -> String {
                let $it = self;
                $text
            }
        }
    )+)*};
}

toml! {
    u8, u16, i16, bool, String: |it| it.to_string();
    &str: |it| TomlStringBuilder::new(it).as_basic().to_toml_value();
    // The fewest digits that read back as the same bits.
    Fx: |it| (0..=6)
        .map(|digits| format!("{:.digits$}", it.to_num::<f64>()))
        .find(|text| text.parse().is_ok_and(|n: f64| (n * 65536.0).round() == f64::from(it.to_bits())))
        .expect("six digits tell 65,536ths apart");
    Vector: |&Vector { x, y, z }| (&[x, y, z][..if z == 0 { 2 } else { 3 }]).toml();
    Color: |Color { r, g, b }| format!("\"#{r:02x}{g:02x}{b:02x}\"");
    Burst: |Burst { time, count, .. }| table!(time, count);
    Priority: |it| words::of(words::PRIORITIES, it).expect(NEWER).toml();
    Key<Fx>, Key<Color>: |it| format!("[{}, {}]", it.life.toml(), it.value.toml());
    Part<'_>: |&Part { effect, delay, offset, .. }| {
        let effect = effect.name;
        given!(effect; delay = Fx::ZERO, offset = Vector::ZERO)
    };
    Texture: |&Texture { page, palette, origin }| {
        let (bits, depth) = words::DEPTHS[usize::from(page >> 7 & 3).min(2)];
        let position = &[(page & 15) * 64 + u16::from(origin.0) / depth.texels_per_word(), (page >> 4 & 1) * 256 + u16::from(origin.1)][..];
        let palette_position = &[palette % 64 * 16, palette / 64][..];
        table!(bits, position, palette_position)
    };
    Facing: |&it| match it {
        Facing::Camera => "camera".toml(),
        Facing::Tumbling => "tumbling".toml(),
        Facing::Plane(normal) => one("plane", normal),
        Facing::Axis(axis) => one("axis", axis),
        Facing::Upright(axis) => one("upright", axis),
        Facing::Velocity(seconds) => one("velocity", seconds),
        _ => unreachable!("{NEWER}"),
    };
    &Geometry<'_>: |&&it| match it {
        Geometry::Card(Card { facing, proportions, pivot, .. }) => {
            one("card", given!(facing; proportions = (Fx::ONE, Fx::ONE), pivot = (Fx::ZERO, Fx::ZERO)))
        }
        Geometry::Ring(Ring { segments, inner, outer, height, edges, sprite_span, .. }) => {
            let white = (Color::WHITE, Color::WHITE);
            one("ring", given!(segments; inner = [], outer = [], height = [], edges = white, sprite_span = 1))
        }
        Geometry::Beam(Beam { segments, scroll, jitter, flicker, forks, .. }) => {
            one("beam", given!(segments; scroll = 0, jitter = 0, flicker = 0, forks = 0))
        }
        Geometry::Swing { hilt } => one("swing", table!(hilt)),
        Geometry::Decal => "decal".toml(),
        Geometry::Shards => "shards".toml(),
        Geometry::Flash => "flash".toml(),
        _ => unreachable!("{NEWER}"),
    };
    psx_particles::TrailLook: |it| words::of(words::TRAIL_LOOKS, it).expect(NEWER).toml();
    Response: |&it| match it {
        Response::Bounce { bounce, friction } => table!(bounce, friction),
        _ => words::of(words::RESPONSES, &it).expect(NEWER).toml(),
    };
    SubEmitter<'_>: |&it| {
        let SubEmitter { count, cap, min_speed, .. } = it;
        let (on, effect) = (words::of(words::TRIGGERS, &it.on).expect(NEWER), it.effect.name);
        match it == SubEmitter::new(it.on, it.effect, count) {
            true => table!(on, effect, count),
            false => table!(on, effect, count, cap, min_speed),
        }
    };
    Region<'_>: |&it| match it {
        Region::Point => "point".toml(),
        Region::Points(points) => one("points", points),
        Region::Polyline(points) => one("polyline", points),
        Region::Box(half) => one("box", half),
        Region::Disc(radius) => one("disc", radius),
        Region::Ring(radius) => one("ring", radius),
        Region::Ball(radius) => one("ball", radius),
        Region::Shell(radius) => one("shell", radius),
        Region::EvenRing { radius, count } => one("even_ring", given!(radius; count = 0)),
        Region::EvenLine { half, count } => one("even_line", given!(half; count = 0)),
        Region::Arc { radius, angle } => one("arc", table!(radius, angle)),
        Region::Mesh => "mesh".toml(),
        _ => unreachable!("{NEWER}"),
    };
    Look: |&it| match it {
        Look::Hidden => "hidden".toml(),
        Look::Dot => "dot".toml(),
        Look::Rect => "rect".toml(),
        Look::Streak(seconds) => one("streak", seconds),
        Look::Sprite(_) => "sprite".toml(),
        Look::Quad(_) => "quad".toml(),
        _ => unreachable!("{NEWER}"),
    };
    Frames: |&it| match it {
        Frames::Still => "still".toml(),
        Frames::OverLife(count) => one("over_life", count),
        Frames::Loop { count, per_second } => one("loop", table!(count, per_second)),
        Frames::Random(count) => one("random", count),
        Frames::Patch(side) => one("patch", side),
        _ => unreachable!("{NEWER}"),
    };
    Force<'_>: |&it| match it {
        Force::Gravity(acceleration) => one("gravity", acceleration),
        Force::Drag(per_second) => one("drag", per_second),
        Force::Wind(force) => one("wind", force),
        Force::Attractor { center, strength, radius } => one("attractor", table!(center, strength, radius)),
        Force::Vortex { center, axis, strength, pull, radius } => {
            one("vortex", table!(center, axis, strength, pull, radius))
        }
        Force::Explosion { center, strength, radius } => one("explosion", table!(center, strength, radius)),
        Force::Buoyancy { surface, depth, lift, drag } => one("buoyancy", table!(surface, depth, lift, drag)),
        Force::Dipole { center, axis, strength, radius } => one("dipole", table!(center, axis, strength, radius)),
        Force::Turbulence { strength, size, speed } => one("turbulence", table!(strength, size, speed)),
        Force::Target { strength, radius } => one("target", table!(strength, radius)),
        Force::Swirl { axis, radial, tangential } => one("swirl", table!(axis, radial, tangential)),
        Force::Orbit { axis, turning, end_turning, end_radius } => {
            one("orbit", given!(axis, turning; end_turning = 1, end_radius = None))
        }
        Force::SpeedLimit(limit) => one("speed_limit", limit),
        Force::Surface { shape, strength } => one("surface", table!(shape, strength)),
        _ => unreachable!("{NEWER}"),
    };
    Shape<'_>: |it| match foreign::shape_parts(it) {
        (point, Form::Plane { normal }) => one("plane", table!(point, normal)),
        (center, Form::Sphere { radius }) => one("sphere", table!(center, radius)),
        (center, Form::Box { half }) => one("box", table!(center, half)),
        (center, Form::Room { half }) => one("room", table!(center, half)),
        (_, Form::Custom { .. }) => unreachable!("a game's own code was refused"),
    };
}

impl<T: Toml> Toml for Option<T> {
    fn toml(&self) -> String {
        self.as_ref().map(T::toml).unwrap_or_default()
    }
}

impl<T: Toml + PartialEq> Toml for (T, T) {
    fn toml(&self) -> String {
        if self.0 == self.1 {
            self.0.toml()
        } else {
            format!("[{}, {}]", self.0.toml(), self.1.toml())
        }
    }
}

impl<T: Toml> Toml for &[T] {
    fn toml(&self) -> String {
        let items: Vec<_> = self.iter().map(T::toml).collect();
        if items.len() > 1 && items[0].starts_with('{') {
            format!("[\n    {},\n]", items.join(",\n    "))
        } else {
            format!("[{}]", items.join(", "))
        }
    }
}
