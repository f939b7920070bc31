//! The `ktour` program.

mod cli;
mod defaults;

fn main() -> std::process::ExitCode {
    cli::run().into()
}
