//! Systems on which a program's time, memory and children cannot be accounted for.

use std::io;
use std::process::Stdio;

use super::{Launch, Limits, Run};

pub fn ensure_supported() -> io::Result<()> {
    Err(refusal())
}

fn refusal() -> io::Error {
    io::Error::other(
        "stress runs solutions on Linux and macOS only; on Windows, run it under WSL, \
         or write test files with `gridwright cases`",
    )
}

pub enum Process {}

impl Process {
    pub fn start(_: &Launch, _: Stdio) -> io::Result<Self> {
        Err(refusal())
    }

    pub fn finish(self, _: Limits) -> io::Result<Run> {
        match self {}
    }

    pub fn ask(&mut self, _: Limits) -> io::Result<Run> {
        match *self {}
    }
}
