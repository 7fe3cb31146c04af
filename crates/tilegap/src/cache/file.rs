//! A table file: a header, then the table.
//!
//! Files are read into memory, not mapped: a mapped file could be cut short or altered after its
//! checksum was taken, and lookups in it would not be on huge pages.

use std::io::{self, Read, Seek, SeekFrom, Write};

use bytemuck::{Pod, Zeroable};
use tilegap_search::Control;
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::fault::Fault;
use crate::bits::Bits;
use crate::parallel::in_parallel;

const MAGIC: [u8; 8] = *b"tilegap\n";
/// Raise it whenever a table's bits would mean something else, so that older files are rebuilt.
/// The command line's tests pin some tables' checksums to it.
const VERSION: u64 = 2;
/// Tables are read, written and hashed in pieces of one huge page.
const PIECE: usize = 2 << 20;

/// The start of a file. Numbers are little-endian.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Header {
    magic: [u8; 8],
    version: [u8; 8],
    /// The table's metric, shape and pattern, padded with zeroes.
    name: [u8; 88],
    bytes: [u8; 8],
    /// The cache's limit when the file was written.
    limit: [u8; 8],
    /// The sum of the hashes of the header, with this field as zero, and of each piece.
    checksum: [u8; 8],
}

impl Header {
    pub const BYTES: u64 = size_of::<Self>() as u64;

    fn new(name: &str, bytes: usize, limit: u64) -> Self {
        let mut header = Self {
            magic: MAGIC,
            version: VERSION.to_le_bytes(),
            bytes: (bytes as u64).to_le_bytes(),
            limit: limit.to_le_bytes(),
            ..Self::zeroed()
        };
        header.name[..name.len()].copy_from_slice(name.as_bytes());
        header
    }

    pub fn read(mut file: impl Read) -> Result<Self, Fault> {
        let mut header = Self::zeroed();
        file.read_exact(bytemuck::bytes_of_mut(&mut header))?;
        require(header.magic == MAGIC, "it is not a table")?;
        require(header.version == VERSION.to_le_bytes(), "another version of tilegap wrote it")?;
        Ok(header)
    }

    pub fn name(&self) -> &str {
        str::from_utf8(&self.name).unwrap_or_default().trim_end_matches('\0')
    }

    pub fn limit(&self) -> u64 {
        u64::from_le_bytes(self.limit)
    }

    fn hash(self) -> u64 {
        xxh3_64(bytemuck::bytes_of(&Self { checksum: [0; 8], ..self }))
    }
}

/// Unless `condition` holds, the file is damaged, and `otherwise` says how.
pub(crate) fn require(condition: bool, otherwise: &'static str) -> Result<(), Fault> {
    condition.then_some(()).ok_or(Fault::Damaged(otherwise))
}

/// Reads the table called `name`, of `bytes` bytes. Pieces are read in parallel, so each gets a
/// handle of its own from `open`.
pub(crate) fn read<F: Read + Seek>(
    open: impl Fn() -> io::Result<F> + Sync,
    name: &str,
    bytes: usize,
    control: &Control,
) -> Result<Bits, Fault> {
    let mut file = open()?;
    let header = Header::read(&mut file)?;
    require(header.name() == name, "it holds another table")?;
    let is_whole = file.seek(SeekFrom::End(0))? == Header::BYTES + bytes as u64;
    require(is_whole && header.bytes == (bytes as u64).to_le_bytes(), "its length is wrong")?;

    let mut bits = Bits::zeroed(bytes)?;
    let sums = in_parallel(bits.chunks_mut(PIECE).zip(0..), control, |(piece, number)| {
        let mut file = open()?;
        file.seek(SeekFrom::Start(Header::BYTES + number * PIECE as u64))?;
        file.read_exact(piece)?;
        Ok::<_, Fault>(xxh3_64_with_seed(piece, number))
    })?;
    let sum = sums.into_iter().fold(header.hash(), u64::wrapping_add);
    require(header.checksum == sum.to_le_bytes(), "its checksum is wrong")?;
    Ok(bits)
}

/// Writes `bits` as the table called `name`. The header goes last, with the checksum.
pub(crate) fn write(
    mut file: impl Write + Seek,
    name: &str,
    bits: &[u8],
    limit: u64,
    control: &Control,
) -> Result<(), Fault> {
    let header = Header::new(name, bits.len(), limit);
    let mut sum = header.hash();
    file.seek(SeekFrom::Start(Header::BYTES))?;
    for (piece, number) in bits.chunks(PIECE).zip(0..) {
        control.check()?;
        sum = sum.wrapping_add(xxh3_64_with_seed(piece, number));
        file.write_all(piece)?;
    }
    file.rewind()?;
    Ok(file.write_all(bytemuck::bytes_of(&Header { checksum: sum.to_le_bytes(), ..header }))?)
}
