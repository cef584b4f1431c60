//! Each kind of result shows the right things at the right cells.

use gridwright::Pos;
use gridwright::judge::{Problem, Trace};

use super::still::{Colour, Still};
use crate::support::{Scratch, repository};

pub const FLOOR: Colour = [0xf8, 0xf7, 0xf3];
const WALL: Colour = [0x3f, 0x49, 0x59];
pub const ROUTE: Colour = [0x0a, 0x66, 0xc2];
pub const START: Colour = [0x0a, 0x43, 0x99];
pub const GOAL: Colour = [0xe8, 0x64, 0x0a];
pub const MISTAKE: Colour = [0xd6, 0x30, 0x1f];
pub const WHITE: Colour = [0xff; 3];

pub fn still(input: &str, line: &str) -> Still {
    Still::draw(&Scratch::with(&[("input", input)]), line)
}

fn example(name: &str) -> String {
    std::fs::read_to_string(repository().join("examples").join(name)).unwrap()
}

fn lightness(colour: Colour) -> u32 {
    colour.into_iter().zip([3, 6, 1]).map(|(channel, share)| u32::from(channel) * share).sum()
}

pub fn is_hatched(still: &Still, x: u32, y: u32) -> bool {
    let along =
        |step| still.colour(0, f64::from(x) - 0.1 + f64::from(step) / 100.0, f64::from(y) + 0.45);
    let line: Vec<_> = (0..20).map(along).map(lightness).collect();
    line.iter().max().unwrap() - line.iter().min().unwrap() > 200
}

#[test]
fn a_route_with_its_walls_turns_and_headings() {
    let map = "S....\n####.\nE....\n.....\n";
    let still = still(map, "route input --turn 5 --facing N --arrive S");
    for (y, row) in (0..).zip(map.lines()) {
        for (x, cell) in (0..).zip(row.chars()).filter(|(_, cell)| !cell.is_alphabetic()) {
            assert_eq!(still.ground(0, x, y), if cell == '#' { WALL } else { FLOOR }, "{x},{y}");
        }
    }
    for (x, y) in [(1.0, 0.0), (3.0, 0.0), (4.0, 1.0), (3.0, 2.0), (1.0, 2.0)] {
        assert_eq!(still.colour(0, x, y), ROUTE, "{x},{y}");
    }
    assert_eq!(still.colour(0, 2.0, 3.0), FLOOR);
    assert_eq!([0.0, 2.0].map(|y| still.colour(0, 4.0, y)), [WHITE; 2], "the turns");
    // An arrow has its tip ahead and a notch behind.
    assert_eq!([-0.2, 0.2].map(|y| still.colour(0, 0.0, y)), [WHITE, START]);
    assert_eq!([1.8, 2.2].map(|y| still.colour(0, 0.0, y)), [GOAL, WHITE]);
    still.assert_says(&[
        "Cost 30 from 0,0 to 0,2: 10 steps and 4 turns.",
        "A cheapest route",
        "Wall",
    ]);
}

#[test]
fn weights_are_written_and_darken_and_a_jump_has_its_landing() {
    let still = still("15901\n00101\n", "route input --weights --from 0,0 --to 4,0 --jumps 2");
    assert_eq!([1, 2, 3].map(|x| still.label(0, x, 0)), ["5", "9", ""]);
    let [light, middling, heavy] = [(4, 1), (1, 0), (2, 0)].map(|(x, y)| still.ground(0, x, y));
    assert!(lightness(light) > lightness(middling) && lightness(middling) > lightness(heavy));
    assert_eq!(still.colour(0, 2.0, 1.0), ROUTE);
    still.assert_says(&["with 2 jumps", "Jump", "Landing", "Weight"]);
}

#[test]
fn the_cells_of_every_cheapest_route_are_tinted() {
    let still = still("S...\n....\n..E.\n....\n", "route input --all-best --turn 1");
    for (x, y) in (0..4).flat_map(|y| (0..4).map(move |x| (x, y))).filter(|&at| at != (2, 2)) {
        let is_best = x < 3 && y < 3 && (x, y) != (1, 1);
        assert_eq!(still.ground(0, x, y) != FLOOR, is_best, "{x},{y}");
    }
}

