//! Turns the way in which a case ended into a proof, which is checked before anyone sees it.

use ktour_backend::DratLine;
use ktour_cnf::Formula;
use ktour_engines::cdcl::Cdcl;
use ktour_graph::Graph;
use ktour_graph::{Circuit, Legend};
use ktour_problem::{Problem, Vertex};
use ktour_stop::Stop;
use ktour_verify::proof::{self, Asymmetry, Inference, ProofError, Step, geometry, numbering};
use ktour_verify::{EdgeFormula, Obstruction, Proof};

use crate::case::{Case, End, Exhaustion};

/// The proof of an obstruction that needs no graph.
pub(crate) fn by_geometry(problem: &Problem, obstruction: Obstruction, stop: &Stop) -> Result<Proof, End> {
    checked(proof::assemble(problem, false, vec![Step::Conclude(obstruction)]), stop)
}

pub(crate) fn obstruction(case: &Case, obstruction: Obstruction, stop: &Stop) -> Result<Proof, End> {
    let deductions = case.journal.behind(&obstruction, &case.circuit).into_iter().map(Step::Deduce);
    of_case(case, deductions.chain([Step::Conclude(obstruction)]).collect(), stop)
}

/// The proof of a reason that [`Asymmetry::find`] gave.
pub(crate) fn asymmetry(problem: &Problem, reason: Asymmetry, stop: &Stop) -> Result<Proof, End> {
    checked(proof::assemble(problem, false, vec![Step::Asymmetry(reason)]), stop)
}

/// The proof of a dynamic program that eliminated all the vertices of the case's circuit in this order.
pub(crate) fn elimination(case: &Case, order: Vec<Vertex>, stop: &Stop) -> Result<Proof, End> {
    of_case(case, case.journal.deductions().cloned().map(Step::Deduce).chain([Step::Eliminate(order)]).collect(), stop)
}

/// The proof of an exhausted search of the case's circuit, if it kept its record.
pub(crate) fn learning(case: &Case, learner: Cdcl, stop: &Stop) -> Option<Result<Proof, End>> {
    let window: Vec<_> = case.circuit.graph.vertices().collect();
    let clausal = learner.refutation(&EdgeFormula::new(&case.circuit, &window))?;
    let deductions = case.journal.deductions().cloned().map(Step::Deduce);
    Some(of_case(case, deductions.chain([Step::Search(None)]).chain(clausal).collect(), stop))
}

/// A proof for any problem on a board that has no tour, clues and all: a witness if there is one, and else a search
/// of the numberings. Where the board has no tour even without its clues, the other proofs come far sooner.
pub(crate) fn clues(problem: &Problem, stop: &Stop) -> Result<Proof, End> {
    use Obstruction::{Colours, EndsApart, FewSquares, FourLines, Narrow};
    let rule =
        [FewSquares, EndsApart, Colours, Narrow, FourLines].into_iter().find(|rule| geometry::holds(rule, problem));
    let mut witness = rule.map(Step::Conclude).or_else(|| Asymmetry::find(problem).map(Step::Asymmetry));
    if witness.is_none() {
        let apart = proof::clues::find_apart(problem, stop).map_err(|error| failure(&error, stop))?;
        witness = apart.map(|[from, to]| Step::CluesApart(from.0, to.0));
    }
    let steps = witness.map_or_else(|| numbered(problem, stop), |witness| Ok(vec![witness]))?;
    checked(proof::assemble(problem, false, steps), stop)
}

fn numbered(problem: &Problem, stop: &Stop) -> Result<Vec<Step>, End> {
    if Circuit::slot_bound(problem) > Graph::MAX_SLOTS.into() {
        return Err(failure(&ProofError::TooLarge, stop));
    }
    let (circuit, legend) = Circuit::plain(problem);
    let window: Vec<_> = circuit.graph.vertices().collect();
    let edges = EdgeFormula::new(&circuit, &window);
    let mut formula = edges.to_formula(stop)?;
    edges.add_symmetry(&legend, &mut formula);
    numbering::add(&mut formula, &edges, (&circuit, &legend), stop).map_err(|error| failure(&error, stop))?;
    Ok([Step::SearchNumbered].into_iter().chain(refutation(&formula, stop)?).collect())
}

/// The proof of an edge formula with cuts, and with the symmetry of the drawing if the problem asks for one.
pub(crate) fn exhaustion(case: &Case, exhaustion: Exhaustion, stop: &Stop) -> Result<Proof, End> {
    let mut steps: Vec<_> = case.journal.deductions().cloned().map(Step::Deduce).collect();
    steps.push(Step::Search(Some(exhaustion.window.clone()).filter(|window| window.len() < case.circuit.graph.len())));
    steps.extend(clausal(&case.circuit, Some(&case.legend), exhaustion, stop)?);
    of_case(case, steps, stop)
}

