//! Random questions for squares and footprints, on boards that they only just fit through.

use gridwright::formats::MapReader;
use gridwright::route::{self, Map, Router};
use rand::RngExt;
use rand_pcg::Pcg64;

use crate::case::{Case, Scene, replay};
use crate::convert::{pos, rules_of, trip_of};
use crate::data::outside_data;
use crate::plain::{Board, Body, Cell, Errand, Graph, Law, Mover, Outline, real};
use crate::random::{
    ONE_TO_NINE, TILE_EDGES, cramped_board, footprint, for_seeds, heading, law, pick, up_to,
    with_backing, with_diagonals,
};
use crate::ways;

fn scene(rng: &mut Pcg64, size: Cell, body: Body) -> Scene {
    let law = law(rng, &[100, 100, 300, 50], &[0, 100, 500]);
    let law = with_diagonals(rng, law, 0.3);
    let law = with_backing(rng, law, 0.6);
    let span = if let Body::Square(side) = body { side } else { pick(rng, &[2, 3]) };
    let weights = pick(rng, &[&[100][..], &[100], &ONE_TO_NINE]);
    let mut scene = Scene::new(cramped_board(rng, size, weights, span), law, body);
    if rng.random_bool(0.4) {
        ways::mixed(rng, &mut scene.board, law);
    }
    scene
}

fn check_around_tile_edges(count: u64, body: impl Fn(&mut Pcg64) -> Body) {
    let mut router = Router::new();
    for_seeds(count, |rng| {
        let mut size = [pick(rng, &TILE_EDGES[3..]), pick(rng, &[6, 15, 17])];
        size.rotate_left(rng.random_range(0..2));
        let body = body(rng);
        let scene = scene(rng, size.into(), body);
        let mut map = scene.map();
        if rng.random_bool(0.5) {
            map.optimize_for(&rules_of(scene.law)).unwrap();
        }
        let case = Case::new(&scene, &map);
        case.check_fits(rng, &mut router);
        case.check(rng, &mut router);
    });
}

#[test]
fn kernel_with_squares() {
    check_around_tile_edges(20, |rng| Body::Square(pick(rng, &[1, 2, 2, 3, 5])));
}

#[test]
fn kernel_with_footprints() {
    check_around_tile_edges(25, footprint);
}

#[test]
fn footprints_where_the_sweep_of_a_turn_decides() {
    let (mut router, mut decided, mut backed, mut half_turns) = (Router::new(), 0, 0, [0; 2]);
    for_seeds(200, |rng| {
        let ((width, height), body) = (up_to(rng, 8), footprint(rng));
        let outline = body.outline();
        let scene = scene(rng, (width + 3, height + 3), body);
        let map = scene.map();
        let case = Case::new(&scene, &map);
        case.check_fits(rng, &mut router);
        for actions in case.check_routes(rng, &mut router).iter().map(|route| route.actions()) {
            backed += usize::from(actions.contains('B'));
            half_turns[0] += actions.matches("RR").count();
            half_turns[1] += actions.matches("LL").count();
        }
        case.check(rng, &mut router);
        case.check_best_cells(rng, &mut router);

        // A body that snaps from each heading that the rules have to the next.
        let last =
            |heading: usize| if scene.law.diagonal { heading + 1 } else { (heading | 1) + 1 };
        let first = |heading: usize| if scene.law.diagonal { heading } else { heading & !1 };
        let turning = std::array::from_fn(|it| {
            [&outline.standing[first(it)][..], &outline.standing[last(it) % 8]].concat()
        });
        let snapping = Outline { turning, ..outline };
        if let Some((goal, arrive)) = case.end_among(rng, &case.cells) {
            let costs = |graph: &Graph| -> Vec<_> {
                graph.to_go(&[goal], arrive).iter().map(|score| score.map(|it| it.0)).collect()
            };
            let snapped = costs(&Graph::new(scene.mover(&snapping)));
            decided += usize::from(costs(&case.twins.exact) != snapped);
        }
    });
    assert!(decided > 30, "the sweep decides on only {decided} boards");
    assert!(backed > 200 && half_turns.iter().all(|&it| it > 10), "{backed} {half_turns:?}");
}

/// A robot of 1.2 × 0.6 m, on Nav2's map of 5 cm cells.
#[test]
fn no_route_on_the_depot_map_touches_a_wall() {
    let Some(path) = outside_data("ros/depot.yaml") else { return };
    let grid = MapReader::new().load(path).unwrap().into_grid();
    let size = (grid.width() as i32, grid.height() as i32);
    let board = Board::new(size, |cell| if grid.is_open(pos(cell)) { 100 } else { 0 });
    let robot = route::Body::footprint("[[0.6,0.3],[0.6,-0.3],[-0.6,-0.3],[-0.6,0.3]]", 0.05);
    let map = Map::with_body(grid, robot.unwrap());

    let corners = vec![(12.0, 6.0), (12.0, -6.0), (-12.0, -6.0), (-12.0, 6.0)];
    let (outline, cells) = (Body::Polygon(corners).outline(), board.open_cells());
    let law =
        Law { step: 100, turn: 500, reverse: Some(1000), backing: Some(200), ..Law::default() };
    let (mut mover, mut router) = (Mover { board, law, outline: &outline }, Router::new());
    let (mut asked, mut found, mut backed) = (0, 0, 0);
    for_seeds(200, |rng| {
        mover.law.diagonal = rng.random_bool(0.1);
        let mut poses =
            std::iter::repeat_with(|| (pick(rng, &cells), Some(heading(rng, mover.law))));
        let [(start, facing), (goal, arrive)] =
            [(); 2].map(|()| poses.find(|&(cell, heading)| mover.fits(cell, heading)).unwrap());
        let errand = Errand { start, goals: vec![goal], facing, arrive, ..Errand::default() };
        asked += 1;
        if let Some(route) = router.trip(&map, &trip_of(&errand), &rules_of(mover.law)).unwrap() {
            let cost = real(replay(&mover, true, &errand, &route).0);
            assert!((route.cost() - cost).abs() < 1e-6, "{route:?} costs {cost}");
            found += 1;
            backed += usize::from(route.actions().contains('B'));
        }
    });
    assert!(found > asked * 3 / 4 && backed > asked / 20, "{found} routes, {backed} back up");
}
