//! Puzzles against brute force, and their levels against each other.

#![expect(clippy::unwrap_used, reason = "a failure in a helper is a failed test")]

use std::collections::HashSet;
use std::ops::ControlFlow;

use fastrand::Rng;
use ktour_engines::cp::{self, CpModel, CpResult, with_clues};
use ktour_graph::MoveGraph;
use ktour_problem::{Board, Invariant, Problem, RuleKind, Square, Vertex};
use ktour_puzzle::{Level, Puzzle, from_tour};
use ktour_solve::{Outcome, ReasonKind};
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
    let Outcome::Found(puzzle) = from_tour(tour, level, seed, &Stop::never()).unwrap() else { panic!("no puzzle") };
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
            let refusal = from_tour(&tour, Level::Easy, 0, &Stop::never()).unwrap_err();
            assert!(refusal.to_string().contains(rule.name()), "{refusal}");
            continue;
        }
        let level = Level::ALL[made % 3];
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
fn each_level_is_reached_and_has_fewer_clues_than_the_last() {
    for (side, piece) in [(6, "knight"), (6, "king"), (7, "wazir")] {
        let tour = square(side, piece);
        let clues_at = |&level: &Level| -> usize {
            let puzzles = (0..8).map(|seed| make(&tour, level, seed));
            puzzles.inspect(|made| assert_eq!(made.level(), level)).map(|made| made.clues().len()).sum()
        };
        let counts: Vec<_> = Level::ALL.iter().map(clues_at).collect();
        assert!(counts[0] > counts[1] && counts[1] > counts[2], "{piece}: {counts:?}");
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
    let outcome = from_tour(&square(6, "king"), Level::Hard, 0, &stop).unwrap();
    assert!(matches!(outcome, Outcome::Unknown(reason) if reason.kind() == ReasonKind::Interrupted));
}
