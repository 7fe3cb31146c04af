//! The features that the heuristic is a sum of, and the layout of their weights.
//!
//! Every feature is made of displacements, never of absolute cells, so one set of weights serves
//! every size and goal. Features that are mirror images or rotations of each other share a weight.

/// Columns to the right and rows down.
pub type Vector = (i32, i32);

/// A tile's *displacement*, the vector from its cell to its home, clipped to [`REACH`] on each
/// axis; or [`BLANK`] or [`WALL`].
pub type Code = u8;

const REACH: i32 = 4;
const SPAN: i32 = 2 * REACH + 1;
pub const BLANK: Code = (SPAN * SPAN) as Code;
pub const WALL: Code = BLANK + 1;
pub const CODES: usize = WALL as usize + 1;

/// Tiles pair up when their cells, or their homes, are this far apart. Each offset is followed by
/// its opposite.
pub const NEAR: [Vector; 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1)];

/// The four 2×2 squares that hold a cell: their corners in reading order, as places in [`NEAR`],
/// with 8 for the cell itself.
pub const SQUARES: [[usize; 4]; 4] = [[8, 0, 2, 4], [1, 8, 7, 2], [3, 6, 8, 0], [5, 3, 1, 8]];

/// What a tile's displacement is paired with, in the features that concern one tile alone.
#[derive(Clone, Copy)]
pub enum Context {
    /// The part of the displacement that clipping cut off.
    Excess,
    /// The edges near the tile.
    CellEdges,
    /// The edges near its home.
    HomeEdges,
    /// The vector from its home to the blank's.
    BlankHome,
    /// The edges near the blank, paired with the blank's own displacement.
    Blank,
}

/// In which sense tiles are neighbours.
#[derive(Clone, Copy)]
pub enum By {
    Home,
    Cell,
}

const CONTEXTS: usize = 5;
/// A *plane* is one kind of pair. There is one for each [`Context`], and one for each sense and
/// offset of neighbours.
const PLANES: usize = CONTEXTS + 2 * NEAR.len();
/// Counts of tiles that must cross a line are clipped to below this.
const COUNTS: usize = 16;
/// In a square, only the signs of a displacement count. The blank and the wall make eleven.
const SIGNS: usize = 11;

const FIRST_LINE: usize = CODES * PLANES * CODES;
const FIRST_SQUARE: usize = FIRST_LINE + 9 * COUNTS * COUNTS;
/// The number of features.
pub const FEATURES: usize = FIRST_SQUARE + 2 * SIGNS.pow(4);

static SIGNS_OF: [u8; 256] = {
    let (mut signs, mut code) = ([0; 256], 0);
    while code < BLANK as i32 {
        let (x, y) = (code % SPAN - REACH, code / SPAN - REACH);
        signs[code as usize] = (3 * y.signum() + x.signum() + 4) as u8;
        code += 1;
    }
    (signs[BLANK as usize], signs[WALL as usize]) = (9, 10);
    signs
};

#[inline(always)]
pub fn clip((x, y): Vector) -> Vector {
    (x.clamp(-REACH, REACH), y.clamp(-REACH, REACH))
}

#[inline(always)]
pub fn code(vector: Vector) -> Code {
    let (x, y) = clip(vector);
    ((y + REACH) * SPAN + x + REACH) as Code
}

fn vector(code: Code) -> Option<Vector> {
    (code < BLANK).then(|| (i32::from(code) % SPAN - REACH, i32::from(code) / SPAN - REACH))
}

impl By {
    /// The plane of the first offset in [`NEAR`].
    #[inline(always)]
    pub fn first_plane(self) -> usize {
        CONTEXTS + self as usize * NEAR.len()
    }
}

/// The feature of two codes in one plane. All that a move reads for one code lies together.
#[inline(always)]
pub fn pair(own: Code, plane: usize, other: Code) -> usize {
    (usize::from(own) * PLANES + plane) * CODES + usize::from(other)
}

/// The feature of a row or column: how many tiles must cross each of its two sides, and whether
/// the blank and its home lie before it (0), in it (1) or after it (2).
#[inline(always)]
pub fn line(crossings: [u8; 2], blank: usize, home: usize) -> usize {
    let [before, after] = crossings.map(|count| usize::from(count).min(COUNTS - 1));
    FIRST_LINE + ((blank * 3 + home) * COUNTS + before) * COUNTS + after
}

/// The feature of a 2×2 square, with its corners in reading order.
#[inline(always)]
pub fn square(by: By, corners: [Code; 4]) -> usize {
    let sign = |corner: usize| usize::from(SIGNS_OF[usize::from(corners[corner])]);
    let first = FIRST_SQUARE + by as usize * SIGNS.pow(4);
    first + sign(0) * SIGNS.pow(3) + sign(1) * SIGNS.pow(2) + sign(2) * SIGNS + sign(3)
}

