//! Divides a problem with clues into many subproblems, which the shards take in turn.
//!
//! Each subproblem adds the same few steps as clues, on different squares, so every sequence satisfies exactly one of
//! them. The steps lead from a clue into the longest gap between clues, and then into the next longest.

use ktour_graph::{MoveGraph, distances};
use ktour_problem::{Problem, Vertex};
use ktour_stop::{Shard, Stop};

use crate::task::Abort;

/// A shard gets subproblems of about this many squares in all, but no more subproblems than the second figure.
const SQUARES_PER_SHARD: u64 = 50_000;
const MAX_PER_SHARD: u64 = 256;

/// The most subproblems that are split further, and the most steps that they add.
const MAX_PREFIXES: usize = 1 << 16;
const MAX_STEPS: usize = 64;

/// A run of steps without a clue.
struct Gap {
    /// The vertex of the clue at which it begins, and the steps in order from there.
    from: Vertex,
    steps: Vec<u64>,
    /// The vertex of the clue after its last step, if there is one.
    to: Option<Vertex>,
}

/// The subproblems of one shard.
pub(crate) fn subproblems(problem: &Problem, shard: Shard, stop: &Stop) -> Result<Vec<Problem>, Abort> {
    if shard == Shard::WHOLE {
        return Ok(vec![problem.clone()]);
    }
    // Where there is no clue to go on from, or none can be added, only the start can tell the subproblems apart.
    if problem.known_steps().is_empty() || problem.network().is_some() {
        let is_split = problem.start().is_none();
        let starts = problem.board().squares().filter(|_| is_split);
        let parts = starts.filter_map(|start| problem.to_builder().start(start).build().ok());
        return Ok(shard.deal(parts.chain((!is_split).then(|| problem.clone()))).collect());
    }
    let MoveGraph { graph, squares } = MoveGraph::new(problem);
    let known = problem.known_steps().into_iter().filter_map(|(step, square)| Some((step, squares.vertex(square)?)));
    let (known, mut has_clue) = (known.collect::<Vec<_>>(), vec![false; graph.len()]);
    known.iter().for_each(|&(_, vertex)| has_clue[vertex as usize] = true);
    let per_shard = (SQUARES_PER_SHARD / problem.square_count()).clamp(1, MAX_PER_SHARD) as usize;
    let enough = shard.count().saturating_mul(per_shard).min(MAX_PREFIXES);
    let (mut steps, mut prefixes) = (Vec::new(), vec![Vec::<Vertex>::new()]);
    'gaps: for gap in gaps(&known, problem.square_count()) {
        let distance = gap.to.map(|to| distances(graph.len(), [to], |vertex| graph.adjacent_to(vertex)));
        for (done, &step) in gap.steps.iter().enumerate() {
            if prefixes.len() >= enough || steps.len() == MAX_STEPS {
                break 'gaps;
            }
            let arrives =
                |next: Vertex| distance.as_ref().is_none_or(|of| of[next as usize] as usize <= gap.steps.len() - done);
            let mut longer = Vec::new();
            for (turn, prefix) in prefixes.iter().enumerate() {
                stop.check_at(turn)?;
                let at = prefix.last().copied().filter(|_| done > 0).unwrap_or(gap.from);
                let free = graph.adjacent_to(at).filter(|next| !has_clue[*next as usize] && !prefix.contains(next));
                longer.extend(free.filter(|&next| arrives(next)).map(|next| [&prefix[..], &[next]].concat()));
                if longer.len() > 16 * MAX_PREFIXES {
                    break 'gaps;
                }
            }
            steps.push(step);
            prefixes = longer;
        }
    }
    let with_clues = |prefix: Vec<Vertex>| {
        let clues = steps.iter().zip(prefix);
        let builder = clues.fold(problem.to_builder(), |builder, (&step, at)| builder.clue(step, squares.square(at)));
        builder.build().map_err(|error| Abort::internal(format!("a shard's clues are not well formed: {error}")))
    };
    shard.deal(prefixes).map(with_clues).collect()
}

/// The gaps around these steps and their vertices, the longest first.
fn gaps(known: &[(u64, Vertex)], last_step: u64) -> Vec<Gap> {
    let before = known.first().map(|&(step, from)| Gap { from, steps: (1..step).rev().collect(), to: None });
    let after = known.iter().enumerate().map(|(index, &(step, from))| {
        let next = known.get(index + 1);
        let end = next.map_or(last_step + 1, |next| next.0);
        Gap { from, steps: (step + 1..end).collect(), to: next.map(|next| next.1) }
    });
    let mut gaps: Vec<_> = before.into_iter().chain(after).filter(|gap| !gap.steps.is_empty()).collect();
    gaps.sort_by_key(|gap| std::cmp::Reverse(gap.steps.len()));
    gaps
}
