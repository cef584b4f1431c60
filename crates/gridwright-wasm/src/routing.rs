//! Routes, fields and matrices.

use std::cell::Cell;

use gridwright::route::{Field, Router};
use gridwright::schema::{
    FieldJob, FieldRequest, MatrixRequest, Movement, Options, Point, Rounds, RouteJob,
    RouteRequest, RouteResult, Site, invalid, too_large,
};
use gridwright::{ErrorKind, Pos, Result};

use crate::host;

/// These are arguments of their own.
const ENDS: [&str; 2] = ["from", "to"];
/// With more, the costs would fill a gibibyte.
const MAX_STATIONS: usize = 11_585;

pub struct Searcher {
    router: Router,
    /// The options of the last route. Reading them takes longer than a short route does.
    last: (String, RouteRequest),
}

impl Default for Searcher {
    fn default() -> Self {
        Self { router: Router::new().interrupt(host::interrupt()), last: Default::default() }
    }
}

impl Searcher {
    /// Gives each list of cells as an array, and then JSON that has its number in its place.
    pub fn route(&mut self, site: &mut Site) -> Result<RouteResult> {
        let options = host::take_text();
        if options != self.last.0 {
            let request = Options::from_json(&options)?.lacking(&ENDS)?.read()?;
            self.last = (options, request);
        }
        let request = &self.last.1;
        site.prepare_if_needed(&request.movement)?;
        let result = answer(site, &request.on(site)?, &mut self.router, &host::take_points())?;
        let lists = Cell::new(0);
        host::give_json(&result.with_lists(|cells| {
            host::give_cells(site, cells);
            lists.replace(lists.get() + 1)
        }));
        Ok(result)
    }

    /// Gives the costs, and with `paths` where each path starts, and the cells of them all.
    pub fn routes(&mut self, site: &mut Site) -> Result<()> {
        let options = host::take_options()?;
        let request: RouteRequest =
            options.lacking(&ENDS)?.lacking(&["actions", "smooth", "all_best"])?.read()?;
        let points = host::take_points();
        let (mut waiting, mut rounds) =
            (points.as_chunks::<2>().0, Rounds::new(site, Some(points.len() / 2)));
        let (mut costs, mut offsets, mut cells) = (Vec::new(), vec![0], Vec::new());
        site.prepare_if_needed(&request.movement)?;
        request.on(site)?;
        while let Some(round) = rounds.next(&mut waiting) {
            if round.optimize_first {
                site.optimize_if_room(&request.movement, None, &host::interrupt())?;
            }
            let job = request.on(site)?;
            for ends in round.rows {
                let result = rounds.count(|| answer(site, &job, &mut self.router, ends));
                let route = result.map_err(|error| match error.kind() {
                    ErrorKind::Invalid => error.in_file(format_args!("query {}", costs.len())),
                    _ => error,
                });
                let route = route?.route;
                costs.push(route.as_ref().map_or(f64::INFINITY, |route| route.cost()));
                cells.extend(route.iter().filter(|_| request.paths).flat_map(|route| route.path()));
                offsets.push(2 * cells.len() as i32);
            }
        }
        host::give(&costs);
        if request.paths {
            host::give(&offsets);
            host::give_cells(site, &cells);
        }
        Ok(())
    }

    /// Gives what is said of the field, and its costs.
    pub fn field<T>(
        &mut self,
        site: &mut Site,
        draw: impl FnOnce(&FieldJob, &[Pos], &Field) -> T,
    ) -> Result<T> {
        let request = take_field_request(site)?;
        let job = request.on(site)?;
        let ends = job.ends()?;
        let field = job.answer(&mut self.router, &ends)?;
        host::give_json(&job.result(&ends, &field));
        host::give(&field.to_vec());
        Ok(draw(&job, &ends, &field))
    }

    pub fn flow(&mut self, site: &mut Site) -> Result<()> {
        let request = take_field_request(site)?;
        let job = request.on(site)?;
        let flow = job.flow(&mut self.router, &job.ends()?)?;
        host::give(flow.directions());
        host::give(flow.nearest());
        Ok(())
    }

    pub fn matrix(&mut self, site: &mut Site) -> Result<()> {
        let request: MatrixRequest = host::take_options()?.read()?;
        site.prepare_if_needed(&request.movement)?;
        let (job, stations) = (request.on(site)?, host::take_cells(site, "the station")?);
        if stations.len() > MAX_STATIONS {
            let cause = format!("{} cells are over the limit of {MAX_STATIONS}", stations.len());
            return Err(too_large(cause));
        }
        stations.iter().try_for_each(|&cell| job.station(cell).map(drop))?;
        let (groups, mut costs) =
            (job.groups(&stations, None), Vec::with_capacity(stations.len().pow(2)));
        for group in groups.ranges() {
            for row in job.rows(&mut self.router, &groups, group) {
                costs.extend(row?.to_f64());
            }
        }
        host::give(&costs);
        Ok(())
    }

    /// Gives any warning of the last command, so that it is not left for the next.
    pub fn warn(&mut self) {
        self.router.take_warning().iter().for_each(host::warn);
    }
}

pub fn optimize(site: &mut Site) -> Result<()> {
    if cfg!(feature = "lean") {
        host::warn(&invalid(
            "the module for routing alone does not optimize, so call useFullModule() first",
        ));
    }
    site.optimize(&host::take_options()?.read::<Movement>()?, None, &host::interrupt())
}

/// `ends` are the start and the goals.
fn answer(site: &Site, job: &RouteJob, router: &mut Router, ends: &[Point]) -> Result<RouteResult> {
    let start = site.cell("the start", ends[0])?;
    let goals = ends[1..].iter().map(|&point| site.cell("the goal", point));
    job.between(router, start, &goals.collect::<Result<Vec<_>>>()?)
}

/// After the options come any start, and any goals.
fn take_field_request(site: &mut Site) -> Result<FieldRequest> {
    let request: FieldRequest = host::take_options()?.lacking(&ENDS)?.read()?;
    let (from, to) = (host::take_points().pop(), host::take_points());
    if from.is_none() && to.is_empty() {
        return Err(invalid("there is no goal"));
    }
    site.prepare_if_needed(&request.movement)?;
    Ok(FieldRequest { from, to, ..request })
}
