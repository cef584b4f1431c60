//! `gridwright route`: the cheapest route, for one query or for a file of them.

mod report;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, bail};
use gridwright::Interrupt;
use gridwright::formats::Row;
use gridwright::render::Picture;
use gridwright::route::{Query, Router};
use gridwright::schema::{RouteRequest, Site};

use self::report::Report;
use crate::io::{self, PictureArg, Stdout, name_of};
use crate::outcome::{Exit, warn};
use crate::routing::{MapArgs, NamedSite, ThreadsArg};

const EXAMPLES: &str = "\
Examples:
  gridwright route examples/maps/warehouse.txt --turn 5
  gridwright route examples/maps/warehouse.txt --queries examples/maps/orders.csv --turn 5 --json
  gridwright route examples/maps/office.yaml --metres --from -1.5,-0.5 --to 1.5,-0.5 --radius 0.15";

/// Find the cheapest route on a map, where turning may cost extra
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Answer a Moving AI .scen file, or a CSV with the columns sx,sy,gx,gy, in order
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadsArg,

    /// Print one JSON object per route
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    picture: PictureArg,

    #[command(flatten)]
    request: RouteRequest,

    #[command(flatten)]
    map: MapArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    // Bad rules are refused once, before the map is read, and not in every row of a batch.
    let _ = args.request.movement.rules()?;
    let map = args.map.load(args.queries.as_deref())?;
    match &args.queries {
        Some(file) => args.answer_file(file, map),
        None => args.answer_one(&map),
    }
}

impl Args {
    fn answer_one(&self, map: &NamedSite) -> anyhow::Result<Exit> {
        let mut picture = self.picture.open(&map.inputs())?;
        let result = self.request.run(&map.site, &mut Router::new()).context(map.name.clone())?;
        picture.add(|| Ok(result.picture(&map.site).context("no query")?.titled(&map.name)))?;
        picture.finish()?;

        let mut text = Vec::new();
        if self.json {
            result.write_json(&map.site, &mut text)?;
            writeln!(text)?;
            Stdout::plain().write_all(&text)?;
        } else {
            Report { site: &map.site, request: &self.request, result: &result }
                .in_full(&mut text)?;
            Stdout::styled().write_all(&text)?;
        }
        Ok(if result.route.is_some() { Exit::Yes } else { Exit::No })
    }

    fn answer_file(&self, file: &Path, mut map: NamedSite) -> anyhow::Result<Exit> {
        let (name, movement) = (name_of(file), &self.request.movement);
        let reader = map.site.query_reader().facing(movement.facing).arrive(movement.arrive);
        let rows = io::read(file, |bytes| reader.routes(bytes))?;
        if rows.is_empty() {
            warn(&format!("{name}: there are no queries; expected rows of sx,sy,gx,gy"));
        }
        let mut picture = self.picture.open(&map.inputs())?;
        if rows.len() >= Site::LARGE_BATCH {
            map.site.optimize(&movement.rules()?, &Interrupt::default())?;
        }
        picture.add(|| Ok(self.draw_first(&rows, &map.site).titled(&map.name)))?;
        picture.finish()?;

        let (site, request) = (&map.site, &self.request);
        let (unreachable, bad) = (AtomicUsize::new(0), AtomicUsize::new(0));
        self.threads.print_each(rows.len(), "routes", |router, index, text| {
            let row = &rows[index];
            let Some(text) = text else {
                // The exit code still tells of a bad row, and that takes no search.
                let is_bad = row.value().and_then(|query| request.validate(site, query)).is_err();
                bad.fetch_add(is_bad.into(), Relaxed);
                return Ok(());
            };
            let answer = row.value().map_err(anyhow::Error::from).and_then(|query| {
                request.answer(site, router, query).with_context(|| format!("line {}", row.line()))
            });
            let result = answer.unwrap_or_else(|error| {
                request.refusal(site, row.value().ok(), format!("{name}: {error:#}"))
            });
            if result.route.is_none() {
                if result.error.is_some() { &bad } else { &unreachable }.fetch_add(1, Relaxed);
            }
            if self.json {
                result.write_json(site, text)?;
                text.push(b'\n');
                return Ok(());
            }
            Ok(Report { site, request, result: &result }.table_row(text, index == 0)?)
        })?;

        let (total, unreachable, bad) = (rows.len(), unreachable.into_inner(), bad.into_inner());
        if !self.json {
            writeln!(Stdout::plain(), "{} of {total} have a route", total - unreachable - bad)?;
        }
        if bad > 0 {
            bail!("{name}: {bad} of {total} queries could not be answered; their rows say why");
        }
        Ok(Exit::Yes)
    }

    /// Finds these few routes a second time, so that the batch need not keep any.
    fn draw_first(&self, rows: &[Row<Query>], site: &Site) -> Picture {
        let mut router = Router::new();
        let request = RouteRequest { all_best: false, ..self.request.clone() };
        let answer = |(number, row): (usize, &Row<Query>)| {
            let query = row.value().ok()?;
            Some((number, query, request.answer(site, &mut router, query).ok()?.route))
        };
        let routes: Vec<_> = (1..).zip(rows).filter_map(answer).take(Picture::MAX_ROUTES).collect();
        let (drawn, total) = (routes.len(), rows.len());
        let picture = Picture::numbered_routes(site.map().grid(), routes);
        match total {
            _ if drawn == total => picture,
            1 => picture.noted("The one query has no answer."),
            _ => picture
                .noted(format!("Of {total} queries, the first {drawn} with an answer are drawn.")),
        }
    }
}
