//! The `ktour` program.

#[allow(dead_code)] // TEMPORARY
mod cli;

fn main() -> std::process::ExitCode {
    cli::run().into()
}
