//! A linked console program, from an ELF or a PS-X EXE, or a disc that has one.

use anyhow::{Context, Result, bail, ensure};
use object::{Object, ObjectSection, ObjectSymbol, SectionFlags, SymbolKind};
use std::{
    fs,
    ops::Range,
    path::{Path, PathBuf},
};

const EXE_MAGIC: &[u8] = b"PS-X EXE";
/// The size of an EXE's header, and the unit of its body: a CD sector.
const SECTOR: usize = 0x800;
/// RAM above the 64 KiB that the BIOS keeps, with the segment bits off.
const USER_RAM: Range<u64> = 0x1_0000..0x20_0000;

/// A named range of code.
#[derive(Clone, Debug)]
pub struct Function {
    /// The demangled name.
    pub name: String,
    /// Its addresses.
    pub range: Range<u32>,
}

/// A program as it lies in RAM, with what its ELF says about it.
#[derive(Clone, Debug, Default)]
pub struct Program {
    entry: u32,
    base: u32,
    image: Vec<u8>,
    code: Vec<Range<u32>>,
    read_only_bytes: usize,
    functions: Vec<Function>,
    file: Vec<u8>,
    /// A cue sheet. Nothing else is then known.
    disc: Option<PathBuf>,
}

impl Program {
    /// Reads an ELF, a PS-X EXE or a cue sheet. An EXE has no symbols or log strings.
    pub fn open(path: &Path) -> Result<Self> {
        let file = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        if crate::output::ends_in(path, "cue") {
            return Ok(Self { disc: Some(std::path::absolute(path)?), ..Self::default() });
        }
        Self::parse(file).with_context(|| format!("{} is no PlayStation program", path.display()))
    }

    /// [`open`](Self::open), from bytes.
    pub fn parse(file: Vec<u8>) -> Result<Self> {
        let program = match &file {
            bytes if bytes.starts_with(EXE_MAGIC) => Self::from_exe(file)?,
            bytes if bytes.starts_with(b"\x7fELF") => Self::from_elf(file)?,
            _ => bail!("it is neither an ELF nor a PS-X EXE"),
        };
        let entry = program.entry;
        ensure!(program.word(entry).is_some(), "its entry point, {entry:#010x}, is outside it");
        Ok(program)
    }

    fn from_exe(file: Vec<u8>) -> Result<Self> {
        let (header, body) = file.split_at_checked(SECTOR).context("its header is cut short")?;
        let field = |at: usize| u32::from_le_bytes(header.as_chunks().0[at / 4]);
        let (entry, base, size) = (field(0x10), field(0x18), field(0x1C));
        let image =
            body.get(..size as usize).context("it is shorter than its header says")?.to_vec();
        ensure_in_ram("its image", base.into(), size.into())?;
        Ok(Self { entry, base, image, file, ..Self::default() })
    }

