//! The stamps' different ways through a draw, against each other.

use super::*;

fn sorted(mut all: Vec<Primitive>) -> Vec<Primitive> {
    all.sort();
    all
}

#[test]
fn a_smaller_viewport_shows_just_the_dots_that_are_in_it() {
    // The first is drawn in pairs of groups.
    for effect in [DOTS, DOTS.rate(fx!(90))] {
        let it = baked(&effect.blend(Blend::Add));
        let all = drawn(&it, fx!(3), &solid());
        for width in [0, 40, 130, 150, 160, 200] {
            let view = solid().viewport((0, 0), (width, 240)).center((160, 120));
            let inside = all.iter().filter(|dot| dot.pixel(1).0 < i32::from(width)).cloned();
            let (ours, expected) = (drawn(&it, fx!(3), &view), Vec::from_iter(inside));
            // A viewport may change how fine the GTE's units are.
            assert!(ours.len().abs_diff(expected.len()) <= expected.len() / 100 + 1, "{width}");
            assert!(ours.iter().all(|dot| dot.pixel(1).0 < i32::from(width) && dot.mode != 0));
        }
    }
}

#[test]
fn a_light_or_a_distant_fade_changes_nothing_else() {
    let white = |_| Color::WHITE;
    let camera = Camera::look_at(vector!(90, -120, -300), Vector::ZERO).far(fx!(900));
    let (glow, quad) = (presets::sprites::GLOW, Look::Quad(presets::sprites::PUFF));
    let framed = Look::Sprite(Sprite::new(0, 0, 8, 8).frames(Frames::OverLife(4)));
    let looks = [Look::Dot, Look::Rect, Look::Sprite(glow), framed, Look::Streak(fx!(0.1)), quad];
    let turning = DOTS.look(quad).spin(fx!(-90), fx!(90));
    for effect in looks.map(|look| DOTS.look(look)).into_iter().chain([turning]) {
        let (look, effect) =
            (effect.look, effect.color_over_life(&const { [Color::WHITE, Color::BLACK] }));
        let it = Box::new(
            Stateless::new(&effect, Material::new().texture(presets::TEXTURE).lit()).unwrap(),
        );
        let plain = sorted(drawn(&baked(&effect), fx!(3), &solid()));
        assert!(plain == sorted(drawn(&it, fx!(3), &solid().light(&white))), "{look:?}");
        let fading = View::through(camera.fade_from(fx!(800)));
        assert!(plain == sorted(drawn(&it, fx!(3), &fading)), "{look:?}");
    }
}

#[test]
fn a_bias_stops_at_the_ends_of_the_table() {
    for (bias, slot) in [(-100, 0), (100, 63)] {
        let effect = DOTS.depth_bias(bias);
        for all in [
            drawn(&baked(&effect), fx!(3), &flat()),
            drawn(&baked(&effect), fx!(3), &solid()),
            drawn(&baked(&effect), Moment::at(fx!(3)).sorted(), &solid()),
        ] {
            assert!(all.len() > 9000 && all.iter().all(|dot| dot.slot == slot));
        }
    }
}

#[test]
fn a_looping_sprite_goes_through_its_frames() {
    let sprite = Sprite::new(0, 0, 8, 8).frames(Frames::Loop { count: 3, per_second: 4 });
    let it = baked::<2>(&STILL.rate(fx!(0)).burst(1).look(Look::Sprite(sprite)));
    let frame =
        |step: i32| (drawn(&it, fx!(0.25) * step + fx!(0.1), &flat())[0].words[2] & 0xFF) / 8;
    for step in 0..6 {
        assert_eq!(frame(step + 1), (frame(step) + 1) % 3);
    }
}

#[test]
fn a_crowd_of_small_bursts_keeps_its_colors_and_its_numbers() {
    const SPARK: Effect = DOTS.lifetime(fx!(0.5), fx!(0.9)).color(Color::BLACK, Color::WHITE);
    const SUBS: &[SubEmitter] = &[SubEmitter::new(Trigger::Death, &SPARK, 10)];
    let effect = DOTS.rate(fx!(100)).look(Look::Hidden).speed(fx!(5), fx!(20)).sub_emitters(SUBS);
    let ours = drawn(&baked(&effect), fx!(4), &flat());
    assert!(ours.len().abs_diff(stepped(&effect, 240, &flat()).len()) < 40, "{}", ours.len());
    for burst in ours.chunks(20) {
        assert!(
            burst.len() < 20 || BTreeSet::from_iter(burst.iter().map(|it| it.words[0])).len() > 4
        );
    }
}

