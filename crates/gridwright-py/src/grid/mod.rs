//! A prepared map that Python's threads share: making it, and running searches on it.

mod cells;
mod edits;
mod stored;

use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use gridwright::formats::Resolver;
use gridwright::route::Router;
use gridwright::schema::{MapRequest, Movement, Site, count_threads, run_batch};
use gridwright::{Error, Grid, Interrupt};
use numpy::PyReadonlyArray2;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::convert::{FileOrContent, NOTATION, OrRaise, keyword, request};
use crate::tables::Table;
use crate::work::{detached, lock};
pub use cells::Cells;
pub use edits::Editor;
use stored::Parts;

/// The `x`, `y` and yaw of the lower left corner, and the width of a cell.
type FrameNumbers = (f64, f64, f64, f64);

/// Its locks are held only together with the GIL. A fork holds the GIL too, so a child never finds
/// one taken by a thread that it does not have, nor a change half made.
#[pyclass(frozen, module = "gridwright._native")]
pub struct Map {
    /// A search holds a share of its own, so a change meanwhile copies the map and leaves it alone.
    current: Mutex<Arc<Site>>,
    /// Kept so that the next call reuses their memory.
    idle_routers: Mutex<Vec<Router>>,
    warned_of: Mutex<Vec<Error>>,
}

/// The options of reading that the schema cannot take as plain data, or would call ill-typed.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Named {
    format: Option<String>,
    nav2: Option<String>,
    moves: Option<PathBuf>,
    links: Option<PathBuf>,
    keepout: Vec<PathBuf>,
    speed: Option<PathBuf>,
    rules: Option<FileOrContent>,
}

impl Map {
    fn new(site: Site) -> Self {
        let current = Mutex::new(Arc::new(site));
        Self { current, idle_routers: Mutex::default(), warned_of: Mutex::default() }
    }

    fn of_grid(
        py: Python<'_>,
        build: impl FnOnce() -> gridwright::Result<Grid> + Send,
    ) -> PyResult<Self> {
        detached(py, |_| Ok(Self::new(Site::new(build()?, NOTATION))))
    }

    pub fn current(&self, _gil: Python<'_>) -> Arc<Site> {
        lock(&self.current).clone()
    }

    /// The map as it is now, prepared for the body.
    pub fn prepared(&self, py: Python<'_>, movement: &Movement) -> PyResult<Arc<Site>> {
        let site = self.current(py);
        if site.is_prepared(movement, false).or_raise()? {
            return Ok(site);
        }
        self.improve(py, site, |site, _| site.prepare(movement))
    }

    /// Does `work` to a copy of `before` without the GIL, and keeps that unless the map was changed
    /// meanwhile.
    pub fn improve(
        &self,
        py: Python<'_>,
        before: Arc<Site>,
        work: impl FnOnce(&mut Site, &Interrupt) -> gridwright::Result<()> + Send,
    ) -> PyResult<Arc<Site>> {
        let after = Arc::new(detached(py, |interrupt| {
            let mut site = Site::clone(&before);
            work(&mut site, &interrupt).map(|()| site)
        })?);
        let mut current = lock(&self.current);
        if Arc::ptr_eq(&current, &before) {
            *current = after.clone();
        }
        Ok(after)
    }

    /// Does each of `jobs` without the GIL, and gives their results in order.
    pub fn each<Job, T: Send>(
        &self,
        py: Python<'_>,
        jobs: impl ExactSizeIterator<Item = Job> + Send,
        threads: Option<NonZero<usize>>,
        work: impl Fn(&mut Router, Job) -> gridwright::Result<T> + Sync,
    ) -> PyResult<Vec<T>> {
        let lend = |_| lock(&self.idle_routers).pop().unwrap_or_default();
        let mut routers: Vec<Router> = (0..count_threads(threads, jobs.len())).map(lend).collect();
        let mut results = Vec::with_capacity(jobs.len());
        let done = detached(py, |interrupt| {
            for router in &mut routers {
                *router = std::mem::take(router).interrupt(interrupt.clone());
            }
            run_batch(
                jobs,
                &mut routers,
                &interrupt,
                |router, job, output: &mut Vec<T>| work(router, job).map(|one| output.push(one)),
                |output, _| {
                    results.append(output);
                    Ok(())
                },
            )
        });
        let warnings = Vec::from_iter(routers.iter_mut().filter_map(Router::take_warning));
        // The interrupt would keep an exception alive.
        let idle = routers.into_iter().map(|router| router.interrupt(Interrupt::default()));
        lock(&self.idle_routers).extend(idle);
        // A call that is stopped prints nothing.
        done?;
        warnings.into_iter().try_for_each(|warning| self.warn_once(py, warning))?;
        Ok(results)
    }

    /// Where a filter makes the warning an error, it is one each time.
    fn warn_once(&self, py: Python<'_>, warning: Error) -> PyResult<()> {
        if !lock(&self.warned_of).contains(&warning) {
            let module = py.import("gridwright._warnings")?;
            module.call_method1("warn_of_general_search", (warning.spelled(keyword),))?;
            lock(&self.warned_of).push(warning);
        }
        Ok(())
    }
}

#[pymethods]
impl Map {
    /// The map, and the warnings about its file.
    #[staticmethod]
    fn load(
        path: PathBuf,
        named: Named,
        options: &Bound<'_, PyDict>,
    ) -> PyResult<(Self, Vec<String>)> {
        let Named { format, nav2, moves, links, keepout, speed, rules } = named;
        let format = format.as_deref().map(str::parse).transpose().or_raise()?;
        let nav2 = nav2.as_deref().map(str::parse).transpose().or_raise()?;
        let rules = rules.map(FileOrContent::into_rules);
        let request =
            MapRequest { format, nav2, moves, links, keepout, speed, rules, ..request(options)? };
        let site =
            detached(options.py(), |_| request.open(&path.into(), &Resolver::default(), NOTATION))?;
        let warnings = site.warnings.iter().map(|warning| warning.spelled(keyword)).collect();
        Ok((Self::new(site), warnings))
    }

    #[staticmethod]
    fn from_walls(walls: PyReadonlyArray2<'_, u8>) -> PyResult<Self> {
        let table = Table::of(&walls)?;
        Self::of_grid(walls.py(), || table.to_grid())
    }

    #[staticmethod]
    fn from_weights(weights: PyReadonlyArray2<'_, f64>) -> PyResult<Self> {
        let table = Table::of(&weights)?;
        Self::of_grid(weights.py(), || table.to_grid())
    }

    #[staticmethod]
    fn from_parts(py: Python<'_>, parts: Parts<'_>) -> PyResult<Self> {
        parts.assemble(py)
    }

    /// The cells as they are now.
    fn cells(&self, py: Python<'_>) -> Cells {
        Cells(self.current(py))
    }
}
