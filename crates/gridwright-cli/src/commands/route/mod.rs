//! `gridwright route`: the cheapest route, for one query or for a file of them.

mod answer;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, bail};
use gridwright::Pos;
use gridwright::formats::Row;
use gridwright::render::Picture;
use gridwright::route::{Query, Router, Rules};

use self::answer::{Answer, Printer};
use crate::io::{Input, PictureArg};
use crate::outcome::Exit;
use crate::routing::{Batch, MapArgs, RuleArgs, Site};

/// From this many queries on, it pays to prepare the map further.
const LARGE_BATCH: usize = 100;

const EXAMPLES: &str = "\
Examples:
  gridwright route examples/maps/warehouse.txt --turn 5
  gridwright route examples/maps/warehouse.txt --queries examples/maps/orders.csv --turn 5 --json
  gridwright route examples/maps/office.yaml --metres --from -1.5,-0.5 --to 1.5,-0.5 --radius 0.15";

/// Find the cheapest route on a map, where turning may cost extra
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The start: column, then row, from 0,0 at the top left [default: the S of a text map]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<String>,

    /// The goal [default: the E of a text map]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<String>,

    /// Answer a Moving AI .scen file, or a CSV with the columns sx,sy,gx,gy, in order
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    queries: Option<PathBuf>,

    /// Answer --queries on N threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = Batch::parse_threads)]
    threads: Option<NonZeroUsize>,

    /// Print one JSON object per route
    #[arg(long)]
    json: bool,

    /// Print every cell of each route, also with --queries
    #[arg(long)]
    paths: bool,

    /// Print what a robot would execute: F forward, R and L a quarter turn, r and l an eighth, U a half turn, J a jump
    #[arg(long)]
    actions: bool,

    /// Also list every cell that lies on some route of least cost
    #[arg(long)]
    all_best: bool,

    #[command(flatten)]
    picture: PictureArg,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    map: MapArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let rules = args.rules.rules()?;
    let site = args.map.load(args.queries.as_deref())?;
    match &args.queries {
        Some(file) => args.answer_file(file, site, &rules),
        None => args.answer_one(&site, &rules),
    }
}

impl Args {
    fn answer_one(&self, site: &Site, rules: &Rules) -> anyhow::Result<Exit> {
        let from = end(site, "--from", self.from.as_deref(), "start (S)", &site.starts)?;
        let to = end(site, "--to", self.to.as_deref(), "goal (E)", &site.goals)?;
        let query = Query::new(from, to).facing(self.rules.facing).arrive(self.rules.arrive);
        let mut picture = self.picture.open(&site.inputs())?;
        let answer =
            self.answer(&mut Router::new(), site, query, rules).context(site.name.clone())?;
        picture.add(|| {
            let drawn = Picture::route(site.map.grid(), query, answer.route.as_ref());
            let drawn =
                if self.all_best { drawn.with_best_cells(&answer.best_cells) } else { drawn };
            Ok(drawn.titled(&site.name))
        })?;
        picture.finish()?;

        let printer = Printer { paths: self.paths || self.json, ..self.printer(site) };
        let mut text = Vec::new();
        if self.json {
            printer.json(&mut text, &answer);
            std::io::stdout().write_all(&text)?;
        } else {
            printer.report(&mut text, &answer)?;
            anstream::stdout().write_all(&text)?;
        }
        Ok(if answer.route.is_some() { Exit::Yes } else { Exit::No })
    }

