//! Levels, held to a plain search of every play.

mod examples;
mod plain;
mod playing;
mod properties;
mod random;
mod sketch;
