//! Graph files: TSPLIB, DIMACS and plain lists of edges.

mod dimacs;
pub(crate) mod edges;
mod hcp;
pub(crate) mod line;
mod naming;

use std::sync::{Arc, OnceLock};

use ktour_problem::{Network, NetworkError};

use crate::{Cause, ReadError, text, tsplib};

/// A graph as its file lists it. Whether the pairs are arcs may be said later, by a flag or a stored problem.
#[derive(Debug, Default)]
pub(crate) struct StatedGraph {
    pub count: u64,
    /// Whether the file itself says that they are.
    pub has_arcs: bool,
    pub remarks: Vec<&'static str>,
    edges: Vec<(u32, u32)>,
    fixed: Vec<(u32, u32)>,
    /// Empty where the vertices are 1, 2, 3 and so on.
    names: Vec<String>,
    /// Undirected, and directed.
    built: [OnceLock<Result<Arc<Network>, NetworkError>>; 2],
}

impl StatedGraph {
    /// Whether the text starts as a TSPLIB or a DIMACS file does.
    pub fn has_header(text: &str) -> bool {
        tsplib::starts(text) || dimacs::starts(text)
    }

    /// `is_declared` tells that the user has called the file a graph.
    pub fn parse(text: &str, is_declared: bool) -> Result<Self, ReadError> {
        if tsplib::starts(text) {
            hcp::parse(text)
        } else if dimacs::starts(text) {
            dimacs::parse(text)
        } else {
            edges::parse(text, is_declared)
        }
    }

    pub fn network(&self, directed: bool) -> Result<Arc<Network>, NetworkError> {
        let directed = directed || self.has_arcs;
        let build = || {
            let network = Network::new(self.count, &self.edges, &self.fixed, directed)?;
            Ok(Arc::new(if self.names.is_empty() { network } else { network.with_names(self.names.clone())? }))
        };
        self.built[usize::from(directed)].get_or_init(build).clone()
    }
}

/// The number of vertices that a header states.
fn vertex_count(word: &str) -> Result<u64, Cause> {
    match text::number(word) {
        Some(count @ 1..=Network::MAX_VERTICES) => Ok(count),
        Some(count) => Err(NetworkError::VertexCount(count).into()),
        None => Err(Cause::expected("the number of vertices", word)),
    }
}

/// The vertex that a number from 1 to `count` names.
#[inline]
fn vertex(word: &str, count: u64) -> Result<u32, Cause> {
    match text::number(word) {
        Some(number) if (1..=count).contains(&number) => Ok((number - 1) as u32),
        Some(_) => Err(Cause::VertexRange(text::excerpt(word), count)),
        None => Err(Cause::expected("the number of a vertex", word)),
    }
}
