//! Every board at one distance, listed by breadth-first search from the goal.

use tilegap_search::{Control, Store};

use super::target::{NoBoard, Target, destinations};
use crate::random::Random;
use crate::tiles::{Board, Move, Size};

pub(super) struct Layer {
    size: Size,
    /// Four bits for each cell's tile.
    boards: Vec<u64>,
}

impl Layer {
    pub const MAX_CELLS: usize = 16;

    pub fn new(target: &Target<'_>, control: &Control) -> Result<Self, NoBoard> {
        let Target { goal, distance, .. } = target;
        let packed = goal.tiles().iter().rfold(0, |rest, &tile| rest << 4 | u64::from(tile));
        let mut seen = Store::new();
        seen.offer(packed, goal.blank() as u8);
        seen.admit(0, control, |_, _, _, _| {})?;
        let mut layer = 0..1;
        for depth in 0..*distance {
            for number in layer.clone() {
                expand(target, number, &mut seen);
                if number % 32 == 0 || number + 1 == layer.end {
                    seen.admit(0, control, |_, _, _, _| {})?;
                }
            }
            layer = layer.end..seen.states().len();
            if layer.is_empty() {
                return Err(target.beyond(depth));
            }
        }
        Ok(Self { size: goal.size(), boards: seen.states()[layer].to_vec() })
    }

    pub fn draw(&self, random: &mut Random) -> Board {
        let packed = self.boards[random.below(self.boards.len())];
        let tiles = (0..self.size.cells()).map(|cell| (packed >> (4 * cell) & 15) as u16);
        Board::from_permutation(self.size, tiles.collect())
    }
}

/// Offers each board one move from board `number`, with its blank's cell.
fn expand(target: &Target<'_>, number: usize, seen: &mut Store<u64, u8>) {
    for step in Move::ALL {
        let (mut packed, mut blank) = (seen.states()[number], usize::from(seen.values()[number]));
        for cell in destinations(target.goal.size(), blank, step, target.metric) {
            let tile = packed >> (4 * cell) & 15;
            packed ^= tile << (4 * cell) | tile << (4 * blank);
            blank = cell;
            seen.offer(packed, blank as u8);
        }
    }
}
