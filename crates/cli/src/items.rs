//! The puzzles of every source, numbered in one run.

use std::sync::Arc;

use tilegap::{Error, Puzzles};

use crate::context::Context;
use crate::input::{Input, Text};

/// A file's name. Standard input has none.
pub type Source = Option<Arc<str>>;

pub enum Item<T> {
    Puzzle(u64, T),
    Invalid(u64, Source, Error),
    /// A file that gave no puzzle at all.
    Unread(Source, Error),
    /// A file that may have been meant otherwise than it was read.
    Doubt(Source, Error),
}

pub struct Items<'a, T> {
    pub chunks: Box<dyn Iterator<Item = Vec<Item<T>>> + Send + 'a>,
    /// What a puzzle is called.
    pub noun: &'static str,
    /// Whether the puzzle was given on the command line.
    pub is_argument: bool,
}

impl<'a, T: Send + 'a> Items<'a, T> {
    pub fn read(
        input: &'a Input,
        noun: &'static str,
        context: &'a Context,
        read: impl Fn(Text) -> Puzzles<'static, T> + Send + 'a,
    ) -> Self {
        let mut sources = input.sources(context);
        let (mut source, mut puzzles, mut is_empty, mut index) =
            (Source::None, None::<Puzzles<T>>, false, 0);
        let chunks = std::iter::from_fn(move || {
            loop {
                if let Some(chunk) = puzzles.as_mut().and_then(Puzzles::next_chunk) {
                    is_empty = false;
                    let number = |puzzle| {
                        index += 1;
                        match puzzle {
                            Ok(puzzle) => Item::Puzzle(index, puzzle),
                            Err(error) => Item::Invalid(index, source.clone(), error),
                        }
                    };
                    return Some(chunk.into_iter().map(number).collect());
                }
                if std::mem::take(&mut is_empty) {
                    let error = Error::new(format!("the input has no {noun}"));
                    return Some(vec![Item::Unread(source.clone(), error)]);
                }
                if let Some(ended) = puzzles.take().filter(|ended| !ended.doubts().is_empty()) {
                    let doubt = |doubt: &Error| Item::Doubt(source.clone(), doubt.clone());
                    return Some(ended.doubts().iter().map(doubt).collect());
                }
                let (name, text) = sources.next()?;
                source = name.map(Arc::from);
                match text {
                    Ok(text) => (puzzles, is_empty) = (Some(read(text)), true),
                    Err(error) => return Some(vec![Item::Unread(source.clone(), error)]),
                }
            }
        });
        Self { chunks: Box::new(chunks), noun, is_argument: input.is_argument() }
    }

    /// Reads all of the input now, and counts its puzzles.
    pub fn count(&mut self) -> usize {
        let chunks: Vec<_> = self.chunks.by_ref().collect();
        let is_puzzle = |item: &&Item<T>| matches!(item, Item::Puzzle(..) | Item::Invalid(..));
        let count = chunks.iter().flatten().filter(is_puzzle).count();
        self.chunks = Box::new(chunks.into_iter());
        count
    }
}
