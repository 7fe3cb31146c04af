//! The short cut for a good board on one line, as programs write them by the million. Whatever it
//! declines is read the long way, which gives the same board for all that it takes.

use crate::tiles::puzzle::board::Cells;
use crate::tiles::{Board, Size};

/// A set of tiles fits one word.
const MAX_CELLS: usize = 64;

/// The board of at least 2×2 in `line`: numbers parted by single spaces or commas, with `/`
/// between the rows or, if it `may_be_flat`, without.
pub(super) fn board(line: &str, size: Option<Size>, may_be_flat: bool) -> Option<Board> {
    let (mut tiles, mut count, mut seen) = ([0; MAX_CELLS], 0, 0u64);
    let (mut rest, mut width, mut height) = (line.as_bytes(), 0, 0);
    loop {
        let (tile, after) = match *rest {
            [tens @ b'1'..=b'6', units @ b'0'..=b'9', ref after @ ..] => {
                (10 * (tens - b'0') + (units - b'0'), after)
            }
            [units @ b'0'..=b'9', ref after @ ..] => (units - b'0', after),
            [b'x', ref after @ ..] => (0, after),
            _ => return None,
        };
        *tiles.get_mut(count)? = tile.into();
        (count, seen) = (count + 1, seen | 1u64.checked_shl(tile.into())?);
        if matches!(after, [] | [b'/', ..]) {
            (width, height) = (if height == 0 { count } else { width }, height + 1);
            (count == width * height).then_some(())?;
        }
        match after {
            [] => break,
            [b' ' | b',' | b'/', after @ ..] => rest = after,
            _ => return None,
        }
    }
    let found = match height {
        1 if may_be_flat => size.or_else(|| Size::new(count.isqrt(), count.isqrt()).ok())?,
        _ => Size::new(width, height).ok()?,
    };
    let fits = found.cells() == count && !found.is_line() && size.is_none_or(|size| size == found);
    (fits && seen == u64::MAX >> (MAX_CELLS - count))
        .then(|| Board::from_permutation(found, Cells::from(&tiles[..count])))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;
    use crate::tiles::{Goal, Layout, generate, read};

    #[test]
    fn the_long_way_reads_the_same() {
        let mut random = Random::new(1, 0);
        let sizes = ["2x2", "3x3", "3x3", "3x2", "4x4", "9x2", "8x8", "4x1"];
        let sizes = sizes.map(|size| size.parse::<Size>().unwrap());
        let mut taken = 0;
        for seed in 0..2000 {
            let size = sizes[random.below(sizes.len())];
            let line = |index| {
                let size =
                    if random.below(6) > 0 { size } else { sizes[random.below(sizes.len())] };
                let mut line = generate(&Goal::Last.board(size).unwrap(), seed, index)
                    .with_text(str::to_owned);
                for (from, to) in [("/", " "), (" ", ","), ("0", "x")] {
                    line = if random.below(2) == 0 { line.replace(from, to) } else { line };
                }
                if random.below(5) == 0 {
                    let at = random.below(line.len());
                    line.replace_range(at..=at, ["", "1", "/", " ", ",", "["][random.below(6)]);
                }
                line
            };
            let lines: Vec<_> = (0..6).map(line).collect();
            let layout = Layout::of_size((seed % 2 == 0).then_some(size));
            let read_all = |text: String| -> Vec<_> {
                let boards = read(text.as_bytes(), layout.clone());
                boards.map(|board| board.map_err(|error| error.message().to_owned())).collect()
            };
            // A space at the end changes nothing, but bars the short cut.
            assert_eq!(read_all(lines.join("\n")), read_all(lines.join(" \n") + " "), "{lines:?}");
            if let Some(board) = board(&lines[0], layout.size, true) {
                assert_eq!(read_all(format!("{} ", lines[0])), [Ok(board.into())]);
                taken += 1;
            }
        }
        assert!(taken > 1000);
    }
}
