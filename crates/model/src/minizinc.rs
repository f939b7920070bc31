//! A problem as a MiniZinc model.

use std::io::{self, Write};

use ktour_board::Problem;

use crate::Breaking;

/// Writes a model that MiniZinc runs as it is, and that prints a tour as a list of squares.
pub fn write_minizinc(_problem: &Problem, _breaking: Breaking, _out: &mut impl Write) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
