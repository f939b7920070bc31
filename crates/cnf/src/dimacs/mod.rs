//! The DIMACS CNF format. Both directions stream, in memory that does not grow with the number of clauses.

mod reader;
mod writer;

pub use reader::{Error, Fault, Header, Reader};
pub use writer::Writer;
