//! Fields to some goals and from a cell, whole or within a budget, and rows of a matrix.

use gridwright::route::{FieldQuery, Router};
use rand::RngExt;
use rand_pcg::Pcg64;

use super::{Bounds, Case, cost_of};
use crate::convert::{heading_of, pos};
use crate::plain::Cell;
use crate::random::{maybe_heading, pick};

/// Layer by layer and row by row.
type Table = Vec<f64>;

impl Case<'_> {
    /// The field of one goal or of several, at one heading and by heading, and its flow.
    pub fn check_fields(&self, rng: &mut Pcg64, router: &mut Router) {
        let Some((goal, arrive)) = self.end_among(rng, &self.cells) else { return };
        let more = (0..pick(rng, &[0, 0, 1, 2])).map(|_| pick(rng, &self.cells));
        let goals: Vec<Cell> =
            more.filter(|&it| self.mover().fits(it, arrive)).chain([goal]).collect();
        let (graphs, to_go) =
            (self.twins.graphs(), self.twins.bounds(|it| it.to_go(&goals, arrive)));
        let query = FieldQuery::nearest(goals.iter().copied().map(pos)).arrive(heading_of(arrive));
        let facing = maybe_heading(rng, self.scene.law);
        for (query, layers) in [
            (query.clone().facing(heading_of(facing)), vec![facing]),
            (query.by_heading(true), self.scene.law.headings().map(Some).collect()),
        ] {
            let tables = [0, 1].map(|it| {
                let layer = |&facing| {
                    let (graph, to_go) = (graphs[it], &to_go[it]);
                    self.scene
                        .board
                        .cells()
                        .map(move |cell| cost_of(graph.best(to_go, cell, facing)))
                };
                layers.iter().flat_map(layer).collect()
            });
            let (query, costs) = self.check_table(rng, router, query, &tables);
            if !self.scene.law.has_budget() && rng.random_bool(0.5) {
                let flow = router.flow(self.map, &query, &self.rules).unwrap();
                self.check_flow(&flow, &query, (&goals, arrive), &layers, &costs, &to_go[0]);
            }
        }
    }

    /// The field from a cell, at one heading of arrival and by that heading.
    pub fn check_field_from(&self, rng: &mut Pcg64, router: &mut Router) {
        let Some((start, facing)) = self.end_among(rng, &self.cells) else { return };
        let (graphs, so_far) =
            (self.twins.graphs(), self.twins.bounds(|it| it.so_far(start, facing, &[])));
        let query = FieldQuery::from(pos(start)).facing(heading_of(facing));
        let arrive = maybe_heading(rng, self.scene.law);
        for (query, layers) in [
            (query.clone().arrive(heading_of(arrive)), vec![arrive]),
            (query.by_heading(true), self.scene.law.headings().map(Some).collect()),
        ] {
            let tables = [0, 1].map(|it| {
                let layer = |&arrive| graphs[it].endings(&so_far[it], arrive);
                layers.iter().flat_map(layer).map(cost_of).collect()
            });
            let _ = self.check_table(rng, router, query, &tables);
        }
    }

    /// Fields of one shape in one call, to goals or from starts.
    pub fn check_many_fields(&self, rng: &mut Pcg64, router: &mut Router) {
        let Some((_, at_ends)) = self.end_among(rng, &self.cells) else { return };
        let at_ends = at_ends.filter(|_| rng.random_bool(0.3));
        let (graph, law) = (&self.twins.exact, self.scene.law);
        let (outward, by_heading) = (rng.random_bool(0.4), rng.random_bool(0.4));
        let in_cells = maybe_heading(rng, law).filter(|_| !by_heading);
        let layers = if by_heading { law.headings().map(Some).collect() } else { vec![in_cells] };
        let count = pick(rng, &[8, 16, 17, 25]);
        let ends_each = if outward { 1 } else { pick(rng, &[1, 1, 3]) };
        let question = |_| -> (FieldQuery, Table) {
            let ends = Vec::from_iter((0..ends_each).map(|_| pick(rng, &self.cells)));
            let [at_end, in_cell] = [at_ends, in_cells].map(heading_of);
            if outward {
                let so_far = graph.so_far(ends[0], at_ends, &[]);
                let table = layers.iter().flat_map(|&it| graph.endings(&so_far, it)).map(cost_of);
                (FieldQuery::from(pos(ends[0])).facing(at_end).arrive(in_cell), table.collect())
            } else {
                let to_go = &graph.to_go(&ends, at_ends);
                let table = layers.iter().flat_map(|&it| {
                    self.scene.board.cells().map(move |cell| cost_of(graph.best(to_go, cell, it)))
                });
                let query = FieldQuery::nearest(ends.iter().copied().map(pos));
                (query.arrive(at_end).facing(in_cell), table.collect())
            }
        };
        let questions = Vec::from_iter((0..count).map(question));
        let queries = questions.iter().map(|(query, _)| query.clone().by_heading(by_heading));
        let mut fields = router.fields(self.map, queries, &self.rules);
        for (query, table) in &questions {
            let costs = fields.next_field().unwrap().unwrap().to_vec();
            assert_eq!(costs.len(), table.len());
            for (index, (&cost, &wanted)) in costs.iter().zip(table).enumerate() {
                self.assert_between(cost, [wanted; 2], (index, query, by_heading));
            }
        }
    }

    /// Now and then adds a budget, which is the cost of some cell. Gives the query and its answer.
    fn check_table(
        &self,
        rng: &mut Pcg64,
        router: &mut Router,
        query: FieldQuery,
        [low, high]: &Bounds<Table>,
    ) -> (FieldQuery, Table) {
        let budget = Some(pick(rng, low)).filter(|cost| cost.is_finite() && rng.random_bool(0.4));
        let (query, limit) = (query.max_cost(budget), budget.unwrap_or(f64::INFINITY));
        let cells: Vec<Cell> = self.scene.board.cells().collect();
        let bounds = |index: usize| {
            let may_fit = self.is_at_most(low[index], limit);
            let must_fit = high[index] * (1.0 + self.tolerance) <= limit;
            let or_none = |cost, fits| if fits { cost } else { f64::INFINITY };
            [or_none(low[index], may_fit), or_none(high[index], must_fit)]
        };

        let field = router.field(self.map, &query, &self.rules).unwrap();
        let costs = field.to_vec();
        assert_eq!((costs.len(), field.layers() * cells.len()), (low.len(), low.len()));
        for (index, &cost) in costs.iter().enumerate() {
            let what = (cells[index % cells.len()], "in layer", index / cells.len(), &query);
            self.assert_between(cost, bounds(index), what);
            if cost.is_finite() {
                self.assert_between(cost, [0.0, high[index].min(limit)], what);
            }
        }
        let best = |index| costs[index..].iter().step_by(cells.len()).copied().reduce(f64::min);
        let best = |index| best(index).filter(|cost: &f64| cost.is_finite());
        assert_eq!(field.reached(), (0..cells.len()).filter_map(best).count(), "{query:?}");
        assert_eq!(field.max(), (0..cells.len()).filter_map(best).reduce(f64::max), "{query:?}");
        let some = [(); 5].map(|()| rng.random_range(0..cells.len()));
        let stations = some.map(|index| pos(cells[index]));
        assert_eq!(stations.map(|cell| field.cost(cell)), some.map(best), "{query:?}");

        if field.layers() == 1 {
            let row = router.costs(self.map, &query, &stations, &self.rules).unwrap();
            assert_eq!(row.len(), some.len());
            for (cost, index) in row.into_iter().zip(some) {
                let what = ("in a row", cells[index], &query);
                self.assert_between(cost.unwrap_or(f64::INFINITY), bounds(index), what);
            }
        }
        (query, costs)
    }
}