/// A feature, taken apart.
#[derive(Clone, Copy)]
enum Feature {
    Pair(Code, usize, Code),
    Line([u8; 2], usize, usize),
    Square(By, [Code; 4]),
}

impl Feature {
    fn of(index: usize) -> Self {
        if let Some(index) = index.checked_sub(FIRST_SQUARE) {
            let corners = [3, 2, 1, 0].map(|place| match index / SIGNS.pow(place) % SIGNS {
                9 => BLANK,
                10 => WALL,
                signs => code((signs as i32 % 3 - 1, signs as i32 / 3 - 1)),
            });
            Self::Square([By::Home, By::Cell][index / SIGNS.pow(4)], corners)
        } else if let Some(index) = index.checked_sub(FIRST_LINE) {
            let sides = index / COUNTS / COUNTS;
            Self::Line([index / COUNTS, index].map(|n| (n % COUNTS) as u8), sides / 3, sides % 3)
        } else {
            let (own, other) = (index / CODES / PLANES, index % CODES);
            Self::Pair(own as Code, index / CODES % PLANES, other as Code)
        }
    }

    /// Calls `visit` with each feature that this one becomes when the board is reflected or
    /// rotated.
    fn images(self, mut visit: impl FnMut(usize)) {
        for symmetry in 0..8 {
            let turn = |(x, y): Vector| {
                let (x, y) = if symmetry & 4 == 0 { (x, y) } else { (y, x) };
                (if symmetry & 1 == 0 { x } else { -x }, if symmetry & 2 == 0 { y } else { -y })
            };
            let turned =
                |own: Code| vector(own).map_or(own, |displacement| code(turn(displacement)));
            match self {
                Self::Pair(own, plane @ ..CONTEXTS, other) => {
                    visit(pair(turned(own), plane, turned(other)));
                }
                Self::Pair(own, plane, other) => {
                    let place = (plane - CONTEXTS) % NEAR.len();
                    let image = NEAR.iter().position(|&offset| offset == turn(NEAR[place]));
                    let image = image.expect("the offsets are symmetric");
                    visit(pair(turned(own), plane - place + image, turned(other)));
                    visit(pair(turned(other), plane - place + (image ^ 1), turned(own)));
                }
                Self::Line([before, after], blank, home) => visit(match symmetry & 1 {
                    0 => line([before, after], blank, home),
                    _ => line([after, before], 2 - blank, 2 - home),
                }),
                Self::Square(by, corners) => {
                    let mut image = corners;
                    for (corner, own) in [(-1, -1), (1, -1), (-1, 1), (1, 1)].iter().zip(corners) {
                        let (x, y) = turn(*corner);
                        image[((x + 1) / 2 + y + 1) as usize] = turned(own);
                    }
                    visit(square(by, image));
                }
            }
        }
    }
}

/// For each feature, the number of its weight. Weights are numbered in order of first use.
pub fn weight_numbers() -> Vec<u16> {
    let mut numbers = vec![u16::MAX; FEATURES];
    let mut next = 0;
    for feature in 0..FEATURES {
        if numbers[feature] == u16::MAX {
            Feature::of(feature).images(|image| numbers[image] = next);
            next += 1;
        }
    }
    numbers
}

/// `feature` itself, and three coarser features that each stand for a family of similar ones. In
/// training, a rare feature learns from its families.
#[cfg(test)]
pub fn families(feature: usize) -> [usize; 4] {
    match Feature::of(feature) {
        Feature::Square(..) => [feature, feature, FIRST_SQUARE, FIRST_SQUARE],
        Feature::Line(crossings, blank, home) => {
            let coarse = |by: u8| line(crossings.map(|count| count.div_ceil(by)), blank, home);
            [feature, coarse(2), coarse(16), line(crossings, 1, 1)]
        }
        Feature::Pair(own, plane, other) => {
            let within = |reach: i32| {
                let clipped =
                    |(x, y): Vector| code((x.clamp(-reach, reach), y.clamp(-reach, reach)));
                let [own, other] = [own, other].map(|one| vector(one).map_or(one, clipped));
                pair(own, plane, other)
            };
            let widest = match (vector(own), vector(other)) {
                _ if plane < CONTEXTS => pair(own, plane, WALL),
                (Some(a), Some(b)) => pair(code((0, 0)), plane, code((b.0 - a.0, b.1 - a.1))),
                _ => pair(WALL, plane, WALL),
            };
            [feature, within(2), within(1), widest]
        }
    }
}
