//! Progress, proofs and measures.

use ktour::{
    Board, CancelHandle, Encoding, Engine, Evidence, Measures, Network, Outcome, Problem, Proof, ProofError, Solver,
    Square, Tour,
};

use crate::knight;

fn proof_by(solver: Solver, problem: &Problem) -> Proof {
    let Outcome::Impossible(reason) = solver.proof(true).solve(problem).unwrap() else { panic!("it has no tour") };
    assert_eq!(reason.evidence(), Some(Evidence::CheckedProof));
    reason.proof().unwrap().clone()
}

#[test]
fn a_handle_tells_the_progress_of_its_tasks() {
    let handle = CancelHandle::new();
    assert_eq!(handle.progress(), None);
    Solver::new().engine(Engine::Sat).cancel_on(&handle).solve(&knight(5, 5, false)).unwrap();
    assert!(handle.progress().is_some() && !handle.is_cancelled());
    handle.clone().cancel();
    assert!(handle.is_cancelled());
}

#[test]
fn only_a_clausal_proof_can_be_exported() {
    let problem = knight(3, 8, true);
    let by_clauses = Solver::new().engine(Engine::Sat).encoding(Encoding::Edge).presolve(false);
    let checked = Solver::new().check(&proof_by(by_clauses, &problem)).unwrap();
    assert_eq!(checked.problem(), &problem);
    let (drat, mut formula, mut refutation) = (checked.drat().unwrap(), Vec::new(), Vec::new());
    drat.write_formula(&mut formula).unwrap();
    drat.write_refutation(&mut refutation).unwrap();
    assert!(String::from_utf8(formula).unwrap().contains("\np cnf ") && refutation.ends_with(b"0\n"));

    let by_colours = proof_by(Solver::new(), &knight(5, 5, true));
    assert!(Solver::new().check(&by_colours).unwrap().drat().is_none());
}

#[test]
fn a_check_heeds_the_handle() {
    let proof = proof_by(Solver::new().presolve(false), &knight(3, 8, true));
    let handle = CancelHandle::new();
    handle.cancel();
    assert!(matches!(Solver::new().cancel_on(&handle).check(&proof), Err(ProofError::Stopped(_))));
}

#[test]
fn a_tour_of_a_board_has_measures_and_one_of_a_graph_has_none() {
    let problem = Problem::builder(Board::new(2, 2).unwrap()).piece("king".parse().unwrap()).closed(true);
    let bow = [(0, 0), (1, 1), (1, 0), (0, 1)].map(|(row, col)| Square::new(row, col));
    let measures = Measures::of(&Tour::verify(&problem.build().unwrap(), bow).unwrap()).unwrap();
    assert_eq!((measures.edges_last(), measures.turns(), measures.crossings()), (0, 4, Some(1)));
    assert_eq!(measures.distance(), 2.0 + 8f64.sqrt());
    assert_eq!(measures.symmetries().collect::<Vec<_>>(), ["rot180", "mirror", "flip"]);

    let graph = Problem::on_network(Network::undirected(2, &[(0, 1)]).unwrap()).build().unwrap();
    assert_eq!(Measures::of(&Tour::verify(&graph, [0, 1].map(Network::square)).unwrap()), None);
}
