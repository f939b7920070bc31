//! Values and bounds against brute force and published optima.

#![expect(clippy::unwrap_used, reason = "a failure in a helper is a failed test")]

use fastrand::Rng;
use ktour_optimize::{Best, Ending, Goal, Record, optimize};
use ktour_problem::{Board, Invariant, Problem, ProblemBuilder, Square};
use ktour_solve::Options;
use ktour_stop::{Stop, Stopped};
use ktour_testkit::{all_tours, moves, random_graph_problem, random_problem};
use ktour_verify::{Objective, Tour};

fn options() -> Options {
    Options { memory: 1 << 30, ..Options::default() }
}

fn on(rows: u64, cols: u64) -> ProblemBuilder {
    Problem::builder(Board::new(rows, cols).unwrap())
}

/// The proven optimum, if there is any answer. A bound that passed it on the way would make it wrong, or an error.
fn prove(problem: &Problem, goal: Goal) -> Option<Best> {
    let record = Record::default();
    let ending = optimize(problem, goal, &options(), &record, &Stop::never());
    let best = record.best();
    match (&ending, &best) {
        (Ok(Ending::Proven), Some(best)) if best.optimal && best.bound == best.value => {}
        (Ok(Ending::NoTour(_) | Ending::NoPath), None) => {}
        _ => panic!("{ending:?} with {best:?} for {goal:?} of {problem:?}"),
    }
    best
}

