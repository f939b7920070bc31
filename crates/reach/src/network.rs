//! Shortest walks in a graph, a box or a twisted board, of any parity or of a given one.

use ktour_graph::{Bfs, UNREACHED};
use ktour_problem::{Board, Moves, Network, Problem, Vertex};
use ktour_stop::Stopped;

use crate::limits::Limits;
use crate::route::{Parity, UncheckedRoute};
use crate::terrain::{self, Vector};

/// Numbered places, and the moves between them.
pub(crate) trait Walkable {
    fn count(&self) -> u32;
    fn vector(&self, vertex: Vertex) -> Vector;
    fn after(&self, from: Vertex) -> impl Iterator<Item = Vertex>;
    fn before(&self, to: Vertex) -> impl Iterator<Item = Vertex>;
}

impl Walkable for Network {
    fn count(&self) -> u32 {
        self.vertex_count() as u32
    }

    fn vector(&self, vertex: Vertex) -> Vector {
        [0, vertex.into()]
    }

    fn after(&self, from: Vertex) -> impl Iterator<Item = Vertex> {
        self.successors(from)
    }

    fn before(&self, to: Vertex) -> impl Iterator<Item = Vertex> {
        self.neighbours(to).iter().copied().filter(move |&from| self.leads(from, to))
    }
}

/// The cells of a board, by their indices.
pub(crate) struct Cells<'a> {
    board: &'a Board,
    moves: Moves,
}

impl<'a> Cells<'a> {
    /// The most cells. The search numbers each twice, in 32 bits.
    pub const MAX: u64 = 1_000_000_000;

    pub fn new(problem: &'a Problem) -> Self {
        Self { board: problem.board(), moves: problem.moves() }
    }

    pub fn index(&self, at: Vector) -> Vertex {
        (at[0] * i128::from(self.board.cols()) + at[1]) as Vertex
    }
}

impl Walkable for Cells<'_> {
    fn count(&self) -> u32 {
        (self.board.rows() * self.board.cols()) as u32
    }

    fn vector(&self, cell: Vertex) -> Vector {
        terrain::vector(self.board.square_at(cell.into()))
    }

    fn after(&self, from: Vertex) -> impl Iterator<Item = Vertex> {
        let squares = self.moves.from(self.board.square_at(from.into())).filter(|&to| self.board.contains(to));
        squares.map(|to| (to.row() * self.board.cols() + to.col()) as Vertex)
    }

    fn before(&self, to: Vertex) -> impl Iterator<Item = Vertex> {
        self.after(to)
    }
}

/// The fewest moves to each vertex, or [`UNREACHED`]. With two `layers` the search is of the bipartite double cover,
/// and the table of even walks is followed by that of odd ones.
pub(crate) fn distances(
    network: &impl Walkable,
    from: Vertex,
    layers: u32,
    limits: Limits,
) -> Result<Vec<u32>, Stopped> {
    let count = network.count();
    limits.afford((count * layers) as usize * 8)?;
    let offset = |depth: u32| (depth & (layers - 1)) * count;
    let mut bfs: Bfs = Bfs::new((count * layers) as usize);
    bfs.restart([from]);
    let mut turn = 0;
    while let Some((state, depth)) = bfs.pop() {
        turn += 1;
        limits.stop.check_at(turn)?;
        network.after(state - offset(depth)).for_each(|next| _ = bfs.reach(offset(depth + 1) + next, depth + 1));
    }
    Ok(bfs.into_depths())
}

/// Follows a walk of `moves` back from `to`. `is_at(vertex, depth)` says whether `depth` moves reach the vertex.
pub(crate) fn trace_back(
    network: &impl Walkable,
    to: Vertex,
    moves: usize,
    is_at: impl Fn(Vertex, usize) -> bool,
) -> UncheckedRoute {
    let nearer = |&(at, left): &(Vertex, usize)| {
        let left = left.checked_sub(1)?;
        network.before(at).find(|&before| is_at(before, left)).map(|before| (before, left))
    };
    UncheckedRoute::new(moves as u128, || {
        let mut path: Vec<_> =
            std::iter::successors(Some((to, moves)), nearer).map(|(at, _)| network.vector(at)).collect();
        path.reverse();
        path
    })
}

/// The shortest walk of that parity.
pub(crate) fn shortest(
    network: &impl Walkable,
    from: Vertex,
    to: Vertex,
    parity: Parity,
    limits: Limits,
) -> Result<Option<UncheckedRoute>, Stopped> {
    let (count, layers) = (network.count(), 1 + u32::from(parity.is_some()));
    let table = distances(network, from, layers, limits)?;
    let distance = |vertex: Vertex, parity: u32| table[(parity % layers * count + vertex) as usize];
    let moves = distance(to, parity.unwrap_or(0).into());
    let is_at = |vertex, depth: usize| distance(vertex, depth as u32) == depth as u32;
    Ok((moves != UNREACHED).then(|| trace_back(network, to, moves as usize, is_at)))
}
