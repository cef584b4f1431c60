//! What an editor's file holds, in terms that Tiled and LDtk share, before rules give it a meaning.

use std::collections::BTreeMap;

use super::shape::{Point, Shape, plus};
use crate::formats::text::tidy;
use crate::{Heading, Result};

pub(super) const PARALLAX: &str =
    "scrolls with parallax, which is not read, so it lies where it would with none";
pub(super) const OVERSIZED: &str =
    "has tiles that are drawn larger than a cell, and each counts only in one";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Editor {
    Tiled,
    Ldtk,
    /// Any editor of text, with a legend in the rules.
    Text,
}

pub(super) struct Document {
    pub(super) editor: Editor,
    pub(super) is_isometric: bool,
    /// The size of a cell in pixels, unless a layer or the rules say otherwise.
    pub(super) cell: Point,
    /// The kinds of tile that the sheets use.
    pub(super) looks: Vec<Look>,
    pub(super) sheets: Vec<Sheet>,
}

/// A Tiled map, or one level of an LDtk project or a text file.
pub(super) struct Sheet {
    /// What a rule's `level` matches: the level's identifier or number, or the map's file name
    /// without its ending.
    pub(super) name: String,
    /// Named only if the project has several.
    pub(super) world: Option<String>,
    /// Whether the world says where the sheet lies. A linear one does not.
    pub(super) is_placed: bool,
    pub(super) depth: i64,
    /// In the world's pixels, as is every position in the sheet.
    pub(super) corner: Point,
    pub(super) size: Point,
    /// An error if the sheet has a file of its own, which is broken.
    pub(super) layers: Result<Vec<Layer>>,
    pub(super) in_text: Option<InText>,
}

/// Where the first cell of a text level is.
pub(super) struct InText {
    /// Its name without its ending.
    pub(super) file: String,
    pub(super) line: usize,
    pub(super) column: usize,
    /// The first line between its rows that looks empty.
    pub(super) blank_line: Option<usize>,
}

#[derive(Default)]
pub(super) struct Layer {
    /// Its own name last, after those of its groups.
    pub(super) path: Vec<String>,
    pub(super) cell: Point,
    pub(super) patches: Vec<Patch>,
    pub(super) objects: Vec<Object>,
    /// What was not read of it, as a warning goes on after its name.
    pub(super) doubt: Option<&'static str>,
}

/// A rectangle of tiles, row by row.
pub(super) struct Patch {
    pub(super) corner: Point,
    pub(super) width: usize,
    pub(super) tiles: Vec<Stamp>,
}

/// A look and how it is flipped, with Tiled's flags in the top bits. Zero is no tile.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Stamp(pub(super) u32);

impl Stamp {
    pub(super) const FLIPPED_X: u32 = 1 << 31;
    pub(super) const FLIPPED_Y: u32 = 1 << 30;
    pub(super) const TRANSPOSED: u32 = 1 << 29;
    pub(super) const FLAGS: u32 = 0xF << 28;

    pub(super) fn new(look: usize, flags: u32) -> Self {
        Self((look as u32 + 1) | flags & Self::FLAGS)
    }

    #[inline]
    pub(super) fn look(self) -> Option<usize> {
        ((self.0 & !Self::FLAGS) as usize).checked_sub(1)
    }

    /// Where a tile that is drawn pointing to `heading` points, once flipped on the screen.
    pub(super) fn flip(self, heading: Heading, is_isometric: bool) -> Heading {
        let sign = |flag: u32| if self.0 & flag == 0 { 1 } else { -1 };
        let (x, y) = heading.delta();
        let (x, y) = if is_isometric { (x - y, x + y) } else { (x, y) };
        let (x, y) = if self.0 & Self::TRANSPOSED == 0 { (x, y) } else { (y, x) };
        let (x, y) = (x * sign(Self::FLIPPED_X), y * sign(Self::FLIPPED_Y));
        let delta = if is_isometric { ((y + x) / 2, (y - x) / 2) } else { (x, y) };
        Heading::EIGHT.into_iter().find(|other| other.delta() == delta).unwrap_or(heading)
    }
}

/// A Tiled object or an LDtk entity.
pub(super) struct Object {
    /// What references to it hold.
    pub(super) id: String,
    pub(super) look: Look,
    pub(super) shape: Shape,
    /// The point whose cell stands for it.
    pub(super) anchor: Point,
    /// Only its flags count.
    pub(super) stamp: Stamp,
    /// Clockwise.
    pub(super) quarter_turns: usize,
}