/// Searches until the answer is `good`, and fails if a minute of the clock is not enough.
fn reach(problem: &Problem, goal: Goal, good: impl Fn(&Best) -> bool) {
    let (record, stop) = (Record::default(), Stop::after(std::time::Duration::from_secs(60)));
    std::thread::scope(|scope| {
        let search = scope.spawn(|| optimize(problem, goal, &options(), &record, &stop));
        while !search.is_finished() && !record.best().is_some_and(|best| good(&best)) {
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
        stop.raise(Stopped::Cancelled);
        search.join().unwrap().unwrap();
    });
    let best = record.best().unwrap();
    assert!(good(&best), "{goal:?}: {} with a bound of {}", best.value, best.bound);
}

fn random_board_problem(rng: &mut Rng, most: u64) -> Problem {
    let problem = random_problem(rng, most);
    let squares: Vec<_> = problem.board().squares().collect();
    let builder = match rng.u8(..5) {
        0 => problem.to_builder().invariant([Invariant::Rot180, Invariant::Rot90, Invariant::Mirror][rng.usize(..3)]),
        1 => problem.to_builder().clue(rng.u64(1..=problem.square_count()), *rng.choice(&squares).unwrap()),
        _ => problem.to_builder(),
    };
    builder.build().unwrap_or(problem)
}

#[test]
fn the_published_optima_are_proven_and_alike_each_time() {
    for (rows, cols, optima) in [(5, 5, [97.0, 20.0, 34.0]), (4, 6, [90.0, 21.0, 32.0])] {
        for (&objective, optimum) in Objective::ALL.iter().zip(optima) {
            let [one, two] = [(); 2].map(|()| prove(&on(rows, cols).build().unwrap(), Goal::Least(objective)).unwrap());
            assert_eq!(one.value, optimum);
            assert!(one.tour.squares().eq(two.tour.squares()));
        }
    }
    assert_eq!(prove(&on(4, 4).build().unwrap(), Goal::Longest).unwrap().value, 15.0);
}

#[test]
fn optima_agree_with_brute_force() {
    let (mut rng, mut with_tours) = (Rng::with_seed(1), 0);
    while with_tours < 60 {
        let problem = random_board_problem(&mut rng, 8);
        let tours = all_tours(&problem);
        with_tours += usize::from(tours.len() > 2);
        for &objective in Objective::ALL.iter().filter(|objective| objective.misfit(&problem).is_none()) {
            let some = tours.iter().map(|tour| objective.value(&problem, tour).unwrap());
            let (least, found) = (some.reduce(f64::min), prove(&problem, Goal::Least(objective)).map(|b| b.value));
            assert_eq!(found, least, "{objective} of {problem:?}");
        }
    }
}

/// The most squares of a lawful path that begins with `path`, if that is more than `most`.
fn longest(problem: &Problem, path: &mut Vec<Square>, most: &mut usize) {
    if path.len() > *most && Tour::verify_partial(problem, path.iter().copied()).is_ok() {
        *most = path.len();
    }
    let nexts = path.last().map_or_else(|| problem.board().squares().collect(), |&last| moves(problem, last));
    for next in nexts {
        if !path.contains(&next) && (*most as u64) < problem.square_count() {
            path.push(next);
            longest(problem, path, most);
            path.pop();
        }
    }
}

#[test]
fn longest_paths_agree_with_brute_force() {
    let (mut rng, mut partial) = (Rng::with_seed(2), 0);
    for round in 0..600 {
        let problem =
            if round % 3 == 0 { random_graph_problem(&mut rng, 10) } else { random_board_problem(&mut rng, 9) };
        let mut most = 0;
        longest(&problem, &mut Vec::new(), &mut most);
        partial += usize::from(most > 2 && (most as u64) < problem.square_count());
        assert_eq!(prove(&problem, Goal::Longest).map_or(0, |best| best.tour.len()), most as u64, "{problem:?}");
    }
    assert!(partial > 60, "{partial}");
}

#[test]
fn the_colours_of_its_ends_give_a_bound_its_parity() {
    // Neither has a tour, though the colours allow one, and both are far past the reach of the complete search.
    let between = on(4, 110).start(Square::new(1, 50)).end(Square::new(1, 61));
    for builder in [on(4, 110).closed(true), between] {
        reach(&builder.build().unwrap(), Goal::Longest, |best| best.bound <= 438.0 && best.bound % 2.0 == 0.0);
    }
}

#[test]
fn given_moves_and_clues_steer_the_search_for_a_first_path() {
    let at = Square::new;
    let ring = on(9, 9).closed(true).given_move(at(3, 3), at(4, 5));
    let clued = on(9, 9).clue(20, at(4, 4));
    for clash in [ring.clone().given_move(at(3, 3), at(5, 4)), ring.given_move(at(6, 6), at(4, 5))] {
        assert!(prove(&clash.build().unwrap(), Goal::Longest).is_none());
    }
    assert!(prove(&clued.clone().clue(31, at(2, 2)).build().unwrap(), Goal::Longest).is_none());
    // The clue's colour rules out a tour, and every start in a corner.
    reach(&clued.build().unwrap(), Goal::Longest, |best| best.value >= 70.0);
}

#[test]
fn the_first_tour_is_on_record_before_the_graph_is_built() {
    // Pricing so many directions fails, which shows what was kept before it.
    let leaps: Vec<_> = (1..12).map(|far| format!("1,{far}")).collect();
    let (problem, record) = (on(4, 4).piece(leaps.join("+").parse().unwrap()).build().unwrap(), Record::default());
    optimize(&problem, Goal::Least(Objective::Turns), &options(), &record, &Stop::never()).unwrap_err();
    assert_eq!(record.best().map(|best| (best.tour.len(), best.bound, best.optimal)), Some((16, 0.0, false)));
}

#[test]
fn a_large_board_has_a_bound_before_it_is_annealed() {
    let is_early = |best: &Best| best.bound > 0.9 * best.value && best.engine != "anneal";
    reach(&on(600, 600).build().unwrap(), Goal::Least(Objective::EdgesLast), is_early);
}

#[test]
fn larger_boards_get_good_tours_under_every_rule() {
    let at = Square::new;
    let plain = on(30, 30).closed(true).build().unwrap();
    reach(&plain, Goal::Least(Objective::Turns), |best| best.value <= 400.0 && best.bound >= 100.0);
    reach(&plain, Goal::Least(Objective::Crossings), |best| best.value <= 600.0 && best.bound > 0.0);
    let given = on(16, 16).closed(true).given_move(at(5, 5), at(6, 7)).given_move(at(9, 9), at(8, 7));
    for builder in [given, on(16, 16).closed(true).invariant(Invariant::Rot180), on(16, 16).start(at(7, 7))] {
        reach(&builder.build().unwrap(), Goal::Least(Objective::Turns), |best| best.value <= 150.0);
    }
}

#[test]
fn a_board_with_holes_gets_a_path_near_its_bound() {
    let (mut rng, board) = (Rng::with_seed(3), Board::new(60, 60).unwrap());
    let holes: Vec<_> = board.squares().filter(|at| at.row() != 30 && rng.u8(..20) == 0).collect();
    let plain = Problem::builder(board.with_holes(holes).unwrap());
    let from = plain.clone().start(Square::new(30, 1));
    for builder in [plain.clone(), plain.closed(true), from.clone(), from.end(Square::new(30, 50))] {
        reach(&builder.build().unwrap(), Goal::Longest, |best| best.bound - best.value <= 4.0);
    }
}
