//! Values and bounds against brute force and published optima.

#![expect(clippy::unwrap_used, reason = "a failure in a helper is a failed test")]

use std::ops::ControlFlow;
use std::time::Duration;

use fastrand::Rng;
use ktour_optimize::{Best, Goal, optimize};
use ktour_problem::{Board, Grid, Invariant, Problem, ProblemBuilder, RuleKind, Square};
use ktour_solve::{Options, Outcome, SolveError};
use ktour_stop::{Stop, Stopped};
use ktour_testkit::{all_tours, moves, random_graph_problem_without, random_problem_without};
use ktour_verify::{Objective, Tour};

fn options() -> Options {
    Options { memory: 1 << 30, ..Options::default() }
}

fn on(rows: u64, cols: u64) -> ProblemBuilder {
    Problem::builder(Board::new(rows, cols).unwrap())
}

/// The outcome of a search that ends once an answer is `good`, and every answer that it showed on the way.
fn observe(
    problem: &Problem,
    goal: Goal,
    work_budget: Option<u64>,
    stop: &Stop,
    good: impl Fn(&Best) -> bool + Sync,
) -> (Result<Outcome<Best>, SolveError>, Vec<Best>) {
    let mut shown = Vec::new();
    let outcome = optimize(problem, goal, &Options { work_budget, ..options() }, stop, &mut |best| {
        shown.push(best.clone());
        if good(best) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    (outcome, shown)
}

/// The proven optimum, if there is any answer. A bound that passed it on the way would make it wrong, or an error.
fn prove(problem: &Problem, goal: Goal) -> Option<Best> {
    match observe(problem, goal, None, &Stop::never(), |_| false) {
        (Ok(Outcome::Found(best)), shown) if best.is_optimal() && best.bound() == best.value() => {
            assert!(best.stopped().is_none() && shown.last().unwrap().is_optimal());
            Some(best)
        }
        (Ok(Outcome::Impossible(_)), shown) if shown.is_empty() => None,
        (other, _) => panic!("{other:?} for {goal:?} of {problem:?}"),
    }
}

/// Searches until the answer is `good`, and fails if a generous budget of work is not enough.
fn reach(problem: &Problem, goal: Goal, good: impl Fn(&Best) -> bool + Sync) {
    let (outcome, shown) = observe(problem, goal, Some(1 << 31), &Stop::never(), &good);
    assert!(matches!(outcome, Ok(Outcome::Found(_))), "{outcome:?}");
    let last = shown.last().unwrap();
    assert!(shown.iter().any(good), "{goal:?}: {} with a bound of {}", last.value(), last.bound());
}

#[test]
fn the_published_optima_are_proven_and_alike_each_time() {
    for (rows, cols, optima) in [(5, 5, [97.0, 20.0, 34.0]), (4, 6, [90.0, 21.0, 32.0])] {
        for (&objective, optimum) in Objective::ALL.iter().zip(optima) {
            let [one, two] =
                [(); 2].map(|()| prove(&on(rows, cols).build().unwrap(), Goal::Minimize(objective)).unwrap());
            assert_eq!(one.value(), optimum);
            assert!(one.tour().squares().eq(two.tour().squares()));
        }
    }
    assert_eq!(prove(&on(4, 4).build().unwrap(), Goal::Longest).unwrap().value(), 15.0);
}

#[test]
fn optima_agree_with_brute_force() {
    let (mut rng, mut with_tours) = (Rng::with_seed(1), 0);
    while with_tours < 60 {
        let problem = random_problem_without(&mut rng, 8, &[RuleKind::Magic]);
        let tours = all_tours(&problem);
        with_tours += usize::from(tours.len() > 2);
        let is_twisted = problem.grid().is_some_and(Grid::is_twisted);
        let fits = |it: &&Objective| it.misfit(&problem).is_none() && (!is_twisted || **it == Objective::EdgesLast);
        for &objective in Objective::ALL.iter().filter(fits) {
            let some = tours.iter().map(|tour| objective.value(&problem, tour).unwrap());
            let (least, found) = (some.reduce(f64::min), prove(&problem, Goal::Minimize(objective)).map(|b| b.value()));
            assert_eq!(found, least, "{objective} of {problem:?}");
        }
    }
}

/// The most squares of a valid path that begins with `path`, if that is more than `most`.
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
        let problem = if round % 3 == 0 {
            random_graph_problem_without(&mut rng, 10, &[])
        } else {
            random_problem_without(&mut rng, 9, &[RuleKind::Magic])
        };
        let mut most = 0;
        longest(&problem, &mut Vec::new(), &mut most);
        partial += usize::from(most > 2 && (most as u64) < problem.square_count());
        assert_eq!(prove(&problem, Goal::Longest).map_or(0, |best| best.tour().len()), most as u64, "{problem:?}");
    }
    assert!(partial > 60, "{partial}");
}

