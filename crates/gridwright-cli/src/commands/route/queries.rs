//! `route --queries`: a file of routes, or a stream whose rows are answered as they arrive.

use std::io::Write;
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, bail};
use gridwright::Interrupt;
use gridwright::formats::{QueryReader, Row};
use gridwright::render::Picture;
use gridwright::route::{Query, Route, Router};
use gridwright::schema::{Rounds, RouteRequest, Site};

use super::Args;
use super::report::Report;
use crate::io::{self, Stdout, is_standard_input, name_of};
use crate::outcome::{Exit, warn};
use crate::routing::{Batch, NamedSite};

/// A stream may never end. Once nobody reads its answers, it gets no more rows than a file may have.
const MAX_UNREAD_ROWS: usize = 10_000_000;

/// Each item is the rows that have come since the last.
type Arrivals = Box<dyn Iterator<Item = gridwright::Result<Vec<Row<Query>>>>>;

pub fn answer(args: &Args, file: &Path, mut map: NamedSite) -> anyhow::Result<Exit> {
    let (name, movement) = (name_of(file), &args.request.movement);
    args.request.on(&map.site).context(map.name.clone())?;
    let reader = map.site.query_reader().facing(movement.facing).arrive(movement.arrive);
    let (arrivals, total) = arrivals(file, reader)?;
    let mut picture = args.picture.open(&map.inputs())?;
    let mut batch = args.threads.batch(total.map(|_| "routes"));
    total.inspect(|&total| batch.expect(total));
    let mut rounds = Rounds::new(&map.site, total);
    let mut answers = Answers { args, name: &name, tally: Tally::default(), drawn: Vec::new() };

    for rows in arrivals {
        let rows = rows.context(name.clone())?;
        let mut waiting = &rows[..];
        while let Some(round) = rounds.next(&mut waiting) {
            if round.optimize_first {
                map.site.optimize_if_room(movement, batch.threads(), &Interrupt::default())?;
            }
            if picture.wanted() {
                answers.keep_first(round.rows, &map.site)?;
            }
            answers.print(round.rows, &map.site, &mut batch, &rounds)?;
        }
        if !batch.is_read() && answers.tally.total >= MAX_UNREAD_ROWS {
            break;
        }
    }
    drop(batch);

    let Answers { tally: Tally { total, unreachable, bad }, drawn, .. } = answers;
    let (unreachable, bad) = (unreachable.into_inner(), bad.into_inner());
    if total == 0 {
        warn(&format!("{name}: there are no queries; expected rows of sx,sy,gx,gy"));
    }
    picture.add(|| Ok(draw(&map.site, drawn, total).titled(&map.name)))?;
    picture.finish()?;
    if !args.json {
        writeln!(Stdout::plain(), "{} of {total} have a route", total - unreachable - bad)?;
    }
    if bad > 0 {
        bail!("{name}: {bad} of {total} queries could not be answered; their rows say why");
    }
    Ok(Exit::Yes)
}

/// With the number of rows, unless they are a stream.
fn arrivals(file: &Path, reader: QueryReader) -> anyhow::Result<(Arrivals, Option<usize>)> {
    if is_standard_input(file) {
        return Ok((Box::new(reader.routes_from(std::io::stdin())), None));
    }
    let rows = io::read(file, |bytes| reader.routes(bytes))?;
    let total = rows.len();
    Ok((Box::new(std::iter::once(Ok(rows))), Some(total)))
}

struct Answers<'a> {
    args: &'a Args,
    /// Of the file.
    name: &'a str,
    tally: Tally,
    drawn: Vec<Drawn>,
}

#[derive(Default)]
struct Tally {
    total: usize,
    unreachable: AtomicUsize,
    bad: AtomicUsize,
}

/// A query's number, from 1, and its answer.
type Drawn = (usize, Query, Option<Route>);

impl Answers<'_> {
    fn print(
        &mut self,
        rows: &[Row<Query>],
        site: &Site,
        batch: &mut Batch<Router>,
        rounds: &Rounds,
    ) -> anyhow::Result<()> {
        let (request, Tally { total, unreachable, bad }) = (&self.args.request, &self.tally);
        let job = request.on(site)?;
        batch.print_each(rows.len(), |router, index, text| {
            let row = &rows[index];
            let Some(text) = text else {
                // The exit code still tells of a bad row, and that takes no search.
                let is_bad = row.value().and_then(|query| job.trip(query, &[])).is_err();
                bad.fetch_add(is_bad.into(), Relaxed);
                return Ok(());
            };
            let answer = row.value().map_err(anyhow::Error::from).and_then(|query| {
                let answer = rounds.count(|| job.answer(router, query, &[]));
                answer.with_context(|| format!("line {}", row.line()))
            });
            let result = answer.unwrap_or_else(|error| {
                job.refusal(row.value().ok(), format!("{}: {error:#}", self.name))
            });
            if result.route.is_none() {
                if result.error.is_some() { bad } else { unreachable }.fetch_add(1, Relaxed);
            }
            if self.args.json {
                result.write_json(site, text)?;
                text.push(b'\n');
                return Ok(());
            }
            Ok(Report { site, request, result: &result }.table_row(text, total + index == 0)?)
        })?;
        self.tally.total += rows.len();
        Ok(())
    }

    /// Finds the few routes of a picture a second time, so that the batch need not keep any.
    fn keep_first(&mut self, rows: &[Row<Query>], site: &Site) -> anyhow::Result<()> {
        let request = RouteRequest { all_best: false, smooth: false, ..self.args.request.clone() };
        let (job, mut router) = (request.on(site)?, Router::new());
        let answer = |(number, row): (usize, &Row<Query>)| {
            let query = row.value().ok()?;
            Some((number, query, job.answer(&mut router, query, &[]).ok()?.route))
        };
        let room = Picture::MAX_ROUTES - self.drawn.len();
        self.drawn.extend((self.tally.total + 1..).zip(rows).filter_map(answer).take(room));
        Ok(())
    }
}

fn draw(site: &Site, routes: Vec<Drawn>, total: usize) -> Picture {
    let drawn = routes.len();
    let picture = site.mark_keepout(Picture::numbered_routes(site.grid(), routes));
    match total {
        _ if drawn == total => picture,
        1 => picture.noted("The one query has no answer."),
        _ => picture
            .noted(format!("Of {total} queries, the first {drawn} with an answer are drawn.")),
    }
}
