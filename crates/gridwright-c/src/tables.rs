//! Fields, flows and matrices, which go into the caller's memory.

use gridwright::route::Router;
use gridwright::schema::{
    FieldJob, FieldRequest, MatrixRequest, count_threads, invalid, run_batch,
};
use gridwright::{Error, Pos, Result};

use crate::cells::{all_on, gw_cell};
use crate::grid::gw_grid;
use crate::options::gw_options;
use crate::pointers::{array, buffer, required};
use crate::status::{guard, gw_status};

enum FieldEnds<'a> {
    From(gw_cell),
    To(&'a [gw_cell]),
}

/// Fills in the cost from each cell to the nearest of the goals, at costs[y * width + x]. It is
/// INFINITY where there is no route. The options are the rules of movement, "max_cost" and
/// "by_heading". The length is width * height, but "by_heading" makes such a layer for each heading
/// faced, clockwise from north: four, or eight with "diagonal".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_field(
    grid: Option<&gw_grid>,
    goals: *const gw_cell,
    goal_count: usize,
    options: Option<&gw_options>,
    costs: *mut f64,
    length: usize,
) -> gw_status {
    // SAFETY: the header's rule for arrays.
    guard(|| unsafe {
        fill_field(grid, FieldEnds::To(array(goals, goal_count, "goals")?), options, costs, length)
    })
}

/// The same for the cost from `start` to each cell. With "max_cost", that is where a unit can get.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_field_from(
    grid: Option<&gw_grid>,
    start: gw_cell,
    options: Option<&gw_options>,
    costs: *mut f64,
    length: usize,
) -> gw_status {
    // SAFETY: the header's rule for arrays.
    guard(|| unsafe { fill_field(grid, FieldEnds::From(start), options, costs, length) })
}

/// Fills two tables with the layout and the options of gw_grid_field. `directions` has the
/// gw_heading of each cell's next move, or GW_LINK, or GW_NO_HEADING where the route is over or there
/// is none. `nearest`, which may be NULL, has the index of the goal that the cell leads to, or -1.
/// Where turns cost something, the next move depends on the heading, so follow that of "by_heading".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_flow(
    grid: Option<&gw_grid>,
    goals: *const gw_cell,
    goal_count: usize,
    options: Option<&gw_options>,
    directions: *mut i8,
    nearest: *mut i32,
    length: usize,
) -> gw_status {
    guard(|| {
        // SAFETY: the header's rule for arrays.
        let goals = FieldEnds::To(unsafe { array(goals, goal_count, "goals") }?);
        with_field(grid, goals, options, |request, job, router, goals| {
            let needed = job.shape().iter().product();
            // SAFETY: the header's rule for arrays.
            let (directions, nearest) = unsafe {
                let nearest =
                    (!nearest.is_null()).then(|| buffer(nearest, length, needed, "nearest"));
                (buffer(directions, length, needed, "directions")?, nearest.transpose()?)
            };
            // The library counts among the headings in use, and C always among eight.
            let (flow, headings) = (job.flow(router, goals)?, request.movement.headings());
            for (out, &way) in directions.iter_mut().zip(flow.directions()) {
                *out = headings.get(way as usize).map_or(way, |&heading| heading as i8);
            }
            nearest.into_iter().for_each(|nearest| nearest.copy_from_slice(flow.nearest()));
            Ok(())
        })
    })
}

/// Fills in the cost from each station to each, at costs[from * count + to], so the length is
/// count * count. It is INFINITY where there is no route. The options are the rules of movement,
/// "max_cost" and "threads".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn gw_grid_matrix(
    grid: Option<&gw_grid>,
    stations: *const gw_cell,
    count: usize,
    options: Option<&gw_options>,
    costs: *mut f64,
    length: usize,
) -> gw_status {
    guard(|| {
        // SAFETY: the header's rule for arrays.
        let (stations, costs) = unsafe {
            let stations = array(stations, count, "stations")?;
            (stations, buffer(costs, length, count.saturating_mul(count), "costs")?)
        };
        fill_matrix(required(grid, "grid")?, stations, gw_options::or_default(options), costs)
    })
}

/// # Safety
/// As for [`buffer`].
unsafe fn fill_field(
    grid: Option<&gw_grid>,
    ends: FieldEnds,
    options: Option<&gw_options>,
    costs: *mut f64,
    length: usize,
) -> Result<()> {
    with_field(grid, ends, options, |_, job, router, ends| {
        // SAFETY: the caller vouches for it.
        let costs = unsafe { buffer(costs, length, job.shape().iter().product(), "costs") }?;
        job.answer(router, ends).map(|field| field.copy_to_f64(0, costs))
    })
}

/// Checks a field's options and ends, and hands `work` all that its search needs.
fn with_field(
    grid: Option<&gw_grid>,
    ends: FieldEnds,
    options: Option<&gw_options>,
    work: impl FnOnce(&FieldRequest, &FieldJob, &mut Router, &[Pos]) -> Result<()>,
) -> Result<()> {
    let (grid, options) = (required(grid, "grid")?, gw_options::or_default(options));
    let mut request: FieldRequest = options.named().lacking(&["from", "to"])?.read()?;
    let site = grid.prepared(&request.movement)?;
    let ends = match ends {
        FieldEnds::From(start) => {
            let start = start.on(&site, "the start")?;
            request.from = Some(site.notation().point(start));
            vec![start]
        }
        FieldEnds::To([]) => return Err(invalid("there is no goal")),
        FieldEnds::To(goals) => all_on(&site, goals, "the goal")?,
    };
    let job = request.on(&site)?;
    ends.iter().try_for_each(|&end| job.end(end).map(drop))?;
    grid.with_router(options.interrupt(), |router| work(&request, &job, router, &ends))
}

fn fill_matrix(
    grid: &gw_grid,
    stations: &[gw_cell],
    options: &gw_options,
    costs: &mut [f64],
) -> Result<()> {
    let (named, control) = options.for_threads()?;
    let request: MatrixRequest = named.read()?;
    let site = grid.prepared(&request.movement)?;
    let (job, stations) = (request.on(&site)?, all_on(&site, stations, "the station")?);
    stations.iter().try_for_each(|&cell| job.station(cell).map(drop))?;
    let groups = job.groups(&stations, control.threads);
    let threads = count_threads(control.threads, groups.ranges().len());
    let mut routers = Vec::from_iter((0..threads).map(|_| grid.lend(&control.interrupt)));
    let mut unfilled = costs.iter_mut();
    let done = run_batch(
        groups.ranges(),
        &mut routers,
        &control.interrupt,
        |router, group, rows: &mut Vec<f64>| {
            job.rows(router, &groups, group)
                .try_for_each(|row| row.map(|it| rows.extend(it.to_f64())))
        },
        |rows, _| {
            rows.drain(..).zip(&mut unfilled).for_each(|(cost, out)| *out = cost);
            Ok::<_, Error>(())
        },
    );
    grid.take_back(routers);
    done
}
