//! `gridwright route`: the cheapest route, for one query or for a file of them.

mod queries;
mod report;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use gridwright::route::Router;
use gridwright::schema::RouteRequest;

use self::report::Report;
use crate::io::{PictureArg, Stdout};
use crate::outcome::{Exit, warn};
use crate::routing::{MapArgs, NamedSite, ThreadsArg};

const EXAMPLES: &str = "\
Examples:
  gridwright route examples/maps/warehouse.txt --turn 5
  gridwright route examples/maps/warehouse.txt --queries examples/maps/orders.csv --turn 5 --json
  gridwright route examples/maps/warehouse.txt --via 27,6 --via 9,9 --via 20,1 --any-order
  gridwright route examples/maps/office.yaml --metres --from -1.5,-0.5 --to 1.5,-0.5 --radius 0.15
  gridwright route examples/maps/workshop.yaml --metres --from 1.05,6.15 --facing W \\
      --to 10.15,6.95 --footprint '[[0.6,0.3],[0.6,-0.3],[-0.6,-0.3],[-0.6,0.3]]' --backing 2";

/// Find the cheapest route on a map, where turning may cost extra
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Answer a Moving AI .scen file, or a CSV with the columns sx,sy,gx,gy, in order; with `-`, each row as it arrives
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
    let map = args.map.load(&args.request.movement, args.queries.as_deref())?;
    match &args.queries {
        Some(file) => queries::answer(&args, file, map),
        None => args.answer_one(&map),
    }
}

impl Args {
    fn answer_one(&self, map: &NamedSite) -> anyhow::Result<Exit> {
        let mut picture = self.picture.open(&map.inputs())?;
        let job = self.request.on(&map.site).context(map.name.clone())?;
        let mut router = Router::new();
        let result = job.run(&mut router);
        router.take_warning().inspect(|warning| warn(&warning.to_string()));
        let result = result.context(map.name.clone())?;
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
}