    fn answer_file(&self, file: &Path, mut site: Site, rules: &Rules) -> anyhow::Result<Exit> {
        let (name, rows) = self.read_queries(file, &site)?;
        let mut picture = self.picture.open(&site.inputs())?;
        if rows.len() >= LARGE_BATCH {
            site.map.optimize_for(rules)?;
        }
        picture.add(|| Ok(draw_first(&rows, &site, rules)))?;
        picture.finish()?;

        let printer = self.printer(&site);
        let (unreachable, bad) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let batch = Batch {
            jobs: rows.len(),
            unit: "routes",
            threads: self.threads,
            outlives_reader: false,
        };
        batch.run(|router, index, text| {
            let row = &rows[index];
            if index == 0 && !self.json {
                printer.table_heading(text)?;
            }
            let answer = row.value().map_err(anyhow::Error::from).and_then(|query| {
                self.answer(router, &site, query, rules)
                    .with_context(|| format!("line {}", row.line()))
            });
            match answer {
                Ok(answer) => {
                    if answer.route.is_none() {
                        unreachable.fetch_add(1, Relaxed);
                    }
                    if self.json {
                        printer.json(text, &answer);
                    } else {
                        printer.table_row(text, &answer)?;
                    }
                }
                Err(error) => {
                    bad.fetch_add(1, Relaxed);
                    let (query, error) = (row.value().ok(), format!("{name}: {error:#}"));
                    if self.json {
                        printer.json_error(text, query, &error)?;
                    } else {
                        printer.table_error(text, query, &error)?;
                    }
                }
            }
            Ok(())
        })?;

        let (total, unreachable, bad) = (rows.len(), unreachable.into_inner(), bad.into_inner());
        if !self.json {
            let routed = total - unreachable - bad;
            writeln!(std::io::stdout(), "{routed} of {total} have a route")?;
        }
        if bad > 0 {
            bail!("{name}: {bad} of {total} queries could not be answered; their rows say why");
        }
        Ok(Exit::Yes)
    }

    fn read_queries(&self, file: &Path, site: &Site) -> anyhow::Result<(String, Vec<Row<Query>>)> {
        let Input { name, bytes } = Input::read(file)?;
        let reader = site.query_reader().facing(self.rules.facing).arrive(self.rules.arrive);
        let rows = reader.routes(&bytes).map_err(|error| error.in_file(&name))?;
        if rows.is_empty() {
            crate::outcome::warn(&format!(
                "{name}: there are no queries; expected rows of sx,sy,gx,gy"
            ));
        }
        Ok((name, rows))
    }

    fn answer(
        &self,
        router: &mut Router,
        site: &Site,
        query: Query,
        rules: &Rules,
    ) -> anyhow::Result<Answer> {
        site.require_open("start", query.start())?;
        site.require_open("goal", query.goal())?;
        let route = router.route(&site.map, query, rules)?;
        let best_cells = match route {
            Some(_) if self.all_best => router.best_cells(&site.map, query, rules)?,
            _ => Vec::new(),
        };
        Ok(Answer { query, route, best_cells })
    }

    fn printer<'a>(&self, site: &'a Site) -> Printer<'a> {
        Printer { site, paths: self.paths, actions: self.actions, all_best: self.all_best }
    }
}

/// Finds these few routes a second time, so that the batch need not keep any.
fn draw_first(rows: &[Row<Query>], site: &Site, rules: &Rules) -> Picture {
    let mut router = Router::new();
    let answer = |(number, row): (usize, &Row<Query>)| {
        let query = row.value().ok()?;
        Some((number, query, router.route(&site.map, query, rules).ok()?))
    };
    let routes: Vec<_> = (1..).zip(rows).filter_map(answer).take(Picture::MAX_ROUTES).collect();
    let (drawn, total) = (routes.len(), rows.len());
    let picture = Picture::numbered_routes(site.map.grid(), routes).titled(&site.name);
    if drawn == total {
        return picture;
    }
    picture.noted(format!("Of {total} queries, the first {drawn} that have an answer are drawn."))
}

/// One end of the route: from its flag, or else from the map's one mark.
fn end(
    site: &Site,
    flag: &str,
    given: Option<&str>,
    what: &str,
    marked: &[Pos],
) -> anyhow::Result<Pos> {
    let name = &site.name;
    match (given, marked) {
        (Some(text), _) => site.position(flag, text),
        (None, &[only]) => Ok(only),
        (None, []) => bail!("{name}: the map marks no {what}; give {flag} X,Y"),
        (None, [first, second, ..]) => {
            bail!(
                "{name}: both {first} and {second} are marked as the {what}; choose with {flag} X,Y"
            )
        }
    }
}
