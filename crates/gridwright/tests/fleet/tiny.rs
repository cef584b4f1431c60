//! Tiny fleets, and single robots among obstacles, agree with the plain searches.

use gridwright::fleet::Outcome;
use rand::RngExt;
use rand_pcg::Pcg64;

use crate::case::Case;
use crate::plain::{bound, least, least_alone};
use crate::planners::patient;
use crate::random::{add_obstacles, add_ways, grown, room, scattered};
use crate::seeds::{for_seeds, pick};

/// How the cases of a test came out.
#[derive(Debug, Default)]
struct Tally {
    impossible: u32,
    solved: u32,
    cheapest: u32,
}

impl Tally {
    /// Holds both the first plan and the best to the plain search.
    fn compare(&mut self, case: &Case, seed: u64) {
        let (fleet, least) = (case.fleet(), least(&case.world, &case.robots));
        for first in [true, false] {
            match (patient().first(first).seed(seed).plan(&fleet).unwrap(), least) {
                (Outcome::Solved(plan), Some(least)) => {
                    assert!(case.replay(&plan).cost() >= least, "{case}");
                    assert_eq!(Some(plan.bound()), bound(&case.world, &case.robots), "{case}");
                    self.solved += u32::from(!first);
                    self.cheapest += u32::from(!first && plan.cost() == least);
                }
                (Outcome::Impossible(impasse), None) => {
                    assert_stuck(case, impasse.robots());
                    self.impossible += u32::from(!first);
                }
                (outcome, least) => panic!("{outcome:?}, but the least cost is {least:?}\n{case}"),
            }
        }
    }
}

/// These robots have no plan even by themselves.
fn assert_stuck(case: &Case, named: &[usize]) {
    assert!(named.is_sorted_by(|a, b| a < b), "{named:?}\n{case}");
    if named.len() < case.robots.len() {
        let robots: Vec<_> = named.iter().map(|&robot| case.robots[robot]).collect();
        assert_eq!(least(&case.world, &robots), None, "{named:?} have a plan\n{case}");
    }
}

/// `sizes` holds numbers of robots, each with the most cells that the plain search is quick on.
fn compare(seeds: u64, sizes: &[(usize, usize)], dress: impl Fn(&mut Pcg64, &mut Case)) {
    let mut tally = Tally::default();
    for_seeds(seeds, |rng| {
        let (robots, most) = pick(rng, sizes);
        let (cells, loops) =
            (rng.random_range(robots.max(most - 3)..=most), pick(rng, &[0.0, 1.0]));
        let world = grown(rng, cells, loops);
        let mut case = scattered(rng, world, robots);
        dress(rng, &mut case);
        tally.compare(&case, rng.random());
    });
    eprintln!("{tally:?}");
    assert!(tally.solved.min(tally.impossible) * 10 > tally.solved + tally.impossible, "{tally:?}");
    assert!(tally.cheapest * 10 >= tally.solved * 9, "{tally:?}");
}

fn rotate(_: &mut Pcg64, case: &mut Case) {
    case.world.rotate = true;
}

fn ways(rng: &mut Pcg64, case: &mut Case) {
    add_ways(rng, &mut case.world, 0.2);
}

fn obstacles(rng: &mut Pcg64, case: &mut Case) {
    let count = rng.random_range(1..=2);
    add_obstacles(rng, &mut case.world, count, 6);
}

#[test]
fn fleets_that_slide() {
    compare(100, &[(2, 10), (3, 9), (4, 7), (5, 6)], |_, _| {});
}

#[test]
fn fleets_that_slide_on_one_way_cells() {
    compare(100, &[(2, 10), (3, 9), (4, 7)], ways);
}

#[test]
fn fleets_that_slide_among_obstacles() {
    compare(100, &[(2, 10), (3, 8)], obstacles);
}

#[test]
fn fleets_that_rotate() {
    compare(40, &[(2, 9), (2, 6), (3, 5)], rotate);
}

#[test]
fn fleets_that_rotate_on_one_way_cells_among_obstacles() {
    compare(80, &[(2, 9)], |rng, case| {
        rotate(rng, case);
        pick::<fn(&mut _, &mut _)>(rng, &[ways, obstacles])(rng, case);
    });
}

#[test]
fn one_robot_costs_the_least_possible() {
    let mut delayed = 0;
    for_seeds(600, |rng| {
        let size = (rng.random_range(1..=9), rng.random_range(1..=7));
        let (walls, one_way) = (pick(rng, &[0.0, 0.25]), pick(rng, &[0.0, 0.0, 0.15]));
        let mut world = room(rng, size, walls);
        world.rotate = rng.random();
        add_ways(rng, &mut world, one_way);
        let count = rng.random_range(0..=(size.0 * size.1) as usize / 3 + 1);
        add_obstacles(rng, &mut world, count, 16);
        let case = scattered(rng, world, 1);

        let outcome = patient().first(rng.random()).plan(&case.fleet()).unwrap();
        assert_ne!(outcome, Outcome::Undecided, "{case}");
        let cost = outcome.plan().map(|plan| case.replay(plan).cost());
        assert_eq!(cost, least_alone(&case.world, case.robots[0]), "{case}");
        delayed += u32::from(outcome.plan().is_some_and(|plan| plan.cost() > plan.bound()));
    });
    assert!(delayed > 50, "only {delayed} were held up");
}

#[test]
fn the_plain_searches_agree_on_one_robot() {
    for_seeds(100, |rng| {
        let mut world = grown(rng, 8, 0.5);
        world.rotate = rng.random();
        add_obstacles(rng, &mut world, 2, 8);
        let case = scattered(rng, world, 1);
        let Case { world, robots } = &case;
        assert_eq!(least(world, robots), least_alone(world, robots[0]), "{case}");
    });
}
