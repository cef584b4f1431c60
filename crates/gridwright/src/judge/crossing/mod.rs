//! What racetrack and monkey share: a route from the top left to the bottom right.

#[cfg(feature = "render")]
mod picture;

use super::{Question, Reader};
use crate::route::{Map, Query, Route, Router, Rules};
use crate::{Grid, Interrupt, Pos, Result};

/// The longest side of a board that an explanation draws.
const DRAWN_SIDE: u32 = 60;

/// Puts the best route, or the lack of one, in the words of a problem.
type Explain = dyn Fn(&Crossing, Option<Route>) -> String + Send + Sync;

pub(super) struct Crossing {
    map: Map,
    rules: Rules,
    explain: Box<Explain>,
}

impl Question for Crossing {
    /// The least cost, or `-1`.
    fn answer(&self, interrupt: &Interrupt) -> Result<String> {
        Ok(format!("{}\n", self.route(interrupt)?.map_or(-1.0, |route| route.cost())))
    }

    fn explain(&self, interrupt: &Interrupt) -> Result<String> {
        Ok((self.explain)(self, self.route(interrupt)?))
    }
}

impl Crossing {
    pub(super) fn new(grid: Grid, rules: Rules, explain: Box<Explain>) -> Self {
        Self { map: Map::new(grid), rules, explain }
    }

    fn grid(&self) -> &Grid {
        self.map.grid()
    }

    fn query(&self) -> Query {
        Query::new((0, 0), (self.grid().width() - 1, self.grid().height() - 1))
    }

    /// A wall at either end breaks a guarantee of both statements, and leaves no route.
    pub(super) fn route(&self, interrupt: &Interrupt) -> Result<Option<Route>> {
        if self.walled_end().is_some() {
            return Ok(None);
        }
        Router::new().interrupt(interrupt.clone()).route(&self.map, self.query(), &self.rules)
    }

    /// When strict, refuses a wall at either end, on the line that `line_of_row` gives.
    pub(super) fn require_open_ends(
        &self,
        reader: &Reader<'_>,
        line_of_row: impl Fn(u32) -> usize,
    ) -> Result<()> {
        match self.walled_end() {
            Some((name, pos)) if reader.is_strict() => Err(reader
                .error(format!("the {name} {pos} is a wall, but the statement guarantees it open"))
                .at_line(line_of_row(pos.y))),
            _ => Ok(()),
        }
    }

    fn walled_end(&self) -> Option<(&'static str, Pos)> {
        let query = self.query();
        let ends = [("start", query.start()), ("goal", query.goal())];
        ends.into_iter().find(|&(_, pos)| !self.grid().is_open(pos))
    }

    /// Why there is no route; `otherwise` if the ends are open.
    pub(super) fn explain_no_route(&self, otherwise: &str) -> String {
        let cause = self.walled_end().map(|(name, pos)| format!("The {name} {pos} is a wall."));
        format!("{}\n{}", cause.as_deref().unwrap_or(otherwise), self.drawing(&[]))
    }

    /// A line for each straight stretch or jump, then the board with the route on it.
    ///
    /// `joint` describes the cell at which one of them ends and the next begins.
    pub(super) fn explain_moves(&self, route: &Route, joint: &str) -> String {
        let path: Vec<Pos> = route.path().collect();
        let moves: Vec<Move> = path.windows(2).map(|pair| Move::new(pair[0], pair[1])).collect();
        let mut text = String::new();
        for stretch in moves.chunk_by(|a, b| a.symbol == b.symbol && !a.is_jump()) {
            let (first, to) = (stretch[0], stretch[stretch.len() - 1].to);
            let count = if first.is_jump() { String::new() } else { format!("{} ", stretch.len()) };
            let joint = if to == route.goal() { "" } else { joint };
            text += &format!("{count}{} from {} to {to}{joint}\n", first.name, first.from);
        }
        text + &self.drawing(&moves)
    }

    fn drawing(&self, moves: &[Move]) -> String {
        let (grid, goal) = (self.grid(), self.query().goal());
        if grid.width().max(grid.height()) > DRAWN_SIDE {
            return String::new();
        }
        let mut text = String::new();
        for y in 0..grid.height() {
            for pos in (0..grid.width()).map(|x| Pos::new(x, y)) {
                text.push(if pos.x == 0 { '\n' } else { ' ' });
                text.push(match moves.iter().find(|step| step.from == pos) {
                    Some(step) => step.symbol,
                    None if !grid.is_open(pos) => '#',
                    None if pos == goal => 'E',
                    None => '.',
                });
            }
        }
        text + "\n"
    }
}

#[derive(Clone, Copy)]
struct Move {
    from: Pos,
    to: Pos,
    symbol: char,
    name: &'static str,
}

impl Move {
    fn new(from: Pos, to: Pos) -> Self {
        let (symbol, name) = match (to.x as i32 - from.x as i32, to.y as i32 - from.y as i32) {
            (0, -1) => ('^', "up"),
            (1, 0) => ('>', "right"),
            (0, 1) => ('v', "down"),
            (-1, 0) => ('<', "left"),
            _ => ('J', "a jump"),
        };
        Self { from, to, symbol, name }
    }

    fn is_jump(&self) -> bool {
        self.symbol == 'J'
    }
}
