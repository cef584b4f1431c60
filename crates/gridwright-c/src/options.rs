//! Options by name, and the flag that cancels the calls which use them.

use std::ffi::{c_char, c_int};
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use gridwright::formats::Resolver;
use gridwright::schema::{Call, FleetControl, Number, Options, RouteRequest, invalid};
use gridwright::{Interrupt, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::pointers::{give, handle, required, string};
use crate::shared::Shared;
use crate::status::{guard, gw_status};

/// Options by name. The names are the command line's flags in snake case, such as "turn" and
/// "min_run". The call that is given them refuses any that it has no use for, and any bad value.
/// Wherever a call takes `const gw_options *`, NULL means the defaults.
pub struct gw_options {
    values: Shared<Values>,
    is_cancelled: Arc<AtomicBool>,
    interrupt: Interrupt,
}

#[derive(Clone, Default)]
pub struct Values {
    named: Options,
    /// Reading them takes longer than a short route does.
    route: OnceLock<Result<RouteRequest>>,
}

impl Values {
    /// The ends are arguments, and the other three shape only the JSON.
    pub fn route(&self) -> Result<&RouteRequest> {
        let read = || self.named.lacking(&["from", "to", "paths", "actions", "all_best"])?.read();
        self.route.get_or_init(read).as_ref().map_err(Clone::clone)
    }
}

impl gw_options {
    fn new(named: Options) -> Self {
        let is_cancelled = Arc::<AtomicBool>::default();
        let flag = is_cancelled.clone();
        Self {
            values: Shared::new(Values { named, route: OnceLock::new() }),
            is_cancelled,
            interrupt: Interrupt::when(move || flag.load(Ordering::Relaxed)),
        }
    }

    pub fn or_default(options: Option<&Self>) -> &Self {
        static DEFAULT: LazyLock<gw_options> =
            LazyLock::new(|| gw_options::new(Options::default()));
        options.unwrap_or_else(|| &DEFAULT)
    }

    pub fn values(&self) -> Arc<Values> {
        self.values.current()
    }

    pub fn named(&self) -> Options {
        self.values().named.clone()
    }

    pub fn interrupt(&self) -> &Interrupt {
        &self.interrupt
    }

    /// For work on any number of threads: the options but `threads`, and a control that has that.
    pub fn for_threads(&self) -> Result<(Options, FleetControl)> {
        #[derive(Deserialize)]
        struct Threads {
            threads: Option<NonZero<usize>>,
        }
        let mut named = self.named();
        let Threads { threads } = named.read()?;
        named.0.remove("threads");
        Ok((named, FleetControl { threads, ..self.control() }))
    }

    pub fn control(&self) -> FleetControl {
        FleetControl { interrupt: self.interrupt.clone(), ..FleetControl::default() }
    }
}

/// A call whose files are on the disk.
pub fn call(options: &Options, control: FleetControl) -> Call<'_> {
    Call { options, files: Resolver::default(), control }
}

/// Makes options of which none is set.
#[unsafe(no_mangle)]
pub extern "C" fn gw_options_new(options: Option<&mut *mut gw_options>) -> gw_status {
    give(options, "options", || Ok(handle(gw_options::new(Options::default()))))
}

/// Makes options from a JSON object, such as {"turn": 5, "via": [[3, 0]]}.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_options_from_json(
    json: *const c_char,
    options: Option<&mut *mut gw_options>,
) -> gw_status {
    give(options, "options", || {
        // SAFETY: the header's rule for strings.
        let mut named = Options::from_json(unsafe { string(json, "json") }?)?;
        named.0.retain(|_, value| !value.is_null());
        Ok(handle(gw_options::new(named)))
    })
}

/// Frees options. What was made with them does not need them.
#[unsafe(no_mangle)]
pub extern "C" fn gw_options_free(options: Option<Box<gw_options>>) {
    drop(options);
}

/// Sets an option such as "turn". NaN and the infinities are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_options_set_number(
    options: *mut gw_options,
    name: *const c_char,
    value: f64,
) -> gw_status {
    // SAFETY: the header's rules for handles and strings.
    unsafe { set(options, name, |name| number(name, value)) }
}

