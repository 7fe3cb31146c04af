//! Reading puzzles as people write them. Text passes through [`mod@line`], [`token`], [`scan`] (which
//! hands records to [`json`] and [`csv`]), [`nest`] and [`document`] in turn, and each puzzle's
//! [`Form`] then makes puzzles of the rows.

mod csv;
mod document;
mod event;
mod form;
mod json;
mod line;
mod moves;
mod nest;
mod prose;
mod puzzles;
mod record;
mod row;
mod scan;
mod snippet;
mod token;
mod words;

pub use document::STEPS_CAPTION;
pub(crate) use form::{Form, Found, Item};
pub(crate) use line::Line;
pub(crate) use moves::{is_separator, move_lines};
pub(crate) use prose::has_many_digits;
pub use puzzles::Puzzles;
pub(crate) use record::{Fields, LATE_GOAL};
pub(crate) use row::{Cell, Row, Value, cells, common_width, fill_holes, trim_padding};
pub(crate) use scan::Skip;
pub use snippet::Snippet;
pub(crate) use words::{Key, is_goal_title, is_start_title, mentions_goal, words};
