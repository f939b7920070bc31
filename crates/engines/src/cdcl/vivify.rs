//! Vivification (Piette, Hamadi and Saïs 2008; Luo and others 2017) and failed-literal probing.
//!
//! Vivification shortens a learnt clause. It assumes the clause's literals false one by one, and propagates. If that
//! ends in a conflict or makes a later literal true, only the assumptions that led there are needed. Probing is the same
//! for a single assumption: if it fails, its negation is a unit.

use super::implication::ImplicationGraph;
use super::trail::{Conflict, Lit};

/// The literals of `clause` that are enough to make a clause that follows by unit propagation. The search must be at
/// level 0 and fully propagated, and is left at a higher level.
pub(super) fn vivify(graph: &mut ImplicationGraph, clause: &[Lit]) -> Option<Vec<Lit>> {
    for &lit in clause {
        let conflict = match graph.trail.value(lit) {
            0 => {
                graph.trail.decide(!lit);
                graph.propagate().err()
            }
            1 if graph.trail.info(lit).level == 0 => return None,
            1 => return Some([graph.decisions_behind(vec![!lit]), vec![lit]].concat()),
            _ => None,
        };
        if let Some(Conflict(lit, reason)) = conflict {
            let mut falsified = vec![lit];
            graph.explain(lit, reason, &mut falsified);
            return Some(graph.decisions_behind(falsified));
        }
    }
    None
}
