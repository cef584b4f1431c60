//! A scene in parts, for a page that lays it out and shows one after another.
//!
//! The scripts in `page/` draw it as they do a replay. What has a number for each cell travels as an
//! array, since on a large board its JSON would take longer than the search.

use std::mem::take;

use serde_json::json;

use super::html::{looks, sample, scale_bar};
use crate::render::Picture;
use crate::render::scene::{DETAIL, Mosaic, Panel, Values};

/// What one way of colouring a board has for each cell.
#[derive(Debug)]
pub struct Sheet {
    /// The `blocks` of its mosaic.
    pub blocks: Vec<u16>,
    /// Its values, with NaN for none. It is empty if there are none at all.
    pub values: Vec<f64>,
}

impl Sheet {
    fn take(mosaic: &mut Mosaic, values: &mut Option<Values>) -> Self {
        let values = values.iter_mut().flat_map(|values| take(&mut values.cells));
        Self {
            blocks: mosaic.take_blocks(),
            values: values.map(|it| it.unwrap_or(f64::NAN)).collect(),
        }
    }
}

/// The scene as JSON, and the sheets that this lacks: each panel's own, and then those of its layers.
///
/// The `sample` of a line of the legend is SVG, and so is a `scale`. All else is plain text.
pub fn scene_parts(picture: &Picture) -> (String, Vec<Sheet>) {
    let (scene, mut sheets) = (&picture.0, Vec::new());
    let mut panels = scene.panels.clone();
    for panel in &mut panels {
        sheets.push(Sheet::take(&mut panel.mosaic, &mut panel.values));
        sheets
            .extend(panel.layers.iter_mut().map(|it| Sheet::take(&mut it.mosaic, &mut it.values)));
    }
    let caption = |panel: &Panel| {
        let layers = panel.layers.iter().map(|layer| {
            json!({"name": layer.name, "detail": layer.detail, "scale": scale_bar(&layer.scale)})
        });
        json!({
            "caption": panel.caption, "detail": panel.detail, "banner": panel.banner,
            "scale": scale_bar(&panel.scale), "layers": Vec::from_iter(layers),
        })
    };
    let legend = (scene.legend.iter())
        .map(|(swatch, meaning)| json!({"sample": sample(swatch), "meaning": meaning}));
    let words = json!({
        "title": scene.title, "summary": scene.summary, "notes": scene.notes,
        "legend": Vec::from_iter(legend), "captions": Vec::from_iter(panels.iter().map(caption)),
    });
    let json = serde_json::to_string(&Parts { words, detail: DETAIL, looks: looks(scene), panels });
    (json.expect("a scene is plain data"), sheets)
}

#[derive(serde::Serialize)]
struct Parts<Detail, Looks> {
    words: serde_json::Value,
    detail: Detail,
    looks: Looks,
    panels: Vec<Panel>,
}
