//! Look-ahead, as in the SAT solvers of that name (Heule and van Maaren 2009).
//!
//! Each candidate crossing is probed both ways. If one way fails, the other holds. Otherwise the crossing is scored by
//! the product of what the two ways remove, which favours a small and balanced tree. On the graphs that have gadgets this
//! does better than clause learning, whose clauses there are long and seldom used again.

use super::propagation::{Cell, HalfEdge, Propagator, State};
use crate::bits::bits;

/// Added to both factors of a score, so that a way that removes little does not hide the other.
const SCORE_OFFSET: u32 = 20;

/// The crossings of a gadget that is on no path are probed once it has no more than this many left.
const FEW_CROSSINGS: u32 = 6;

/// What became of a node of the search tree.
pub(super) enum Expansion {
    /// Its used crossings are a Hamiltonian cycle.
    Cycle(State),
    /// Its two children, the one that uses the chosen crossing last.
    Children([State; 2]),
}

/// Expands a propagated node. It gives `None` if the node has no cycle.
pub(super) fn expand(propagator: &mut Propagator, mut state: State) -> Option<Expansion> {
    let mut ways = [state.clone(), state.clone()];
    let mut best = ways.clone();
    while state.lacking > 0 {
        let (mut best_score, mut has_changed) = (0, false);
        for half in candidates(&state) {
            if state.cells[usize::from(half.gadget)].undecided() & half.mask() == 0 {
                continue;
            }
            let mut fails = |is_used: bool| {
                let way = &mut ways[usize::from(is_used)];
                way.copy_from(&state);
                propagator.work += way.cells.len() as u64 / 64;
                propagator.decide(way, half, is_used).is_none()
            };
            if let Some(failed) = [true, false].into_iter().find(|&is_used| fails(is_used)) {
                propagator.decide(&mut state, half, !failed)?;
                has_changed = true;
                continue;
            }
            let score = ways.iter().map(|way| u64::from(way.removed - state.removed + SCORE_OFFSET)).product();
            if score > best_score {
                best_score = score;
                std::mem::swap(&mut best, &mut ways);
            }
        }
        if !has_changed {
            return Some(Expansion::Children(best));
        }
    }
    Some(Expansion::Cycle(state))
}

/// The crossings to probe: those of the gadgets that end a path or have few left, or else those of the first gadget.
fn candidates(state: &State) -> Vec<HalfEdge> {
    let mut halves = Vec::new();
    let is_constrained = |cell: &Cell| cell.used != 0 || cell.undecided().count_ones() <= FEW_CROSSINGS;
    for (gadget, cell) in state.cells.iter().enumerate().filter(|(_, cell)| is_constrained(cell)) {
        // Where there are just two ways on, to use one is to remove the other.
        let skipped = usize::from(cell.undecided().count_ones() == 2);
        halves.extend(bits(cell.undecided()).skip(skipped).map(|bit| HalfEdge::new(gadget, bit)));
    }
    if halves.is_empty() {
        halves.extend(bits(state.cells[0].undecided()).map(|bit| HalfEdge::new(0, bit)));
    }
    halves
}
