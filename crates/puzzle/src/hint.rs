//! The next deduction in a clue grid, in words.

use std::fmt;
use std::num::NonZeroUsize;

use fastrand::Rng;
use ktour_engines::cp::{CpModel, CpResult};
use ktour_graph::MoveGraph;
use ktour_problem::{Problem, Square, Vertex};
use ktour_solve::{Options, Outcome};
use ktour_stop::{Stop, Stopped};
use ktour_verify::Tour;

use crate::deduce::{Chain, Contradiction, Deduction, Justification, Reasoner};
use crate::filling::{Filling, Placement, Stretch};
use crate::make::{PuzzleError, admit};

/// A hint names at most this many squares that are ruled out.
const MAX_NAMED: usize = 4;

/// The kind of reasoning behind a hint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum HintRule {
    /// Only one empty square is a move from the placed numbers beside the number.
    Single,
    /// The square has only two ways in and out, and one leads to a placed number.
    TwoWays,
    /// Every way from one placed number to the next has the number on that square.
    Route,
    /// No other number can reach the square.
    OnlyNumber,
    /// On each of its other squares, the number soon leads to a contradiction.
    Chain,
    /// Striking out the impossible numbers and moves of all squares leaves only this.
    Elimination,
    /// No rule applies, but a search shows that every solution has the number there.
    Search,
    /// No rule applies, and the number is there in one of several solutions.
    Choice,
    /// The grid is full, and right.
    Complete,
}

impl HintRule {
    /// Its name in JSON, such as `two-ways`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// One number to place. It displays as the reasoning, in whole sentences.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    placement: Option<(u64, Square)>,
    rule: HintRule,
    words: String,
}

impl Hint {
    /// The number, from 1, and its square. There is none if the grid is full.
    pub fn placement(&self) -> Option<(u64, Square)> {
        self.placement
    }

    /// Why it goes there.
    pub fn rule(&self) -> HintRule {
        self.rule
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}

/// The simplest deduction from the clues of `problem`. The grid is solved first, since anything follows from a mistake.
pub fn hint(problem: &Problem, options: &Options, stop: &Stop) -> Result<Outcome<Hint>, PuzzleError> {
    admit(problem)?;
    let options = &Options { threads: NonZeroUsize::MIN, ..options.clone() };
    let tour = match ktour_solve::solve(problem, options, stop)? {
        Outcome::Found(found) => found.into_tour(),
        Outcome::Impossible(reason) => return Ok(Outcome::Impossible(reason)),
        Outcome::Unknown(reason) => return Ok(Outcome::Unknown(reason)),
    };
    let moves = MoveGraph::new(problem);
    let found = Hinter(Reasoner { problem, moves: &moves, stop }).hint(&tour, options.seed);
    Ok(found.map_or_else(|stopped| Outcome::Unknown(stopped.into()), Outcome::Found))
}

struct Hinter<'a>(Reasoner<'a>);

