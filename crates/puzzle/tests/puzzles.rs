//! Puzzles against brute force, and their levels against each other.

#![expect(clippy::unwrap_used, reason = "a failure in a helper is a failed test")]

use std::collections::HashSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_engines::cp::{self, CpModel, CpResult, with_clues};
use ktour_graph::MoveGraph;
use ktour_problem::{Board, Invariant, Problem, RuleKind, Square, Vertex};
use ktour_puzzle::{HintRule, Level, Puzzle, Wish, from_tour, hint};
use ktour_solve::{Options, Outcome, ReasonKind};
use ktour_stop::{Stop, Stopped};
use ktour_testkit::{each_tour, random_problem};
use ktour_verify::Tour;

fn tour_of(problem: &Problem) -> Option<Tour> {
    match CpModel::new(problem).search(Rng::with_seed(0), &Stop::never()).unwrap().run(u64::MAX).unwrap() {
        CpResult::Tour(squares) => Some(Tour::verify(problem, squares).unwrap()),
        _ => None,
    }
}

fn make(tour: &Tour, level: Level, seed: u64) -> Puzzle {
    let Outcome::Found(puzzle) = from_tour(tour, level.into(), seed, &Stop::never()).unwrap() else {
        panic!("no puzzle")
    };
    puzzle
}

fn square(side: u64, piece: &str) -> Tour {
    tour_of(&Problem::builder(Board::new(side, side).unwrap()).piece(piece.parse().unwrap()).build().unwrap()).unwrap()
}

