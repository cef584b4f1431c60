//! The four judge problems: their input formats, limits and answers.
//!
//! Each problem is a thin adapter that reads the judge's format and asks one of the engines.
//!
//! ```
//! use gridwright::judge::Problem;
//!
//! assert_eq!(Problem::Racetrack.solve("[[0,0,0],[0,0,0],[0,0,0]]")?, "900\n");
//! # Ok::<(), gridwright::Error>(())
//! ```

mod crossing;
mod keys;
mod monkey;
#[cfg(feature = "render")]
mod picture;
mod racetrack;
mod reader;
mod sharks;

use std::fmt;
use std::str::FromStr;

use crate::formats::decode_text;
use crate::scent::World;
use crate::{Error, Interrupt, Result};
#[cfg(feature = "render")]
use picture::Drawn;
#[cfg(feature = "render")]
pub use picture::Trace;
use reader::Reader;

/// Makes [`Problem`] from a list of variants, each with its module, which gives it its name.
macro_rules! problems {
    ($($(#[$doc:meta])* $variant:ident => $module:ident,)*) => {
        /// A contest problem. It prints and parses as its name in small letters, such as `sharks`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Problem {
            $($(#[$doc])* $variant,)*
        }

        impl Problem {
            /// Every problem.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that it prints as.
            pub fn name(self) -> &'static str {
                [$(stringify!($module)),*][self as usize]
            }

            fn question(self, reader: Reader<'_>) -> Result<Box<dyn Question>> {
                Ok(match self {
                    $(Self::$variant => Box::new($module::read(reader)?),)*
                })
            }
        }
    };
}

problems! {
    /// Problem 19237: when is only the first shark left?
    Sharks => sharks,
    /// Problem 67259: the cheapest track, when corners cost extra.
    Racetrack => racetrack,
    /// Problem 9328: how many documents lie within reach, behind locked doors?
    Keys => keys,
    /// Problem 1600: the fewest moves, with a budget of knight jumps.
    Monkey => monkey,
}

impl Problem {
    /// The judge's output for `input`, with its last newline.
    pub fn solve(self, input: impl AsRef<[u8]>) -> Result<String> {
        self.read(input)?.answer()
    }

    /// Reads an input of any size, in any encoding that [`decode_text`] knows.
    pub fn read(self, input: impl AsRef<[u8]>) -> Result<Input> {
        self.read_from(input.as_ref(), false)
    }

    /// Reads an input, and refuses one that breaks a limit or guarantee of the problem's statement.
    pub fn read_strict(self, input: impl AsRef<[u8]>) -> Result<Input> {
        self.read_from(input.as_ref(), true)
    }

    fn read_from(self, input: &[u8], strict: bool) -> Result<Input> {
        let question = self.question(Reader::new(&decode_text(input)?, strict))?;
        Ok(Input { problem: self, question, interrupt: Interrupt::default() })
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Problem {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let named = Self::ALL.iter().find(|problem| problem.name().eq_ignore_ascii_case(text));
        named.copied().ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|problem| problem.name()).collect();
            Error::invalid(format!("{text:?} is not a problem; choose {}", names.join(" or ")))
        })
    }
}

/// Reads an input of [`Problem::Sharks`] as a world at tick 0, to step or to simulate.
pub fn read_world(input: impl AsRef<[u8]>) -> Result<World> {
    sharks::read(Reader::new(&decode_text(input.as_ref())?, false))
}

/// A problem's input, read whole and found sound.
pub struct Input {
    problem: Problem,
    question: Box<dyn Question>,
    interrupt: Interrupt,
}

impl Input {
    /// Lets `interrupt` stop the work on this input.
    #[must_use]
    pub fn interrupt(mut self, interrupt: Interrupt) -> Self {
        self.interrupt = interrupt;
        self
    }

    /// The judge's output, with its last newline.
    pub fn answer(&self) -> Result<String> {
        self.question.answer(&self.interrupt)
    }

    /// Why the answer is what it is, in lines for people. The wording may change between releases.
    pub fn explain(&self) -> Result<String> {
        self.question.explain(&self.interrupt)
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("problem", &self.problem).finish_non_exhaustive()
    }
}

/// What each problem's module makes of its input. See [`Input`] for the methods.
trait Question: Drawn + Send + Sync {
    fn answer(&self, interrupt: &Interrupt) -> Result<String>;

    fn explain(&self, interrupt: &Interrupt) -> Result<String>;
}

#[cfg(not(feature = "render"))]
trait Drawn {}
#[cfg(not(feature = "render"))]
impl<T> Drawn for T {}