#[test]
fn with_no_route_what_is_walled_off_is_hatched() {
    let still = still("S.#.\n..#E\n", "route input");
    assert_eq!([1, 2, 3].map(|x| is_hatched(&still, x, 0)), [false, false, true]);
    assert_eq!([still.label(0, 0, 0), still.label(0, 3, 1)], ["S", "G"]);
    still.assert_says(&["No route from 0,0 to 3,1.", "Out of reach from the start"]);

    let limited = self::still("S.#.\n..#E\n", "route input --max-run 2");
    assert_eq!([1, 2, 3].map(|x| is_hatched(&limited, x, 0)), [false, false, true]);
    limited.assert_says(&["Walled off from the start"]);
}

#[test]
fn a_route_of_a_batch_keeps_its_number_after_a_refused_row() {
    let queries = "0,0,3,0\n9,9,0,0\n0,0,x,0\n0,2,3,2\n";
    let files = Scratch::with(&[("map", "....\n....\n....\n"), ("queries", queries)]);
    for picture in ["batch.svg", "batch.png"] {
        assert_eq!(files.run(&format!("route map --queries queries --picture {picture}")).code, 2);
    }
    let svg = String::from_utf8(files.read("batch.svg")).unwrap();
    let still = Still::read(&svg, &files.read("batch.png"));
    let ends = [(0, 0), (3, 0), (0, 2), (3, 2)];
    assert_eq!(ends.map(|(x, y)| still.label(0, x, y)), ["1", "1", "4", "4"]);
}

#[test]
fn a_field_darkens_with_the_cost() {
    let still = still("....#.\n.##.#.\n", "field input --to 0,1 --turn 2");
    let by_cost = [(0, 0), (1, 0), (2, 0), (3, 0), (3, 1)];
    assert_eq!(by_cost.map(|(x, y)| still.label(0, x, y)), ["1", "4", "5", "6", "9"]);
    assert!(by_cost.map(|(x, y)| lightness(still.ground(0, x, y))).is_sorted_by(|a, b| a > b));
    assert_eq!([3, 4, 5].map(|x| is_hatched(&still, x, 0)), [false, false, true]);
    still.assert_says(&["The highest is 9", "Cost", "No route to a goal"]);
}

#[test]
fn one_huge_weight_leaves_the_other_values_their_digits_and_colours() {
    let map = "1,2.5,0.25,1000000,1\n1,1,1,0,0\n";
    let route = still(map, "route input --weights --from 0,1 --to 1,1");
    assert_eq!([0, 1, 2, 3].map(|x| route.label(0, x, 0)), ["1", "2.5", "0.25", "1000000"]);
    let field = still(map, "field input --weights --to 0,0");
    assert_eq!([1, 2, 4].map(|x| field.label(0, x, 0)), ["1", "3.5", "1000004"]);
    assert!([1, 2, 4].map(|x| lightness(field.ground(0, x, 0))).is_sorted_by(|a, b| a > b));
}

#[test]
fn a_large_board_keeps_its_cells_at_their_coordinates() {
    let is_wall = |x, y| (400..410).contains(&x) && (100..110).contains(&y);
    let row = |y| (0..600).map(move |x| if is_wall(x, y) { '#' } else { '.' }).chain(['\n']);
    let map: String = (0..300).flat_map(row).collect();
    let still = still(&map, "route input --from 50,250 --to 550,250");
    for (x, y) in [(400, 100), (409, 109), (398, 105), (411, 105), (405, 98), (405, 111)] {
        assert_eq!(still.colour(0, x.into(), y.into()) != FLOOR, is_wall(x, y), "{x},{y}");
    }
    assert_eq!(still.colour(0, 300.0, 250.0), ROUTE);
}

#[test]
fn a_level_matches_keys_to_doors_and_rings_the_one_in_the_way() {
    let still = still(&example("levels/tomb.txt"), "check input");
    let things = [(3, 1), (2, 3), (6, 1), (5, 2)];
    assert_eq!(things.map(|(x, y)| still.label(0, x, y)), ["a", "A", "b", "B"]);
    let key = |x: f64, y| still.colour(0, x + 0.25, y);
    let door = |x: f64, y: f64| still.colour(0, x + 0.26, y + 0.3);
    assert_eq!([key(3.0, 1.0), key(6.0, 1.0)], [door(2.0, 3.0), door(5.0, 2.0)]);
    assert_ne!(key(3.0, 1.0), key(6.0, 1.0));
    assert_eq!(still.ground(0, 1, 2), still.ground(0, 3, 2));
    assert_ne!(still.ground(0, 1, 2), still.ground(0, 1, 4));
    assert_eq!([3, 8].map(|x| is_hatched(&still, x, 2)), [false, true]);
    assert!((50..70).any(|up| still.colour(0, 5.0, 2.0 - f64::from(up) / 100.0) == MISTAKE));
    still.assert_says(&["Unfinishable.", "Door in the way", "Sphere 2", "Out of reach"]);
}

