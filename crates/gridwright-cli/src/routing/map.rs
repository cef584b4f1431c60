//! The map that a command names.

use std::path::{Path, PathBuf};

use anyhow::bail;
use gridwright::formats::Resolver;
use gridwright::schema::{MapRequest, Notation, Site, Source};

use crate::io::{is_standard_input, name_of, source};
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
    pub fn load(&self, table: Option<&Path>) -> anyhow::Result<NamedSite> {
        if is_standard_input(&self.map) && table.is_some_and(is_standard_input) {
            bail!("only one input can be standard input; give the other as a file");
        }
        let name = name_of(&self.map);
        let site =
            self.request.open(&source(&self.map)?, &Resolver::default(), Notation::ColumnRow)?;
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
}
