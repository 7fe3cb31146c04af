//! What crosses to and from JavaScript. `page/types.d.ts` explains each field.

use serde::{Deserialize, Serialize};
use tilegap::gaps::Rules;
use tilegap::{Error, Setting, Status};

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    Tiles,
    Gaps,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Source {
    pub game: Game,
    pub text: String,
    pub goal: Option<String>,
    pub size: Option<String>,
    pub skip_columns: Option<String>,
    pub skip_last: Option<String>,
    #[serde(default)]
    pub is_typed: bool,
    pub rules: Option<String>,
}

#[derive(Deserialize)]
pub struct Order {
    pub game: Game,
    pub seed: u64,
    #[serde(default)]
    pub size: String,
    #[serde(default)]
    pub goal: String,
    #[serde(default)]
    pub distance: u32,
    #[serde(default)]
    pub rules: String,
    #[serde(default)]
    pub ranks: usize,
}

#[derive(Deserialize)]
pub struct Effort {
    #[serde(default)]
    pub prove: bool,
    pub seconds: Option<u64>,
    pub megabytes: Option<u64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Position {
    pub game: Game,
    pub text: String,
    pub size: Option<String>,
    pub columns: usize,
    pub cells: Vec<Option<Piece>>,
    pub moves: Vec<Move>,
    pub won: bool,
    pub goal: Option<String>,
    pub goal_tiles: Option<Vec<u16>>,
    pub reaches: Option<Vec<&'static str>>,
    pub rules: Option<Rules>,
    pub ranks: Option<usize>,
}

#[derive(Serialize)]
pub struct Piece {
    pub number: usize,
    pub suit: Option<usize>,
    pub placed: bool,
}

#[derive(Clone, Copy, PartialEq, Deserialize, Serialize)]
pub struct Move {
    pub from: usize,
    pub to: usize,
    pub count: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    pub status: Status,
    pub summary: String,
    pub moves: Option<Vec<Move>>,
    pub written: Option<String>,
    pub lower_bound: u32,
    pub stop: Option<String>,
    pub nodes: f64,
    pub seconds: f64,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Progress {
    pub job: Option<String>,
    pub lower_bound: Option<u32>,
    pub best: Option<u32>,
    pub nodes: Option<f64>,
    pub done: Option<f64>,
}

#[derive(Serialize)]
pub struct Refusal {
    message: String,
    excerpt: Option<[String; 3]>,
}

/// How to make `setting` in the dialog where a puzzle is typed.
fn field(setting: &Setting) -> String {
    match setting {
        Setting::Size(size) => format!("set “Size” to {size}"),
        Setting::Goal(name) => format!("set “Goal” to {name}"),
        Setting::SkipColumns(count) => format!("set “Skip first columns” to {count}"),
        Setting::SkipLast(count) => format!("set “Skip last columns” to {count}"),
        Setting::Pairs => "write “Goal:” above it".to_owned(),
        Setting::Rules(name) => format!("set “Rules” to {name}"),
        Setting::Moves(_) => unreachable!("the page reads no written moves"),
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        // Cut here, because JavaScript does not count in bytes.
        let excerpt = error.place().map(|place| {
            let (line, marked) = (&place.excerpt, &place.marked);
            [&line[..marked.start], &line[marked.clone()], &line[marked.end..]].map(str::to_owned)
        });
        Self { message: error.explain(field), excerpt }
    }
}

impl From<serde_wasm_bindgen::Error> for Refusal {
    fn from(error: serde_wasm_bindgen::Error) -> Self {
        Self { message: error.to_string(), excerpt: None }
    }
}
