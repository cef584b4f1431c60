//! A problem's inputs: how they are written, made simpler, and made.

use gridwright::judge::Problem;

use super::first_found;
use crate::process::Limits;
use crate::rng::Rng;

/// One input of a problem.
pub trait Case: Clone + PartialEq + 'static {
    const PROBLEM: Problem;
    const LIMITS: Limits;
    /// Solutions are functions, and their judge gives every language the same limits.
    const IS_FUNCTION: bool = false;

    fn text(&self) -> String;
    /// Reads what [`text`](Self::text) writes, with any spacing within a line.
    fn parse(text: &str) -> Option<Self>;
    fn size(&self) -> Size;
    /// Changes that may make this very case simpler, boldest first. They need not keep it legal.
    fn edits(&self) -> impl Iterator<Item = Edit<Self>>;

    /// Whether it keeps the statement's limits and guarantees.
    fn is_legal(&self) -> bool {
        Self::PROBLEM.read_strict(self.text()).is_ok()
    }
}

pub trait Generated: Case {
    /// The longest side that the statement allows.
    const MAX_SIDE: usize;
    /// Inputs that between them expose every model, strongest first, with blank lines between.
    const KILLERS: &str;

    /// A case with no side longer than `side`. It need not be legal.
    fn random(rng: &mut Rng, side: usize) -> Self;
    /// A case near this one. It need not be legal.
    fn mutated(&self, rng: &mut Rng) -> Self;
    /// The edges of the statement, by name.
    fn edges(rng: &mut Rng) -> Vec<(String, Self)>;
    /// Inputs on which even a right solution needs most of the limit, unless it is compiled.
    fn heaviest() -> Vec<(String, Self)> {
        Vec::new()
    }

    fn killers() -> Vec<Self> {
        Self::KILLERS.split("\n\n").filter_map(Self::parse).collect()
    }

    fn random_legal(rng: &mut Rng, side: usize) -> Self {
        first_found(|| Some(Self::random(rng, side)).filter(Self::is_legal))
    }
}

/// It is applied only when its turn comes, since a large case has thousands.
pub type Edit<C> = Box<dyn Fn(&C) -> C>;

/// An edit for each of `choices`, which changes a copy of the case.
pub fn edits<C: Clone, T: 'static>(
    choices: impl IntoIterator<Item = T>,
    change: impl Fn(&mut C, &T) + Copy + 'static,
) -> impl Iterator<Item = Edit<C>> {
    choices.into_iter().map(move |choice| -> Edit<C> {
        Box::new(move |case| {
            let mut case = case.clone();
            change(&mut case, &choice);
            case
        })
    })
}

/// Fewer cells is simpler, and then less clutter in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub cells: usize,
    pub clutter: usize,
}

impl Size {
    /// Small enough for every model, and for a person, to work through.
    pub fn is_small(self) -> bool {
        self.cells <= 200
    }
}
