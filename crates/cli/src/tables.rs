//! `tilegap tables …`

use std::io::ErrorKind;
use std::time::Instant;

use indicatif::DecimalBytes;
use serde_json::{Value, json};
use tilegap::cache::{Cache, Fault, Stored};
use tilegap::tiles::{Metric, Size, tables};

use crate::context::Context;
use crate::exit::{Exit, Failure};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show the cached tables
    #[command(after_help = "Examples:\n  tilegap tables list\n  tilegap tables list --json")]
    List,
    /// Build a size's tables now, rather than when a search earns them
    ///
    /// It builds the strongest that fit in 1 GB, or in --memory.
    #[command(after_help = "Examples:
  tilegap tables build --size 4x4
  tilegap tables build --size 4x4 --metric mtm
  tilegap tables build --size 5x5 --memory 16G")]
    Build {
        /// Width by height
        #[arg(long, value_name = "WxH")]
        size: Size,
        /// Count single-tile moves (stm), or slides of a whole line of tiles (mtm)
        #[arg(long, default_value = "stm", value_name = "stm|mtm")]
        metric: Metric,
    },
    /// Check each cached table, and prove its distances right
    #[command(after_help = "Example:\n  tilegap tables verify")]
    Verify,
    /// Remove the cached tables, and no other file
    #[command(after_help = "Example:\n  tilegap tables clear")]
    Clear,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<Exit, Failure> {
        let tables = Tables { cache: context.cache(), context };
        match self {
            Self::List => tables.list(),
            Self::Build { size, metric } => tables.build(size, metric),
            Self::Verify => tables.verify(),
            Self::Clear => tables.clear(),
        }
    }
}

struct Tables<'a> {
    cache: Cache,
    context: &'a Context,
}

impl Tables<'_> {
    fn list(&self) -> Result<Exit, Failure> {
        let stored = self.cache.tables().map_err(|error| self.cannot("read", &error))?;
        for Stored { name, path, bytes, last_used } in &stored {
            let used = humantime::format_rfc3339_seconds((*last_used).max(std::time::UNIX_EPOCH));
            let fields = json!({"path": path.to_string_lossy(), "last_used": used.to_string()});
            self.row(name, *bytes, &format!("last used {used}"), fields)?;
        }
        self.summary(&format!("{} in {}", count(&stored), self.folder()))?;
        Ok(Exit::Success)
    }

    fn build(&self, size: Size, metric: Metric) -> Result<Exit, Failure> {
        let control = self.context.timed_control();
        let (mut sizes, mut started) = (Vec::new(), Instant::now());
        for table in tables::build(size, metric, &self.cache, &control) {
            let table = match table {
                Ok(table) => table,
                Err(Fault::Stopped(stop)) => return Ok(self.stopped(stop)),
                Err(fault) => return Err(self.cannot("write to", &fault)),
            };
            let seconds = std::mem::replace(&mut started, Instant::now()).elapsed().as_secs_f64();
            let (status, text) = match table.is_new {
                true => ("built", format!("built in {seconds:.2} s")),
                false => ("cached", "already there".to_owned()),
            };
            let fields = json!({"status": status, "seconds": seconds});
            self.row(&table.name, table.bytes, &text, fields)?;
            sizes.push(table.bytes);
        }
        self.summary(&match sizes.is_empty() {
            true => format!("{size} in {} has no tables within the limits", metric.name()),
            false => format!("{} for {size} in {}", amount(&sizes), self.folder()),
        })?;
        Ok(Exit::Success)
    }

    fn verify(&self) -> Result<Exit, Failure> {
        let stored = self.cache.tables().map_err(|error| self.cannot("read", &error))?;
        let (control, mut exit, mut right) = (self.context.timed_control(), Exit::Success, 0);
        for table in &stored {
            let (status, fault, earned) = match tables::verify(table, &control) {
                Ok(()) => ("ok", None, Exit::Success),
                // Another process has removed it meanwhile.
                Err(Fault::Io(error)) if error.kind() == ErrorKind::NotFound => continue,
                Err(fault @ Fault::Damaged(_)) => ("damaged", Some(fault), Exit::Wrong),
                Err(fault @ Fault::Io(_)) => ("unreadable", Some(fault), Exit::BadInput),
                Err(fault @ Fault::Stopped(_)) => ("unknown", Some(fault), Exit::Limit),
            };
            let reason = fault.map(|fault| fault.to_string());
            let text = reason.as_ref().map_or(status.to_owned(), |why| format!("{status}: {why}"));
            self.row(&table.name, table.bytes, &text, json!({"status": status, "reason": reason}))?;
            (exit, right) = (exit.max(earned), right + usize::from(reason.is_none()));
        }
        let advice = if exit == Exit::Wrong { "; the damaged will be rebuilt at need" } else { "" };
        self.summary(&format!("{right} of {} proved right{advice}", count(&stored)))?;
        Ok(exit)
    }

    fn clear(&self) -> Result<Exit, Failure> {
        let removed = self.cache.clear().map_err(|error| self.cannot("clear", &error))?;
        for table in removed.iter().filter(|_| self.context.json) {
            self.row(&table.name, table.bytes, "", json!({"status": "removed"}))?;
        }
        self.summary(&format!("removed {} from {}", count(&removed), self.folder()))?;
        Ok(Exit::Success)
    }

    /// Prints one table, with `text` for people or `fields` for programs.
    fn row(&self, name: &str, bytes: u64, text: &str, mut fields: Value) -> Result<(), Failure> {
        let line = if self.context.json {
            (fields["name"], fields["bytes"]) = (name.into(), bytes.into());
            format!("{fields}\n")
        } else {
            let (name, bytes) = (name.escape_debug().to_string(), DecimalBytes(bytes).to_string());
            format!("{name:<20} {bytes:>10}  {text}\n")
        };
        self.context.print(line.as_bytes())
    }

    fn summary(&self, text: &str) -> Result<(), Failure> {
        if self.context.json { Ok(()) } else { self.context.print(format!("{text}\n").as_bytes()) }
    }

    fn stopped(&self, stop: tilegap::Stop) -> Exit {
        self.context.note(&format!("stopped ({stop}); the finished tables are kept"));
        Exit::Limit
    }

    fn cannot(&self, verb: &str, cause: &dyn std::error::Error) -> Failure {
        Failure::io(format!("cannot {verb} {}: {cause}", self.folder()))
    }

    fn folder(&self) -> String {
        self.cache.folder().map_or("the cache".to_owned(), |folder| folder.display().to_string())
    }
}

fn count(tables: &[Stored]) -> String {
    amount(&tables.iter().map(|table| table.bytes).collect::<Vec<_>>())
}

/// The number of tables and their size, as in `2 tables (1.50 MB)`.
fn amount(sizes: &[u64]) -> String {
    let plural = if sizes.len() == 1 { "" } else { "s" };
    format!("{} table{plural} ({})", sizes.len(), DecimalBytes(sizes.iter().sum()))
}
