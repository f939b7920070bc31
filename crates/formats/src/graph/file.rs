//! A graph as its file lists it, and the numbers that name its vertices.

use std::sync::{Arc, OnceLock};

use ktour_problem::{Network, NetworkError};

use crate::message::Notes;
use crate::{Cause, text};

/// The vertices and edges of a file. Whether the edges are arcs may be decided later, by a setting or a stored problem.
#[derive(Debug, Default)]
pub(crate) struct GraphFile {
    pub count: u64,
    /// Whether the file itself says that its edges are arcs.
    pub has_arcs: bool,
    pub notes: Notes,
    pub(super) edges: Vec<(u32, u32)>,
    pub(super) fixed: Vec<(u32, u32)>,
    /// Empty where the vertices are 1, 2, 3 and so on.
    pub(super) names: Vec<String>,
    /// The undirected and the directed graph, each built when it is first needed.
    pub(super) built: [OnceLock<Result<Arc<Network>, NetworkError>>; 2],
}

impl GraphFile {
    /// The graph. Its edges are arcs if the caller or the file says so.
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
pub(super) fn vertex_count(word: &str) -> Result<u64, Cause> {
    match text::number(word) {
        Some(count @ 1..=Network::MAX_VERTICES) => Ok(count),
        Some(count) => Err(NetworkError::VertexCount(count).into()),
        None => Err(Cause::expected("the number of vertices", word)),
    }
}

/// The vertex that a number from 1 to `count` names.
#[inline]
pub(super) fn vertex(word: &str, count: u64) -> Result<u32, Cause> {
    match text::number(word) {
        Some(number) if (1..=count).contains(&number) => Ok((number - 1) as u32),
        Some(_) => Err(out_of_range(word, count)),
        None => Err(Cause::expected("the number of a vertex", word)),
    }
}

#[cold]
fn out_of_range(word: &str, count: u64) -> Cause {
    Cause::malformed(format!("vertex {} is out of range: the vertices run from 1 to {count}", text::excerpt(word)))
}
