//! Levels of plain Sokoban, held to a search of every play.

#[path = "../support/data.rs"]
mod data;
mod examples;
mod plain;
mod properties;
mod random;
mod sketch;
