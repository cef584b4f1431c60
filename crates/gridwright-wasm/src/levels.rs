//! What a page needs of levels besides their verdicts. [`Call`] and [`LevelPlay`] give the JSON.

use gridwright::Result;
use gridwright::schema::{Call, LevelPlay};

use crate::commands::{control, files, take_source};
use crate::host::{self, Kind};
use crate::objects::{Handle, Objects};

/// `list_levels`, `draft_rules` and `rule_cells` take options and a source, and give JSON.
/// `open_level` takes the same, and gives a handle.
pub fn read(name: &str, objects: &mut Objects) -> Result<()> {
    let call = Call { options: &host::take_options()?, files: files(), control: control() };
    let source = take_source();
    let json = match name {
        "list_levels" => call.list_levels(&source, host::spelled)?,
        "draft_rules" => call.draft_rules(&source)?,
        "rule_cells" => call.rule_cells(&source)?,
        _ => return call.open_level(&source).map(|level| objects.give(level)),
    };
    host::give_text(Kind::Json, &json);
    Ok(())
}

/// `play` and `judge_play` are methods of an open level. They take all the moves as text, and give
/// JSON, and then after `draw_` a picture's handle.
pub fn play(name: &str, objects: &mut Objects, handle: Handle) -> Result<()> {
    let (level, moves) = (objects.get::<LevelPlay>(handle)?, host::take_text());
    let ask = if name.ends_with("judge_play") { LevelPlay::judge } else { LevelPlay::play };
    let reply = ask(level, &moves, name.starts_with("draw_"))?;
    host::give_text(Kind::Json, &reply.json);
    reply.picture.into_iter().for_each(|picture| objects.give(picture));
    Ok(())
}
