//! The DIMACS CNF format. Both directions stream, in memory that does not grow with the number of clauses.

mod error;
mod reader;
mod writer;

pub use error::{Error, Fault};
pub use reader::{Header, Reader};
pub use writer::Writer;
