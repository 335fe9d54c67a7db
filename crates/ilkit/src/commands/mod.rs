//! The commands, one to a file.

use std::process::ExitCode;

use clap::Subcommand;

use crate::failure::Result;
use crate::session::Session;

#[derive(Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self, _session: &mut Session) -> Result<ExitCode> {
        match self {}
    }
}