#[test]
fn a_witness_stands_beside_its_tour_also_among_other_levels() {
    let fork = "###########\n#...←.@..>#\n###########\n";
    let files = Scratch::with(&[("plain", "@.>\n...\n"), ("fork", fork)]);
    let still = Still::draw(&files, "check plain fork plain --tour");
    let tops = [0, 1, 2, 3].map(|board| still.place(board, 0.0, 0.0)[1]);
    assert!(tops[0] < tops[1] && tops[1] == tops[2] && tops[2] < tops[3], "{tops:?}");
    assert_eq!([still.colour(1, 5.0, 1.0), still.colour(2, 7.0, 1.0)], [MISTAKE, ROUTE]);
    assert_ne!(still.colour(1, 7.0, 1.0), ROUTE);
    still.assert_says(&["3 results", "fork Soft lock.", "A shortest tour takes 2 steps."]);
}

#[test]
fn sharks_and_scents_are_those_of_the_trace() {
    let files = Scratch::with(&[("input", &example("judge/sharks.in"))]);
    let trace = files.run("simulate input --trace --json").json();
    let still = Still::draw(&files, "simulate input");
    still.assert_says(&["Tick 0", "Tick 2 Shark 2 drives out shark 3.", "Tick 3", "Tick 5"]);
    for (board, tick) in [0, 2, 3, 5].into_iter().enumerate() {
        for (x, y) in (0..4).flat_map(|y| (0..4).map(move |x| (x, y))) {
            let here = |list: &str| {
                let mut things = trace[tick][list].as_array().unwrap().iter();
                things.find(|thing| thing["at"] == serde_json::json!([x, y]))
            };
            let label = match (here("sharks"), here("scents")) {
                (Some(shark), _) => shark["number"].to_string(),
                (_, Some(scent)) => format!("{}:{}", scent["owner"], scent["left"]),
                _ => String::new(),
            };
            assert_eq!(still.label(board, x, y), label, "tick {tick} at {x},{y}");
        }
    }
    assert_eq!([still.label(2, 2, 0), still.label(2, 3, 0)], ["1:2", "1:1"]);
    assert!(lightness(still.ground(2, 2, 0)) < lightness(still.ground(2, 3, 0)), "it fades");
}

#[test]
fn a_counterexample_has_the_right_route_beside_the_mistaken_one() {
    let (input, mistake) = ("[[0,0,0],[0,0,0],[1,0,0]]", Some("one cost per cell"));
    let walk = [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2)].map(|(x, y)| Pos::new(x, y));
    let trace = Trace::Walk(walk.into());
    let picture = Problem::Racetrack
        .read(input)
        .unwrap()
        .picture_beside("1900", Some(&trace), mistake)
        .unwrap();
    let still = Still::read(&picture.to_svg(), &picture.to_png());
    assert_eq!(still.board_count(), 2);
    assert_eq!([still.colour(0, 1.4, 0.0), still.colour(1, 1.4, 0.0)], [ROUTE, FLOOR]);
    assert_eq!([still.colour(0, 0.4, 1.0), still.colour(1, 0.4, 1.0)], [FLOOR, MISTAKE]);
    still.assert_says(&["The right answer: 900", "With the mistake: 1900", "One cost per cell."]);
}

#[test]
fn a_ring_is_on_the_last_cell_before_two_routes_part() {
    let track = Problem::Racetrack.read("[[0,0,0],[0,0,0],[1,0,0]]").unwrap();
    let rings = |walk: [(u32, u32); 5]| {
        let trace = Trace::Walk(walk.map(Pos::from).into());
        let picture = track.picture_beside("1400", Some(&trace), None).unwrap();
        let still = Still::read(&picture.to_svg(), &picture.to_png());
        [0, 1].map(|board| [0.0, 1.0, 2.0].map(|x| still.colour(board, x, -0.62) == MISTAKE))
    };
    assert_eq!(rings([(0, 0), (1, 0), (1, 1), (1, 2), (2, 2)]), [[false, true, false]; 2]);
    assert_eq!(rings([(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]), [[false; 3]; 2]);
}
