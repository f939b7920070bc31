//! Words for clues that cannot hold, and the search for few clues to blame.

use fastrand::Rng;
use ktour_engines::cp::{CpModel, CpResult, with_clues};
use ktour_graph::{MoveGraph, WalkLengths};
use ktour_problem::{Problem, Square};
use ktour_stop::Stop;

use super::words::{count, join};
use crate::witness::WitnessSource;
use crate::{Reason, ReasonKind};

/// A step, from 1, and its square.
type Clue = (u64, Square);

/// The work that may go into finding fewer clues to blame, beside some in proportion to what refuted them all.
const SHRINKING_WORK: u64 = 2_000_000;

/// The most clues that a reason lists.
const MAX_NAMED: usize = 24;

/// The clues in words, as in "the clues 3 at a1 (8,1) and 9 at h8 (1,8)".
fn names(clues: &[Clue], problem: &Problem) -> String {
    let named = clues.iter().take(MAX_NAMED).map(|&(step, square)| format!("{step} at {}", problem.name(square)));
    format!("the clue{} {}", if clues.len() > 1 { "s" } else { "" }, join(named.collect(), clues.len()))
}

fn blaming(clues: &[Clue], kind: ReasonKind, text: String) -> Reason {
    let squares = clues.iter().map(|&(_, square)| square).collect();
    Reason::new(kind, text).with_witness(WitnessSource::squares("clue at odds", squares))
}

/// The reason for two clues that no walk of the right length joins.
pub(crate) fn apart(problem: &Problem, moves: &MoveGraph, [from, to]: [Clue; 2]) -> Reason {
    let vertex = |(_, square): Clue| moves.squares.vertex(square).expect("a clue is on a square of the board");
    let gap = ((to.0 + problem.square_count() - from.0) % problem.square_count()) as usize;
    let mut walks = WalkLengths::new(moves.graph.len());
    walks.measure(&moves.graph, vertex(from), usize::MAX);
    // The shortest walk of even length, and that of odd length.
    let lengths = walks.lengths(vertex(to));
    let (kind, fault) = match (lengths.into_iter().flatten().min().map(|least| least as usize), lengths[gap % 2]) {
        (None, _) => (ReasonKind::ClueDistance, "no moves lead from one square to the other".into()),
        (Some(least), _) if least > gap => {
            (ReasonKind::ClueDistance, format!("their squares are at least {} apart", count(least, "move")))
        }
        (_, Some(_)) => (ReasonKind::ClueDistance, "no way between their squares has just that many".into()),
        (_, None) => {
            let parity = if gap.is_multiple_of(2) { "odd" } else { "even" };
            (ReasonKind::ClueParity, format!("every way between their squares has an {parity} number of moves"))
        }
    };
    let way = if to.0 < from.0 { " through the closing move" } else { "" };
    let text = format!("{} must be {} apart{way}, but {fault}", names(&[from, to], problem), count(gap, "move"));
    blaming(&[from, to], kind, text)
}

/// The reason for a clue on the wrong colour, where one colour has a square more than the other.
pub(crate) fn wrong_colour(problem: &Problem, clue: Clue) -> Reason {
    let (name, fewer) = (names(&[clue], problem), problem.square_count() / 2);
    let text = format!(
        "{name} is on the wrong colour: every move changes colour, so the odd numbers take the {} squares of one and \
         the even numbers the {fewer} of the other",
        fewer + 1
    );
    blaming(&[clue], ReasonKind::ClueParity, text)
}

/// `reason`, as the fault of the clues on the first step and the last.
pub(crate) fn blame_ends(problem: &Problem, ends: &[Clue], reason: Reason) -> Reason {
    let text = format!("{} cannot hold: {reason}", names(ends, problem));
    reason.with_text(text)
}

/// The reason for clues that a complete search has refuted, which took `work`.
pub(crate) fn conflict(problem: &Problem, work: u64, stop: &Stop) -> Reason {
    let clues = unsatisfiable_core(problem, work, stop);
    if clues.is_empty() {
        return Reason::new(ReasonKind::Search, "a complete search shows that there is no tour, whatever the clues");
    }
    let fault = if clues.len() == 1 { "cannot hold" } else { "cannot hold together" };
    let text = format!("{} {fault}: a complete search finds no such tour", names(&clues, problem));
    blaming(&clues, ReasonKind::ClueConflict, text)
}

/// Few of the clues of an infeasible problem that are infeasible by themselves.
///
/// As in delta debugging, runs of clues are dropped, ever shorter, for as long as a short search still refutes the
/// rest. The clues kept are infeasible at every moment, so the budget or a stop may end this at any time.
fn unsatisfiable_core(problem: &Problem, work: u64, stop: &Stop) -> Vec<Clue> {
    let (mut clues, len) = (problem.known_steps(), problem.square_count());
    // A search of a large board with few clues is costly before its first choice.
    let (setup, each) = (len * len.div_ceil(64), 20_000 + 2 * work);
    let mut left = SHRINKING_WORK + 2 * work;
    let mut refutes = |clues: &[Clue]| {
        left = left.checked_sub(setup)?;
        let model = CpModel::new(&with_clues(problem, clues));
        let mut search = model.search(Rng::with_seed(0), stop).ok()?;
        let result = search.run(each.min(left)).ok()?;
        left = left.saturating_sub(search.work());
        Some(result == CpResult::Infeasible)
    };
    let mut run = clues.len().next_power_of_two();
    while run > 0 {
        let mut first = 0;
        while first < clues.len() {
            let rest = [&clues[..first], &clues[clues.len().min(first + run)..]].concat();
            match refutes(&rest) {
                Some(true) => clues = rest,
                Some(false) => first += run,
                None => return clues,
            }
        }
        run /= 2;
    }
    clues
}