/// A move from a random square, or that square twice if it has none.
fn random_move(rng: &mut Rng, problem: &Problem) -> (Square, Square) {
    let from = rng.choice(Vec::from_iter(problem.board().squares())).unwrap();
    (from, rng.choice(moves(problem, from)).unwrap_or(from))
}

#[test]
fn longest_uncrossed_paths_agree_with_brute_force() {
    let (mut rng, mut partial) = (Rng::with_seed(3), 0);
    for _ in 0..1000 {
        let board = Board::new(rng.u64(2..=4), rng.u64(2..=5)).unwrap();
        let holes = Vec::from_iter(board.squares().skip(1).filter(|_| rng.u8(..4) == 0));
        let board = board.with_holes(holes).unwrap();
        let [start, end] = [(); 2].map(|()| rng.choice(Vec::from_iter(board.squares())).filter(|_| rng.u8(..4) == 0));
        let piece = rng.choice(["knight", "knight", "camel", "zebra", "ferz", "ferz+dabbaba", "knight+alfil"]).unwrap();
        let builder = Problem::builder(board).piece(piece.parse().unwrap()).closed(rng.bool()).uncrossed(true);
        let builder = end.into_iter().fold(start.into_iter().fold(builder, ProblemBuilder::start), ProblemBuilder::end);
        let (a, b) = random_move(&mut rng, &builder.to_bare().unwrap());
        let builder = match rng.u8(..4) {
            0 => builder.begin([a, b]),
            1 => builder.use_move(a, b),
            _ => builder,
        };
        let (Ok(problem), mut most) = (builder.build(), 0) else { continue };
        longest(&problem, &mut Vec::new(), &mut most);
        partial += usize::from(most > 3);
        assert_eq!(prove(&problem, Goal::Longest).map_or(0, |best| best.tour().len()), most as u64, "{problem:?}");
    }
    assert!(partial > 60, "{partial}");
}

/// The values are those of OEIS A157416 and A003192, in squares.
#[test]
fn the_published_uncrossed_paths_are_proven() {
    for (side, closed, squares) in [(5, true, 8), (6, true, 12), (7, true, 24), (5, false, 11), (6, false, 18)] {
        let problem = on(side, side).closed(closed).uncrossed(true).build().unwrap();
        assert_eq!(prove(&problem, Goal::Longest).unwrap().tour().len(), squares);
    }
}

#[test]
fn an_uncrossed_path_fills_much_of_a_board_too_wide_for_the_dynamic_program() {
    reach(&on(20, 20).uncrossed(true).build().unwrap(), Goal::Longest, |best| best.value() >= 150.0);
}

#[test]
fn the_colours_of_its_ends_give_a_bound_its_parity() {
    // Neither has a tour, though the colours allow one, and both are far past the reach of branch and bound.
    let between = on(4, 110).start(Square::new(1, 50)).end(Square::new(1, 61));
    for builder in [on(4, 110).closed(true), between] {
        reach(&builder.build().unwrap(), Goal::Longest, |best| best.bound() <= 438.0 && best.bound() % 2.0 == 0.0);
    }
}

#[test]
fn given_moves_and_clues_steer_the_search_for_a_first_path() {
    let at = Square::new;
    let cycle = on(9, 9).closed(true).given_move(at(3, 3), at(4, 5));
    let clued = on(9, 9).clue(20, at(4, 4));
    for clash in [cycle.clone().given_move(at(3, 3), at(5, 4)), cycle.given_move(at(6, 6), at(4, 5))] {
        assert!(prove(&clash.build().unwrap(), Goal::Longest).is_none());
    }
    assert!(prove(&clued.clone().clue(31, at(2, 2)).build().unwrap(), Goal::Longest).is_none());
    // The clue's colour rules out a tour, and every start in a corner.
    reach(&clued.build().unwrap(), Goal::Longest, |best| best.value() >= 70.0);
}

