//! Writes one case's answer.

use std::hint::select_unpredictable;

use tilegap::tiles::{DistanceTable, Move, TableEntry};

use super::problem::{Moves, Problem, Reply};

impl Problem {
    /// Adds the answer to case `number`: `None` for no solution, or a length and any steps.
    /// Returns false, having added nothing, if the statement has no words for that.
    pub fn write(&self, number: u64, solution: Option<(u32, &[Move])>, text: &mut Vec<u8>) -> bool {
        let mut digits = itoa::Buffer::new();
        if matches!(self.reply, Reply::Moves(moves) if moves.spaced && number > 1) {
            text.push(b'\n');
        }
        match (solution, self.reply) {
            (None, _) => match self.unsolvable {
                Some(words) => text.extend(words.as_bytes()),
                None => return false,
            },
            (Some((length, _)), Reply::Length) => text.extend(digits.format(length).as_bytes()),
            (Some((_, steps)), Reply::Moves(moves)) => text.extend(letters(steps, moves.capitals)),
            (Some((length, steps)), Reply::FirstShortest) => {
                text.extend(b"Case ");
                text.extend(digits.format(number).as_bytes());
                text.extend(b": ");
                text.extend(digits.format(length).as_bytes());
                text.push(b'\n');
                text.extend(letters(steps, false));
            }
        }
        text.push(b'\n');
        true
    }

    /// Does for all the 3×3 boards in `tiles` what [`write`](Self::write) does for one, if the
    /// reply is of the kind that Eight has. Returns whether it was.
    ///
    /// Half of all boards are unsolvable, so this has no branch on that: it writes both answers
    /// into room of a fixed size, and keeps as much as counts.
    pub fn write_all(
        &self,
        first: u64,
        tiles: &[u8],
        table: &DistanceTable<'_>,
        text: &mut Vec<u8>,
    ) -> bool {
        const WORDS: usize = 16;
        /// An empty line, a 3×3 board's longest solution, and a line end.
        const LONGEST: usize = 1 + 31 + 1;
        let (Reply::Moves(Moves { capitals: false, spaced, .. }), Some(words)) =
            (self.reply, self.unsolvable.filter(|words| words.len() <= WORDS))
        else {
            return false;
        };
        let (mut unsolvable, mut unused) = ([0; WORDS], [0; WORDS]);
        unsolvable[..words.len()].copy_from_slice(words.as_bytes());

        let (mut end, mut gap) = (text.len(), usize::from(spaced && first > 1));
        text.resize(end + tiles.len() / 9 * LONGEST + TableEntry::MAX_LENGTH + 1, b'\n');
        let room = &mut text[..];
        let write = |entry: TableEntry<'_>| {
            room[end] = b'\n';
            let line = room[end + gap..].first_chunk_mut().expect("there is room");
            entry.spell(line);
            let start = line.first_chunk_mut().expect("the words fit a line");
            *select_unpredictable(entry.length().is_some(), &mut unused, start) = unsolvable;
            let length = entry.length().unwrap_or(words.len() as u32) as usize;
            line[length] = b'\n';
            (end, gap) = (end + gap + length + 1, spaced.into());
        };
        table.solve_all(tiles, write).expect("the reader has checked the boards");
        text.truncate(end);
        true
    }
}

fn letters(steps: &[Move], capitals: bool) -> impl Iterator<Item = u8> {
    let letters = steps.iter().map(|step| step.letter() as u8);
    letters.map(move |letter| if capitals { letter.to_ascii_uppercase() } else { letter })
}
