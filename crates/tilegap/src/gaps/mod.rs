//! The patience games Gap and Gaps (Montana).

mod answer;
mod card;
mod check;
mod deal;
mod deserialize;
mod generate;
mod odds;
mod play;
mod read;
mod review;
mod rules;
mod search;
mod solver;
mod svg;
mod verify;

pub use answer::{Answer, BestLine};
pub use card::{Card, Spelling};
pub use check::{Check, check};
pub use deal::{Deal, Move};
pub use generate::Dealer;
pub use odds::{Odds, Survey};
pub use read::{Record, read};
pub use review::Review;
pub use rules::Rules;
pub use solver::{Options, Solver};
