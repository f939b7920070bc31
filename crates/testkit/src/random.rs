//! Random small problems.

use fastrand::Rng;
use ktour_problem::{Board, Grid, Invariant, Network, Problem, ProblemBuilder, Rule, RuleKind, Square, Wrap};

use crate::moves;

const PIECES: [&str; 12] = [
    "knight",
    "knight",
    "knight",
    "knight",
    "king",
    "wazir",
    "camel",
    "zebra",
    "knight+wazir",
    "knight+camel",
    "knight+1,1",
    "0,2+wazir",
];

/// The rules that a circuit does not express.
const SELDOM_SERVED: &[RuleKind] =
    &[RuleKind::Clues, RuleKind::Invariant, RuleKind::Order, RuleKind::Magic, RuleKind::Uncrossed];

/// A problem on a grid or in a box, of at most `max_squares` squares, with random piece, wrapping, holes, ends and rules.
///
/// It has none of the rules that few engines serve. Every other rule turns up, new ones too.
pub fn random_problem(rng: &mut Rng, max_squares: u64) -> Problem {
    random_problem_without(rng, max_squares, SELDOM_SERVED)
}

/// A problem like those of [`random_problem`], with rules of any kind but the `excluded` ones.
///
/// Holes are often placed symmetrically, since that is where symmetry breaking can go wrong.
pub fn random_problem_without(rng: &mut Rng, max_squares: u64, excluded: &[RuleKind]) -> Problem {
    loop {
        if let Some(problem) = try_problem(rng, excluded).filter(|problem| problem.square_count() <= max_squares) {
            return problem;
        }
    }
}

/// Draws a rule of this kind for `plain`, a problem with ends but no rules. Most draws give none.
fn random_rule(rng: &mut Rng, kind: RuleKind, plain: &Problem) -> Option<Rule> {
    let squares: Vec<_> = plain.board().squares().collect();
    let random_move = |rng: &mut Rng| {
        let from = *rng.choice(&squares)?;
        Some((from, rng.choice(moves(plain, from))?))
    };
    let (on_board, on_grid) = (plain.network().is_none(), plain.grid().is_some());
    match kind {
        RuleKind::GivenMoves if on_board && plain.is_closed() && rng.u8(..3) == 0 => {
            (0..rng.usize(1..=3)).map(|_| random_move(rng)).collect::<Option<_>>().map(Rule::GivenMoves)
        }
        RuleKind::Clues if on_board && rng.u8(..5) == 0 => {
            let clue = |rng: &mut Rng| Some((rng.u64(1..=plain.square_count()), *rng.choice(&squares)?));
            (0..rng.usize(1..=2)).map(|_| clue(rng)).collect::<Option<_>>().map(Rule::Clues)
        }
        RuleKind::Invariant if on_grid && rng.u8(..5) == 0 => rng.choice(Invariant::ALL).copied().map(Rule::Invariant),
        RuleKind::AvoidedMoves if rng.u8(..5) == 0 => {
            (0..rng.usize(1..=3)).map(|_| random_move(rng)).collect::<Option<_>>().map(Rule::AvoidedMoves)
        }
        RuleKind::UsedMoves if rng.u8(..8) == 0 => {
            (0..rng.usize(1..=3)).map(|_| random_move(rng)).collect::<Option<_>>().map(Rule::UsedMoves)
        }
        RuleKind::Beginning if rng.u8(..8) == 0 => {
            let mut path = vec![plain.start().unwrap_or(*rng.choice(&squares)?)];
            for _ in 0..rng.usize(..5) {
                let onward = moves(plain, path[path.len() - 1]).into_iter().filter(|next| !path.contains(next));
                path.extend(rng.choice(Vec::from_iter(onward)));
            }
            Some(Rule::Beginning(path))
        }
        RuleKind::Order if rng.u8(..8) == 0 => {
            let (mut shuffled, count) = (squares.clone(), rng.usize(2..=5));
            rng.shuffle(&mut shuffled);
            Some(Rule::Order(shuffled.into_iter().take(count).collect()))
        }
        RuleKind::Magic if on_grid && plain.board().holes().len() == 0 && rng.u8(..5) == 0 => Some(Rule::Magic),
        RuleKind::Uncrossed if plain.grid().is_some_and(Grid::is_flat) && rng.u8(..4) == 0 => Some(Rule::Uncrossed),
        RuleKind::GivenMoves | RuleKind::Clues | RuleKind::Invariant | RuleKind::AvoidedMoves => None,
        RuleKind::UsedMoves | RuleKind::Beginning | RuleKind::Order | RuleKind::Magic | RuleKind::Uncrossed => None,
        // These are drawn with their graph.
        RuleKind::FixedEdges => None,
    }
}