#[cfg(feature = "embedded-graphics")]
#[test]
fn a_display_gets_each_primitive_that_a_table_does() {
    use embedded_graphics::{pixelcolor::Rgb888, prelude::*};

    struct Lit(BTreeSet<super::Pixel>);

    impl OriginDimensions for Lit {
        fn size(&self) -> Size {
            Size::new(320, 240)
        }
    }

    impl DrawTarget for Lit {
        type Color = Rgb888;
        type Error = ();

        fn draw_iter<I: IntoIterator<Item = embedded_graphics::Pixel<Rgb888>>>(
            &mut self,
            pixels: I,
        ) -> Result<(), ()> {
            self.0.extend(pixels.into_iter().map(|pixel| (pixel.0.x, pixel.0.y)));
            Ok(())
        }
    }

    for look in
        [Look::Dot, Look::Rect, Look::Streak(fx!(0.1)), Look::Sprite(Sprite::new(0, 0, 3, 3))]
    {
        let (it, mut lit) = (baked(&DOTS.look(look).blend(Blend::Add)), Lit(BTreeSet::new()));
        let (all, direct) = (drawn(&it, fx!(3), &solid()), it.draw_on(fx!(3), &solid(), &mut lit));
        assert_eq!(direct.unwrap().drawn, all.len());
        let corners = BTreeSet::from_iter(all.iter().map(|primitive| primitive.pixel(1)));
        assert!(if look == Look::Dot { lit.0 == corners } else { lit.0.is_superset(&corners) });
    }
}

/// The one streak of a particle that has gone from `tail` to `head` in the last half second.
fn streak<const D: usize>(
    [head, tail]: [Vector; 2],
    view: &View<'_, impl Projection<D>>,
) -> Option<Primitive> {
    let way = head - tail;
    let speed = Fx::from_num(
        [way.x, way.y, way.z].map(|it| it.to_num::<f64>().powi(2)).iter().sum::<f64>().sqrt() * 2.0,
    );
    let effect = Effect::new("")
        .burst(1)
        .cone(way, Fx::ZERO)
        .speed(speed, speed)
        .look(Look::Streak(fx!(0.5)))
        .blend(Blend::Add);
    let line = drawn(&baked::<D>(&effect), Moment::at(fx!(0.5)).position(tail), view).pop()?;
    let [a, b] = [1, 3].map(|word| line.pixel(word));
    assert!((a.0 - b.0).abs() < 1024 && (a.1 - b.1).abs() < 512, "the GPU skips {a:?} to {b:?}");
    Some(line)
}

#[test]
fn a_streak_longer_than_the_gpu_draws_still_crosses_the_screen() {
    let view = View::flat((0, 0), 1);
    for (head, tail) in [(600i16, 60i16), (200, -400), (700, -300), (1100, 100)] {
        let line = streak::<2>([(100, head).into(), (100, tail).into()], &view).unwrap();
        let [a, b] = [1, 3].map(|word| line.pixel(word));
        assert!(
            a.1 >= i32::from(head.min(241)) - 2 && b.1 <= i32::from(tail.max(-1)) + 2,
            "{a:?} {b:?}"
        );
        assert!((a.0 - 100).abs() <= 3 && (b.0 - 100).abs() <= 3, "{a:?} {b:?}");
        for (word, end) in [(0, a), (2, b)] {
            let shade = 255 * (end.1 - i32::from(tail)) / i32::from(head - tail);
            assert!((shade - i32::from(line.words[word] as u8)).abs() <= 4, "{:x?}", line.words);
        }
    }
    assert!(streak::<2>([vector!(100, 900), vector!(100, 300)], &view).is_none());
    assert!(streak::<2>([vector!(100, -500), vector!(-500, 100)], &view).is_none());
}

#[test]
fn a_streak_through_a_limit_of_depth_shows_the_part_within() {
    let view = View::through(Camera::look_at(Vector::ZERO, vector!(0, 0, 1)).far(fx!(1000)));
    let (front, behind, beyond) =
        (vector!(20, 10, 400), vector!(20, 10, -100), vector!(20, 10, 1400));
    for (ends, words) in [([front, behind], [1, 3]), ([behind, front], [3, 1])] {
        let line = streak::<3>(ends, &view).unwrap();
        let [far, near] = words.map(|word| line.pixel(word));
        assert!((far.0 - 172).abs() <= 2 && (far.1 - 126).abs() <= 2, "{far:?}");
        assert!(near.0 >= 195 && (near.0 - 160 - 2 * (near.1 - 120)).abs() <= 12, "{near:?}");
    }
    assert_eq!(streak::<3>([beyond, front], &view).unwrap().pixel(1).0, 165);
    assert!(streak::<3>([behind, vector!(20, 10, -300)], &view).is_none());
}
