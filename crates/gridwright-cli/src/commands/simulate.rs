//! `gridwright simulate`: whether a run of the sharks ends or repeats, with no cap at 1,000 ticks.

use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use gridwright::Interrupt;
use gridwright::judge::read_world;
use gridwright::render::Picture;
use gridwright::scent::{Outcome, Simulation, World};
use gridwright::schema::{Notation, SimulateRequest, SimulateResult, TickResult};

use crate::io::{self, PictureArg, Stdout, progress_bar};
use crate::outcome::Exit;

const EXAMPLES: &str = "\
Exit code: 0 if it ends or cycles, 4 if that is undecided within --ticks.

Examples:
  gridwright simulate examples/judge/sharks-cycle.in
  gridwright simulate examples/judge/sharks.in --trace --picture run.html";

/// Run the shark rules until one shark is left or the state repeats
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// An input of the sharks problem; `-` is standard input
    #[arg(default_value = "-", value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,

    #[command(flatten)]
    request: SimulateRequest,

    /// Print JSON, one object per line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    picture: PictureArg,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let mut picture = args.picture.open(&[&args.file])?;
    let world = io::read(&args.file, |bytes| read_world(bytes))?;
    let mut out = BufWriter::new(Stdout::plain());
    let decided = (picture.wanted() || !args.request.trace)
        .then(|| decide(&world, args.request.ticks))
        .transpose()?;
    if let Some(outcome) = decided {
        let summary = outcome.to_string();
        picture.add(|| Ok(Picture::sharks(&world, outcome.last_tick()).summarised(summary)))?;
        picture.finish()?;
    }
    let traced = args.request.trace.then(|| trace(&world, &args, &mut out)).transpose()?.flatten();
    let Some(outcome) =
        decided.or(traced).or_else(|| decide_in_a_moment(&world, args.request.ticks))
    else {
        return Ok(Exit::Undecided);
    };

    let undecided = matches!(outcome, Outcome::Undecided { .. });
    match (args.json, undecided) {
        (true, _) => writeln!(out, "{}", serde_json::to_string(&SimulateResult::from(outcome))?)?,
        (false, true) => writeln!(out, "{outcome} Try a larger --ticks.")?,
        (false, false) => writeln!(out, "{outcome}")?,
    }
    out.flush()?;
    Ok(if undecided { Exit::Undecided } else { Exit::Yes })
}

fn decide(world: &World, max_ticks: u64) -> gridwright::Result<Outcome> {
    let bar = progress_bar(max_ticks, "steps");
    let show = |done, total| {
        bar.set_length(total);
        bar.set_position(done);
    };
    Simulation::new().max_ticks(max_ticks).on_progress(show).run(world)
}

/// A trace that has lost its reader still owes an exit code, but may not keep a pipeline waiting.
fn decide_in_a_moment(world: &World, max_ticks: u64) -> Option<Outcome> {
    let started = Instant::now();
    let is_late = Interrupt::when(move || started.elapsed() > Duration::from_secs(1));
    Simulation::new().max_ticks(max_ticks).interrupt(is_late).run(world).ok()
}

/// Prints each tick up to the one that settles the outcome, or gives `None` once nobody reads.
///
/// It looks ahead in growing stages, so that the first ticks of a long run come at once.
fn trace(
    start: &World,
    args: &Args,
    out: &mut BufWriter<Stdout>,
) -> anyhow::Result<Option<Outcome>> {
    let mut print = |world: &World| {
        match args.json {
            true => {
                serde_json::to_writer(&mut *out, &TickResult::new(world, &Notation::ColumnRow))?
            }
            false => write!(out, "{world}")?,
        }
        writeln!(out)?;
        anyhow::Ok(out.get_ref().is_read())
    };
    let mut world = start.clone();
    print(&world)?;
    loop {
        let stage = world.tick().saturating_mul(4).max(16).min(args.request.ticks);
        let outcome = Simulation::new().max_ticks(stage).run(start)?;
        while world.tick() < outcome.last_tick() {
            world.step();
            if !print(&world)? {
                return Ok(None);
            }
        }
        if stage == args.request.ticks || !matches!(outcome, Outcome::Undecided { .. }) {
            return Ok(Some(outcome));
        }
    }
}
