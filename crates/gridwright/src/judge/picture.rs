//! Pictures of an input's answer, alone or beside a wrong one.

use super::Input;
use crate::render::Picture;
use crate::render::scene::Scene;
use crate::{Error, Heading, Interrupt, Pos, Result};

/// What a solution did on the way to its answer, for [`Input::picture_beside`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Trace {
    /// Its route, cell by cell. Cells that do not touch are joined by a jump.
    Walk(Vec<Pos>),
    /// The cells that its search visited.
    Reach {
        /// Which case of the input, counted from 0.
        case: usize,
        /// In any order.
        cells: Vec<Pos>,
    },
    /// Its run of the sharks.
    Ticks {
        /// For how many ticks it keeps a scent.
        scent_lasts: u32,
        /// The number, cell and heading of each living shark, at each tick from 0. A shark that
        /// has left does not come back.
        sharks: Vec<Vec<(u32, Pos, Heading)>>,
    },
}

impl Trace {
    /// Refuses a trace that leaves the board, or in which nothing happens.
    fn check(&self, (width, height): (u32, u32)) -> Result<()> {
        let cells = match self {
            Self::Walk(cells) if cells.is_empty() => Err("the walk has no cells"),
            Self::Walk(cells) | Self::Reach { cells, .. } => Ok(cells.clone()),
            Self::Ticks { sharks, .. } if sharks.is_empty() => Err("the run has no ticks"),
            Self::Ticks { sharks, .. } => Ok(sharks.iter().flatten().map(|it| it.1).collect()),
        };
        match cells.map_err(Error::invalid)?.iter().find(|at| at.x >= width || at.y >= height) {
            Some(at) => Err(Error::invalid(format!("the trace leaves the board at {at}"))),
            None => Ok(()),
        }
    }
}

/// How a problem is drawn.
pub(super) trait Drawn {
    fn picture(&self, interrupt: &Interrupt) -> Result<Picture>;

    /// The width and height of one case.
    fn size(&self, case: usize) -> (u32, u32);

    /// A panel for the right answer to one case, and a second for the trace.
    fn beside(&self, case: usize, trace: Option<&Trace>, interrupt: &Interrupt) -> Result<Scene>;
}

pub(super) fn wrong_kind() -> Error {
    Error::invalid("this problem has no such kind of trace")
}

impl Input {
    /// Draws why the answer is what it is: the route, the order of the keys, or the sharks' run.
    pub fn picture(&self) -> Result<Picture> {
        Ok(self.question.picture(&self.interrupt)?.titled(sentence_case(self.problem.name())))
    }

    /// Draws the right answer and, beside it, the `trace` of a solution that printed `output`.
    ///
    /// `mistake` is its name, if it has one. Of several cases, the one traced or else the first
    /// with a wrong answer is drawn. A trace that does not fit the input is an error.
    ///
    /// ```
    /// use gridwright::judge::{Problem, Trace};
    ///
    /// let input = Problem::Racetrack.read("[[0,0,0],[0,0,0],[0,0,0]]")?;
    /// let stairs = [(0, 0), (1, 0), (1, 1), (2, 1), (2, 2)].map(Into::into);
    /// let picture = input.picture_beside("1900", Some(&Trace::Walk(stairs.into())), None)?;
    /// assert!(picture.to_svg().contains("The answer is 900, and the solution gave 1900."));
    /// # Ok::<(), gridwright::Error>(())
    /// ```
    pub fn picture_beside(
        &self,
        output: &str,
        trace: Option<&Trace>,
        mistake: Option<&str>,
    ) -> Result<Picture> {
        let answer = self.answer()?;
        let [expected, got] = [&answer, output].map(|it| it.split_whitespace().collect::<Vec<_>>());
        let case = match trace {
            Some(&Trace::Reach { case, .. }) => case,
            _ => (0..expected.len()).find(|&case| got.get(case) != expected.get(case)).unwrap_or(0),
        };
        let Some(right) = expected.get(case) else {
            return Err(Error::invalid(format!("the input has no case {case}, counting from 0")));
        };
        trace.map_or(Ok(()), |trace| trace.check(self.question.size(case)))?;
        let mut scene = self.question.beside(case, trace, &self.interrupt)?;

        let wrong = match &got[..] {
            [] => "nothing".into(),
            got if got.len() == expected.len() => got[case].into(),
            got => got.join(" "),
        };
        let place =
            if expected.len() > 1 { format!("In case {} the", case + 1) } else { "The".into() };
        scene.title = format!("Counterexample for {}", self.problem);
        scene.summary = format!("{place} answer is {right}, and the solution gave {wrong}.");
        scene.summary.extend(
            mistake.map(|it| format!(" {}.", sentence_case(it.trim().trim_end_matches('.')))),
        );
        scene.panels.iter_mut().skip(1).for_each(|panel| panel.is_counterpart = true);
        let captions = [format!("The right answer: {right}"), format!("With the mistake: {wrong}")];
        scene.panels.iter_mut().zip(captions).for_each(|(panel, caption)| panel.caption = caption);
        Ok(Picture(scene))
    }
}

fn sentence_case(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