/// The proof of a search of `circuit`, which is the shortened board of `problem`.
pub(crate) fn shortened(
    problem: &Problem,
    circuit: &Circuit,
    exhaustion: Exhaustion,
    stop: &Stop,
) -> Result<Proof, End> {
    let steps = [Step::SearchShortened].into_iter().chain(clausal(circuit, None, exhaustion, stop)?).collect();
    checked(proof::assemble(problem, false, steps), stop)
}

/// The solver that found the cuts kept no record, so the finished formula is refuted once more.
fn clausal(
    circuit: &Circuit,
    legend: Option<&Legend>,
    Exhaustion { window, cuts }: Exhaustion,
    stop: &Stop,
) -> Result<Vec<Step>, End> {
    let edges = EdgeFormula::new(circuit, &window);
    let mut formula = edges.to_formula(stop)?;
    legend.inspect(|legend| edges.add_symmetry(legend, &mut formula));
    cuts.iter().for_each(|set| _ = edges.add_cut(set, &mut formula));
    Ok(cuts.into_iter().map(Step::Cut).chain(refutation(&formula, stop)?).collect())
}

fn refutation(formula: &Formula, stop: &Stop) -> Result<impl Iterator<Item = Step> + use<>, End> {
    stop.report("writing the proof", 0, None);
    let lines = ktour_backend::refute(formula, stop)?;
    let lines = lines.ok_or_else(|| End::Failed("a solver called a formula unsatisfiable that has a model".into()))?;
    let inference =
        |line: DratLine| if line.delete { Inference::Delete(line.literals) } else { Inference::Lemma(line.literals) };
    Ok(lines.into_iter().map(inference).map(Step::Infer))
}

fn of_case(case: &Case, steps: Vec<Step>, stop: &Stop) -> Result<Proof, End> {
    checked(proof::assemble(case.legend.problem(), case.legend.is_directed(), steps), stop)
}

fn checked(proof: Proof, stop: &Stop) -> Result<Proof, End> {
    proof::check(&proof, stop).map_err(|error| failure(&error, stop))?;
    Ok(proof)
}

fn failure(error: &ProofError, stop: &Stop) -> End {
    match (stop.check(), error) {
        (Err(stopped), _) => End::Stopped(stopped),
        (_, ProofError::TooLarge | ProofError::TooWide) => {
            End::Failed(format!("there is no tour, but no proof can be given, as {error}"))
        }
        _ => End::Bug(format!("a proof failed: {error}")),
    }
}

#[cfg(test)]
mod tests {
    use ktour_problem::Invariant;
    use ktour_testkit::{has_tour, random_problem};

    use super::*;

    /// The formula must have a model just if there is a tour: else a proof would be missing, or a false one accepted.
    #[test]
    fn numberings_are_refuted_just_if_there_is_no_tour() {
        let (mut rng, stop, mut answers) = (fastrand::Rng::with_seed(3), Stop::never(), [0; 2]);
        for _ in 0..3000 {
            let plain = random_problem(&mut rng, 10);
            let (squares, mut builder) = (plain.board().squares().collect::<Vec<_>>(), plain.to_builder());
            for _ in 0..rng.usize(..3) {
                builder = builder.clue(rng.u64(1..=plain.square_count()), squares[rng.usize(..squares.len())]);
            }
            if rng.bool() {
                builder = builder.invariant([Invariant::Rot180, Invariant::Rot90, Invariant::Mirror][rng.usize(..3)]);
            }
            let Ok(problem) = builder.build() else { continue };
            let solvable = has_tour(&problem);
            let searched = numbered(&problem, &stop).map(|steps| proof::assemble(&problem, false, steps).check());
            assert_eq!(searched.ok(), (!solvable).then_some(Ok(())), "{problem:?}");
            assert_eq!(clues(&problem, &stop).is_ok(), !solvable, "{problem:?}");
            answers[usize::from(solvable)] += 1;
        }
        assert!(answers.iter().all(|&count| count > 200), "{answers:?}");
    }

    /// With every cut, the edge formula is exact in either form of the circuit.
    #[test]
    fn cuts_refute_just_the_symmetric_problems_that_have_no_tour() {
        let (mut rng, stop, mut answers) = (fastrand::Rng::with_seed(4), Stop::never(), [0; 2]);
        for _ in 0..2000 {
            let invariant = [Invariant::Rot180, Invariant::Rot90, Invariant::Mirror][rng.usize(..3)];
            let Ok(problem) = random_problem(&mut rng, 6).to_builder().invariant(invariant).build() else { continue };
            let case = Case::exact(&problem);
            let window: Vec<_> = case.circuit.graph.vertices().collect();
            let subset = |mask: u32| window.iter().copied().filter(|vertex| mask >> vertex & 1 == 1).collect();
            let cuts = (1..1 << (window.len() - 1)).map(subset).collect();
            let solvable = has_tour(&problem);
            assert_eq!(exhaustion(&case, Exhaustion { window, cuts }, &stop).is_ok(), !solvable, "{problem:?}");
            answers[usize::from(solvable)] += 1;
        }
        assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
    }
}
