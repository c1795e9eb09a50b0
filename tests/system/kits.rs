//! Systems that link only what they are given.

use crate::support::{draw, steps};
use psx_particles::{
    Camera, Effect, Error, Feature, Force, Kit, Place, Scope, Shape, SubEmitter, System3d,
    TickRate, Trigger, Vector, View, foreign, fx, presets, vector,
};

type System = crate::support::System<'static, 3>;

fn picture(system: &mut System, effect: psx_particles::EffectId) -> Vec<(usize, Vec<u32>)> {
    system.add_collider(Shape::floor(fx!(20))).unwrap();
    let emitter = system.play(effect, Place::at(Vector::ZERO).target(vector!(40, -30))).unwrap();
    steps(system, 9u8);
    system.set_target(emitter, (40, 10));
    steps(system, 3u8);
    draw(system, &View::through(Camera::look_at(vector!(0, -50, -400), Vector::ZERO)))
}

#[test]
fn each_preset_is_the_same_from_a_kit() {
    for &preset in presets::ALL {
        let (mut whole, mut bare) =
            (Box::new(System::new(TickRate::NTSC, 3)), Box::new(System::bare(TickRate::NTSC, 3)));
        let any = whole.add_effect(preset).unwrap();
        let [named] = bare.add_kit(&Kit::new([preset]).with(Feature::Floor)).unwrap();
        let expected = picture(&mut whole, any);
        assert!(!expected.is_empty(), "{}", preset.name);
        assert_eq!(picture(&mut bare, named), expected, "{}", preset.name);
    }
}

#[test]
fn what_is_not_linked_is_refused_by_name() {
    const SWIRL: Force = Force::Turbulence { strength: fx!(9), size: fx!(50), speed: fx!(1) };
    const CHILD: Effect = Effect::new("child").forces(&[SWIRL]);
    const PARENT: Effect =
        Effect::new("parent").sub_emitters(&[SubEmitter::new(Trigger::Death, &CHILD, 1)]);
    let mut system = System::bare(TickRate::NTSC, 1);
    system
        .add_kit(&Kit::new([]).with_all(&[Feature::Rect, Feature::Floor, Feature::SubEmitters]))
        .unwrap();
    let missing = Error::Unlinked(Feature::Turbulence);
    assert!(missing.to_string().contains("Turbulence"));
    assert_eq!(system.add_effect(&PARENT), Err(missing));
    assert_eq!(system.add_force(SWIRL), Err(missing));
    assert_eq!(system.impulse(Scope::ALL, &SWIRL), Err(missing));
    assert_eq!(system.effect_named("parent"), None);

    let floor = system.add_collider(Shape::floor(fx!(0))).unwrap();
    assert_eq!(system.add_collider(Shape::floor(fx!(5))), Err(Error::Unlinked(Feature::Plane)));
    let ball = Shape::sphere(Vector::ZERO, fx!(1));
    assert_eq!(system.move_collider(floor, ball), Err(Error::Unlinked(Feature::Sphere)));

    let needed = Vec::from_iter(foreign::features(&[&PARENT]));
    assert_eq!(needed, [Feature::Turbulence, Feature::Rect, Feature::SubEmitters]);
    system.add_kit(&Kit::new([]).with_all(&needed)).unwrap();
    assert!(system.add_effect(&PARENT).is_ok());
}

#[test]
fn a_kit_that_does_not_fit_adds_no_effect() {
    let mut system = System3d::<8, 1>::bare(TickRate::NTSC, 1);
    assert!(matches!(
        system.add_kit(&Kit::new([&presets::FLAME, &presets::SMOKE])),
        Err(Error::Full(_))
    ));
    assert!(system.add_kit(&Kit::new([&presets::SMOKE])).is_ok());
}

#[test]
fn every_feature_is_listed_in_its_own_place() {
    assert!(Feature::ALL.iter().enumerate().all(|(place, &feature)| feature as usize == place));
}
