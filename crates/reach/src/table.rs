//! The distance of every square from one.

use ktour_problem::{Problem, Square};

use crate::bitboard::{self, Flood};
use crate::plain::{self, FAR};
use crate::space::square;
use crate::{Budget, Length, Place, ReachError, Space, directed};

/// The most cells in a table.
const MAX_CELLS: u64 = 1_000_000_000;

/// The fewest moves from one square to each that a route of the wanted [`Length`] reaches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    problem: Problem,
    from: Square,
    /// Row by row, holes included.
    distances: Vec<u32>,
}

impl Table {
    /// Searches the whole board or graph.
    pub fn new(problem: &Problem, from: Place, length: Length, budget: Budget) -> Result<Self, ReachError> {
        let from = square(Space::Finite(problem.clone()).require(from)?);
        let cells = problem.board().rows() * problem.board().cols();
        if cells > MAX_CELLS || bitboard::words(problem) > bitboard::MAX_WORDS {
            let limit = "a table of distances has at most 10^9 cells and 2^26 rows";
            return Err(ReachError::TooLarge(format!("{limit}; name a second square, or give a smaller --board")));
        }
        let mut tables = search(problem, from, matches!(length, Length::Exactly(_)), budget)?;
        let mut distances = tables.swap_remove(0);
        match (length, tables.first()) {
            (Length::Within(most), _) => {
                distances.iter_mut().filter(|moves| u128::from(**moves) > most).for_each(|moves| *moves = FAR);
            }
            (Length::Exactly(moves), Some(odd)) => {
                let arcs = problem.network().filter(|network| network.is_directed());
                let ends = arcs.map(|network| directed::ends(network, from.col() as u32, moves, budget)).transpose()?;
                let can_wait = moves == 0 || odd.contains(&1);
                for (cell, (even, &odd)) in distances.iter_mut().zip(odd).enumerate() {
                    let least = if moves % 2 == 0 { *even } else { odd };
                    let reached = match &ends {
                        Some(ends) => ends.binary_search(&(cell as u32)).is_ok(),
                        None => can_wait && least != FAR && u128::from(least) <= moves,
                    };
                    *even = if reached { odd.min(*even) } else { FAR };
                }
            }
            _ => {}
        }
        Ok(Self { problem: problem.clone(), from, distances })
    }

    /// The board or the graph, and the piece.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The square that distances are from.
    pub fn from(&self) -> Square {
        self.from
    }

    /// The fewest moves to `square`. There are none for a hole, or a square that is not reached.
    pub fn get(&self, square: Square) -> Option<u32> {
        let index = self.problem.board().index_of(square)?;
        Some(self.distances[index as usize]).filter(|&moves| moves != FAR)
    }

    /// The greatest distance, unless no square is reached.
    pub fn farthest(&self) -> Option<u32> {
        self.distances.iter().copied().filter(|&moves| moves != FAR).max()
    }
}

/// As [`plain::distances`], for a board too.
fn search(problem: &Problem, from: Square, by_parity: bool, budget: Budget) -> Result<Vec<Vec<u32>>, ReachError> {
    if let Some(network) = problem.network() {
        return Ok(plain::distances(network, from.col() as u32, by_parity, budget)?);
    }
    let (cols, layers) = (problem.board().cols(), 1 + usize::from(by_parity));
    let cells = (problem.board().rows() * cols) as usize;
    budget.afford((cells * 4 + bitboard::words(problem) as usize * 32) * layers)?;
    let (mut flood, mut tables) = (Flood::new(problem, from, by_parity, budget)?, vec![vec![FAR; cells]; layers]);
    loop {
        let table = &mut tables[flood.depth as usize % layers];
        flood.frontier().for_each(|at| table[(at.row() * cols + at.col()) as usize] = flood.depth as u32);
        if !flood.advance(budget)? {
            return Ok(tables);
        }
    }
}
