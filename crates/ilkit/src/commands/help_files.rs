//! `ilkit completions` and `ilkit man`: the help, in the forms that shells and `man` read.

use std::path::PathBuf;

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::Cli;
use crate::failure::{Exit, Result};
use crate::session::Session;

#[derive(clap::Args)]
pub(crate) struct CompletionsArgs {
    shell: Shell,
}

#[derive(clap::Args)]
pub(crate) struct ManArgs {
    /// Where to write `ilkit.1`, and a page for each command
    folder: PathBuf,
}

pub(crate) fn completions(args: CompletionsArgs, session: &Session) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "ilkit", &mut script);
    session.write(None, &script)?;
    Ok(Exit::SUCCESS)
}

pub(crate) fn man(args: ManArgs, session: &Session) -> Result<Exit> {
    let mut ilkit: Command = Cli::command().disable_help_subcommand(true);
    ilkit.build();
    let mut outputs = session.outputs();
    for command in ilkit.get_subcommands().chain([&ilkit]) {
        let page = Man::new(command.clone()).source(concat!("ilkit ", env!("CARGO_PKG_VERSION")));
        outputs.add_with(Some(&args.folder.join(page.get_filename())), |out| page.render(out))?;
    }
    outputs.commit()?;
    Ok(Exit::SUCCESS)
}
