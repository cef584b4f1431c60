//! `gridwright field`: the cost from every cell to a goal, or from a start to every cell.

mod tables;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, anyhow};
use gridwright::Pos;
use gridwright::route::{Field, Router};
use gridwright::schema::{FieldJob, FieldRequest, Number, Site};

use self::tables::{Band, TableArgs};
use crate::io::{PictureArg, Stdout};
use crate::outcome::{Exit, warn};
use crate::routing::{MapArgs, NamedSite, ThreadsArg, sketch_costs};

const EXAMPLES: &str = "\
Examples:
  gridwright field examples/maps/yard.txt --turn 2
  gridwright field examples/maps/warehouse.txt --to 1,1 --turn 5 --out costs.npy
  gridwright field examples/maps/yard.txt --from 0,0 --max-cost 6
  gridwright field examples/maps/yard.txt --to 0,3 --to 7,0 --flow flow.npy --nearest nearest.npy
  gridwright field examples/maps/warehouse.txt --each examples/maps/stations.csv --turn 1 \\
      --by-heading --dtype uint32 --out heuristics.npy";

/// Find the cost from every cell to a goal, or from a start, under the rules of `route`
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// One field for each row of x,y in this file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "to"])]
    each: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadsArg,

    #[command(flatten)]
    tables: TableArgs,

    /// Print one JSON object per field: `to` or `from`, `reached` and `max`
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    picture: PictureArg,

    #[command(flatten)]
    request: FieldRequest,

    #[command(flatten)]
    map: MapArgs,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let map = args.map.load(&args.request.movement, args.each.as_deref())?;
    let job = args.request.on(&map.site).context(map.name.clone())?;
    match &args.each {
        Some(file) => {
            let goals = map.read_cells(file, "goals", |goal| job.end(goal))?;
            args.answer_each(&job, &goals, &map)?;
        }
        None => args.answer_one(&job, &map)?,
    }
    Ok(Exit::Yes)
}

impl Args {
    fn answer_one(&self, job: &FieldJob, map: &NamedSite) -> anyhow::Result<()> {
        let (site, mut router) = (&map.site, Router::new());
        let ends = job.ends().map_err(|error| {
            let other_way = if error.options().eq(["to"]) { " or --each FILE" } else { "" };
            anyhow!("{}: {error}{other_way}", map.name)
        })?;
        let tables = self.tables.create(&map.inputs(), &job.shape())?;
        let mut picture = self.picture.open(&map.inputs())?;
        let (shows_costs, is_drawn) = (!self.json && !tables.has_costs(), picture.wanted());
        if tables.has_flow() {
            tables.write_flow(0, &job.flow(&mut router, &ends).context(map.name.clone())?)?;
        }
        let field = job.answer(&mut router, &ends).context(map.name.clone())?;
        tables.write_costs(0, &field, &mut Band::default())?;
        tables.finish()?;
        picture.add(|| Ok(job.picture(&ends, &field).titled(&map.name)))?;
        picture.finish()?;

        let sketch = shows_costs.then(|| self.sketch(site, &field)).flatten();
        let is_too_large = shows_costs && sketch.is_none();
        let mut text = sketch.unwrap_or_default() + &self.summary(job, site, &ends, &field)?;
        if is_too_large && !is_drawn {
            text += "\n--out costs.npy saves the costs, and --picture costs.png draws them";
        }
        router.take_warning().inspect(|warning| warn(&warning.to_string()));
        Ok(writeln!(Stdout::styled(), "{text}")?)
    }

    fn answer_each(&self, job: &FieldJob, goals: &[Pos], map: &NamedSite) -> anyhow::Result<()> {
        let tables =
            self.tables.create(&map.inputs(), &[vec![goals.len()], job.shape()].concat())?;
        self.draw_first(job, goals, map)?;
        let mut batch = self.threads.batch::<(Router, Band)>(Some("fields"));
        let (groups, name) = (job.groups(goals, batch.threads()), || map.name.clone());
        // A flow is a search of its own, and its errors come between those of the fields.
        let size = if tables.has_flow() { 1 } else { groups.size() };
        batch.print_groups(goals.len(), size, |(router, band), group, mut text| {
            if tables.has_flow() {
                let flow = job.flow(router, &goals[group.clone()]).with_context(name)?;
                tables.write_flow(group.start, &flow)?;
            }
            if text.is_none() && !tables.has_costs() {
                return Ok(());
            }
            let mut fields = job.answer_group(router, &groups, group.clone());
            for index in group {
                let field = fields.next_field().expect("each goal has one").with_context(name)?;
                tables.write_costs(index, &field, band)?;
                if let Some(text) = &mut text {
                    writeln!(
                        text,
                        "{}",
                        self.summary(job, &map.site, &goals[index..=index], &field)?
                    )?;
                }
            }
            Ok(())
        })?;
        tables.finish()
    }

    /// Finds these few fields a second time, so that the batch need not keep any.
    fn draw_first(&self, job: &FieldJob, goals: &[Pos], map: &NamedSite) -> anyhow::Result<()> {
        let (mut picture, mut router) = (self.picture.open(&map.inputs())?, Router::new());
        for &goal in goals {
            picture.add(|| {
                let field = job.answer(&mut router, &[goal])?;
                Ok(job.picture(&[goal], &field).titled(format!("To {}", map.site.name(goal))))
            })?;
        }
        picture.finish()
    }

    /// The table of costs, or one for each heading, if the map is small.
    fn sketch(&self, site: &Site, field: &Field) -> Option<String> {
        let grid = site.grid();
        if !self.request.by_heading {
            return sketch_costs(grid, |cell| field.cost(cell));
        }
        let (width, height) = (grid.width() as usize, grid.height() as usize);
        let verb = if self.request.from.is_some() { "Arriving" } else { "Facing" };
        let layer = |(layer, heading): (usize, _)| {
            let table = sketch_costs(grid, |Pos { x, y }| {
                let mut cost = [0.0];
                field.copy_to_f64((layer * height + y as usize) * width + x as usize, &mut cost);
                Some(cost[0]).filter(|cost| cost.is_finite())
            })?;
            Some(format!("{verb} {heading}\n{table}\n"))
        };
        self.request.movement.headings().iter().enumerate().map(layer).collect()
    }

    fn summary(
        &self,
        job: &FieldJob,
        site: &Site,
        ends: &[Pos],
        field: &Field,
    ) -> anyhow::Result<String> {
        if self.json {
            return Ok(serde_json::to_string(&job.result(ends, field))?);
        }
        let way = match ends {
            _ if self.request.from.is_some() => "From",
            [_] => "To",
            _ => "To the nearest of",
        };
        let ends = Vec::from_iter(ends.iter().map(|&end| site.name(end))).join(" ");
        let found = match (field.reached(), field.max().map(Number)) {
            (_, None) => "no cell has a route".into(),
            (1, Some(max)) => format!("1 cell has a route, which costs {max}"),
            (many, Some(max)) => format!("{many} cells have a route, and the dearest costs {max}"),
        };
        Ok(format!("{way} {ends}: {found}"))
    }
}
