//! The proof checker's steps for eliminations, symmetries and clues, against brute force.

use std::collections::HashSet;

use fastrand::Rng;
use ktour_graph::Circuit;
use ktour_problem::{Board, Invariant, Network, Problem, ProblemBuilder, Square};
use ktour_testkit::{has_tour, random_graph_problem, random_problem};
use ktour_verify::proof::{Asymmetry, Proof, ProofError, Step, assemble, is_clue_on_wrong_colour};

const ASYMMETRIES: [&str; 6] = ["holes", "open-quarter-turn", "ends", "fixed-squares", "no-pivot", "parity"];

fn knight(rows: u64, cols: u64) -> ProblemBuilder {
    Problem::builder(Board::new(rows, cols).expect("a board"))
}

/// Checks steps that are given as they stand in a file.
fn judge(problem: &Problem, steps: &str) -> Result<(), ProofError> {
    let mut header = Vec::new();
    assemble(problem, true, Vec::new()).write(&mut header).expect("memory takes it");
    (String::from_utf8(header).expect("JSON is UTF-8") + steps).parse::<Proof>()?.check()
}

fn is_rejected(problem: &Problem, steps: &str) -> bool {
    matches!(judge(problem, steps), Err(ProofError::Rejected { .. }))
}

#[test]
fn an_elimination_in_any_order_is_accepted_just_if_there_is_no_tour() {
    let (mut rng, mut answers) = (Rng::with_seed(1), [0; 2]);
    for round in 0..1000 {
        let problem = if round % 3 == 0 { random_problem(&mut rng, 8) } else { random_graph_problem(&mut rng, 7) };
        let mut order: Vec<_> = Circuit::exact(&problem).0.graph.vertices().collect();
        rng.shuffle(&mut order);
        let (steps, solvable) = (format!("{{\"eliminate\":{order:?}}}"), has_tour(&problem));
        assert!(if solvable { is_rejected(&problem, &steps) } else { judge(&problem, &steps).is_ok() }, "{problem:?}");
        answers[usize::from(solvable)] += 1;
    }
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
}

