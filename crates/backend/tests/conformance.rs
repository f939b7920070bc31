//! What every solver must do.

use std::time::Duration;

use fastrand::Rng;
use ktour_backend::{Builtin, Solver, SolverError, Verdict};
use ktour_cnf::{Amo, Assignment, Formula, Lit, Sink, at_most_one};
use ktour_stop::{Stop, Stopped};

/// A solver, and a copy of its formula against which each model is checked.
struct Checked {
    builtin: Builtin,
    solver: Box<dyn Solver>,
    formula: Formula,
}

impl Checked {
    fn new(builtin: Builtin, seed: u64) -> Self {
        Self { builtin, solver: builtin.create(seed), formula: Formula::default() }
    }

    fn hinted(&mut self, value: bool) -> Lit {
        let lit = self.solver.fresh_hinted(value);
        assert_eq!(lit, self.formula.fresh());
        lit
    }

    fn model(&mut self) -> Option<Assignment> {
        let verdict = self.solver.solve(&Stop::never()).unwrap_or_else(|error| panic!("{error}"));
        let Verdict::Sat(model) = verdict else { return None };
        assert!(self.formula.is_satisfied_by(&model), "{:?} on {:?}", self.builtin, self.formula);
        Some(model)
    }

    fn random_clause(&self, rng: &mut Rng, len: usize) -> Vec<Lit> {
        let draws = (0..len).map(|_| (Lit::positive(rng.usize(..self.formula.variable_count())), rng.bool()));
        draws.map(|(lit, negate)| if negate { !lit } else { lit }).collect()
    }

    /// Puts one pigeon more than there are holes into the holes, which no solver refutes in a lifetime.
    fn pigeons(&mut self, holes: usize) {
        let seats: Vec<Vec<_>> = (0..=holes).map(|_| (0..holes).map(|_| self.fresh()).collect()).collect();
        seats.iter().for_each(|pigeon| self.add(pigeon));
        for hole in 0..holes {
            at_most_one(self, &seats.iter().map(|pigeon| pigeon[hole]).collect::<Vec<_>>(), Amo::Pairwise);
        }
    }
}

impl Sink for Checked {
    fn fresh(&mut self) -> Lit {
        self.formula.fresh();
        self.solver.fresh()
    }

    fn add(&mut self, clause: &[Lit]) {
        self.formula.add(clause);
        self.solver.add(clause);
    }
}

fn each_solver() -> impl Iterator<Item = Checked> {
    Builtin::ALL.into_iter().flat_map(|builtin| [0, 1, u64::MAX].map(|seed| Checked::new(builtin, seed)))
}

fn brute_force(formula: &Formula) -> bool {
    let count = formula.variable_count();
    (0..1u32 << count).any(|row| formula.is_satisfied_by(&(0..count).map(|place| row >> place & 1 == 1).collect()))
}

#[test]
fn growing_random_formulas_agree_with_brute_force() {
    for (builtin, seed) in Builtin::ALL.into_iter().flat_map(|builtin| (0..300).map(move |seed| (builtin, seed))) {
        let (mut rng, mut checked) = (Rng::with_seed(seed), Checked::new(builtin, seed % 3));
        for _ in 0..5 {
            for _ in 0..rng.usize(1..=2) {
                checked.hinted(rng.bool());
            }
            for _ in 0..rng.usize(..8) {
                let len = rng.usize(1..=4).max(rng.usize(1..=3));
                checked.add(&checked.random_clause(&mut rng, len));
            }
            assert_eq!(checked.model().is_some(), brute_force(&checked.formula), "{builtin:?}, seed {seed}");
        }
    }
}

