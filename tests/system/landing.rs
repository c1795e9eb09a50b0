//! The landing step.

use crate::support::*;
use psx_particles::{
    Effect, EmitterId, Error, Force, Fx, Item, Landed, Landing, Region, Shape, Vector, fx, vector,
};

const RAIN: Effect = STILL
    .region(Region::Box(vector!(40, 0, 40)))
    .cone(Vector::DOWN, fx!(5))
    .speed(fx!(300), fx!(1500));

fn land<const D: usize>(
    system: &mut System<'_, D>,
    targets: &[Shape<'_>],
    max_travel: Fx,
    refill: EmitterId,
) -> Result<Vec<Landed>, Error> {
    let mut all = Vec::new();
    system
        .step_landing(&Landing::new(targets, max_travel, refill), |landed| all.push(*landed))
        .map(|()| all)
}

#[test]
fn the_first_probe_inside_lands_and_the_slot_is_refilled_unaged() {
    let (mut system, effect) = system::<2>(60, STILL);
    let cloud = system.play(effect, (0, -99)).unwrap();
    system.spawn(effect, (0, 0), (0, 600));
    let drop = system.particles().next().unwrap();
    let (id, slot) = (drop.id(), drop.slot());
    // Four probes, at 2.5, 5, 7.5 and 10. The second is in the last two targets.
    let targets = [Shape::floor(fx!(6)), Shape::floor(fx!(4)), Shape::floor(fx!(3))];
    let [landed] = land(&mut system, &targets, fx!(2.5), cloud).unwrap()[..] else { panic!() };
    assert_eq!((landed.id, landed.slot, landed.target), (id, slot, 1));
    assert_eq!(
        (landed.position, landed.normal, landed.time),
        (vector!(0, 5), Vector::UP, fx!(0.5))
    );
    let new = system.particles().next().unwrap();
    assert_eq!(
        (new.slot(), new.age(), new.position(), system.counts().live),
        (slot, Fx::ZERO, vector!(0, -99), 1)
    );
    assert_ne!(new.id(), id);
}

#[test]
fn nothing_thicker_than_max_travel_is_skipped_and_the_count_holds() {
    let (mut system, effect) = system::<3>(60, RAIN.burst(500));
    let cloud = system.play(effect, (0, -100)).unwrap();
    let roof = [Shape::cuboid(Vector::ZERO, vector!(900, 0.2501, 900))];
    let mut total = 0;
    for _ in 0..100 {
        total += land(&mut system, &roof, fx!(0.5), cloud).unwrap().len();
        assert!(positions(&system).iter().all(|p| p[1] < 0.0));
        assert_eq!(system.counts().live, 500);
    }
    assert!(total > 4000);
}

#[test]
fn with_nothing_to_land_on_it_is_a_plain_step() {
    const GUST: Force = Force::Turbulence { strength: fx!(400), size: fx!(50), speed: fx!(1) };
    for targets in [&[][..], &[Shape::sphere(vector!(9000, 0), fx!(1))]] {
        let (mut plain, effect) =
            system::<3>(60, RAIN.rate(fx!(200)).gravity(vector!(0, 99)).forces(&[GUST]));
        plain.add_collider(Shape::floor(fx!(80))).unwrap();
        let cloud = plain.play(effect, (0, 0)).unwrap();
        let mut landing = plain.clone();
        for _ in 0..60 {
            plain.step();
            assert_eq!(land(&mut landing, targets, fx!(1), cloud), Ok(vec![]));
            assert_eq!(hash(&landing), hash(&plain));
        }
    }
}

#[test]
fn an_error_leaves_the_state_as_it_was() {
    let (mut system, effect) = system::<2>(60, RAIN.rate(fx!(500)));
    let (gone, cloud) =
        (system.play(effect, (0, 0)).unwrap(), system.play(effect, (0, 0)).unwrap());
    system.remove(gone);
    let floor = [Shape::floor(fx!(500))];
    // At first only this tick's births are too fast; later the living are too.
    for _ in 0..2 {
        let mut twin = system.clone();
        assert!(matches!(
            land(&mut system, &floor, Fx::ZERO, cloud),
            Err(Error::OutOfRange { name: "max_travel", .. })
        ));
        assert_eq!(land(&mut system, &floor, fx!(1), gone), Err(Error::Unknown(Item::Emitter)));
        assert_eq!(land(&mut system, &floor, fx!(0.1), cloud), Err(Error::PathTooLong));
        [&mut system, &mut twin].into_iter().for_each(|system| steps(system, 3u8));
        assert_eq!(hash(&system), hash(&twin));
        system.stop(cloud);
    }
}
