//! The words that mean something in a title, a column's header or a JSON key.

const GOAL: [&str; 3] = ["goal", "target", "目标"];
/// These name a goal only as in "final state", "End:", or after a start.
const END: [&str; 9] =
    ["final", "end", "ending", "finish", "desired", "expected", "solved", "destination", "dst"];
const START: [&str; 8] =
    ["start", "starting", "initial", "init", "scrambled", "source", "src", "初始"];
#[rustfmt::skip]
const STATE: [&str; 14] = [
    "state", "tiles", "grid", "position", "positions", "pos", "configuration", "config", "matrix",
    "node", "list", "board", "hardest", "状态",
];
/// What may lead up to the word for a goal. Others, as in "near goal", only talk of one.
#[rustfmt::skip]
const LEADS: [&str; 12] = [
    "the", "a", "your", "this", "here", "is", "and", "please", "enter", "input", "to", "reach",
];

fn is_among(word: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(word))
}

/// The runs of letters before any bracket, with `goalState` as two.
pub(crate) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text.split(['(', '[']).next().unwrap_or_default();
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|letter: char| !letter.is_alphabetic());
        let mut pairs = rest.char_indices().skip(1).zip(rest.chars());
        let end = pairs.find(|&((_, next), last)| {
            !next.is_alphabetic() || (last.is_lowercase() && next.is_uppercase()) || next == '状'
        });
        let (word, after) = rest.split_at(end.map_or(rest.len(), |((at, _), _)| at));
        rest = after;
        Some(word).filter(|word| !word.is_empty())
    })
}

/// What a field of a record holds. Of several that hold a puzzle, the first in this order counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Key {
    Board,
    Start,
    /// Looser names for a puzzle. The second may be a mere number.
    State,
    Puzzle,
    Goal,
    /// The goal, if it is a board and there is no `Goal`.
    End,
    Size,
    Width,
    Height,
    Metric,
    Rules,
    Solution,
    /// The solution, where there is no `Solution`.
    Moves,
    Notation,
    /// Whose solution it is.
    Name,
    /// Marks the result of a check, whose `end` is no goal.
    Verdict,
}

impl Key {
    pub fn of(name: &str) -> Option<Self> {
        let names: [(&[&str], Self); 16] = [
            (&["board", "deal", "sequences"], Self::Board),
            (&START, Self::Start),
            (&STATE, Self::State),
            (&["puzzle"], Self::Puzzle),
            (&GOAL, Self::Goal),
            (&END, Self::End),
            (&["size"], Self::Size),
            (&["width", "cols", "columns"], Self::Width),
            (&["height", "rows"], Self::Height),
            (&["metric"], Self::Metric),
            (&["rules"], Self::Rules),
            (&["solution", "answer"], Self::Solution),
            (&["moves"], Self::Moves),
            (&["notation"], Self::Notation),
            (&["name", "student"], Self::Name),
            (&["verdict"], Self::Verdict),
        ];
        let key = |word| names.iter().find(|(names, _)| is_among(word, names)).map(|(_, key)| *key);
        let mut words = words(name);
        match (words.next()?, words.next(), words.next()) {
            (word, None, _) => key(word),
            (first, Some(noun), None) => match (key(first), key(noun)?) {
                (Some(Self::End | Self::Solution), noun) if noun.is_puzzle() => Some(Self::Goal),
                (Some(key), noun) if key <= Self::Goal && noun.is_puzzle() => Some(key),
                (Some(Self::Name), noun @ (Self::Name | Self::Solution)) => Some(noun),
                (None, Self::Solution) if is_among(first, &["your", "my"]) => Some(Self::Solution),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn is_puzzle(self) -> bool {
        self < Self::Goal
    }
}

/// Whether a goal follows `title`: "Target" or "Enter the goal state:", but not "Goal: have fun" or
/// "Ten moves from the goal". A bare "End" is enough `after_start`.
pub(crate) fn is_goal_title(title: &str, after_start: bool) -> bool {
    let is_goal = |word: &str| is_among(word, &GOAL) || is_among(word, &END);
    let (mut words, mut is_led, mut last) = (words(title), true, "");
    let Some(name) = words.find(|word| {
        let is_found = is_goal(word);
        (is_led, last) =
            if is_found { (is_led, last) } else { (is_led && is_among(word, &LEADS), *word) };
        is_found
    }) else {
        return false;
    };
    let (is_strong, end) = (is_among(name, &GOAL), title.trim_end().chars().last());
    // A declaration may have any type, and a long prompt points to "the following goal".
    (is_led || end == Some('=') || is_among(last, &["following"]))
        && match words.next() {
            Some(next) => {
                is_among(next, &STATE)
                    || (is_strong
                        && is_among(next, &["is", "puzzle"])
                        && words.next().is_none()
                        && !title.contains(char::is_numeric))
            }
            None if is_strong => {
                title.split_once(':').is_none_or(|(_, rest)| rest.trim().is_empty())
            }
            None => after_start || matches!(end, Some(':' | '=')),
        }
}

/// Whether `text` has the word for a goal anywhere.
pub(crate) fn mentions_goal(text: &str) -> bool {
    text.split(['(', '[']).flat_map(words).any(|word| is_among(word, &GOAL))
}

/// Whether `title` marks a puzzle as a start, so that its goal may be yet to come.
pub(crate) fn is_start_title(title: &str) -> bool {
    words(title).take(4).any(|word| is_among(word, &START))
        || (title.ends_with([':', '=']) && Key::of(title).is_some_and(Key::is_puzzle))
}

/// Whether what follows `label` tells about a puzzle, and is none: "blank moves:".
pub(super) fn is_caption(label: &str) -> bool {
    words(label).last().is_some_and(|word| is_among(word, &["move", "moves", "solution", "size"]))
}

/// Whether `line` says that the input is over: "END", "The end", "end of file".
pub(super) fn is_closing(line: &str) -> bool {
    let first = words(line).find(|word| !is_among(word, &["the"]));
    first.is_some_and(|word| is_among(word, &["end", "eof", "done", "stop", "quit", "exit", "fin"]))
}
