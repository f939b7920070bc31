//! `ktour completions` and `ktour manual`, which are made from the same definitions as `--help`.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap_complete::Shell;

use super::output::Output;
use super::process::Exit;

pub const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  ktour completions bash > ~/.local/share/bash-completion/completions/ktour
  ktour completions fish > ~/.config/fish/completions/ktour.fish";

pub const MANUAL_EXAMPLES: &str = "\
Examples:
  ktour manual ~/.local/share/man/man1    then: man ktour-solve";

#[derive(clap::Args)]
pub struct CompletionsArgs {
    /// The shell that will read them
    shell: Shell,
}

#[derive(clap::Args)]
pub struct ManualArgs {
    /// The folder for ktour.1 and a page for each command. It is made if need be
    folder: PathBuf,
}

pub fn completions(args: &CompletionsArgs, mut program: clap::Command) -> anyhow::Result<Exit> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "ktour", &mut script);
    Output::open(None)?.write(|out| out.write_all(&script)).map(|()| Exit::Yes)
}

pub fn manual(args: &ManualArgs, program: clap::Command) -> anyhow::Result<Exit> {
    std::fs::create_dir_all(&args.folder).with_context(|| format!("cannot make {}", args.folder.display()))?;
    let mut program = program.disable_help_subcommand(true);
    program.build();
    program.get_subcommands().chain([&program]).try_for_each(|command| write_page(command, &args.folder))?;
    Ok(Exit::Yes)
}

/// The generator leaves out the text before the help, where the examples are.
fn write_page(command: &clap::Command, folder: &Path) -> anyhow::Result<()> {
    let page = clap_mangen::Man::new(command.clone()).source(concat!("ktour ", env!("CARGO_PKG_VERSION")));
    let examples = command.get_before_help().map(ToString::to_string).unwrap_or_default();
    Output::open(Some(&folder.join(page.get_filename())))?.write_buffered(|out| {
        let mut text = Vec::new();
        page.render(&mut text)?;
        write!(out, "{}", String::from_utf8_lossy(&text).replace(".SH EXTRA", ".SH \"EXIT STATUS\""))?;
        writeln!(out, ".SH EXAMPLES\n.nf")?;
        for line in examples.lines().skip(1) {
            writeln!(out, "\\&{}", line.trim_start().replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq"))?;
        }
        writeln!(out, ".fi")
    })
}
