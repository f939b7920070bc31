//! Names the clues that are at odds.

use fastrand::Rng;
use ktour_engines::cp::{Finding, Reach, Space, with_clues};
use ktour_graph::{Graph, MoveGraph};
use ktour_problem::{Problem, Square};
use ktour_stop::{Stop, Stopped};

use crate::Reason;
use crate::ReasonKind;

type Clue = (u64, Square);

/// The work that may go into making a set of clues smaller, beside some in proportion to what refuted it.
const SHRINKING_WORK: u64 = 2_000_000;

/// The most clues that a reason lists.
const MAX_NAMED: usize = 24;

fn name((step, square): Clue, problem: &Problem) -> String {
    format!("{step} at {}", problem.name(square))
}

/// The clues in words, as in "the clues 3 at a1 (8,1) and 9 at h8 (1,8)".
pub(super) fn names(clues: &[Clue], problem: &Problem) -> String {
    let mut names: Vec<_> = clues.iter().take(MAX_NAMED).map(|&clue| name(clue, problem)).collect();
    names.extend((clues.len() > MAX_NAMED).then(|| format!("{} more", clues.len() - MAX_NAMED)));
    match names.split_last() {
        Some((last, others)) if !others.is_empty() => format!("the clues {} and {last}", others.join(", ")),
        _ => format!("the clue {}", names.concat()),
    }
}

fn moves(count: u64) -> String {
    format!("{count} move{}", if count == 1 { "" } else { "s" })
}

/// Two clues that no walk of the right length joins. If each can be joined to the next, then all can to each other.
pub(super) fn pair(problem: &Problem, graph: &MoveGraph, stop: &Stop) -> Result<Option<(Vec<Clue>, Reason)>, Stopped> {
    let (clues, len) = (problem.known_steps(), problem.square_count());
    let round = clues.last().zip(clues.first()).filter(|_| problem.is_closed() && clues.len() > 1);
    let mut reach = Reach::new(graph.graph.len());
    for (&from, &to) in clues.iter().zip(&clues[1..]).chain(round) {
        stop.check()?;
        let (Some(source), Some(target)) = (graph.squares.vertex(from.1), graph.squares.vertex(to.1)) else { continue };
        let gap = (to.0 + len - from.0) % len;
        reach.spread(&graph.graph, source, gap as usize);
        if reach.arrives(target, gap as usize) {
            continue;
        }
        reach.spread(&graph.graph, source, usize::MAX);
        let (kind, fault) = match reach.lengths(target).map(|length| length.map(u64::from)) {
            [None, None] => (ReasonKind::ClueDistance, "no moves lead from one square to the other".into()),
            lengths => {
                match (lengths.into_iter().flatten().min().filter(|&least| least > gap), lengths[gap as usize % 2]) {
                    (Some(least), _) => {
                        (ReasonKind::ClueDistance, format!("their squares are at least {} apart", moves(least)))
                    }
                    (None, Some(_)) => {
                        (ReasonKind::ClueDistance, "no way between their squares has just that many".into())
                    }
                    (None, None) => {
                        let kind = if gap % 2 == 0 { "odd" } else { "even" };
                        (
                            ReasonKind::ClueParity,
                            format!("every way between their squares has an {kind} number of moves"),
                        )
                    }
                }
            }
        };
        let way = if to.0 < from.0 { " through the closing move" } else { "" };
        let text = format!("{} must be {} apart{way}, but {fault}", names(&[from, to], problem), moves(gap));
        return Ok(Some((vec![from, to], Reason::new(kind, text))));
    }
    Ok(None)
}

/// A clue on the wrong colour, where every move changes colour and one colour has a square more.
pub(super) fn colour(problem: &Problem, moves: &MoveGraph) -> Option<(Vec<Clue>, Reason)> {
    let colours = moves.graph.two_colouring().filter(|_| !problem.is_closed() && is_connected(&moves.graph))?;
    let marked = colours.iter().filter(|&&colour| colour).count();
    let (commoner, counts) = (2 * marked > colours.len(), [marked, colours.len() - marked]);
    let is_misplaced = |&(step, square): &Clue| {
        moves.squares.vertex(square).is_some_and(|at| (colours[at as usize] == commoner) != (step % 2 == 1))
    };
    let clue = problem.known_steps().into_iter().find(is_misplaced).filter(|_| counts[0].abs_diff(counts[1]) == 1)?;
    let text = format!(
        "{} is on the wrong colour: every move changes colour, so the odd numbers take the {} squares of one and the \
         even numbers the {} of the other",
        names(&[clue], problem),
        colours.len() / 2 + 1,
        colours.len() / 2
    );
    Some((vec![clue], Reason::new(ReasonKind::ClueParity, text)))
}

fn is_connected(graph: &Graph) -> bool {
    let mut reach = Reach::new(graph.len());
    reach.spread(graph, 0, usize::MAX);
    graph.vertices().all(|vertex| reach.lengths(vertex) != [None; 2])
}

/// Few of the clues of a problem without a tour, that have none by themselves. Runs of clues are dropped, ever
/// shorter, for as long as a short search still refutes the rest. `spent` is the work that refuted them all.
pub(super) fn core(problem: &Problem, spent: u64, stop: &Stop) -> (Vec<Clue>, Reason) {
    let mut clues = problem.known_steps();
    let len = problem.square_count();
    // A search of a large board with few clues is costly before its first choice.
    let (setup, each) = (len * len.div_ceil(64), 20_000 + 2 * spent);
    let mut left = SHRINKING_WORK + 2 * spent;
    // What is known by a limit is still an answer, so this must end well before one.
    let stop = stop.remaining().map_or_else(|| stop.clone(), |time| stop.clone().within(time / 2));
    let mut refutes = |clues: &[Clue]| {
        left = left.checked_sub(setup)?;
        let space = Space::new(&with_clues(problem, clues));
        let mut finder = space.finder(Rng::with_seed(0), &stop).ok()?;
        let finding = finder.run(each.min(left)).ok()?;
        left = left.saturating_sub(finder.work());
        Some(finding == Finding::None)
    };
    let mut run = clues.len().next_power_of_two();
    'shrinking: while run > 0 {
        let mut first = 0;
        while first < clues.len() {
            let rest = [&clues[..first], &clues[clues.len().min(first + run)..]].concat();
            match refutes(&rest) {
                Some(true) => clues = rest,
                Some(false) => first += run,
                None => break 'shrinking,
            }
        }
        run /= 2;
    }
    let reason = match clues.len() {
        0 => Reason::new(ReasonKind::Search, "a complete search shows that there is no tour, whatever the clues"),
        count => {
            let fault = if count == 1 { "cannot hold" } else { "cannot hold together" };
            let text = format!("{} {fault}: a complete search finds no such tour", names(&clues, problem));
            Reason::new(ReasonKind::ClueConflict, text)
        }
    };
    (clues, reason)
}
