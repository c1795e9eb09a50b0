use super::{Code, Hazard};

const NOP: u32 = 0;
const LW_T0: u32 = 0x8C88_0000;
const USE_T0: u32 = 0x2502_0001;
const JR_RA: u32 = 0x03E0_0008;
const MFLO: u32 = 0x0000_1012;
const MULT: u32 = 0x0085_0018;
const MTC2: u32 = 0x4888_0000;
const LWC2: u32 = 0xC880_0000;
const RTPS: u32 = 0x4A18_0001;

/// A branch on `$4`, or an unconditional one, to this many instructions past its delay slot.
const fn bnez(skip: u32) -> u32 {
    0x1480_0000 | skip
}
const fn b(skip: u32) -> u32 {
    0x1000_0000 | skip
}

/// The hazards, each with the index of its instruction.
fn scan(words: &[u32]) -> Vec<(u32, Hazard)> {
    let code = Code(&|address| words.get(address as usize / 4).copied());
    (0..words.len() as u32).filter_map(|index| Some((index, code.hazard(4 * index)?))).collect()
}

#[test]
fn a_load_needs_one_instruction_before_its_use() {
    let (mfc0, mfc2, cfc2) = (0x4008_6000, 0x4808_7000, 0x4848_F800);
    let (branch_on_t0, store_t0, jump_to_t0) = (0x1500_0000, 0xAC88_0000, 0x0100_0008);
    for load in [LW_T0, mfc0, mfc2, cfc2] {
        for reader in [USE_T0, branch_on_t0, store_t0, jump_to_t0, MTC2] {
            assert_eq!(scan(&[load, reader, NOP]), [(0, Hazard::LoadDelay(8))]);
            assert_eq!(scan(&[load, NOP, reader, NOP]), []);
        }
    }
}

#[test]
fn an_unaligned_pair_may_share_its_register() {
    assert_eq!(scan(&[0x8888_0003, 0x9888_0000, NOP, USE_T0]), []);
}

#[test]
fn a_load_in_a_delay_slot_is_followed_down_each_path_that_can_run() {
    let found = [(1, Hazard::LoadDelay(8))];
    assert_eq!(scan(&[bnez(2), LW_T0, NOP, USE_T0]), found);
    assert_eq!(scan(&[bnez(2), LW_T0, USE_T0, NOP]), found);
    assert_eq!(scan(&[b(2), LW_T0, NOP, USE_T0]), found);
    assert_eq!(scan(&[0x0C00_0003, LW_T0, NOP, USE_T0]), found);
    assert_eq!(scan(&[b(2), LW_T0, USE_T0, NOP]), []);
    assert_eq!(scan(&[JR_RA, LW_T0]), [(1, Hazard::LoadBeforeUnknownCode)]);
}

#[test]
fn a_multiply_too_soon_after_mflo_is_a_warning() {
    assert_eq!(scan(&[MFLO, NOP, MULT]), [(0, Hazard::HiLoOverwritten)]);
    assert_eq!(scan(&[bnez(3), MFLO, NOP, NOP, MULT]), [(1, Hazard::HiLoOverwritten)]);
    assert_eq!(scan(&[MFLO, NOP, NOP, MULT]), []);
    assert!(!Hazard::HiLoOverwritten.is_error());
}

#[test]
fn a_gte_command_keeps_its_distance() {
    for write in [MTC2, LWC2, 0x48C8_2800] {
        assert_eq!(scan(&[write, RTPS]), [(0, Hazard::GteWriteTooLate)]);
        assert_eq!(scan(&[write, NOP, RTPS]), [(0, Hazard::GteWriteTooLate)]);
        assert_eq!(scan(&[b(3), write, NOP, NOP, RTPS]), [(1, Hazard::GteWriteTooLate)]);
        assert_eq!(scan(&[write, NOP, NOP, RTPS]), []);
    }
    assert_eq!(scan(&[bnez(1), RTPS, NOP]), [(1, Hazard::GteCommandInDelaySlot)]);
}

#[test]
fn instructions_of_later_cpus_are_refused() {
    let (mul, movn, teq, sync, beql) = (0x7085_1002, 0x0085_100B, 0x00A0_01F4, 0x0F, 0x5085_0001);
    let (ll, rotr, seb, add_s, lwc1) =
        (0xC082_0000, 0x0024_1042, 0x7C04_1420, 0x4602_0000, 0xC480_0000);
    for word in [mul, movn, teq, sync, beql, ll, rotr, seb, add_s, lwc1] {
        assert_eq!(scan(&[word]), [(0, Hazard::Unsupported(word))]);
    }
    assert_eq!(scan(&[b(1), b(1), NOP]), [(1, Hazard::BranchInDelaySlot)]);
}