/// All that a rule can ask of a tile, an integer value, an object or a character.
#[derive(Default)]
pub(super) struct Look {
    /// Empty, but in a text level.
    pub(super) character: String,
    pub(super) tile: Option<TileId>,
    /// The number of an LDtk integer value. Its identifier is `name`.
    pub(super) value: Option<u32>,
    pub(super) class: String,
    pub(super) name: String,
    pub(super) tags: Vec<String>,
    pub(super) fields: Fields,
    /// How far a tile in a layer lies from its cell.
    pub(super) shift: Point,
    /// What was not read of it, as a warning goes on after the name of its tileset or class.
    pub(super) doubts: Vec<&'static str>,
}

/// A field that is null or empty has no values, and an array has many.
pub(super) type Fields = BTreeMap<String, Vec<Value>>;

impl Document {
    /// A rules file is typed or pasted, and so tidied. The names that it must match are tidied alike.
    pub(super) fn tidy_names(mut self) -> Self {
        self.looks.iter_mut().for_each(Look::tidy_names);
        for sheet in &mut self.sheets {
            tidy_name(&mut sheet.name);
            for layer in sheet.layers.iter_mut().flatten() {
                layer.path.iter_mut().for_each(tidy_name);
                layer.objects.iter_mut().for_each(|object| object.look.tidy_names());
            }
        }
        self
    }
}

fn tidy_name(name: &mut String) {
    *name = tidy(std::mem::take(name)).into_owned();
}

impl Look {
    /// Such as `entity "Door"`, `value 1 "walls"` or `tile 4 of tileset "dungeon"`.
    pub(super) fn describe(&self, editor: Editor) -> String {
        let kind = match (&self.tile, self.value) {
            (Some(tile), _) => format!("tile {} of tileset {:?}", tile.id, tile.tileset),
            (_, Some(value)) => format!("value {value}"),
            _ if editor == Editor::Ldtk => return format!("entity {:?}", self.class),
            _ if editor == Editor::Text => return format!("character {:?}", self.character),
            _ => "object".into(),
        };
        let given = [("", &self.name), (" of class", &self.class)].into_iter();
        let given = given.filter(|(_, word)| !word.is_empty());
        given.fold(kind, |kind, (lead, word)| format!("{kind}{lead} {word:?}"))
    }

    fn tidy_names(&mut self) {
        let fields = std::mem::take(&mut self.fields).into_iter();
        self.fields = fields.map(|(name, values)| (tidy(name).into_owned(), values)).collect();
        for value in self.fields.values_mut().flatten() {
            if let Value::Text(text) = value {
                tidy_name(text);
            }
        }
        let tileset = self.tile.iter_mut().map(|tile| &mut tile.tileset);
        tileset.chain(&mut self.tags).chain([&mut self.class, &mut self.name]).for_each(tidy_name);
    }

    /// About how much memory a copy takes.
    pub(super) fn bytes(&self) -> usize {
        let values = self.fields.values().flatten().map(|value| value.text().unwrap_or_default());
        let names = self.fields.keys().chain(&self.tags).chain([&self.class, &self.name]);
        let names = names.chain(self.tile.iter().map(|tile| &tile.tileset)).map(String::as_str);
        128 + names.chain(values).map(|text| 32 + text.len()).sum::<usize>()
    }
}

pub(super) struct TileId {
    pub(super) tileset: String,
    pub(super) id: u32,
    /// Why the tileset could not be read, so that the tile's class and properties are unknown.
    pub(super) unread: Option<crate::Error>,
}

pub(super) enum Value {
    /// Numbers and booleans too.
    Text(String),
    /// An object's id.
    Reference(String),
    Point(Point),
}

impl Value {
    /// A plain JSON value. Null and the empty string are no value.
    pub(super) fn of_json(json: &serde_json::Value) -> Option<Self> {
        match json {
            serde_json::Value::Null => None,
            serde_json::Value::String(text) => (!text.is_empty()).then(|| Self::Text(text.clone())),
            other => Some(Self::Text(other.to_string())),
        }
    }

    pub(super) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

impl Layer {
    /// With its groups, as `group/layer`.
    pub(super) fn name(&self) -> String {
        self.path.join("/")
    }

    /// Each tile, with the corner of its square.
    pub(super) fn tiles(&self, looks: &[Look]) -> impl Iterator<Item = (Point, usize, Stamp)> {
        self.patches.iter().flat_map(move |patch| {
            patch.tiles.iter().enumerate().filter_map(move |(index, &stamp)| {
                let look = stamp.look()?;
                let (x, y) = ((index % patch.width) as f64, (index / patch.width) as f64);
                let corner = plus(patch.corner, [x * self.cell[0], y * self.cell[1]]);
                Some((plus(corner, looks[look].shift), look, stamp))
            })
        })
    }
}