/// The numberings by brute force, up to two.
fn numberings(problem: &Problem) -> usize {
    let mut count = 0;
    let _ = each_tour(problem, |_| {
        count += 1;
        if count == 2 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    count
}

#[test]
fn small_puzzles_have_one_numbering_and_hard_ones_no_spare_clue() {
    let (mut rng, mut made) = (Rng::with_seed(1), 0);
    while made < 120 {
        let mut problem = random_problem(&mut rng, 14);
        if problem.grid().is_none() {
            continue;
        }
        if rng.u8(..4) == 0 {
            problem = problem.to_builder().invariant(Invariant::Rot180).build().unwrap();
        }
        let Some(tour) = tour_of(&problem) else { continue };
        if let Some(rule) = problem.rule_outside(&[RuleKind::Clues, RuleKind::Invariant]) {
            let refusal = from_tour(&tour, Level::Easy.into(), 0, &Stop::never()).unwrap_err();
            assert!(refusal.to_string().contains(rule.name()), "{refusal}");
            continue;
        }
        let level = Level::ALL[made % Level::ALL.len()];
        let puzzle = make(&tour, level, rng.u64(..));
        let (posed, fixed) = (puzzle.problem(), problem.known_steps());
        let clues = posed.known_steps();
        assert!(puzzle.level() <= level && fixed.iter().all(|clue| clues.contains(clue)), "{posed:?}");
        assert_eq!(numberings(posed), 1, "{posed:?}");
        for gone in clues.iter().filter(|clue| level == Level::Hard && !fixed.contains(clue)) {
            let rest: Vec<_> = clues.iter().copied().filter(|clue| clue != gone).collect();
            assert_eq!(numberings(&with_clues(posed, &rest)), 2, "{gone:?} of {posed:?}");
        }
        made += 1;
    }
}

/// Whether the rule of an easy puzzle numbers every square, when it is applied as the manual states it.
fn singles_finish(problem: &Problem, moves: &MoveGraph, clues: &[(u64, Square)]) -> bool {
    let (graph, len) = (&moves.graph, moves.graph.len());
    let (mut placed, mut is_empty): (Vec<Option<Vertex>>, _) = (vec![None; len], vec![true; len]);
    clues.iter().for_each(|&(step, square)| placed[step as usize - 1] = moves.squares.vertex(square));
    placed.iter().flatten().for_each(|&at| is_empty[at as usize] = false);
    loop {
        let mut is_stuck = true;
        for step in (0..len).chain((0..len).rev()) {
            let sides = [step.wrapping_sub(1), step + 1];
            let sides = if problem.is_closed() { [(step + len - 1) % len, (step + 1) % len] } else { sides };
            let mut known = sides.into_iter().filter_map(|side| *placed.get(side)?);
            let (None, Some(one), other) = (placed[step], known.next(), known.next()) else { continue };
            let fits = |&at: &Vertex| is_empty[at as usize] && other.is_none_or(|other| graph.adjacent(other, at));
            if let [only] = graph.adjacent_to(one).filter(fits).collect::<Vec<_>>()[..] {
                (placed[step], is_empty[only as usize], is_stuck) = (Some(only), false, false);
            }
        }
        if is_stuck {
            return !placed.contains(&None);
        }
    }
}

#[test]
fn easy_puzzles_yield_to_their_rule_and_have_no_inner_clue_to_spare() {
    for (piece, closed) in [("knight", false), ("knight", true), ("king", false), ("wazir", false), ("wazir", true)] {
        let builder = Problem::builder(Board::new(14, 14).unwrap()).piece(piece.parse().unwrap()).closed(closed);
        let problem = builder.build().unwrap();
        let (tour, moves) = (tour_of(&problem).unwrap(), MoveGraph::new(&problem));
        for seed in 0..3 {
            let clues = make(&tour, Level::Easy, seed).clues();
            assert!(singles_finish(&problem, &moves, &clues), "{piece} {seed}");
            for gone in 1..clues.len() - 1 {
                let rest = [&clues[..gone], &clues[gone + 1..]].concat();
                assert!(!singles_finish(&problem, &moves, &rest), "{piece} {seed}: {:?}", clues[gone]);
            }
        }
    }
}

#[test]
fn each_level_is_reached_and_the_harder_ones_have_fewer_clues() {
    for (side, piece) in [(6, "knight"), (6, "king"), (7, "wazir")] {
        let tour = square(side, piece);
        let clues_at = |&level: &Level| -> usize {
            let puzzles = (0..8).map(|seed| make(&tour, level, seed));
            puzzles.inspect(|made| assert_eq!(made.level(), level)).map(|made| made.clues().len()).sum()
        };
        let counts: Vec<_> = Level::ALL.iter().map(clues_at).collect();
        // Tricky puzzles differ from medium ones in their deductions, and hardly in the number of their clues.
        assert!(counts[0] > counts[1].max(counts[2]) && counts[1] > counts[3], "{piece}: {counts:?}");
    }
}

/// Follows the hints to the end, and gives their rules with the tour that they lead to.
fn follow_hints(problem: &Problem) -> (HashSet<HintRule>, Vec<Square>) {
    let (mut clues, mut rules) = (problem.known_steps(), HashSet::new());
    loop {
        let found = hint(&with_clues(problem, &clues), &Options::default(), &Stop::never()).unwrap();
        let Outcome::Found(next) = found else { panic!("a hint was wrong in {problem:?}: {clues:?}") };
        let Some(placement) = next.placement() else { break };
        rules.insert(next.rule());
        clues.push(placement);
    }
    clues.sort_unstable();
    (rules, clues.into_iter().map(|(_, square)| square).collect())
}

#[test]
fn hints_solve_each_puzzle_by_the_rules_of_its_level() {
    let mut seen = HashSet::new();
    for (piece, closed) in [("knight", false), ("knight", true), ("king", false), ("wazir", true)] {
        let builder = Problem::builder(Board::new(6, 6).unwrap()).piece(piece.parse().unwrap()).closed(closed);
        let tour = tour_of(&builder.build().unwrap()).unwrap();
        for (seed, &level) in (0..24).zip(Level::ALL.iter().cycle()) {
            let puzzle = make(&tour, level, seed);
            let (rules, squares) = follow_hints(puzzle.problem());
            assert!(puzzle.solution().squares().eq(squares) && !rules.contains(&HintRule::Choice));
            assert_eq!(rules.contains(&HintRule::Search), puzzle.level() == Level::Hard, "{puzzle:?}");
            assert_eq!(rules == HashSet::from([HintRule::Single]), puzzle.level() == Level::Easy, "{puzzle:?}");
            assert_eq!(Level::ALL[puzzle.difficulty() as usize - 1], puzzle.level());
            seen.extend(rules);
        }
    }
    assert!(seen.len() >= 6, "{seen:?}");
}

#[test]
fn a_deduction_holds_in_every_tour_of_a_grid_with_several() {
    let (mut rng, mut deductions) = (Rng::with_seed(2), 0);
    while deductions < 400 {
        let problem = random_problem(&mut rng, 10);
        let is_plain = problem.grid().is_some() && problem.rules().is_empty();
        let Some(tour) = tour_of(&problem).filter(|_| is_plain) else { continue };
        let fixed = problem.known_steps();
        let clues = (1..).zip(tour.squares()).filter(|clue| fixed.contains(clue) || rng.u8(..4) == 0);
        let posed = with_clues(&problem, &Vec::from_iter(clues));
        let Outcome::Found(next) = hint(&posed, &Options::default(), &Stop::never()).unwrap() else {
            panic!("{posed:?}")
        };
        let Some((step, square)) = next.placement() else { continue };
        let differs = |tour: &[Square]| {
            if tour[step as usize - 1] == square { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        assert_eq!(each_tour(&posed, differs).is_break(), next.rule() == HintRule::Choice, "{next} in {posed:?}");
        deductions += usize::from(next.rule() != HintRule::Choice);
    }
}

#[test]
fn symmetric_clues_still_leave_one_numbering() {
    for (piece, &symmetry) in ["knight", "wazir", "king"].into_iter().cycle().zip(Invariant::ALL) {
        let tour = square(5, piece);
        for &level in Level::ALL {
            let wish = Wish { level, symmetry: Some(symmetry) };
            let Outcome::Found(puzzle) = from_tour(&tour, wish, 1, &Stop::never()).unwrap() else {
                panic!("no puzzle")
            };
            let squares: HashSet<_> = puzzle.clues().into_iter().map(|(_, square)| square).collect();
            assert!(squares.iter().all(|&at| squares.contains(&symmetry.apply(at, tour.problem().board()))));
            assert!(squares.len() < 22 && numberings(puzzle.problem()) == 1, "{puzzle:?}");
        }
    }
}

#[test]
fn a_hard_chessboard_lists_only_its_solution() {
    let puzzle = make(&square(8, "knight"), Level::Hard, 1);
    let mut listed = Vec::new();
    let _ = cp::each_tour(puzzle.problem(), &Stop::never(), |tour| {
        listed.push(tour.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(listed, [puzzle.solution().squares().collect::<Vec<_>>()]);
}

#[test]
fn solutions_vary_with_the_seed_alone() {
    let tour = square(8, "knight");
    let solution = |seed| make(&tour, Level::Easy, seed).solution().squares().collect::<Vec<_>>();
    assert_eq!(solution(3), solution(3));
    assert!((0..40).map(|seed| solution(seed)[0]).collect::<HashSet<_>>().len() > 20);
}

#[test]
fn a_stop_ends_the_making() {
    let stop = Stop::never();
    stop.raise(Stopped::Cancelled);
    let outcome = from_tour(&square(6, "king"), Level::Hard.into(), 0, &stop).unwrap();
    assert!(matches!(outcome, Outcome::Unknown(reason) if reason.kind() == ReasonKind::Interrupted));
}
