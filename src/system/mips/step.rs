//! Moving particles. Each loop goes along a list, and stops after one that needs more than it can
//! do. Rust sees to that one, and starts the loop again. `Mover::coast` is the twin.

#![allow(unsafe_code)]

use crate::{
    Trigger,
    math::Raw,
    system::{
        collide::{Reaction, ReactionKind},
        motion::Mover,
        slots::{At, CONTACT_SHIFT, Contact, EXPIRY_SHIFT, List, NEXT_MASK, Slot},
    },
};
use core::arch::asm;

/// Where a loop is. The fields are addresses of slots, or `base` for none.
struct Cursor {
    /// One slot before the first, which is what an `At` counts from.
    base: usize,
    previous: usize,
    current: usize,
    /// The bitwise or of all biased positions, which is negative if one has left the world.
    escapes: i32,
}

impl Cursor {
    #[inline(always)]
    fn at(&self, address: usize) -> Option<At> {
        // SAFETY: the loops reach addresses only by adding a link to `base`.
        unsafe { At::from_bits((address - self.base) as u32) }
    }

    #[inline(always)]
    fn address(&self, at: Option<At>) -> usize {
        self.base + At::bits(at) as usize
    }

    #[inline(always)]
    fn new<const D: usize>(slots: &mut [Slot<D>], list: List) -> Self {
        let base = slots.as_mut_ptr().expose_provenance() - size_of::<Slot<D>>();
        Self { base, previous: base, current: base + At::bits(list.head()) as usize, escapes: 0 }
    }

    /// The particle that a loop stopped at and the one before it. The cursor moves on to the next.
    #[inline(always)]
    fn take<const D: usize>(&mut self, slots: &[Slot<D>]) -> Option<(Option<At>, At)> {
        let at = self.at(self.current)?;
        self.current = self.address(at.of(slots).next());
        Some((self.at(self.previous), at))
    }
}

/// Moves a stream that has no collider but a floor.
#[inline(always)]
pub fn coast<const D: usize, A: Copy>(mover: &mut Mover<'_, '_, '_, '_, D, A>) {
    if mover.source.stream.plan.loss == 0 {
        slide::<D, A, false>(mover)
    } else {
        slide::<D, A, true>(mover)
    }
}

/// What the expiry of a particle in its last tick reads.
#[inline(always)]
fn deadline(clock: u32) -> u32 {
    clock.wrapping_add(1) << EXPIRY_SHIFT >> EXPIRY_SHIFT
}

/// Moves the particle at `$this`, unless it expires, and leaves the next in `$next`.
#[rustfmt::skip]
macro_rules! drop_one {
    ($this:literal, $next:literal, $expired:literal, $branch:literal) => { concat!(
        "   lw    {vy}, {V}+4(", $this, ")
            lw    {y}, 12(", $this, ")
            srl   {t}, {link}, {EXPIRY}
            beq   {t}, {deadline}, ", $expired, "
            and   {t}, {link}, {next_mask}
            addu  ", $next, ", {t}, {base}
            addu  {vy}, {vy}, {gravity}
            lw    {vx}, {V}(", $this, ")
            lw    {x}, 8(", $this, ")
        .if {D} == 3
            lw    {vz}, {V}+8(", $this, ")
        .endif
            sw    {vy}, {V}+4(", $this, ")
            addu  {y}, {y}, {vy}
            sw    {y}, 12(", $this, ")
            or    {escapes}, {escapes}, {y}
        .if {D} == 3
            addu  {x}, {x}, {vx}
            lw    {y}, 16(", $this, ")
            lw    {link}, 0(", $next, ")
            sw    {x}, 8(", $this, ")
            or    {escapes}, {escapes}, {x}
            addu  {x}, {y}, {vz}
        .else
            lw    {link}, 0(", $next, ")
            addu  {x}, {x}, {vx}
        .endif
            sw    {x}, 8 * {D} - 8(", $this, ")
        ", $branch, "
            or    {escapes}, {escapes}, {x}\n"
    ) };
}

