//! DRAT proofs as text.

use std::io::{self, Write};

/// Writes that a clause is learnt, or deleted. Its literals are numbered as in DIMACS.
pub fn write_drat_line(out: &mut dyn Write, delete: bool, literals: impl IntoIterator<Item = i32>) -> io::Result<()> {
    out.write_all(if delete { b"d " } else { b"" })?;
    literals.into_iter().try_for_each(|literal| write!(out, "{literal} "))?;
    out.write_all(b"0\n")
}
