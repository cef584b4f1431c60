//! Route queries from a stream, each as soon as its line has ended.

use std::io::Read;

use super::records::Records;
use super::table::{Layout, ROUTES};
use super::{QueryReader, Row, Rows, scenario};
use crate::formats::lines::{Lines, MAX_WAITING_BYTES, row_too_long};
use crate::route::Query;
use crate::{Error, Result};

pub(super) struct RouteStream<R> {
    reader: QueryReader,
    lines: Lines<R>,
    /// Lines that cannot be read yet: a title that a header may follow, or a row with an open quote.
    held: String,
    /// The number of the first of them.
    line: usize,
    kind: Option<Kind>,
    /// A fault of the whole stream, which comes after the rows before it.
    fault: Option<Error>,
    is_over: bool,
}

enum Kind {
    Scenario,
    Table(Layout<6>),
}

impl<R: Read> RouteStream<R> {
    pub(super) fn new(reader: QueryReader, input: R) -> Self {
        let (lines, held) = (Lines::new(input), String::new());
        Self { reader, lines, held, line: 1, kind: None, fault: None, is_over: false }
    }

    /// Waits for more lines, and reads those that can be.
    fn read_more(&mut self, rows: &mut Rows<Query>) -> Result<()> {
        let text = std::mem::take(&mut self.held) + &self.lines.next()?;
        if self.kind.is_none() && self.line == 1 && scenario::is_scenario(&text) {
            self.kind = Some(Kind::Scenario);
        }
        let mut records = Records::part(&text, self.line, !self.lines.has_ended());
        let parse = |cells: [&str; 6]| self.reader.route(cells);
        match &self.kind {
            Some(Kind::Scenario) => {
                scenario::read(&text, self.line, &self.reader, rows)?;
                records = Records::part("", self.line + text.lines().count(), true);
            }
            Some(Kind::Table(layout)) => ROUTES.read_rows(layout, &mut records, parse, rows)?,
            None if self.line > 1 && text.trim_ascii_start().is_empty() => {}
            None if self.lines.has_ended() || ROUTES.has_begun(&records) => {
                let layout = ROUTES.find_layout(&mut records)?;
                ROUTES.read_rows(&layout, &mut records, parse, rows)?;
                self.kind = (!layout.is_guess).then_some(Kind::Table(layout));
            }
            None => {}
        }
        (self.held, self.line) = (records.rest().into(), records.line());
        if self.held.len() > MAX_WAITING_BYTES { Err(row_too_long(self.line)) } else { Ok(()) }
    }
}

impl<R: Read> Iterator for RouteStream<R> {
    type Item = Result<Vec<Row<Query>>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut rows = Rows::new();
        while rows.rows.is_empty() && !self.is_over {
            self.fault = self.read_more(&mut rows).err();
            self.is_over = self.fault.is_some() || self.lines.has_ended();
        }
        if rows.rows.is_empty() { self.fault.take().map(Err) } else { Some(Ok(rows.rows)) }
    }
}
