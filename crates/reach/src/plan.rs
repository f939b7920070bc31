//! Picks the method for a question, and turns what it finds into an answer.

use std::fmt;

use ktour_problem::{Piece, Problem, Wrap};

use crate::lattice::{self, MAX_LEAP, Tally};
use crate::space::{add, leaps, place, square};
use crate::walk::{Parity, Walk};
use crate::{Budget, Length, MAX_PATH, Place, ReachError, Space, bitboard, check, directed, knight, plain};

/// On a torus of two cells a knight can leap onto its own square, which is no move and which the closed form counts.
const FEWEST_CELLS: u64 = 3;

/// Whether the piece can make the journey.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// It can.
    Found(Route),
    /// It cannot.
    None(Miss),
}

/// A way from one square to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    moves: u128,
    path: Vec<Place>,
}

impl Route {
    /// The number of moves.
    pub fn moves(&self) -> u128 {
        self.moves
    }

    /// The squares with both ends, which were checked, or nothing past [`MAX_PATH`] moves.
    pub fn path(&self) -> Option<&[Place]> {
        (self.moves <= MAX_PATH).then_some(&self.path)
    }
}

/// Why there is no route. It displays as the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Miss {
    code: &'static str,
    reason: String,
    fewest: Option<u128>,
}

impl Miss {
    /// The cause as a word that stays the same in every version.
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// The fewest moves, if some other number of them would do.
    pub fn fewest(&self) -> Option<u128> {
        self.fewest
    }
}

impl fmt::Display for Miss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)
    }
}

pub(crate) fn in_words(moves: u128) -> String {
    format!("{moves} move{}", if moves == 1 { "" } else { "s" })
}

/// Finds a route of that length, or the reason that there is none.
pub fn reach(space: &Space, from: Place, to: Place, length: Length, budget: Budget) -> Result<Answer, ReachError> {
    let journey = Journey { space, from: space.require(from)?, to: space.require(to)?, budget };
    let Some(shortest) = journey.shortest(None)? else { return Ok(Answer::None(journey.unreachable())) };
    let (fewest, ends) = (shortest.moves, format!("from {} to {}", space.name(from), space.name(to)));
    let found = match length {
        Length::Within(most) | Length::Exactly(most) if most < fewest => {
            Err(("too-far", format!("it takes {} {ends}, which is more than {most}", in_words(fewest))))
        }
        Length::Exactly(moves) if moves > fewest => journey.exactly(moves, shortest, &ends)?,
        _ => Ok(shortest),
    };
    Ok(match found {
        Ok(walk) => {
            check::check(space, from, to, &walk).map_err(ReachError::Internal)?;
            Answer::Found(Route { moves: walk.moves, path: walk.path })
        }
        Err((code, reason)) => Answer::None(Miss { code, reason, fewest: Some(fewest) }),
    })
}

struct Journey<'a> {
    space: &'a Space,
    from: Place,
    to: Place,
    budget: Budget<'a>,
}

