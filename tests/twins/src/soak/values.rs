//! Random values that are in range: mostly such as a game would use, and sometimes at the very ends.

#![expect(missing_docs, reason = "each method gives a random one of what it names")]

use psx_particles::{
    Angle, Beam, Blend, Card, Color, Curves, Effect, Facing, Force, Frames, Fx, Geometry, Heading,
    Key, LcgRng, Look, Newborn, Placement, Priority, Probe, Region, Response, Ring, Rotation,
    Shape, SoftAlpha, Sprite, TrailLook, Vector, fx, gradient, keys, vector,
};

pub struct Values<'r> {
    rng: &'r mut LcgRng,
    /// In how many of 16 draws a number may be extreme.
    wildness: u32,
}

fn runaway(particle: &Probe) -> Vector {
    particle.velocity * fx!(999) + particle.position
}

fn magnify(newborn: &mut Newborn) {
    let factor = Fx::from_bits(i32::from(newborn.seed as i16) << (newborn.serial % 17));
    (newborn.position, newborn.velocity) = (newborn.position * factor, newborn.velocity * factor);
    (newborn.lifetime, newborn.size) = (factor, factor);
}

fn unlucky(particle: &Probe) -> bool {
    particle.seed > 40_000 && particle.age > fx!(0.2)
}

fn lopsided(point: Vector) -> Fx {
    point.dot(vector!(1, -3, 2)).saturating_add(point.length())
}

const KEYS: [&[Key<Fx>]; 3] = [&[], keys![0 => 0.5, 0.3 => 2, 1 => 1], keys![0 => 0, 1 => 16]];

const POINTS: &[Vector] =
    &[vector!(-4096, 4096, 4096), vector!(4096, -4096, -4096), vector!(1, 2), vector!(1, 2)];

impl<'r> Values<'r> {
    pub fn new(rng: &'r mut LcgRng) -> Self {
        Self { wildness: [0, 1, 6][rng.below(3) as usize], rng }
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        self.rng.below(bound)
    }

