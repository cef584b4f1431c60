//! The shapes of markers. Each has an outline of its own, so that none depends on its colour.

use serde::Serialize;
use tiny_skia::Transform;

use super::{Colour, Path, Point};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub(crate) enum Symbol {
    Start,
    Goal,
    Stop,
    Player,
    /// The tip of a trail during a replay.
    Token,
    Turn,
    Arrowhead,
    Landing,
    Cross,
    Ring,
    /// A small disc for a number, at a cell's corner.
    Badge,
    /// A label and no shape.
    Text,
    Exit,
    Key,
    Door,
    Button,
    Treasure,
    Teleporter,
    OneWay,
    /// A move that is forbidden.
    Barred,
    Shark,
    Burst,
    /// A small player at a cell's corner, where something covers the middle.
    PlayerAside,
    Block,
    PlacedBlock,
    /// Where a block was.
    Vacancy,
    Target,
    PlateUp,
    PlateDown,
    SwitchOff,
    SwitchOn,
    ShutGate,
    OpenGate,
    ShutExit,
    /// A label at a cell's corner.
    Tag,
    FilledPit,
    /// What is left of floor that has crumbled.
    Hole,
    Pit,
    Glints,
    Cracks,
    Spikes,
    Ladder,
    Platform,
}

/// How a symbol is drawn, in a box [`Look::BOX`] wide about the origin that stands for one cell.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Look {
    pub parts: Vec<Part>,
    /// It is enlarged to this many pixels on smaller cells.
    pub least_size: f64,
    pub label_at: Point,
    pub label_size: f64,
    /// Whether it lies on the floor, so that trails pass over it.
    pub is_flat: bool,
}

#[derive(Debug, Serialize)]
pub(crate) struct Part {
    pub path: Path,
    pub fill: Option<Ink>,
    pub stroke: Option<(Ink, f64)>,
    /// Drawn pointing north, turned to the marker's heading, and left out if it has none.
    pub turns: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ink {
    /// The marker's colour.
    Own,
    /// A darker shade of it.
    Shade,
    /// A lighter one.
    Pale,
    White,
}

impl Ink {
    pub fn of(self, own: Colour) -> Colour {
        match self {
            Self::Own => own,
            Self::Shade => own.mix(Colour::INK, 0.55),
            Self::Pale => own.pale(),
            Self::White => Colour::WHITE,
        }
    }
}

impl Part {
    fn filled(path: Path, ink: Ink) -> Self {
        Self { path, fill: Some(ink), stroke: None, turns: false }
    }

    fn line(path: Path, ink: Ink, width: f64) -> Self {
        Self { path, fill: None, stroke: Some((ink, width)), turns: false }
    }

    fn edged(self, ink: Ink, width: f64) -> Self {
        Self { stroke: Some((ink, width)), ..self }
    }

    fn turning(self) -> Self {
        Self { turns: true, ..self }
    }
}

impl Look {
    pub const BOX: f64 = 100.0;

    fn new(least_size: f64, parts: impl Into<Vec<Part>>) -> Self {
        let (parts, label_at) = (parts.into(), Point(0.0, 0.0));
        Self { parts, least_size, label_at, label_size: 44.0, is_flat: false }
    }

    fn flat(self) -> Self {
        Self { is_flat: true, ..self }
    }

    /// At `scale` times its size, about `x,y`.
    fn shrunk(mut self, scale: f32, x: f32, y: f32) -> Self {
        for part in &mut self.parts {
            part.path = part.path.transformed(Transform::from_row(scale, 0.0, 0.0, scale, x, y));
        }
        self
    }