impl Journey<'_> {
    fn shortest(&self, parity: Parity) -> Result<Option<Walk>, ReachError> {
        let Self { space, from, to, budget } = *self;
        if let Some(network) = space.network() {
            return Ok(plain::shortest(network, from[1] as u32, to[1] as u32, parity, budget)?);
        }
        let is_knight = *space.piece() == Piece::default();
        match space {
            Space::Infinite(_) if is_knight => Ok(knight::shortest(None, from, to, parity)),
            Space::Infinite(_) => Ok(self
                .without_edges(parity)?
                .map(|tally| Walk::new(tally.moves(), || tally.arrange(from, to, |_| true).unwrap_or_default()))),
            Space::Finite(problem) => {
                let board = problem.board();
                if is_knight && board.holes().len() == 0 && board.square_count() >= FEWEST_CELLS {
                    Ok(knight::shortest(Some(problem), from, to, parity))
                } else if bitboard::words(problem) <= bitboard::MAX_WORDS {
                    Ok(bitboard::shortest(problem, square(from), square(to), parity, budget)?)
                } else {
                    self.unsearched(problem, parity)
                }
            }
        }
    }

    fn without_edges(&self, parity: Parity) -> Result<Option<Tally>, ReachError> {
        let piece = self.space.piece();
        if piece.leaps().iter().any(|&(_, long)| long > MAX_LEAP) {
            let limit = format!("on a board too large to search, a leap may span at most {MAX_LEAP} cells");
            return Err(ReachError::TooLarge(format!("{limit}, and {piece} spans more; give a smaller --board")));
        }
        Ok(lattice::shortest(piece, add(self.to, self.from.map(|n| -n)), parity, self.budget)?)
    }

    /// Edges and holes only lengthen a path, so one of the infinite board that avoids them is shortest.
    fn unsearched(&self, problem: &Problem, parity: Parity) -> Result<Option<Walk>, ReachError> {
        if problem.wrap() == Wrap::None {
            let Some(tally) = self.without_edges(parity)? else { return Ok(None) };
            let (moves, on_board) = (tally.moves(), |at| problem.board().contains(square(at)));
            if let Some(path) = (moves <= MAX_PATH).then(|| tally.arrange(self.from, self.to, on_board)).flatten() {
                return Ok(Some(Walk { moves, path }));
            }
        }
        Err(ReachError::TooLarge(
            "this board is too large to search (at most 2^26 rows, and about 4 × 10^9 cells), and only the knight on \
             a full rectangle has a closed form; give a smaller --board, or --board infinite"
                .into(),
        ))
    }

    /// A walk of more `moves` than the shortest has, or the code and the reason that there is none.
    fn exactly(
        &self,
        moves: u128,
        shortest: Walk,
        ends: &str,
    ) -> Result<Result<Walk, (&'static str, String)>, ReachError> {
        let Self { space, from, to, budget } = *self;
        let fewest = shortest.moves;
        let Some(beside) = self.neighbour(from) else {
            return Ok(Err(("isolated", format!("no move leaves {}", space.name(from)))));
        };
        if let Some(network) = space.network().filter(|network| network.is_directed()) {
            let reason = format!("no walk {ends} has exactly {}; the shortest has {fewest}", in_words(moves));
            return Ok(
                directed::exactly(network, from[1] as u32, to[1] as u32, moves, budget)?.ok_or(("length", reason))
            );
        }
        let walk = if moves % 2 == fewest % 2 { Some(shortest) } else { self.shortest(Some((moves % 2) as u8))? };
        let [asked, other] = [moves, fewest].map(|moves| if moves % 2 == 0 { "even" } else { "odd" });
        Ok(match walk {
            Some(walk) if walk.moves <= moves => Ok(walk.padded(moves, &[beside, from])),
            Some(walk) => {
                let least = format!("an {asked} number of moves {ends} is at least {}", walk.moves);
                Err(("length", format!("{least}, though {fewest} would do")))
            }
            None => {
                let rule = format!("every walk {ends} has an {other} number of moves, {fewest} at the least");
                Err(("parity", format!("{rule}, and {moves} is {asked}")))
            }
        })
    }

    fn neighbour(&self, at: Place) -> Option<Place> {
        match self.space {
            Space::Infinite(piece) => leaps(piece).last().map(|&leap| add(at, leap)),
            Space::Finite(problem) => {
                problem.moves().from(square(at)).find(|&next| problem.board().contains(next)).map(place)
            }
        }
    }

    fn unreachable(&self) -> Miss {
        let Self { space, from, to, .. } = *self;
        let entered = match space.network() {
            Some(network) => plain::predecessors(network, to[1] as u32).next().is_some(),
            None => self.neighbour(to).is_some(),
        };
        let flat = match space {
            Space::Infinite(_) => true,
            Space::Finite(problem) => problem.wrap() == Wrap::None && problem.network().is_none(),
        };
        let keeps_colour = flat && space.piece().leaps().iter().all(|&(a, b)| a % 2 == b % 2);
        let (start, end) = (space.name(from), space.name(to));
        let (code, reason) = if self.neighbour(from).is_none() {
            ("isolated", format!("no move leaves {start}, so {end} is unreachable"))
        } else if !entered {
            ("isolated", format!("no move leads to {end}, so it is unreachable"))
        } else if keeps_colour && (from[0] + from[1] + to[0] + to[1]) % 2 != 0 {
            ("colour", format!("{end} is unreachable: the piece stays on the colour of {start}"))
        } else {
            ("disconnected", format!("{end} is unreachable: no sequence of moves leads there from {start}"))
        };
        Miss { code, reason, fewest: None }
    }
}