    pub fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.below(N as u32) as usize]
    }

    pub fn number(&mut self, least: Fx, most: Fx) -> Fx {
        let (any, shift) = (self.rng.next() as i32, self.below(32));
        if self.below(16) < self.wildness {
            return self.pick([least, most, Fx::from_bits(any >> shift)]).clamp(least, most);
        }
        let usual = Fx::from_bits(any >> if most <= 30 { 14 } else { 8 });
        if least < 0 { usual } else { usual.abs() }.clamp(least, most)
    }

    fn either_way(&mut self, most: Fx) -> Fx {
        self.number(-most, most)
    }

    fn range(&mut self, least: Fx, most: Fx) -> (Fx, Fx) {
        let (a, b) = (self.number(least, most), self.number(least, most));
        (a.min(b), a.max(b))
    }

    fn vector(&mut self, least: Fx, most: Fx) -> Vector {
        Vector::new(self.number(least, most), self.number(least, most), self.number(least, most))
    }

    pub fn any_vector(&mut self) -> Vector {
        self.vector(Fx::MIN, Fx::MAX)
    }

    pub fn place(&mut self) -> Vector {
        self.vector(fx!(-16_000), fx!(16_000))
    }

    fn direction(&mut self) -> Vector {
        let any = self.any_vector();
        self.pick([
            if any == Vector::ZERO { Vector::DOWN } else { any },
            Vector::UP,
            vector!(0, 0, 1),
        ])
    }

    fn sometimes<T: Default>(&mut self, value: impl FnOnce(&mut Self) -> T) -> T {
        if self.below(4) == 0 { value(self) } else { T::default() }
    }

    pub fn angle(&mut self) -> Angle {
        Angle(self.below(1 << 16) as u16)
    }

    pub fn shape(&mut self) -> Shape<'static> {
        let (center, half) = (self.place(), self.vector(Fx::ZERO, fx!(16_000)));
        match self.below(7) {
            0 | 1 => Shape::floor(center.y),
            2 => Shape::plane(center, self.direction()),
            3 => Shape::sphere(center, half.x.max(Fx::DELTA)),
            4 => Shape::cuboid(center, half),
            5 => Shape::room(center, half),
            _ => {
                let placement = Placement::at(center).rotation(Rotation::about_y(self.angle()));
                Shape::custom(&lopsided, placement.scale(self.number(fx!(1.0 / 256.0), fx!(256))))
            }
        }
    }

    pub fn response(&mut self) -> Response {
        let bounce = Response::Bounce {
            bounce: self.number(Fx::ZERO, Fx::ONE),
            friction: self.number(Fx::ZERO, Fx::ONE),
        };
        self.pick([bounce, bounce, bounce, Response::Stick, Response::Kill, Response::Ignore])
    }

    pub fn force(&mut self) -> Force<'static> {
        let (center, axis, drag) = (self.place(), self.direction(), self.number(Fx::ZERO, fx!(12)));
        let (strength, pull, radius) = (
            self.number(Fx::MIN, Fx::MAX),
            self.number(Fx::MIN, Fx::MAX),
            self.number(Fx::DELTA, Fx::MAX),
        );
        match self.below(15) {
            0 => Force::Gravity(self.any_vector()),
            1 => Force::Drag(drag),
            2 => Force::Wind(self.any_vector()),
            3 => Force::Attractor { center, strength, radius },
            4 => Force::Vortex { center, axis, strength, pull, radius },
            5 => Force::Explosion { center, strength, radius },
            6 => Force::Buoyancy { surface: center.y, depth: radius, lift: strength, drag },
            7 => Force::Dipole { center, axis, strength, radius },
            8 => Force::Turbulence { strength, size: radius.max(Fx::ONE), speed: pull },
            9 => Force::SpeedLimit(radius),
            10 => Force::Surface { shape: self.shape(), strength },
            11 => Force::Target { strength, radius },
            12 => Force::Swirl {
                axis,
                radial: self.range(fx!(-4000), fx!(4000)),
                tangential: self.range(fx!(-4000), fx!(4000)),
            },
            13 => Force::Orbit {
                axis,
                turning: self.range(fx!(-1000), fx!(1000)),
                end_turning: self.number(fx!(-1), fx!(2)),
                end_radius: self.sometimes(|values| Some(values.range(Fx::ZERO, fx!(4096)))),
            },
            _ => Force::custom(&runaway),
        }
    }

    pub fn effect<'a>(&mut self, forces: &'a [Force<'a>]) -> Effect<'a> {
        let mut effect = Effect::new("random").forces(forces).burst(self.below(9) as u16);
        let (half, point) = (self.vector(Fx::ZERO, fx!(4096)), self.vector(fx!(-4096), fx!(4096)));
        let regions = [
            Region::Box(half),
            Region::Disc(half.x),
            Region::Ball(half.x),
            Region::Shell(half.y),
            Region::Polyline(POINTS),
            Region::EvenRing { radius: half.x, count: self.pick([0, 7]) },
            Region::EvenLine { half: point, count: self.pick([0, 1, u16::MAX]) },
            Region::Arc { radius: (Fx::ZERO, half.z), angle: self.range(fx!(-720), fx!(720)) },
        ];
        effect.region = if self.below(2) == 0 { Region::Point } else { self.pick(regions) };
        let (direction, spread) = (self.direction(), self.number(Fx::ZERO, fx!(180)));
        let cone = Heading::Cone { direction, spread };
        effect.heading = self.pick([
            cone,
            cone,
            cone,
            Heading::FromPoint(point),
            Heading::FromLine { point, direction },
        ]);
        effect.rate = self.number(Fx::ZERO, Fx::MAX);
        effect.rate_per_unit = self.sometimes(|values| values.number(Fx::ZERO, Fx::MAX));
        effect.duration = self.sometimes(|values| Some(values.number(Fx::DELTA, fx!(30))));
        effect.looping = effect.duration.is_some() && self.below(2) == 0;
        effect.speed = self.range(fx!(-16_000), fx!(16_000));
        effect.jitter = self.sometimes(|values| values.vector(Fx::ZERO, fx!(16_000)));
        effect.inherit = self.sometimes(|values| values.either_way(fx!(4)));
        effect.lifetime = self.range(Fx::DELTA, fx!(30));
        effect.mass = self.number(fx!(0.0625), fx!(1024));
        effect.gravity = if self.below(2) == 0 {
            self.any_vector()
        } else {
            Vector::DOWN * self.either_way(Fx::MAX)
        };
        effect.drag = self.sometimes(|values| values.number(Fx::ZERO, fx!(12)));
        effect.response = self.response();
        effect = match self.below(12) {
            0 => effect
                .trail(self.pick([2, 5]))
                .trail_look(self.pick([TrailLook::Line, TrailLook::Ribbon]))
                .limit(6),
            1 => effect.initializer(&magnify).limit(20),
            2 => effect.wrap(half),
            3 => effect.kill_rule(&unlucky),
            4 | 5 => effect.local(),
            6 => effect.reports_events(),
            _ => effect,
        };
        self.dress(effect)
    }

    pub fn rotation(&mut self) -> Rotation {
        let turned = Rotation::about_z(self.angle()).then(Rotation::about_y(self.angle()));
        if self.below(16) < self.wildness {
            self.pick([
                Rotation([[i16::MIN; 3]; 3]),
                Rotation([[i16::MAX; 3]; 3]),
                Rotation([[0; 3]; 3]),
            ])
        } else {
            turned
        }
    }

    pub fn geometry(&mut self) -> Geometry<'static> {
        let way = self.direction();
        let stretch = Facing::Velocity(self.number(Fx::ZERO, Fx::ONE));
        let facing = self.pick([
            Facing::Camera,
            Facing::Plane(way),
            Facing::Axis(way),
            Facing::Upright(way),
            Facing::Tumbling,
            stretch,
        ]);
        let [width, height] = [(); 2].map(|()| self.number(Fx::ZERO, fx!(16)));
        match self.below(9) {
            0..=2 => Geometry::Card(
                Card::new(facing)
                    .proportions(width, height)
                    .pivot(self.either_way(fx!(4)), self.either_way(fx!(4))),
            ),
            3 => Geometry::Ring(
                Ring::new(self.pick([3, 7, 32]))
                    .inner(self.pick(KEYS))
                    .outer(self.pick(KEYS))
                    .height(self.pick(KEYS))
                    .edges(Color::BLACK, Color::NEUTRAL)
                    .sprite_span(self.pick([1, 3, 32])),
            ),
            4 => Geometry::Beam(
                Beam::new(self.pick([1, 5, 31]))
                    .scroll(self.either_way(fx!(1000)))
                    .jitter(self.number(Fx::ZERO, fx!(1024)))
                    .flicker(self.pick([0, 255]))
                    .forks(self.pick([0, 4])),
            ),
            5 => Geometry::Swing { hilt: Color::NEUTRAL },
            6 => Geometry::Decal,
            7 => Geometry::Shards,
            _ => Geometry::Flash,
        }
    }

    /// `effect` with some of what only a system can draw, as far as those go together.
    pub fn adorn<'a>(&mut self, mut effect: Effect<'a>, geometry: &'a Geometry<'a>) -> Effect<'a> {
        const SIDES: Curves<'_> = Curves::new().width(KEYS[1]).height(KEYS[2]);
        const FADE: Curves<'_> = Curves::new()
            .size(KEYS[1])
            .color(gradient![0.5 => 0xFF8000, 0.5 => 0x0080FF])
            .opacity(keys![0 => 1, 1 => 0]);
        let picture = Look::Quad(Sprite::new(240, 8, 16, 16));
        for _ in 0..self.pick([0, 2, 5]) {
            let changed = match self.below(10) {
                0..=3 => effect.geometry(geometry).look(self.pick([Look::Rect, picture])).limit(12),
                4 => effect.curves(self.pick([&SIDES, &FADE])),
                5 => effect
                    .look(picture)
                    .blend(Blend::Add)
                    .soft_alpha(self.pick([SoftAlpha::Mask, SoftAlpha::Brightness])),
                6 => effect.palettes(self.pick([2, 32])),
                7 => effect.trail_sprite(Sprite::new(0, 0, 16, 8)),
                8 => effect.region(Region::Mesh),
                _ => effect
                    .range(self.pick([1, 300, u16::MAX]))
                    .shake(255)
                    .priority(self.pick([Priority::Low, Priority::Essential])),
            };
            effect = changed.check().map_or(effect, |()| changed);
        }
        effect
    }

    fn dress<'a>(&mut self, mut effect: Effect<'a>) -> Effect<'a> {
        let looping = Frames::Loop { count: 3, per_second: 20 };
        let frames = self.pick([
            Frames::Still,
            Frames::Still,
            Frames::OverLife(4),
            Frames::Random(4),
            looping,
            Frames::Patch(4),
        ]);
        let side = self.pick([8, 16, 11]);
        let (sprite, streak) =
            (Sprite::new(192, 240, side, side).frames(frames), self.number(Fx::ZERO, Fx::ONE));
        effect.look = self.pick([
            Look::Dot,
            Look::Rect,
            Look::Rect,
            Look::Streak(streak),
            Look::Sprite(sprite),
            Look::Quad(sprite),
        ]);
        effect.blend = self.pick([
            Blend::Opaque,
            Blend::Opaque,
            Blend::Average,
            Blend::Add,
            Blend::Subtract,
            Blend::AddQuarter,
        ]);
        let (size, least) = (self.range(Fx::ZERO, fx!(1024)), self.pick([1, 1, 3]));
        effect.size = self.pick([size, (fx!(1), fx!(9)), (fx!(3), fx!(3)), (fx!(8), fx!(8))]);
        effect.size_over_life = self.pick([&[], &[], &const { [fx!(0), fx!(16), fx!(1)] }]);
        (effect.angle, effect.spin) = self.sometimes(|values| {
            (values.range(fx!(-360), fx!(360)), values.range(fx!(-3000), fx!(3000)))
        });
        effect = effect
            .screen_size(least, self.pick([least, 20, 255, 255]))
            .depth_bias(self.pick([0, 0, -3, 2, i16::MIN, i16::MAX]));
        effect.color(Color::WHITE, Color::hex(0x4080C0)).color_over_life(&[
            Color::WHITE,
            Color::NEUTRAL,
            Color::BLACK,
        ])
    }
}
