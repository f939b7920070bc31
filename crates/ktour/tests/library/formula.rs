//! Formulas out, and solvers' answers in.

use std::io;
use std::ops::ControlFlow;

use ktour::formula::{DecodeError, Decoded, EncodeError, StoredFormula};
use ktour::{CancelHandle, Encoding, Solver, Stopped};

use crate::knight;

/// The open tours of 3x4, and CaDiCaL's answer.
const FORMULA: &str = include_str!("../release/v1/formulas/step.cnf");
const ANSWER: &str = include_str!("../release/v1/formulas/step.answer");

fn decode(formula: &str, answer: &str) -> Result<Decoded, DecodeError> {
    Solver::new().decode(StoredFormula::read(formula.as_bytes())?, answer)
}

#[test]
fn a_file_has_the_stated_size_and_carries_its_problem() {
    let problem = knight(5, 6, true);
    for &encoding in Encoding::ALL.iter().filter(|&&encoding| encoding != Encoding::Edge) {
        let solver = Solver::new().encoding(encoding);
        let (formula, estimate) = (solver.encode(&problem).unwrap(), solver.estimate_formula(&problem).unwrap());
        let mut file = Vec::new();
        formula.write(&mut file).unwrap();
        assert_eq!(StoredFormula::read(&file[..]).unwrap().problem(), &problem);
        let header = format!("p cnf {} {}\n", formula.variables(), formula.clauses());
        let clauses = str::from_utf8(&file).unwrap().split_once(&header).unwrap().1;
        assert_eq!(clauses.lines().count() as u64, formula.clauses());
        assert!(estimate.variables() >= formula.variables().into() && estimate.clauses() >= formula.clauses().into());
        assert!(estimate.bytes() >= clauses.len() as u128, "{encoding}");
    }
}

#[test]
fn each_refusal_has_its_own_variant_and_names_no_flag() {
    let solver = Solver::new();
    let lazy = solver.clone().encoding(Encoding::Edge);
    let errors = [
        lazy.encode(&knight(8, 8, false)).unwrap_err(),
        solver.encode(&knight(1000, 1000, false)).unwrap_err(),
        solver.encode_minizinc(&knight(1001, 1000, false)).unwrap_err(),
    ];
    use EncodeError::{LazyEncoding, TooLarge, TooManySquares};
    assert!(matches!(errors, [LazyEncoding, TooLarge(_), TooManySquares { squares: 1_001_000, .. }]), "{errors:?}");
    assert!(errors.iter().all(|error| !error.to_string().contains("--")));
    assert!(lazy.encode_minizinc(&knight(8, 8, false)).is_ok(), "MiniZinc takes no encoding");
}

#[test]
fn a_cancelled_export_says_so() {
    let handle = CancelHandle::new();
    let (solver, problem) = (Solver::new().cancel_on(&handle), knight(12, 12, false));
    let formula = solver.encode(&problem).unwrap();
    handle.cancel();
    assert_eq!(formula.write(&mut io::sink()).unwrap_err().downcast::<Stopped>().unwrap(), Stopped::Cancelled);
    assert_eq!(solver.encode(&problem).unwrap_err(), EncodeError::Stopped(Stopped::Cancelled));
}

#[test]
fn only_a_true_model_gives_a_tour() {
    assert!(matches!(decode(FORMULA, ANSWER), Ok(Decoded::Found(tour)) if tour.len() == 12));
    assert!(matches!(decode(FORMULA, "s UNSATISFIABLE"), Ok(Decoded::UnverifiedUnsat)));
    assert!(matches!(decode(FORMULA, "s UNKNOWN"), Ok(Decoded::Unknown)));
    assert!(matches!(decode(FORMULA, "s SATISFIABLE\nv 1 0"), Err(DecodeError::FalseClause { .. })));
    assert!(matches!(decode(FORMULA, "s SATISFIABLE\nv x"), Err(DecodeError::UnreadableAnswer { line: 2, .. })));
    assert!(matches!(decode(&FORMULA.replace("knight", "wazir"), ANSWER), Err(DecodeError::NotATour(_))));
    assert!(matches!(decode("p cnf 1 1\n1 0\n", ANSWER), Err(DecodeError::Formula(_))));
}

#[test]
fn clauses_in_memory_are_those_of_the_file_and_a_model_decodes() {
    let numbers = |text: &str| Vec::from_iter(text.split_whitespace().filter_map(|word| word.parse::<i32>().ok()));
    let formula = Solver::new().encode(&knight(3, 4, false)).unwrap();
    let mut visited = Vec::<i32>::new();
    let keep = |clause: &[i32]| {
        visited.extend(clause.iter().chain(&[0]));
        ControlFlow::Continue(())
    };
    formula.visit_clauses(keep).unwrap();
    assert_eq!(visited, numbers(FORMULA.split_once("p cnf").unwrap().1)[2..]);
    assert_eq!(formula.visit_clauses(|_| ControlFlow::Break(())), Err(Stopped::Cancelled));

    let model = numbers(&String::from_iter(ANSWER.lines().filter(|line| line.starts_with('v')).map(|line| &line[1..])));
    let tour = Vec::from_iter(formula.decode(&model).unwrap().squares());
    let is_right = |(literal, square, step)| model.contains(&literal) == (tour[step as usize - 1] == square);
    assert!(formula.positions().count() >= 12 && formula.positions().all(is_right));
    assert!(formula.decode(&[]).is_err());
}
