//! Problems past the limits of an engine.

use ktour_problem::{Board, Problem};
use ktour_solve::{Encoding, Engine, Options, Outcome, ReasonKind, SolveError};
use ktour_stop::Stop;

use crate::{auto, rectangle};

fn refusal(side: u64, options: &Options) -> String {
    let problem = Problem::builder(Board::new(side, side).expect("a board")).build().expect("well formed");
    match ktour_solve::solve(&problem, options, &Stop::never()) {
        Err(SolveError::TooLarge(text)) => text,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_problem_too_large_is_refused_with_an_estimate() {
    let sat = |encoding| Options { engine: Engine::Sat, encoding, ..auto() };
    assert!(refusal(200, &sat(Encoding::Step)).contains("use the auto engine"));
    assert!(refusal(1_000_000_000, &sat(Encoding::Step)).contains("variables"));
    let cp = Options { engine: Engine::Cp, ..auto() };
    assert!(refusal(1_000_000_000, &cp).contains("at most 100000 squares"));
    assert!(refusal(100, &Options { memory: 1 << 20, ..cp }).contains("memory limit is 1 MiB"));
    assert!(refusal(10_000, &Options { engine: Engine::Cdcl, ..auto() }).contains("for the cdcl engine"));
    assert!(refusal(5000, &sat(Encoding::Edge)).contains("GiB"));
    assert!(refusal(1_000_000_000, &Options { engine: Engine::Repair, ..auto() }).contains("32 bits"));
    assert!(
        refusal(1000, &Options { engine: Engine::Repair, memory: 1 << 20, ..auto() }).contains("memory limit is 1 MiB")
    );
}

#[test]
fn colours_settle_a_board_of_any_size() {
    let problem = Problem::builder(Board::new(999_999_999, 999_999_999).unwrap()).closed(true).build().unwrap();
    assert!(matches!(crate::solve(&problem, &auto()), Outcome::Impossible(reason) if reason.code() == "colour-count"));
}

#[test]
fn presolve_alone_finds_obstructions_and_makes_no_search() {
    let kinds = |rows, cols| {
        let problem = rectangle(rows, cols).closed(true).build().unwrap();
        let tests = [ktour_solve::at_a_glance, ktour_solve::presolve];
        tests.map(|test| test(&problem, &auto(), &Stop::never()).unwrap().map(|reason| reason.kind()))
    };
    assert_eq!(kinds(99_999, 99_999), [Some(ReasonKind::ColourCount); 2]);
    assert_eq!(kinds(4, 20), [None, Some(ReasonKind::Separator)]);
    assert_eq!([kinds(3, 8), kinds(8, 8), kinds(100_000, 100_000)], [[None; 2]; 3]);
}

#[test]
fn the_treewidth_engine_gives_up_on_a_wide_board() {
    let outcome = crate::solve(&rectangle(60, 60).build().unwrap(), &Options { engine: Engine::Treewidth, ..auto() });
    let Outcome::Unknown(reason) = outcome else { panic!("{outcome:?}") };
    assert!(reason.kind() == ReasonKind::GaveUp && reason.to_string().contains("tree decomposition"), "{reason}");
}
