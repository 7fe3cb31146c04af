//! `--svg`: each puzzle's moving picture, in a file.

use std::path::PathBuf;

use tilegap::{Error, ErrorKind};

use crate::context::Context;
use crate::exit::Exit;
use crate::input;
use crate::items::Items;

/// Stands for the puzzle's number in the file's name.
const NUMBER: &str = "{}";

#[derive(clap::Args)]
pub struct Svg {
    /// Write a moving picture of the solution; {} in the name stands for the puzzle's number
    #[arg(long = "svg", value_name = "FILE")]
    path: Option<PathBuf>,
}

impl Svg {
    /// Refuses, before any work, a name that would lose a picture or some other file.
    pub fn check<T: Send + 'static>(&self, items: &mut Items<'_, T>) -> Result<(), Error> {
        let Some(path) = self.path.as_ref().filter(|_| self.pattern().is_none()) else {
            return Ok(());
        };
        let is_svg = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg"));
        let fault = if !is_svg && path.metadata().is_ok_and(|file| file.len() > 0) {
            "this exists, and only a file that ends in .svg is overwritten".to_owned()
        } else if items.count() > 1 {
            format!("a picture shows one {}; for one each, put {NUMBER} in the name", items.noun)
        } else {
            return Ok(());
        };
        Err(input::in_file(path.to_str(), &Error::new(fault)))
    }

    fn pattern(&self) -> Option<&str> {
        self.path.as_ref()?.to_str().filter(|name| name.contains(NUMBER))
    }

    /// Writes the `picture` of puzzle number `index`. A failure is reported, and loses no answer.
    pub fn write(
        &self,
        index: u64,
        picture: impl FnOnce() -> Result<String, Error>,
        context: &Context,
    ) -> Exit {
        let numbered = self.pattern().map(|name| name.replace(NUMBER, &index.to_string()).into());
        let Some(path) = numbered.or_else(|| self.path.clone()) else { return Exit::Success };
        let unwritable =
            |error| Error::new(format!("cannot write: {error}")).of_kind(ErrorKind::Io);
        match picture().and_then(|text| std::fs::write(&path, text).map_err(unwritable)) {
            Ok(()) => Exit::Success,
            Err(error) => {
                context.complain(None, &input::in_file(path.to_str(), &error));
                Exit::BadInput
            }
        }
    }
}
