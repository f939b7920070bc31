//! `ktour reach`

use serde_json::json;

use crate::Sandbox;

#[test]
fn known_distances_hold() {
    let sandbox = Sandbox::new();
    for (args, moves) in [
        ("16 21 --within 4", 3),
        ("0,0 -1,-1 --board infinite", 2),
        ("--board infinite -1,-1 0,0", 2),
        ("0,0 0,2 --board infinite", 2),
        ("0,0 1,0 --board infinite", 3),
        ("0,0 2,2 --board infinite", 4),
        ("a1 b2", 4),
        ("a1 h8", 6),
        ("a1 a4 --board 4", 5),
        ("a1 h8 --exactly 10", 10),
        ("a1 h8 --piece king --wrap both", 1),
    ] {
        let answer = sandbox.expect(0, &format!("reach {args} --format json")).json();
        assert_eq!(answer["moves"], moves, "{args}");
        assert_eq!(answer["path"].as_array().unwrap().len(), moves + 1, "{args}");
    }
    assert_eq!(sandbox.expect(0, "reach a1 b3").out, "yes: 1 move\na1 (8,1) -> b3 (6,2)\n");
}

#[test]
fn a_long_path_is_left_out() {
    let run = Sandbox::new().expect(0, "reach 1,1 1000000000,1000000000 --board 1000000000 --format json");
    assert_eq!((&run.json()["moves"], run.json().get("path")), (&json!(666_666_666), None));
}

#[test]
fn a_no_has_its_reason() {
    let sandbox = Sandbox::new();
    for (args, code) in [
        ("16 21 --within 2", "too-far"),
        ("16 21 --exactly 4", "parity"),
        ("a1 b2 --board 3", "isolated"),
        ("b2 b2 --board 3 --exactly 2", "isolated"),
        ("a1 a2 --piece camel", "colour"),
        ("a1 a2 --board 2x8", "disconnected"),
        ("a1 a1 --piece king --exactly 1", "length"),
    ] {
        let answer = sandbox.expect(1, &format!("reach {args} --format json")).json();
        assert_eq!([&answer["status"], &answer["code"]], ["none", code], "{args}");
    }
}

#[test]
fn the_table_marks_holes_and_what_is_out_of_reach() {
    let sandbox = Sandbox::new();
    sandbox.write("map", "...\r\n...\r\n..#\r\n");
    assert_eq!(sandbox.expect(0, "reach 1,1 --board map").out, "0 3 2\n3 . 1\n2 1 #\n");
    let table = sandbox.expect(0, "reach 0,0 --origin 0 --board map --within 1 --format json").json();
    assert_eq!(table["distances"], json!([[0, null, null], [null, null, 1], [null, 1, null]]));
    assert_eq!(table["from"], json!([0, 0]));
}

#[test]
fn bad_questions_and_limits_are_told_apart() {
    let sandbox = Sandbox::new();
    for (args, cause) in [
        ("a1 i9", "off the board"),
        ("1,1 -1,-1", "--board infinite"),
        ("0,0 --board infinite", "second square"),
        ("0,0 0,9223372036854775808 --board infinite", "9223372036854775807"),
        ("0,0 1,1 --board infinite --piece 1,51", "at most 50"),
        ("a1 --board 100000", "10^9 cells"),
        ("a1 h8 --closed", "about tours"),
        ("a1 --withn", "no such flag"),
        ("a1 h8 --within -1", "whole number"),
    ] {
        assert!(sandbox.expect(2, &format!("reach {args}")).err.contains(cause), "{args}");
    }
    assert_eq!(sandbox.expect(3, "reach a1 --board 20000 --memory 100M --format json").json()["code"], "memory");
}
