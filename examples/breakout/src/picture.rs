//! Draws a frame. High slots are drawn first, and so is the last thing added to a slot.

use crate::{
    effects::Effects,
    rules::{self, BOTTOM, Game, LEFT, PADDLE_HALF, PADDLE_TOP, Phase, RIGHT, TOP},
};
use core::fmt::{Arguments, Write};
use pfx_runtime::{WIDTH, text};
use psx_particles::{Color, OtFrame, PrimitiveArena, View, gpu::command};

pub const SLOTS: usize = 6;
const TEXT: usize = 0;
const BALL: usize = 1;
const PARTICLES: usize = 2;
const SOLIDS: usize = 3;
const SHADOWS: usize = 4;
const BACKDROP: usize = 5;

const SHADOW: Color = Color::hex(0x060410);

pub struct Picture<'p, 'f> {
    pub frame: &'p mut OtFrame<'f, SLOTS>,
    pub words: &'p mut PrimitiveArena<'f, u32>,
    pub shake: (i16, i16),
}

impl Picture<'_, '_> {
    /// The particles go last, so that they are what is left out if packet memory runs short.
    pub fn draw(&mut self, game: &Game, effects: &Effects, demo: bool) {
        self.field();
        self.bricks(game, effects);
        self.paddle(game.paddle);
        if matches!(game.phase, Phase::Serving | Phase::Playing) {
            self.ball(rules::pixel(game.ball));
        }
        self.captions(game, demo);
        effects.system.draw(
            &View::flat((0, 0), PARTICLES).shake(self.shake),
            self.frame,
            self.words,
        );
    }

    fn field(&mut self) {
        let (rail, height) = ([0x70A0FF, 0x502890], BOTTOM - TOP + 12);
        self.panel(SOLIDS, (LEFT - 4, TOP - 4), (4, height), rail);
        self.panel(SOLIDS, (RIGHT, TOP - 4), (4, height), rail);
        self.panel(SOLIDS, (LEFT, TOP - 4), (RIGHT - LEFT, 4), [rail[0]; 2]);
        for x in (LEFT + 24..RIGHT).step_by(24) {
            self.panel(BACKDROP, (x, TOP), (1, height), [0x101030, 0x382060]);
        }
        self.panel(BACKDROP, (LEFT, TOP), (RIGHT - LEFT, height), [0x080820, 0x201040]);
    }

    fn bricks(&mut self, game: &Game, effects: &Effects) {
        for ((x, y), brick) in game.bricks() {
            let sprite = effects.block(brick).sprite;
            let (width, height) = (i16::from(sprite.size.0), i16::from(sprite.size.1));
            let (left, top) = (x - width / 2, y - height / 2);
            let corners = self.corners((left, top), (width, height));
            let quad = command::textured_quad(corners, effects.texture, sprite, Color::NEUTRAL);
            self.frame.add_words(SOLIDS, self.words, quad);
            self.rect(SHADOWS, (left + 3, top + 4), (width, height), SHADOW);
        }
    }

    fn paddle(&mut self, middle: i16) {
        let (left, width) = (middle - PADDLE_HALF, 2 * PADDLE_HALF);
        self.panel(SOLIDS, (left + 6, PADDLE_TOP), (width - 12, 7), [0xFFFFFF, 0x506890]);
        self.panel(SOLIDS, (left + 1, PADDLE_TOP), (width - 2, 7), [0x80F0FF, 0x0860C0]);
        self.panel(SOLIDS, (left, PADDLE_TOP + 1), (width, 5), [0x80F0FF, 0x0860C0]);
        self.rect(SHADOWS, (left + 3, PADDLE_TOP + 4), (width, 7), SHADOW);
    }

    fn ball(&mut self, (x, y): (i16, i16)) {
        self.rect(BALL, (x - 3, y - 2), (6, 4), Color::WHITE);
        self.rect(BALL, (x - 2, y - 3), (4, 6), Color::WHITE);
    }

    fn captions(&mut self, game: &Game, demo: bool) {
        let Game { score, level, lives, .. } = game;
        self.line(
            12,
            format_args!("Score {score:06}        Level {level:<2}          Lives {lives}"),
        );
        match game.phase {
            Phase::Serving if !demo => self.line(160, format_args!("Cross to serve")),
            Phase::Cleared => self.line(160, format_args!("Level {level} cleared")),
            Phase::Over => self.line(160, format_args!("Game over")),
            Phase::Serving | Phase::Playing => {}
        }
        if demo {
            self.line(184, format_args!("Press any button"));
        }
    }

    /// Centered, and not shaken, so that it stays readable.
    fn line(&mut self, y: i16, words: Arguments<'_>) {
        let mut line = text::Line::<48>::new();
        // What is too long is cut off.
        let _ = line.write_fmt(words);
        let x = (WIDTH - text::ADVANCE * line.len() as i16) / 2;
        text::draw(self.frame, self.words, TEXT, (x, y), &line);
    }

    fn rect(&mut self, slot: usize, corner: (i16, i16), size: (i16, i16), color: Color) {
        let [corner, ..] = self.corners(corner, size);
        let rect = command::rect(corner, (size.0 as u16, size.1 as u16), color);
        self.frame.add_words(slot, self.words, rect);
    }

    /// A rectangle that shades from its top color to its bottom one.
    fn panel(&mut self, slot: usize, corner: (i16, i16), size: (i16, i16), colors: [u32; 2]) {
        let [top, bottom] = colors.map(Color::hex);
        let quad = command::shaded_quad(self.corners(corner, size), [top, top, bottom, bottom]);
        self.frame.add_words(slot, self.words, quad);
    }

    fn corners(&self, (x, y): (i16, i16), (width, height): (i16, i16)) -> [(i16, i16); 4] {
        let (x, y) = (x + self.shake.0, y + self.shake.1);
        [(x, y), (x + width, y), (x, y + height), (x + width, y + height)]
    }
}