#[test]
fn the_solvers_agree_on_formulas_that_need_a_search() {
    let mut satisfiable = 0;
    for seed in 0..40 {
        let answers = Builtin::ALL.map(|builtin| {
            let (mut rng, mut checked) = (Rng::with_seed(seed), Checked::new(builtin, seed));
            for _ in 0..100 {
                checked.hinted(rng.bool());
            }
            [400, 25, 25].map(|clauses| {
                (0..clauses).for_each(|_| checked.add(&checked.random_clause(&mut rng, 3)));
                checked.model().is_some()
            })
        });
        assert_eq!(answers, [answers[0]; 3], "seed {seed}");
        satisfiable += answers[0].iter().filter(|&&answer| answer).count();
    }
    assert!((20..100).contains(&satisfiable), "both answers must be common");
}

#[test]
fn the_empty_formula_holds_and_the_empty_clause_never_does() {
    for mut checked in each_solver() {
        assert!(checked.model().is_some());
        checked.add(&[]);
        assert!(checked.model().is_none());
        let lit = checked.fresh();
        checked.add(&[lit]);
        assert!(checked.model().is_none());
    }
}

#[test]
fn a_clause_may_name_a_variable_twice() {
    for mut checked in each_solver() {
        let [a, _unused, b] = [(); 3].map(|()| checked.fresh());
        checked.add(&[a, !a]);
        checked.add(&[b, b, b]);
        checked.add(&[!b, a, !b, a]);
        assert!(checked.model().is_some());
        checked.add(&[!a, !b, !a]);
        assert!(checked.model().is_none());
    }
}

#[test]
fn hints_are_tried_first_and_can_be_overruled() {
    for mut checked in each_solver() {
        let mut rng = Rng::with_seed(7);
        let hints: Assignment = (0..60).map(|_| rng.bool()).collect();
        for index in 0..50 {
            checked.hinted(hints.holds(Lit::positive(index)));
        }
        for _ in 0..100 {
            let clause = checked.random_clause(&mut rng, 3);
            if clause.iter().any(|&lit| hints.holds(lit)) {
                checked.add(&clause);
            }
        }
        let unused: Vec<_> = (50..60).map(|index| checked.hinted(hints.holds(Lit::positive(index)))).collect();
        assert_eq!(checked.model().as_ref(), Some(&hints), "{:?}", checked.builtin);
        unused.iter().for_each(|&lit| checked.add(&[if hints.holds(lit) { !lit } else { lit }]));
        assert!(checked.model().is_some());
    }
}

#[test]
fn a_seed_fixes_the_model_and_another_changes_it() {
    for builtin in Builtin::ALL {
        let model = |seed| {
            let (mut rng, mut checked) = (Rng::with_seed(1), Checked::new(builtin, seed));
            for _ in 0..60 {
                checked.fresh();
            }
            (0..150).for_each(|_| checked.add(&checked.random_clause(&mut rng, 3)));
            checked.model()
        };
        assert_eq!(model(5), model(5));
        assert!((1..4).any(|seed| model(seed) != model(0)), "{builtin:?}");
    }
}

#[test]
fn a_time_limit_ends_a_hopeless_search_and_the_solver_lives_on() {
    for builtin in Builtin::ALL {
        let (mut checked, limit) = (Checked::new(builtin, 0), Duration::from_millis(50));
        checked.pigeons(20);
        let lit = checked.fresh();
        assert_eq!(checked.solver.solve(&Stop::after(limit)), Err(SolverError::Stopped(Stopped::Timeout(limit))));
        checked.add(&[lit]);
        checked.add(&[!lit]);
        assert!(checked.model().is_none());
    }
}

#[test]
fn another_thread_can_cancel_a_search() {
    for builtin in Builtin::ALL {
        // The limit ends the thread that splr leaves behind.
        let (mut checked, stop) = (Checked::new(builtin, 0), Stop::after(Duration::from_secs(60)));
        checked.pigeons(20);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                std::thread::sleep(Duration::from_millis(30));
                stop.raise(Stopped::Cancelled);
            });
            assert_eq!(checked.solver.solve(&stop), Err(SolverError::Stopped(Stopped::Cancelled)));
        });
    }
}
