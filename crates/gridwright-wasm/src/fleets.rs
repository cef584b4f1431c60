//! Reads a fleet's tables for the playground, which lets their rows be edited.

use gridwright::fleet::Pose;
use gridwright::formats::Row;
use gridwright::schema::Site;
use gridwright::{Pos, Result};
use serde_json::{Value, json};

use crate::host;

/// Gives the rows of a file as the options `robots` or `tasks` take them.
pub fn read(name: &str, site: &Site) -> Result<()> {
    let (reader, bytes) = (site.query_reader(), host::take());
    let cell = |at: Pos| json!([at.x, at.y]);
    let start = |pose: Pose| json!({"start": cell(pose.cell), "facing": pose.facing.to_string()});
    match name {
        "read_starts" => give(reader.starts(&bytes)?, start),
        "read_tasks" => give(reader.goals(&bytes)?, cell),
        _ => give(reader.robots(&bytes)?, |robot| {
            let mut entry = start(robot.start);
            entry["goal"] = cell(robot.goal);
            entry
        }),
    }
}

fn give<T: Copy>(rows: Vec<Row<T>>, entry: impl Fn(T) -> Value) -> Result<()> {
    let entries = rows.iter().map(|row| row.value().map(&entry));
    host::give_json(&entries.collect::<Result<Vec<_>>>()?);
    Ok(())
}
