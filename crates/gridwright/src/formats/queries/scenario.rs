//! Moving AI's `.scen`: rows of bucket, map, width, height, sx, sy, gx, gy and length.

use super::{QueryReader, Rows, coordinate};
use crate::formats::numbers::parse_number;
use crate::route::Query;
use crate::{Error, Result};

const FIELDS: usize = 9;

pub(super) fn is_scenario(text: &str) -> bool {
    let first = text.trim_ascii_start().lines().next().unwrap_or_default();
    let words: Vec<_> = first.split_ascii_whitespace().take(FIELDS + 1).collect();
    is_version(first) || words.len() == FIELDS && words[1].to_ascii_lowercase().ends_with(".map")
}

fn is_version(line: &str) -> bool {
    line.trim_ascii().split_once([' ', '\t']).is_some_and(|(word, number)| {
        word.eq_ignore_ascii_case("version") && number.trim_ascii().parse::<f64>().is_ok()
    })
}

/// Adds the rows of `text`, which starts on the line of the number `first`.
pub(super) fn read(
    text: &str,
    first: usize,
    reader: &QueryReader,
    rows: &mut Rows<Query>,
) -> Result<()> {
    if reader.frame.is_some() {
        return Err(
            Error::invalid("a .scen file gives cells, not metres; leave out ").option("metres")
        );
    }
    for (line, row) in (first..).zip(text.lines()) {
        if row.trim_ascii().is_empty() || is_version(row) {
            continue;
        }
        let numbers = numbers_of(row);
        if let Ok([width, height, ..]) = numbers
            && (width, height) != reader.size
        {
            let (own_width, own_height) = reader.size;
            let cause = format!(
                "this scenario is for a map of {width} × {height}, but the map is {own_width} × {own_height}"
            );
            return Err(Error::invalid(cause).at_line(line));
        }
        let query = numbers.map(|[_, _, sx, sy, gx, gy]| {
            Query::new((sx, sy), (gx, gy)).facing(reader.facing).arrive(reader.arrive)
        });
        rows.push(line, query)?;
    }
    Ok(())
}

/// From width to gy. They are counted from the end, since the map's name may have spaces.
fn numbers_of(row: &str) -> Result<[u32; 6]> {
    let mut words = row.split_ascii_whitespace().rev();
    let [length, gy, gx, sy, sx, height, width, map, bucket] = [(); FIELDS].map(|()| words.next());
    // A number in the map's place means a field too many.
    if bucket.is_none() || words.next().is_some() && map.is_some_and(|map| coordinate(map).is_ok())
    {
        return Err(Error::invalid(format!(
            "expected {FIELDS} fields: bucket, map, width, height, sx, sy, gx, gy and length"
        )));
    }
    parse_number(length.unwrap_or_default())?;
    let mut numbers = [0; 6];
    for (number, word) in numbers.iter_mut().zip([width, height, sx, sy, gx, gy]) {
        *number = coordinate(word.unwrap_or_default())?;
    }
    Ok(numbers)
}
