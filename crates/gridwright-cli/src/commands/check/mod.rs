//! `gridwright check`: whether levels can be finished, and whether a player can get stuck in them.

mod table;

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::bail;
use gridwright::formats::{LevelReader, LevelRules, Resolver};
use gridwright::level::{Check, Level, Report, Verdict};
use gridwright::render::Picture;
use gridwright::schema::{CheckRequest, Notation, Source};
use indicatif::ProgressBar;

use crate::io::{self, PictureArg, PictureFile, Stdout, name_of, printable, progress_bar};
use crate::outcome::{Exit, print_error, warn};

const EXAMPLES: &str = "\
In a text level # and * are walls, . is floor, @ the start, > an exit, $ a treasure, a-z keys,
A-Z their doors, and ↑→↓← floor that can be left only that way.

Exit code: 0 safe, 1 unfinishable, 2 bad input, 3 soft lock, 4 undecided. Of several levels
the worst counts, in the order 2, 1, 3, 4, 0.

Examples:
  gridwright check examples/levels/cellar.txt --consume all
  gridwright check --draft-rules examples/levels/crypt.tmx
  gridwright check examples/levels/crypt.tmx --rules examples/rules/game.toml --tour";

/// Prove that a level can be finished and that nobody can get stuck
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Text levels, Tiled maps or LDtk projects; `-` is standard input
    #[arg(required = true, value_name = "LEVEL", value_hint = clap::ValueHint::FilePath)]
    levels: Vec<PathBuf>,

    #[command(flatten)]
    request: CheckRequest,

    /// Print a draft of a rules file that lists all that the levels hold
    #[arg(long, conflicts_with_all = ["CheckRequest", "json", "picture"])]
    draft_rules: bool,

    /// Print JSON, one object per level
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    picture: PictureArg,
}

/// The exits of a level, worst first.
const WORST_FIRST: [Exit; 5] =
    [Exit::BadInput, Exit::No, Exit::SoftLock, Exit::Undecided, Exit::Yes];

/// What became of one level.
struct Outcome {
    name: String,
    /// For a broken level, the first line of the error.
    report: Result<Report, String>,
}

impl Outcome {
    fn exit(&self) -> Exit {
        match self.report.as_ref().map(Report::verdict) {
            Err(_) => Exit::BadInput,
            Ok(Verdict::Safe) => Exit::Yes,
            Ok(Verdict::SoftLock) => Exit::SoftLock,
            Ok(Verdict::Unfinishable) => Exit::No,
            Ok(Verdict::Undecided) => Exit::Undecided,
        }
    }
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    if args.draft_rules {
        return draft_rules(&args.levels);
    }
    let (request, disk) = (&args.request, Resolver::default());
    let check = request.check()?;
    let levels = args.levels.iter().map(PathBuf::as_path);
    let inputs: Vec<&Path> = levels.chain(request.rules.as_ref().and_then(Source::path)).collect();
    let picture = args.picture.open(&inputs)?;
    // Text levels need no rules, so they are checked even if those are broken.
    let reader = request.reader(&disk).map_err(|error| print_error(&error.into()));
    let has_broken_rules = reader.is_err();
    let reader =
        reader.or_else(|()| CheckRequest { rules: None, ..request.clone() }.reader(&disk))?;
    let bar = match args.levels.len() {
        files @ 2.. if !args.json => progress_bar(files as u64, "files"),
        _ => ProgressBar::hidden(),
    };
    let mut checker = Checker { reader, check, has_broken_rules, picture, bar };

    let mut out = BufWriter::new(if args.json { Stdout::plain() } else { Stdout::styled() });
    let mut exits = Vec::from_iter(has_broken_rules.then_some(Exit::BadInput));
    let mut rows = Vec::new();
    for path in &args.levels {
        for outcome in checker.check_file(path)? {
            exits.push(outcome.exit());
            match &outcome.report {
                Ok(report) if args.json => {
                    let result =
                        request.result(Some(&outcome.name), report, &Notation::ColumnRow, false);
                    serde_json::to_writer(&mut out, &result)?;
                    writeln!(out)?;
                    out.flush()?;
                }
                _ => rows.push(outcome),
            }
        }
        checker.bar.inc(1);
    }
    checker.bar.finish_and_clear();
    checker.picture.finish()?;
    if !args.json {
        table::write(&mut out, &rows, request.tour)?;
    }
    out.flush()?;
    Ok(WORST_FIRST.into_iter().find(|exit| exits.contains(exit)).unwrap_or(Exit::Yes))
}

fn draft_rules(levels: &[PathBuf]) -> anyhow::Result<Exit> {
    if levels.iter().any(|path| io::is_standard_input(path)) {
        bail!("--draft-rules needs a file's path, to find the tilesets and levels that it names");
    }
    write!(Stdout::plain(), "{}", printable(&LevelRules::draft(levels)?))?;
    Ok(Exit::Yes)
}

struct Checker {
    reader: LevelReader,
    check: Check,
    has_broken_rules: bool,
    picture: PictureFile,
    bar: ProgressBar,
}

impl Checker {
    /// An outcome for each level of the file. Errors are printed, so that they stop no other level.
    fn check_file(&mut self, path: &Path) -> anyhow::Result<Vec<Outcome>> {
        let name = name_of(path);
        let file = match io::source(path).and_then(|source| Ok(source.levels(&self.reader)?)) {
            Ok(file) => file,
            Err(error) => return Ok(vec![self.broken(&name, &error)]),
        };
        self.picture.spare(file.linked_files())?;
        for warning in file.warnings() {
            self.bar.suspend(|| warn(&format!("{name}: {warning}")));
        }
        let outcome = |level: &gridwright::Result<Level>| {
            let level = level.as_ref().map_err(|error| error.clone().in_file(&name).into());
            (level.and_then(|level| self.check_level(level, &name)))
                .unwrap_or_else(|error| self.broken(&name, &error))
        };
        Ok(file.levels().iter().map(outcome).collect())
    }

    fn check_level(&mut self, level: &Level, file: &str) -> anyhow::Result<Outcome> {
        let name = level.name().map_or(file.to_owned(), |level| format!("{file}:{level}"));
        let report = self.check.run(level).map_err(|error| error.in_file(&name))?;
        for key in report.unknown_keys() {
            self.bar.suspend(|| warn(&format!("{name}: no key or door is called {key:?}")));
        }
        self.picture.add(|| Ok(Picture::level(level, &report)?.titled(&name)))?;
        Ok(Outcome { name, report: Ok(report) })
    }

    fn broken(&self, name: &str, error: &anyhow::Error) -> Outcome {
        let message = format!("{error:#}");
        // With broken rules, "this needs --rules" would only mislead.
        let needs_rules = |error: &gridwright::Error| error.options().any(|name| name == "rules");
        let cause = if self.has_broken_rules && error.downcast_ref().is_some_and(needs_rules) {
            "its rules are broken"
        } else {
            self.bar.suspend(|| print_error(error));
            let cause = message.strip_prefix(&format!("{name}: ")).unwrap_or(&message);
            cause.split(['\n', ';']).next().unwrap_or_default().trim_end_matches(':')
        };
        Outcome { name: name.to_owned(), report: Err(cause.to_owned()) }
    }
}
