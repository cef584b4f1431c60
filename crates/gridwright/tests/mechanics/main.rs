//! Levels with blocks, signals, ice and gravity, held to a plain search of every play.

mod budgets;
mod compare;
mod drawing;
mod from_above;
mod plain;
mod playing;
mod properties;
mod random;
mod refusals;
mod search;
mod side_views;
mod signals;
mod sketch;
mod wording;
