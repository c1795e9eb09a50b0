//! A boot ROM that does just enough for an emulator to load a PS-X EXE, so that no BIOS is needed.
//!
//! It offers no BIOS service: calls to the A, B and C tables return at once.

/// Where in RAM the ROM's exception handler leaves [`EXCEPTION_MARK`], the cause and the address.
pub(crate) const EXCEPTION_REPORT: u32 = 0x100;
pub(crate) const EXCEPTION_MARK: u32 = 0x2143_5845;

const ROM: u32 = 0xBFC0_0000;
const HANDLER: u32 = 0x400;
/// Mednafen patches in its loader at 0x6990, and SwanStation at 0x6FF0. Both must find nops.
const LOADER_PATCHES: std::ops::Range<u32> = 0x6980..0x7020;

const T0: u32 = 8;
const T1: u32 = 9;
const K0: u32 = 26;
const SP: u32 = 29;
const RA: u32 = 31;

/// The 512 KiB image. A PAL one leaves the GPU in PAL mode, as a European BIOS does.
pub fn image(pal: bool) -> Vec<u8> {
    let mut rom = Assembler::default();
    rom.op(0x4080_6000); // mtc0 zero, SR: exceptions go through RAM.
    rom.store(0xFFFE_0130, 0x1E988); // The instruction cache, without which every count is wrong.
    rom.store(0x1F80_1060, 0xB88); // RAM size.
    rom.store(0x1F80_1814, 0x0800_0001 | u32::from(pal) << 3);
    rom.load_constant(SP, 0x801F_FFF0);

    let mut vector = Assembler::default();
    vector.jump(ROM + HANDLER);
    rom.install(0x80, &vector.0);
    for table in [0xA0, 0xB0, 0xC0] {
        rom.install(table, &[jump_register(RA), 0]);
    }

    // DuckStation loads it when the boot status display shows 7.
    rom.load_constant(T0, 0x1F80_2041);
    rom.load_constant(T1, 7);
    rom.op(0xA000_0000 | T0 << 21 | T1 << 16); // sb
    rom.jump(ROM + LOADER_PATCHES.start);

    rom.skip_to(HANDLER);
    for (offset, register) in [(4, 13), (8, 14)] {
        rom.op(0x4000_0000 | T1 << 16 | register << 11); // mfc0
        rom.store_t1(EXCEPTION_REPORT + offset);
    }
    rom.store(EXCEPTION_REPORT, EXCEPTION_MARK);
    rom.0.extend(SPIN);

    rom.skip_to(LOADER_PATCHES.end);
    // PCSX-Redux loads the EXE when the shell, at this address, is reached. This must come after the other
    // loaders' patches, since SwanStation has put the program in RAM before the ROM starts.
    rom.install(0x3_0000, &SPIN);
    rom.jump(0x8003_0000);
    rom.skip_to(512 * 1024);
    rom.0.into_iter().flat_map(u32::to_le_bytes).collect()
}

/// A branch to itself.
const SPIN: [u32; 2] = [0x1000_FFFF, 0];

const fn jump_register(register: u32) -> u32 {
    register << 21 | 8
}

#[derive(Default)]
struct Assembler(Vec<u32>);

impl Assembler {
    fn op(&mut self, word: u32) {
        self.0.push(word);
    }

    fn load_constant(&mut self, register: u32, value: u32) {
        self.op(0x3C00_0000 | register << 16 | value >> 16); // lui
        self.op(0x3400_0000 | register << 21 | register << 16 | value & 0xFFFF); // ori
    }

    fn store_t1(&mut self, address: u32) {
        self.load_constant(T0, address);
        self.op(0xAC00_0000 | T0 << 21 | T1 << 16); // sw
    }

    fn store(&mut self, address: u32, value: u32) {
        self.load_constant(T1, value);
        self.store_t1(address);
    }

    /// Emits code that copies `code` to RAM.
    fn install(&mut self, address: u32, code: &[u32]) {
        for (address, &word) in (address..).step_by(4).zip(code) {
            self.store(address, word);
        }
    }

    fn jump(&mut self, address: u32) {
        self.load_constant(K0, address);
        self.0.extend([jump_register(K0), 0]);
    }

    fn skip_to(&mut self, offset: u32) {
        assert!(self.0.len() * 4 <= offset as usize, "the code before {offset:#x} overruns it");
        self.0.resize(offset as usize / 4, 0);
    }
}
