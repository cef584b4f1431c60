//! `gridwright completions`: a script that teaches a shell the commands and flags.

use std::io::Write;

use clap::CommandFactory;

use crate::io::Stdout;
use crate::outcome::Exit;

const EXAMPLES: &str = "\
Examples:
  gridwright completions bash > ~/.local/share/bash-completion/completions/gridwright
  gridwright completions zsh > ~/.zfunc/_gridwright
  gridwright completions fish > ~/.config/fish/completions/gridwright.fish";

/// Print a completion script for a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The shell that the script is for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    // The generator panics when it cannot write, so it gets memory and not the pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "gridwright", &mut script);
    Stdout::plain().write_all(&script)?;
    Ok(Exit::Yes)
}
