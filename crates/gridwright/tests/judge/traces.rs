//! A caller's own trace, drawn beside the right answer.

use gridwright::judge::{Problem, Trace};
use gridwright::{Heading, Pos};

const MONKEY: &str = "0\n2 1\n0 0\n";
const KEYS: &str = "2\n2 2\n**\n**\n0\n2 3\n.$*\n***\n0\n";

fn sharks() -> String {
    "2 2 1\n1 0\n0 2\n1 1\n".to_owned() + &"1 2 3 4\n".repeat(8)
}

fn reach(case: usize, x: u32) -> Trace {
    Trace::Reach { case, cells: vec![Pos::new(x, 0)] }
}

fn ticks(number: u32, x: u32) -> Trace {
    Trace::Ticks { scent_lasts: 1, sharks: vec![vec![(number, Pos::new(x, 0), Heading::N)]] }
}

#[test]
fn the_traced_case_is_drawn_or_else_the_first_wrong_one() {
    let input = Problem::Keys.read(KEYS).unwrap();
    for trace in [Some(reach(1, 0)), None] {
        let svg = input.picture_beside("0 0", trace.as_ref(), Some("a slip")).unwrap().to_svg();
        assert!(svg.contains("In case 2 the answer is 1, and the solution gave 0. A slip."));
        assert_eq!(svg.contains("Missed"), trace.is_some());
    }
}

#[test]
fn an_odd_trace_that_fits_is_drawn_in_every_form() {
    let walk = |xs: &[u32]| Trace::Walk(xs.iter().map(|&x| Pos::new(x, 0)).collect());
    let nowhere = Trace::Reach { case: 0, cells: Vec::new() };
    let deserted = Trace::Ticks { scent_lasts: u32::MAX, sharks: vec![Vec::new()] };
    for (problem, input, trace) in [
        (Problem::Monkey, MONKEY, walk(&[1])),
        (Problem::Monkey, MONKEY, walk(&[0, 0, 1, 0, 1, 1])),
        (Problem::Racetrack, "[[1,1,0],[0,1,0]]", walk(&[0, 1, 2, 0])),
        (Problem::Monkey, MONKEY, nowhere.clone()),
        (Problem::Keys, KEYS, nowhere),
        (Problem::Sharks, &sharks(), deserted),
    ] {
        let picture = problem.read(input).unwrap().picture_beside("", Some(&trace), None).unwrap();
        for text in [picture.to_svg(), picture.to_html()] {
            assert!(text.contains("With the mistake: nothing"), "{problem}, {trace:?}");
        }
        assert!(picture.to_png().starts_with(b"\x89PNG"));
    }
}

#[test]
fn a_trace_that_does_not_fit_its_input_is_refused() {
    let no_ticks = Trace::Ticks { scent_lasts: 1, sharks: Vec::new() };
    let shark = (1, Pos::new(0, 0), Heading::N);
    let twice = Trace::Ticks { scent_lasts: 1, sharks: vec![vec![shark, shark]] };
    let back = Trace::Ticks { scent_lasts: 1, sharks: vec![vec![shark], vec![], vec![shark]] };
    for (problem, input, trace, cause) in [
        (Problem::Monkey, MONKEY, Trace::Walk(Vec::new()), "no cells"),
        (Problem::Monkey, MONKEY, Trace::Walk(vec![Pos::new(0, 1)]), "leaves the board at 0,1"),
        (Problem::Monkey, MONKEY, ticks(1, 0), "no such kind"),
        (Problem::Keys, KEYS, reach(0, 2), "leaves the board at 2,0"),
        (Problem::Keys, KEYS, reach(2, 0), "no case 2"),
        (Problem::Keys, KEYS, Trace::Walk(vec![Pos::new(0, 0)]), "no such kind"),
        (Problem::Sharks, &sharks(), ticks(1, 2), "leaves the board at 2,0"),
        (Problem::Sharks, &sharks(), ticks(3, 0), "no shark 3"),
        (Problem::Sharks, &sharks(), twice, "no shark 1 to place at tick 0"),
        (Problem::Sharks, &sharks(), back, "no shark 1 to place at tick 2"),
        (Problem::Sharks, &sharks(), no_ticks, "no ticks"),
        (Problem::Sharks, &sharks(), reach(0, 0), "no such kind"),
    ] {
        let drawn = problem.read(input).unwrap().picture_beside("7", Some(&trace), None);
        let message = drawn.unwrap_err().to_string();
        assert!(message.contains(cause), "{problem}, {trace:?}: {message}");
    }
}