    fn labelled(self, x: f64, y: f64, label_size: f64) -> Self {
        Self { label_at: Point(x, y), label_size, ..self }
    }
}

impl Symbol {
    pub fn look(self) -> Look {
        use Ink::{Own, Pale, Shade, White};
        let disc = |radius, ink| Part::filled(Path::circle(0.0, 0.0, radius), ink);
        let square = |half, radius| Part::filled(Path::rounded_square(0.0, 0.0, half, radius), Own);
        let round = |radius| disc(radius, Own).edged(White, 6.0);
        let plaque = |half| square(half, 12.0).edged(White, 6.0);
        let body = |path| Part::filled(path, Own).edged(Shade, 4.0);
        let dart = |ink| {
            let outline = [(0.0, -25.0), (18.0, 19.0), (0.0, 11.0), (-18.0, 19.0)];
            Part::filled(Path::polygon(&outline), ink).turning()
        };
        let sign = |path: Path| {
            let line = |(ink, width)| Part::line(path.clone(), ink, width).turning();
            Look::new(0.0, [(White, 14.0), (Own, 9.0)].map(line))
        };
        let flag = |ink| {
            let cloth = Path::polygon(&[(-15.0, -25.0), (24.0, -10.0), (-15.0, 5.0)]);
            let pole = Part::line(Path::line(&[(-15.0, -24.0), (-15.0, 25.0)]), ink, 7.0);
            [Part::filled(cloth, ink), pole]
        };
        let slab = |half, radius, ink| Part { fill: Some(ink), ..square(half, radius) };
        let block = |mark| Look::new(12.0, [square(35.0, 7.0).edged(Shade, 4.0), mark]);
        let braces = |to: f64| Path::lines([[-to, -to, to, to], [-to, to, to, -to]]);
        let switch = |side: f64, knob| {
            let lever = Part::line(Path::line(&[(0.0, 12.0), (24.0 * side, -26.0)]), Shade, 8.0);
            let knob = Part::filled(Path::circle(25.0 * side, -28.0, 13.0), knob).edged(Shade, 4.0);
            vec![lever, knob, body(Path::rounded_rectangle(0.0, 22.0, (37.0, 21.0), 9.0))]
        };
        let tag = |x, y| body(Path::rounded_rectangle(x, y, (27.0, 20.0), 12.0));
        let terrain = |part| Look::new(0.0, [part]);
        match self {
            Self::Start => Look::new(24.0, [round(39.0), dart(White)]),
            Self::Goal => Look::new(24.0, [plaque(37.0), dart(White)]),
            Self::Stop => {
                let octagon = (0..8).map(|corner| polar(41.0, (f64::from(corner) + 0.5) / 8.0));
                let octagon = Path::polygon(&octagon.collect::<Vec<_>>());
                Look::new(24.0, [Part::filled(octagon, Own).edged(White, 6.0)])
            }
            Self::Player => {
                let head = Part::filled(Path::circle(0.0, -12.0, 11.5), White);
                let shoulders =
                    Path::line(&[(-20.0, 22.0)]).curve((-20.0, -4.0), (20.0, -4.0), (20.0, 22.0));
                Look::new(24.0, [round(41.0), head, Part::filled(shoulders.closed(), White)])
            }
            Self::Token => {
                Look::new(24.0, [disc(34.0, White).edged(Own, 9.0), disc(9.0, Own), dart(Own)])
            }
            Self::Turn => Look::new(20.0, [disc(14.0, White).edged(Own, 8.0)]),
            Self::Arrowhead => {
                let head = Path::polygon(&[(0.0, -19.0), (19.0, 14.0), (-19.0, 14.0)]);
                Look::new(18.0, [Part::filled(head, Own).edged(Own, 4.0).turning()])
            }
            Self::Landing => {
                let diamond =
                    Path::polygon(&[(0.0, -24.0), (24.0, 0.0), (0.0, 24.0), (-24.0, 0.0)]);
                Look::new(22.0, [Part::filled(diamond, Own)])
            }
            Self::Cross => {
                let cross =
                    || Path::lines([[-24.0, -24.0, 24.0, 24.0], [-24.0, 24.0, 24.0, -24.0]]);
                Look::new(14.0, [Part::line(cross(), White, 21.0), Part::line(cross(), Own, 12.0)])
            }
            Self::Ring => {
                let ring = |ink, width| Part::line(Path::circle(0.0, 0.0, 62.0), ink, width);
                let tip = Path::polygon(&[(0.0, -96.0), (22.0, -59.0), (-22.0, -59.0)]);
                let casing = Part::line(tip.clone(), White, 8.0).turning();
                let tip = Part::filled(tip, Own).turning();
                Look::new(18.0, [casing, ring(White, 17.0), ring(Own, 9.0), tip])
            }
            Self::Badge => {
                let badge = Part::filled(Path::circle(42.0, -42.0, 25.0), Own).edged(White, 5.0);
                Look::new(30.0, [badge]).labelled(42.0, -42.0, 33.0)
            }
            Self::Text => Look::new(24.0, []),
            Self::Exit => {
                let [cloth, pole] = flag(White);
                Look::new(24.0, [plaque(40.0), cloth, pole])
            }
            Self::Key => Look::new(18.0, [body(key())]).labelled(-15.0, -2.0, 44.0),
            Self::Door => Look::new(16.0, [body(door())]).labelled(0.0, 4.0, 52.0),
            Self::Button => {
                let plate = Part { fill: Some(White), ..square(40.0, 10.0) }.edged(Shade, 4.0);
                Look::new(16.0, [plate, disc(31.0, Own).edged(Shade, 4.0)])
            }
            Self::Treasure => {
                let gem = [(-19.0, -26.0), (19.0, -26.0), (35.0, -6.0), (0.0, 33.0), (-35.0, -6.0)];
                let ridge =
                    Path::polygon(&[(0.0, -26.0), (14.0, -6.0), (0.0, 33.0), (-14.0, -6.0)]);
                let facets = ridge.move_to((-35.0, -6.0)).line_to((35.0, -6.0));
                Look::new(14.0, [body(Path::polygon(&gem)), Part::line(facets, Shade, 2.5)])
            }
            Self::Teleporter => {
                let hexagon = (0..6).map(|corner| polar(43.0, f64::from(corner) / 6.0));
                Look::new(16.0, [body(Path::polygon(&hexagon.collect::<Vec<_>>()))])
            }
            Self::OneWay => {
                let halves = |y: f64| [-22.0, 22.0].map(|x| [0.0, y - 10.0, x, y + 10.0]);
                sign(Path::lines([-13.0, 13.0].into_iter().flat_map(halves)))
            }
            Self::Barred => {
                sign(Path::lines([[0.0, -6.0, 0.0, -36.0], [-13.0, -36.0, 13.0, -36.0]]))
            }
            Self::Shark => Look::new(16.0, [body(shark()).turning()]).labelled(0.0, 0.0, 36.0),
            Self::Burst => {
                let point = |index: u8| {
                    polar([68.0, 46.0][usize::from(index % 2)], f64::from(index) / 24.0)
                };
                let star = Path::polygon(&(0..24).map(point).collect::<Vec<_>>());
                Look::new(16.0, [Part::filled(star, White).edged(Own, 5.0)])
            }
            Self::PlayerAside => Self::Player.look().shrunk(0.52, -33.0, 33.0),
            Self::Block => {
                let mut boards = Path::rectangle(-23.0, -23.0, 46.0, 46.0);
                boards.append(braces(23.0));
                block(Part::line(boards, Shade, 4.0))
            }
            Self::PlacedBlock => block(Part::line(
                Path::line(&[(-18.0, 1.0), (-5.0, 15.0), (19.0, -15.0)]),
                White,
                10.0,
            )),
            Self::Vacancy => {
                let dashes = [(-35.0, -25.0), (-7.0, 7.0), (25.0, 35.0)].into_iter();
                let dashes = dashes.flat_map(|(from, to)| {
                    [-35.0, 35.0]
                        .into_iter()
                        .flat_map(move |at| [[from, at, to, at], [at, from, at, to]])
                });
                let outline = Part::line(Path::lines(dashes), Shade, 4.0);
                Look::new(12.0, [slab(35.0, 0.0, Pale), outline]).flat()
            }
            Self::Target => {
                let ring = Part::line(Path::circle(0.0, 0.0, 25.0), Own, 7.0);
                Look::new(12.0, [slab(46.0, 10.0, Pale), ring, disc(10.0, Own)]).flat()
            }
            Self::PlateUp => {
                Look::new(16.0, [slab(44.0, 4.0, White).edged(Own, 5.0), square(25.0, 2.0)])
            }
            Self::PlateDown => {
                let groove = Part::line(Path::rounded_square(0.0, 0.0, 28.0, 2.0), White, 4.0);
                Look::new(16.0, [square(45.0, 4.0).edged(Shade, 4.0), groove])
            }
            Self::SwitchOff => Look::new(18.0, switch(-1.0, White)).labelled(0.0, 22.0, 36.0),
            Self::SwitchOn => {
                let mut parts = switch(1.0, Own);
                parts.insert(0, Part::filled(Path::circle(25.0, -28.0, 23.0), Pale));
                Look::new(18.0, parts).labelled(0.0, 22.0, 36.0)
            }
            Self::ShutGate => {
                let bars = [-23.0, 0.0, 23.0].into_iter();
                let bars = bars.flat_map(|at| [[at, -45.0, at, 45.0], [-45.0, at, 45.0, at]]);
                let frame = slab(45.0, 2.0, Pale).edged(Shade, 7.0);
                let sign = body(Path::rounded_rectangle(0.0, 0.0, (34.0, 25.0), 12.0));
                Look::new(16.0, [frame, Part::line(Path::lines(bars), Shade, 6.0), sign])
            }
            Self::OpenGate => {
                let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
                let posts = corners.into_iter().flat_map(|(x, y): (f64, f64)| {
                    [(22.0, 43.0), (43.0, 22.0)].map(|to| [43.0 * x, 43.0 * y, to.0 * x, to.1 * y])
                });
                let posts = Path::lines(posts);
                let parts = [Part::line(posts.clone(), Shade, 12.0), Part::line(posts, Own, 6.0)];
                let [edge, inside] = parts;
                Look::new(16.0, [edge, inside, tag(-30.0, -36.0)]).labelled(-30.0, -36.0, 33.0)
            }
            Self::ShutExit => {
                let [cloth, pole] = flag(Own);
                let casing = slab(40.0, 12.0, White).edged(White, 6.0);
                Look::new(24.0, [casing, slab(35.0, 9.0, Pale).edged(Own, 5.0), cloth, pole])
            }
            Self::Tag => Look::new(24.0, [tag(-30.0, -42.0)]).labelled(-30.0, -42.0, 33.0),
            Self::FilledPit => {
                let top = slab(44.0, 12.0, Pale).edged(Own, 6.0);
                Look::new(0.0, [top, Part::line(braces(36.0), Own, 4.0)]).flat()
            }
            Self::Hole => {
                let radii = [47.0, 36.0, 54.0, 38.0, 46.0, 35.0, 53.0, 40.0];
                let rim =
                    (0..16u8).map(|at| polar(radii[usize::from(at % 8)], f64::from(at) / 16.0));
                terrain(Part::filled(Path::polygon(&Vec::from_iter(rim)), Own)).flat()
            }
            Self::Pit => terrain(disc(41.0, Own).edged(Pale, 6.0)),
            Self::Glints => {
                let glints = [[-32.0, -12.0, -12.0, -32.0], [8.0, 32.0, 32.0, 8.0]];
                terrain(Part::line(Path::lines(glints), Own, 6.0))
            }
            Self::Cracks => {
                let cracks =
                    Path::line(&[(-38.0, -30.0), (-12.0, -18.0), (-4.0, 6.0), (20.0, 14.0)])
                        .line_to((36.0, 36.0))
                        .move_to((-12.0, -18.0))
                        .line_to((24.0, -34.0))
                        .move_to((-4.0, 6.0))
                        .line_to((-28.0, 32.0));
                terrain(Part::line(cracks, Own, 5.0))
            }
            Self::Spikes => {
                let edge = (0..7u8)
                    .map(|at| (15.0 * f64::from(at) - 45.0, [44.0, -22.0][usize::from(at % 2)]));
                terrain(Part::filled(Path::polygon(&Vec::from_iter(edge)), Own))
            }
            Self::Ladder => {
                let rails = [-28.0, 28.0].map(|x| [x, -47.0, x, 47.0]);
                let rungs = [-33.0, 0.0, 33.0].map(|y| [-28.0, y, 28.0, y]);
                terrain(Part::line(Path::lines(rails.into_iter().chain(rungs)), Own, 9.0))
            }
            Self::Platform => {
                let board =
                    [(-50.0, -50.0), (50.0, -50.0), (50.0, -26.0), (12.0, -26.0), (0.0, -10.0)];
                let board = Path::line(&board).line_to((-12.0, -26.0)).line_to((-50.0, -26.0));
                terrain(Part::filled(board.closed(), Own))
            }
        }
    }
}

fn polar(radius: f64, turns: f64) -> (f64, f64) {
    let (sin, cos) = (turns * std::f64::consts::TAU).sin_cos();
    (radius * cos, radius * sin)
}

/// A round bow, wide enough for a label, and a blade with two teeth.
fn key() -> Path {
    let blade = [(15.0, -8.0), (47.0, -8.0), (47.0, 21.0), (38.0, 21.0), (38.0, 7.0), (32.0, 7.0)];
    Path::line(&blade)
        .line_to((32.0, 17.0))
        .line_to((24.0, 17.0))
        .line_to((24.0, 7.0))
        .line_to((15.0, 7.0))
        .curve((12.0, 21.0), (0.0, 31.0), (-15.0, 31.0))
        .curve((-32.0, 31.0), (-46.0, 17.0), (-46.0, 0.0))
        .curve((-46.0, -17.0), (-32.0, -31.0), (-15.0, -31.0))
        .curve((-1.0, -31.0), (11.0, -21.0), (15.0, -8.0))
        .closed()
}

fn door() -> Path {
    Path::line(&[(38.0, 44.0), (-38.0, 44.0), (-38.0, -8.0)])
        .curve((-38.0, -29.0), (-21.0, -44.0), (0.0, -44.0))
        .curve((21.0, -44.0), (38.0, -29.0), (38.0, -8.0))
        .closed()
}

/// Seen from above: a snout, two fins and a forked tail.
fn shark() -> Path {
    Path::line(&[(0.0, -48.0)])
        .curve((14.0, -39.0), (22.0, -24.0), (24.0, -9.0))
        .line_to((41.0, 15.0))
        .line_to((22.0, 11.0))
        .curve((19.0, 20.0), (13.0, 27.0), (7.0, 32.0))
        .line_to((18.0, 47.0))
        .line_to((0.0, 41.0))
        .line_to((-18.0, 47.0))
        .line_to((-7.0, 32.0))
        .curve((-13.0, 27.0), (-19.0, 20.0), (-22.0, 11.0))
        .line_to((-41.0, 15.0))
        .line_to((-24.0, -9.0))
        .curve((-22.0, -24.0), (-14.0, -39.0), (0.0, -48.0))
        .closed()
        .transformed(Transform::from_scale(0.97, 0.92))
}
