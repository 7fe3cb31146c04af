//! Two cores on one board: each has a half of the open part, and a blank of its own.
//!
//! The first half's blank ends at the border, and the second's begins just across it. A blank that
//! stays in one half moves no tile of the other, so the steps can be played one half after the other.

use super::effort::Effort;
use super::field::{Field, Rect};

/// Cuts the open part across `axis`, before the line `cut`, and runs `job` on both halves, or on the
/// blank's alone if no other core is free. Lines that a job closes at its outer end stay closed.
pub fn in_halves<T: Send>(
    field: &mut Field,
    axis: usize,
    cut: i32,
    effort: &mut Effort<'_>,
    job: impl Fn(&mut Field, &mut Effort<'_>) -> T + Sync,
) -> Vec<T> {
    let (mut halves, mut gates): ([Rect; 2], _) = ([field.open; 2], [field.blank; 2]);
    (halves[0].high[axis], halves[1].low[axis]) = (cut, cut);
    (gates[0][axis], gates[1][axis]) = (cut - 1, cut);
    let first = usize::from(field.blank[axis] >= cut);
    // They may be millions, and the halves' copies have no use for them.
    let earlier = std::mem::take(&mut field.steps);
    let done = effort.on_each_core(2, |core, effort| {
        let (mut half, side) = (field.clone(), first ^ core);
        if core == 1 {
            half.walk(gates[side]);
            half.steps.clear();
        }
        half.open = halves[side];
        (job(&mut half, effort), half, side)
    });
    field.steps = earlier;
    let join = |(result, half, side): (T, Field, usize)| {
        if side != first {
            field.walk(gates[first]);
            field.walk(gates[side]);
        }
        field.play(&half.steps);
        match side {
            0 => field.open.low = half.open.low,
            _ => field.open.high = half.open.high,
        }
        result
    };
    done.into_iter().map(join).collect()
}
