//! Refusals and stops.

use std::time::Duration;

use ktour_problem::{Board, Problem};
use ktour_solve::{Encoding, Engine, Options, Outcome, SolveError};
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
    assert!(refusal(200, &sat(Encoding::Step)).contains("use --engine auto"));
    assert!(refusal(1_000_000_000, &sat(Encoding::Step)).contains("variables"));
    let cp = Options { engine: Engine::Cp, ..auto() };
    assert!(refusal(1_000_000_000, &cp).contains("at most 100000 squares"));
    assert!(refusal(100, &Options { memory: 1 << 20, ..cp }).contains("1 MiB (--memory)"));
    assert!(refusal(5000, &sat(Encoding::Edge)).contains("GiB"));
    assert!(refusal(1_000_000_000, &Options { engine: Engine::Repair, ..auto() }).contains("32 bits"));
    assert!(refusal(1000, &Options { engine: Engine::Repair, memory: 1 << 20, ..auto() }).contains("1 MiB (--memory)"));
}

#[test]
fn colours_settle_a_board_of_any_size() {
    let problem = Problem::builder(Board::new(999_999_999, 999_999_999).unwrap()).closed(true).build().unwrap();
    assert!(matches!(crate::solve(&problem, &auto()), Outcome::Impossible(reason) if reason.code() == "colour-count"));
}

#[test]
fn every_engine_heeds_a_stop() {
    let problem = rectangle(10, 10).build().unwrap();
    for &engine in Engine::ALL {
        let options = Options { engine, presolve: false, ..auto() };
        let outcome = ktour_solve::solve(&problem, &options, &Stop::after(Duration::ZERO));
        assert!(matches!(outcome, Ok(Outcome::Unknown(reason)) if reason.code() == "timeout"), "{engine}");
    }
}
