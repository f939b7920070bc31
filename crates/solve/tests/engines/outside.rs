//! The SAT engine on an outside solver.

use ktour_solve::{Encoding, Engine, Evidence, Options, Outcome};
use ktour_stop::Stop;

use crate::{auto, rectangle, solve};

fn outside(command: &str) -> Options {
    Options { engine: Engine::Sat, command: command.parse().ok(), presolve: false, ..auto() }
}

#[test]
fn its_tour_is_verified_and_its_unsat_is_marked_as_unverified() {
    for (&encoding, warm_start) in Encoding::ALL.iter().flat_map(|encoding| [(encoding, false), (encoding, true)]) {
        let options = Options { encoding, warm_start, ..outside("cadical -q") };
        let closed = |rows, cols| {
            ktour_solve::solve(&rectangle(rows, cols).closed(true).build().unwrap(), &options, &Stop::never())
                .expect("this test needs the Debian package `cadical`")
        };
        assert!(matches!(closed(6, 6), Outcome::Found(_)), "{options:?}");
        let Outcome::Impossible(reason) = closed(3, 6) else { panic!("{options:?}") };
        assert_eq!((reason.code(), reason.evidence()), ("solver-unsat", Some(Evidence::Unverified)), "{options:?}");
    }
}

#[test]
fn its_unknown_is_passed_on() {
    let outcome = solve(&rectangle(5, 5).build().unwrap(), &outside("sh -c 'echo s UNKNOWN'"));
    assert!(matches!(outcome, Outcome::Unknown(reason) if reason.code() == "gave-up"));
}
