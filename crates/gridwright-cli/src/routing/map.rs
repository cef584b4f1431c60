//! The map that a command names.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use gridwright::Pos;
use gridwright::formats::Resolver;
use gridwright::schema::{MapRequest, Movement, Notation, Site, Source};

use crate::io::{self, is_standard_input, name_of, source};
use crate::outcome::warn;

#[derive(clap::Args)]
pub struct MapArgs {
    /// Text, numbers (JSON, CSV, digits, .npy), Moving AI, an image, ROS YAML, Tiled or LDtk; `-` is standard input
    #[arg(help_heading = None)]
    map: PathBuf,

    #[command(flatten)]
    request: MapRequest,
}

pub struct NamedSite {
    pub name: String,
    pub site: Site,
    /// Every file that the command reads, which no output may replace.
    pub inputs: Vec<PathBuf>,
}

impl MapArgs {
    /// `table` is the file of queries or goals that the command also reads, if any.
    pub fn load(&self, movement: &Movement, table: Option<&Path>) -> anyhow::Result<NamedSite> {
        // Bad rules are refused before the map is read.
        let _ = movement.rules()?;
        if is_standard_input(&self.map) && table.is_some_and(is_standard_input) {
            bail!("only one input can be standard input; give the other as a file");
        }
        let (name, map, files) = (name_of(&self.map), source(&self.map)?, Resolver::default());
        let site = self.request.open_for(movement, &map, &files, Notation::ColumnRow)?;
        site.warnings.iter().for_each(|warning| warn(&format!("{name}: {warning}")));
        let named = [Some(&*self.map), table, self.request.rules.as_ref().and_then(Source::path)];
        let inputs = named.into_iter().flatten().map(Path::to_owned);
        Ok(NamedSite { name, inputs: inputs.chain(site.linked_files.clone()).collect(), site })
    }
}

impl NamedSite {
    pub fn inputs(&self) -> Vec<&Path> {
        self.inputs.iter().map(PathBuf::as_path).collect()
    }

    /// The `x,y` of each row of `file`. Any bad row is refused before the work starts, since each
    /// has its place in a table.
    pub fn read_cells(
        &self,
        file: &Path,
        plural: &str,
        require: impl Fn(Pos) -> gridwright::Result<Pos>,
    ) -> anyhow::Result<Vec<Pos>> {
        let rows = io::read(file, |bytes| self.site.query_reader().goals(bytes))?;
        ensure!(!rows.is_empty(), "{}: there are no {plural}; expected rows of x,y", name_of(file));
        let cells = (rows.iter())
            .map(|row| require(row.value()?).with_context(|| format!("line {}", row.line())));
        cells.collect::<anyhow::Result<_>>().context(name_of(file))
    }
}
