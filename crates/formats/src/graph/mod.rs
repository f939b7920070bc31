//! Graph files: TSPLIB's HCP format, DIMACS, and plain lists of edges.

mod dimacs;
pub(crate) mod edges;
pub(crate) mod file;
mod hcp;
pub(crate) mod line;
mod names;

use self::file::GraphFile;
use crate::{ReadError, tsplib};

/// Whether the text starts as a TSPLIB or a DIMACS file does.
pub(crate) fn has_header(text: &str) -> bool {
    tsplib::starts(text) || dimacs::starts(text)
}

/// Reads a graph in any format. `is_declared` says that the caller has called the file a graph, which settles doubts.
pub(crate) fn parse(text: &str, is_declared: bool) -> Result<GraphFile, ReadError> {
    if tsplib::starts(text) {
        hcp::parse(text)
    } else if dimacs::starts(text) {
        dimacs::parse(text)
    } else {
        edges::parse(text, is_declared)
    }
}
