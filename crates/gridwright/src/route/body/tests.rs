use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, TAU};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::cover::{Cover, Run};
use super::plane::{Vector, edges};
use super::*;
use crate::grid::{BitRows, Region};
use crate::{ErrorKind, Heading, Pos};

const ROBOT: &str = "[[0.6, 0.3], [0.6, -0.3], [-0.6, -0.3], [-0.6, 0.3]]";

fn footprint(text: &str, cell_size: f64) -> Footprint {
    text::parse(text, cell_size).unwrap()
}

fn cells(cover: Cover) -> Vec<(i32, i32)> {
    let row = |Run { y, first, last }| (first..=last).map(move |x| (x, y));
    cover.merged().into_iter().flat_map(row).collect()
}

/// A polygon that may be concave, and may not hold its centre.
fn random_polygon(rng: &mut Pcg64, reach: f64) -> Footprint {
    loop {
        let count = rng.random_range(3..7);
        let mut number = || (rng.random_range(-reach..reach) * 2.0).round() / 2.0;
        let points: Vec<_> = (0..count).map(|_| (number(), number())).collect();
        if let Ok(polygon) = Footprint::polygon(&points, 1.0) {
            return polygon;
        }
    }
}

#[test]
fn touching_a_cell_does_not_meet_it() {
    // 0.135 / 0.03 is 4.500000000000001.
    let square = footprint("[[0.135,0.135],[0.135,-0.135],[-0.135,-0.135],[-0.135,0.135]]", 0.03);
    assert_eq!(cells(square.slide(FRAC_PI_2, (0, 0))).len(), 9 * 9);
    assert_eq!(cells(square.slide(PI, (-1, 0))).len(), 10 * 9);
    assert_eq!(cells(footprint("0.5", 1.0).turn(0.0, PI)), [(0, 0)]);
    assert_eq!(cells(footprint("1.5", 1.0).slide(0.0, (0, 0))).len(), 9);
    assert_eq!(cells(footprint("0.5", 1.0).slide(0.0, (1, 1))), [(0, 0), (1, 0), (0, 1), (1, 1)]);
}

#[test]
fn y_is_to_the_left_and_turns_are_clockwise() {
    let outrigger = footprint("[[-0.1, 1.9], [0.1, 1.9], [0, 2.1]]", 1.0);
    assert_eq!(cells(outrigger.slide(0.0, (0, 0))), [(0, -2)]);
    assert_eq!(cells(outrigger.slide(-FRAC_PI_2, (0, 0))), [(-2, 0)]);
    assert!(cells(outrigger.turn(0.0, FRAC_PI_2)).iter().all(|&(x, y)| x >= 0 && y <= 0));
}

#[test]
fn a_turn_covers_its_poses_and_little_else() {
    let mut rng = Pcg64::seed_from_u64(1);
    for _ in 0..100 {
        let body = random_polygon(&mut rng, 4.0);
        let Footprint::Polygon(corners) = &body else { unreachable!() };
        let facing = f64::from(rng.random_range(0..8)) * FRAC_PI_4;
        let angle = [FRAC_PI_4, FRAC_PI_2, PI, rng.random_range(0.0..PI)][rng.random_range(0..4)];
        let (mut poses, mut padded) = (Cover::default(), Cover::default());
        for sample in 0..=200 {
            let now = facing + angle * f64::from(sample) / 200.0;
            let corners: Vec<_> = corners.iter().map(|corner| corner.rotated(now)).collect();
            poses.polygon(&corners);
            padded.polygon(&corners);
            for edge in edges(&corners) {
                for way in (0..8).map(|n| Vector::new(0.07, 0.0).rotated(f64::from(n) * TAU / 8.0))
                {
                    padded.polygon(&[edge.0 + way, edge.1 + way]);
                }
            }
        }
        let (swept, padded) = (cells(body.turn(facing, angle)), cells(padded));
        assert!(cells(poses).iter().all(|cell| swept.contains(cell)), "{body:?} {facing} {angle}");
        assert!(swept.iter().all(|cell| padded.contains(cell)), "{body:?} {facing} {angle}");
    }
}

fn random_cells(rng: &mut Pcg64, width: u32, height: u32, walls: f64) -> BitRows {
    BitRows::from_fn(width, height, |_| !rng.random_bool(walls))
}

fn eroded(open: &BitRows, offsets: &[(i32, i32)]) -> BitRows {
    let fits = |cell: Pos| offsets.iter().all(|&offset| open.get(cell.offset(offset)));
    BitRows::from_fn(open.width(), open.height(), fits)
}

