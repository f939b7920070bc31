//! Turns the evidence for an infeasible answer into a proof, and has the checker accept it before anyone sees it.
//!
//! The proof of a witness is cheap, so every such answer gets one, even if the proof is then dropped. The proof of a
//! search can cost as much as the search did, and is made only on request.

use ktour_backend::DratLine;
use ktour_engines::Instance;
use ktour_engines::presolve::{Journal, geometric};
use ktour_graph::{Circuit, Graph, Legend, MoveGraph};
use ktour_problem::{Problem, Vertex};
use ktour_stop::{Stop, Stopped};
use ktour_verify::proof::{self, Inference, Obstruction, Proof, ProofError, Step};

/// Why there is no checked proof.
#[derive(Debug)]
pub(crate) enum ProveError {
    Stopped(Stopped),
    /// The proof would pass the checker's limits.
    TooLarge(String),
    /// The evidence is wrong, which is a bug.
    Rejected(String),
}

impl From<Stopped> for ProveError {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// Makes checked proofs that one problem has no tour.
#[derive(Clone, Copy)]
pub(crate) struct Prover<'a> {
    problem: &'a Problem,
    stop: &'a Stop,
}

/// The proofs of witnesses, which take linear time or less.
impl<'a> Prover<'a> {
    pub fn new(problem: &'a Problem, stop: &'a Stop) -> Self {
        Self { problem, stop }
    }

    /// The proof of a witness that needs no deduction: a geometric obstruction, an asymmetry or two clues out of reach.
    pub fn of_step(self, step: Step) -> Result<Proof, ProveError> {
        self.checked(false, [step])
    }

    /// Checks that the clue of `step` is on the wrong colour. The proof format has no step for that.
    pub fn clue_colour(self, step: u64) -> Result<(), ProveError> {
        let holds = proof::is_clue_on_wrong_colour(self.problem, step).map_err(|error| self.failure(&error))?;
        if holds { Ok(()) } else { Err(ProveError::Rejected(format!("the colour of the clue {step} is not wrong"))) }
    }

    /// The proof of an obstruction in an instance, with only those of its deductions that the obstruction rests on.
    pub fn obstruction(self, instance: &Instance, obstruction: Obstruction) -> Result<Proof, ProveError> {
        let Instance { circuit, legend, journal } = instance;
        let deductions = journal.behind(&obstruction, circuit).into_iter().map(Step::Deduce);
        self.checked(legend.is_directed(), deductions.chain([Step::Conclude(obstruction)]))
    }
}

