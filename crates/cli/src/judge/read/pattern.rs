//! The short cut for 3×3 boards. A program spaces all its boards alike, so once the spacing of one
//! is known, the next takes a few instructions.

use super::lexer::{Lexer, NO_CELL};

/// The most bytes that a board and its line ends may take.
const WIDTH: usize = 32;

type Window = [u8; WIDTH];
type Board = [u8; 9];

pub struct Pattern {
    /// The spaces and line ends, and zero elsewhere.
    spacing: Window,
    /// All ones where `spacing` counts.
    mask: Window,
    places: [u8; 9],
    bytes: usize,
    lines: u64,
}

impl Pattern {
    /// The pattern of nine characters and the rest of their line, if `text` starts with that.
    pub fn at_start_of(text: &[u8], lexer: &Lexer) -> Option<Self> {
        let text: &Window = text.first_chunk()?;
        let mut pattern =
            Self { spacing: [0; WIDTH], mask: [0; WIDTH], places: [0; 9], bytes: 0, lines: 0 };
        let mut cells = 0;
        for (place, &byte) in text.iter().enumerate() {
            if lexer.characters[usize::from(byte)] != NO_CELL {
                *pattern.places.get_mut(cells)? = place as u8;
                cells += 1;
                continue;
            }
            (pattern.spacing[place], pattern.mask[place]) = (byte, u8::MAX);
            match byte {
                b'\n' if cells == 9 => {
                    return Some(Self { bytes: place + 1, lines: pattern.lines + 1, ..pattern });
                }
                b'\n' => pattern.lines += 1,
                b'\r' if text.get(place + 1) == Some(&b'\n') => {}
                b' ' | b'\t' => {}
                _ => return None,
            }
        }
        None
    }

    /// Moves up to `most` good boards of this pattern from `text` to `cells`, and returns the
    /// lines that they took.
    pub fn take(&self, text: &mut &[u8], most: u64, lexer: &Lexer, cells: &mut Vec<u8>) -> u64 {
        let (mut most, mut taken) = (most.min(text.len() as u64) as usize, 0);
        // Room is made in growing steps, since the pattern may hold for just one board.
        while most > 0 {
            let (start, step) = (cells.len(), most.min(1 + taken));
            cells.resize(start + 9 * step, 0);
            let filled = self.fill(text, lexer, cells[start..].as_chunks_mut().0);
            cells.truncate(start + 9 * filled);
            *text = &text[filled * self.bytes..];
            (most, taken) = (if filled < step { 0 } else { most - step }, taken + filled);
        }
        taken as u64 * self.lines
    }

    /// Reads `boards` from `text` up to the first that differs or is bad, and returns their number.
    fn fill(&self, text: &[u8], lexer: &Lexer, boards: &mut [Board]) -> usize {
        #[cfg(target_arch = "x86_64")]
        if let crate::judge::problem::Symbols::Characters { blank } = lexer.symbols
            && tilegap::tiles::SimdLevel::best().has_avx2()
        {
            // SAFETY: AVX2 implies SSSE3, which the function is compiled for.
            return unsafe { self.fill_by_shuffles(text, blank, boards) };
        }
        self.fill_by(text, boards, |window| self.look_up(window, lexer))
    }

    #[inline(always)]
    fn fill_by(
        &self,
        mut text: &[u8],
        boards: &mut [Board],
        read: impl Fn(&Window) -> Option<Board>,
    ) -> usize {
        for (filled, board) in boards.iter_mut().enumerate() {
            let Some(window) = text.first_chunk::<WIDTH>() else { return filled };
            let differences = (0..WIDTH).map(|at| window[at] & self.mask[at] ^ self.spacing[at]);
            match read(window) {
                Some(tiles) if differences.fold(0, |all, one| all | one) == 0 => *board = tiles,
                _ => return filled,
            }
            text = &text[self.bytes..];
        }
        boards.len()
    }

    /// The board at this pattern's places, if it has each tile once.
    fn look_up(&self, window: &Window, lexer: &Lexer) -> Option<Board> {
        let board =
            self.places.map(|place| lexer.characters[usize::from(window[usize::from(place)])]);
        (board.iter().fold(0u64, |tiles, tile| tiles | 1 << tile) == 0x1ff).then_some(board)
    }

    /// [`look_up`](Self::look_up) for all nine cells at once.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "ssse3")]
    fn fill_by_shuffles(&self, text: &[u8], blank: u8, boards: &mut [Board]) -> usize {
        use std::arch::x86_64::*;

        use bytemuck::cast;

        // A shuffle makes zero of an index whose top bit is set.
        let picks = [0, 1].map(|half| -> __m128i {
            let place = |cell| self.places.get(cell).filter(|&place| place / 16 == half);
            cast(std::array::from_fn::<u8, 16, _>(|cell| {
                place(cell).map_or(0x80, |place| place % 16)
            }))
        });
        let all = |byte: u8| _mm_set1_epi8(byte as i8);
        let [lower, upper] = [blank.to_ascii_lowercase(), blank.to_ascii_uppercase()].map(all);
        let powers = cast([0u8, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128]);
        self.fill_by(text, boards, |window| {
            let [low, high]: [__m128i; 2] = cast(*window);
            let bytes =
                _mm_or_si128(_mm_shuffle_epi8(low, picks[0]), _mm_shuffle_epi8(high, picks[1]));
            let blanks = _mm_or_si128(_mm_cmpeq_epi8(bytes, lower), _mm_cmpeq_epi8(bytes, upper));
            let tiles: [u8; 16] = cast(_mm_andnot_si128(blanks, _mm_sub_epi8(bytes, all(b'0'))));
            // Beside a blank there are at most eight powers of two, which make 255 only if they differ.
            let indices = _mm_adds_epu8(_mm_sub_epi8(bytes, all(b'1')), all(0x78));
            let sums: [u64; 2] = cast(_mm_sad_epu8(_mm_shuffle_epi8(powers, indices), all(0)));
            let is_good = _mm_movemask_epi8(blanks) != 0 && sums[0] + sums[1] == 255;
            tiles.first_chunk().copied().filter(|_| is_good)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::problem::Symbols;

    #[test]
    fn the_quickest_way_agrees_with_look_ups_on_every_byte_in_every_place() {
        for (blank, text) in [
            (b'x', b"2  3  4  1  5  x  7  6  8\r\n     "),
            (b'0', b"283104765\n                      "),
        ] {
            let lexer = Lexer::new(Symbols::Characters { blank }, false);
            let pattern = Pattern::at_start_of(text, &lexer).unwrap();
            for (place, byte) in
                pattern.places.into_iter().flat_map(|at| (0..=255).map(move |byte| (at, byte)))
            {
                let (mut window, mut boards) = (*text, [[0; 9]]);
                window[usize::from(place)] = byte;
                let filled = pattern.fill(&window, &lexer, &mut boards);
                assert_eq!(boards[..filled].first().copied(), pattern.look_up(&window, &lexer));
            }
        }
    }
}
