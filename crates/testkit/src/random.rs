//! Random small problems.

use fastrand::Rng;
use ktour_problem::{Board, Invariant, Network, Problem, ProblemBuilder, Rule, RuleKind, Square, Wrap};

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

/// A problem on a grid of at most `max_squares` squares, with random piece, wrapping, holes, ends and rules.
///
/// It has neither clues nor a symmetric drawing, which few engines serve. Every other rule turns up, new ones too.
pub fn random_problem(rng: &mut Rng, max_squares: u64) -> Problem {
    random_problem_without(rng, max_squares, &[RuleKind::Clues, RuleKind::Invariant])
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

/// Draws a rule of this kind for `plain`, a problem without rules. Most draws give none.
fn random_rule(rng: &mut Rng, kind: RuleKind, plain: &Problem) -> Option<Rule> {
    let squares: Vec<_> = plain.board().squares().collect();
    let random_move = |rng: &mut Rng| {
        let from = *rng.choice(&squares)?;
        Some((from, rng.choice(moves(plain, from))?))
    };
    let on_grid = plain.grid().is_some();
    match kind {
        RuleKind::GivenMoves if on_grid && plain.is_closed() && rng.u8(..3) == 0 => {
            (0..rng.usize(1..=3)).map(|_| random_move(rng)).collect::<Option<_>>().map(Rule::GivenMoves)
        }
        RuleKind::Clues if on_grid && rng.u8(..5) == 0 => {
            let clue = |rng: &mut Rng| Some((rng.u64(1..=plain.square_count()), *rng.choice(&squares)?));
            (0..rng.usize(1..=2)).map(|_| clue(rng)).collect::<Option<_>>().map(Rule::Clues)
        }
        RuleKind::Invariant if on_grid && rng.u8(..5) == 0 => {
            rng.choice([Invariant::Rot180, Invariant::Rot90, Invariant::Mirror]).map(Rule::Invariant)
        }
        RuleKind::AvoidedMoves if rng.u8(..5) == 0 => {
            (0..rng.usize(1..=3)).map(|_| random_move(rng)).collect::<Option<_>>().map(Rule::AvoidedMoves)
        }
        RuleKind::GivenMoves | RuleKind::Clues | RuleKind::Invariant | RuleKind::AvoidedMoves => None,
        // These are drawn with their graph.
        RuleKind::FixedEdges => None,
    }
}

fn with_random_rules(rng: &mut Rng, builder: ProblemBuilder, plain: &Problem, excluded: &[RuleKind]) -> ProblemBuilder {
    let kinds = RuleKind::ALL.iter().filter(|kind| !excluded.contains(kind));
    kinds.filter_map(|&kind| random_rule(rng, kind, plain)).fold(builder, ProblemBuilder::rule)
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
    let wrap = rng.choice([&[Wrap::None; 2], Wrap::ALL].concat())?;
    let closed = rng.u8(..5) < 2;
    let plain = Problem::builder(board).piece(rng.choice(PIECES)?.parse().ok()?).wrap(wrap).closed(closed);
    let (mut builder, plain) = (plain.clone(), plain.build().ok()?);
    if rng.u8(..3) == 0 {
        builder = builder.start(*rng.choice(&squares)?);
    }
    if rng.u8(..3) == 0 {
        builder = builder.end(*rng.choice(&squares)?);
    }
    with_random_rules(rng, builder, &plain, excluded).build().ok()
}

/// A problem on a graph of at most `max_vertices`, directed or not, with random ends and rules.
pub fn random_graph_problem(rng: &mut Rng, max_vertices: u32) -> Problem {
    let count = rng.u32(1..=max_vertices);
    let directed = rng.u8(..3) == 0;
    let size = count * rng.u32(2..=5) / if directed { 1 } else { 2 };
    let edges: Vec<_> = (0..size).map(|_| (rng.u32(..count), rng.u32(..count))).collect();
    let fixed = &edges[..if rng.u8(..3) == 0 { rng.usize(..=edges.len().min(3)) } else { 0 }];
    let network = Network::new(count.into(), &edges, fixed, directed).expect("the edges are in range");
    let (start, end) = (rng.u32(..count), rng.u32(..count));
    let mut builder = Problem::on_network(network).closed(rng.bool());
    let plain = builder.clone().build().expect("a graph alone is a problem");
    if rng.u8(..3) == 0 {
        builder = builder.start(Network::square(start));
    }
    if rng.u8(..3) == 0 && start != end {
        builder = builder.end(Network::square(end));
    }
    with_random_rules(rng, builder, &plain, &[]).build().expect("the ends are two vertices, and the rules fit")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_rule_is_drawn() {
        let rng = &mut Rng::with_seed(0);
        let problems: Vec<_> =
            (0..300).flat_map(|_| [random_problem_without(rng, 20, &[]), random_graph_problem(rng, 8)]).collect();
        for &kind in RuleKind::ALL {
            let has_kind = |problem: &&Problem| problem.rules().iter().any(|rule| rule.kind() == kind);
            assert!(problems.iter().filter(has_kind).count() >= 10, "{kind:?}");
        }
    }
}
