//! Clue grids as boards, and `ktour puzzle`.

use crate::Sandbox;

#[test]
fn a_puzzle_carries_its_rules_and_solves_to_its_solution() {
    let sandbox = Sandbox::new();
    for flags in ["6 --level hard", "5 --piece king --level easy --start a1", "4x6 --piece wazir --closed --wrap cols"]
    {
        let made = sandbox.expect(0, &format!("puzzle {flags} --seed 4 -o puzzle.txt --solution answer.txt"));
        assert!(made.err.contains("seed 4"), "{made:?}");
        assert!(sandbox.read("puzzle.txt").starts_with("% ktour-clues 1 piece="));
        for engine in ["auto", "cp", "sat"] {
            assert_eq!(
                sandbox.expect(0, &format!("solve puzzle.txt --engine {engine}")).out,
                sandbox.read("answer.txt")
            );
        }
    }
}

#[test]
fn a_drawn_seed_is_reported_and_makes_the_same_puzzle_again() {
    let sandbox = Sandbox::new();
    let first = sandbox.expect(0, "puzzle 6 --level easy --format json").json();
    assert_eq!((&first["status"], &first["level"], &first["schema"]), (&"found".into(), &"easy".into(), &1.into()));
    for clue in first["clues"].as_array().unwrap() {
        assert_eq!(first["tour"][clue["step"].as_u64().unwrap() as usize - 1], clue["square"]);
    }
    assert_eq!(first["puzzle"], sandbox.expect(0, &format!("puzzle 6 --level easy --seed {}", first["seed"])).out);
}

#[test]
fn a_hard_puzzle_keeps_the_ends_that_were_given_and_nothing_else_to_spare() {
    let sandbox = Sandbox::new();
    let made = sandbox.expect(0, "puzzle 1x5 --piece wazir --level hard --start 1,1 --end 1,5 -o ends.txt");
    assert!(sandbox.read("ends.txt").ends_with("\n1 . . . 5\n"), "{made:?}");
    assert_eq!(sandbox.expect(0, "count ends.txt --format json").json()["directed"], "1");
}

#[test]
fn no_puzzle_is_an_answer_or_an_error() {
    let sandbox = Sandbox::new();
    assert!(sandbox.expect(1, "puzzle 4").out.starts_with("no solution: "));
    assert_eq!(sandbox.expect(1, "puzzle 5 --closed --format json").json()["code"], "colour-count");
    assert_eq!(sandbox.expect(3, "puzzle 40 --level hard --timeout 0.05 --format json").json()["code"], "timeout");
    assert_eq!(sandbox.expect(2, "puzzle 101 --format json").json()["code"], "too-large");
    assert!(sandbox.expect(2, "puzzle 6 -o same.txt --solution same.txt").err.contains("one file"));
    assert!(sandbox.expect(0, "puzzle 1x4 --piece wazir --level hard").err.contains("no hard puzzle turned up"));
}

#[test]
fn clues_at_odds_are_named_and_the_proof_checks() {
    let sandbox = Sandbox::new();
    sandbox.write("far.txt", "1 . . .\n. . . .\n. . . 3\n");
    let answer = sandbox.expect(1, "solve far.txt --piece king --proof far.proof --format json").json();
    assert_eq!(answer["code"], "clue-distance");
    assert!(answer["reason"].as_str().unwrap().contains("1 at a3 (1,1) and 3 at d1 (3,4)"), "{answer}");
    sandbox.expect(0, "check far.proof");
}
