//! `gridwright matrix`: the cost between every two of some cells.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;
use gridwright::route::Router;
use gridwright::schema::{MatrixRequest, MatrixRow, counted};

use crate::io::Stdout;
use crate::outcome::Exit;
use crate::routing::{Dtype, MapArgs, OutArgs, TableFile, ThreadsArg};

const EXAMPLES: &str = "\
Examples:
  gridwright matrix examples/maps/warehouse.txt --each examples/maps/stations.csv --turn 5
  gridwright matrix examples/maps/warehouse.txt --each examples/maps/stations.csv --out costs.npy";

/// Rows are printed before the widest cost is known. This holds one such as 1234.5678.
const MIN_COLUMN: usize = 9;

/// Find the cost between every two of some cells, under the rules of `route`
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// The stations: a row of x,y for each
    #[arg(long, value_name = "FILE")]
    each: PathBuf,

    #[command(flatten)]
    threads: ThreadsArg,

    #[command(flatten)]
    table: OutArgs,

    /// Print one JSON object per station: `from`, and `costs` to each station
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    request: MatrixRequest,

    #[command(flatten)]
    map: MapArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let map = args.map.load(&args.request.movement, Some(&args.each))?;
    let job = args.request.on(&map.site).context(map.name.clone())?;
    let stations = map.read_cells(&args.each, "stations", |cell| job.station(cell))?;
    let table = args.table.create(&map.inputs(), &[stations.len(); 2])?;
    let names = Vec::from_iter(stations.iter().map(|&station| map.site.name(station)));
    let column = names.iter().map(String::len).fold(MIN_COLUMN, usize::max);

    let mut batch = args.threads.batch::<Router>(Some("rows"));
    let groups = job.groups(&stations, batch.threads());
    batch.print_groups(stations.len(), groups.size(), |router, group, mut text| {
        if text.is_none() && table.is_none() {
            return Ok(());
        }
        for (index, row) in group.clone().zip(job.rows(router, &groups, group)) {
            let row = row.with_context(|| map.name.clone())?;
            table.iter().try_for_each(|table| save(table, args.table.dtype, index, &row))?;
            match &mut text {
                Some(text) if args.json => writeln!(text, "{}", serde_json::to_string(&row)?)?,
                Some(text) if table.is_none() => {
                    if index == 0 {
                        print_row(text, column, "from", names.iter().cloned())?;
                    }
                    let entry =
                        |cost: &Option<_>| cost.as_ref().map_or("-".into(), ToString::to_string);
                    print_row(text, column, &names[index], row.costs.iter().map(entry))?;
                }
                _ => {}
            }
        }
        Ok(())
    })?;
    table.map_or(Ok(()), TableFile::finish)?;
    if let Some(path) = args.table.out.filter(|_| !args.json) {
        let stations = counted(stations.len(), "station");
        writeln!(Stdout::plain(), "The costs between {stations} are in {}", path.display())?;
    }
    Ok(Exit::Yes)
}

fn save(table: &TableFile, dtype: Dtype, index: usize, row: &MatrixRow) -> anyhow::Result<()> {
    match dtype {
        Dtype::Float64 => table.write(index, &row.to_f64()),
        Dtype::Uint32 => table.write(index, &row.to_u32().with_context(|| table.name.clone())?),
    }
}

fn print_row(
    out: &mut Vec<u8>,
    column: usize,
    label: &str,
    mut entries: impl Iterator<Item = String>,
) -> std::io::Result<()> {
    write!(out, "{label:column$}")?;
    entries.try_for_each(|entry| write!(out, " {entry:>column$}"))?;
    writeln!(out)
}
