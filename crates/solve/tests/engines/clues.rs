//! Clues, and the other rules that the CP engine honours beside the circuit.

use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_board::{Invariant, Problem, Square};
use ktour_search::cp;
use ktour_stop::Stop;
use ktour_testkit::{all_tours, each_tour, random_graph_problem, random_problem};

/// A small problem with clues. Most are read off one tour, and now and then one is put anywhere.
fn clued(rng: &mut Rng, max_squares: u64) -> Problem {
    loop {
        let plain = random_problem(rng, max_squares);
        let squares: Vec<_> = plain.board().squares().collect();
        let mut tour = None;
        let _ = each_tour(&plain, |found| {
            tour = Some(found.to_vec());
            if rng.u8(..8) == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let Some(tour) = tour else { continue };
        let mut builder = plain.to_builder();
        for _ in 0..rng.usize(1..=4) {
            let step = rng.usize(..tour.len());
            let square = if rng.u8(..4) == 0 { squares[rng.usize(..tour.len())] } else { tour[step] };
            builder = builder.clue(step as u64 + 1, square);
        }
        if let Ok(problem) = builder.build() {
            return problem;
        }
    }
}

fn assert_lists_all(problem: &Problem) -> usize {
    let mut listed: Vec<Vec<Square>> = Vec::new();
    let flow = cp::each_tour(problem, &Stop::never(), |tour| {
        listed.push(tour.to_vec());
        ControlFlow::Continue(())
    });
    let mut expected = all_tours(problem);
    listed.sort();
    expected.sort();
    assert_eq!(flow, Ok(ControlFlow::Continue(())));
    assert!(listed == expected, "{} for {}: {problem:?}", listed.len(), expected.len());
    listed.len()
}

#[test]
fn every_numbering_is_listed_once() {
    let mut rng = Rng::with_seed(1);
    let solvable = (0..400).filter(|_| assert_lists_all(&clued(&mut rng, 10)) > 0).count();
    assert!((150..390).contains(&solvable), "{solvable}");
}

#[test]
fn graphs_and_symmetric_drawings_are_listed_too() {
    let mut rng = Rng::with_seed(2);
    assert!((0..400).filter(|_| assert_lists_all(&random_graph_problem(&mut rng, 8)) > 0).count() > 40);
    let mut symmetric = 0;
    for round in 0..600 {
        let plain = if round % 3 == 0 { clued(&mut rng, 9) } else { random_problem(&mut rng, 9) };
        let invariant = [Invariant::Rot180, Invariant::Rot90, Invariant::Mirror][rng.usize(..3)];
        if let Ok(problem) = plain.to_builder().invariant(invariant).build() {
            symmetric += usize::from(assert_lists_all(&problem) > 0);
        }
    }
    assert!(symmetric > 30, "{symmetric}");
}
