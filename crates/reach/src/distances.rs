//! The distance of every square from one.

use ktour_graph::UNREACHED;
use ktour_problem::{Problem, Square};
use ktour_stop::Stopped;

use crate::error::ReachError;
use crate::limits::Limits;
use crate::network::Cells;
use crate::route::Length;
use crate::terrain::{Geometry, Terrain, vector};
use crate::{bitboard, directed, network};

/// How a search for the distance of every square ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DistancesOutcome {
    /// It was complete.
    Found(Distances),
    /// A limit ended it.
    Unknown(Stopped),
}

/// The fewest moves from one square to each square that a route of the wanted [`Length`] reaches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Distances {
    problem: Problem,
    source: Square,
    /// Row by row, holes included.
    table: Vec<u32>,
}

impl Distances {
    /// The board and the piece, or the graph.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The square that the distances are from.
    pub fn source(&self) -> Square {
        self.source
    }

    /// The fewest moves to `square`, unless it is a hole, off the board or out of reach.
    #[inline]
    pub fn get(&self, square: Square) -> Option<u32> {
        let index = self.problem.board().index_of(square)?;
        Some(self.table[index as usize]).filter(|&moves| moves != UNREACHED)
    }

    /// The greatest distance, unless no square is reached.
    pub fn farthest(&self) -> Option<u32> {
        self.table.iter().copied().filter(|&moves| moves != UNREACHED).max()
    }
}

/// Searches the whole board or graph from `source`.
pub fn distances(
    problem: &Problem,
    source: Square,
    length: Length,
    limits: Limits,
) -> Result<DistancesOutcome, ReachError> {
    Terrain::of(problem)?.require(source.into())?;
    let board = problem.board();
    if board.rows() * board.cols() > Cells::MAX || !bitboard::fits(board) {
        return Err(ReachError::TableTooLarge);
    }
    Ok(match table(problem, source, length, limits) {
        Ok(table) => DistancesOutcome::Found(Distances { problem: problem.clone(), source, table }),
        Err(stopped) => DistancesOutcome::Unknown(stopped),
    })
}

fn table(problem: &Problem, source: Square, length: Length, limits: Limits) -> Result<Vec<u32>, Stopped> {
    let (layers, vertex) = (if matches!(length, Length::Exactly(_)) { 2 } else { 1 }, source.col() as u32);
    let mut table = match Geometry::of(problem) {
        Geometry::Grid(grid) => bitboard::distances(grid, source, layers as usize, limits)?,
        Geometry::Graph(graph) => network::distances(graph, vertex, layers, limits)?,
        Geometry::Cells(_) | Geometry::Infinite(_) => {
            let cells = Cells::new(problem);
            network::distances(&cells, cells.index(vector(source)), layers, limits)?
        }
    };
    match length {
        Length::Fewest => {}
        Length::Within(most) => {
            table.iter_mut().filter(|moves| u128::from(**moves) > most).for_each(|moves| *moves = UNREACHED);
        }
        Length::Exactly(moves) => {
            let cells = table.len() / 2;
            let (even, odd) = table.split_at_mut(cells);
            let directed = problem.network().filter(|graph| graph.is_directed());
            let ends = directed.map(|graph| directed::ends(graph, vertex, moves, limits)).transpose()?;
            // Without directions, a shorter walk of the same parity is padded by going back and forth.
            let can_pad = moves == 0 || odd.contains(&1);
            for (cell, (even, &odd)) in even.iter_mut().zip(&*odd).enumerate() {
                let least = if moves % 2 == 0 { *even } else { odd };
                let is_reached = match &ends {
                    Some(ends) => ends.binary_search(&(cell as u32)).is_ok(),
                    None => can_pad && least != UNREACHED && u128::from(least) <= moves,
                };
                *even = if is_reached { odd.min(*even) } else { UNREACHED };
            }
            table.truncate(cells);
            table.shrink_to_fit();
        }
    }
    Ok(table)
}
