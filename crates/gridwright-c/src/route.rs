//! One route, and what it tells.

use std::ffi::{CString, c_char};
use std::sync::OnceLock;

use gridwright::Result;
use gridwright::route::Route;
use gridwright::schema::RouteResult;

use crate::cells::{all_on, for_c, gw_cell};
use crate::grid::gw_grid;
use crate::options::gw_options;
use crate::pointers::{array, cleared, give, give_both, handle, lent, required};
use crate::status::{c_string, guard_search, gw_status};

/// A cheapest route. It never changes.
pub struct gw_route {
    result: RouteResult,
    // Each is written out when it is first asked for.
    path: OnceLock<Vec<gw_cell>>,
    waypoints: OnceLock<Vec<gw_cell>>,
    actions: OnceLock<CString>,
}

impl gw_route {
    fn new(result: RouteResult) -> Option<Self> {
        let (path, waypoints, actions) = Default::default();
        result.route.is_some().then_some(Self { result, path, waypoints, actions })
    }

    fn found(&self) -> &Route {
        self.result.route.as_ref().expect("a handle is made only for a route")
    }
}

/// Finds a cheapest route from `start` to any of the goals, or returns GW_NO_ROUTE. An end that is on
/// a wall or off the map is GW_INVALID. The options are the rules of movement, and "within", "near",
/// "open_ends", "via", "any_order" and "smooth".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_route(
    grid: Option<&gw_grid>,
    start: gw_cell,
    goals: *const gw_cell,
    goal_count: usize,
    options: Option<&gw_options>,
    route: Option<&mut *mut gw_route>,
) -> gw_status {
    guard_search(|| {
        let route = cleared(route, "route")?;
        // SAFETY: the header's rule for arrays.
        let goals = unsafe { array(goals, goal_count, "goals") }?;
        let result = find(required(grid, "grid")?, start, goals, gw_options::or_default(options))?;
        Ok(gw_route::new(result).map(|found| *route = handle(found)))
    })
}

fn find(
    grid: &gw_grid,
    start: gw_cell,
    goals: &[gw_cell],
    options: &gw_options,
) -> Result<RouteResult> {
    let values = options.values();
    let request = values.route()?;
    let site = grid.prepared(&request.movement)?;
    let (start, goals) = (start.on(&site, "the start")?, all_on(&site, goals, "the goal")?);
    let job = request.on(&site)?;
    grid.with_router(options.interrupt(), |router| job.between(router, start, &goals))
}

/// Frees a route, and all that it has lent.
#[unsafe(no_mangle)]
pub extern "C" fn gw_route_free(route: Option<Box<gw_route>>) {
    drop(route);
}

/// Gives the total cost.
#[unsafe(no_mangle)]
pub extern "C" fn gw_route_cost(route: Option<&gw_route>, cost: Option<&mut f64>) -> gw_status {
    give(cost, "cost", || Ok(required(route, "route")?.found().cost()))
}

/// Gives the number of moves. A jump or a link is one.
#[unsafe(no_mangle)]
pub extern "C" fn gw_route_steps(route: Option<&gw_route>, steps: Option<&mut usize>) -> gw_status {
    give(steps, "steps", || Ok(required(route, "route")?.found().steps()))
}

/// Gives the number of changes of heading, of any angle.
#[unsafe(no_mangle)]
pub extern "C" fn gw_route_turns(route: Option<&gw_route>, turns: Option<&mut usize>) -> gw_status {
    give(turns, "turns", || Ok(required(route, "route")?.found().turns()))
}

/// Lends every cell from the first to the last, both included.
#[unsafe(no_mangle)]
pub extern "C" fn gw_route_path(
    route: Option<&gw_route>,
    cells: Option<&mut *const gw_cell>,
    count: Option<&mut usize>,
) -> gw_status {
    give_both((cells, "cells"), (count, "count"), || {
        let route = required(route, "route")?;
        Ok(lent(route.path.get_or_init(|| for_c(route.found().path()))))
    })
}

/// Lends the two ends and each cell where the direction changes. With the option "smooth" they are
/// joined by clear straight lines at any angle.
#[unsafe(no_mangle)]
pub extern "C" fn gw_route_waypoints(
    route: Option<&gw_route>,
    cells: Option<&mut *const gw_cell>,
    count: Option<&mut usize>,
) -> gw_status {
    give_both((cells, "cells"), (count, "count"), || {
        let gw_route { result, waypoints, .. } = required(route, "route")?;
        Ok(lent(waypoints.get_or_init(|| for_c(result.waypoints().unwrap_or_default()))))
    })
}

/// Lends what a robot would execute: F forward, B back, R and L a quarter turn, r and l an eighth,
/// U a half turn, J a jump, and T a link.
#[unsafe(no_mangle)]
pub extern "C" fn gw_route_actions(
    route: Option<&gw_route>,
    actions: Option<&mut *const c_char>,
) -> gw_status {
    give(actions, "actions", || {
        let route = required(route, "route")?;
        Ok(route.actions.get_or_init(|| c_string(&route.found().actions())).as_ptr())
    })
}
