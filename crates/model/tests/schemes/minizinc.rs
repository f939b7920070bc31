//! The MiniZinc model, run by MiniZinc.

use std::io::{ErrorKind, Write};
use std::process::Command;

use ktour_model::write_minizinc;
use ktour_problem::{Network, Origin};

use super::*;

/// The verified tours that MiniZinc prints.
fn solutions(problem: &Problem, breaking: SymmetryBreaking, flags: &[&str]) -> Vec<Vec<Square>> {
    let (mut text, mut file) = (Vec::new(), tempfile::NamedTempFile::with_suffix(".mzn").expect("a file"));
    write_minizinc(problem, breaking, &mut text).and_then(|()| file.write_all(&text)).expect("a model");
    let run = Command::new("minizinc")
        .args(["--soln-sep", "", "--search-complete-msg", ""])
        .args(flags)
        .arg(file.path())
        .output();
    let run = run.expect("this test runs `minizinc`: install the Debian package minizinc");
    assert!(run.status.success(), "{problem:?}: {}", String::from_utf8_lossy(&run.stderr));
    let printed = String::from_utf8_lossy(&run.stdout);
    if printed.trim() == "=====UNSATISFIABLE=====" {
        return Vec::new();
    }
    let squares = |line: &str| {
        if let Some(network) = problem.network() {
            return line.split(' ').map(|name| Network::square(network.vertex(name).expect(line))).collect();
        }
        assert!(line.starts_with("[("), "{problem:?}: {printed}");
        let numbers = line.split(['[', '(', ',', ' ', ')', ']']).filter(|word| !word.is_empty());
        let numbers: Vec<_> = numbers.map(|word| word.parse::<u64>().expect(line) - problem.origin().first()).collect();
        let square = |numbers: &[u64]| match *numbers {
            [layer, row, col] => problem.board().square_in_layer([layer, row, col]).expect(line),
            _ => Square::new(numbers[0], numbers[1]),
        };
        numbers.chunks(2 + problem.board().layers().iter().len()).map(square).collect()
    };
    let read = |line: &str| {
        let tour: Vec<_> = squares(line);
        assert_eq!(Tour::verify(problem, tour.iter().copied()).err(), None, "{problem:?}");
        tour
    };
    printed.lines().filter(|line| !line.is_empty()).map(read).collect()
}

#[test]
fn each_breaking_keeps_the_tours_it_promises() {
    let mut dropped = HashSet::new();
    // A run takes a tenth of a second to start, so few are spent on problems without tours.
    let problems = listed_problems(400).enumerate().filter(|(place, (_, tours, _))| tours.len() > 2 || place % 25 == 0);
    for ((_, (problem, tours, _)), breaking) in problems.zip(BREAKINGS.into_iter().cycle()).take(30) {
        if check_kept(&problem, &tours, breaking, &solutions(&problem, breaking, &["--all-solutions"])) > 0 {
            dropped.insert(breaking);
        }
    }
    assert_eq!(dropped.len(), 2);
}

#[test]
fn clues_symmetric_drawings_and_graphs_keep_their_tours() {
    for make in side_rules::KINDS {
        let problems = listed(400, make).filter(|(_, tours, _)| tours.len() > 1);
        for ((problem, tours, _), breaking) in problems.zip(BREAKINGS.into_iter().cycle()).take(3) {
            check_kept(&problem, &tours, breaking, &solutions(&problem, breaking, &["--all-solutions"]));
        }
    }
}

#[test]
fn solution_counts_are_the_known_ones() {
    let wazir = |cols| rectangle(1, cols).piece("wazir".parse().unwrap());
    let given = rectangle(3, 10).closed(true).given_move(Square::new(0, 0), Square::new(1, 2));
    for (builder, expected) in [
        (rectangle(5, 5), 112),
        (rectangle(3, 10).closed(true).origin(Origin::Zero), 6),
        (given, 16),
        (rectangle(3, 3), 0),
        (wazir(1), 1),
        (wazir(2), 1),
        (wazir(1).closed(true), 0),
        (wazir(2).closed(true), 0),
    ] {
        assert_eq!(solutions(&builder.build().unwrap(), SymmetryBreaking::Full, &["--all-solutions"]).len(), expected);
    }
}

#[test]
fn the_chessboard_is_solved() {
    for closed in [false, true] {
        assert_eq!(solutions(&rectangle(8, 8).closed(closed).build().unwrap(), SymmetryBreaking::Fast, &[]).len(), 1);
    }
}

#[test]
fn a_vast_board_is_refused_before_anything_is_written() {
    let mut text = Vec::new();
    let error = write_minizinc(&rectangle(1001, 1000).build().unwrap(), SymmetryBreaking::None, &mut text).unwrap_err();
    assert_eq!((error.kind(), text.len()), (ErrorKind::InvalidInput, 0));
}
