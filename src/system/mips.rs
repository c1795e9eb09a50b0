//! The step's hot loops, scheduled by hand as in `pool/mips.rs`, whose notes apply here.
//!
//! Each moves particles along a list, and stops after one that needs more: it expires, or hits the
//! floor. Rust sees to that one, and starts the loop again. `Mover::coast` is their plain twin.

#![allow(unsafe_code)]

use super::{
    collide::ReactionKind,
    motion::Mover,
    slots::{At, CONTACT_SHIFT, Contact, EXPIRY_SHIFT, NEXT_MASK, Slot},
};
use crate::{Trigger, math::Raw};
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
}

#[inline(always)]
pub fn coast<const D: usize, A: Copy>(mover: &mut Mover<'_, '_, '_, '_, D, A>) {
    let plan = &mover.source.stream.plan;
    if plan.loss != 0 {
        slide::<D, A, true>(mover);
    } else if plan.floor.is_some() || plan.gravity.get(0) | plan.gravity.get(2) != 0 {
        slide::<D, A, false>(mover);
    } else {
        fall(mover);
    }
}

/// Runs `kernel` along the list, and has `attend` deal with each particle that it stops at.
#[inline(always)]
fn drive<'m, 'e, 'a, 'p, const D: usize, A: Copy>(
    mover: &mut Mover<'m, 'e, 'a, 'p, D, A>,
    mut kernel: impl FnMut(&mut Cursor),
    mut attend: impl FnMut(&mut Mover<'m, 'e, 'a, 'p, D, A>, Option<At>, At) -> Option<At>,
) {
    let base = mover.slots.as_mut_ptr().expose_provenance() - size_of::<Slot<D>>();
    let mut cursor = Cursor { base, previous: base, current: base, escapes: 0 };
    cursor.current = cursor.address(mover.alive.head());
    while cursor.current != base {
        mover.slots.as_mut_ptr().expose_provenance();
        kernel(&mut cursor);
        let Some(at) = cursor.at(cursor.current) else { break };
        cursor.current = cursor.address(at.of(mover.slots).next());
        cursor.previous = cursor.address(attend(mover, cursor.at(cursor.previous), at));
    }
    mover.escaped |= cursor.escapes < 0;
}

/// What the expiry of a particle in its last tick reads.
#[inline(always)]
fn deadline(clock: u32) -> u32 {
    clock.wrapping_add(1) << EXPIRY_SHIFT >> EXPIRY_SHIFT
}

/// Gravity along y, and nothing else. The time is nearly all loads.
#[inline(never)]
fn fall<const D: usize, A: Copy>(mover: &mut Mover<'_, '_, '_, '_, D, A>) {
    let stream = mover.source.stream;
    let (gravity, deadline) = (stream.plan.gravity.get(1), deadline(stream.clock));
    // SAFETY: it follows links from a slot of the list, and writes only positions and steps. Past the
    // end it reads, and ignores, the word one slot before the first.
    let kernel = |cursor: &mut Cursor| unsafe {
        asm!(
            ".set push", ".set noreorder", ".set noat",
            "   lw    {link}, 0({p})
             2: lw    {vy}, {V}+4({p})
                lw    {y}, 12({p})
                and   {n}, {link}, {next_mask}
                addu  {n}, {n}, {base}
                srl   {t}, {link}, {EXPIRY}
                addu  {vy}, {vy}, {gravity}
                sw    {vy}, {V}+4({p})
                lw    {vx}, {V}({p})
                lw    {x}, 8({p})
            .if {D} == 3
                addu  {y}, {y}, {vy}
                sw    {y}, 12({p})
                or    {escapes}, {escapes}, {y}
                lw    {vy}, {V}+8({p})
                lw    {y}, 16({p})
            .endif
                lw    {link}, 0({n})
                addu  {x}, {x}, {vx}
                sw    {x}, 8({p})
                or    {escapes}, {escapes}, {x}
                addu  {y}, {y}, {vy}
                sw    {y}, {V}-4({p})
                beq   {t}, {deadline}, 9f
                or    {escapes}, {escapes}, {y}
                move  {previous}, {p}
                bne   {n}, {base}, 2b
                move  {p}, {n}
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
            link = out(reg) _, n = out(reg) _, t = out(reg) _,
            x = out(reg) _, y = out(reg) _, vx = out(reg) _, vy = out(reg) _,
            options(nostack),
        );
    };
    if mover.source.program.watches(Trigger::Death) {
        return drive(mover, kernel, Mover::settle_simply);
    }
    // Copies of the two lists can stay in registers.
    let (mut alive, mut dead) = (mover.alive, mover.dead);
    drive(mover, kernel, |mover, previous, at| {
        alive.remove(mover.slots, previous, at);
        dead.push(mover.slots, at);
        previous
    });
    (mover.alive, mover.dead) = (alive, dead);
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

/// Any gravity, drag if `DRAG`, and a floor on which particles rest and slide without leaving it.
#[inline(never)]
fn slide<const D: usize, A: Copy, const DRAG: bool>(mover: &mut Mover<'_, '_, '_, '_, D, A>) {
    let stream = mover.source.stream;
    let (plan, deadline) = (&stream.plan, deadline(stream.clock));
    let floor = plan.floor.as_ref().map_or(i32::MAX, |floor| floor.height + Raw::<D>::WORLD);
    let resting = match &plan.floor {
        Some(floor) if floor.reaction.kind == ReactionKind::Bounce => [floor.resting_speed, floor.reaction.slide],
        _ => [0, 0],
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
                addu  {n}, {n}, {base}",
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
            "   lw    {link}, 0({n})
                addu  {x}, {x}, {vz}
                sw    {x}, 16({p})
                or    {escapes}, {escapes}, {x}
            .else
                move  {old}, {link}
                lw    {link}, 0({n})
                addu  {y}, {y}, {vy}
                sw    {y}, 12({p})
            .endif
                srl   {t}, {old}, {EXPIRY}
                beq   {t}, {deadline}, 8f
                slt   {t}, {floor}, {y}
                bnez  {t}, 6f
                or    {escapes}, {escapes}, {y}
             3: move  {previous}, {p}
                bne   {n}, {base}, 2b
                move  {p}, {n}
                b     9f
                nop

                # It is below the floor. Unless it is only lying there, that is Rust's business.
             6: lw    {t}, 0({resting})
                lw    {y}, 4({resting})
                bltz  {escapes}, 8f
                addiu {vy}, {vy}, -1
                sltu  {t}, {vy}, {t}
                beqz  {t}, 8f
                and   {x}, {old}, {free_mask}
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
             8: sw    {old}, 0({p})
             9:",
            ".set pop",
            D = const D, V = const 8 + 4 * D, DRAG = const DRAG as u32, EXPIRY = const EXPIRY_SHIFT,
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
            link = out(reg) _, old = out(reg) _, n = out(reg) _, t = out(reg) _,
            x = out(reg) _, y = out(reg) _, vx = out(reg) _, vy = out(reg) _, vz = out(reg) _,
            options(nostack),
        );
    };
    drive(mover, kernel, Mover::settle_simply);
}
