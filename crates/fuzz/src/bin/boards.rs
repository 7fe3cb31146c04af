//! The readers of boards and of their moves. The first two bytes choose the options.

#![no_main]

use tilegap::tiles::Notation::{Blank, Cell, Number, Tile, Words};
use tilegap::tiles::{self, Board, Layout, Options, Record, Size};
use tilegap_fuzz::{assert_printable, split};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let [shape, flags, bytes @ ..] = bytes else { return };
    let size = Size::new(usize::from(shape % 6), usize::from(shape / 6 % 6)).ok();
    let (skip_columns, skip_last) = (usize::from(flags % 3), usize::from(flags >> 7));
    let layout = Layout { skip_columns, skip_last, pairs: flags & 64 > 0, ..Layout::of_size(size) };
    let notation = [Blank, Tile, Words, Number, Cell][usize::from(flags / 3 % 5)];
    let (text, moves) = split(bytes);
    for record in tiles::read(text, layout) {
        let Ok(Record { board, .. }) = record.inspect_err(assert_printable) else { continue };
        assert!(size.is_none_or(|size| size == board.size()));
        assert_eq!(Board::new(board.size(), board.tiles()).as_ref(), Ok(&board));
        assert_eq!(board.to_string().parse().as_ref(), Ok(&board));
        match tiles::check(&board, &moves, &Options { notation, ..Options::default() }) {
            Ok(check) => assert_eq!(
                notation.read(&board, &notation.write(&board, &check.steps)),
                Ok(check.steps)
            ),
            Err(error) => assert_printable(&error),
        }
    }
});
