//! Ordering instructions so that loads, multiplies and the GTE overlap with other work.
//!
//! Each stretch between labels is searched by annealing: move one instruction, with any that are in its
//! way, and keep the move unless it costs much more. The search is the same on every machine.

use super::{
    allocate::{CALLER_SAVED, POOL},
    code::{Access, Instruction, Kind, Register, Registers, liveness, position},
    timing::{Clock, Timed},
};

/// Moves that are tried for each instruction of a loop, and of anything else.
const EFFORT: [usize; 2] = [1200, 200];
/// The most instructions that one move passes.
const REACH: usize = 12;

/// All that an instruction touches, with whatever it may branch to.
#[derive(Default)]
struct Touches {
    reads: Registers,
    writes: Registers,
    /// Each with its base register, and whether it is a store.
    memory: Vec<(Access, Register, bool)>,
    /// A bit for each value in the GTE that it reads, and for each that it writes.
    stashed: [u128; 2],
    product: bool,
    gte: bool,
    /// Whether it changes something that outlasts the round, and whether it may end the round.
    lasts: bool,
    exits: bool,
    /// How many registers its detour needs for itself.
    extra: usize,
}

impl Touches {
    fn of(code: &[Instruction], live: &[Registers], index: usize) -> Self {
        let mut touches = Self::default();
        touches.add(code, live, index);
        if let Kind::Detour(..) = code[index].kind {
            // What the detour makes for itself is of no concern outside it.
            let mut shared = live[index];
            shared.merge(&live[index + 1]);
            touches.extra = touches.extra.saturating_sub(shared.count());
            let own = touches.reads.list().into_iter().filter(|&it| !shared.has(it));
            own.for_each(|register| touches.reads.remove(register));
        }
        touches
    }

    fn add(&mut self, code: &[Instruction], live: &[Registers], index: usize) {
        let instruction = &code[index];
        instruction.reads.iter().for_each(|&register| self.reads.insert(register));
        instruction.writes.inspect(|&register| self.writes.insert(register));
        match instruction.kind {
            Kind::Load(access) => self.memory.push((access, instruction.reads[0], false)),
            Kind::Store(access) => {
                self.memory.push((access, instruction.reads[0], true));
                self.lasts = true;
            }
            Kind::Multiply(_) | Kind::ReadProduct => self.product = true,
            Kind::GteWrite | Kind::GteRead | Kind::GteCommand(_) => self.gte = true,
            Kind::GteSetting => (self.gte, self.lasts) = (true, true),
            Kind::Unstash(place) => self.stashed[0] |= 1 << place,
            Kind::Stash(place) => {
                (self.stashed[1], self.lasts) = (self.stashed[1] | 1 << place, true)
            }
            Kind::Exit(target) => {
                self.reads.merge(&live[position(code, target)]);
                self.exits = true;
            }
            Kind::Detour(start, _) => {
                for inner in (0..code.len()).filter(|&inner| code[inner].trace == start) {
                    self.add(code, live, inner);
                    self.extra = self.extra.max(live[inner].count());
                }
            }
            _ => {}
        }
    }

    /// Whether `later` must stay after this.
    fn precedes(&self, later: &Self) -> bool {
        let overlap = |&(a, a_base, a_stores): &(Access, Register, bool)| {
            later.memory.iter().any(|&(b, b_base, b_stores)| {
                let may_meet = a.whole == b.whole && (a_base != b_base || a.offset == b.offset);
                may_meet && (a_stores || b_stores)
            })
        };
        // A load after an exit may have no valid address before it.
        (self.exits && (later.exits || !later.memory.is_empty() || later.lasts))
            || (self.lasts && later.exits)
            || (self.product && later.product)
            || (self.gte && later.gte)
            || self.stashed[1] & (later.stashed[0] | later.stashed[1]) != 0
            || self.stashed[0] & later.stashed[1] != 0
            || self.writes.meets(&later.reads)
            || self.writes.meets(&later.writes)
            || later.writes.meets(&self.reads)
            || self.memory.iter().any(overlap)
    }
}

/// What the search knows of one instruction.
struct Node {
    timed: Timed,
    is_branch: bool,
    /// For each other node, whether it must come after this one, and whether this can fill its delay slot.
    precedes: Vec<bool>,
    fills: Vec<bool>,
    /// The values that it reads and that die in this stretch, by number, and whether it makes a new one.
    uses: Vec<usize>,
    makes: bool,
    extra: usize,
}

struct Stretch {
    nodes: Vec<Node>,
    /// How many nodes read each value that dies here, and how many values are alive at the start.
    readers: Vec<u8>,
    alive: usize,
    is_loop: bool,
    /// How many of the last nodes stay where they are.
    pinned: usize,
    registers: usize,
}

impl Stretch {
    fn new(code: &[Instruction], live: &[Registers], range: std::ops::Range<usize>) -> Self {
        let touches: Vec<_> = range.clone().map(|index| Touches::of(code, live, index)).collect();
        let last = &code[range.end - 1];
        let pinned = usize::from(matches!(last.kind, Kind::Again(_) | Kind::Jump(_)));
        let (mut seen, kept) = (live[range.start], live[range.end - pinned]);
        let (mut dying, mut readers) = (Vec::new(), Vec::new());
        let mut nodes = Vec::new();
        for (own, instruction) in touches.iter().zip(&code[range.clone()]) {
            let mut number = |register: Register| {
                let number = dying.iter().position(|&it| it == register).unwrap_or_else(|| {
                    dying.push(register);
                    readers.push(0);
                    dying.len() - 1
                });
                readers[number] += 1;
                number
            };
            let read = own.reads.list().into_iter().filter(|&register| !kept.has(register));
            let makes = instruction.writes.filter(|&register| !seen.has(register));
            makes.inspect(|&register| seen.insert(register));
            nodes.push(Node {
                timed: Timed::of(instruction),
                is_branch: instruction.target().is_some(),
                precedes: touches.iter().map(|other| own.precedes(other)).collect(),
                fills: code[range.clone()].iter().map(|it| instruction.can_fill(it)).collect(),
                uses: read.map(&mut number).collect(),
                makes: makes.is_some(),
                extra: own.extra,
            });
        }
        let is_loop =
            matches!(last.kind, Kind::Again(top) if position(code, top) + 1 == range.start);
        let alive = live[range.start].count();
        Self { nodes, readers, alive, is_loop, pinned, registers: POOL.len() }
    }

