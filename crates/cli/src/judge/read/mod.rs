//! A judge's input into cases, as it arrives. Text passes through [`lexer`] and [`frame`], unless
//! [`pattern`] can take it whole.

mod fault;
mod frame;
mod lexer;
mod pattern;

use std::io::{ErrorKind, Read};

use tilegap::Error;

use self::frame::{Cut, Frame};
use self::lexer::Lexer;
use self::pattern::Pattern;
use super::problem::{Cases, Problem};
use crate::input::{self, Text};

const BLOCK: usize = 64 << 10;
/// The most text that is lexed before its tokens are cut into boards.
const PIECE: usize = 256;

pub enum Item {
    /// Neighbouring cases, numbered from `first`, with their cells end to end and the blank as 0.
    Cases {
        first: u64,
        cells: Vec<u8>,
    },
    Fault(Error),
}

/// The items of each block of the text.
pub struct Reader<'a> {
    text: Text,
    block: Vec<u8>,
    parser: Parser<'a>,
}

impl<'a> Reader<'a> {
    /// An item holds up to `per_item` cases.
    pub fn new(problem: &'a Problem, text: Text, per_item: usize) -> Self {
        let parser = Parser {
            problem,
            per_item,
            lexer: Lexer::new(problem.symbols, problem.cases == Cases::Counted),
            count: None,
            earlier_parts: 0,
            cells: Vec::new(),
            items: Vec::new(),
            ended: false,
        };
        Self { text, block: vec![0; BLOCK], parser }
    }
}

impl Iterator for Reader<'_> {
    type Item = Vec<Item>;

    fn next(&mut self) -> Option<Vec<Item>> {
        let Self { text, block, parser } = self;
        while parser.items.is_empty() && !parser.ended {
            let result = match text.read(block) {
                Ok(0) => parser.finish(),
                Ok(count) => parser.feed(&block[..count]),
                Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
                Err(error) => Err(input::unreadable(&error)),
            };
            parser.flush();
            if let Err(error) = result {
                parser.items.push(Item::Fault(error));
                parser.ended = true;
            }
        }
        Some(std::mem::take(&mut parser.items)).filter(|items| !items.is_empty())
    }
}

/// A part is one board or deal; a case has one or two. An `Err` ends the reading.
struct Parser<'a> {
    problem: &'a Problem,
    per_item: usize,
    lexer: Lexer,
    /// The number of cases that the text announced.
    count: Option<u64>,
    /// The parts, good or bad, before those in `cells`.
    earlier_parts: u64,
    cells: Vec<u8>,
    items: Vec<Item>,
    ended: bool,
}

impl Parser<'_> {
    fn feed(&mut self, mut text: &[u8]) -> Result<(), Error> {
        while !text.is_empty() {
            if self.lexer.is_idle()
                && let Some(pattern) = Pattern::at_start_of(text, &self.lexer)
            {
                let lines = pattern.take(&mut text, self.room(), &self.lexer, &mut self.cells);
                self.lexer.skip_lines(lines);
                if lines > 0 {
                    continue;
                }
            }
            let line_end = text.iter().take(PIECE).position(|&byte| byte == b'\n');
            let piece = text.split_off(..line_end.map_or(PIECE.min(text.len()), |end| end + 1));
            self.lexer.feed(piece.expect("the piece is within the text"))?;
            self.cut(false)?;
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<(), Error> {
        self.ended = true;
        self.lexer.feed(b"\n")?;
        self.cut(true)?;
        let per_case = self.problem.puzzle.parts() as u64;
        let cases = self.parts().div_ceil(per_case);
        let fault = match (self.problem.cases, self.count) {
            _ if !self.parts().is_multiple_of(per_case) => format!("case {cases} has no goal"),
            (_, Some(count)) if cases < count => {
                format!("the input announces {count} cases, but ends after {cases}")
            }
            (Cases::Counted | Cases::One, None) if cases == 0 => "the input is empty".to_owned(),
            _ => return Ok(()),
        };
        Err(Error::new(fault))
    }

    /// Takes the count and the parts that the tokens so far decide.
    fn cut(&mut self, at_end: bool) -> Result<(), Error> {
        let puzzle = self.problem.puzzle;
        if self.problem.cases == Cases::Counted
            && self.count.is_none()
            && !self.lexer.tokens.is_empty()
        {
            let token = self.lexer.tokens.remove(0);
            let count = token.text().parse().map_err(|_| fault::no_count(&token))?;
            self.count = Some(count);
        }
        while !self.lexer.tokens.is_empty() {
            let tokens = &self.lexer.tokens;
            if let Some(count) = self.count.filter(|_| self.room() == 0) {
                return Err(fault::beyond_count(tokens, count));
            }
            let frame = Frame { tokens, at_end, cells: puzzle.cells(), numbers: puzzle.numbers() };
            let taken = match frame.cut() {
                Cut::Undecided => break,
                Cut::Good => {
                    self.cells.extend(tokens[..frame.cells].iter().map(|token| token.number));
                    frame.cells
                }
                Cut::Bad(taken) => {
                    let case = self.parts() / puzzle.parts() as u64 + 1;
                    let error = fault::in_part(self.problem, case, &tokens[..taken]);
                    self.flush();
                    self.earlier_parts = self.parts() + 1;
                    self.cells.clear();
                    self.items.push(Item::Fault(error));
                    taken
                }
            };
            self.lexer.tokens.drain(..taken);
        }
        Ok(())
    }

    /// The parts read so far.
    fn parts(&self) -> u64 {
        self.earlier_parts + (self.cells.len() / self.problem.puzzle.cells()) as u64
    }

    /// The parts that may still come.
    fn room(&self) -> u64 {
        self.count.unwrap_or(u64::MAX).saturating_mul(self.problem.puzzle.parts() as u64)
            - self.parts()
    }

    /// Makes items of the whole cases in `cells`.
    fn flush(&mut self) {
        let (cells, parts) = (self.problem.puzzle.cells(), self.problem.puzzle.parts());
        let first = self.earlier_parts.div_ceil(parts as u64);
        // The goal of a start that was bad belongs to no case.
        let start = (first * parts as u64 - self.earlier_parts) as usize * cells;
        let Some(rest) = self.cells.get(start..) else { return };
        let whole = &rest[..rest.len() - rest.len() % (cells * parts)];
        let firsts = (first + 1..).step_by(self.per_item);
        let item = |(cells, first): (&[u8], _)| Item::Cases { first, cells: cells.to_vec() };
        self.items.extend(whole.chunks(self.per_item * cells * parts).zip(firsts).map(item));
        self.earlier_parts += (self.cells.drain(..start + whole.len()).len() / cells) as u64;
    }
}
