//! Exchanges a few tiles that lie far apart, and moves no others: they are gathered, exchanged, and
//! the gathering is undone. In group theory that is a conjugate.

use tilegap_search::Stop;

use super::construction::finish;
use super::effort::Effort;
use super::field::{Field, Point, Rect, distance, plus};
use super::front::Front;
use super::learned;
use super::one_beam::solve_open;
use crate::tiles::puzzle::task::Task;
use crate::tiles::{Metric, Move};

/// The most swaps that one gathering serves.
const MOST_SWAPS: usize = 8;
/// About the steps that an exchange takes: once, and for each of its tiles.
const EXCHANGE_STEPS: [i32; 2] = [10, 10];
/// How often the tiles are fetched, since some push others away.
const FETCHES: usize = 3;

/// A loop that brings the tile at `first` home, and at least one more. The blank must be at home.
pub fn conjugate(
    task: &Task,
    first: Point,
    metric: Metric,
    effort: &mut Effort<'_>,
) -> Result<Vec<Move>, Stop> {
    let swaps = swaps(task, first);
    let plans = (2..=swaps.len()).step_by(2).map(|count| {
        let mut tiles = Vec::new();
        for &tile in swaps[..count].as_flattened() {
            tiles.extend((!tiles.contains(&tile)).then_some(tile));
        }
        let (steps, place) = meeting_place(&tiles);
        let steps = 2 * steps + EXCHANGE_STEPS[0] + EXCHANGE_STEPS[1] * tiles.len() as i32;
        (steps / count as i32, count, tiles, place)
    });
    let (_, count, tiles, place) = plans.min().expect("a solvable board lacks two swaps or none");

    let (area, blank) = (Rect::of(task.size), task.blank);
    let solved =
        Task { homes: (0..task.size.cells()).map(|cell| cell as u16).collect(), blank, ..*task };
    let mut gathering = Field::new(&solved);
    let sides = [if tiles.len() < 5 { 3 } else { 4 }; 2];
    let near = area.part(plus(place, [-1, -1]), sides);
    let mut front = Front::upright(&mut gathering);
    for &tile in tiles.iter().cycle().take(FETCHES * tiles.len()) {
        front.bring_tile(front.place(tile), place, near);
    }
    front.bring_blank(place, near);

    let mut exchange = Task { blank: area.index(gathering.blank), ..solved };
    for swap in swaps[..count].iter().rev() {
        let [a, b] = swap.map(|tile| area.index(gathering.place(tile)));
        exchange.homes.swap(a, b);
    }
    let mut exchange = Field::new(&exchange);
    exchange.shrink_open(1);
    if learned::fits(exchange.open.size()) {
        solve_open(&mut exchange, metric, effort)?;
    }
    let exchange = finish(exchange, effort.control)?;
    Ok([&gathering.steps[..], &exchange, &Move::undoing(&gathering.steps)].concat())
}

/// The first swaps of cells in a way to sort `task`. Each brings a tile home: from `first` until its
/// cycle ends, and then from the nearest misplaced tile.
fn swaps(task: &Task, first: Point) -> Vec<[Point; 2]> {
    let (area, mut homes) = (Rect::of(task.size), task.homes.clone());
    let (mut swaps, mut cell) = (Vec::new(), area.index(first));
    while swaps.len() < MOST_SWAPS {
        let misplaced = (0..homes.len()).filter(|&cell| usize::from(homes[cell]) != cell);
        let Some(nearest) = misplaced.min_by_key(|&other| task.size.distance(cell, other)) else {
            break;
        };
        let home = usize::from(homes[nearest]);
        homes.swap(nearest, home);
        swaps.push([nearest, home].map(|cell| area.point(cell)));
        cell = nearest;
    }
    swaps
}

/// The fewest steps that gather `tiles`, roughly, and where they do.
fn meeting_place(tiles: &[Point]) -> (i32, Point) {
    // A tile takes five steps to go one cell straight, and six to go one diagonally. The blank must
    // also go to it.
    let fetch = |tile: Point, place: Point| {
        let [x, y] = [0, 1].map(|axis| (tile[axis] - place[axis]).abs());
        5 * x.max(y) + x.min(y) + distance(tile, place)
    };
    let priced = |place| (tiles.iter().map(|&tile| fetch(tile, place)).sum(), place);
    let mut best = priced(tiles[0]);
    loop {
        match Rect::around(best.1).points().map(priced).min() {
            Some(next) if next.0 < best.0 => best = next,
            _ => return best,
        }
    }
}
