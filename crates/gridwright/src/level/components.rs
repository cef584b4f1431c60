//! Strongly connected components, by Tarjan's method without recursion.

const UNSEEN: u32 = u32::MAX;
/// In place of the lowest of a vertex that has its component. It lowers no other.
const DONE: u32 = UNSEEN - 1;

/// It keeps its memory from one graph to the next.
#[derive(Default)]
pub(super) struct Components {
    /// By vertex. An edge never leads to a component with a higher number.
    pub(super) of: Vec<u32>,
    pub(super) count: usize,
    /// By vertex, the earliest on `open` that it is known to reach.
    lowest: Vec<u32>,
    /// The vertices that have been seen, but have no component yet.
    open: Vec<u32>,
    /// The path of the search: each vertex, its place on `open`, and how many edges it has followed.
    path: Vec<(u32, u32, u32)>,
}

impl Components {
    /// The most memory that it takes for a vertex.
    pub(super) const BYTES: usize = 24;

    /// `edge(vertex, n)` is where its `n`th edge leads, if it has so many.
    pub(super) fn find(&mut self, vertices: usize, edge: impl Fn(u32, u32) -> Option<u32>) {
        let Self { of, count, lowest, open, path } = self;
        for list in [&mut *of, &mut *lowest] {
            list.clear();
            list.resize(vertices, UNSEEN);
        }
        *count = 0;
        for root in 0..vertices as u32 {
            let mut next = Some(root).filter(|&root| lowest[root as usize] == UNSEEN);
            loop {
                if let Some(vertex) = next.take() {
                    lowest[vertex as usize] = open.len() as u32;
                    path.push((vertex, open.len() as u32, 0));
                    open.push(vertex);
                }
                let Some(&mut (vertex, place, ref mut followed)) = path.last_mut() else { break };
                let Some(to) = edge(vertex, *followed).map(|to| to as usize) else {
                    path.pop();
                    if lowest[vertex as usize] == place {
                        for member in open.drain(place as usize..).map(|it| it as usize) {
                            (of[member], lowest[member]) = (*count as u32, DONE);
                        }
                        *count += 1;
                    }
                    continue;
                };
                // The edge is looked at again when the search comes back from it.
                if lowest[to] == UNSEEN {
                    next = Some(to as u32);
                    continue;
                }
                *followed += 1;
                lowest[vertex as usize] = lowest[vertex as usize].min(lowest[to]);
            }
        }
    }
}

/// Items in groups, as one list.
#[derive(Default)]
pub(super) struct Groups {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Groups {
    /// Sorts `pairs` of a group and an item by counting. Items keep their order.
    pub(super) fn fill(&mut self, groups: usize, pairs: impl Iterator<Item = (u32, u32)> + Clone) {
        let Self { starts, items } = self;
        starts.clear();
        starts.resize(groups + 2, 0);
        pairs.clone().for_each(|(group, _)| starts[group as usize + 2] += 1);
        (2..starts.len()).for_each(|group| starts[group] += starts[group - 1]);
        items.clear();
        items.resize(starts[groups + 1] as usize, 0);
        for (group, item) in pairs {
            let next = &mut starts[group as usize + 1];
            items[*next as usize] = item;
            *next += 1;
        }
    }

    pub(super) fn get(&self, group: usize) -> &[u32] {
        &self.items[self.starts[group] as usize..self.starts[group + 1] as usize]
    }
}
