//! Laying sheets out on one grid, and sorting their pieces by the rules into ground and things.

mod selection;
mod sorting;
mod unruled;

use std::collections::BTreeMap;

use super::document::{Document, Editor, Look, Object, Sheet, Stamp};
use super::quota::Quota;
use super::rules::{Empty, Role, Rule, RuleSet};
use super::shape::{Lattice, Point, Shape, bounds, plus};
use crate::grid::checked_area;
use crate::level::Room;
use crate::{Error, Grid, Pos, Result};
#[cfg(all(feature = "render", feature = "schema"))]
pub(crate) use selection::Selection;
use sorting::SortedLayer;
use unruled::Sightings;

/// As many as 4,096 × 4,096.
const MAX_CELLS: usize = 1 << 24;

/// What a cell is. Where several pieces lie on it, the last of these wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Paint {
    /// Between the levels of a joined world, or beyond the end of a row of text.
    Void,
    Empty,
    Floor,
    Wall,
    Bridge,
}

impl Paint {
    fn of(role: Role) -> Self {
        match role {
            // A button must not turn the empty cell, which stands for its wall, into floor.
            Role::Ignore | Role::Button => Self::Void,
            Role::Wall => Self::Wall,
            Role::Bridge => Self::Bridge,
            _ => Self::Floor,
        }
    }
}

/// A tile, an object or a place, with the meaning that the rules gave it.
pub(super) struct Piece<'a> {
    pub(super) rule: &'a Rule,
    /// `None` for a place.
    pub(super) look: Option<&'a Look>,
    pub(super) object: Option<&'a Object>,
    pub(super) stamp: Stamp,
    /// `None` if it lies outside its level.
    pub(super) anchor: Option<Pos>,
    /// Only if it is a thing.
    pub(super) cells: Vec<Pos>,
    /// The cell from which the positions in its rule count.
    pub(super) origin: Pos,
}

pub(super) struct Canvas<'a> {
    pub(super) document: &'a Document,
    pub(super) rules: &'a RuleSet,
    pub(super) quota: &'a Quota<'a>,
    pub(super) lattice: Lattice<'a>,
    pub(super) rooms: Vec<Room>,
    /// The things, and all that a link could refer to.
    pub(super) pieces: Vec<Piece<'a>>,
    size: [u32; 2],
    paint: Vec<Paint>,
    /// By the description of their kind.
    unruled: BTreeMap<String, Sightings>,
}

impl<'a> Canvas<'a> {
    pub(super) fn paint(
        document: &'a Document,
        sheets: &'a [Sheet],
        rules: &'a RuleSet,
        quota: &'a Quota,
    ) -> Result<Self> {
        let (sorted, whole) = sort(document, sheets, rules, quota)?;
        let size = whole.within.map(|(_, end)| end);
        let area = size[0] as usize * size[1] as usize;
        quota.paint(area as u64)?;
        let mut canvas = Self {
            document,
            rules,
            quota,
            lattice: whole,
            rooms: Vec::new(),
            pieces: Vec::new(),
            size,
            paint: vec![Paint::Void; area],
            unruled: BTreeMap::new(),
        };

        for (sheet, layers) in sheets.iter().zip(&sorted) {
            canvas.open_room(sheet, whole, sheets.len() > 1)?;
            layers.iter().try_for_each(|layer| canvas.paint_layer(layer))?;
            canvas.paint_places(|place| place.level.is_some() && place.takes_sheet(sheet))?;
        }
        canvas.lattice = whole;
        canvas.paint_places(|place| place.level.is_none())?;
        canvas.require_meanings(sheets[0].in_text.as_ref())?;
        Ok(canvas)
    }

    pub(super) fn walls(&self) -> Result<Grid> {
        Grid::from_walls(self.size[0], self.size[1], |pos| self.is_wall(pos))
    }

    /// The cells between joined levels that lie right below a level's open cells.
    pub(super) fn voids_below_levels(&self) -> impl Iterator<Item = Pos> {
        let bottom = |room: &Room| {
            let y = room.corner.y + room.height;
            (room.corner.x..room.corner.x + room.width).map(move |x| Pos::new(x, y))
        };
        self.rooms.iter().filter(|room| room.height > 0).flat_map(bottom).filter(|&pos| {
            pos.y < self.size[1]
                && self.paint[self.index(pos)] == Paint::Void
                && !self.is_wall(pos.offset((0, -1)))
        })
    }

    fn is_wall(&self, pos: Pos) -> bool {
        match self.paint[self.index(pos)] {
            Paint::Void | Paint::Wall => true,
            Paint::Empty => self.rules.empty == Empty::Wall,
            Paint::Floor | Paint::Bridge => false,
        }
    }

