//! The fight itself, which knows nothing of particles. The boss is at the origin, and always faces the hero.

use psx_particles::{Angle, Camera, Fx, Rotation, Vector, fx, vector};

/// The boss goes through his attacks in so many ticks.
const ROUND: u32 = 220;
const SWING: u32 = 8;
/// The farthest from the boss that a sword still hits.
const REACH: i16 = 118;
pub const HEALTH: u32 = 12;
pub const CRATE: Vector = vector!(105, -16, -35);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Night,
    Day,
}

#[derive(Clone, Copy)]
pub struct Input {
    /// Right and back, each -1, 0 or 1.
    pub walk: (i16, i16),
    pub swing: bool,
    pub pause: bool,
}

#[derive(Clone, Copy)]
pub enum Event {
    /// The sword has met the boss, with the first, second or third blow of three.
    Hit {
        at: Vector,
        normal: Vector,
        blow: u32,
    },
    Exploded(Vector),
    Stomped,
    Shattered,
    Struck {
        from: Vector,
        to: Vector,
    },
}

pub struct Fight {
    pub level: Level,
    pub is_paused: bool,
    pub health: u32,
    pub has_crate: bool,
    pub fireball: Option<Vector>,
    /// The ticks for which the hero's aura has burned.
    pub aura: Option<u32>,
    pub ticks: u32,
    /// Those too that were paused, and those since the boss fell.
    frames: u32,
    won_for: u32,
    /// Where the hero is from the boss.
    bearing: Angle,
    distance: i16,
    /// The ticks since the sword began to swing.
    swing: u32,
}

impl Fight {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            is_paused: false,
            health: HEALTH,
            has_crate: true,
            fireball: None,
            aura: None,
            ticks: 0,
            frames: 0,
            won_for: 0,
            bearing: Angle(0),
            distance: 210,
            swing: SWING + 1,
        }
    }

    pub fn is_over(&self) -> bool {
        self.won_for > 40
    }

    /// Turns z to the way that the hero looks.
    pub fn facing(&self) -> Rotation {
        Rotation::about_y(self.bearing)
    }

    /// A place that is given from the hero's feet, in his own axes.
    pub fn near_hero(&self, offset: Vector) -> Vector {
        self.facing().apply(offset - Vector::from((0, 0, self.distance)))
    }

    pub fn camera(&self) -> Camera {
        Camera::look_at(
            self.near_hero(vector!(62, -96, -150)),
            self.near_hero(vector!(12, -52, 110)),
        )
        .far(fx!(1000))
    }

    pub fn is_swinging(&self) -> bool {
        self.swing <= SWING
    }

    /// Turns z to the way that the sword points.
    pub fn sword(&self) -> Rotation {
        let way = if self.health.is_multiple_of(2) { 1 } else { -1 };
        let sweep = if self.is_swinging() { 5200 * (4 - self.swing as i32) } else { 9000 };
        Rotation::about_y(Angle(sweep as u16))
            .then(Rotation::about_z(Angle((way * -5000) as u16)))
            .then(self.facing())
    }

    /// Its hilt and its tip.
    pub fn blade(&self) -> [Vector; 2] {
        let (hand, sword) = (self.near_hero(vector!(4, -36, 6)), self.sword());
        [vector!(0, 0, 18), vector!(0, 0, 72)].map(|reach| hand + sword.apply(reach))
    }

    /// How far the boss has raised his arms.
    pub fn menace(&self) -> Fx {
        Fx::from_num(match self.ticks % ROUND {
            tick @ (0..15 | 70..85 | 105..130) => tick % 35 * 2,
            _ => 0,
        })
    }

    pub fn autopilot(&self) -> Input {
        let tick = self.ticks % ROUND;
        let wanted = if (135..ROUND).contains(&tick) { 100 } else { 200 };
        Input {
            walk: (
                i16::from(!(70..=190).contains(&tick))
                    * if (self.ticks / ROUND).is_multiple_of(2) { 1 } else { -1 },
                (wanted - self.distance).signum(),
            ),
            swing: self.distance < REACH && tick.is_multiple_of(11),
            pause: self.level == Level::Night && [290, 305].contains(&self.frames),
        }
    }

    pub fn step(&mut self, input: Input, report: &mut dyn FnMut(Event)) {
        (self.frames, self.is_paused) = (self.frames + 1, self.is_paused ^ input.pause);
        if self.is_paused {
            return;
        }
        self.move_hero(input, report);
        self.move_fireball(report);
        if self.health == 0 {
            self.won_for += 1
        } else {
            self.attack(report)
        }
        self.aura = (self.ticks % ROUND).checked_sub(140).filter(|_| self.health != 0);
        self.ticks += 1;
    }

    fn move_hero(&mut self, input: Input, report: &mut dyn FnMut(Event)) {
        self.bearing.0 = self.bearing.0.wrapping_add_signed(-110 * input.walk.0);
        self.distance = (self.distance + 5 * input.walk.1).clamp(90, 250);
        self.swing =
            if input.swing && !self.is_swinging() { 0 } else { self.swing.saturating_add(1) };
        if self.swing == SWING && self.distance < REACH && self.health != 0 {
            let (blow, facing) = ((HEALTH - self.health) % 3, self.facing());
            let side = fx!(0.6) * (blow as i32 - 1);
            let normal = facing.apply(Vector::new(side, fx!(-0.4), fx!(-1)));
            report(Event::Hit { at: vector!(0, -40) + normal * fx!(40), normal, blow });
            self.health -= 1;
            if self.health == 0 {
                report(Event::Exploded(Vector::ZERO));
            }
        }
    }

    fn move_fireball(&mut self, report: &mut dyn FnMut(Event)) {
        let Some(ball) = self.fireball else { return };
        let way = self.near_hero(vector!(20, 0, 62)) - ball;
        let is_there = way.length() < 8;
        self.fireball = (!is_there).then(|| ball + way.normalized() * fx!(6));
        if is_there {
            report(Event::Exploded(Vector { y: Fx::ZERO, ..ball }));
        }
    }

    fn attack(&mut self, report: &mut dyn FnMut(Event)) {
        let hand = |side: i16| self.facing().apply((side, -140, -30).into());
        match self.ticks % ROUND {
            15 => self.fireball = Some(hand(52)),
            85 => report(Event::Stomped),
            92 if self.has_crate => {
                self.has_crate = false;
                report(Event::Shattered);
            }
            122 => report(Event::Struck { from: hand(52), to: self.near_hero(vector!(0, -40, 0)) }),
            _ => {}
        }
    }
}
