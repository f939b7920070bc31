//! The `ktour` program.

fn main() -> std::process::ExitCode {
    ktour::cli::run(std::env::args_os().collect(), None).into()
}