/// Turns an option such as "diagonal" on, or with 0 off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_options_set_flag(
    options: *mut gw_options,
    name: *const c_char,
    value: c_int,
) -> gw_status {
    // SAFETY: the header's rules for handles and strings.
    unsafe { set(options, name, |_| Ok(json!(value != 0))) }
}

/// Sets an option that is a word or the path of a file, such as "facing" to "E".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_options_set_text(
    options: *mut gw_options,
    name: *const c_char,
    value: *const c_char,
) -> gw_status {
    // SAFETY: the header's rules for handles and strings.
    unsafe { set(options, name, |_| Ok(json!(string(value, "value")?))) }
}

/// Sets an option that is two numbers: a position such as "from", or "inflation". A position is a
/// cell, or is in metres on a grid that was loaded with "metres".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_options_set_point(
    options: *mut gw_options,
    name: *const c_char,
    x: f64,
    y: f64,
) -> gw_status {
    // SAFETY: the header's rules for handles and strings.
    unsafe { set(options, name, |name| point(name, x, y)) }
}

/// Adds to an option that is a list of points, such as "via", "tasks" or "footprint".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_options_add_point(
    options: *mut gw_options,
    name: *const c_char,
    x: f64,
    y: f64,
) -> gw_status {
    guard(|| {
        // SAFETY: the header's rules for handles and strings.
        let (options, name) = unsafe { (options.as_ref(), string(name, "name")?) };
        let point = point(name, x, y)?;
        change(options, |named| match named.0.entry(name).or_insert(json!([])) {
            Value::Array(points) if points.first().is_none_or(Value::is_array) => {
                points.push(point);
                Ok(())
            }
            _ => Err(invalid(format!("{name} is set already, and not to a list of points"))),
        })
    })
}

/// Sets any option to a JSON value, such as "robots" to [{"start": [0, 2], "goal": [10, 2]}].
/// The value null takes the option out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_options_set_json(
    options: *mut gw_options,
    name: *const c_char,
    json: *const c_char,
) -> gw_status {
    let parse = |name: &str, json| {
        serde_json::from_str(json).map_err(|error| invalid(format!("{name} is not JSON: {error}")))
    };
    // SAFETY: the header's rules for handles and strings.
    unsafe { set(options, name, |name| parse(name, string(json, "json")?)) }
}

/// Asks the calls that have these options to stop, now and until it is called again with 0. That
/// includes the steps of a stepper that was made with them. They return GW_INTERRUPTED, but short
/// work may finish first, and "fleet" gives the best that it has so far.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_options_cancel(
    options: *mut gw_options,
    cancelled: c_int,
) -> gw_status {
    guard(|| {
        // SAFETY: the header's rule for handles.
        let options = required(unsafe { options.as_ref() }, "options")?;
        options.is_cancelled.store(cancelled != 0, Ordering::Relaxed);
        Ok(())
    })
}

/// A whole call that gives an option its `value`.
///
/// # Safety
/// `options` is null or a handle, and `name` is as for [`string`].
unsafe fn set(
    options: *mut gw_options,
    name: *const c_char,
    value: impl FnOnce(&str) -> Result<Value>,
) -> gw_status {
    guard(|| {
        // SAFETY: the caller vouches for it.
        let (options, name) = unsafe { (options.as_ref(), string(name, "name")?) };
        let value = value(name)?;
        change(options, |named| {
            match value {
                Value::Null => named.0.remove(name),
                value => named.0.insert(name.into(), value),
            };
            Ok(())
        })
    })
}

fn change(
    options: Option<&gw_options>,
    change: impl FnOnce(&mut Options) -> Result<()>,
) -> Result<()> {
    required(options, "options")?.values.change(|values| {
        values.route.take();
        change(&mut values.named)
    })
}

/// JSON would hold NaN as null, which means the default.
fn number(name: &str, value: f64) -> Result<Value> {
    let fault = || invalid(format!("{name} is {value}; it must be a finite number"));
    value.is_finite().then(|| json!(Number(value))).ok_or_else(fault)
}

fn point(name: &str, x: f64, y: f64) -> Result<Value> {
    Ok(json!([number(name, x)?, number(name, y)?]))
}