    fn from_elf(file: Vec<u8>) -> Result<Self> {
        let elf = object::File::parse(&*file)?;
        ensure!(
            elf.architecture() == object::Architecture::Mips && elf.is_little_endian(),
            "it is built for {:?}, not little-endian MIPS",
            elf.architecture()
        );
        ensure!(elf.kind() == object::ObjectKind::Executable, "it is not linked");

        let (mut pieces, mut code, mut read_only_bytes) = (Vec::new(), Vec::new(), 0);
        for section in elf.sections() {
            let SectionFlags::Elf { sh_flags } = section.flags() else { continue };
            let has = |flag: u32| sh_flags & u64::from(flag) != 0;
            // psyqo links an EXE's header in front of the program.
            if has(object::elf::SHF_ALLOC)
                && section.size() > 0
                && section.name()? != ".PSX_EXE_Header"
            {
                let name = format!("section {}", section.name()?);
                ensure_in_ram(&name, section.address(), section.size())?;
                let (start, data) = (section.address() as u32, section.data()?);
                if !data.is_empty() {
                    pieces.push((start, data));
                }
                if has(object::elf::SHF_EXECINSTR) || !has(object::elf::SHF_WRITE) {
                    read_only_bytes += data.len();
                }
                if has(object::elf::SHF_EXECINSTR) {
                    code.push(start..start + data.len() as u32);
                }
            }
        }
        let base = pieces.iter().map(|&(start, _)| start).min().context("it holds no code")?;
        let mut image = Vec::new();
        for (start, data) in pieces {
            let place = (start - base) as usize..(start - base) as usize + data.len();
            ensure!(
                place.end as u64 <= USER_RAM.end,
                "its sections are in different mirrors of RAM"
            );
            image.resize(image.len().max(place.end), 0);
            image[place].copy_from_slice(data);
        }

        let functions = elf.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text);
        let functions = functions.filter_map(|symbol| {
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name().ok()?));
            let start = symbol.address() as u32;
            Some(Function { name, range: start..start.checked_add(symbol.size() as u32)? })
        });
        let (entry, functions) = (elf.entry() as u32, functions.collect());
        Ok(Self { entry, base, image, code, read_only_bytes, functions, file, disc: None })
    }

    /// The program as a PS-X EXE.
    pub fn exe(&self) -> Vec<u8> {
        if self.elf().is_none() {
            return self.file.clone();
        }
        // Mednafen wants the size to match the file exactly.
        let size = self.image.len().next_multiple_of(SECTOR);
        let mut exe = vec![0; SECTOR + size];
        exe[..EXE_MAGIC.len()].copy_from_slice(EXE_MAGIC);
        for (at, value) in
            [(0x10, self.entry), (0x18, self.base), (0x1C, size as u32), (0x30, 0x801F_FFF0)]
        {
            exe[at..at + 4].copy_from_slice(&value.to_le_bytes());
        }
        exe[SECTOR..][..self.image.len()].copy_from_slice(&self.image);
        exe
    }

    /// The ELF that it was read from, if it was.
    pub fn elf(&self) -> Option<&[u8]> {
        (self.disc.is_none() && !self.file.starts_with(EXE_MAGIC)).then_some(&self.file)
    }

    /// Its cue sheet, if it is a disc.
    pub fn disc(&self) -> Option<&Path> {
        self.disc.as_deref()
    }

    /// The addresses that hold instructions.
    pub fn code(&self) -> &[Range<u32>] {
        &self.code
    }

    /// The size of its code and constants, `.text` and `.rodata`. An EXE does not tell, and gives 0.
    pub fn read_only_bytes(&self) -> usize {
        self.read_only_bytes
    }

    /// Every function with a symbol.
    pub fn functions(&self) -> &[Function] {
        &self.functions
    }

    /// The word at `address`.
    pub fn word(&self, address: u32) -> Option<u32> {
        let bytes = self.image.get(address.checked_sub(self.base)? as usize..)?;
        bytes.first_chunk().copied().map(u32::from_le_bytes)
    }

    /// The address at which `bytes` first occur.
    pub fn find(&self, bytes: &[u8]) -> Option<u32> {
        memchr::memmem::find(&self.image, bytes).map(|offset| self.base + offset as u32)
    }

    /// An address for a message: `name+0x10 (0x80010090)`, or the number alone.
    pub fn locate(&self, address: u32) -> String {
        match self.functions.iter().find(|function| function.range.contains(&address)) {
            Some(Function { name, range }) => {
                format!("{name}+{:#x} ({address:#010x})", address - range.start)
            }
            None => format!("{address:#010x}"),
        }
    }
}

fn ensure_in_ram(what: &str, address: u64, size: u64) -> Result<()> {
    let start = address & 0x1FFF_FFFF;
    ensure!(
        start >= USER_RAM.start && start.saturating_add(size) <= USER_RAM.end,
        "{what}, {size} bytes at {address:#010x}, is outside 0x80010000..0x80200000; \
         link with psx.ld"
    );
    Ok(())
}
