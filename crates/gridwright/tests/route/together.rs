//! Many fields in one call, which may find several in one search.

use gridwright::route::{FieldQuery, Map, Router, Rules};
use gridwright::{ErrorKind, Grid, Heading, Interrupt, Pos};
use rand::RngExt;

use crate::case::{Case, Scene};
use crate::convert::{hundredths, pos};
use crate::plain::Body;
use crate::random::{
    AWKWARD, FRACTIONS, ONE_TO_NINE, board, for_seeds, law, pick, with_backing, with_budgets,
    with_diagonals,
};
use crate::ways;

/// Around the edges of blocks of sixteen cells, and of words.
const WIDTHS: [i32; 9] = [15, 16, 17, 20, 31, 32, 33, 64, 67];

#[test]
fn kernel_finds_fields_together_and_follows_edits() {
    let weights: [&[u64]; 6] = [&[100], &[100], &AWKWARD, &ONE_TO_NINE, &FRACTIONS, &[100, 25_500]];
    let mut router = Router::new();
    for_seeds(70, |rng| {
        let size = (pick(rng, &WIDTHS), pick(rng, &[1, 2, 3, 7, 12]));
        let (weights, law) = (pick(rng, &weights), law(rng, &[100, 100, 300], &[0, 100, 100, 700]));
        let mut scene = Scene::new(board(rng, size, weights), law, Body::Point);
        let mut map = scene.map();
        Case::new(&scene, &map).check_many_fields(rng, &mut router);
        for _ in 0..5 {
            let cell = (rng.random_range(1..size.0), rng.random_range(0..size.1));
            scene.board[cell].weight = pick(rng, &[0, 0, weights[0], 400]);
            map.set_weight(pos(cell), hundredths(scene.board[cell].weight)).unwrap();
        }
        Case::new(&scene, &map).check_many_fields(rng, &mut router);
    });
}

#[test]
fn kernel_finds_many_fields_under_every_mix_of_rules() {
    let mut router = Router::new();
    for_seeds(60, |rng| {
        let law = law(rng, &[100], &[0, 100]);
        let law = match rng.random_range(0..4) {
            0 => with_diagonals(rng, law, 1.0),
            1 => with_backing(rng, law, 1.0),
            2 => with_budgets(rng, law),
            _ => law,
        };
        let mut board = board(rng, (16, 3), &[100]);
        if !law.has_budget() && rng.random_bool(0.4) {
            ways::mixed(rng, &mut board, law);
        }
        let body =
            if law.breaks == 0 && rng.random_bool(0.2) { Body::Square(2) } else { Body::Point };
        let scene = Scene::new(board, law, body);
        Case::new(&scene, &scene.map()).check_many_fields(rng, &mut router);
    });
}

#[track_caller]
fn assert_as_one_by_one(router: &mut Router, map: &Map, queries: &[FieldQuery], rules: &Rules) {
    let (mut fields, mut alone) = (router.fields(map, queries.to_vec(), rules), Router::new());
    for query in queries {
        let [together, alone] = [fields.next_field().unwrap(), alone.field(map, query, rules)]
            .map(|field| field.map(|field| field.to_vec()).map_err(|error| error.to_string()));
        assert!(together == alone, "{query:?} under {rules:?}");
    }
    assert!(fields.next_field().is_none());
}

/// A corridor two cells wide that winds to and fro along the rows, or along the columns.
fn serpent(width: u32, height: u32, along_rows: bool) -> Map {
    let is_wall = |Pos { x, y }| {
        let (along, across, length) = if along_rows { (x, y, width) } else { (y, x, height) };
        across % 3 == 2 && if across % 2 == 0 { along < length - 2 } else { along >= 2 }
    };
    Map::new(Grid::from_walls(width, height, is_wall).unwrap())
}

/// The dearest cost passes 2¹⁶ as the step grows.
#[test]
fn kernel_finds_fields_together_up_to_the_end_of_its_lanes() {
    let (map, mut router) = (serpent(33, 20, true), Router::new());
    for (step, by_heading) in (255..305).zip([false, true].into_iter().cycle()) {
        let queries =
            Vec::from_iter((0..16).map(|x| FieldQuery::to((x, 0)).by_heading(by_heading)));
        assert_as_one_by_one(
            &mut router,
            &map,
            &queries,
            &Rules::new().step(step.into()).turn(97.0),
        );
    }
}

/// On a larger map the lanes wait until enough fields have been asked for, in one call or several.
#[test]
fn fields_are_the_same_before_and_after_their_memory_pays() {
    let map = Map::new(Grid::from_walls(90, 70, |it| it.x % 9 > 4 && it.y % 4 == 2).unwrap());
    let (mut router, rules) = (Router::new(), Rules::new().turn(1.0));
    let queries = Vec::from_iter((0..40).map(|x| FieldQuery::to((2 * x, 1))));
    (0..4).for_each(|_| assert_as_one_by_one(&mut router, &map, &queries, &rules));
}

#[test]
fn a_search_that_is_given_up_leaves_nothing_behind() {
    let (mut router, rules) = (Router::new(), Rules::new().turn(1.0));
    let queries = Vec::from_iter((0..20).map(|x| FieldQuery::to((9 * x, 5))));
    assert_as_one_by_one(&mut router, &serpent(200, 9, false), &queries, &rules);
    let open = Map::new(Grid::from_walls(180, 10, |_| false).unwrap());
    assert_as_one_by_one(&mut router, &open, &queries, &rules);
}

#[test]
fn unlike_and_bad_queries_keep_their_places() {
    let (map, mut router) = (serpent(40, 5, true), Router::new());
    let odd = [
        FieldQuery::to((0, 2)),
        FieldQuery::to((40, 0)),
        FieldQuery::nearest([]),
        FieldQuery::to((1, 1)).max_cost(3.0),
        FieldQuery::to((1, 1)).arrive(Heading::E),
        FieldQuery::to((1, 1)).facing(Heading::E),
        FieldQuery::to((1, 1)).by_heading(true),
        FieldQuery::from((1, 1)),
    ];
    for (odd, place) in odd.iter().flat_map(|odd| [0, 5, 13, 16, 30].map(|place| (odd, place))) {
        let mut queries = Vec::from_iter((0..30).map(|x| FieldQuery::to((x, 3))));
        queries.insert(place, odd.clone());
        assert_as_one_by_one(&mut router, &map, &queries, &Rules::new().turn(2.0));
        assert_as_one_by_one(&mut router, &map, &queries, &Rules::new().step(-1.0));
    }
}

#[test]
fn fields_that_are_found_together_can_be_interrupted() {
    let (map, queries) = (serpent(40, 5, true), (0..16).map(|x| FieldQuery::to((x, 0))));
    let mut router = Router::new().interrupt(Interrupt::when(|| true));
    let mut fields = router.fields(&map, queries, &Rules::new());
    assert_eq!(fields.next_field().unwrap().unwrap_err().kind(), ErrorKind::Interrupted);
}
