//! `gridwright field`: the cost from every cell to a goal.

mod table_file;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail};
use gridwright::Pos;
use gridwright::route::{Field, Router};
use gridwright::schema::{FieldRequest, FieldResult, Number, Site};

use self::table_file::{Band, Dtype, TableFile};
use crate::io::{self, PictureArg, Stdout, name_of};
use crate::outcome::Exit;
use crate::routing::{MapArgs, NamedSite, ThreadsArg, sketch_costs};

const EXAMPLES: &str = "\
Examples:
  gridwright field examples/maps/yard.txt --turn 2
  gridwright field examples/maps/warehouse.txt --to 1,1 --turn 5 --out costs.npy
  gridwright field examples/maps/warehouse.txt --each examples/maps/stations.csv --turn 1 \\
      --by-heading --dtype uint32 --out heuristics.npy";

/// Find the cost from every cell to a goal, under the rules of `route`
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// One field for each row of x,y in this file
    #[arg(long, value_name = "FILE", conflicts_with = "to")]
    each: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadsArg,

    /// Write the costs as .npy, of shape (height, width), or one plain field as .csv
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    /// The type of the costs in --out
    #[arg(long, value_name = "TYPE", default_value = "float64")]
    #[arg(requires = "out", ignore_case = true)]
    dtype: Dtype,

    /// Print one JSON object per field: `to`, `reached` and `max`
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
    let _ = args.request.movement.rules()?;
    let map = args.map.load(args.each.as_deref())?;
    match &args.each {
        Some(file) => args.answer_each(&read_goals(file, &map.site)?, &map)?,
        None => args.answer_one(&map)?,
    }
    Ok(Exit::Yes)
}

impl Args {
    fn answer_one(&self, map: &NamedSite) -> anyhow::Result<()> {
        let (site, mut router) = (&map.site, Router::new());
        let goals = self.request.goals(site).map_err(|error| {
            let other_way = if error.options().eq(["to"]) { " or --each FILE" } else { "" };
            anyhow!("{}: {error}{other_way}", map.name)
        })?;
        let table = self.create_table(map, None)?;
        let mut picture = self.picture.open(&map.inputs())?;
        let is_drawn = picture.wanted();
        let field = self.request.answer(site, &mut router, &goals).context(map.name.clone())?;
        if let Some(table) = table {
            table.write(0, &field, &mut Band::default())?;
            table.finish()?;
        }
        picture.add(|| Ok(self.request.picture(site, &goals, &field).titled(&map.name)))?;
        picture.finish()?;

        let shows_costs = !self.json && self.out.is_none();
        let sketch = shows_costs.then(|| self.sketch(site, &field)).flatten();
        let is_too_large = shows_costs && sketch.is_none();
        let mut text = sketch.unwrap_or_default() + &self.summary(site, &goals, &field)?;
        if is_too_large && !is_drawn {
            text += "\n--out costs.npy saves the costs, and --picture costs.png draws them";
        }
        Ok(writeln!(Stdout::styled(), "{text}")?)
    }

    fn answer_each(&self, goals: &[Pos], map: &NamedSite) -> anyhow::Result<()> {
        let table = self.create_table(map, Some(goals.len()))?;
        self.draw_first(goals, map)?;
        self.threads.print_each(goals.len(), "fields", |(router, band), index, text| {
            if text.is_none() && table.is_none() {
                return Ok(());
            }
            let goal = &goals[index..=index];
            let field = self.request.answer(&map.site, router, goal).context(map.name.clone())?;
            table.iter().try_for_each(|table| table.write(index, &field, band))?;
            let Some(text) = text else { return Ok(()) };
            Ok(writeln!(text, "{}", self.summary(&map.site, goal, &field)?)?)
        })?;
        table.map_or(Ok(()), TableFile::finish)
    }

    /// Finds these few fields a second time, so that the batch need not keep any.
    fn draw_first(&self, goals: &[Pos], map: &NamedSite) -> anyhow::Result<()> {
        let mut picture = self.picture.open(&map.inputs())?;
        let (site, mut router) = (&map.site, Router::new());
        for &goal in goals {
            picture.add(|| {
                let field = self.request.answer(site, &mut router, &[goal])?;
                let title = format!("To {}", site.name(goal));
                Ok(self.request.picture(site, &[goal], &field).titled(title))
            })?;
        }
        picture.finish()
    }

    fn create_table(
        &self,
        map: &NamedSite,
        fields: Option<usize>,
    ) -> anyhow::Result<Option<TableFile>> {
        let shape: Vec<usize> = fields.into_iter().chain(self.request.shape(&map.site)).collect();
        let create = |path: &PathBuf| TableFile::create(path, &map.inputs(), &shape, self.dtype);
        self.out.as_ref().map(create).transpose()
    }

    /// The table of costs, or one for each heading, if the map is small.
    fn sketch(&self, site: &Site, field: &Field) -> Option<String> {
        let grid = site.map().grid();
        if !self.request.by_heading {
            return sketch_costs(grid, |cell| field.cost(cell));
        }
        let (width, height) = (grid.width() as usize, grid.height() as usize);
        let layer = |(layer, heading): (usize, _)| {
            let table = sketch_costs(grid, |Pos { x, y }| {
                let mut cost = [0.0];
                field.copy_to_f64((layer * height + y as usize) * width + x as usize, &mut cost);
                Some(cost[0]).filter(|cost| cost.is_finite())
            })?;
            Some(format!("Facing {heading}\n{table}\n"))
        };
        self.request.movement.headings().iter().enumerate().map(layer).collect()
    }

    fn summary(&self, site: &Site, goals: &[Pos], field: &Field) -> anyhow::Result<String> {
        if self.json {
            return Ok(serde_json::to_string(&FieldResult::new(site, goals, field))?);
        }
        let nearest = if goals.len() > 1 { "the nearest of " } else { "" };
        let goals = Vec::from_iter(goals.iter().map(|&goal| site.name(goal))).join(" ");
        let found = match (field.reached(), field.max().map(Number)) {
            (_, None) => "no cell has a route".into(),
            (1, Some(max)) => format!("1 cell has a route, which costs {max}"),
            (many, Some(max)) => format!("{many} cells have a route, and the dearest costs {max}"),
        };
        Ok(format!("To {nearest}{goals}: {found}"))
    }
}

/// Any bad row is refused before the work starts, since each row has its place in the table.
fn read_goals(file: &Path, site: &Site) -> anyhow::Result<Vec<Pos>> {
    let rows = io::read(file, |bytes| site.query_reader().goals(bytes))?;
    if rows.is_empty() {
        bail!("{}: there are no goals; expected rows of x,y", name_of(file));
    }
    let goals = rows.iter().map(|row| {
        site.require_open("the goal", row.value()?).with_context(|| format!("line {}", row.line()))
    });
    goals.collect::<anyhow::Result<_>>().context(name_of(file))
}