/// The problem with some rules added, unless they do not fit together.
fn with_random_rules(rng: &mut Rng, builder: ProblemBuilder, excluded: &[RuleKind]) -> Option<Problem> {
    let (plain, kinds) = (builder.clone().build().ok()?, RuleKind::ALL.iter().filter(|kind| !excluded.contains(kind)));
    kinds.filter_map(|&kind| random_rule(rng, kind, &plain)).fold(builder, ProblemBuilder::rule).build().ok()
}

fn try_problem(rng: &mut Rng, excluded: &[RuleKind]) -> Option<Problem> {
    let rows = rng.u64(1..=6).max(rng.u64(1..=4));
    let cols = if rng.u8(..3) == 0 { rows } else { rng.u64(1..=7).max(rng.u64(1..=4)) };
    let mut holes: Vec<_> = (0..rng.usize(..4)).map(|_| Square::new(rng.u64(..rows), rng.u64(..cols))).collect();
    let images: Vec<_> = match rng.u8(..5) {
        0 => holes.iter().map(|hole| Square::new(hole.row(), cols - 1 - hole.col())).collect(),
        1 => holes.iter().map(|hole| Square::new(rows - 1 - hole.row(), cols - 1 - hole.col())).collect(),
        2 => holes.iter().map(|hole| Square::new(hole.col(), hole.row())).collect(),
        _ => Vec::new(),
    };
    holes.extend(images);
    let board = Board::new(rows, cols).ok()?.with_holes(holes).ok()?;
    let squares: Vec<_> = board.squares().collect();
    let (board, wrap) = match rng.u8(..6) {
        0 => (board.with_layers(rng.u64(1..=3).max(rng.u64(1..=3))).ok()?, Wrap::None),
        _ => (board, rng.choice([&[Wrap::None; 4], Wrap::ALL].concat())?),
    };
    let mut builder =
        Problem::builder(board).piece(rng.choice(PIECES)?.parse().ok()?).wrap(wrap).closed(rng.u8(..5) < 2);
    if rng.u8(..3) == 0 {
        builder = builder.start(*rng.choice(&squares)?);
    }
    if rng.u8(..3) == 0 {
        builder = builder.end(*rng.choice(&squares)?);
    }
    with_random_rules(rng, builder, excluded)
}

/// A problem on a graph of at most `max_vertices`, directed or not, with random ends, and rules like those of
/// [`random_problem`].
pub fn random_graph_problem(rng: &mut Rng, max_vertices: u32) -> Problem {
    random_graph_problem_without(rng, max_vertices, SELDOM_SERVED)
}

/// A problem like those of [`random_graph_problem`], with rules of any kind but the `excluded` ones.
pub fn random_graph_problem_without(rng: &mut Rng, max_vertices: u32, excluded: &[RuleKind]) -> Problem {
    let count = rng.u32(1..=max_vertices);
    let directed = rng.u8(..3) == 0;
    let size = count * rng.u32(2..=5) / if directed { 1 } else { 2 };
    let edges: Vec<_> = (0..size).map(|_| (rng.u32(..count), rng.u32(..count))).collect();
    let fixed = &edges[..if rng.u8(..3) == 0 { rng.usize(..=edges.len().min(3)) } else { 0 }];
    let network = Network::new(count.into(), &edges, fixed, directed).expect("the edges are in range");
    let (start, end) = (rng.u32(..count), rng.u32(..count));
    let mut builder = Problem::on_network(network).closed(rng.bool());
    if rng.u8(..3) == 0 {
        builder = builder.start(Network::square(start));
    }
    if rng.u8(..3) == 0 && start != end {
        builder = builder.end(Network::square(end));
    }
    std::iter::repeat_with(|| with_random_rules(rng, builder.clone(), excluded))
        .flatten()
        .next()
        .expect("a draw without rules fits")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_rule_is_drawn() {
        let rng = &mut Rng::with_seed(0);
        let problems: Vec<_> =
            (0..600).flat_map(|_| [random_problem_without(rng, 20, &[]), random_graph_problem(rng, 8)]).collect();
        for &kind in RuleKind::ALL {
            let has_kind = |problem: &&Problem| problem.rules().iter().any(|rule| rule.kind() == kind);
            assert!(problems.iter().filter(has_kind).count() >= 10, "{kind:?}");
        }
    }
}
