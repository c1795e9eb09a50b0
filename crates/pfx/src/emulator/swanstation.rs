//! What is particular to SwanStation, a fork of DuckStation that charges the CPU for DMA.

use std::ffi::CStr;

const OPTIONS: [(&CStr, &CStr); 7] = [
    // The recompiler leaves out the stalls of multiplies and divides, and the instruction cache.
    (c"swanstation_CPU_ExecutionMode", c"Interpreter"),
    (c"swanstation_CPU_RecompilerICache", c"true"),
    // There is no graphics context, and a picture must be whole when its frame ends.
    (c"swanstation_GPU_Renderer", c"Software"),
    (c"swanstation_GPU_UseThread", c"false"),
    // Only what the program draws, with no border around it.
    (c"swanstation_Display_CropMode", c"Borders"),
    // It knows ROMs by their hashes, so it has to be told which of ours to take.
    (c"swanstation_Console_Region", c"NTSC-U"),
    (c"swanstation_BIOS_PathNTSCU", c"scph5501.bin"),
];

/// Our value for the option `key`, or `None` to leave it at its default.
pub fn option(key: &CStr) -> Option<&'static CStr> {
    OPTIONS.iter().find(|(known, _)| *known == key).map(|&(_, value)| value)
}

/// Where the program counter is in a save state, whose parts each start with a counted name.
pub fn program_counter_in(state: &[u8]) -> Option<usize> {
    const PART: &[u8] = b"\x03\0\0\0CPU";
    /// Two counts of cycles, the general registers, HI and LO.
    const WORDS_BEFORE: usize = 2 + 32 + 2;
    memchr::memmem::find(state, PART).map(|start| start + PART.len() + 4 * WORDS_BEFORE)
}
