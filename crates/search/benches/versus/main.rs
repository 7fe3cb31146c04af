//! Times this crate beside the `pathfinding` crate, on the same states, moves and bounds.
//!
//!     cargo bench -p tilegap-search [-- FILTER]
//!
//! Each run is a process of its own on one thread, so that the memory it adds can be read (on
//! Linux).

mod fifteen;
#[allow(dead_code)]
#[path = "../../examples/pancakes.rs"]
mod pancakes;
#[allow(dead_code)]
#[path = "../../examples/rush_hour.rs"]
mod rush_hour;

use std::process::Command;
use std::time::Instant;

use fifteen::Fifteen;
use pancakes::Pancakes;
use pathfinding::prelude as theirs;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use rush_hour::RushHour;
use tilegap_search::{Bounded, Control, Puzzle, astar, bfs, ida};

const ROUNDS: usize = 3;

/// A puzzle that every search here can take.
trait Contest: Bounded<State = u64, Move: Send> + Sync {}
impl<P: Bounded<State = u64, Move: Send> + Sync> Contest for P {}

fn main() {
    let args: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    if let [puzzle, algorithm, library] = &args[..] {
        let (idle, started) = (peak_megabytes(), Instant::now());
        let moves = run(puzzle, algorithm, library);
        return println!("{moves} {} {}", started.elapsed().as_secs_f64(), peak_megabytes() - idle);
    }
    println!("{:18}{:>20}{:>20}{:>8}{:>8}", "", "tilegap-search", "pathfinding", "speed", "memory");
    for puzzle in ["pancakes", "rush-hour", "fifteen"] {
        for algorithm in ["bfs", "astar", "ida"] {
            if args.iter().all(|filter| format!("{puzzle} {algorithm}").contains(filter)) {
                compare(puzzle, algorithm);
            }
        }
    }
}

/// Prints the best of alternating rounds.
fn compare(puzzle: &str, algorithm: &str) {
    let mut best = [[f64::INFINITY; 2]; 2];
    for _ in 0..ROUNDS {
        let runs = ["tilegap", "pathfinding"].map(|library| measure([puzzle, algorithm, library]));
        assert_eq!(runs[0][0], runs[1][0], "the solutions' lengths differ");
        for ([seconds, megabytes], run) in best.iter_mut().zip(runs) {
            (*seconds, *megabytes) = (seconds.min(run[1]), run[2]);
        }
    }
    print!("{puzzle:11}{algorithm:7}");
    best.iter().for_each(|[seconds, megabytes]| print!("{seconds:9.3} s{megabytes:6.0} MB"));
    println!("{:7.1}×{:8.2}", best[1][0] / best[0][0], best[0][1] / best[1][1]);
}

/// Moves in all, seconds and megabytes.
fn measure(args: [&str; 3]) -> Vec<f64> {
    let output = Command::new(std::env::current_exe().unwrap()).args(args).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let figures = String::from_utf8(output.stdout).unwrap();
    figures.split_whitespace().map(|figure| figure.parse().unwrap()).collect()
}

fn peak_megabytes() -> f64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kilobytes = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    kilobytes.map_or(f64::NAN, |kilobytes| kilobytes.parse::<f64>().unwrap() / 1024.0)
}

/// Solves a few problems, as hard as `algorithm` can manage in a second or so.
fn run(puzzle: &str, algorithm: &str, library: &str) -> usize {
    fn all(puzzle: &impl Contest, starts: &[u64], how: (&str, &str)) -> usize {
        starts.iter().map(|start| solve(puzzle, start, how).expect("a solution")).sum()
    }
    let how = (algorithm, library);
    match puzzle {
        "pancakes" => {
            let (count, problems) = if algorithm == "bfs" { (10, 4) } else { (14, 24) };
            let sorted = Pancakes::stack(0..u64::from(count));
            let starts = scrambles(&Pancakes(count), sorted, 200, problems);
            all(&Weakened(Pancakes(count)), &starts, how)
        }
        "rush-hour" => {
            let lot = match algorithm {
                "bfs" => "P...CC../PE.LLLMM/PEHHH.../AA...FK./..O..FKB/..O.GGKB/NNODD.J./.III..J.",
                "astar" => {
                    "PHHH.K.G/P...BK.G/P.ELBKCG/AAELB.C./..E..OC./..JJJOC./DD.F...N/MM.FIIIN"
                }
                _ => "EMMMK.../E...KIII/.HHOO.JJ/AA..D.../.B..DPPG/.BLLL..G/FB.NNNCG/F.....C.",
            };
            let (puzzle, start) = RushHour::parse(lot).unwrap();
            all(&puzzle, &[start], how)
        }
        _ => {
            let (steps, problems) = if algorithm == "bfs" { (20, 4) } else { (48, 40) };
            let puzzle = Fifteen::new();
            all(&puzzle, &scrambles(&puzzle, Fifteen::GOAL, steps, problems), how)
        }
    }
}

/// The length of a shortest solution.
fn solve(puzzle: &impl Contest, start: &u64, how: (&str, &str)) -> Option<usize> {
    let control = Control::new().with_threads(1);
    let (bound, is_goal) =
        (|state: &_| puzzle.lower_bound(state), |state: &_| puzzle.is_goal(state));
    let plain = |state: &_| successors(puzzle, state, |child| child);
    let costed = |state: &_| successors(puzzle, state, |child| (child, 1));
    Some(match how {
        ("bfs", "tilegap") => bfs::search(puzzle, start, &control).moves()?.len(),
        ("astar", "tilegap") => astar::search(puzzle, start, &control).moves()?.len(),
        (_, "tilegap") => ida::search(puzzle, start, &control).moves()?.len(),
        ("bfs", _) => theirs::bfs(start, plain, is_goal)?.len() - 1,
        ("astar", _) => theirs::astar(start, costed, bound, is_goal)?.1 as usize,
        (_, _) => theirs::idastar(start, costed, bound, is_goal)?.1 as usize,
    })
}

/// The list that `pathfinding` asks for, sized so that it seldom grows.
fn successors<P: Puzzle, T>(puzzle: &P, state: &P::State, wrap: impl Fn(P::State) -> T) -> Vec<T> {
    let mut children = Vec::with_capacity(32);
    puzzle.moves(state, |_, child| children.push(wrap(child)));
    children
}

/// The ends of `count` seeded walks that never step straight back.
fn scrambles(puzzle: &impl Puzzle<State = u64>, goal: u64, steps: usize, count: u64) -> Vec<u64> {
    let walk = |seed| {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let (mut before, mut state) = (goal, goal);
        for _ in 0..steps {
            let mut children = successors(puzzle, &state, |child| child);
            children.retain(|&child| child != before);
            (before, state) = (state, children[random.next_u32() as usize % children.len()]);
        }
        state
    };
    (0..count).map(walk).collect()
}

/// Pancakes with three quarters of their bound. The whole bound leaves too little search to time.
struct Weakened(Pancakes);

impl Puzzle for Weakened {
    type State = u64;
    type Move = u32;

    fn moves(&self, stack: &u64, visit: impl FnMut(u32, u64)) {
        self.0.moves(stack, visit);
    }

    fn is_goal(&self, stack: &u64) -> bool {
        self.0.is_goal(stack)
    }
}

impl Bounded for Weakened {
    fn lower_bound(&self, stack: &u64) -> u32 {
        (self.0.lower_bound(stack) * 3).div_ceil(4)
    }
}
