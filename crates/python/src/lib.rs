//! The native half of the Python package. It turns Python's values into the library's and back, and decides nothing.
//!
//! Each function takes its keywords as a dictionary, and returns the fields of its result as another. The Python half,
//! in `python/ktour`, has the signatures, the docstrings and the result classes.

mod count;
mod errors;
mod fields;
mod files;
mod formula;
mod keywords;
mod picture;
mod problem;
mod proof;
mod puzzle;
mod reach;
mod slide;
mod solve;
mod source;
mod squares;
mod verify;
mod worker;

use pyo3::prelude::*;

/// The compiled part of ktour. Nothing here is stable.
#[pymodule]
mod _native {
    use std::ffi::OsString;
    use std::path::PathBuf;

    use ktour::cli::{self, Program};
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        count::{Listing, count_tours},
        errors::UnknownError,
        files::save_bytes,
        formula::Formula,
        picture::{draw_obstruction, draw_problem, draw_tour, write_tour},
        problem::Problem,
        proof::{check_proof, read_proof, save_certificate},
        puzzle::{hint, make_puzzle},
        reach::{distances, draw_distances, find_route},
        slide::{draw_tray, make_tray, solve_tray},
        solve::{Witness, find_tour},
        source::{add_demands, graph_problem, read_board},
        verify::{verify_file, verify_squares},
    };

    /// The version of the library.
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command line, and gives its exit code. `python` and `script` start it again, for a benchmark.
    #[pyfunction]
    fn run_program(py: Python<'_>, args: Vec<OsString>, python: PathBuf, script: PathBuf) -> u8 {
        py.detach(|| cli::run(args, Some(Program { executable: python, script: Some(script) })))
    }
}
