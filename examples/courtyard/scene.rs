//! The courtyard's effects, and what happens in it. The benchmarks measure this same file.

use psx_particles::{
    AnySystem3d, Blend, Camera, Color, Effect, EffectId, Force, Look, Place, Region, Response,
    SubEmitter, System3d, Trigger, Vector, fx, presets::sprites, vector,
};

pub type System = System3d<'static, 1100, 16, 40, 0, 600>;

pub const FADE: &[Color] =
    &[Color::hex(0xFFE0A0), Color::hex(0xC06018), Color::hex(0x501000), Color::BLACK];
const PUFF: Effect = Effect::new("puff")
    .look(Look::Quad(sprites::PUFF))
    .blend(Blend::Add)
    .response(Response::Ignore)
    .angle(fx!(0), fx!(360))
    .spin(fx!(-60), fx!(60))
    .size(fx!(12), fx!(18))
    .size_over_life(&[fx!(0.5), fx!(1), fx!(1.2)])
    .color_over_life(FADE);
const BRAZIER: Effect = PUFF
    .name("brazier")
    .rate(fx!(20))
    .region(Region::Disc(fx!(5)))
    .cone(Vector::UP, fx!(15))
    .speed(fx!(15), fx!(35))
    .gravity(vector!(0, -70))
    .lifetime(fx!(0.5), fx!(0.7))
    .forces(&[Force::Attractor { center: vector!(0, -50), strength: fx!(50), radius: fx!(80) }]);
const HAZE: Effect = PUFF
    .name("haze")
    .rate(fx!(4))
    .cone(Vector::UP, fx!(15))
    .speed(fx!(25), fx!(35))
    .drag(fx!(0.5))
    .lifetime(fx!(1.6), fx!(2.2))
    .color_over_life(&[Color::hex(0x303030), Color::BLACK])
    .forces(&[Force::Turbulence { strength: fx!(25), size: fx!(80), speed: fx!(0.3) }]);
const CHIPS: Effect = Effect::new("chips")
    .cone(Vector::UP, fx!(70))
    .speed(fx!(90), fx!(200))
    .gravity(vector!(0, 380))
    .drag(fx!(0.5))
    .lifetime(fx!(0.5), fx!(0.9))
    .response(Response::Bounce { bounce: fx!(0.5), friction: fx!(0.2) })
    .look(Look::Streak(fx!(0.06)))
    .blend(Blend::Add)
    .color_over_life(FADE);
const BLAST: Effect = PUFF
    .name("blast")
    .region(Region::Ball(fx!(12)))
    .speed(fx!(50), fx!(180))
    .drag(fx!(5))
    .lifetime(fx!(0.5), fx!(0.9));
const SPRAY: Effect = Effect::new("spray")
    .cone(Vector::UP, fx!(50))
    .speed(fx!(30), fx!(60))
    .gravity(vector!(0, 330))
    .lifetime(fx!(0.2), fx!(0.35))
    .response(Response::Ignore)
    .look(Look::Dot)
    .blend(Blend::Add);
const SHOWER: Effect = Effect::new("shower")
    .rate(fx!(120))
    .region(Region::Box(vector!(150, 0, 120)))
    .cone(vector!(1, 8), fx!(2))
    .speed(fx!(300), fx!(360))
    .lifetime(fx!(1), fx!(1))
    .response(Response::Kill)
    .look(Look::Streak(fx!(0.05)))
    .blend(Blend::Add)
    .color(Color::hex(0x405070), Color::hex(0x8098B8))
    .sub_emitters(&[SubEmitter::new(Trigger::Hit, &SPRAY, 2)]);
const WISP: Effect = Effect::new("wisp")
    .rate(fx!(6))
    .speed(fx!(40), fx!(70))
    .lifetime(fx!(1.2), fx!(1.5))
    .response(Response::Ignore)
    .look(Look::Sprite(sprites::SMALL_GLOW))
    .blend(Blend::Add)
    .trail(6)
    .limit(12);

pub const EFFECTS: [&Effect; 6] = [&BRAZIER, &HAZE, &CHIPS, &BLAST, &SHOWER, &WISP];

pub fn camera() -> Camera {
    Camera::look_at(vector!(0, -120, -380), vector!(0, -50, 0)).far(fx!(1000))
}

/// The ids of [`EFFECTS`].
#[derive(Clone, Copy)]
pub struct Courtyard(pub [EffectId; 6]);

impl Courtyard {
    /// Lights a row of braziers that starts at `first`.
    pub fn light(self, system: &mut AnySystem3d, first: Vector, count: i16) {
        let [brazier, haze, ..] = self.0;
        for place in (0..count).map(|number| first + Vector::from((60 * number, 0))) {
            play(system, brazier, place);
            play(system, haze, place - vector!(0, 30));
        }
    }

    /// Six braziers, the rain and the wisps.
    pub fn start(self, system: &mut AnySystem3d) {
        let [.., shower, wisp] = self.0;
        self.light(system, vector!(-150, -30, 40), 6);
        play(system, shower, (0, -200, 0));
        play(system, wisp, (-60, -90, -40));
    }

    /// A sword's hit three times a second, and a blast once.
    pub fn fight(self, system: &mut System, frame: u32) {
        let [_, _, chips, blast, ..] = self.0;
        if frame.is_multiple_of(20) {
            let place = Place::at(((frame % 7) as i16 * 25 - 80, -40, -60));
            system.burst(chips, place.tint(Color::hex(0xC0FFC0)), 16);
        }
        if frame % 60 == 5 {
            system.burst(blast, (70, -40, -30), 24);
            system.burst(chips, (70, -40, -30), 30);
        }
    }
}

fn play(system: &mut AnySystem3d, effect: EffectId, place: impl Into<Vector>) {
    assert!(system.play(effect, place.into()).is_ok(), "every stream is in use");
}
