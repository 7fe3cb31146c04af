//! A position's solution, packed in one word.

use tilegap_search::ranked::{Labels, Ranked};
use tilegap_search::{Control, Stop};

use super::ranker::{Group, LANES};
use super::space::{PackedBoard, Space};
use crate::tiles::Move;

/// The steps that one word holds. A longer solution goes on in the word of the position they reach.
const PACKED_STEPS: usize = 28;
const LENGTH_SHIFT: usize = 2 * PACKED_STEPS;

/// A word for each position: the bitwise complement of its distance, in the top byte, and of its
/// first steps, from the top down. So of two solutions the shorter, or else the first in order of
/// moves, is the greater word. Zero stands for no solution.
pub(crate) struct Entries {
    pub(super) space: Space,
    words: Labels<u64>,
}

impl Entries {
    pub(super) fn build(space: Space, control: &Control) -> Result<Self, Stop> {
        // The way home undoes the step outward, and a step's complement is its opposite.
        let farther = |word: u64, outward: Move| {
            let length = (word >> LENGTH_SHIFT) - 1;
            let later_steps = (word & ((1 << LENGTH_SHIFT) - 1)) >> 2;
            length << LENGTH_SHIFT | (outward as u64) << (LENGTH_SHIFT - 2) | later_steps
        };
        let words = Labels::spread(&space, [space.goal()], u64::MAX, farther, control)?;
        Ok(Self { space, words })
    }

    /// The entry of a solvable `position`.
    pub(super) fn entry(&self, position: PackedBoard) -> TableEntry<'_> {
        TableEntry {
            entries: self,
            position,
            packed: !self.words.by_rank()[self.space.rank(&position)],
        }
    }

    /// The entries of a group's valid boards. Their words are loaded first, all at once.
    #[inline(always)]
    pub(super) fn visit<'a>(&'a self, group: &Group, visit: &mut impl FnMut(TableEntry<'a>)) {
        let (mut words, table) = ([0; LANES], self.words.by_rank());
        for (word, &rank) in words.iter_mut().zip(&group.ranks[..group.valid]) {
            *word = table[rank as usize];
        }
        for (&word, &position) in words.iter().zip(&group.positions[..group.valid]) {
            visit(TableEntry { entries: self, position, packed: !word });
        }
    }
}

/// What a [`DistanceTable`](super::DistanceTable) knows of one board: its first shortest solution
/// in single-tile moves, or that there is none.
#[derive(Clone, Copy)]
pub struct TableEntry<'a> {
    entries: &'a Entries,
    position: PackedBoard,
    packed: u64,
}

/// The four steps in each byte, and their letters.
static STEPS: ([[Move; 4]; 256], [[u8; 4]; 256]) = {
    let (mut steps, mut letters) = ([[Move::Down; 4]; 256], [[0; 4]; 256]);
    let mut index = 0;
    while index < 1024 {
        let (byte, place) = (index / 4, index % 4);
        steps[byte][place] = Move::ALL[byte >> (6 - 2 * place) & 3];
        letters[byte][place] = steps[byte][place].letter() as u8;
        index += 1;
    }
    (steps, letters)
};

impl TableEntry<'_> {
    /// The room that [`spell`](Self::spell) needs. No board of up to 10 cells takes more moves.
    pub const MAX_LENGTH: usize = 2 * PACKED_STEPS;

    /// The fewest moves, or `None` if the board is unsolvable.
    #[inline(always)]
    pub fn length(self) -> Option<u32> {
        (self.packed != u64::MAX).then_some((self.packed >> LENGTH_SHIFT) as u32)
    }

    /// The blank's steps, or `None` if the board is unsolvable.
    pub fn steps(self) -> Option<Vec<Move>> {
        let length = self.length()? as usize;
        let mut steps = self.packed_steps().as_flattened().to_vec();
        if self.goes_on() {
            steps.extend(self.rest().packed_steps().as_flattened());
        }
        steps.truncate(length);
        Some(steps)
    }

    /// Writes the steps as `udlr` at the start of `letters`, and leaves garbage after them.
    #[inline(always)]
    pub fn spell(self, letters: &mut [u8; TableEntry::MAX_LENGTH]) {
        let (first, second) = letters.split_at_mut(PACKED_STEPS);
        self.spell_packed(first);
        if self.goes_on() {
            self.rest().spell_packed(second);
        }
    }

    #[inline(always)]
    fn spell_packed(self, letters: &mut [u8]) {
        let bytes = self.packed.to_be_bytes();
        for (four, &byte) in letters.as_chunks_mut().0.iter_mut().zip(&bytes[1..]) {
            *four = STEPS.1[usize::from(byte)];
        }
    }

    /// The word's steps, and garbage after the last.
    fn packed_steps(self) -> [[Move; 4]; PACKED_STEPS / 4] {
        let [_, bytes @ ..] = self.packed.to_be_bytes();
        bytes.map(|byte| STEPS.0[usize::from(byte)])
    }

    #[inline(always)]
    fn goes_on(self) -> bool {
        (PACKED_STEPS as u64 + 1..u8::MAX.into()).contains(&(self.packed >> LENGTH_SHIFT))
    }

    #[cold]
    fn rest(self) -> Self {
        let Self { entries, position, .. } = self;
        let position = self
            .packed_steps()
            .into_iter()
            .flatten()
            .fold(position, |at, step| entries.space.after(at, step));
        entries.entry(position)
    }
}