    fn index(&self, pos: Pos) -> usize {
        pos.y as usize * self.size[0] as usize + pos.x as usize
    }

    /// Narrows the lattice to one sheet, and makes its cells empty.
    fn open_room(&mut self, sheet: &Sheet, whole: Lattice<'a>, is_joined: bool) -> Result<()> {
        let inset =
            [0, 1].map(|axis| (sheet.size[axis] / whole.cell[axis]).ceil() * whole.cell[axis]);
        let [xs, ys] = whole.spans(sheet.corner, plus(sheet.corner, inset));
        self.lattice = Lattice { within: [(xs.start, xs.end), (ys.start, ys.end)], ..whole };
        self.quota.paint(xs.len() as u64 * ys.len() as u64 / 8)?;
        // A text level has a patch for each row, and nothing beyond the end of a short one.
        let text = sheet.layers.iter().flatten().filter(|_| sheet.in_text.is_some());
        let mut lengths = text.flat_map(|layer| &layer.patches).map(|row| row.width);
        for y in ys.clone() {
            let first = self.index(Pos::new(xs.start, y));
            let row = &mut self.paint[first..][..lengths.next().unwrap_or(xs.len())];
            row.iter_mut().for_each(|cell| *cell = Paint::Empty.max(*cell));
        }
        // LDtk numbers each level's cells from its corner, and Tiled a map's from its origin.
        let shown_at = match self.document.editor {
            Editor::Ldtk | Editor::Text => [0; 2],
            Editor::Tiled => [0, 1].map(|axis| (sheet.corner[axis] / whole.cell[axis]) as i64),
        };
        if is_joined || shown_at != [0; 2] {
            self.rooms.push(Room {
                name: is_joined.then(|| sheet.name.clone()),
                corner: Pos::new(xs.start, ys.start),
                shown_at,
                width: xs.len() as u32,
                height: ys.len() as u32,
            });
        }
        Ok(())
    }

    fn origin(&self) -> Pos {
        Pos::new(self.lattice.within[0].0, self.lattice.within[1].0)
    }

    fn paint_layer(&mut self, sorted: &SortedLayer<'a>) -> Result<()> {
        let layer = sorted.layer;
        let mut last = None;
        let mut unruled: BTreeMap<usize, Sightings> = BTreeMap::new();
        for (corner, look, stamp) in layer.tiles(&self.document.looks) {
            let rule = match last {
                Some((known, rule)) if known == look => rule,
                _ => last.insert((look, sorted.tiles[&look])).1,
            };
            let shape = Shape::square(corner, layer.cell);
            match chosen(rule) {
                Some(rule) if rule.is(Role::Ignore) && rule.label.is_none() => {}
                None => {
                    let first =
                        || Sightings { first: self.lattice.cell_at(shape.centre()), count: 0 };
                    unruled.entry(look).or_insert_with(first).count += 1;
                }
                Some(rule) => {
                    let piece = self.piece(rule, Some(&self.document.looks[look]), stamp);
                    self.add(piece, &shape, shape.centre())?;
                }
            }
        }
        for (look, sightings) in unruled {
            self.miss(&self.document.looks[look], layer, sorted.tiles[&look], sightings);
        }
        for (object, &rule) in layer.objects.iter().zip(&sorted.objects) {
            match chosen(rule) {
                None => {
                    let first = self.lattice.cell_at(object.anchor);
                    self.miss(&object.look, layer, rule, Sightings { first, count: 1 });
                }
                Some(rule) => {
                    let piece = self.piece(rule, Some(&object.look), object.stamp);
                    let piece = Piece { object: Some(object), ..piece };
                    self.add(piece, &object.shape, object.anchor)?;
                }
            }
        }
        Ok(())
    }

    fn paint_places(&mut self, is_here: impl Fn(&Rule) -> bool) -> Result<()> {
        self.quota.paint(self.rules.places.len() as u64)?;
        let (Lattice { corner, cell: size, .. }, origin) = (self.lattice, self.origin());
        for place in self.rules.places.iter().filter(|place| is_here(place)) {
            let rule = self.rules.cite(place);
            let refuse = |fault| Err(Error::invalid(format!("{rule} {fault}")));
            if place.is(Role::Unchosen) {
                return refuse("still says is = \"?\"".into());
            }
            for &(x, y) in place.at.iter().flat_map(|cells| cells.all()) {
                let at = plus([origin.x, origin.y].map(f64::from), [x, y].map(f64::from));
                let centre = [0, 1].map(|axis| corner[axis] + (at[axis] + 0.5) * size[axis]);
                if self.lattice.cell_at(centre).is_none() {
                    return refuse(format!("places something at {x},{y}, which is off the level"));
                }
                let piece = self.piece(place, None, Stamp::default());
                self.add(piece, &Shape::Box(centre, centre), centre)?;
            }
        }
        Ok(())
    }

