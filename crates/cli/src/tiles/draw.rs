//! Boards and their answers, for people.

use tilegap::tiles::{Answer, Board, Metric, Move, Notation};
use tilegap::{Setting, Status};

use crate::draw::{Canvas, Cell, FAINT, HOME, MOVED, PLAIN, Picture, Spacing};
use crate::message;

/// Larger boards fit no screen.
const MAX_SIDE_DRAWN: usize = 32;

fn is_drawn(board: &Board) -> bool {
    board.size().width().max(board.size().height()) <= MAX_SIDE_DRAWN
}

fn picture(board: &Board, goal: &Board, moved: &[u16], label: String) -> Picture {
    let cell = |(&tile, &wanted): (&u16, &u16)| {
        let number = Cell::from(itoa::Buffer::new().format(tile)).expect("five digits fit");
        match tile {
            0 => (Cell::from("·").expect("one character fits"), FAINT),
            _ if moved.contains(&tile) => (number, MOVED),
            _ => (number, if tile == wanted { HOME } else { PLAIN }),
        }
    };
    let cell_width = (board.size().cells() - 1).max(1).ilog10() as usize + 1;
    let cells = board.tiles().iter().zip(goal.tiles()).map(cell).collect();
    Picture { label, columns: board.size().width(), cell_width, cells }
}

pub fn board(canvas: &mut Canvas<'_>, board: &Board, goal: &Board) {
    let size = board.size();
    if is_drawn(board) {
        // Without its size, a single row or column would read back as a flat list.
        let label =
            if size.width().min(size.height()) == 1 { format!("{size}:") } else { String::new() };
        canvas.pictures(&[picture(board, goal, &[], label)]);
    } else {
        canvas.line(format_args!("{board}\n───"));
    }
}

/// Draws `start`, and the position after each move.
pub fn steps(
    canvas: &mut Canvas<'_>,
    start: &Board,
    goal: &Board,
    steps: &[Move],
    metric: Metric,
    notation: Notation,
) {
    if !is_drawn(start) {
        return;
    }
    let mut board = start.clone();
    let moves = metric.moves(steps).zip(1..).map(|(slide, number)| {
        let before = board.clone();
        board.play(slide);
        let changed = board.tiles().iter().zip(before.tiles()).filter(|(now, then)| now != then);
        let moved: Vec<_> = changed.map(|(&tile, _)| tile).collect();
        picture(&board, goal, &moved, format!("{number}. {}", notation.write(&before, slide)))
    });
    canvas.steps(picture(start, goal, &[], "start".to_owned()), moves);
}

/// The verdict and the moves.
pub fn answer(canvas: &mut Canvas<'_>, answer: &Answer) {
    let mut verdict = answer.summary();
    match answer.reason() {
        Some(reason) if answer.status == Status::Unsolvable => verdict += &format!(": {reason}"),
        Some(reason) => verdict += &format!(" ({reason})"),
        None => {}
    }
    canvas.verdict(answer.steps.is_some(), &verdict);
    if let Some(name) =
        (answer.status == Status::Unsolvable).then(|| answer.reachable_goals().next()).flatten()
    {
        canvas.line(format_args!("to solve it so, {}", message::option(&Setting::Goal(name))));
    }
    let mover = if answer.notation.follows_blank() { "blank" } else { "tile" };
    match &answer.solutions {
        Some(all) if !all.found.is_empty() => {
            let (count, more) =
                (all.found.len(), if all.more { ", and there are more" } else { " in all" });
            canvas.line(format_args!(
                "{count} shortest solution{}{more}",
                if count == 1 { "" } else { "s" }
            ));
            for steps in &all.found {
                canvas.line(format_args!(
                    "{mover} moves: {}",
                    answer.notation.write(&answer.board, steps)
                ));
            }
        }
        _ => {
            let Answer { board, metric, notation, .. } = answer;
            let steps = answer.steps.as_deref().unwrap_or_default();
            moves(canvas, (&format!("{mover} moves"), 1), board, steps, *metric, *notation);
        }
    }
}

/// Lists the moves from `board`, of which the first has the number `first`.
pub fn moves(
    canvas: &mut Canvas<'_>,
    (label, first): (&str, usize),
    board: &Board,
    steps: &[Move],
    metric: Metric,
    notation: Notation,
) {
    if !is_drawn(board) && !steps.is_empty() {
        // Nobody follows these by hand, and there may be millions.
        let from = if first > 1 { format!(" from move {first}") } else { String::new() };
        return canvas.line(format_args!("{label}{from}: {}", notation.write(board, steps)));
    }
    let spacing = match notation {
        Notation::Blank | Notation::Tile => Spacing::Letters,
        _ => Spacing::Words,
    };
    let mut board = board.clone();
    canvas.moves(label, first, &metric.moves(steps).collect::<Vec<_>>(), spacing, |moves| {
        let steps = moves.concat();
        let text = notation.write(&board, &steps);
        board.play(&steps);
        text
    });
}