#[test]
fn an_elimination_must_list_each_vertex_and_be_last() {
    let path = Problem::on_network(Network::undirected(3, &[(0, 1), (1, 2)]).unwrap()).closed(true).build().unwrap();
    assert_eq!(judge(&path, r#"{"deduce":{"two-moves":1}} {"eliminate":[2,0,1]}"#), Ok(()));
    for order in ["[]", "[0,1]", "[0,1,1]", "[0,1,3]", "[0,1,2,3]", r#"[0,1,2]} {"eliminate":[0,1,2]"#] {
        assert!(is_rejected(&path, &format!("{{\"eliminate\":{order}}}")), "{order}");
    }
}

#[test]
fn a_wide_elimination_is_refused() {
    let edges: Vec<_> = (1..300).flat_map(|rim| [(0, rim), (rim, rim % 299 + 1)]).collect();
    let wheel = Problem::on_network(Network::undirected(300, &edges).unwrap()).closed(true).build().unwrap();
    assert_eq!(judge(&wheel, &format!("{{\"eliminate\":{:?}}}", Vec::from_iter(0..300))), Err(ProofError::TooWide));
}

#[test]
fn no_asymmetry_is_accepted_where_a_symmetric_tour_exists() {
    let (mut rng, mut solvable, mut accepted) = (Rng::with_seed(2), 0, HashSet::new());
    for _ in 0..4000 {
        let invariant = rng.choice([Invariant::Rot180, Invariant::Rot90, Invariant::Mirror]).unwrap();
        let Ok(problem) = random_problem(&mut rng, 9).to_builder().invariant(invariant).build() else { continue };
        let holds = |name: &&str| judge(&problem, &format!("{{\"asymmetry\":\"{name}\"}}")).is_ok();
        let reasons: Vec<_> = ASYMMETRIES.into_iter().filter(holds).collect();
        if has_tour(&problem) {
            assert!(reasons.is_empty(), "{reasons:?} {problem:?}");
            solvable += 1;
        }
        accepted.extend(reasons);
    }
    assert!(solvable > 100 && accepted.len() == ASYMMETRIES.len(), "{solvable} {accepted:?}");
}

#[test]
fn asymmetries_are_seen_at_any_size() {
    use Invariant::{Mirror, Rot90, Rot180};
    let first_accepted = |builder: ProblemBuilder| {
        let reasons = ASYMMETRIES.map(|name| serde_json::from_value::<Asymmetry>(name.into()).unwrap());
        let problem = builder.build().unwrap();
        reasons.into_iter().find(|&reason| assemble(&problem, false, vec![Step::Asymmetry(reason)]).check().is_ok())
    };
    let cases = [
        (8, 8, true, Rot90, Some(Asymmetry::Parity)),
        (1_000_000, 1_000_000, true, Rot90, Some(Asymmetry::Parity)),
        (1_000_002, 1_000_002, true, Rot90, None),
        (8, 8, true, Rot180, None),
        (8, 8, true, Mirror, Some(Asymmetry::Parity)),
        (1_000_000, 7, true, Mirror, Some(Asymmetry::FixedSquares)),
        (5, 6, true, Mirror, None),
        (8, 8, false, Rot180, Some(Asymmetry::NoPivot)),
        (5, 5, false, Rot180, None),
        (5, 5, false, Rot90, Some(Asymmetry::OpenQuarterTurn)),
    ];
    for (rows, cols, closed, invariant, reason) in cases {
        let plain = knight(rows, cols).closed(closed);
        assert_eq!(first_accepted(plain.clone().invariant(invariant)), reason, "{rows}x{cols}");
        assert_eq!(first_accepted(plain), None);
    }
}

#[test]
fn clues_are_apart_by_distance_or_by_parity() {
    let from_corner =
        |side, step, row, col| knight(side, side).start(Square::new(0, 0)).clue(step, Square::new(row, col));
    let apart = r#"{"clues-apart":[1,3]}"#;
    for (row, col, holds) in [(7, 7, true), (1, 2, true), (2, 2, true), (1, 1, true), (2, 4, false), (0, 2, false)] {
        for side in [8, 1_000_000] {
            assert_eq!(judge(&from_corner(side, 3, row, col).build().unwrap(), apart).is_ok(), holds, "{row} {col}");
        }
    }
    let late = from_corner(8, 63, 7, 7);
    assert_eq!(judge(&late.clone().closed(true).build().unwrap(), r#"{"clues-apart":[63,1]}"#), Ok(()));
    for steps in ["[63,1]", "[1,63]", "[1,1]", "[1,2]", "[0,99]"] {
        assert!(is_rejected(&late.clone().build().unwrap(), &format!("{{\"clues-apart\":{steps}}}")), "{steps}");
    }
}

#[test]
fn no_clue_is_on_the_wrong_colour_where_a_tour_exists() {
    let (mut rng, mut accepted) = (Rng::with_seed(3), 0);
    for _ in 0..2000 {
        let plain = random_problem(&mut rng, 9);
        let (step, squares) = (rng.u64(1..=plain.square_count()), Vec::from_iter(plain.board().squares()));
        let Ok(problem) = plain.to_builder().clue(step, rng.choice(squares).unwrap()).build() else { continue };
        if is_clue_on_wrong_colour(&problem, step).unwrap() {
            assert!(!has_tour(&problem), "{problem:?}");
            accepted += 1;
        }
    }
    assert!(accepted > 100, "{accepted}");
    let centre = |step| knight(5, 5).clue(step, Square::new(2, 2)).build().unwrap();
    assert_eq!([12, 13].map(|step| is_clue_on_wrong_colour(&centre(step), step)), [Ok(true), Ok(false)]);
}

#[test]
fn a_numbered_search_needs_its_contradiction() {
    let steps = r#""search-numbered" {"infer":{"lemma":[]}}"#;
    let start = knight(3, 4).start(Square::new(0, 0));
    assert!(is_rejected(&start.clone().clue(2, Square::new(1, 2)).build().unwrap(), steps));
    assert_eq!(judge(&start.clue(2, Square::new(1, 1)).build().unwrap(), steps), Ok(()));
}
