//! What `stress` knows about each problem: its inputs, how to make and simplify them, and models
//! of the mistakes that people make on it.
//!
//! A model is a plain solver whose rules have been bent. It runs in microseconds, so millions of
//! inputs can be tried on it, and it names the mistake when its answers match a solution's.

mod board;
mod keys;
mod monkey;
mod racetrack;
mod sharks;

use gridwright::judge::Problem;
pub use gridwright::judge::Trace;

use super::process::Limits;
use super::rng::Rng;
pub use keys::Keys;
pub use monkey::Monkey;
pub use racetrack::Racetrack;
pub use sharks::Sharks;

/// One input of a problem.
pub trait Case: Clone + PartialEq + 'static {
    const PROBLEM: Problem;
    const LIMITS: Limits;
    /// Solutions are functions, and their judge gives every language the same limits.
    const IS_FUNCTION: bool = false;
    /// The longest side that the statement allows.
    const MAX_SIDE: usize;
    /// Inputs that between them expose every model, strongest first, with blank lines between.
    const KILLERS: &str;

    /// How a model solves the problem. The default is right.
    type Rules: Default + std::fmt::Debug;

    /// Commoner mistakes come first, and win a tie in a diagnosis.
    fn models() -> Vec<Model<Self::Rules>>;
    fn play(&self, rules: &Self::Rules) -> Outcome;
    /// What the model does on the way to its answer.
    fn trace(&self, rules: &Self::Rules) -> Option<Trace>;

    fn text(&self) -> String;
    /// Reads what [`text`](Self::text) writes, with any spacing.
    fn parse(text: &str) -> Option<Self>;
    /// One word of a solution's output, as a model would give it.
    fn read_answer(word: &str) -> Option<i64> {
        word.parse().ok()
    }
    /// Whether it keeps the statement's limits and guarantees.
    fn is_legal(&self) -> bool;
    fn size(&self) -> Size;
    /// Changes that may make this very case simpler, boldest first. They need not keep it legal.
    fn edits(&self) -> Vec<Edit<Self>>;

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
    /// Killers that have to be bred, since they are too rare to meet by chance.
    #[cfg(test)]
    fn bred(_: &mut Rng) -> Vec<Self> {
        Vec::new()
    }

    fn right_outcome(&self) -> Outcome {
        self.play(&Self::Rules::default())
    }

    fn exposes(&self, rules: &Self::Rules) -> bool {
        self.play(rules).fails(&self.right_outcome())
    }

    fn killers() -> Vec<Self> {
        Self::KILLERS.split("\n\n").filter_map(Self::parse).collect()
    }

    fn random_legal(rng: &mut Rng, side: usize) -> Self {
        first_found(|| Some(Self::random(rng, side)).filter(Self::is_legal))
    }
}

pub type Edit<C> = Box<dyn Fn(&C) -> C>;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub name: &'static str,
    pub advice: &'static str,
    /// Its answers depend on the order of the search, so no model need match a solution throughout.
    pub depends_on_order: bool,
    /// Its answers are right, but come too late.
    pub is_slowness: bool,
}

impl Mistake {
    const fn new(name: &'static str, advice: &'static str) -> Self {
        Self { name, advice, depends_on_order: false, is_slowness: false }
    }

    const fn in_any_order(self) -> Self {
        Self { depends_on_order: true, ..self }
    }

    const fn slow(self) -> Self {
        Self { is_slowness: true, ..self }
    }

    fn made_by<R>(self, forms: impl IntoIterator<Item = R>) -> Vec<Model<R>> {
        forms.into_iter().map(|rules| Model { mistake: self, rules }).collect()
    }
}

/// One form of a mistake.
pub struct Model<R> {
    pub mistake: Mistake,
    pub rules: R,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Answers(Vec<i64>),
    /// A program built this way would run out of time or memory.
    TooSlow,
    /// The model says nothing about this input.
    Unknown,
}

impl Outcome {
    fn answer(answer: i64) -> Self {
        Self::Answers(vec![answer])
    }

    fn too_slow_if(is_slow: bool) -> Self {
        if is_slow { Self::TooSlow } else { Self::Unknown }
    }

    pub fn fails(&self, right: &Self) -> bool {
        *self != Self::Unknown && self != right
    }
}

fn first_found<T>(mut attempt: impl FnMut() -> Option<T>) -> T {
    loop {
        if let Some(found) = attempt() {
            return found;
        }
    }
}

fn numbers(text: &str) -> Option<Vec<usize>> {
    text.split_whitespace().map(|word| word.parse().ok()).collect()
}

fn joined<T: ToString>(items: impl IntoIterator<Item = T>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// The 24 orders of four things.
fn orders() -> impl Iterator<Item = [usize; 4]> + Clone {
    let digits = (0..256).map(|code| [code >> 6, code >> 4 & 3, code >> 2 & 3, code & 3]);
    digits.filter(|order| (0..4).all(|thing| order.contains(&thing)))
}

#[cfg(test)]
mod tests;