/// Gravity along y, and nothing else: the time is nearly all loads. Returns the particles that expire
/// or leave the world.
#[inline(always)]
pub fn fall<const D: usize>(
    slots: &mut [Slot<D>],
    alive: &mut List,
    gravity: i32,
    clock: u32,
) -> List {
    let deadline = deadline(clock);
    // SAFETY: it follows links from a slot of the list, and writes only positions and steps. Past the
    // end it reads, and ignores, the word one slot before the first.
    let kernel = |cursor: &mut Cursor| unsafe {
        asm!(
            ".set push", ".set noreorder", ".set noat",
            // The two registers take turns, so each holds the previous slot until it is given the next.
            "   lw    {link}, 0({p})
             2:",
                drop_one!("{p}", "{previous}", "9f", "beq {previous}, {base}, 8f"),
                drop_one!("{previous}", "{p}", "8f", "bne {p}, {base}, 2b"),
            "   b     9f
                nop
             8: move  {t}, {p}
                move  {p}, {previous}
                move  {previous}, {t}
             9:",
            ".set pop",
            D = const D, V = const 8 + 4 * D, EXPIRY = const EXPIRY_SHIFT,
            p = inout(reg) cursor.current,
            previous = inout(reg) cursor.previous,
            escapes = inout(reg) cursor.escapes,
            base = in(reg) cursor.base,
            next_mask = in(reg) NEXT_MASK,
            gravity = in(reg) gravity,
            deadline = in(reg) deadline,
            link = out(reg) _, t = out(reg) _,
            x = out(reg) _, y = out(reg) _, vx = out(reg) _, vy = out(reg) _, vz = out(reg) _,
            options(nostack),
        );
    };
    let (mut cursor, mut list, mut dead) = (Cursor::new(slots, *alive), *alive, List::EMPTY);
    while cursor.current != cursor.base {
        kernel(&mut cursor);
        if let Some((previous, at)) = cursor.take(slots) {
            list.remove(slots, previous, at);
            dead.push(slots, at);
        }
    }
    *alive = list;
    if cursor.escapes < 0 {
        let escaped = alive.remove_escaped(slots);
        dead.append(slots, escaped);
    }
    dead
}

/// The first half of [`damp`](crate::math::scalar::damp) and gravity, and the second half.
#[rustfmt::skip]
macro_rules! begin_axis {
    ($v:literal, $gravity:literal) => { concat!(
        ".if {DRAG}
            mult  ", $v, ", {loss}
            slt   {t}, $0, ", $v, "
            subu  ", $v, ", ", $v, ", {t}
         .endif
            addu  ", $v, ", ", $v, ", ", $gravity, "\n"
    ) };
}
#[rustfmt::skip]
macro_rules! end_axis {
    ($v:literal, $offset:literal) => { concat!(
        ".if {DRAG}
            mfhi  {t}
            subu  ", $v, ", ", $v, ", {t}
         .endif
            sw    ", $v, ", {V}+", $offset, "({p})\n"
    ) };
}

/// Friction on one part of a resting particle's step, with the loss in `{y}`.
#[rustfmt::skip]
macro_rules! rub {
    ($v:literal, $offset:literal) => { concat!(
        "   beqz  ", $v, ", 4f
            slt   {t}, $0, ", $v, "
            mult  ", $v, ", {y}
            subu  ", $v, ", ", $v, ", {t}
            mfhi  {t}
            subu  ", $v, ", ", $v, ", {t}
            sw    ", $v, ", {V}+", $offset, "({p})
         4:\n"
    ) };
}

/// What a bounce leaves of one part of the step along the floor, with the share in `{y}`.
#[rustfmt::skip]
macro_rules! scrape {
    ($v:literal, $offset:literal) => { concat!(
        "   sll   {t}, ", $v, ", 2
            nop
            mult  {t}, {y}
            mfhi  ", $v, "
            sra   {t}, ", $v, ", 31
            subu  ", $v, ", ", $v, ", {t}
            sw    ", $v, ", {V}+", $offset, "({p})\n"
    ) };
}

