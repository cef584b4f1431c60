//! Published packs of Sokoban levels, on one thread, with every solution and witness replayed.
//!
//! `cargo bench --bench sokoban`, with `-- boxoban` or `-- microban` for one pack alone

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

fn main() {
    let names = Vec::from_iter(std::env::args().skip(1).filter(|it| !it.starts_with('-')));
    let pack = |file: &str| {
        let is_wanted = names.is_empty() || names.iter().any(|name| file.starts_with(name));
        let path = data::outside_data(&format!("sokoban/{file}")).filter(|_| is_wanted)?;
        Some(Sketch::pack(&std::fs::read_to_string(path).unwrap()))
    };
    pack("boxoban-hard-000.txt").inspect(|sketches| boxoban(sketches));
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

fn slowest<A>(results: &[(f64, A)]) -> f64 {
    results.iter().map(|(time, _)| *time).fold(0.0, f64::max)
}

fn boxoban(sketches: &[Sketch]) {
    let (mut plain, mut solved, mut judged) = (Vec::new(), Vec::new(), Vec::new());
    for turn in sketches.chunks(LEVELS_A_TURN) {
        let levels = Vec::from_iter(turn.iter().map(Sketch::level));
        plain.extend(timed(turn, baseline::is_finishable));
        solved.extend(timed(&levels, |it| Check::new().finishable(true).run(it).unwrap()));
        judged.extend(timed(&levels, |it| Check::new().run(it).unwrap()));
    }
    for (index, sketch) in sketches.iter().enumerate() {
        let (is_finishable, solved, judged) = (plain[index].1, &solved[index].1, &judged[index].1);
        assert_eq!([solved, judged].map(Report::is_finishable), [Some(is_finishable); 2]);
        assert_eq!(solved.solution().is_some_and(|walk| sketch.is_won_by(walk)), is_finishable);
        assert!(judged.witness().is_none_or(|witness| !sketch.is_won_by(witness.walk())));
        if index % SEARCHED_PLAINLY == 0 {
            EveryPlay::new(sketch, usize::MAX).unwrap().confirm(judged);
        }
    }
    let count = |results: &[(f64, Report)], is_it: &dyn Fn(&Report) -> bool| {
        results.iter().filter(|(_, report)| is_it(report)).count()
    };
    println!("boxoban-hard-000.txt, {} levels\n", sketches.len());
    println!("| Search | Answered | All, ms | Slowest, ms | Speed |");
    println!("| --- {}|", "| ---: ".repeat(4));
    let row = |name: &str, answered: usize, all: f64, slowest: f64| {
        println!("| {name} | {answered} | {all:.0} | {slowest:.1} | {:.0}× |", total(&plain) / all);
    };
    row("Breadth first over moves", plain.len(), total(&plain), slowest(&plain));
    let answered = count(&solved, &|it| it.is_finishable().is_some());
    row("Finishable", answered, total(&solved), slowest(&solved));
    let answered = count(&judged, &|it| it.verdict() != Verdict::Undecided);
    row("Verdict and witness", answered, total(&judged), slowest(&judged));
    println!(
        "\n{} have a soft lock, and {} witnesses are proved shortest.\n",
        count(&judged, &|it| it.verdict() == Verdict::SoftLock),
        count(&judged, &|it| it.witness().is_some_and(|witness| witness.is_shortest()))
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
        }
        let answered = results.iter().filter(|(_, report)| report.answer() != "undecided").count();
        let mut times = Vec::from_iter(results.iter().map(|(time, _)| *time).zip(1..));
        times.sort_by(|a, b| b.0.total_cmp(&a.0));
        let slowest = times[..3].iter().map(|(time, number)| format!("No. {number}: {time:.0} ms"));
        println!(
            "| {name} | {answered} | {:.0} | {:.2} | {} |",
            total(&results),
            times[times.len() / 2].0,
            Vec::from_iter(slowest).join(", ")
        );
    }
}
