//! Published packs of Sokoban levels, on one thread, with every solution and witness replayed.
//!
//! `cargo bench --bench sokoban`, with `-- boxoban` or `-- microban` for one pack alone.
//! The plain search takes nearly all of the time, so `--sample` gives it only every fifth turn.

mod baseline;
#[path = "../../tests/support/data.rs"]
mod data;
#[path = "../../tests/sokoban/plain.rs"]
mod plain;
#[path = "../../tests/sokoban/sketch.rs"]
mod sketch;

use std::time::{Duration, Instant};

use gridwright::level::{Check, Level, Report, Verdict};
use plain::EveryPlay;
use sketch::Sketch;

/// The sides take turns, at so many levels each.
const LEVELS_A_TURN: usize = 50;
/// Every so many levels, the verdict and the witness are held to a search of every play.
const SEARCHED_PLAINLY: usize = 100;
const MICROBAN_LIMIT: Duration = Duration::from_secs(10);
/// A level with no more states is held to a search of every play.
const MICROBAN_STATES: usize = 50_000;

fn main() {
    let names = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let is_sample = std::env::args().any(|it| it == "--sample");
    let pack = |file: &str| {
        let is_wanted = names.is_empty() || names.iter().any(|name| file.starts_with(name));
        let path = data::outside_data(&format!("sokoban/{file}")).filter(|_| is_wanted)?;
        Some(Sketch::pack(&std::fs::read_to_string(path).unwrap()))
    };
    pack("boxoban-hard-000.txt")
        .inspect(|sketches| boxoban(sketches, if is_sample { 5 } else { 1 }));
    pack("microban_155.xsb").inspect(|sketches| microban(sketches));
}

/// The milliseconds that each item takes, with its answer.
fn timed<T, A>(items: &[T], answer: impl Fn(&T) -> A) -> impl Iterator<Item = (f64, A)> {
    items.iter().map(move |item| {
        let started = Instant::now();
        let answer = answer(item);
        (1e3 * started.elapsed().as_secs_f64(), answer)
    })
}

fn total<A>(results: &[(f64, A)]) -> f64 {
    results.iter().map(|(time, _)| time).sum()
}

fn count(results: &[(f64, Report)], is_it: fn(&Report) -> bool) -> usize {
    results.iter().filter(|(_, report)| is_it(report)).count()
}

fn slowest<A>(results: &[(f64, A)]) -> f64 {
    results.iter().map(|(time, _)| *time).fold(0.0, f64::max)
}

/// The plain search takes one turn in `stride`, and speeds are compared on the levels of those turns.
fn boxoban(sketches: &[Sketch], stride: usize) {
    let (mut plain, mut solved, mut judged) = (Vec::new(), Vec::new(), Vec::new());
    for (turn, sketches) in sketches.chunks(LEVELS_A_TURN).enumerate() {
        let levels = Vec::from_iter(sketches.iter().map(Sketch::level));
        if turn % stride == 0 {
            plain.extend(timed(sketches, baseline::is_finishable));
        }
        solved.extend(timed(&levels, |it| Check::new().finishable(true).run(it).unwrap()));
        judged.extend(timed(&levels, |it| Check::new().run(it).unwrap()));
    }
    assert!(plain.iter().all(|&(_, is_finishable)| is_finishable));
    for (index, sketch) in sketches.iter().enumerate() {
        let (solved, judged) = (&solved[index].1, &judged[index].1);
        assert_eq!([solved, judged].map(Report::is_finishable), [Some(true); 2]);
        assert!(sketch.is_won_by(solved.solution().unwrap()));
        assert!(judged.witness().is_none_or(|witness| !sketch.is_won_by(witness.walk())));
        if index % (stride * SEARCHED_PLAINLY) == 0 {
            EveryPlay::new(sketch, usize::MAX).unwrap().confirm(judged);
        }
    }
    println!("boxoban-hard-000.txt, {} levels\n", sketches.len());
    println!("| Search | Answered | Mean, ms | Slowest, ms | Speed |");
    println!("| --- {}|", "| ---: ".repeat(4));
    let mean = total(&plain) / plain.len() as f64;
    println!(
        "| Breadth first over moves | {} | {mean:.1} | {:.0} | 1× |",
        plain.len(),
        slowest(&plain)
    );
    for (name, results) in [("Finishable", &solved), ("Verdict and witness", &judged)] {
        let compared: f64 = results.chunks(LEVELS_A_TURN).step_by(stride).map(total).sum();
        println!(
            "| {name} | {} | {:.3} | {:.1} | {:.0}× |",
            count(results, |it| it.answer() != "undecided"),
            total(results) / results.len() as f64,
            slowest(results),
            total(&plain) / compared
        );
    }
    print_witnesses(&judged);
}

fn print_witnesses(results: &[(f64, Report)]) {
    println!(
        "\n{} are safe and {} have a soft lock, of which {} have a witness that is proved shortest.\n",
        count(results, |it| it.verdict() == Verdict::Safe),
        count(results, |it| it.verdict() == Verdict::SoftLock),
        count(results, |it| it.witness().is_some_and(|witness| witness.is_shortest()))
    );
}

fn microban(sketches: &[Sketch]) {
    let levels = Vec::from_iter(sketches.iter().map(Sketch::level));
    println!("microban_155.xsb, {} levels with {MICROBAN_LIMIT:?} each\n", levels.len());
    println!("| Search | Answered | All, ms | Median, ms | Slowest levels |");
    println!("| --- | ---: | ---: | ---: | --- |");
    for (name, finishable) in [("Finishable", true), ("Verdict and witness", false)] {
        let check = Check::new().finishable(finishable).time_limit(MICROBAN_LIMIT);
        let results = Vec::from_iter(timed(&levels, |it: &Level| check.run(it).unwrap()));
        for (sketch, (_, report)) in sketches.iter().zip(&results) {
            assert_ne!(report.is_finishable(), Some(false));
            assert!(report.solution().is_none_or(|walk| sketch.is_won_by(walk)));
            assert!(report.witness().is_none_or(|witness| !sketch.is_won_by(witness.walk())));
            if !finishable && let Some(plain) = EveryPlay::new(sketch, MICROBAN_STATES) {
                plain.confirm(report);
            }
        }
        let answered = count(&results, |it| it.answer() != "undecided");
        let mut times = Vec::from_iter(results.iter().map(|(time, _)| *time).zip(1..));
        times.sort_by(|a, b| b.0.total_cmp(&a.0));
        let slowest = times[..3].iter().map(|(time, number)| format!("No. {number}: {time:.0} ms"));
        println!(
            "| {name} | {answered} | {:.0} | {:.2} | {} |",
            total(&results),
            times[times.len() / 2].0,
            Vec::from_iter(slowest).join(", ")
        );
        if !finishable {
            print_witnesses(&results);
        }
    }
}
