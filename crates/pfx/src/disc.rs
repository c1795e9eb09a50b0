//! A disc image that boots a program: ISO 9660 with one directory, in raw sectors of mode 2, form 1.
//!
//! Sectors have their checksums but no error correction, and the disc has no licence data. It is for emulators.

use crate::{Program, output};
use anyhow::{Context, Result, ensure};
use std::{
    fs,
    path::{Path, PathBuf},
};

/// Mednafen takes a disc's region from this name, and boots none whose region it cannot tell.
const PROGRAM: &str = "SLUS_000.00";
const DATA: usize = 2048;
const SYNC: [u8; 12] = [0, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 0];
/// The sectors of the volume's descriptor and of the directory. Its terminator and two path tables lie between.
const DESCRIPTOR: usize = 16;
const DIRECTORY: usize = 20;
/// A drive reads ahead of the last file.
const RUN_OUT: usize = 150;
/// A BIOS reads only one sector of a directory.
const MOST_FILES: usize = 30;

/// Writes `cue` and its image. Each of `files` is beside the program, with its name in capitals.
pub fn write(program: &Program, files: &[PathBuf], cue: &Path, force: bool) -> Result<()> {
    ensure!(files.len() <= MOST_FILES, "a disc of ours has at most {MOST_FILES} files");
    ensure!(output::ends_in(cue, "cue"), "{} must end in .cue", cue.display());
    let config =
        format!("BOOT = cdrom:\\{PROGRAM};1\r\nTCB = 4\r\nEVENT = 10\r\nSTACK = 801FFFF0\r\n");
    let mut all =
        vec![(PROGRAM.to_owned(), program.exe()), ("SYSTEM.CNF".to_owned(), config.into())];
    for path in files {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_uppercase();
        let is_plain = name.len() <= 24
            && name.bytes().all(|it| it.is_ascii_alphanumeric() || b"_.".contains(&it));
        ensure!(
            is_plain,
            "{name} cannot be on a disc, whose names have up to 24 letters, digits, dots and underscores"
        );
        ensure!(all.iter().all(|it| it.0 != name), "the disc would have two files called {name}");
        all.push((
            name,
            fs::read(path).with_context(|| format!("cannot read {}", path.display()))?,
        ));
    }
    all.sort();

    let bin = cue.with_extension("bin");
    let name = bin.file_name().unwrap_or_default().to_string_lossy();
    ensure!(!name.contains(['"', '\n']), "a cue sheet cannot name {name:?}");
    let sheet =
        format!("FILE \"{name}\" BINARY\r\n  TRACK 01 MODE2/2352\r\n    INDEX 01 00:00:00\r\n");
    output::keep_work(cue, force, "is another disc's", |old| old == sheet.as_bytes())?;
    output::keep_work(&bin, force, "is no disc of ours", |old| {
        old.get(DESCRIPTOR * 2352 + 64..).is_some_and(|it| it.starts_with(b"PFX "))
    })?;
    [cue, &bin].iter().try_for_each(|path| output::refuse_inputs(path, files))?;
    output::write(
        &bin,
        &volume(&all).chunks(DATA).enumerate().flat_map(sector).collect::<Vec<_>>(),
    )?;
    output::write(cue, sheet.as_bytes())
}

/// A number in both byte orders.
fn both(number: usize) -> Vec<u8> {
    [(number as u32).to_le_bytes(), (number as u32).to_be_bytes()].concat()
}

fn entry(name: &[u8], sector: usize, bytes: usize) -> Vec<u8> {
    let (date, flags) = ([95, 1, 1, 0, 0, 0, 0], if sector == DIRECTORY { 2 } else { 0 });
    let mut entry = [
        &[0, 0][..],
        &both(sector),
        &both(bytes),
        &date,
        &[flags, 0, 0, 1, 0, 0, 1, name.len() as u8],
        name,
    ]
    .concat();
    entry.resize(entry.len().next_multiple_of(2), 0);
    entry[0] = entry.len() as u8;
    entry
}

/// The data of every sector.
fn volume(files: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut data = vec![0; (DIRECTORY + 1) * DATA];
    let mut directory = [entry(&[0], DIRECTORY, DATA), entry(&[1], DIRECTORY, DATA)].concat();
    for (name, bytes) in files {
        directory.extend(entry(format!("{name};1").as_bytes(), data.len() / DATA, bytes.len()));
        data.extend(bytes);
        data.resize(data.len().next_multiple_of(DATA), 0);
    }
    data.resize(data.len() + RUN_OUT * DATA, 0);
    let sectors = data.len() / DATA;
    let mut put = |sector: usize, offset: usize, bytes: &[u8]| {
        data[sector * DATA + offset..][..bytes.len()].copy_from_slice(bytes)
    };
    put(DESCRIPTOR, 0, b"\x01CD001\x01\0");
    put(DESCRIPTOR, 8, format!("{:32}{:32}", "PLAYSTATION", "PFX").as_bytes());
    put(DESCRIPTOR, 80, &both(sectors));
    // One volume of one, in blocks of 2,048, with path tables of ten bytes.
    put(DESCRIPTOR, 120, &[&[1, 0, 0, 1, 1, 0, 0, 1, 0, 8, 8, 0][..], &both(10)].concat());
    put(DESCRIPTOR, 140, &(DESCRIPTOR as u32 + 2).to_le_bytes());
    put(DESCRIPTOR, 148, &(DESCRIPTOR as u32 + 3).to_be_bytes());
    put(DESCRIPTOR, 156, &entry(&[0], DIRECTORY, DATA));
    put(DESCRIPTOR, 881, &[1]);
    put(DESCRIPTOR + 1, 0, b"\xFFCD001\x01");
    put(DESCRIPTOR + 2, 0, &[1, 0, DIRECTORY as u8, 0, 0, 0, 1, 0]);
    put(DESCRIPTOR + 3, 0, &[1, 0, 0, 0, 0, DIRECTORY as u8, 0, 1]);
    put(DIRECTORY, 0, &directory);
    data
}

fn sector((number, data): (usize, &[u8])) -> Vec<u8> {
    const EDC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_CD_ROM_EDC);
    // Minutes, seconds and 75ths in decimal digits, from two seconds in.
    let time = number + 150;
    let address =
        [time / 75 / 60, time / 75 % 60, time % 75].map(|it| (it / 10 * 16 + it % 10) as u8);
    let mut sector = [&SYNC[..], &address, &[2], &[0, 0, 8, 0, 0, 0, 8, 0], data].concat();
    sector.extend(EDC.checksum(&sector[16..]).to_le_bytes());
    sector.resize(2352, 0);
    sector
}
