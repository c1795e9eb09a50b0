//! What an R3000 instruction reads, writes and jumps to. Disassemblers do not model the delays.

/// A set of general registers, a bit each. `$0` is never in one.
pub type Registers = u32;

/// Where control goes after an instruction's delay slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Jump {
    Always(u32),
    Maybe(u32),
    /// Through a register.
    Unknown,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Other,
    ReadsHiLo,
    WritesHiLo,
    GteWrite,
    GteCommand,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Instruction {
    pub reads: Registers,
    /// The register that it fills one instruction late.
    pub loads: Registers,
    pub jump: Option<Jump>,
    pub kind: Kind,
}

const GTE_COMMANDS: [u32; 22] = [
    0x01, 0x06, 0x0C, 0x10, 0x11, 0x12, 0x13, 0x14, 0x16, 0x1B, 0x1C, 0x1E, 0x20, 0x28, 0x29, 0x2A,
    0x2D, 0x2E, 0x30, 0x3D, 0x3E, 0x3F,
];

/// Decodes the word at `address`, or gives `None` if the PlayStation has no such instruction.
pub fn decode(address: u32, word: u32) -> Option<Instruction> {
    let field = |shift: u32| word >> shift & 31;
    let [rs, rt] = [21, 16].map(|shift| 1 << field(shift) & !1);
    let next = address.wrapping_add(4);
    let branch = next.wrapping_add_signed(i32::from(word as i16) * 4);

    let reading = |reads| Instruction { reads, ..Instruction::default() };
    let jumping = |reads, jump| Instruction { jump: Some(jump), ..reading(reads) };
    let of_kind = |reads, kind| Instruction { kind, ..reading(reads) };
    let loading = |reads| Instruction { loads: rt, ..reading(reads) };

    Some(match (word >> 26, word & 63) {
        // Later CPUs make rotates of shifts whose unused field is not zero.
        (0, 0 | 2 | 3) if field(21) == 0 => reading(rt),
        (0, 4 | 6 | 7) if field(6) == 0 => reading(rs | rt),
        (0, 8 | 9) => jumping(rs, Jump::Unknown),
        (0, 12 | 13) => reading(0),
        (0, 16 | 18) => of_kind(0, Kind::ReadsHiLo),
        (0, 17 | 19) => of_kind(rs, Kind::WritesHiLo),
        (0, 24..=27) => of_kind(rs | rt, Kind::WritesHiLo),
        (0, 32..=39 | 42 | 43) => reading(rs | rt),
        (1, _) if matches!(field(16), 1 | 17) && rs == 0 => jumping(0, Jump::Always(branch)),
        (1, _) if matches!(field(16), 0 | 1 | 16 | 17) => jumping(rs, Jump::Maybe(branch)),
        (2 | 3, _) => jumping(0, Jump::Always(next & 0xF000_0000 | (word & 0x03FF_FFFF) << 2)),
        (4, _) if rs == rt => jumping(rs, Jump::Always(branch)),
        (4 | 5, _) => jumping(rs | rt, Jump::Maybe(branch)),
        (6 | 7, _) => jumping(rs, Jump::Maybe(branch)),
        (8..=14, _) => reading(rs),
        (15, _) => reading(0),
        (16, _) if word == 0x4200_0010 => reading(0), // rfe
        (16, _) if field(21) == 0 => loading(0),
        (16, _) if field(21) == 4 => reading(rt),
        (18, command) if field(21) >= 16 && GTE_COMMANDS.contains(&command) => {
            of_kind(0, Kind::GteCommand)
        }
        (18, _) if matches!(field(21), 0 | 2) => loading(0),
        (18, _) if matches!(field(21), 4 | 6) => of_kind(rt, Kind::GteWrite),
        // `lwl` and `lwr` also read `rt`, but the CPU forwards a pending load to them.
        (32..=38, _) => loading(rs),
        (40..=43 | 46, _) => reading(rs | rt),
        (50, _) => of_kind(rs, Kind::GteWrite),
        (58, _) => reading(rs),
        _ => return None,
    })
}