/// Any gravity, drag if `DRAG`, and a floor on which particles bounce, rest and slide.
#[inline(never)]
fn slide<const D: usize, A: Copy, const DRAG: bool>(mover: &mut Mover<'_, '_, '_, '_, D, A>) {
    let stream = mover.source.stream;
    let (plan, deadline) = (&stream.plan, deadline(stream.clock));
    let floor = plan.floor.as_ref().map_or(i32::MAX, |floor| floor.height + Raw::<D>::WORLD);
    let program = mover.source.program;
    // The resting speed, the sliding loss, and for a bounce the shares that it keeps, or zero if a
    // bounce is Rust's business.
    let resting = match &plan.floor {
        Some(floor) if floor.reaction.kind == ReactionKind::Bounce => {
            let Reaction { slide, bounce, keep, .. } = floor.reaction;
            let bounce = if program.watches(Trigger::Hit) { 0 } else { bounce << 14 | 1 };
            [floor.resting_speed, slide, bounce, keep << 14 | 1]
        }
        _ => [0; 4],
    };
    mover.touching = plan.floor.is_some();
    // SAFETY: as in `fall`, and it also writes the contact bits of links.
    let kernel = |cursor: &mut Cursor| unsafe {
        asm!(
            ".set push", ".set noreorder", ".set noat",
            "   lw    {vx}, {V}({p})
                lw    {link}, 0({p})
             2: lw    {vy}, {V}+4({p})",
                begin_axis!("{vx}", "{gx}"),
            "   and   {n}, {link}, {next_mask}
                lw    {x}, 8({p})
                addu  {n}, {n}, {base}
                srl   {slow}, {link}, {EXPIRY}",
                end_axis!("{vx}", "0"),
            "   lw    {y}, 12({p})",
                begin_axis!("{vy}", "{gy}"),
            "   addu  {x}, {x}, {vx}
                sw    {x}, 8({p})
            .if {D} == 3
                lw    {vz}, {V}+8({p})
            .else
                lw    {vx}, {V}({n})
            .endif
                or    {escapes}, {escapes}, {x}
                and   {t}, {link}, {free_mask}
                sw    {t}, 0({p})",
                end_axis!("{vy}", "4"),
            ".if {D} == 3
                lw    {x}, 16({p})",
                begin_axis!("{vz}", "{gz}"),
            "   addu  {y}, {y}, {vy}
                lw    {vx}, {V}({n})
                sw    {y}, 12({p})
                move  {old}, {link}",
                end_axis!("{vz}", "8"),
            "   addu  {x}, {x}, {vz}
                lw    {link}, 0({n})
                sw    {x}, 16({p})
                or    {escapes}, {escapes}, {x}
            .else
                move  {old}, {link}
                lw    {link}, 0({n})
                addu  {y}, {y}, {vy}
                sw    {y}, 12({p})
            .endif
                beq   {slow}, {deadline}, 8f
                slt   {t}, {floor}, {y}
                bnez  {t}, 6f
                or    {escapes}, {escapes}, {y}
             3: move  {previous}, {p}
                bne   {n}, {base}, 2b
                move  {p}, {n}
                b     9f
                nop

                # It is below the floor.
             6: bltz  {escapes}, 8f
                addiu {x}, {vy}, -1
                lw    {slow}, 0({resting})
                bltz  {x}, 8f
                sltu  {t}, {x}, {slow}
                beqz  {t}, 7f
                and   {x}, {old}, {free_mask}
                lw    {y}, 4({resting})
                lui   {t}, {RESTING}
                lw    {vy}, {V}({p})
                or    {x}, {x}, {t}
                sw    {x}, 0({p})
                sw    {floor}, 12({p})
                beqz  {y}, 3b
                sw    $0, {V}+4({p})",
                rub!("{vy}", "0"),
            ".if {D} == 3",
                rub!("{vz}", "8"),
            ".endif
                b     3b
                nop

                # It bounces, as in `Reaction::outcome`. One that was touching already may be pressed.
             7: bne   {x}, {old}, 8f
                subu  {y}, {y}, {floor}
                lw    {old}, 8({resting})
                srl   {t}, {vy}, 8
                beqz  {old}, 9f
                addiu {t}, {t}, 1
                sltu  {slow}, {vy}, {y}
                beqz  {slow}, 4f
                nop
                move  {y}, {vy}
             4: divu  $0, {y}, {t}
                lw    {slow}, 0({resting})
                sw    {floor}, 12({p})
                ori   {t}, $0, 128
                mflo  {y}
                subu  {y}, {t}, {y}
                sll   {y}, {y}, 22
                sll   {t}, {gy}, 2
                mult  {t}, {y}
                mfhi  {t}
                addu  {vy}, {vy}, {t}
                sll   {vy}, {vy}, 2
                mult  {vy}, {old}
                lw    {y}, 12({resting})
                sra   {t}, {gy}, 31
                nor   {t}, {t}, $0
                and   {t}, {t}, {gy}
                subu  {slow}, {slow}, {t}
                mfhi  {vy}
                slt   {slow}, {slow}, {vy}
                lui   {old}, {RESTING}
                beqz  {slow}, 4f
                move  {t}, $0
                lui   {old}, {BOUNCED}
                sra   {t}, {gy}, 1
                addu  {t}, {t}, {vy}
                subu  {t}, $0, {t}
             4: sw    {t}, {V}+4({p})
                lw    {vy}, {V}({p})
                or    {x}, {x}, {old}
                sw    {x}, 0({p})",
                scrape!("{vy}", "0"),
            ".if {D} == 3",
                scrape!("{vz}", "8"),
            ".endif
                b     3b
                nop
             8: sw    {old}, 0({p})
             9:",
            ".set pop",
            D = const D, V = const 8 + 4 * D, DRAG = const DRAG as u32, EXPIRY = const EXPIRY_SHIFT,
            BOUNCED = const (Contact::Bounced as u32) << (CONTACT_SHIFT - 16),
            RESTING = const (Contact::Resting as u32) << (CONTACT_SHIFT - 16),
            p = inout(reg) cursor.current,
            previous = inout(reg) cursor.previous,
            escapes = inout(reg) cursor.escapes,
            base = in(reg) cursor.base,
            next_mask = in(reg) NEXT_MASK,
            free_mask = in(reg) !(3u32 << CONTACT_SHIFT),
            gx = in(reg) plan.gravity.get(0), gy = in(reg) plan.gravity.get(1), gz = in(reg) plan.gravity.get(2),
            loss = in(reg) plan.loss,
            floor = in(reg) floor,
            resting = in(reg) resting.as_ptr(),
            deadline = in(reg) deadline,
            link = out(reg) _, old = out(reg) _, slow = out(reg) _, n = out(reg) _, t = out(reg) _,
            x = out(reg) _, y = out(reg) _, vx = out(reg) _, vy = out(reg) _, vz = out(reg) _,
            options(nostack),
        );
    };
    let unwatched = !program.watches(Trigger::Death) && !program.watches(Trigger::Hit);
    let mut cursor = Cursor::new(mover.slots, mover.alive);
    while cursor.current != cursor.base {
        mover.slots.as_mut_ptr().expose_provenance();
        kernel(&mut cursor);
        let Some((previous, at)) = cursor.take(mover.slots) else { break };
        if unwatched && at.of(mover.slots).remaining(stream.clock) == 1 {
            mover.alive.remove(mover.slots, previous, at);
            mover.dead.push(mover.slots, at);
        } else {
            cursor.previous = cursor.address(mover.settle_simply(previous, at));
        }
    }
    mover.escaped |= cursor.escapes < 0;
}
