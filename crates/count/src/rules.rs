//! What each rule means for counting. No verifier can check a count, so a rule that was overlooked would give a wrong
//! answer unnoticed. Both matches here are therefore exhaustive.

use ktour_problem::{Network, Problem, Rule};

/// Whether the tours are exactly the Hamiltonian cycles of the problem's circuit that meet one of its
/// [restrictions](crate::restriction::Restriction::all_of). If not, only the CP engine can go through them.
pub(crate) fn fit_circuit(problem: &Problem) -> bool {
    problem.rules().iter().all(|rule| match rule {
        // The circuit itself expresses these.
        Rule::GivenMoves(_) | Rule::FixedEdges(_) | Rule::AvoidedMoves(_) | Rule::UsedMoves(_) | Rule::Beginning(_) => {
            true
        }
        // This becomes a restriction.
        Rule::Invariant(_) => true,
        Rule::Clues(_) | Rule::Order(_) | Rule::Magic | Rule::Uncrossed => false,
    })
}

/// Whether the ends or the rules forbid the reverse of every tour. Otherwise they allow the reverse of every tour. It
/// is asked only of problems that [fit the circuit](fit_circuit).
pub(crate) fn fix_direction(problem: &Problem) -> bool {
    // A cycle with only one given end can be walked either way from that square.
    let ends = problem.start().into_iter().chain(problem.end()).count();
    ends > usize::from(problem.is_closed())
        || problem.rules().iter().any(|rule| match rule {
            Rule::GivenMoves(_) | Rule::Clues(_) | Rule::Order(_) => true,
            Rule::Beginning(path) => path.len() > 1,
            Rule::FixedEdges(_) => problem.network().is_some_and(Network::is_directed),
            Rule::Invariant(_) | Rule::AvoidedMoves(_) | Rule::UsedMoves(_) | Rule::Magic | Rule::Uncrossed => false,
        })
}
