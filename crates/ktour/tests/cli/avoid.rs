//! `--avoid`, through every command that takes a problem.

use serde_json::json;

use crate::Sandbox;

/// A king's closed tours of 2x2 are the three cycles of the complete graph on four vertices. Two have the move a1-b1.
const SQUARE: &str = "2 --closed --piece king";

#[test]
fn tours_are_counted_and_listed_without_the_move_in_either_direction() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.expect(0, &format!("count {SQUARE} --format json")).json()["count"], "3");
    for spelling in ["a1-b1", "b1-a1", "2,1-2,2", "2-3", "1,0-1,1 --origin 0", "a1-b1 --avoid b1-a1"] {
        assert_eq!(sandbox.expect(0, &format!("count {SQUARE} --avoid {spelling} --format json")).json()["count"], "1");
    }
    let listed = sandbox.expect(0, &format!("list {SQUARE} --avoid a1-b1 --start a1 --end a2 --format algebraic"));
    assert_eq!(listed.out, "a1 b2 b1 a2\n");
}

#[test]
fn the_rule_is_stored_with_a_tour_and_verified() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "solve 200 --closed --avoid c3-b5 --avoid d4-e6 -o big.moves");
    sandbox.expect(0, "verify big.moves");
    let answer = sandbox.expect(0, &format!("solve {SQUARE} --avoid b1-a1 --format json")).json();
    assert_eq!(answer["problem"]["avoid"], json!([[[2, 1], [2, 2]]]));
    // The second tour makes the move only to close.
    for tour in ["a1 b1 b2 a2", "a1 a2 b2 b1"] {
        sandbox.write("tour", tour);
        let verdict = sandbox.expect(1, &format!("verify tour --board {SQUARE} --avoid a1-b1 --format json")).json();
        assert_eq!(verdict["code"], "avoided-move");
    }
}

#[test]
fn a_proof_holds_only_with_its_avoided_moves() {
    let sandbox = Sandbox::new();
    let run = sandbox.expect(1, "solve 8 --closed --avoid a1-b3 --proof none");
    assert!(run.out.contains("without the avoided moves, a1 (8,1) has only one move"), "{run:?}");
    assert!(sandbox.expect(0, "check none --board 8 --closed --avoid b3-a1").out.contains("with 1 avoided move"));
    sandbox.write("forged", sandbox.read("none").replace(r#","avoid":[[[6,2],[8,1]]]"#, ""));
    sandbox.expect(1, "check forged");
}

#[test]
fn a_proof_is_not_checked_against_fewer_avoided_moves_than_it_needs() {
    let sandbox = Sandbox::new();
    sandbox.expect(1, "solve 8 --closed --avoid a1-b3 --avoid c3-d5 --proof none");
    let run = sandbox.expect(2, "check none --board 8 --closed --avoid c3-d5");
    assert!(run.err.contains("contradicts the file"), "{run:?}");
}

#[test]
fn every_reason_speaks_of_the_avoided_moves() {
    let sandbox = Sandbox::new();
    for engine in ["auto", "cp", "sat"] {
        let run = sandbox.expect(1, &format!("solve 6 --closed --avoid a1-b3 --no-presolve --engine {engine}"));
        assert!(run.out.contains("without the avoided moves, "), "{run:?}");
    }
    let run = sandbox.expect(1, "solve 8 --closed --start c3 --end d5 --avoid c3-d5");
    assert!(run.out.contains("has to be used, and is also to be avoided"), "{run:?}");
}

#[test]
fn a_formula_lacks_the_move_and_says_so() {
    let sandbox = Sandbox::new();
    sandbox.expect(0, "encode 6 --closed --avoid a1-b3 -o none.cnf");
    assert!(sandbox.read("none.cnf").contains("--avoid 4,2-6,1"));
    assert_eq!(sandbox.tool("cadical -q none.cnf").code, Some(20));
}

#[cfg(target_os = "linux")]
#[test]
fn a_benchmark_adds_the_flag_to_the_moves_of_its_manifest() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "set.toml",
        "schema = 1\ninstances = [{ size = '2', piece = 'king', closed = true, avoid = ['a1-b1'] }]",
    );
    assert_eq!(sandbox.expect(0, "bench set.toml -o one --format json").json()["counts"]["found"], 1);
    assert_eq!(sandbox.expect(0, "bench set.toml --avoid a1-a2 -o two --format json").json()["counts"]["none"], 1);
}

#[test]
fn the_names_of_vertices_may_have_hyphens() {
    let sandbox = Sandbox::new();
    sandbox.write("roads.txt", "a b-c\na-b c\na a-b\nc b-c\n");
    sandbox.expect(0, "solve roads.txt --closed");
    sandbox.expect(1, "solve roads.txt --closed --avoid a-a-b");
    assert!(sandbox.expect(2, "solve roads.txt --avoid a-b-c").err.contains("in more than one way"));
}

#[test]
fn what_is_no_move_or_cannot_be_honoured_is_refused() {
    let sandbox = Sandbox::new();
    let cases = [
        ("solve 8 --avoid a1-a2", "is not a knight move"),
        ("solve 8 --avoid a1-z9", "off the board"),
        ("solve 8 --avoid a1", "joined by a hyphen"),
        ("solve 8 --avoid a1-b3 --engine construct", "cannot honour avoided moves"),
        ("reach a1 h8 --avoid a1-b3", "avoid"),
        ("puzzle 5 --avoid a1-b3", "avoid"),
    ];
    for (line, cause) in cases {
        let run = sandbox.expect(2, line);
        assert!(run.err.contains(cause), "{line}: {run:?}");
    }
}
