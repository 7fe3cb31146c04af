//! What stands around the puzzles in a file: titles, captions and closing words.

use std::mem::take;

use super::event::Event;
use super::form::{Form, Found, Item};
use super::row::{Row, Value};
use super::words::{is_caption, is_closing};

/// The caption above the positions along a solution, which are no puzzles.
pub const STEPS_CAPTION: &str = "step by step:";

pub(super) struct Document<F: Form> {
    pub form: F,
    pub found: Found<F>,
    /// Words that are a puzzle gone wrong, unless a puzzle follows them.
    suspect: Option<Row>,
    /// The first word of the file's first title. Later titles tend to repeat it.
    title_word: Option<String>,
    /// A frame has just ended: words below it are its caption.
    below_frame: bool,
    in_steps: bool,
}

impl<F: Form> Document<F> {
    pub fn new(form: F) -> Self {
        let found = Found::new();
        Self { form, found, suspect: None, title_word: None, below_frame: false, in_steps: false }
    }

    /// Whether nothing but titles has been read.
    pub fn is_at_top(&self) -> bool {
        self.found.total == 0
    }

    /// Takes `line` if it simply goes on with a list of one-line puzzles, and says whether it did.
    pub fn take_plain(&mut self, line: &str) -> bool {
        let in_list = self.found.below_one_liner && !self.below_frame && self.suspect.is_none();
        let puzzle = in_list.then(|| self.form.next_in_list(line)).flatten();
        puzzle.map(|puzzle| self.found.push_one_liner(Ok(puzzle))).is_some()
    }

    pub fn take(&mut self, event: Event) {
        self.in_steps &= !matches!(event, Event::EmptyLine);
        let event = match event {
            _ if self.in_steps => return,
            Event::Comment(row) if !self.form.awaits_row(row.cells.len()) => return,
            Event::Label(label) => {
                if !self.title(&label) {
                    self.found.items.push(Item::Remark(label));
                }
                return;
            }
            Event::Doubt(doubt) => return self.found.doubts.push(doubt),
            event => event,
        };
        let below_one_liner = take(&mut self.found.below_one_liner);
        let below_frame = take(&mut self.below_frame);
        match event {
            Event::Prose(words) if self.title(&words) => {}
            Event::Prose(words) if below_frame => {
                self.form.close(&mut self.found);
                (self.below_frame, self.in_steps) = (true, words.written() == STEPS_CAPTION);
            }
            Event::Prose(words) if !self.form.awaits_row(words.cells.len()) => {
                self.prose(words, below_one_liner)
            }
            Event::Row(row) | Event::Prose(row) | Event::Comment(row) => {
                self.suspect = None;
                self.form.row(row, &mut self.found);
            }
            Event::Joined(rows) => {
                self.suspect = None;
                self.form.joined(rows, &mut self.found);
            }
            Event::Record(fields) => {
                self.suspect = None;
                self.form.close(&mut self.found);
                self.form.record(&fields, &mut self.found);
            }
            Event::Border => {
                if below_frame {
                    self.form.close(&mut self.found);
                }
                self.below_frame = true;
            }
            Event::EmptyLine => {
                self.form.empty_line(&mut self.found);
                self.found.below_one_liner = false;
                if !self.is_at_top() {
                    self.refuse_suspect();
                }
            }
            Event::Fault(error) => {
                self.suspect = None;
                self.form.cut_off(&mut self.found);
                self.found.push_one_liner(Err(error));
            }
            Event::Label(_) | Event::Doubt(_) => {}
        }
    }

    pub fn finish(&mut self) {
        self.form.finish(&mut self.found);
        self.refuse_suspect();
        self.found.end_count();
    }

    /// Takes `words` if they say something about the next puzzle.
    fn title(&mut self, words: &Row) -> bool {
        let is_understood = self.form.title(words, &mut self.found);
        if is_understood {
            self.found.below_one_liner = false;
        }
        is_understood
    }

    /// Words are a title, except in a list of one-line puzzles or if half of them are cells.
    fn prose(&mut self, words: Row, below_one_liner: bool) {
        self.form.close(&mut self.found);
        let in_list = below_one_liner || self.found.below_one_liner;
        let (text, first) = (words.written(), words.text(&words.cells[0]));
        let is_title = text.ends_with(':') || self.title_word.as_deref() == Some(first);
        let is_remark =
            is_closing(text) || text.split_once(':').is_some_and(|(label, _)| is_caption(label));
        let is_suspect = match self.is_at_top() {
            true => {
                self.title_word = Some(first.to_owned());
                true
            }
            false => {
                !is_title
                    && !is_remark
                    && (self.found.is_list || 2 * words.symbols().count() >= words.cells.len())
            }
        };
        if is_suspect {
            self.suspect.get_or_insert(words.clone());
            if in_list {
                self.refuse_suspect();
            }
        }
        self.found.items.push(Item::Title(words));
        self.found.below_one_liner = is_suspect && in_list;
    }

    fn refuse_suspect(&mut self) {
        if let Some(words) = self.suspect.take() {
            let word = words.cells.iter().find(|cell| cell.value == Value::Word);
            let error = words.error_not(word.unwrap_or(&words.cells[0]), F::CELL);
            let was_list = self.found.is_list;
            self.found.push(Err(error));
            self.found.is_list = was_list;
        }
    }
}
