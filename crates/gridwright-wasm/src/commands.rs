//! The commands that only the full module has: those that read files, plan fleets or draw.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use gridwright::formats::{Resolver, decode_text};
use gridwright::render::Picture;
use gridwright::schema::{Call, FleetControl, FleetProgress, Site, Source, invalid, scene_parts};
use gridwright::{Clock, Result};
use serde_json::json;

use crate::host::{self, Kind};
use crate::objects::Handle;
use crate::{Module, fleets, grids, levels, stepper};

/// A name that starts with `draw_` is that command, which then also gives a picture.
pub fn run(name: &str, module: &mut Module, handle: Handle) -> Result<()> {
    let Module { objects, searcher } = module;
    let picture = match name {
        "new_stepper" => return stepper::new(objects, handle),
        "step" => return stepper::step(objects.get(handle)?),
        "hold" => return stepper::hold(objects.get(handle)?),
        "list_levels" | "draft_rules" | "rule_cells" | "open_level" => {
            return levels::read(name, objects);
        }
        "play" | "draw_play" | "judge_play" | "draw_judge_play" => {
            return levels::play(name, objects, handle);
        }
        "read_robots" | "read_starts" | "read_tasks" => {
            return fleets::read(name, objects.get(handle)?);
        }
        "decode" => {
            host::give_text(Kind::Text, &decode_text(&host::take())?);
            None
        }
        "svg" | "html" | "png" | "scene" => return write(objects.get(handle)?, name),
        "draw_map" => {
            let site = objects.get::<Site>(handle)?;
            Some(site.mark_keepout(Picture::routes(site.grid(), [])))
        }
        "draw_route" => {
            let site = objects.get(handle)?;
            let result = searcher.route(site)?;
            report_searched();
            result.picture(site)
        }
        "draw_field" => Some(searcher.field(objects.get(handle)?, |job, ends, field| {
            report_searched();
            job.picture(ends, field)
        })?),
        _ => {
            let drawn = name.strip_prefix("draw_");
            let control = FleetControl { records: drawn.is_some(), ..control() };
            let call = Call { options: &host::take_options()?, files: files(), control };
            let reply = match drawn.unwrap_or(name) {
                "load" => return grids::keep(objects, call.load(&take_source())?),
                "fleet" => call.fleet(objects.get(handle)?),
                "fleet_on_file" => call.fleet_on_file(&take_source()),
                "check" => call.check(&take_source()),
                "check_each" => call.check_each(&take_source()),
                "solve" => call.solve(host::take_text().parse()?, &take_source()),
                "simulate" => call.simulate(&take_source()),
                other => Err(invalid(format!("there is no command {other}"))),
            }?;
            reply.warnings.iter().for_each(host::warn);
            host::give_text(Kind::Json, &reply.json);
            reply.picture
        }
    };
    picture.into_iter().for_each(|picture| objects.give(picture));
    Ok(())
}

fn write(picture: &mut Picture, form: &str) -> Result<()> {
    match form {
        "svg" => host::give_text(Kind::Text, &picture.to_svg()),
        "html" => host::give_text(Kind::Text, &picture.to_html()),
        "png" => host::give(&picture.to_png()),
        _ => {
            let (json, sheets) = scene_parts(picture);
            host::give_text(Kind::Json, &json);
            for sheet in sheets {
                host::give(&sheet.blocks);
                host::give(&sheet.values);
            }
        }
    }
    Ok(())
}

pub fn control() -> FleetControl {
    FleetControl {
        clock: Clock::new(|| Duration::from_secs_f64(host::now() / 1e3)),
        interrupt: host::interrupt(),
        on_progress: Some(Arc::new(report)),
        ..FleetControl::default()
    }
}

/// Lets the caller tell the time of a search from that of its picture.
fn report_searched() {
    host::give_text(Kind::Progress, "null");
}

fn report(progress: FleetProgress) {
    let json = match progress {
        FleetProgress::Plan(it) => {
            json!({"cost": it.cost, "bound": it.bound, "seconds": it.elapsed.as_secs_f64()})
        }
        FleetProgress::Tick(it) => {
            json!({"ticks": it.ticks, "finished": it.finished, "seconds": it.elapsed.as_secs_f64()})
        }
    };
    host::give_text(Kind::Progress, &json.to_string());
}

/// A path, or if that is empty the bytes themselves.
pub fn take_source() -> Source {
    match (host::take_text(), host::take()) {
        (path, bytes) if path.is_empty() => Source::Content { name: None, bytes },
        (path, _) => PathBuf::from(path).into(),
    }
}

pub fn files() -> Resolver {
    Resolver::new(|path: &Path| {
        host::give_text(Kind::FileWanted, &path.to_string_lossy());
        match (host::take_text(), host::take()) {
            (fault, bytes) if fault.is_empty() => Ok(bytes),
            (fault, _) => Err(io::Error::new(io::ErrorKind::NotFound, fault)),
        }
    })
}
