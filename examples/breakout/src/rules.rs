//! The game itself. It knows nothing of the console or of particles, so it is tested on a PC.
//!
//! Lengths are pixels and times are frames.

use psx_particles::{Angle, Face, Fx, LcgRng, Vector, fx};

pub const LEFT: i16 = 16;
pub const RIGHT: i16 = 304;
pub const TOP: i16 = 28;
pub const BOTTOM: i16 = 240;
pub const PADDLE_TOP: i16 = 216;
pub const PADDLE_HALF: i16 = 22;
pub const PADDLE_SPEED: i16 = 5;
const BALL_RADIUS: i16 = 3;

const COLUMNS: usize = 12;
const ROWS: usize = 7;
/// A brick and the gap around it.
const CELL: (i16, i16) = (24, 12);
const WALL_TOP: i16 = 52;

/// A digit is a color, `#` is steel and `*` is a bomb.
#[rustfmt::skip]
const LEVELS: [[&[u8; COLUMNS]; ROWS]; 3] = [
    [b"00#000000#00",
     b"1111*11*1111",
     b"2*22222222*2",
     b"333333333333",
     b"444*4444*444",
     b"55555##55555",
     b"            "],
    [b"     **     ",
     b"    0000    ",
     b"   111111   ",
     b"  22*22*22  ",
     b" 3333333333 ",
     b"4*44444444*4",
     b"## ##  ## ##"],
    [b" 55  33  11 ",
     b"5*553**311*1",
     b" 55  33  11 ",
     b"#  ##  ##  #",
     b" 00  22  44 ",
     b"0*002**244*4",
     b" 00  22  44 "],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Brick {
    /// One of six colors.
    Plain(u8),
    /// It cracks at the first hit.
    Steel,
    Cracked,
    /// It hits its eight neighbours.
    Bomb,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The ball waits on the paddle.
    Serving,
    Playing,
    Cleared,
    Over,
}

/// What a frame had that is worth showing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The ball came off a wall or the paddle, in the direction `away`.
    Bounced {
        ball: Vector,
        away: Vector,
    },
    Chipped {
        center: (i16, i16),
        face: Face,
    },
    Broke {
        center: (i16, i16),
        brick: Brick,
    },
    Lost {
        x: i16,
    },
    Cleared,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Input {
    /// Pixels to the right. The paddle goes no faster than it can.
    pub steer: i16,
    pub serve: bool,
}

#[derive(Debug)]
pub struct Game {
    pub phase: Phase,
    pub score: u32,
    pub lives: u8,
    /// From 1.
    pub level: u16,
    /// The x of its middle.
    pub paddle: i16,
    pub ball: Vector,
    velocity: Vector,
    bricks: [[Option<Brick>; COLUMNS]; ROWS],
    /// For each row, a bit for each cell that a bomb has yet to hit.
    doomed: [u16; ROWS],
    /// Frames since the phase began.
    age: u16,
    /// The autopilot's error. It grows with each shot that breaks nothing, or the ball could settle
    /// into such a path.
    wobble: i16,
    dry_shots: i16,
    rng: LcgRng,
}

impl Game {
    pub fn new() -> Self {
        let paddle = (LEFT + RIGHT) / 2;
        Self {
            phase: Phase::Serving,
            score: 0,
            lives: 3,
            level: 1,
            paddle,
            ball: resting_on(paddle),
            velocity: Vector::ZERO,
            bricks: wall(1),
            doomed: [0; ROWS],
            age: 0,
            wobble: 0,
            dry_shots: 0,
            rng: LcgRng::new(1),
        }
    }

    /// Each brick's center and kind.
    pub fn bricks(&self) -> impl Iterator<Item = ((i16, i16), Brick)> {
        self.bricks.iter().enumerate().flat_map(|(row, bricks)| {
            let bricks = bricks.iter().enumerate();
            bricks.filter_map(move |(column, brick)| Some((center(column, row), (*brick)?)))
        })
    }

    /// Whether "game over" has been up for long enough.
    pub fn has_ended(&self) -> bool {
        self.phase == Phase::Over && self.age >= 180
    }

    /// What a steady player would do: send the ball at the lowest bomb, or else the lowest brick.
    pub fn autopilot(&self) -> Input {
        let ball = pixel(self.ball).0;
        let goal = match self.bricks().max_by_key(|&(_, brick)| brick == Brick::Bomb) {
            Some(((x, y), _)) if self.phase == Phase::Playing => {
                let offset = 20 * (x - ball) / (PADDLE_TOP - y) + self.wobble;
                ball - offset.clamp(4 - PADDLE_HALF, PADDLE_HALF - 4)
            }
            _ => (LEFT + RIGHT) / 2,
        };
        Input { steer: goal - self.paddle, serve: self.age >= 30 }
    }

    pub fn step(&mut self, input: Input, report: &mut impl FnMut(Event)) {
        self.age = self.age.saturating_add(1);
        self.paddle = (self.paddle + input.steer.clamp(-PADDLE_SPEED, PADDLE_SPEED))
            .clamp(LEFT + PADDLE_HALF, RIGHT - PADDLE_HALF);
        self.spread_blast(report);
        match self.phase {
            Phase::Serving => {
                self.ball = resting_on(self.paddle);
                if input.serve || self.age >= 120 {
                    self.launch(PADDLE_HALF / 2);
                    self.enter(Phase::Playing);
                }
            }
            Phase::Playing => self.fly(report),
            Phase::Cleared if self.age >= 170 => {
                self.level = self.level.saturating_add(1);
                self.bricks = wall(self.level);
                self.enter(Phase::Serving);
            }
            Phase::Cleared | Phase::Over => {}
        }
    }

    /// A blast takes one cell a frame. That ripples, and keeps a chain of bombs from making all its
    /// particles in one frame, which would be late.
    fn spread_blast(&mut self, report: &mut impl FnMut(Event)) {
        if let Some(row) = self.doomed.iter().rposition(|&cells| cells != 0) {
            let column = self.doomed[row].trailing_zeros() as usize;
            self.doomed[row] &= !(1 << column);
            self.hit(column, row, Face::Front, report);
        }
    }

    fn enter(&mut self, phase: Phase) {
        (self.phase, self.age) = (phase, 0);
        if phase == Phase::Serving {
            self.ball = resting_on(self.paddle);
        }
    }

    /// Sends the ball up from `offset` along the paddle: the farther out, the flatter.
    fn launch(&mut self, offset: i16) {
        // Under a cell's height, so that the ball cannot jump a brick.
        let speed = fx!(3.5) + fx!(0.5) * i32::from(self.level.min(5));
        let (sin, cos) = Angle::degrees(i32::from(offset) * 5 / 2).sin_cos();
        self.velocity = Vector::new(speed * sin / 4096, -speed * cos / 4096, Fx::ZERO);
        self.wobble = self.rng.signed(self.dry_shots * 8);
        self.dry_shots = (self.dry_shots + 1).min(3);
    }

    /// The ball moves along one axis at a time, which tells which face it meets.
    fn fly(&mut self, report: &mut impl FnMut(Event)) {
        let (side, reach) = if self.velocity.x > 0 {
            (Face::Left, BALL_RADIUS)
        } else {
            (Face::Right, -BALL_RADIUS)
        };
        let (x, y) = pixel(Vector { x: self.ball.x + self.velocity.x, ..self.ball });
        if self.strike((x + reach, y), side, report) {
            self.velocity.x = -self.velocity.x;
        } else {
            self.ball.x += self.velocity.x;
        }

        let falling = self.velocity.y > 0;
        let (side, reach) =
            if falling { (Face::Top, BALL_RADIUS) } else { (Face::Bottom, -BALL_RADIUS) };
        let (x, y) = pixel(Vector { y: self.ball.y + self.velocity.y, ..self.ball });
        let on_paddle = (PADDLE_TOP..PADDLE_TOP + 10).contains(&(y + reach))
            && (x - self.paddle).abs() <= PADDLE_HALF + BALL_RADIUS;
        if falling && on_paddle {
            self.launch(x - self.paddle);
            report(Event::Bounced { ball: self.ball, away: self.velocity });
        } else if self.strike((x, y + reach), side, report) {
            self.velocity.y = -self.velocity.y;
        } else {
            self.ball.y += self.velocity.y;
        }

        if self.bricks().next().is_none() {
            self.enter(Phase::Cleared);
            report(Event::Cleared);
        } else if y >= BOTTOM {
            self.lives -= 1;
            self.enter(if self.lives == 0 { Phase::Over } else { Phase::Serving });
            report(Event::Lost { x });
        }
    }

    /// Hits whatever is at the point, and returns whether there was anything.
    fn strike(&mut self, (x, y): (i16, i16), face: Face, report: &mut impl FnMut(Event)) -> bool {
        if !(LEFT..RIGHT).contains(&x) || y < TOP {
            report(Event::Bounced { ball: self.ball, away: -self.velocity });
            return true;
        }
        let (column, row) = ((x - LEFT) / CELL.0, (y - WALL_TOP) / CELL.1);
        y >= WALL_TOP && self.hit(column as usize, row as usize, face, report)
    }

    fn hit(
        &mut self,
        column: usize,
        row: usize,
        face: Face,
        report: &mut impl FnMut(Event),
    ) -> bool {
        let Some(cell) = self.bricks.get_mut(row).and_then(|row| row.get_mut(column)) else {
            return false;
        };
        let Some(brick) = cell.take() else { return false };
        let center = center(column, row);
        if brick == Brick::Steel {
            *cell = Some(Brick::Cracked);
            report(Event::Chipped { center, face });
            return true;
        }
        self.dry_shots = 0;
        // Higher rows are harder to reach.
        self.score = self.score.saturating_add(10 * (ROWS - row) as u32);
        report(Event::Broke { center, brick });
        if brick == Brick::Bomb {
            for row in row.saturating_sub(1)..=row + 1 {
                for column in column.saturating_sub(1)..=column + 1 {
                    if let Some(doomed) = self.doomed.get_mut(row) {
                        *doomed |= 1 << column;
                    }
                }
            }
        }
        true
    }
}

pub fn pixel(point: Vector) -> (i16, i16) {
    (point.x.to_num(), point.y.to_num())
}

fn resting_on(paddle: i16) -> Vector {
    (paddle, PADDLE_TOP - BALL_RADIUS).into()
}

fn center(column: usize, row: usize) -> (i16, i16) {
    (LEFT + CELL.0 * column as i16 + CELL.0 / 2, WALL_TOP + CELL.1 * row as i16 + CELL.1 / 2)
}

fn wall(level: u16) -> [[Option<Brick>; COLUMNS]; ROWS] {
    LEVELS[usize::from(level - 1) % LEVELS.len()].map(|row| {
        row.map(|mark| match mark {
            b'0'..=b'5' => Some(Brick::Plain(mark - b'0')),
            b'#' => Some(Brick::Steel),
            b'*' => Some(Brick::Bomb),
            _ => None,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use psx_particles::vector;

    /// A game whose ball is about to meet this cell from below.
    fn under(column: usize, row: usize) -> Game {
        let (x, y) = center(column, row);
        let (ball, velocity) = ((x, y + CELL.1 / 2 + BALL_RADIUS).into(), vector!(0, -4));
        Game { phase: Phase::Playing, ball, velocity, ..Game::new() }
    }

    fn step(game: &mut Game, input: Input) -> Vec<Event> {
        let mut events = Vec::new();
        game.step(input, &mut |event| events.push(event));
        events
    }

    #[test]
    fn a_brick_breaks_scores_and_turns_the_ball_back() {
        let mut game = under(0, 5);
        let events = step(&mut game, Input::default());
        assert_eq!(events, [Event::Broke { center: center(0, 5), brick: Brick::Plain(5) }]);
        assert_eq!((game.score, game.velocity), (20, vector!(0, 4)));
    }

    #[test]
    fn steel_takes_two_hits() {
        let (mut game, center) = (under(5, 5), center(5, 5));
        let first = step(&mut game, Input::default());
        assert_eq!(first, [Event::Chipped { center, face: Face::Bottom }]);
        game.velocity = -game.velocity;
        let second = step(&mut game, Input::default());
        assert_eq!(second, [Event::Broke { center, brick: Brick::Cracked }]);
    }

    #[test]
    fn a_bomb_takes_its_neighbours() {
        let mut game = under(3, 4);
        let before = game.bricks().count();
        step(&mut game, Input::default());
        // Take the ball away, so that only the blast breaks anything.
        game.enter(Phase::Serving);
        for _ in 0..20 {
            step(&mut game, Input::default());
        }
        assert_eq!(before - game.bricks().count(), 9);
    }

    #[test]
    fn three_lost_balls_end_the_game() {
        let mut game = Game::new();
        let hide = Input { steer: -PADDLE_SPEED, serve: false };
        let events = (0..5000).flat_map(|_| step(&mut game, hide));
        assert_eq!(events.filter(|event| matches!(event, Event::Lost { .. })).count(), 3);
        assert!(game.has_ended());
    }

    #[test]
    fn the_autopilot_clears_every_level_and_the_ball_stays_in_the_field() {
        let mut game = Game::new();
        for _ in 0..40_000 {
            let input = game.autopilot();
            step(&mut game, input);
            let (x, y) = pixel(game.ball);
            assert!((LEFT..RIGHT).contains(&x) && y >= TOP, "{game:?}");
        }
        assert!(usize::from(game.level) > LEVELS.len(), "{game:?}");
    }
}
