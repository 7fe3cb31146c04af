//! Construction, a solution without search: line after line is solved, tile by tile, down to 2×2.

use tilegap_search::{Control, Stop};

use super::field::{Field, Rect, plus, shift};
use super::front::Front;
use crate::tiles::Move::{self, Down, Left, Right, Up};

/// So many steps take a few hundredths of a second, and are made whatever the limits say.
const UNCHECKED_STEPS: usize = 1 << 22;
/// With a line's last tile under its home and the blank to its left, this puts it in.
const LAST_TILE: [Move; 13] =
    [Down, Right, Up, Up, Left, Down, Right, Down, Left, Up, Up, Right, Down];

/// The field's steps, and more that solve it.
pub fn finish(mut field: Field, control: &Control) -> Result<Vec<Move>, Stop> {
    let unchecked = field.steps.len() + UNCHECKED_STEPS;
    while let Some(mut front) = Front::new(&mut field) {
        solve_line(&mut front);
        if front.steps_made() > unchecked {
            control.check()?;
            check_length(front.steps_made() as u64, control)?;
        }
    }
    solve_square(&mut field);
    field.steps.extend(field.tail);
    Ok(field.steps)
}

/// Fails unless this many steps fit in memory three times: two solutions, and the text of one.
pub fn check_length(steps: u64, control: &Control) -> Result<(), Stop> {
    let fits = || steps <= (control.memory() / 3).min(i32::MAX as u64);
    if steps <= UNCHECKED_STEPS as u64 || fits() { Ok(()) } else { Err(Stop::Memory) }
}

/// Solves the top line and closes it.
pub fn solve_line(front: &mut Front<'_>) {
    let last = front.area.high[0] - 1;
    for x in 0..last {
        front.done = Rect::sized([x, 1]);
        front.bring_tile(front.place([x, 0]), [x, 0], Rect::at([x, 0]));
    }
    front.done = Rect::sized([last, 1]);
    let (home, under) = ([last, 0], [last, 1]);
    if front.blank() == home {
        front.step(Down);
    }
    if front.place(home) != home {
        front.bring_tile(front.place(home), under, Rect::at(under));
        front.bring_blank(under, Rect::around(under));
        let arc = front.steps_around(under, shift(Left)).expect("two lines are free");
        front.go_around(under, arc);
        LAST_TILE.into_iter().for_each(|step| front.step(step));
    }
    front.close_line();
}

/// The twelve positions of a 2×2 board form a cycle, so one way round takes at most six steps.
fn solve_square(field: &mut Field) {
    let open = field.open;
    let is_solved = |field: &Field| open.points().all(|point| field.home(point) == point);
    for sense in [[Right, Down, Up, Left], [Down, Left, Right, Up]] {
        let mut made = Vec::new();
        while !is_solved(field) && made.len() < 6 {
            let step = sense[open.index(field.blank)];
            debug_assert!(open.contains(plus(field.blank, shift(step))));
            field.step(step);
            made.push(step);
        }
        if !is_solved(field) {
            made.iter().rev().for_each(|step| field.step(step.opposite()));
        }
    }
}
