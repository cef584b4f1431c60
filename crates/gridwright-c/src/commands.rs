//! Whole commands, from options to the command line's JSON and pictures.

use std::ffi::{CString, c_char, c_void};

use gridwright::Result;
use gridwright::render::Form;
use gridwright::schema::{Call, FieldRequest, Reply, RouteRequest, Source, invalid, to_json};
use serde::Deserialize;

use crate::grid::{content, file, gw_grid};
use crate::options::{call, gw_options};
use crate::pointers::{give, give_both, handle, lent, required, string};
use crate::status::{c_string, gw_status, warn};

/// What a command answers. It never changes.
pub struct gw_reply {
    json: CString,
    /// A zero follows it, so that SVG and HTML are also strings.
    picture: Option<Vec<u8>>,
}

#[derive(Deserialize)]
struct PictureRequest {
    picture: Option<FormName>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum FormName {
    Png,
    Svg,
    Html,
}

impl From<FormName> for Form {
    fn from(name: FormName) -> Self {
        match name {
            FormName::Png => Self::Png,
            FormName::Svg => Self::Svg,
            FormName::Html => Self::Html,
        }
    }
}

/// Runs the command "route", "field" or "fleet" on a grid. The options are its flags, the ends too.
/// With "picture" set to "png", "svg" or "html", the reply of any command also has a picture. An
/// answer such as no route, or a level that cannot be finished, is GW_OK: read it in the JSON.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_run_on_grid(
    command: *const c_char,
    grid: Option<&gw_grid>,
    options: Option<&gw_options>,
    reply: Option<&mut *mut gw_reply>,
) -> gw_status {
    // SAFETY: the header's rule for strings.
    unsafe {
        run(command, options, reply, |command, call| {
            on_grid(command, required(grid, "grid")?, call)
        })
    }
}

/// Runs a command on a file: "check" on one level, "check_each" on all the levels in it, "solve"
/// with a space and the name of a problem, "simulate", or "fleet".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_run_on_file(
    command: *const c_char,
    path: *const c_char,
    options: Option<&gw_options>,
    reply: Option<&mut *mut gw_reply>,
) -> gw_status {
    // SAFETY: the header's rule for strings.
    unsafe { run(command, options, reply, |command, call| on_source(command, &file(path)?, call)) }
}

/// The same on what such a file would hold. Files that it names are sought from the current folder.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_run_on_bytes(
    command: *const c_char,
    bytes: *const c_void,
    length: usize,
    options: Option<&gw_options>,
    reply: Option<&mut *mut gw_reply>,
) -> gw_status {
    // SAFETY: the header's rules for strings and arrays.
    unsafe {
        run(command, options, reply, |command, call| {
            on_source(command, &content(bytes, length)?, call)
        })
    }
}

/// Frees a reply, and all that it has lent.
#[unsafe(no_mangle)]
pub extern "C" fn gw_reply_free(reply: Option<Box<gw_reply>>) {
    drop(reply);
}

/// Lends what the command line prints with --json.
#[unsafe(no_mangle)]
pub extern "C" fn gw_reply_json(
    reply: Option<&gw_reply>,
    json: Option<&mut *const c_char>,
) -> gw_status {
    give(json, "json", || Ok(required(reply, "reply")?.json.as_ptr()))
}

/// Lends the content of the picture's file. A zero follows it, which the length does not count.
/// It gives NULL and 0 if no picture was asked for, or if there is nothing to draw.
#[unsafe(no_mangle)]
pub extern "C" fn gw_reply_picture(
    reply: Option<&gw_reply>,
    bytes: Option<&mut *const u8>,
    length: Option<&mut usize>,
) -> gw_status {
    give_both((bytes, "bytes"), (length, "length"), || {
        let picture = required(reply, "reply")?.picture.as_deref().map(lent);
        Ok(picture.map(|(start, with_zero)| (start, with_zero - 1)).unwrap_or_default())
    })
}

/// A whole call, in which `answer` does the command.
///
/// # Safety
/// As for [`string`].
unsafe fn run(
    command: *const c_char,
    options: Option<&gw_options>,
    reply: Option<&mut *mut gw_reply>,
    answer: impl FnOnce(&str, &Call) -> Result<Reply>,
) -> gw_status {
    give(reply, "reply", || {
        // SAFETY: the caller vouches for it.
        let command = unsafe { string(command, "command") }?;
        let options = gw_options::or_default(options);
        let (mut named, mut control) = match command {
            "fleet" => options.for_threads()?,
            _ => (options.named(), options.control()),
        };
        let form = named.read::<PictureRequest>()?.picture.map(Form::from);
        named.0.remove("picture");
        control.records = form.is_some();
        let Reply { json, warnings, picture } = answer(command, &call(&named, control))?;
        warnings.iter().for_each(warn);
        let picture = picture.zip(form).map(|(it, form)| [it.to_bytes(form), vec![0]].concat());
        Ok(handle(gw_reply { json: c_string(&json), picture }))
    })
}

fn on_grid(command: &str, grid: &gw_grid, call: &Call) -> Result<Reply> {
    let (interrupt, draws) = (&call.control.interrupt, call.control.records);
    let reply = |json, picture| Ok(Reply { json, warnings: Vec::new(), picture });
    match command {
        "route" => {
            let request: RouteRequest = call.options.read()?;
            let site = grid.prepared(&request.movement)?;
            let result = grid.with_router(interrupt, |router| request.on(&site)?.run(router))?;
            reply(to_json(&result), draws.then(|| result.picture(&site)).flatten())
        }
        "field" => {
            let request: FieldRequest = call.options.read()?;
            let site = grid.prepared(&request.movement)?;
            let job = request.on(&site)?;
            let ends = job.ends()?;
            grid.with_router(interrupt, |router| {
                let field = job.answer(router, &ends)?;
                reply(
                    to_json(&job.result(&ends, &field)),
                    draws.then(|| job.picture(&ends, &field)),
                )
            })
        }
        "fleet" => call.fleet(&grid.site.current()),
        _ => Err(invalid(format!(
            "there is no command {command:?} on a grid; write route, field or fleet"
        ))),
    }
}

fn on_source(command: &str, source: &Source, call: &Call) -> Result<Reply> {
    match (command, command.strip_prefix("solve ")) {
        (_, Some(problem)) => call.solve(problem.parse()?, source),
        ("check", _) => call.check(source),
        ("check_each", _) => call.check_each(source),
        ("simulate", _) => call.simulate(source),
        ("fleet", _) => call.fleet_on_file(source),
        _ => Err(invalid(format!(
            "there is no command {command:?} on a file; write check, check_each, simulate, fleet, \
             or solve and a problem, such as \"solve racetrack\""
        ))),
    }
}