#[test]
fn the_first_tour_is_shown_before_the_graph_is_built() {
    // The table of headings cannot hold so many directions, and its failure leaves only what was shown before it.
    let leaps: Vec<_> = (1..12).map(|far| format!("1,{far}")).collect();
    let problem = on(4, 4).piece(leaps.join("+").parse().unwrap()).build().unwrap();
    let (outcome, shown) = observe(&problem, Goal::Minimize(Objective::Turns), None, &Stop::never(), |_| false);
    outcome.unwrap_err();
    assert_eq!(shown.last().map(|best| (best.tour().len(), best.bound(), best.is_optimal())), Some((16, 0.0, false)));
}

#[test]
fn a_time_limit_that_is_not_reached_does_not_change_the_search() {
    for (builder, goal) in [(on(12, 12), Goal::Minimize(Objective::Turns)), (on(4, 110).closed(true), Goal::Longest)] {
        let problem = builder.build().unwrap();
        let [unlimited, limited] = [Stop::never(), Stop::after(Duration::from_secs(1 << 20))].map(|stop| {
            let (_, shown) = observe(&problem, goal, Some(2_000_000), &stop, |_| false);
            Vec::from_iter(shown.iter().map(|best| (Vec::from_iter(best.tour().squares()), best.bound())))
        });
        assert!(unlimited.len() > 2 && unlimited == limited, "{goal:?}");
    }
}

#[test]
fn an_observer_can_end_the_search_and_keep_the_answer() {
    let problem = on(12, 12).build().unwrap();
    let goal = Goal::Minimize(Objective::Crossings);
    let (outcome, _) = observe(&problem, goal, None, &Stop::never(), |best| best.engine() == "anneal");
    let Ok(Outcome::Found(best)) = outcome else { panic!("{outcome:?}") };
    assert_eq!((best.engine(), best.is_optimal(), best.stopped()), ("anneal", false, Some(Stopped::Cancelled)));
}

#[test]
fn several_threads_prove_the_same_optimum() {
    let (problem, goal) = (on(5, 5).build().unwrap(), Goal::Minimize(Objective::Turns));
    let options = Options { threads: 3.try_into().unwrap(), ..options() };
    let outcome = optimize(&problem, goal, &options, &Stop::never(), &mut |_| ControlFlow::Continue(()));
    assert!(matches!(&outcome, Ok(Outcome::Found(best)) if best.is_optimal() && best.value() == 20.0), "{outcome:?}");
}

#[test]
fn a_large_board_has_a_bound_before_it_is_annealed() {
    let is_early = |best: &Best| best.bound() > 0.9 * best.value() && best.engine() != "anneal";
    reach(&on(600, 600).build().unwrap(), Goal::Minimize(Objective::EdgesLast), is_early);
}

#[test]
fn larger_boards_get_good_tours_under_every_rule() {
    let at = Square::new;
    let plain = on(30, 30).closed(true).build().unwrap();
    reach(&plain, Goal::Minimize(Objective::Turns), |best| best.value() <= 400.0 && best.bound() >= 100.0);
    reach(&plain, Goal::Minimize(Objective::Crossings), |best| best.value() <= 600.0 && best.bound() > 0.0);
    let given = on(16, 16).closed(true).given_move(at(5, 5), at(6, 7)).given_move(at(9, 9), at(8, 7));
    for builder in [given, on(16, 16).closed(true).invariant(Invariant::Rot180), on(16, 16).start(at(7, 7))] {
        reach(&builder.build().unwrap(), Goal::Minimize(Objective::Turns), |best| best.value() <= 150.0);
    }
}

#[test]
fn a_board_with_holes_gets_a_path_near_its_bound() {
    let (mut rng, board) = (Rng::with_seed(3), Board::new(60, 60).unwrap());
    let holes: Vec<_> = board.squares().filter(|at| at.row() != 30 && rng.u8(..20) == 0).collect();
    let plain = Problem::builder(board.with_holes(holes).unwrap());
    let from = plain.clone().start(Square::new(30, 1));
    for builder in [plain.clone(), plain.closed(true), from.clone(), from.end(Square::new(30, 50))] {
        reach(&builder.build().unwrap(), Goal::Longest, |best| best.bound() - best.value() <= 4.0);
    }
}

