//! Ranks boards side by side. With the number of cells fixed, the work on one board has no
//! branches, and each loop over the lanes compiles to vector instructions.

use std::hint::select_unpredictable;

use tilegap_search::simd;

use super::space::{MAX_CELLS, PackedBoard, Space};
use crate::tiles::Board;

/// The boards that are ranked together.
pub(super) const LANES: usize = 128;
/// Stands for the blank among the homes.
const BLANK: u8 = MAX_CELLS as u8;
/// Stands for a number that is no tile.
const NO_TILE: u8 = BLANK + 1;

/// Ranks boards for one goal.
pub(super) struct Ranker<'a> {
    space: &'a Space,
    home_of: [u8; 256],
}

/// Up to [`LANES`] boards, of which the first `valid` have every tile once.
pub(super) struct Group {
    pub valid: usize,
    pub positions: [PackedBoard; LANES],
    /// The space's spare rank for a board that cannot reach the goal.
    pub ranks: [u32; LANES],
}

impl Group {
    pub const EMPTY: Self =
        Self { valid: 0, positions: [PackedBoard::new(0, 0); LANES], ranks: [0; LANES] };
}

impl<'a> Ranker<'a> {
    pub fn new(space: &'a Space, goal: &Board) -> Self {
        let mut home_of = [NO_TILE; 256];
        for (cell, &tile) in goal.tiles().iter().enumerate() {
            home_of[usize::from(tile)] = if tile == 0 { BLANK } else { cell as u8 };
        }
        Self { space, home_of }
    }

    pub fn rank(&self, tiles: &[u8], group: &mut Group) {
        simd::accelerated(
            #[inline(always)]
            || match self.space.size.cells() {
                4 => self.rank_boards::<4>(tiles.as_chunks().0, group),
                6 => self.rank_boards::<6>(tiles.as_chunks().0, group),
                8 => self.rank_boards::<8>(tiles.as_chunks().0, group),
                9 => self.rank_boards::<9>(tiles.as_chunks().0, group),
                _ => self.rank_boards::<MAX_CELLS>(tiles.as_chunks().0, group),
            },
        );
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "a lane indexes many arrays")]
    fn rank_boards<const CELLS: usize>(&self, boards: &[[u8; CELLS]], group: &mut Group) {
        let mut homes = [[NO_TILE; LANES]; CELLS];
        for (lane, board) in boards.iter().take(LANES).enumerate() {
            for cell in 0..CELLS {
                homes[cell][lane] = self.home_of[usize::from(board[cell])];
            }
        }

        let (mut faults, mut blanks) = ([0; LANES], [0; LANES]);
        let mut digits = [[0; LANES]; CELLS];
        for lane in 0..LANES {
            let board: [u8; CELLS] = std::array::from_fn(|cell| homes[cell][lane]);
            faults[lane] = u8::from(is_false(board));
            let (blank, tiles) = without_blank(board);
            blanks[lane] = blank;
            for place in 0..CELLS - 1 {
                digits[place][lane] = smaller_after(tiles, place);
            }
        }
        group.valid = match faults == [0; LANES] {
            true => LANES,
            false => faults.iter().take_while(|&&fault| fault == 0).count(),
        };

        let Space { odd_blanks, spare_rank, .. } = *self.space;
        for lane in 0..LANES {
            let (mut order, mut parity) = (0, odd_blanks >> (blanks[lane] & 15));
            for place in 0..CELLS - 1 {
                order = order * (CELLS - 1 - place) as u32 + u32::from(digits[place][lane]);
                parity ^= u32::from(digits[place][lane]);
            }
            let position = PackedBoard::new(blanks[lane], order);
            group.positions[lane] = position;
            group.ranks[lane] =
                select_unpredictable(parity & 1 == 0, position.rank(CELLS), spare_rank);
        }
    }
}

/// Whether a tile is doubled or unknown.
#[inline(always)]
fn is_false<const CELLS: usize>(homes: [u8; CELLS]) -> bool {
    let mut fault = false;
    for cell in 0..CELLS {
        fault |= homes[cell] == NO_TILE;
        for other in 0..CELLS {
            fault |= other < cell && homes[other] == homes[cell];
        }
    }
    fault
}

/// The blank's cell, and the tiles closed up over it, with the blank last.
#[inline(always)]
fn without_blank<const CELLS: usize>(mut homes: [u8; CELLS]) -> (u8, [u8; CELLS]) {
    let (mut blank, mut passed) = (0, false);
    for cell in 0..CELLS - 1 {
        passed |= homes[cell] == BLANK;
        blank += u8::from(!passed);
        homes[cell] = if passed { homes[cell + 1] } else { homes[cell] };
    }
    homes[CELLS - 1] = BLANK;
    (blank, homes)
}

/// One digit of the Lehmer code.
#[inline(always)]
fn smaller_after<const CELLS: usize>(tiles: [u8; CELLS], place: usize) -> u8 {
    (0..CELLS).map(|other| u8::from(other > place && tiles[other] < tiles[place])).sum()
}
