//! Rates a puzzle by solving it as a person would, always by the simplest deduction.

use ktour_problem::Vertex;
use ktour_stop::Stopped;

use crate::deduce::{Justification, Reasoner, direct, single};
use crate::filling::{Filling, Placement};

/// What it costs to scan the grid for singles, beyond one for each that is found.
const SCAN: usize = 2;

/// What it costs to place a number by guessing.
const GUESS: usize = 80;

/// On a larger board, looking for every chain would take far longer than making a medium puzzle does.
const MAX_EXACT_SQUARES: usize = 100;

/// What a chain or an elimination is then taken to cost.
const TYPICAL_CHAIN: usize = 28;

/// What solving a puzzle takes.
pub(crate) struct Effort {
    /// The cost of all deductions, in singles.
    pub cost: usize,
    pub needs_guess: bool,
}

fn cost(justification: &Justification) -> usize {
    match justification {
        Justification::Single(_) => 1,
        Justification::TwoWays(..) => 4,
        Justification::Route(stretch) => 3 + stretch.len.min(12),
        Justification::OnlyNumber => 10,
        Justification::Chains(chains) => 6 + chains.iter().map(|chain| 2 + 3 * chain.placements.len()).sum::<usize>(),
        Justification::Elimination => 40,
    }
}

/// Solves the puzzle whose only numbering is `path`. It `is_deducible` if propagation is known to finish it.
pub(crate) fn effort(reasoner: &Reasoner, path: &[Vertex], is_deducible: bool) -> Result<Effort, Stopped> {
    let (mut filling, mut effort) =
        (Filling::new(reasoner.problem, reasoner.moves), Effort { cost: 0, needs_guess: false });
    let is_estimate = is_deducible && path.len() > MAX_EXACT_SQUARES;
    while filling.missing().count() > 0 {
        reasoner.stop.check()?;
        let singles = Vec::from_iter(filling.missing().filter_map(|step| single(&filling, step)));
        if !singles.is_empty() {
            effort.cost += SCAN + singles.len();
            singles.into_iter().for_each(|found| filling.place(found.placement));
            continue;
        }
        let found = if is_estimate { direct(&filling, &filling.candidates()) } else { reasoner.next(&filling)? };
        if let Some(found) = found {
            effort.cost += cost(&found.justification);
            filling.place(found.placement);
        } else {
            let step = filling.likeliest_guess().expect("a number is missing");
            effort.cost += if is_estimate { TYPICAL_CHAIN } else { GUESS };
            effort.needs_guess = !is_estimate;
            filling.place(Placement { step, square: path[step] });
        }
    }
    Ok(effort)
}