#[test]
fn the_published_records_are_met() {
    // Knuth's pre-fascicle 8a has the least number of crossings, and Mamano's repository the record of turns.
    reach(&on(8, 8).closed(true).build().unwrap(), Goal::Minimize(Objective::Crossings), |best| best.value() == 69.0);
    reach(&on(24, 24).closed(true).build().unwrap(), Goal::Minimize(Objective::Turns), |best| best.value() <= 173.0);
}

#[test]
fn an_odd_board_gets_its_longest_cycle_before_any_search() {
    let problem = on(201, 201).closed(true).build().unwrap();
    let (outcome, _) = observe(&problem, Goal::Longest, Some(1), &Stop::never(), |_| false);
    assert!(
        matches!(&outcome, Ok(Outcome::Found(best)) if best.is_optimal() && best.value() == 40400.0),
        "{outcome:?}"
    );
}

#[test]
fn a_large_board_loses_only_its_surplus_of_one_colour() {
    // The memory would not hold the graph, so only the short cut can answer.
    let (options, at) = (Options { memory: 16 << 20, ..options() }, Square::new);
    let holed = Problem::builder(Board::new(320, 320).unwrap().with_holes((1..6).map(|k| at(50 * k, 100))).unwrap());
    for (builder, lost) in [
        (on(321, 321).closed(true), 1),
        (on(321, 321).start(at(0, 1)), 1),
        (on(321, 321).start(at(0, 1)).end(at(100, 101)), 2),
        (on(320, 320).start(at(0, 0)).end(at(100, 100)), 1),
        (holed.clone().closed(true), 5),
        (holed, 4),
    ] {
        let problem = builder.build().unwrap();
        let outcome = optimize(&problem, Goal::Longest, &options, &Stop::never(), &mut |_| ControlFlow::Continue(()));
        let Ok(Outcome::Found(best)) = outcome else { panic!("{outcome:?}") };
        assert_eq!((best.tour().len() + lost, best.is_optimal()), (problem.square_count(), true));
    }
}

#[test]
fn a_maze_of_holes_is_mostly_covered_before_any_search() {
    let (mut rng, board) = (Rng::with_seed(4), Board::new(80, 80).unwrap());
    let holes: Vec<_> = board.squares().filter(|_| rng.u8(..6) == 0).collect();
    let plain = Problem::builder(board.with_holes(holes).unwrap()).piece("wazir".parse().unwrap());
    for builder in [plain.clone(), plain.closed(true)] {
        let (_, shown) = observe(&builder.build().unwrap(), Goal::Longest, Some(1), &Stop::never(), |_| false);
        let best = shown.last().unwrap();
        assert!(best.value() > 0.95 * best.bound(), "{} of {}", best.value(), best.bound());
    }
}

/// A square of `rooms` by `rooms` rooms of 6 by 6 squares, with a door of one square in each wall between two.
fn floor_plan(rooms: u64, piece: &str, rng: &mut Rng) -> ProblemBuilder {
    let mut walls = Vec::new();
    for (line, room) in (1..rooms).flat_map(|line| (0..rooms).map(move |room| (7 * line - 1, room))) {
        let [across, down] = [rng.u64(1..5), rng.u64(1..5)];
        for along in (0..7).filter(|along| 7 * room + along < 7 * rooms - 1) {
            walls.extend((along != across).then_some(Square::new(line, 7 * room + along)));
            walls.extend((along != down && along < 6).then_some(Square::new(7 * room + along, line)));
        }
    }
    let board = Board::new(7 * rooms - 1, 7 * rooms - 1).unwrap().with_holes(walls).unwrap();
    Problem::builder(board).piece(piece.parse().unwrap())
}

#[test]
fn a_floor_plan_loses_only_the_rooms_that_it_must() {
    let rng = &mut Rng::with_seed(5);
    // A cycle crosses an even number of each room's doors, and so must miss one of nine rooms. A king visits every
    // door.
    let nine = floor_plan(3, "king", rng).closed(true).build().unwrap();
    reach(&nine, Goal::Longest, |best| best.is_optimal() && best.value() == 8.0 * 36.0 + 12.0);
    // A wazir visits only the doors that it crosses, and colours may cost it a square in a room.
    let plan = floor_plan(5, "wazir", rng);
    let from = plan.clone().start(Square::new(0, 0));
    for builder in [plan.clone(), plan.closed(true), from.clone(), from.end(Square::new(17, 17))] {
        reach(&builder.build().unwrap(), Goal::Longest, |best| {
            best.value() > 25.0 * 36.0 && best.bound() - best.value() <= 2.0
        });
    }
}