#[test]
fn masks_are_the_open_cells_eroded_before_and_after_edits() {
    let mut rng = Pcg64::seed_from_u64(2);
    let sizes = [(1, 1), (63, 20), (64, 140), (129, 30), (1100, 12)];
    for (case, (width, height)) in sizes.into_iter().cycle().take(10).enumerate() {
        let (body, diagonal) = (random_polygon(&mut rng, 4.0), case % 2 == 0);
        let mut open = random_cells(&mut rng, width, height, 0.02);
        let mut clearance = Clearance::new(&body, &open, diagonal);
        for _ in 0..20 {
            let cell = Pos::new(rng.random_range(0..width), rng.random_range(0..height));
            open.set(cell, !open.get(cell));
            clearance.update(&open, Region::of(cell));
        }
        let headings = if diagonal { &Heading::EIGHT[..] } else { &Heading::FOUR };
        for &heading in headings {
            let (ahead, facing) = (heading.delta(), Vector::from(heading.delta()).angle());
            let mask = |cover, end| eroded(&open, &[cells(cover), vec![(0, 0), end]].concat());
            let turn = body.turn(facing, TAU / headings.len() as f64);
            assert!(*clearance.stands(heading) == mask(body.slide(facing, (0, 0)), (0, 0)));
            assert!(*clearance.moves(heading) == mask(body.slide(facing, ahead), ahead));
            assert!(*clearance.turns(heading) == mask(turn, (0, 0)));
        }
    }
}

#[test]
fn bodies_may_be_wider_than_a_word() {
    let open = BitRows::from_fn(400, 40, |cell| cell != Pos::new(230, 30));
    let body = footprint("[[130, 2], [130, -3], [-70, -1], [-65, 1]]", 1.0);
    let expected = eroded(&open, &cells(body.slide(0.0, (0, 0))));
    assert!(expected.ones().count() > 1000);
    assert!(*Clearance::new(&body, &open, false).stands(Heading::E) == expected);
}

#[test]
fn squares_change_only_their_region() {
    let mut rng = Pcg64::seed_from_u64(3);
    for size in [2, 3, 8, 13, 70] {
        let open = random_cells(&mut rng, 200, 150, 0.5 / f64::from(size * size));
        let offsets: Vec<_> =
            Region::whole(size, size).cells().map(|at| (at.x as i32, at.y as i32)).collect();
        let (expected, before) = (eroded(&open, &offsets), random_cells(&mut rng, 200, 150, 0.5));
        let (left, right) = (rng.random_range(0..70), rng.random_range(70..=200));
        let mut out = before.clone();
        squares(&open, size, Region { left, top: 3, right, bottom: 150 }, &mut out);
        let inside = |cell: Pos| (left..right).contains(&cell.x) && cell.y >= 3;
        let wanted = |cell| if inside(cell) { expected.get(cell) } else { before.get(cell) };
        assert!(out == BitRows::from_fn(200, 150, wanted), "size {size}");
    }
}

#[test]
fn text_reads_as_it_is_pasted() {
    for text in [
        "\"[ [0.6, 0.3], [0.6, -0.3], [-0.6, -0.3], [-0.6, 0.3] ]\"\r\n",
        "'[[.6,+.3],[6e-1,-.3,],\n  [-0.6,-0.3],[-0.6,0.3],]'",
        "[[0.6,0.3],[0.6,-0.3],[0.6,-0.3],[-0.6,-0.3],[-0.6,0.3],[0.6,0.3]]",
    ] {
        assert_eq!(footprint(text, 0.05), footprint(ROBOT, 0.05), "{text}");
    }
    assert_eq!(Body::footprint(" '0.5' ", 0.25), Body::circle(2.0));
    assert_eq!(Body::square(1), Ok(Body::default()));
    assert!((footprint(ROBOT, 0.05).inscribed_radius() - 6.0).abs() < 1e-9);
}

#[test]
fn bad_bodies_are_refused_with_their_cause() {
    for (text, cause) in [
        ("[[1,1],[-1,-1],[1,-1],[-1,1]]", "from [1, 1] to [-1, -1] crosses the edge from [1, -1]"),
        ("[[0,0],[4,0],[4,2],[2,0],[0,2]]", "from [0, 0] to [4, 0] touches the edge from [2, 0]"),
        ("[[0,0],[4,0],[2,0],[2,2]]", "touches itself"),
        ("[[0,0],[1,1],[2,2]]", "no area"),
        ("[[0,0],[1,1],[0,0]]", "at least 3 different points, and has 2"),
        ("[]", "and has 0"),
        ("[[0,0],[1,nan],[2,0]]", "must be finite"),
        ("[[0,0],[600,0],[0,1]]", "reaches 600 cells"),
        ("[[0,0],[1e308,0],[0,-1e308]]", "over the limit"),
        ("[[0,0],[1,0,0],[0,1]]", "a point [x, y] at \"[1,0,0]"),
        ("[[0,0],[1,0],[0,1]", "a closing ] at its end"),
        ("[[0,0],[1,0],[0,1]]]", "nothing after"),
        ("[0,0]", "a point [x, y]"),
        ("0", "radius above 0"),
        ("wide", "a number or ["),
    ] {
        let message = Body::footprint(text, 1.0).unwrap_err().to_string();
        assert!(message.starts_with("--footprint ") && message.contains(cause), "{message}");
    }
    let round: Vec<_> = (0..101).map(|n| (f64::from(n) * TAU / 101.0).sin_cos()).collect();
    assert_eq!(Body::polygon(&round).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(Body::square(513).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(Body::square(0).unwrap_err().kind(), ErrorKind::Invalid);
}