/// The proofs of searches.
impl Prover<'_> {
    /// The proof of a dynamic program that eliminated all the vertices in this order.
    pub fn elimination(self, legend: &Legend, journal: &Journal, order: Vec<Vertex>) -> Result<Proof, ProveError> {
        self.checked(legend.is_directed(), deductions(journal).chain([Step::Eliminate(order)]))
    }

    /// The proof that contracts `parts`, and goes on with the proof about the contracted graph.
    pub fn contraction(self, instance: &Instance, parts: Vec<Vec<Vertex>>, rest: &Proof) -> Result<Proof, ProveError> {
        let steps = deductions(&instance.journal).chain([Step::Contract(parts)]);
        self.checked(instance.legend.is_directed(), steps.chain(proof::steps(rest).iter().cloned()))
    }

    /// The proof of a CDCL search of the whole circuit, from the subtours and the lemmas that it recorded.
    pub fn cdcl(self, legend: &Legend, journal: &Journal, record: Vec<Step>) -> Result<Proof, ProveError> {
        self.checked(legend.is_directed(), deductions(journal).chain([Step::Search(None)]).chain(record))
    }

    /// The proof that the edge formula of `window` has no model under these cuts.
    pub fn exhaustion(
        self,
        Instance { circuit, legend, journal }: &Instance,
        window: Vec<Vertex>,
        cuts: Vec<Vec<Vertex>>,
    ) -> Result<Proof, ProveError> {
        let search = Step::Search((window.len() < circuit.graph.len()).then_some(window));
        self.refuted(legend.is_directed(), deductions(journal).chain([search]).chain(cuts.into_iter().map(Step::Cut)))
    }

    /// The proof that the edge formula of the [shortened](geometric::shortened) board has no model under these cuts.
    pub fn shortened(self, cuts: Vec<Vec<Vertex>>) -> Result<Proof, ProveError> {
        self.refuted(false, [Step::SearchShortened].into_iter().chain(cuts.into_iter().map(Step::Cut)))
    }

    /// A proof for any infeasible problem but a magic one, clues and all: a witness if there is one, and otherwise a search
    /// of the numberings. Where the board has no tour even without its clues, the other proofs come far sooner.
    pub fn clues(self) -> Result<Proof, ProveError> {
        use Obstruction::{Colours, EndsApart, FewSquares, FourLines, Narrow};
        let mut obstructions = [FewSquares, EndsApart, Colours, Narrow, FourLines].into_iter();
        if let Some(obstruction) = obstructions.find(|obstruction| geometric::holds(obstruction, self.problem)) {
            return self.of_step(Step::Conclude(obstruction));
        }
        if let Some(reason) = geometric::find_asymmetry(self.problem) {
            return self.of_step(Step::Asymmetry(reason));
        }
        if Circuit::slot_bound(self.problem) > Graph::MAX_SLOTS.into() {
            return Err(self.failure(&ProofError::TooLarge));
        }
        match geometric::find_apart(self.problem, &MoveGraph::new(self.problem), self.stop)? {
            Some([from, to]) => self.of_step(Step::CluesApart(from.0, to.0)),
            None => self.refuted(false, [Step::SearchNumbered]),
        }
    }

    /// Completes a clausal proof. The engine kept no record of its own refutation, so a solver that does keep one
    /// refutes the formula that the checker derives from `steps`.
    fn refuted(self, directed: bool, steps: impl IntoIterator<Item = Step>) -> Result<Proof, ProveError> {
        self.stop.report("writing the proof", 0, None);
        let unfinished = proof::assemble(self.problem, directed, Vec::from_iter(steps));
        let formula = proof::formula_of(&unfinished, self.stop).map_err(|error| self.failure(&error))?.formula;
        let lines = ktour_backend::refute(&formula, self.stop).map_err(|error| self.rejection(error))?;
        let lines = lines.ok_or_else(|| self.rejection("a formula that was called unsatisfiable has a model"))?;
        let inference = |DratLine { delete, literals }| {
            Step::Infer(if delete { Inference::Delete(literals) } else { Inference::Lemma(literals) })
        };
        self.checked(directed, proof::steps(&unfinished).iter().cloned().chain(lines.into_iter().map(inference)))
    }

    fn checked(self, directed: bool, steps: impl IntoIterator<Item = Step>) -> Result<Proof, ProveError> {
        let proof = proof::assemble(self.problem, directed, Vec::from_iter(steps));
        proof::check(&proof, self.stop).map_err(|error| self.failure(&error))?;
        Ok(proof)
    }

    fn failure(self, error: &ProofError) -> ProveError {
        match error {
            ProofError::TooLarge | ProofError::TooWide => {
                ProveError::TooLarge(format!("there is no tour, but no proof can be given, as {error}"))
            }
            _ => self.rejection(error),
        }
    }

    /// An error is no fault of the evidence if a limit cut the work short.
    fn rejection(self, cause: impl std::fmt::Display) -> ProveError {
        self.stop
            .check()
            .map_or_else(ProveError::Stopped, |()| ProveError::Rejected(format!("a proof failed: {cause}")))
    }
}

fn deductions(journal: &Journal) -> impl Iterator<Item = Step> {
    journal.deductions().cloned().map(Step::Deduce)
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
                builder = builder.invariant(Invariant::ALL[rng.usize(..Invariant::ALL.len())]);
            }
            let Ok(problem) = builder.build() else { continue };
            let solvable = has_tour(&problem);
            let prover = Prover::new(&problem, &stop);
            let searched = prover.refuted(false, [Step::SearchNumbered]).map(|proof| proof.check());
            assert_eq!(searched.ok(), (!solvable).then_some(Ok(())), "{problem:?}");
            assert_eq!(prover.clues().is_ok(), !solvable, "{problem:?}");
            answers[usize::from(solvable)] += 1;
        }
        assert!(answers.iter().all(|&count| count > 200), "{answers:?}");
    }

    /// With every cut, the edge formula is exact in either form of the circuit.
    #[test]
    fn cuts_refute_just_the_symmetric_problems_that_have_no_tour() {
        let (mut rng, stop, mut answers) = (fastrand::Rng::with_seed(4), Stop::never(), [0; 2]);
        for _ in 0..2000 {
            let invariant = Invariant::ALL[rng.usize(..Invariant::ALL.len())];
            let Ok(problem) = random_problem(&mut rng, 6).to_builder().invariant(invariant).build() else { continue };
            let instance = Instance::exact(&problem);
            let window: Vec<_> = instance.circuit.graph.vertices().collect();
            let subset = |mask: u32| window.iter().copied().filter(|vertex| mask >> vertex & 1 == 1).collect();
            let cuts = (1..1 << (window.len() - 1)).map(subset).collect();
            let solvable = has_tour(&problem);
            let proof = Prover::new(&problem, &stop).exhaustion(&instance, window, cuts);
            assert_eq!(proof.is_ok(), !solvable, "{problem:?}");
            answers[usize::from(solvable)] += 1;
        }
        assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
    }
}
