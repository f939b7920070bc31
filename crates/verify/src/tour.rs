//! A tour that has passed the verifier. There is no other way to make one.

use ktour_board::{Problem, Square};

use crate::{Fault, Verifier};

/// A verified tour of a problem. A closed one does not repeat its first square.
#[derive(Clone, Debug)]
pub struct Tour {
    problem: Problem,
    indices: Vec<u64>,
    closed: bool,
}

impl Tour {
    /// Accepts `squares` as a tour of `problem`, or names the first fault.
    pub fn verify(problem: &Problem, squares: impl IntoIterator<Item = Square>) -> Result<Self, Fault> {
        let squares = squares.into_iter();
        let mut verifier = Verifier::new(problem);
        let mut indices = Vec::with_capacity((squares.size_hint().0 as u64).min(problem.square_count()) as usize);
        for square in squares {
            verifier.visit(square)?;
            indices.extend(problem.board().index_of(square));
        }
        Ok(Self { closed: verifier.finish()?.closed, problem: problem.clone(), indices })
    }

    /// The problem that this tour solves.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The number of squares, which is at least one.
    #[expect(clippy::len_without_is_empty, reason = "a tour is never empty")]
    pub fn len(&self) -> u64 {
        self.indices.len() as u64
    }

    /// Whether the last square is one move from the first, asked for or not.
    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// The squares in the order visited.
    pub fn squares(&self) -> impl Iterator<Item = Square> + '_ {
        self.indices.iter().map(|&index| self.problem.board().square_at(index))
    }
}
