//! In 2D, packets are drawn in the order that they are made. So those for one slot are a single chain, with a
//! node wherever the draw mode changes.

use crate::{
    compile::Mode,
    gpu::{Link, Target},
    kernel::data::Canvas,
};

/// The chain that is being written. It starts at the canvas's `run_start`.
#[derive(Clone, Copy)]
pub struct Chain {
    pub entry: usize,
    /// That in force at its end.
    pub mode: Mode,
}

/// For some entries, the word of the last node that this draw has linked there. It saves walking to that.
pub type Tails = heapless::Vec<[usize; 2], 8>;

impl Chain {
    /// Makes `mode` the one in force, unless there is no room to.
    #[inline(always)]
    pub fn set_mode(&mut self, mode: Mode, canvas: &mut Canvas, target: &mut Target<'_>) -> bool {
        if mode.is_command() && mode != self.mode {
            if canvas.out + 8 > canvas.end {
                return false;
            }
            add_command(mode.0, canvas, target);
        }
        if mode != Mode::ANY {
            self.mode = mode;
        }
        true
    }

    /// Puts the game's mode back, in the room that was kept for that, and links the chain into its slot, after any that
    /// this draw has put there.
    #[inline(never)]
    pub fn close(&mut self, canvas: &mut Canvas, target: &mut Target<'_>, tails: &mut Tails) {
        if canvas.out != canvas.run_start {
            if canvas.restore != 0 && self.mode != Mode::ANY && self.mode.0 != canvas.restore {
                add_command(canvas.restore, canvas, target);
            }
            let [first, last] =
                [canvas.run_start, canvas.last_node].map(|it| target.word_of(Link::of_header(it)));
            let known = tails.iter().position(|&[entry, _]| entry == self.entry);
            let mut after = known.map(|index| tails.swap_remove(index)[1]);
            while let next = target.next(self.entry, after)
                && (target.used..first).contains(&next)
            {
                after = Some(next);
            }
            match after {
                Some(after) => target.splice_after(after, first, last),
                None => target.splice(self.entry, first, last),
            }
            _ = tails.push([self.entry, last]);
        }
        (self.mode, canvas.run_start) = (Mode::ANY, canvas.out);
    }
}

fn add_command(command: u32, canvas: &mut Canvas, target: &mut Target<'_>) {
    let start = target.word_of(Link::of_header(canvas.out));
    (canvas.last_node, canvas.out) = (canvas.out, canvas.out + 8);
    if let Some(node) = target.words.get_mut(start..).and_then(<[u32]>::first_chunk_mut) {
        *node = [Link::of_header(canvas.out).header(1), command];
    }
}