    fn time(&self, order: &[usize], clock: &mut Clock) {
        let mut index = 0;
        while index < order.len() {
            let node = &self.nodes[order[index]];
            index += 1;
            if index < order.len() && self.nodes[order[index]].is_branch && node.fills[order[index]]
            {
                clock.run(&self.nodes[order[index]].timed);
                index += 1;
            }
            clock.run(&node.timed);
            if node.is_branch {
                clock.run(&Timed::NOP);
            }
        }
    }

    /// The most registers that are in use at once.
    fn pressure(&self, order: &[usize]) -> usize {
        let (mut readers, mut alive, mut most) = (self.readers.clone(), self.alive, 0);
        let mut index = 0;
        while index < order.len() {
            let node = &self.nodes[order[index]];
            if alive + node.extra > most {
                most = alive + node.extra;
            }
            let mut used = 0;
            while used < node.uses.len() {
                readers[node.uses[used]] -= 1;
                alive -= (readers[node.uses[used]] == 0) as usize;
                used += 1;
            }
            alive += node.makes as usize;
            index += 1;
        }
        most.max(alive)
    }

    /// In eighths of a cycle. Each instruction counts a little more, for its place in the cache and for
    /// emulators that hide nothing; and so does each register that the kernel would have to save.
    fn cost(&self, order: &[usize]) -> u32 {
        let mut clock = Clock::START;
        if self.is_loop {
            self.time(&order[order.len().saturating_sub(16)..], &mut clock);
        }
        let before = 8 * clock.cycles + 2 * clock.issued + 6 * clock.stalled;
        self.time(order, &mut clock);
        let pressure = self.pressure(order);
        let saving = pressure.saturating_sub(CALLER_SAVED) * if self.is_loop { 4 } else { 24 };
        let shortage = 400 * pressure.saturating_sub(self.registers);
        8 * clock.cycles + 2 * clock.issued + 6 * clock.stalled - before
            + (saving + shortage) as u32
    }

    /// Moves the node at `from` past up to `distance` others. Those that it may not pass go along with it.
    fn shift(&self, order: &mut [usize], from: usize, distance: usize, is_forward: bool) {
        let (mut first, mut last) = (from, from);
        // Dependencies hold between nodes in the order of the source.
        let bound = |a: usize, b: usize| a < b && self.nodes[a].precedes[b];
        for _ in 0..distance {
            if is_forward && last + 1 < order.len() {
                last += 1;
                if !order[first..last].iter().any(|&node| bound(node, order[last])) {
                    order[first..=last].rotate_right(1);
                    first += 1;
                }
            } else if !is_forward && first > 0 {
                first -= 1;
                if !order[first + 1..=last].iter().any(|&node| bound(order[first], node)) {
                    order[first..=last].rotate_left(1);
                    last -= 1;
                }
            }
        }
    }

    fn search(&self, mut seed: u32) -> Vec<usize> {
        let mut random = |bound: usize| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            ((seed >> 16) as usize * bound) >> 16
        };
        let movable = self.nodes.len() - self.pinned;
        let mut order: Vec<_> = (0..self.nodes.len()).collect();
        let mut cost = self.cost(&order);
        let (mut best, mut trial) = ((cost, order.clone()), Vec::new());
        let moves = movable * EFFORT[usize::from(!self.is_loop)];
        for left in (0..moves).rev() {
            let (from, distance) = (random(movable), 1 + random(REACH));
            trial.clone_from(&order);
            self.shift(&mut trial[..movable], from, distance, random(2) == 0);
            if trial == order {
                continue;
            }
            let new = self.cost(&trial);
            let warmth = random(1 + 24 * left / moves);
            let tolerance = random(1 + warmth) as u32;
            if new > cost + tolerance {
                continue;
            }
            cost = new;
            std::mem::swap(&mut order, &mut trial);
            if cost < best.0 {
                best = (cost, order.clone());
            }
        }
        best.1
    }
}

/// `code` in a better order, which tries to leave `spare` registers unused.
pub fn schedule(code: &[Instruction], spare: usize) -> Vec<Instruction> {
    let mut code = code.to_vec();
    // A stretch may use registers that its detours need, so each sees what the ones before have done.
    let mut start = 0;
    while start < code.len() {
        let ends = |it: &Instruction| matches!(it.kind, Kind::Again(_) | Kind::Jump(_));
        let length = code[start..].iter().position(|it| ends(it) || it.is_label());
        let end = length.map_or(code.len(), |it| start + it + usize::from(ends(&code[start + it])));
        if end > start + 1 {
            let stretch = Stretch::new(&code, &liveness(&code), start..end);
            let order = Stretch { registers: POOL.len() - spare, ..stretch }.search(spare as u32);
            let ordered: Vec<_> = order.iter().map(|&index| code[start + index].clone()).collect();
            code.splice(start..end, ordered);
        }
        start = end.max(start + 1);
    }
    code
}
