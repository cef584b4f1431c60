//! Folders of `NAME.in` and `NAME.out`.

use std::path::Path;

use anyhow::ensure;
use gridwright::formats::decode_text;
use gridwright::judge::Problem;

use crate::entry::{files_under, read_file};
use crate::suite::Test;

/// The library's limit for the files that it opens itself.
const LARGEST_CASE: u64 = 1_000_000_000;

/// Every `.in` file of a folder, with its right answer. An `.out` beside it has to agree.
pub fn read_saved(
    problem: Problem,
    folder: &Path,
    warn: impl Fn(&str),
) -> anyhow::Result<Vec<Test>> {
    let has_ending =
        |path: &Path, ending| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    let mut files = files_under(folder)?;
    files.retain(|file| file.parent() == Some(folder));
    let mut tests = Vec::new();
    for file in files.iter().filter(|file| has_ending(file, "in")) {
        let name = file.display().to_string();
        let text = read_text(file)?;
        let input = tidied(&text);
        let expected = problem.solve(text).map_err(|error| error.in_file(&name))?;
        let answers =
            files.iter().filter(|it| it.file_stem() == file.file_stem() && has_ending(it, "out"));
        for answer in answers {
            ensure!(
                read_text(answer)?.split_whitespace().eq(expected.split_whitespace()),
                "{}: this is not the right answer, which is {}; correct or remove the file",
                answer.display(),
                expected.split_whitespace().collect::<Vec<_>>().join(" ")
            );
        }
        if let Err(error) = problem.read_strict(&input) {
            warn(&format!("{name} is run, but a judge would not use it: {error}"));
        }
        tests.push(Test { name, input, expected });
    }
    ensure!(
        !tests.is_empty(),
        "{}: holds no .in file; `gridwright cases` writes some",
        folder.display()
    );
    Ok(tests)
}

fn read_text(path: &Path) -> anyhow::Result<String> {
    let bytes = read_file(path, LARGEST_CASE)?;
    Ok(decode_text(&bytes).map_err(|error| error.in_file(path.display()))?.into_owned())
}

/// With a judge's spacing, which solutions may rely on.
fn tidied(text: &str) -> String {
    let lines = text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).map(|line| line + "\n").collect()
}