    fn piece(&self, rule: &'a Rule, look: Option<&'a Look>, stamp: Stamp) -> Piece<'a> {
        let origin = self.origin();
        Piece { rule, look, object: None, stamp, anchor: None, cells: Vec::new(), origin }
    }

    fn add(&mut self, mut piece: Piece<'a>, shape: &Shape, anchor: Point) -> Result<()> {
        let roles = &piece.rule.roles;
        let ground = roles.iter().map(|&role| Paint::of(role)).max().unwrap_or(Paint::Void);
        let is_thing = roles.iter().any(|role| role.is_thing());
        let (paint, width) = (&mut self.paint, self.size[0] as usize);
        let cover = |pos: Pos| {
            let cell = &mut paint[pos.y as usize * width + pos.x as usize];
            *cell = ground.max(*cell);
            piece.cells.extend(is_thing.then_some(pos));
        };
        match roles[..] {
            [Role::Ignore] => {}
            _ if roles.iter().all(|role| role.takes_one_cell()) => {
                self.lattice.cell_at(anchor).into_iter().for_each(cover)
            }
            _ => self.lattice.cover(shape, cover)?,
        }
        if !is_thing && piece.object.is_none() && piece.rule.label.is_none() {
            return Ok(());
        }
        self.quota.things(piece.cells.len().max(1))?;
        piece.cells.sort_unstable_by_key(|pos| (pos.y, pos.x));
        piece.cells.dedup();
        piece.anchor = self.lattice.cell_at(anchor).or(piece.cells.first().copied());
        if is_thing && piece.cells.is_empty() {
            let ([x, y], piece) = (anchor, self.describe(&piece));
            return Err(Error::invalid(format!("{piece} at pixel {x},{y} lies outside the level")));
        }
        self.pieces.push(piece);
        Ok(())
    }

    /// Such as `entity "Door" at 3,4`.
    pub(super) fn describe(&self, piece: &Piece<'_>) -> String {
        let at = piece.anchor.map(|pos| format!(" at {pos}")).unwrap_or_default();
        piece.look.map_or("the place".into(), |look| look.describe(self.document.editor)) + &at
    }
}

/// The layers of each sheet with the rules of their pieces, and the cells that they all lie on.
fn sort<'a>(
    document: &'a Document,
    sheets: &'a [Sheet],
    rules: &'a RuleSet,
    quota: &'a Quota,
) -> Result<(Vec<Vec<SortedLayer<'a>>>, Lattice<'a>)> {
    let sort = |sheet: &'a Sheet| {
        let layers = sheet.layers.as_ref().map_err(Error::clone)?.iter();
        layers.map(|layer| SortedLayer::new(document, sheet, layer, rules, quota)).collect()
    };
    let sorted: Vec<Vec<SortedLayer>> = sheets.iter().map(sort).collect::<Result<_>>()?;
    // The finest layer that means something sets the size of a cell.
    let meaningful = sorted.iter().flatten().filter(|layer| layer.has_meaningful_tiles());
    let finest = meaningful.map(|layer| layer.layer.cell).min_by(|a, b| a[0].total_cmp(&b[0]));
    let given = rules.cell_size.filter(|_| document.editor != Editor::Text);
    let cell = given.map(|size| size.pixels()).or(finest).unwrap_or(document.cell);
    Ok((sorted, lattice_over(sheets, cell, quota)?))
}

/// The rule, unless a draft left it open.
fn chosen(rule: Option<&Rule>) -> Option<&Rule> {
    rule.filter(|rule| !rule.is(Role::Unchosen))
}

/// The cells of the least rectangle that holds all of `sheets`.
fn lattice_over<'a>(sheets: &[Sheet], cell: Point, quota: &'a Quota) -> Result<Lattice<'a>> {
    let far_corner = |sheet: &Sheet| plus(sheet.corner, sheet.size.map(|side| side.max(0.0)));
    let (corner, far) = bounds(sheets.iter().flat_map(|sheet| [sheet.corner, far_corner(sheet)]));
    let [width, height] =
        [0, 1].map(|axis| ((far[axis] - corner[axis]) / cell[axis]).ceil() as u64);
    if width.saturating_mul(height) > MAX_CELLS as u64 {
        let cause = format!("a level of {width} × {height} is over the limit of {MAX_CELLS} cells");
        return Err(Error::too_large(cause));
    }
    checked_area(width, height)?;
    Ok(Lattice { quota, corner, cell, within: [(0, width as u32), (0, height as u32)] })
}
