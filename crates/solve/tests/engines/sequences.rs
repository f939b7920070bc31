//! Beginnings, orders of squares and uncrossed tours, against brute force.

use fastrand::Rng;
use ktour_problem::{Problem, RuleKind, Square};
use ktour_solve::{Encoding, Engine, Options, Outcome};
use ktour_testkit::{has_tour, moves, random_graph_problem, random_problem, random_problem_without};

use crate::{at, auto, rectangle, solve};

fn board_or_graph(rng: &mut Rng) -> Problem {
    if rng.u8(..4) == 0 { random_graph_problem(rng, 8) } else { random_problem(rng, 10) }
}

/// Every complete engine must agree with brute force, and each proof must pass the checker.
fn agree(rounds: usize, draw: impl Fn(&mut Rng) -> Option<Problem>) {
    let (mut rng, mut answers) = (Rng::with_seed(0), [0; 2]);
    for _ in 0..rounds {
        let Some(problem) = draw(&mut rng) else { continue };
        // Only a problem that has a tour without the rule puts the rule to the test.
        let without = problem.to_builder().without(RuleKind::Order).without(RuleKind::Uncrossed);
        if !has_tour(&without.build().expect("fewer rules fit too")) {
            continue;
        }
        let (exists, mut encodings) = (has_tour(&problem), Encoding::ALL.to_vec());
        encodings.retain(|&encoding| encoding != Encoding::Edge);
        let encoding = rng.choice(encodings).expect("an encoding");
        answers[usize::from(exists)] += 1;
        for engine in [Engine::Auto, Engine::Cp, Engine::Sat, Engine::Backtrack] {
            let options = Options { engine, encoding, presolve: rng.bool(), proof: engine == Engine::Auto, ..auto() };
            match solve(&problem, &options) {
                Outcome::Found(_) if exists => {}
                Outcome::Impossible(reason) if !exists => {
                    assert_eq!(reason.proof().map(|proof| proof.check()), options.proof.then_some(Ok(())));
                }
                other => panic!("{other:?} for {problem:?} with {options:?}"),
            }
        }
    }
    assert!(answers.iter().all(|&count| count > 20), "{answers:?}");
}

#[test]
fn orders_agree_with_brute_force() {
    agree(1200, |rng| {
        let problem = board_or_graph(rng);
        let mut squares = Vec::from_iter(problem.board().squares());
        rng.shuffle(&mut squares);
        problem.to_builder().through(squares.into_iter().take(rng.usize(2..7))).build().ok()
    });
}

#[test]
fn uncrossed_tours_agree_with_brute_force() {
    agree(6000, |rng| random_problem_without(rng, 12, &[RuleKind::Magic]).to_builder().uncrossed(true).build().ok());
}

#[test]
fn a_large_board_is_toured_in_a_given_order() {
    let order = [at(1, 1), at(60, 60), at(1, 60), at(30, 30), at(60, 1), at(2, 2)];
    assert!(crate::has_tour(rectangle(60, 60).closed(true).through(order)));
}

/// A walk from the start, or from any square, until it is stuck or chance ends it.
fn random_walk(rng: &mut Rng, problem: &Problem) -> Vec<Square> {
    let mut path = Vec::from_iter(problem.start().or(rng.choice(Vec::from_iter(problem.board().squares()))));
    while let Some(next) = rng.choice(moves(problem, path[path.len() - 1])) {
        if rng.u8(..12) == 0 {
            break;
        }
        path.extend(Some(next).filter(|next| !path.contains(next)));
    }
    path
}

#[test]
fn the_completable_part_of_a_beginning_is_the_longest_that_has_a_tour() {
    let (mut rng, mut taken_back) = (Rng::with_seed(1), 0);
    for _ in 0..1500 {
        let problem = board_or_graph(&mut rng).to_builder().without(RuleKind::Beginning).build().unwrap();
        let path = random_walk(&mut rng, &problem);
        let begun = |len: usize| problem.to_builder().begin(path[..len].to_vec()).build();
        let Ok(whole) = begun(path.len()) else { continue };
        let longest = (1..=path.len()).take_while(|&len| has_tour(&begun(len).unwrap())).count();
        match solve(&whole, &auto()) {
            Outcome::Found(_) => assert_eq!(longest, path.len(), "{whole:?}"),
            Outcome::Impossible(reason) => assert_eq!(reason.completable(), Some(longest as u64), "{whole:?}"),
            Outcome::Unknown(reason) => panic!("{reason}"),
        }
        taken_back += usize::from((1..path.len()).contains(&longest));
    }
    assert!(taken_back > 50, "{taken_back}");
}
