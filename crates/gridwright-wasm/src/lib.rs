//! The native part of the package for JavaScript, whose front is in `js/`.
//!
//! There is one export. JavaScript lines up a command's name and its inputs, and calls it; the command
//! takes them in order from the [`host`], and gives its outputs back the same way.

mod grids;
mod host;
mod objects;
mod routing;
mod snapshot;

#[cfg(feature = "full")]
mod commands;
#[cfg(feature = "full")]
mod fleets;
#[cfg(feature = "full")]
mod levels;
#[cfg(feature = "full")]
mod stepper;

use std::cell::RefCell;

use gridwright::Result;
use gridwright::schema::invalid;

use objects::{Handle, Objects};
use routing::Searcher;

#[derive(Default)]
struct Module {
    objects: Objects,
    searcher: Searcher,
}

thread_local! {
    static MODULE: RefCell<Module> = {
        std::panic::set_hook(Box::new(|panic| host::fail(&invalid(panic.to_string()))));
        RefCell::default()
    };
}

/// Runs a command, on the object with this handle if it is a method.
// SAFETY: nothing else in the module has this name.
#[allow(unsafe_code)]
#[unsafe(no_mangle)]
extern "C" fn gridwright_call(handle: Handle) {
    MODULE.with_borrow_mut(|module| {
        module.run(handle).unwrap_or_else(|error| host::fail(&error));
        module.searcher.warn();
    });
}

impl Module {
    fn run(&mut self, handle: Handle) -> Result<()> {
        let Self { objects, searcher } = self;
        match &*host::take_text() {
            "free" => objects.remove(handle),
            "from_text" => grids::from_text(objects),
            "from_walls" => grids::from_walls(objects),
            "from_weights" => grids::from_weights(objects),
            "weights_at" => grids::weights_at(objects.get(handle)?),
            "weights" => grids::weights(objects.get(handle)?),
            "arrows" => grids::arrows(objects.get(handle)?),
            "open" => grids::open(objects.get(handle)?),
            "set_weights" => grids::set_weights(objects.get(handle)?),
            "set_arrow" => grids::set_arrow(objects.get(handle)?),
            "clear_arrow" => grids::clear_arrow(objects.get(handle)?),
            "set_move" => grids::set_move(objects.get(handle)?),
            "add_link" => grids::add_link(objects.get(handle)?),
            "remove_link" => grids::remove_link(objects.get(handle)?),
            "route" => searcher.route(objects.get(handle)?).map(drop),
            "routes" => searcher.routes(objects.get(handle)?),
            "field" => searcher.field(objects.get(handle)?, |_, _, _| ()),
            "flow" => searcher.flow(objects.get(handle)?),
            "matrix" => searcher.matrix(objects.get(handle)?),
            "optimize" => routing::optimize(objects.get(handle)?),
            #[cfg(not(feature = "full"))]
            "snapshot" => snapshot::give(objects.get(handle)?),
            #[cfg(feature = "full")]
            "restore" => snapshot::restore(objects),
            #[cfg(feature = "full")]
            other => commands::run(other, self, handle),
            #[cfg(not(feature = "full"))]
            other => Err(invalid(format!("there is no command {other}"))),
        }
    }
}
