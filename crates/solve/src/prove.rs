//! Turns the way in which a case ended into a proof, which is checked before anyone sees it.

use ktour_backend::DratLine;
use ktour_board::Problem;
use ktour_stop::Stop;
use ktour_verify::proof::{self, Inference, Step};
use ktour_verify::{Circuit, EdgeFormula, Obstruction, Proof};

use crate::case::{Case, End, Exhaustion};

/// The proof of an obstruction that needs no graph.
pub(crate) fn by_geometry(problem: &Problem, obstruction: Obstruction, stop: &Stop) -> Result<Proof, End> {
    checked(proof::assemble(problem, false, vec![Step::Conclude(obstruction)]), stop)
}

pub(crate) fn obstruction(case: &Case, obstruction: Obstruction, stop: &Stop) -> Result<Proof, End> {
    let deductions = case.journal.behind(&obstruction, &case.circuit).into_iter().map(Step::Deduce);
    of_case(case, deductions.chain([Step::Conclude(obstruction)]).collect(), stop)
}

pub(crate) fn exhaustion(case: &Case, exhaustion: Exhaustion, stop: &Stop) -> Result<Proof, End> {
    let mut steps: Vec<_> = case.journal.deductions().cloned().map(Step::Deduce).collect();
    steps.push(Step::Search(Some(exhaustion.window.clone()).filter(|window| window.len() < case.circuit.graph.len())));
    steps.extend(clausal(&case.circuit, exhaustion, stop)?);
    of_case(case, steps, stop)
}

/// The proof of a search of `circuit`, which is the shortened board of `problem`.
pub(crate) fn shortened(
    problem: &Problem,
    circuit: &Circuit,
    exhaustion: Exhaustion,
    stop: &Stop,
) -> Result<Proof, End> {
    let steps = [Step::SearchShortened].into_iter().chain(clausal(circuit, exhaustion, stop)?).collect();
    checked(proof::assemble(problem, false, steps), stop)
}

/// The solver that found the cuts kept no record, so the finished formula is refuted once more.
fn clausal(circuit: &Circuit, Exhaustion { window, cuts }: Exhaustion, stop: &Stop) -> Result<Vec<Step>, End> {
    stop.report("writing the proof", 0, None);
    let edges = EdgeFormula::new(circuit, &window);
    let mut formula = edges.to_formula(stop)?;
    cuts.iter().for_each(|set| _ = edges.add_cut(set, &mut formula));
    let lines = ktour_backend::refute(&formula, stop)?;
    let lines = lines.ok_or_else(|| End::Failed("a solver called a formula unsatisfiable that has a model".into()))?;
    let inference =
        |line: DratLine| if line.delete { Inference::Delete(line.literals) } else { Inference::Lemma(line.literals) };
    Ok(cuts.into_iter().map(Step::Cut).chain(lines.into_iter().map(inference).map(Step::Infer)).collect())
}

fn of_case(case: &Case, steps: Vec<Step>, stop: &Stop) -> Result<Proof, End> {
    checked(proof::assemble(case.legend.problem(), case.legend.is_directed(), steps), stop)
}

fn checked(proof: Proof, stop: &Stop) -> Result<Proof, End> {
    match proof::check(&proof, stop) {
        Ok(_) => Ok(proof),
        Err(error) => Err(stop.check().map_or_else(End::Stopped, |()| End::Bug(format!("a proof failed: {error}")))),
    }
}
