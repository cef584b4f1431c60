//! A scene as one page that replays it.
//!
//! The heading, the legend and the notes are markup. The panels travel as compressed JSON in
//! base64, which no name in them can break out of, and the script in `page/` draws them.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::{Compression, write::ZlibEncoder};
use serde::Serialize;

use super::markup::Escaped;
use super::svg;
use crate::render::scene::{DETAIL, Detail, Look, Panel, Scale, Scene, Swarm, Swatch, Symbol};
use crate::render::still::legend;

const TEMPLATE: &str = include_str!("page/page.html");
const STYLE: &str = concat!(include_str!("page/common.css"), include_str!("page/page.css"));
/// Each after those that it imports.
const SCRIPTS: [&str; 9] = [
    include_str!("page/colour.js"),
    include_str!("page/mover.js"),
    include_str!("page/swarm.js"),
    include_str!("page/panel.js"),
    include_str!("page/marks.js"),
    include_str!("page/painter.js"),
    include_str!("page/view.js"),
    include_str!("page/player.js"),
    include_str!("page/page.js"),
];

#[derive(Serialize)]
struct Data<'a> {
    detail: Detail,
    looks: BTreeMap<Symbol, Look>,
    panels: &'a [Panel],
}

pub(crate) fn write(scene: &Scene) -> String {
    // The scale of a lone panel goes with the legend, which leaves its board more room.
    let alone = scene.panels.len() == 1;
    let slot = |name| match name {
        "title" => Escaped(&scene.title).to_string(),
        "summary" => Escaped(&scene.summary).to_string(),
        "notes" => Escaped(&scene.notes.join(" ")).to_string(),
        "panels" if alone => figure(&scene.panels[0], ""),
        "panels" => scene.panels.iter().map(|panel| figure(panel, &scales(panel))).collect(),
        "scale" => scene.panels.iter().filter(|_| alone).map(scales).collect(),
        "legend" => legend_items(scene),
        "style" => format!("<style>\n{STYLE}</style>"),
        "data" => data(scene),
        "script" => format!("<script type=\"module\">\n{}</script>", script()),
        _ => unreachable!("the template has no slot {name}"),
    };
    // Filled in one pass, so that a name which looks like a slot stays a name.
    let pieces = TEMPLATE.split("@@").enumerate();
    pieces.map(|(index, piece)| if index % 2 == 0 { piece.into() } else { slot(piece) }).collect()
}

/// That of a layer is hidden until the layer is chosen.
fn scales(panel: &Panel) -> String {
    let layers = panel.layers.iter().map(|layer| {
        let (name, bar, detail) = (layer.name, scale_bar(&layer.scale), Escaped(&layer.detail));
        format!("<div data-layer=\"{name}\" hidden>{bar}<p>{detail}</p></div>\n")
    });
    [scale_bar(&panel.scale)].into_iter().chain(layers).collect()
}

pub(super) fn scale_bar(scale: &Option<Scale>) -> String {
    scale.iter().map(|scale| svg::element(&legend::scale(scale, 238.0), "")).collect()
}

pub(super) fn sample(swatch: &Swatch) -> String {
    svg::element(&legend::swatch(swatch), "")
}

fn figure(panel: &Panel, scale: &str) -> String {
    let (caption, detail) = (Escaped(&panel.caption), Escaped(&panel.detail));
    let banner = panel.banner.as_ref().map_or(String::new(), |(title, summary)| {
        format!("<hgroup><h2>{}</h2><p>{}</p></hgroup>\n", Escaped(title), Escaped(summary))
    });
    format!(
        "{banner}<figure><figcaption><b>{caption}</b> <span>{detail}</span></figcaption>\
         <div class=\"board\"><canvas></canvas></div><output></output>{scale}</figure>\n"
    )
}

fn legend_items(scene: &Scene) -> String {
    let item = |(swatch, meaning): &(_, String)| {
        format!("<li>{}<span>{}</span></li>\n", sample(swatch), Escaped(meaning))
    };
    scene.legend.iter().map(item).collect()
}

/// The modules as one, since a page of one file has nothing to import from.
fn script() -> String {
    let lines = SCRIPTS.iter().flat_map(|source| source.lines());
    lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}

/// Those of the symbols that the scene uses.
pub(super) fn looks(scene: &Scene) -> BTreeMap<Symbol, Look> {
    let symbols = scene.panels.iter().flat_map(|panel| {
        let on_layers = panel.layers.iter().flat_map(|layer| &layer.markers);
        let markers = panel
            .markers
            .iter()
            .chain(&panel.signs.markers)
            .chain(on_layers)
            .map(|marker| marker.symbol);
        let patterns = panel.mosaic.paints.iter().filter_map(|paint| Some(paint.pattern?.symbol));
        let movers = panel.swarm.iter().flat_map(|swarm| &swarm.movers).map(|mover| mover.symbol);
        markers.chain(patterns).chain(movers)
    });
    let symbols: BTreeSet<_> = symbols.chain([Symbol::Token, Symbol::Ring, Swarm::GOAL]).collect();
    symbols.into_iter().map(|symbol| (symbol, symbol.look())).collect()
}

fn data(scene: &Scene) -> String {
    let data = Data { detail: DETAIL, looks: looks(scene), panels: &scene.panels };
    let compress = || {
        let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
        encoder.write_all(&serde_json::to_vec(&data)?)?;
        encoder.finish()
    };
    BASE64_STANDARD.encode(compress().expect("a scene is plain data, and memory takes every write"))
}