impl Hinter<'_> {
    fn hint(&self, tour: &Tour, seed: u64) -> Result<Hint, Stopped> {
        let Reasoner { problem, moves, stop } = self.0;
        let filling = Filling::new(problem, moves);
        if filling.missing().next().is_none() {
            return Ok(Hint {
                placement: None,
                rule: HintRule::Complete,
                words: "The grid is full, and right.".into(),
            });
        }
        if let Some(Deduction { placement, justification }) = self.0.next(&filling)? {
            return Ok(self.saying(placement, self.explain(&filling, placement, &justification)));
        }
        let step = filling.likeliest_guess().expect("a number is missing");
        let square = tour.squares().nth(step).expect("a tour has every step");
        let placement = Placement { step, square: moves.squares.vertex(square).expect("a tour is on the board") };
        let model = CpModel::new(problem);
        let other = model.search_avoiding((step as u64 + 1, square), Rng::with_seed(seed), stop)?.run(u64::MAX)?;
        let reason = match other {
            CpResult::Infeasible => {
                (HintRule::Search, "No rule applies here, but trying its other squares leads nowhere.")
            }
            _ => (HintRule::Choice, "No rule applies here. The grid has several solutions, and this leads to one."),
        };
        Ok(self.saying(placement, (reason.0, reason.1.into())))
    }

    fn saying(&self, placement: Placement, (rule, reason): (HintRule, String)) -> Hint {
        let words = format!("{} goes on {}. {reason}", placement.step + 1, self.name(placement.square));
        Hint {
            placement: Some((placement.step as u64 + 1, self.0.moves.squares.square(placement.square))),
            rule,
            words,
        }
    }

    fn name(&self, square: Vertex) -> String {
        self.0.problem.name(self.0.moves.squares.square(square))
    }

    fn on(&self, placement: Placement) -> String {
        format!("{} on {}", placement.step + 1, self.name(placement.square))
    }

    /// Such as `from 12 to 16`.
    fn span(&self, stretch: Stretch) -> String {
        let last = self.0.problem.square_count() as usize;
        let [from, to] = [(0, 1), (1, last)].map(|(side, end)| stretch.ends[side].map_or(end, |it| it.step + 1));
        format!("from {from} to {to}")
    }

    fn explain(&self, filling: &Filling, placement: Placement, justification: &Justification) -> (HintRule, String) {
        match justification {
            Justification::Single(beside) => {
                let numbers = Vec::from_iter(beside.iter().flatten().map(|it| (it.step + 1).to_string()));
                let both = if numbers.len() == 2 { "both " } else { "" };
                (HintRule::Single, format!("No other empty square is a move from {both}{}.", numbers.join(" and ")))
            }
            Justification::TwoWays(anchor, far) => {
                let (way, number) = (self.name(*far), anchor.step + 1);
                let ways = format!("That square has only two ways in and out, {way} and {}", self.on(*anchor));
                (HintRule::TwoWays, format!("{ways}, so it is next to {number}; only {} fits.", placement.step + 1))
            }
            Justification::Route(stretch) => {
                (HintRule::Route, format!("Every way {} over empty squares has it there.", self.span(*stretch)))
            }
            Justification::OnlyNumber => {
                (HintRule::OnlyNumber, "No other number can get there and still link up with the placed ones.".into())
            }
            Justification::Chains(chains) => {
                let others = if chains.len() == 1 { "one other square" } else { "two other squares" };
                let cases = Vec::from_iter(chains.iter().map(|chain| self.refute(chain)));
                (HintRule::Chain, format!("It can reach only {others}. {}", cases.join(" ")))
            }
            Justification::Elimination => {
                let squares = filling.candidates().squares.swap_remove(placement.step);
                let others =
                    Vec::from_iter(squares.into_iter().filter(|&it| it != placement.square).map(|it| self.name(it)));
                let shown = if others.len() > MAX_NAMED {
                    format!("{} other squares", others.len())
                } else {
                    others.join(" and ")
                };
                let method = "note the possible numbers of each square, draw both moves of each square that has only two, \
                              and strike out what does not fit them";
                (HintRule::Elimination, format!("It can also reach {shown}. To rule that out, {method}."))
            }
        }
    }

    fn refute(&self, Chain { placements, contradiction }: &Chain) -> String {
        let fault = match *contradiction {
            Contradiction::NoRoute(stretch) => format!("leave no way {}", self.span(stretch)),
            Contradiction::DeadEnd(square) => format!("make {} a dead end", self.name(square)),
            Contradiction::OutOfReach(square) => format!("leave no number for {}", self.name(square)),
        };
        let (supposed, forced) = (self.name(placements[0].square), placements[1..].iter().map(|&it| self.on(it)));
        match Vec::from_iter(forced).join(", then ") {
            forced if forced.is_empty() => format!("On {supposed} it would {fault}."),
            forced => format!("On {supposed} it would force {forced}, and so {fault}."),
        }
    }
}
