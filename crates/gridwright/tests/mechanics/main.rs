//! Levels with blocks, signals, ice and gravity, held to a plain search of every play.

mod compare;
mod plain;
mod properties;
mod random;
mod search;
mod sketch;
